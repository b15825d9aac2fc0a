"""The rules of alignment and of grey: a court spread out in two dimensions.

Rows are numbered by rank, and a skipped rank takes no space: a row's neighbours are the nearest
rows that the court has. Each card has two fields. The upper one has its top and left edges, and the
lower one its bottom and right edges.
"""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int64, Record, constant, rule

from .state import ACCORD, COLOURS, COLUMNS, ROW_OF, ROYAL_ROW, TIERS, Card

# The column of a court's leftmost card. The margins leave room to try out a few more cards.
LEFT = 5
_GRID_COLUMNS = LEFT + COLUMNS + 3
# No card is tried in an outermost column, where a place would lack a neighbour to look at.
_INNER_COLUMNS = (1 << _GRID_COLUMNS - 1) - 2
# Rows 0 and 7 stay empty, as the neighbours of the outer rows.
GRID_ROWS = ROYAL_ROW + 2
_UNDER_ALL, _OVER_ALL = 0, GRID_ROWS - 1

_ROW_SETS = [[row for row in range(GRID_ROWS) if rows >> row & 1] for rows in range(1 << TIERS)]
ABOVE = constant(
    [
        [min([r for r in rows if r > row] or [_OVER_ALL]) for row in range(TIERS)]
        for rows in _ROW_SETS
    ]
)
BELOW = constant(
    [
        [max([r for r in rows if r < row] or [_UNDER_ALL]) for row in range(TIERS)]
        for rows in _ROW_SETS
    ]
)
# The rows that a court has skipped for good, a bit each, and their number.
_SKIPPED = [set(range(rows[0], rows[-1])) - set(rows) if rows else () for rows in _ROW_SETS]
SKIPPED = constant([sum(1 << row for row in rows) for rows in _SKIPPED])
GAPS = constant([len(rows) for rows in _SKIPPED])

# A field's tint is its colour, or from here up the number of a grey region with no colour yet.
_FIRST_REGION = 8

# Sets of faces, a bit each.
_UPPER_GREY = (1 << COLOURS) - 1
_LOWER_GREY = sum(1 << 8 * colour for colour in range(COLOURS))
_ALL_GREY = 1
EVERY_FACE = _UPPER_GREY * _LOWER_GREY
_ONE_COLOUR = _UPPER_GREY | _LOWER_GREY | sum(1 << 9 * colour for colour in range(COLOURS))


class Grid(Record):
    taken: Annotated[Array[Int64], GRID_ROWS, "a bit per column"]
    accords: Int64
    rows: Int8
    size: Int8
    upper: Annotated[Array[Array[Int8]], GRID_ROWS, _GRID_COLUMNS]
    lower: Annotated[Array[Array[Int8]], GRID_ROWS, _GRID_COLUMNS]


@rule
def put(grid: Grid, tier: int, column: int, face: int) -> bool:
    """Add a card and colour the grey that it touches. False if two colours now meet."""
    row = ROW_OF[tier]
    region = _FIRST_REGION + grid.size
    grid.size += 1
    grid.rows |= 1 << row
    grid.taken[row] |= 1 << column
    if tier == ACCORD:
        grid.accords |= 1 << column
    upper, lower = grid.upper[row], grid.lower[row]
    upper[column] = face >> 3 if face >> 3 else region
    lower[column] = face & 7 if face & 7 else region
    top = _join(grid, upper[column], grid.lower[ABOVE[grid.rows][row]][column])
    left = _join(grid, upper[column], lower[column - 1])
    bottom = _join(grid, lower[column], grid.upper[BELOW[grid.rows][row]][column])
    right = _join(grid, lower[column], upper[column + 1])
    return top and left and bottom and right


@rule
def _join(grid: Grid, tint: int, other: int) -> bool:
    if other in (0, tint):
        return True
    if max(tint, other) < _FIRST_REGION:
        return False
    _repaint(grid, max(tint, other), min(tint, other))
    return True


@rule
def _repaint(grid: Grid, region: int, tint: int) -> None:
    for row in range(1, TIERS):
        upper, lower, columns = grid.upper[row], grid.lower[row], grid.taken[row]
        while columns:
            column = kit.lowest_bit(columns)
            columns &= columns - 1
            if upper[column] == region:
                upper[column] = tint
            if lower[column] == region:
                lower[column] = tint


@rule
def colour_of(tint: int) -> int:
    """Grey for an empty place and for a region with no colour yet."""
    return tint if tint < _FIRST_REGION else 0


@rule
def open_end(grid: Grid) -> int:
    """The column, as a bit, where an Accord waits for the Royal that it brings in, or 0."""
    return (grid.accords << 1 | grid.accords >> 1) & ~grid.taken[ROYAL_ROW]


@rule
def span(grid: Grid) -> int:
    """The columns in use, a bit each."""
    columns = 0
    for row in range(1, TIERS):
        columns |= grid.taken[row]
    return columns


@rule
def places(grid: Grid, tier: int) -> int:
    """The columns, a bit each, where a card of this tier would touch the court. Colours aside."""
    row = ROW_OF[tier]
    if grid.size == 0:
        return 0 if tier == ACCORD else 1 << LEFT
    if SKIPPED[grid.rows] >> row & 1:
        return 0
    peers = grid.taken[row]
    beside = peers << 1 | peers >> 1
    above, below = ABOVE[grid.rows][row], BELOW[grid.rows][row]
    if open_end(grid):
        columns = open_end(grid) if tier == ROYAL_ROW else 0
    elif tier == ACCORD:
        columns = beside & ~grid.taken[below]
    else:
        columns = beside | grid.taken[above] | grid.taken[below]
        if above == ROYAL_ROW:
            columns &= ~grid.accords
    if grid.size >= COLUMNS and kit.bit_count(span(grid)) >= COLUMNS:
        columns &= span(grid)
    return columns & ~peers & _INNER_COLUMNS


@rule
def faces_at(grid: Grid, row: int, column: int) -> int:
    """The faces, a bit each, that align with every card around an empty place."""
    top, left = grid.lower[ABOVE[grid.rows][row]][column], grid.lower[row][column - 1]
    bottom, right = grid.upper[BELOW[grid.rows][row]][column], grid.upper[row][column + 1]
    faces = _upper_matches(top) & _upper_matches(left)
    faces &= _lower_matches(bottom) & _lower_matches(right)
    upper = 1 << colour_of(top) | 1 << colour_of(left)
    lower = 1 << colour_of(bottom) | 1 << colour_of(right)
    if kit.bit_count(upper >> 1) > 1 or kit.bit_count(lower >> 1) > 1:
        return 0
    two_colours = kit.bit_count((upper | lower) >> 1) > 1
    if (top >= _FIRST_REGION and top in (bottom, right)) or (
        left >= _FIRST_REGION and left in (bottom, right)
    ):
        # One grey region touches both fields, so it would carry a colour from one to the other.
        colour = max(colour_of(top), colour_of(left), colour_of(bottom), colour_of(right))
        return 0 if two_colours else _ONE_COLOUR & _upper_matches(colour) & _lower_matches(colour)
    return faces & ~_ALL_GREY if two_colours else faces


@rule
def _upper_matches(tint: int) -> int:
    return _UPPER_GREY | _UPPER_GREY << 8 * tint if colour_of(tint) else EVERY_FACE


@rule
def _lower_matches(tint: int) -> int:
    return _LOWER_GREY | _LOWER_GREY << tint if colour_of(tint) else EVERY_FACE


@rule
def faces_in(grid: Grid, tier: int) -> int:
    """The faces that have a place somewhere in a tier."""
    faces, columns = 0, places(grid, tier)
    while columns:
        faces |= faces_at(grid, ROW_OF[tier], kit.lowest_bit(columns))
        columns &= columns - 1
    return faces


@rule
def find_fits(grid: Grid, fits: Array[Int64], first: int = 0, last: int = ROYAL_ROW) -> None:
    """`faces_in` for a run of tiers."""
    for tier in range(first, last + 1):
        # New rows on the same side of the court all have the same places.
        same = tier > 1 and grid.rows >> tier - 1 & 3 == 0 and not open_end(grid)
        fits[tier] = fits[tier - 1] if same else faces_in(grid, tier)


@rule
def put_and_refit(grid: Grid, fits: Array[Int64], tier: int, column: int, face: int) -> None:
    """Add a card that aligns, and bring `fits` up to date for every tier but the Accords'."""
    row = ROW_OF[tier]
    above, below = ABOVE[grid.rows][row], BELOW[grid.rows][row]
    upper = max(grid.lower[above][column], grid.lower[row][column - 1])
    lower = max(grid.upper[below][column], grid.upper[row][column + 1])
    # Free grey, an Accord's open end and the bound on width can change any row.
    far = max(upper, lower) >= _FIRST_REGION or grid.accords != 0 or grid.size >= COLUMNS - 1
    if far or tier == ACCORD:
        above, below = ROYAL_ROW, 1
    put(grid, tier, column, face)
    find_fits(grid, fits, max(below, 1), min(above, ROYAL_ROW))


@rule
def touching(grid: Grid, row: int, column: int) -> tuple[int, int]:
    """How many cards touch the upper field of a place, and how many the lower."""
    top = grid.taken[ABOVE[grid.rows][row]] >> column & 1
    bottom = grid.taken[BELOW[grid.rows][row]] >> column & 1
    peers = grid.taken[row]
    return top + (peers >> column - 1 & 1), bottom + (peers >> column + 1 & 1)


@rule
def put_on_copy(after: Grid, grid: Grid, card: Card, column: int, way: int) -> None:
    kit.copy(after, grid)
    put(after, card.tier, column, card.face[way])
