"""The steps of a game of Roil, and its actions."""

from enum import IntEnum

from tablezoo.engine import kit

from .state import COLUMNS, DUKE, KINDS, PIECES, SEATS, WAYS


class Step(IntEnum):
    TURN = 0
    BUILD = 1
    CHOOSE_COURT = 2
    PLACE = 3
    STEAL = 4
    AIM = 5
    ANSWER = 6
    SACRIFICE = 7
    KEEP = 8
    RECEIVE = 9
    REDRAW = 10
    DISCARD = 11
    STRIKE = 12
    BEGIN_TURN = 13


DECISIONS = Step.DISCARD + 1
FLOW = kit.Flow(Step)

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
