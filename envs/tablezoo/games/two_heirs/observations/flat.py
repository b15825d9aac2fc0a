"""What a seat knows, as numbers. Pairs list the seat first and its rival second."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Record, rule

from ..rules import advisers, building, landscape, parts, resample, reserve, resources, scoring
from ..rules.landscape import OFFSETS
from ..rules.state import (
    ADVISERS,
    ALL_TROOPS,
    CENTRE,
    COLOURS,
    HAND,
    KINDS,
    LAND_TILES,
    LAST_TURN,
    MAX_REACH,
    NO_ADVISER,
    RING_TILES,
    SEATS,
    SETS,
    SIDES,
    TROOPS,
    Cards,
    Landscape,
    Part,
    State,
)
from ..rules.steps import DECISIONS, Step
from .relative import east_of, north_of, side_of, stage_of

_PER_CELL = 1 / LAST_TURN


class SeenTile(Record):
    colour: Annotated[Array[float], COLOURS, "green, yellow or grey; all zero if not yet laid"]
    east: Annotated[float, "cells east of the start tile, out of 20"]
    north: Annotated[float, "cells north of the start tile, out of 20"]
    owner: Annotated[float, "1 for this seat, -1 for its rival, 0 for the start tile or a ruin"]
    points: Annotated[float, "what it would score now, out of 10"]
    set: Annotated[Array[float], SETS, "the building's set; with the colour, this gives its kind"]
    variant: Annotated[float, "0, 0.5 or 1, where an edited set has several kinds of one colour"]


class SeenTroop(Record):
    in_centre: Annotated[float, "it waits in the ring's centre"]
    east: Annotated[float, "cells east of the start tile, out of 20"]
    north: Annotated[float, "cells north of the start tile, out of 20"]
    colour: Annotated[Array[float], COLOURS, "of the tile under it"]
    open_sides: Annotated[Array[float], SIDES, "no tile lies north, east, south, west of it"]


class Observation(Record):
    decision: Annotated[
        Array[float], DECISIONS, "act, take after a look, place, destroy or discard"
    ]
    placing: Annotated[Array[float], KINDS, "the building that is paid for and being placed"]
    my_turn: Annotated[float, "it is this seat's turn"]
    progress: Annotated[float, "turns finished, out of 20"]
    has_taken: Annotated[float, "this turn's tile is taken"]
    building: Annotated[float, "0 before this turn's building, 1 during it and -1 after it"]
    moving: Annotated[float, "the same for this turn's moves"]
    moved: Annotated[Array[float], TROOPS, "which troops have moved in this turn"]
    advisers: Annotated[
        Array[float],
        ADVISERS,
        "in play: Scribe, Archer, Crossbowman, Monk, Shepherd, Peasant, Bishop, Soldier, Knight",
    ]
    support: Annotated[Array[float], COLOURS, "each colour's adviser: 1 this seat, -1 its rival"]
    adviser_used: Annotated[Array[float], COLOURS, "its once-per-turn effect is used up"]
    margin: Annotated[Array[float], COLOURS, "this seat's lead in buildings of a colour, out of 9"]
    points: Annotated[Array[float], SEATS, "each seat's score if the game ended now, out of 80"]
    reach: Annotated[Array[float], SEATS, "out of 3"]
    resources: Annotated[
        Array[Array[float]], SEATS, COLOURS, "wood, grain and stone to spend, out of 6"
    ]
    hands: Annotated[
        Array[Array[float]], SEATS, KINDS, "tiles in hand that this seat knows, out of 3"
    ]
    secrets: Annotated[
        Array[Array[float]], SEATS, COLOURS, "secret tiles in hand by colour, out of 4"
    ]
    ring: Annotated[Array[Array[float]], RING_TILES, KINDS, "the ring, clockwise from the shield"]
    ring_colours: Annotated[Array[Array[float]], RING_TILES, COLOURS, "the colours of those tiles"]
    top_colour: Annotated[Array[float], COLOURS, "of the supply's top tile"]
    top_kind: Annotated[Array[float], KINDS, "the supply's top tile, after a look at it"]
    unseen: Annotated[Array[float], KINDS, "tiles in play that this seat has not seen, out of 3"]
    troops: Annotated[
        Array[SeenTroop], ALL_TROOPS, "retinue, troop 1 and troop 2, and then the rival's"
    ]
    landscape: Annotated[Array[SeenTile], LAND_TILES, "tiles in the order they were laid"]


@rule
def _observe_turn(state: State, seat: int, out: Observation) -> None:
    turn, ask = state.turn, kit.current(state.core)
    if not state.core.done:
        out.decision[ask.step] = 1
    if ask.step == Step.PLACE:
        out.placing[ask.subject] = 1
    out.my_turn = turn.seat == seat
    out.progress = turn.number / LAST_TURN
    out.has_taken = parts.has_begun(turn, Part.TAKE)
    out.building = stage_of(state, Part.BUILD)
    out.moving = stage_of(state, Part.MOVE)
    for troop in range(TROOPS):
        out.moved[troop] = turn.moved >> troop & 1
    for colour, adviser in enumerate(state.advisers):
        out.margin[colour] = advisers.margin(state.land, seat, colour) * (1 / 9)
        if adviser != NO_ADVISER:
            out.advisers[adviser] = 1
            out.support[colour] = side_of(seat, state.support[colour])
            out.adviser_used[colour] = turn.used >> adviser & 1


@rule
def _observe_players(state: State, cards: Cards, seat: int, out: Observation) -> None:
    for place in range(SEATS):
        player = seat ^ place
        hand, funds = state.hands[player], building.spendable(state, cards, state.land, player)
        out.points[place] = kit.unit(scoring.score(state, cards, player), 80)
        out.reach[place] = reserve.reach(state.land, player) / MAX_REACH
        for resource in range(COLOURS):
            out.resources[place][resource] = kit.unit(resources.amount(funds, resource), 6)
        for index in range(hand.size):
            slot = hand.slots[index]
            if kit.knows(slot, seat):
                out.hands[place][slot.card] = min(1.0, out.hands[place][slot.card] + 1 / 3)
            if slot.known != kit.EVERYONE:
                out.secrets[place][cards.kinds[slot.card].colour] += 1 / HAND


@rule
def _observe_reserve(state: State, cards: Cards, seat: int, out: Observation) -> None:
    for nearer in range(RING_TILES):
        kind = reserve.ring_tile(state, nearer + 1)
        if kind != NO_CARD:
            out.ring[nearer][kind] = 1
            out.ring_colours[nearer][cards.kinds[kind].colour] = 1
    if state.top.size > 0:
        out.top_colour[reserve.top_colour(state, cards)] = 1
        if kit.knows(state.top.slots[0], seat):
            out.top_kind[state.top.slots[0].card] = 1
    unseen = kit.scratch_ints(KINDS)
    resample.count_unseen(state, seat, unseen)
    for kind in range(KINDS):
        out.unseen[kind] = unseen[kind] * (1 / 3)


@rule
def _observe_land(land: Landscape, cards: Cards, seat: int, out: Observation) -> None:
    for number, troop in enumerate(out.troops):
        place = building.place_of(land, seat, number)
        if place == CENTRE:
            troop.in_centre = 1
            continue
        cell = land.tiles[place].cell
        troop.east, troop.north = east_of(cell) * _PER_CELL, north_of(cell) * _PER_CELL
        troop.colour[land.tiles[place].colour] = 1
        for side in range(SIDES):
            troop.open_sides[side] = landscape.group_at(land, cell + OFFSETS[side]) == 0
    for index in range(land.size):
        tile, seen = land.tiles[index], out.landscape[index]
        seen.colour[tile.colour] = 1
        seen.east, seen.north = east_of(tile.cell) * _PER_CELL, north_of(tile.cell) * _PER_CELL
        seen.owner = side_of(seat, tile.owner)
        seen.points = kit.unit(tile.points, 10)
        if tile.kind != NO_CARD:
            seen.set[cards.kinds[tile.kind].tile_set] = 1
            seen.variant = cards.kinds[tile.kind].variant / 2


@rule
def observe(state: State, cards: Cards, seat: int, out: Observation) -> None:
    _observe_turn(state, seat, out)
    _observe_players(state, cards, seat, out)
    _observe_reserve(state, cards, seat, out)
    _observe_land(state.land, cards, seat, out)
