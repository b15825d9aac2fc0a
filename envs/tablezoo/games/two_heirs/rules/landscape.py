"""The shared landscape: cells on a square grid, and groups of tiles as bits."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NOBODY, rule

from .state import CENTRE, MIDDLE, NO_TILE, TROOPS, Cards, Effect, Landscape

# A cell is row * ROW + column, with rows counted from the north.
ROW = 64
START_CELL = MIDDLE * ROW + MIDDLE
OFFSETS = kit.constant([-ROW, 1, ROW, -1])


@rule
def row_of(cell: int) -> int:
    return cell >> 6


@rule
def column_of(cell: int) -> int:
    return cell & ROW - 1


@rule
def group_at(land: Landscape, cell: int) -> int:
    return land.rows[row_of(cell)] & land.columns[column_of(cell)]


@rule
def tile_at(land: Landscape, cell: int) -> int:
    group = group_at(land, cell)
    return kit.lowest_bit(group) if group else NO_TILE


@rule
def adjacent_to(land: Landscape, cell: int) -> int:
    row, column = row_of(cell), column_of(cell)
    beside = land.rows[row] & (land.columns[column - 1] | land.columns[column + 1])
    return beside | land.columns[column] & (land.rows[row - 1] | land.rows[row + 1])


@rule
def around(land: Landscape, cell: int) -> int:
    row, column = row_of(cell), column_of(cell)
    rows = land.rows[row - 1] | land.rows[row] | land.rows[row + 1]
    return rows & (land.columns[column - 1] | land.columns[column] | land.columns[column + 1])


@rule
def chain_from(land: Landscape, cell: int, seat: int) -> int:
    """The seat's buildings that are joined to a cell, edge to edge."""
    chain = adjacent_to(land, cell) & land.owned[seat]
    waiting = chain
    while waiting:
        found = land.tiles[kit.lowest_bit(waiting)].adjacent & land.owned[seat] & ~chain
        chain |= found
        waiting = waiting & waiting - 1 | found
    return chain


@rule
def steps_between(cell: int, other: int) -> int:
    return abs(row_of(cell) - row_of(other)) + abs(column_of(cell) - column_of(other))


@rule
def held_by(land: Landscape, seat: int) -> int:
    """The tiles under a seat's troops."""
    held = 0
    for troop in range(TROOPS):
        held |= 1 << land.troops[seat * TROOPS + troop] - CENTRE
    # The lowest bit stood for the ring's centre.
    return held >> -CENTRE


@rule
def owned_with(land: Landscape, seat: int, effect: int) -> int:
    return land.owned[seat] & land.with_effect[effect]


@rule
def is_protected(land: Landscape, index: int) -> bool:
    tile = land.tiles[index]
    return (tile.adjacent | 1 << index) & owned_with(land, tile.owner, Effect.PROTECTS) != 0


@rule
def lay_terrain(land: Landscape, cell: int, colour: int) -> int:
    """Add a tile with no building on it, and return its index."""
    index = land.size
    tile, bit = land.tiles[index], 1 << index
    land.size += 1
    tile.cell = cell
    tile.colour = colour
    tile.kind = kit.NO_CARD
    tile.owner = NOBODY
    tile.adjacent = adjacent_to(land, cell)
    waiting = tile.adjacent
    while waiting:
        land.tiles[kit.lowest_bit(waiting)].adjacent |= bit
        waiting &= waiting - 1
    land.rows[row_of(cell)] |= bit
    land.columns[column_of(cell)] |= bit
    land.coloured[colour] |= bit
    return index


@rule
def lay_building(land: Landscape, cards: Cards, seat: int, kind: int, cell: int) -> int:
    index = lay_terrain(land, cell, cards.kinds[kind].colour)
    land.tiles[index].kind = kind
    land.tiles[index].owner = seat
    land.owned[seat] |= 1 << index
    land.of_kind[kind] |= 1 << index
    land.with_effect[cards.kinds[kind].effect] |= 1 << index
    return index


@rule
def ruin(land: Landscape, index: int) -> None:
    """Turn a building terrain side up. Its kind and effect count only while it is owned."""
    tile = land.tiles[index]
    land.owned[tile.owner] &= ~(1 << index)
    land.ruins |= 1 << index
    tile.owner = NOBODY
    tile.points = 0
