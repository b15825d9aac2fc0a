"""The action space. The first blocks answer many questions, and take their verb from each."""

from tablezoo.engine import kit

from .components import (
    CARD_KINDS,
    CHARACTERS,
    CLEARING_SUITS,
    COLUMNS,
    CONDITIONS,
    FACTIONS,
    ITEMS,
    LEADERS,
    MOST_WARRIORS,
    OPEN_QUESTS,
    ORDERS,
    PIECES,
    SERVICES,
    SUITS,
    USABLE_EFFECTS,
    Piece,
)
from .woodland import CLEARINGS, PLACES, ROUTES

ACTIONS = kit.Actions()
_add = ACTIONS.add

PASS = _add("{pass}", 1)
CARD = _add("{verb} {card}", 1, CARD_KINDS)
PLACE = _add("{verb} {place}", 1, PLACES)
FACTION = _add("{verb} {faction}", 1, FACTIONS)
PIECE = _add("{verb} {piece}", 1, PIECES)
ITEM = _add("{verb} {item_in_condition}", 1, ITEMS * CONDITIONS)
SUIT = _add("{verb} {suit}", 1, SUITS)
NUMBER = _add("{verb} {}", 1, MOST_WARRIORS + 1)

# Card options, which cost no faction action. They lie together, from CRAFT up to MOVE.
CRAFT = _add("craft {card}", CARD_KINDS)
USE = _add("use {effect}", USABLE_EFFECTS)
ACTIVATE = _add("activate {suit} {dominance}", SUITS, 1)
TAKE_AVAILABLE = _add("take {suit} {dominance}", SUITS, 1)

MOVE = _add("move {route}", ROUTES)
BATTLE = _add("battle in {place}", CLEARINGS)
RECRUIT = _add("recruit in {place}", CLEARINGS)
BUILD = _add("build {piece} in {place}", Piece.GARDEN + 1, CLEARINGS)
DRAW = _add("draw")

RECRUIT_ALL = _add("recruit")
OVERWORK = _add("overwork in {place}", CLEARINGS)
EXTRA_ACTION = _add("gain an action")

DECREE = _add("decree {suit} {column}", SUITS, COLUMNS)
LEADER = _add("choose {leader}", LEADERS)

REVOLT = _add("revolt in {place}", CLEARINGS)
SPREAD = _add("spread sympathy in {place}", CLEARINGS)
ORGANIZE = _add("organize in {place}", CLEARINGS)
TRAIN = _add("train")

CHARACTER = _add("choose {character}", CHARACTERS)
GO = _add("go to {place}", PLACES)
EXPLORE = _add("explore")
AID = _add("aid {faction}", FACTIONS)
QUEST = _add("quest {open_quest}", OPEN_QUESTS)
STRIKE = _add("strike")
REPAIR = _add("repair")
SPECIAL = _add("{special}", 1)
TAKE_POINTS = _add("take points")

CONVERT = _add("convert in {place}", CLEARINGS)
SANCTIFY = _add("sanctify in {place}", CLEARINGS)
SACRIFICE = _add("sacrifice")
SCORE = _add("score {suit}", CLEARING_SUITS)

BUY = _add("buy {service}", SERVICES)
ESTABLISH = _add("establish trade post in {place}", CLEARINGS)
EXPORT = _add("export")

ORDER = _add("{verb} order {order}", 1, ORDERS)
