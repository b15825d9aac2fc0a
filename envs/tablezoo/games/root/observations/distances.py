"""Sets of clearings and their neighbours, by table, since the facts ask for them in every row."""

from functools import reduce
from operator import or_

from tablezoo.engine.kit import Array, bit_count, constant, members_of, rule

from ..rules.state import State
from ..rules.woodland import BY_PATH, BY_RIVER, CLEARINGS

# A set is looked up in two halves, which keeps the tables small.
_HALF = CLEARINGS // 2
_LOW_HALF = (1 << _HALF) - 1
LONGEST_WAY = 4  # in paths, between two clearings
_EACH_RING = sum(1 << ring * CLEARINGS for ring in range(LONGEST_WAY))


def _beside_half(first: int, rivers: bool) -> list[int]:
    links = [BY_PATH[c] | (BY_RIVER[c] if rivers else 0) for c in range(first, first + _HALF)]
    return [reduce(or_, (links[c] for c in members_of(half)), 0) for half in range(1 << _HALF)]


_BESIDE: Array[Array[Array[int]]] = constant(
    [[_beside_half(0, rivers), _beside_half(_HALF, rivers)] for rivers in (False, True)]
)


@rule
def beside(clearings: int, rivers: bool) -> int:
    """The clearings next to any of a set."""
    halves = _BESIDE[1 if rivers else 0]
    return halves[0][clearings & _LOW_HALF] | halves[1][clearings >> _HALF]


@rule
def has_riverboats(state: State, faction: int) -> bool:
    return state.turn.riverboats and state.turn.faction == faction


@rule
def joined(clearings: int, through: int, rivers: bool) -> int:
    """A set of clearings, and all that an unbroken chain within `through` joins to it."""
    edge = clearings
    while edge:
        edge = beside(edge, rivers) & through & ~clearings
        clearings |= edge
    return clearings


@rule
def rings_around(goals: int) -> int:
    """The clearings within 0, 1, 2 and 3 paths of some goals, one set after the other."""
    rings = goals
    for ring in range(1, LONGEST_WAY):
        goals |= beside(goals, False)
        rings |= goals << ring * CLEARINGS
    return rings


@rule
def paths_from(rings: int, clearing: int) -> int:
    """The length of the shortest way to a goal, or the `LONGEST_WAY` if there is none."""
    return LONGEST_WAY - bit_count(rings >> clearing & _EACH_RING)
