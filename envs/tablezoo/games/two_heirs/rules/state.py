"""The records that the rules work on."""

from enum import IntEnum
from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int32, Pile, Record

SEATS = 2
COLOURS = 3
KINDS = 24
SETS = KINDS // COLOURS
SETS_IN_PLAY = 3
TILES_PER_SET = 9
TILES = SETS_IN_PLAY * TILES_PER_SET
RING_TILES = 6
RING_PLACES = RING_TILES + 1
HAND_LIMIT = 3
HAND = HAND_LIMIT + 1

# Each turn uses up one tile of the supply, and the last turn finds it empty.
TURNS = TILES - RING_TILES
LAST_TURN = TURNS - 1
# The start tile, and a building for each tile that was taken before the last turn.
LAND_TILES = TURNS

TROOPS = 3
ALL_TROOPS = SEATS * TROOPS
RETINUE = 0
MAX_REACH = TROOPS
CENTRE = -1

# Room for every tile in one straight line from the start, and a look two cells beyond its end.
MIDDLE = LAND_TILES + 1
SPAN = 2 * MIDDLE + 1
SIDES = 4
NO_TILE = -1
NO_ADVISER = -1


class Colour(IntEnum):
    GREEN = 0
    YELLOW = 1
    GREY = 2


class Resource(IntEnum):
    """Each is given by tiles of the colour with the same number."""

    WOOD = 0
    GRAIN = 1
    STONE = 2


class Adviser(IntEnum):
    """Three of each colour, in the order of `Colour`."""

    SCRIBE = 0
    ARCHER = 1
    CROSSBOWMAN = 2
    MONK = 3
    SHEPHERD = 4
    PEASANT = 5
    BISHOP = 6
    SOLDIER = 7
    KNIGHT = 8


ADVISERS = len(Adviser)
ADVISERS_PER_COLOUR = ADVISERS // COLOURS


class Per(IntEnum):
    """What a building counts when it scores."""

    TILE = 0
    OWN_BUILDING = 1
    RIVAL_BUILDING = 2
    TWIN = 3
    RUIN = 4
    COLOUR = 5
    TRIO = 6
    OWN_TROOP = 7
    OPEN_SIDE = 8
    STEP_FROM_START = 9


class Where(IntEnum):
    """Which tiles it looks at."""

    ADJACENT = 0
    AROUND = 1
    IN_LINE = 2
    IN_CHAIN = 3
    ANYWHERE = 4


class Effect(IntEnum):
    NONE = 0
    DESTROYS = 1
    PRODUCES = 2
    PROTECTS = 3
    BARS = 4
    WARDS = 5


EFFECTS = len(Effect)
ANY_COLOUR = -1


class Kind(Record):
    """A kind of building. It scores `points`, plus `each` for up to `most` of what it counts."""

    colour: Int8
    effect: Int8
    points: Int8
    each: Int8
    most: Int8
    per: Int8
    where: Int8
    only_colour: Int8
    tile_set: Int8
    variant: Int8  # how many kinds of its set and colour come before it
    cost: Int32  # a bundle; see resources.py
    typical: float  # an estimate of its final points, which no rule uses


class Cards(Record):
    kinds: Annotated[Array[Kind], KINDS]


class Tile(Record):
    """A tile of the landscape. The start tile has no kind, and neither it nor a ruin an owner."""

    cell: Int16
    kind: Int8
    colour: Int8
    owner: Int8
    points: Int8
    adjacent: Int32


class Landscape(Record):
    """Tiles in the order they were laid. Each Int32 is a group of them, with a bit per tile."""

    size: Int8
    troops: Annotated[Array[Int8], ALL_TROOPS]  # each seat's in turn: a tile, or CENTRE
    points: Annotated[Array[Int16], SEATS]
    tiles: Annotated[Array[Tile], LAND_TILES]
    rows: Annotated[Array[Int32], SPAN]
    columns: Annotated[Array[Int32], SPAN]
    owned: Annotated[Array[Int32], SEATS]
    coloured: Annotated[Array[Int32], COLOURS]
    with_effect: Annotated[Array[Int32], EFFECTS]
    of_kind: Annotated[Array[Int32], KINDS]
    ruins: Int32


class Part(IntEnum):
    """The rulebook's actions A, B and C, as bits."""

    TAKE = 1
    BUILD = 2
    MOVE = 4


class Turn(Record):
    number: Int8
    seat: Int8
    begun: Int8  # a bit per Part
    under_way: Int8  # the Part that may still go on, or 0
    moved: Int8  # a bit per troop
    used: Int16  # a bit per Adviser
    spent: Int32  # a bundle


class State(Record):
    core: kit.Core
    copies: Annotated[Array[Int8], KINDS]  # in the three sets in play
    face_down: Annotated[Array[Int8], KINDS]  # not yet shown to both seats
    discarded: Annotated[Array[Int8], KINDS]
    draws_advisers: bool
    pay_before_destroying: bool
    advisers: Annotated[Array[Int8], COLOURS]
    support: Annotated[Array[Int8], COLOURS]
    shield: Int8
    ring: Annotated[Array[Int8], RING_PLACES]  # clockwise; NO_CARD under the shield
    turn: Turn
    land: Landscape
    start: Annotated[Pile, 1]
    top: Annotated[Pile, 1]  # of the supply: its back shows
    supply: Annotated[Pile, TILES]  # the tiles under the top one
    hands: Annotated[Array[Pile], SEATS, HAND]  # in the order they were taken
