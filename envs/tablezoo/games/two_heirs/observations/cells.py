"""The empty cells beside some tiles, and what a building would score in the best of them."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int16, Int32, Record, bit_count, rule

from ..rules import building, landscape, scoring
from ..rules.landscape import OFFSETS
from ..rules.state import (
    ANY_COLOUR,
    LAND_TILES,
    NO_TILE,
    SIDES,
    Cards,
    Effect,
    Landscape,
    Per,
    Where,
)

# A straight line of tiles has the most empty cells beside it.
_MOST_CELLS = 2 * LAND_TILES + 2


class Cell(Record):
    cell: Int16
    steps: Int16  # from the start
    seen: Annotated[Array[Int32], Where.IN_LINE + 1]  # the tiles adjacent, around and in line


class Cells(Record):
    """A set of them has a bit for each."""

    count: Int16
    at: Annotated[Array[Cell], _MOST_CELLS + 1]


@rule
def find_cells(land: Landscape, tiles: int, cells: Cells) -> None:
    count = 0
    while tiles:
        middle = land.tiles[kit.lowest_bit(tiles)].cell
        tiles &= tiles - 1
        for side in range(SIDES):
            cell, entry = middle + OFFSETS[side], cells.at[count]
            adjacent, around = landscape.adjacent_to(land, cell), landscape.around(land, cell)
            row, column = land.rows[landscape.row_of(cell)], land.columns[landscape.column_of(cell)]
            entry.cell, entry.steps = cell, landscape.steps_between(cell, landscape.START_CELL)
            entry.seen[Where.ADJACENT], entry.seen[Where.AROUND] = adjacent, around
            entry.seen[Where.IN_LINE] = row | column
            # A cell beside several of the tiles is listed with the last.
            count += row & column | adjacent & tiles == 0
    cells.count = count


@rule
def open_cells(cells: Cells, bases: int, wards: int) -> int:
    """The set of cells beside any tile of one group, and beside none of another."""
    found, index = 0, cells.count
    while index:
        index -= 1
        adjacent = cells.at[index].seen[Where.ADJACENT]
        found = 2 * found + ((adjacent & bases != 0) & (adjacent & wards == 0))
    return found


@rule
def best_victim(land: Landscape, seat: int, cell: int) -> int:
    """The points of the best rival building that could be destroyed from a cell."""
    best = 0
    for side in range(SIDES):
        victim = building.victim_at(land, cell, side)
        if victim != NO_TILE and land.tiles[victim].owner != seat:
            best = max(best, land.tiles[victim].points)
    return best


@rule
def most_points(
    land: Landscape, cards: Cards, cells: Cells, spots: int, seat: int, kind: int
) -> int:
    """The greatest `scoring.points_at` in a set of cells, with the best victim, or else 0."""
    card, best = cards.kinds[kind], 0
    if card.effect != Effect.DESTROYS and spots:
        most = _most_counted(land, cards, cells, spots, seat, kind)
        return card.points + card.each * min(card.most, most)
    while spots:
        cell = cells.at[kit.lowest_bit(spots)].cell
        spots &= spots - 1
        points = scoring.points_at(land, cards, seat, kind, cell)
        best = max(best, points + best_victim(land, seat, cell))
    return best


@rule
def _most_counted(
    land: Landscape, cards: Cards, cells: Cells, spots: int, seat: int, kind: int
) -> int:
    """The greatest `scoring.count_for`. What the kind counts is settled once for all the cells."""
    card, most = cards.kinds[kind], 0
    per, where = card.per, card.where
    tiles = -1 if card.only_colour == ANY_COLOUR else land.coloured[card.only_colour]
    if per == Per.STEP_FROM_START:
        while spots:
            most = max(most, cells.at[kit.lowest_bit(spots)].steps)
            spots &= spots - 1
    elif where == Where.ANYWHERE:
        most = scoring.count_for(land, cards, seat, kind, cells.at[kit.lowest_bit(spots)].cell)
    elif where == Where.IN_CHAIN or per in (Per.TRIO, Per.OWN_TROOP):
        while spots:
            cell = cells.at[kit.lowest_bit(spots)].cell
            most = max(most, scoring.count_for(land, cards, seat, kind, cell))
            spots &= spots - 1
    elif per == Per.COLOUR:
        while spots:
            seen = cells.at[kit.lowest_bit(spots)].seen[where]
            most = max(most, scoring.colours_among(land, seen & tiles))
            spots &= spots - 1
    else:
        tiles &= _counted(land, per, seat, kind)
        start, sign = (SIDES, -1) if per == Per.OPEN_SIDE else (0, 1)
        while spots:
            seen = cells.at[kit.lowest_bit(spots)].seen[where]
            most = max(most, start + sign * bit_count(seen & tiles))
            spots &= spots - 1
    return most


@rule
def _counted(land: Landscape, per: int, seat: int, kind: int) -> int:
    if per in (Per.TILE, Per.OPEN_SIDE):
        return -1
    if per == Per.RUIN:
        return land.ruins
    owned = land.owned[seat ^ (per == Per.RIVAL_BUILDING)]
    return owned & land.of_kind[kind] if per == Per.TWIN else owned
