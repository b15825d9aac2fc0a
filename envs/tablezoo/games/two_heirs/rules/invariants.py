"""What holds at every decision."""

from tablezoo.engine import kit
from tablezoo.engine.kit import EVERYONE, NO_CARD, NOBODY, Array, Int16, Pile, rule

from . import advisers, landscape, parts, scoring
from .state import (
    CENTRE,
    COLOURS,
    HAND_LIMIT,
    KINDS,
    LAST_TURN,
    NO_ADVISER,
    RETINUE,
    SEATS,
    TROOPS,
    Cards,
    Effect,
    Landscape,
    Part,
    State,
)


@rule
def _count(pile: Pile, tiles: Array[Int16], face_down: Array[Int16]) -> None:
    for index in range(pile.size):
        tiles[pile.slots[index].card] += 1
        face_down[pile.slots[index].card] += pile.slots[index].known != EVERYONE


@rule
def _check_tiles(state: State) -> None:
    tiles, face_down = kit.scratch_ints(KINDS), kit.scratch_ints(KINDS)
    _count(state.start, tiles, face_down)
    _count(state.top, tiles, face_down)
    _count(state.supply, tiles, face_down)
    for hand in state.hands:
        _count(hand, tiles, face_down)
    for place, kind in enumerate(state.ring):
        assert state.core.done or (kind == NO_CARD) == (place == state.shield), "the ring has a gap"
        if kind != NO_CARD:
            tiles[kind] += 1
    for index in range(1, state.land.size):
        tiles[state.land.tiles[index].kind] += 1
    for kind in range(KINDS):
        assert tiles[kind] + state.discarded[kind] == state.copies[kind], "a tile was lost or made"
        assert face_down[kind] == state.face_down[kind], "the face-down tiles are miscounted"
    used = state.turn.number + parts.has_begun(state.turn, Part.TAKE)
    assert state.top.size + state.supply.size == max(0, LAST_TURN - used), "a turn took no tile"
    assert state.hands[1 - state.turn.seat].size <= HAND_LIMIT, "a hand stayed too full"


@rule
def _check_land(land: Landscape, cards: Cards) -> None:
    for index in range(land.size):
        tile = land.tiles[index]
        assert landscape.group_at(land, tile.cell) == 1 << index, "two tiles share a cell"
        assert tile.adjacent == landscape.adjacent_to(land, tile.cell), "a tile lost a neighbour"
        assert tile.adjacent != 0 or land.size == 1, "a tile lies apart"
    for seat in range(SEATS):
        points = 0
        for index in range(land.size):
            tile = land.tiles[index]
            assert land.owned[seat] >> index & 1 == (tile.owner == seat), "an owner is mislaid"
            if tile.owner == seat:
                points += scoring.points_at(land, cards, seat, tile.kind, tile.cell)
        assert points == land.points[seat], "the points are out of date"
        assert land.troops[seat * TROOPS + RETINUE] != CENTRE, "a retinue left the landscape"
        barred = landscape.owned_with(land, 1 - seat, Effect.BARS)
        assert landscape.held_by(land, seat) & barred == 0, "a troop stands where it is barred"
    for place in land.troops:
        assert CENTRE <= place < land.size, "a troop stands on no tile"


@rule
def check(state: State, cards: Cards) -> None:
    _check_tiles(state)
    _check_land(state.land, cards)
    start_colour = cards.kinds[state.start.slots[0].card].colour
    assert start_colour == state.land.tiles[0].colour, "the start tile changed colour"
    for colour in range(COLOURS):
        seat = state.support[colour]
        if seat != NOBODY:
            assert advisers.margin(state.land, seat, colour) > 0, "support without a majority"
        elif state.advisers[colour] != NO_ADVISER:
            assert advisers.margin(state.land, 0, colour) == 0, "a majority without support"
