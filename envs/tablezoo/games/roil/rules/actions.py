"""The actions of Roil."""

from tablezoo.engine import kit

from .state import COLUMNS, DUKE, KINDS, PIECES, SEATS, WAYS

# One free column on each side of the widest court. A card's rank says which row is meant.
PLACES = COLUMNS + 2

ACTIONS = kit.Actions()
PASS = ACTIONS.add("{pass}", 1)
PLAY = ACTIONS.add("play {card}", KINDS)
STEAL_WITH = ACTIONS.add("steal with {shadow}", DUKE)
DISCARD = ACTIONS.add("discard {card}", KINDS)
PLACE = ACTIONS.add("column {}{way}", PLACES, WAYS)
CHOOSE = ACTIONS.add("{verb} {piece}", 1, PIECES)
COURT = ACTIONS.add("{court}", SEATS)
DRAW = ACTIONS.add("draw a card")
