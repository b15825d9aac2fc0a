"""The autumn map. Tables are written with the printed numbers; the rules count from 0."""

from collections.abc import Iterable

from tablezoo.engine.kit import Array, constant

from .components import Suit

_FOX, _RABBIT, _MOUSE = Suit.FOX, Suit.RABBIT, Suit.MOUSE
_SUITS = (
    _FOX,
    _MOUSE,
    _RABBIT,
    _RABBIT,
    _RABBIT,
    _FOX,
    _MOUSE,
    _FOX,
    _MOUSE,
    _RABBIT,
    _MOUSE,
    _FOX,
)
PATHS = (
    *((1, 5), (1, 9), (1, 10), (2, 5), (2, 6), (2, 10), (3, 6), (3, 7), (3, 11)),
    *((4, 8), (4, 9), (4, 12), (6, 11), (7, 8), (7, 12), (9, 12), (10, 12), (11, 12)),
)
RIVERS = ((4, 7), (5, 10), (7, 11), (10, 11))
FORESTS = {
    "north": (1, 2, 5, 10),
    "northwest": (1, 9, 10, 12),
    "centre": (2, 6, 10, 11, 12),
    "west": (4, 9, 12),
    "southwest": (4, 7, 8, 12),
    "south": (3, 7, 11, 12),
    "east": (3, 6, 11),
}

CLEARINGS, RUINS = 12, 4
PLACES = CLEARINGS + len(FORESTS)  # the forests follow the clearings
_NUMBERS = range(1, CLEARINGS + 1)


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number - 1 for number in set(numbers))


def _linked(number: int, links: Iterable[tuple[int, int]]) -> int:
    return _bits(a + b - number for a, b in links if number in (a, b))


def _beside(place: int) -> int:
    """The forests beside a clearing, or the clearings and forests beside a forest."""
    borders = dict(enumerate(FORESTS.values(), CLEARINGS + 1))
    if place <= CLEARINGS:
        return _bits(forest for forest, border in borders.items() if place in border)
    own = set(borders.pop(place))
    across = [f for f, other in borders.items() if any({*p} <= own & {*other} for p in PATHS)]
    return _bits([*own, *across])


EVERYWHERE = _bits(_NUMBERS)
ALL_FORESTS = (1 << PLACES) - 1 - EVERYWHERE
CORNERS = _bits((1, 2, 3, 4))
FACING = constant([2, 3, 0, 1])
ON_RIVER = _bits(number for river in RIVERS for number in river)
RUIN_CLEARINGS = constant([number - 1 for number in (6, 10, 11, 12)])
RUIN_AT = constant([(6, 10, 11, 12).index(n) if n in (6, 10, 11, 12) else -1 for n in _NUMBERS])

SUIT_OF = constant(_SUITS)
SLOTS = constant([1, 2, 1, 1, 2, 2, 2, 2, 2, 2, 3, 2])
# The clearings that a card of each suit matches.
OF_SUIT: Array[int] = constant(
    [_bits(n for n in _NUMBERS if s in (_SUITS[n - 1], Suit.BIRD)) for s in Suit]
)
BY_PATH: Array[int] = constant([_linked(number, PATHS) for number in _NUMBERS])
BY_RIVER: Array[int] = constant([_linked(number, RIVERS) for number in _NUMBERS])
BY_FOREST: Array[int] = constant([_beside(place) for place in range(1, PLACES + 1)])

# A route is a path or a river in one direction.
_ROUTES = sorted((a - 1, b - 1) for link in PATHS + RIVERS for a, b in (link, link[::-1]))
ROUTES = len(_ROUTES)
ORIGIN, DESTINATION = (constant(ends) for ends in zip(*_ROUTES, strict=True))
ROUTE = constant(
    [
        [_ROUTES.index((a, b)) if (a, b) in _ROUTES else -1 for b in range(CLEARINGS)]
        for a in range(CLEARINGS)
    ]
)
