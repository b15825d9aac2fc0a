"""What buildings score."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NOBODY, bit_count, rule

from . import advisers, landscape
from .state import (
    ANY_COLOUR,
    CENTRE,
    COLOURS,
    LAND_TILES,
    SIDES,
    TROOPS,
    Cards,
    Kind,
    Landscape,
    Per,
    State,
    Where,
)


@rule
def tiles_seen(land: Landscape, kind: Kind, seat: int, cell: int) -> int:
    if kind.where == Where.ADJACENT:
        seen = landscape.adjacent_to(land, cell)
    elif kind.where == Where.AROUND:
        seen = landscape.around(land, cell)
    elif kind.where == Where.IN_LINE:
        seen = land.rows[landscape.row_of(cell)] | land.columns[landscape.column_of(cell)]
    elif kind.where == Where.IN_CHAIN:
        seen = landscape.chain_from(land, cell, seat)
    else:
        seen = (1 << land.size) - 1
    if kind.only_colour != ANY_COLOUR:
        seen &= land.coloured[kind.only_colour]
    return seen & ~landscape.group_at(land, cell)


@rule
def count_for(land: Landscape, cards: Cards, seat: int, kind: int, cell: int) -> int:
    card = cards.kinds[kind]
    per = card.per
    if per == Per.STEP_FROM_START:
        return landscape.steps_between(cell, landscape.START_CELL)
    seen = tiles_seen(land, card, seat, cell)
    if per == Per.TILE:
        return bit_count(seen)
    if per == Per.OWN_BUILDING:
        return bit_count(seen & land.owned[seat])
    if per == Per.RIVAL_BUILDING:
        return bit_count(seen & land.owned[1 - seat])
    if per == Per.TWIN:
        return bit_count(seen & land.owned[seat] & land.of_kind[kind])
    if per == Per.RUIN:
        return bit_count(seen & land.ruins)
    if per == Per.OPEN_SIDE:
        return SIDES - bit_count(seen)
    if per == Per.COLOUR:
        return colours_among(land, seen)
    if per == Per.TRIO:
        return trios_among(land, seen & land.owned[seat], card.colour)
    return troops_on(land, seat, seen | landscape.group_at(land, cell))


@rule
def colours_among(land: Landscape, tiles: int) -> int:
    colours = 0
    for coloured in land.coloured:
        colours += tiles & coloured != 0
    return colours


@rule
def trios_among(land: Landscape, others: int, own_colour: int) -> int:
    trios = LAND_TILES
    for colour in range(COLOURS):
        trios = min(trios, bit_count(others & land.coloured[colour]) + (colour == own_colour))
    return trios


@rule
def troops_on(land: Landscape, seat: int, tiles: int) -> int:
    troops = 0
    for troop in range(seat * TROOPS, (seat + 1) * TROOPS):
        if land.troops[troop] != CENTRE:
            troops += tiles >> land.troops[troop] & 1
    return troops


@rule
def points_at(land: Landscape, cards: Cards, seat: int, kind: int, cell: int) -> int:
    """What a building scores in a cell, whether it stands there yet or not."""
    card = cards.kinds[kind]
    return card.points + card.each * min(card.most, count_for(land, cards, seat, kind, cell))


@rule
def rescore(land: Landscape, cards: Cards) -> None:
    kit.clear(land.points)
    for index in range(land.size):
        tile = land.tiles[index]
        if tile.owner != NOBODY:
            tile.points = points_at(land, cards, tile.owner, tile.kind, tile.cell)
            land.points[tile.owner] += tile.points


@rule
def rescore_troops(land: Landscape, cards: Cards) -> None:
    """Like `rescore`, when only troops have moved."""
    for index in range(land.size):
        tile = land.tiles[index]
        if tile.owner != NOBODY and cards.kinds[tile.kind].per == Per.OWN_TROOP:
            points = points_at(land, cards, tile.owner, tile.kind, tile.cell)
            land.points[tile.owner] += points - tile.points
            tile.points = points


@rule
def score(state: State, cards: Cards, seat: int) -> int:
    """A seat's points if the game ended now."""
    return state.land.points[seat] + advisers.points(state, seat)
