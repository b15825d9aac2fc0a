"""The game's words, and the numbers printed on its boards."""

from enum import IntEnum

from tablezoo.engine.kit import Array, constant, rule

WINNING_POINTS, DOMINANCE_POINTS = 30, 10
STARTING_HAND, HAND_LIMIT = 3, 5
ORDERS, OPEN_QUESTS = 5, 3

# What a card set may hold.
CARD_KINDS, DECK, QUESTS = 48, 60, 20


class Faction(IntEnum):
    """In the order of setup, except that the Mechanical Marquise sets up first."""

    MARQUISE = 0
    EYRIE = 1
    ALLIANCE = 2
    VAGABOND = 3
    SECOND_VAGABOND = 4
    CULT = 5
    RIVERFOLK = 6
    MECHANICAL_MARQUISE = 7


FACTIONS = len(Faction)
MARQUISE, EYRIE, ALLIANCE, VAGABOND, SECOND_VAGABOND, CULT, RIVERFOLK, MECHANICAL = Faction
WARRIORS = constant([25, 20, 10, 0, 0, 25, 15, 25])
MOST_WARRIORS = 25

# What a seat may play: both Vagabonds have one role, and the Mechanical Marquise has no seat.
ROLES = ("marquise", "eyrie", "alliance", "vagabond", "cult", "riverfolk")
ROLE_OF = constant([0, 1, 2, 3, 3, 4, 5])


class Suit(IntEnum):
    FOX = 0
    RABBIT = 1
    MOUSE = 2
    BIRD = 3


SUITS, CLEARING_SUITS = 4, 3
BIRD = Suit.BIRD
ANY = 3  # in a crafting cost, in the bird's place


class Piece(IntEnum):
    """Buildings, then tokens."""

    SAWMILL = 0
    WORKSHOP = 1
    RECRUITER = 2
    ROOST = 3
    GARDEN = 4
    BASE = 5
    WOOD = 6
    KEEP = 7
    SYMPATHY = 8
    TRADE_POST = 9


PIECES, BUILDINGS = len(Piece), 6
# Gardens, bases and trade posts are counted for each suit.
PIECE_LIMIT: Array[int] = constant([6, 6, 6, 7, 5, 1, 8, 1, 10, 3])


class Item(IntEnum):
    BOOT = 0
    BAG = 1
    CROSSBOW = 2
    HAMMER = 3
    SWORD = 4
    TEA = 5
    COINS = 6
    TORCH = 7


ITEMS = len(Item)
ITEM_SUPPLY = constant([2, 2, 1, 1, 2, 2, 2, 0])
RUIN_ITEMS = constant([Item.BOOT, Item.BAG, Item.HAMMER, Item.SWORD])
ITEMS_FOR_SALE = constant([Item.BOOT, Item.BAG, Item.SWORD, Item.TEA])

# An item's condition is the sum of the flags that apply to it.
READY, EXHAUSTED, DAMAGED, CONDITIONS = 0, 1, 2, 4


class Effect(IntEnum):
    """The persistent effects come first."""

    ARMORERS = 0
    SAPPERS = 1
    BRUTAL_TACTICS = 2
    SCOUTING_PARTY = 3
    ROYAL_CLAIM = 4
    STAND_AND_DELIVER = 5
    BETTER_BURROW_BANK = 6
    COMMAND_WARREN = 7
    TAX_COLLECTOR = 8
    CODEBREAKERS = 9
    COBBLER = 10
    SPY = 11
    DOMINANCE = 12
    AMBUSH = 13
    ITEM = 14
    FAVOR = 15


EFFECTS, PERSISTENT_EFFECTS, USABLE_EFFECTS = len(Effect), 11, 12


class Phase(IntEnum):
    SETUP = 0
    BIRDSONG = 1
    DAYLIGHT = 2
    EVENING = 3


class Column(IntEnum):
    RECRUIT = 0
    MOVE = 1
    BATTLE = 2
    BUILD = 3


class Leader(IntEnum):
    BUILDER = 0
    CHARISMATIC = 1
    COMMANDER = 2
    DESPOT = 3


COLUMNS, LEADERS = len(Column), len(Leader)


class Character(IntEnum):
    THIEF = 0
    TINKER = 1
    RANGER = 2
    VAGRANT = 3
    ARBITER = 4
    SCOUNDREL = 5


CHARACTERS = len(Character)


class Relationship(IntEnum):
    INDIFFERENT = 0
    LEVEL_1 = 1
    LEVEL_2 = 2
    ALLIED = 3
    HOSTILE = 4


class Service(IntEnum):
    HAND_CARD = 0
    RIVERBOATS = 1
    MERCENARIES = 2


SERVICES, TOP_PRICE = len(Service), 4
NONE = -1


@rule
def is_vagabond(faction: int) -> bool:
    return VAGABOND <= faction <= SECOND_VAGABOND


@rule
def matching(suit: int) -> int:
    """The suits of the cards that match a suit (R3.5)."""
    return 1 << suit | 1 << BIRD
