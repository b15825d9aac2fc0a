"""A table for each kind of thing in play, and the things that each action concerns."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, NOBODY, Array, Int32, Record, Slot, rule, unit

from ..rules import advisers, building, landscape, resample, reserve, troops
from ..rules.actions import (
    BUILD,
    DESTROY,
    DISCARD,
    END_TURN,
    LOOK,
    MOVE,
    PLACE,
    SPARE,
    SWAP,
)
from ..rules.building import SPOTS, Spots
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
    NO_ADVISER,
    RETINUE,
    RING_PLACES,
    RING_TILES,
    SEATS,
    SIDES,
    TROOPS,
    Cards,
    Landscape,
    State,
)
from . import position, tiles
from .relative import east_of, north_of, side_of
from .tiles import Printed


class Cell(Record):
    east: Annotated[float, "cells east of the start tile, out of 20"]
    north: Annotated[float, "cells north of the start tile, out of 20"]
    open_sides: Annotated[Array[float], SIDES, "no tile lies north, east, south, west of it"]


class LaidTile(Record):
    present: Annotated[float, "the tile is laid"]
    cell: Annotated[Cell, "where it lies"]
    owner: Annotated[Array[float], SEATS, "this seat or its rival; neither for bare terrain"]
    ruin: Annotated[float, "it was destroyed"]
    points: Annotated[float, "what it would score now, out of 20"]
    headroom: Annotated[float, "out of 20"]
    protected: Annotated[float, "it cannot be destroyed"]
    troops: Annotated[Array[float], SEATS, "this seat's and its rival's troops on it, out of 3"]
    tile: Annotated[Printed, "only the colour, for the start tile or a ruin"]


class ReserveTile(Record):
    present: Annotated[float, "a tile lies here"]
    distance: Annotated[Array[float], RING_PLACES, "on the supply, or 1 to 6 from the shield"]
    in_reach: Annotated[Array[float], SEATS, "of this seat and of its rival"]
    known: Annotated[float, "this seat has seen its face"]
    tile: Annotated[Printed, "only the colour, unless it is known"]


class HandTile(Record):
    present: Annotated[float, "a tile is held here"]
    own: Annotated[float, "this seat holds it"]
    secret: Annotated[float, "only its holder has seen its face"]
    tile: Annotated[Printed, "only the colour, for the rival's secret"]


class UnseenKind(Record):
    present: Annotated[float, "this seat has not seen every tile of the kind"]
    copies: Annotated[float, "how many, out of 3"]
    tile: Annotated[Printed, "the kind"]


class Troop(Record):
    present: Annotated[float, "always 1"]
    own: Annotated[float, "it is this seat's"]
    retinue: Annotated[float, "it is a retinue"]
    may_move: Annotated[float, "in this turn"]
    in_centre: Annotated[float, "it waits in the ring's centre"]
    cell: Annotated[Cell, "where it stands"]
    colour: Annotated[Array[float], COLOURS, "of the tile under it"]


class Spot(Record):
    present: Annotated[float, "this seat may build here"]
    cell: Annotated[Cell, "where it is"]


class AdviserInPlay(Record):
    present: Annotated[float, "the colour has an adviser"]
    adviser: Annotated[
        Array[float],
        ADVISERS,
        "Scribe, Archer, Crossbowman, Monk, Shepherd, Peasant, Bishop, Soldier or Knight",
    ]
    colour: Annotated[Array[float], COLOURS, "green, yellow or grey"]
    support: Annotated[float, "1 for this seat and -1 for its rival"]
    margin: Annotated[float, "this seat's lead in buildings of the colour, out of 6"]
    used: Annotated[float, "its once-per-turn effect is used up"]


class Entities(Record):
    landscape: Annotated[Array[LaidTile], LAND_TILES, "tiles in the order they were laid"]
    reserve: Annotated[
        Array[ReserveTile], RING_PLACES, "the supply's top tile, and the ring from the shield on"
    ]
    hands: Annotated[Array[HandTile], SEATS * HAND, "four for this seat, and four for its rival"]
    unseen: Annotated[Array[UnseenKind], KINDS, "the kinds of the tiles that are face down"]
    troops: Annotated[Array[Troop], ALL_TROOPS, "retinue, troop 1 and troop 2, and the rival's"]
    spots: Annotated[Array[Spot], SPOTS, "cells to build on, in the order of the `place` actions"]
    advisers: Annotated[Array[AdviserInPlay], COLOURS, "one of each colour"]


_LANDSCAPE = kit.first_entity(Entities, "landscape")
_RESERVE = kit.first_entity(Entities, "reserve")
_HANDS = kit.first_entity(Entities, "hands")
_TROOPS = kit.first_entity(Entities, "troops")
_SPOTS = kit.first_entity(Entities, "spots")

# An action's targets: the tile that is taken, played or destroys; the seat's troop; the tile or
# spot that it goes to, leaves or destroys; and the rival's troop.
TILE, TROOP, WHERE, RIVAL_TROOP = range(4)
TARGETS = 4


@rule
def _describe_cell(land: Landscape, cell: int, out: Cell) -> None:
    out.east, out.north = east_of(cell) * (1 / LAST_TURN), north_of(cell) * (1 / LAST_TURN)
    for side in range(SIDES):
        out.open_sides[side] = landscape.group_at(land, cell + OFFSETS[side]) == 0


@rule
def _describe_slot(cards: Cards, slot: Slot, seat: int, out: Printed) -> None:
    if kit.knows(slot, seat):
        tiles.describe(cards.kinds[slot.card], out)
    else:
        out.colour[cards.kinds[slot.card].colour] = 1


@rule
def _observe_land(state: State, cards: Cards, seat: int, out: Entities) -> None:
    land, spots = state.land, kit.scratch(Spots)
    for index in range(land.size):
        tile, row = land.tiles[index], out.landscape[index]
        row.present = row.tile.colour[tile.colour] = 1
        row.ruin = kit.has(land.ruins, index)
        _describe_cell(land, tile.cell, row.cell)
        if tile.owner != NOBODY:
            card = cards.kinds[tile.kind]
            room = tiles.headroom(land, card, tile.cell, tile.points, tiles.tiles_left(state))
            row.owner[tile.owner ^ seat] = 1
            row.points, row.headroom = unit(tile.points, 20), unit(room, 20)
            row.protected = landscape.is_protected(land, index)
            tiles.describe(card, row.tile)
    building.find_spots(state, land, seat, spots)
    for index in range(spots.count):
        spot = out.spots[spots.numbers[index]]
        spot.present = 1
        _describe_cell(land, spots.cells[index], spot.cell)


@rule
def _observe_troops(state: State, seat: int, out: Entities) -> None:
    land, free = state.land, position.free_troops(state)
    for number, row in enumerate(out.troops):
        place, whose = building.place_of(land, seat, number), number // TROOPS
        row.present = 1
        row.own, row.retinue = whose == 0, number % TROOPS == RETINUE
        row.may_move = state.turn.seat == seat ^ whose and kit.has(free, number % TROOPS)
        if place == CENTRE:
            row.in_centre = 1
        else:
            _describe_cell(land, land.tiles[place].cell, row.cell)
            row.colour[land.tiles[place].colour] = 1
            under = out.landscape[place]
            under.troops[whose] = min(1.0, under.troops[whose] + 1 / TROOPS)


@rule
def _observe_reserve(state: State, cards: Cards, seat: int, out: Entities) -> None:
    if state.top.size > 0:
        row = out.reserve[0]
        row.present = row.distance[0] = 1
        row.known = kit.knows(state.top.slots[0], seat)
        _describe_slot(cards, state.top.slots[0], seat, row.tile)
        for whose in range(SEATS):
            row.in_reach[whose] = reserve.has_shepherd(state, seat ^ whose)
    for distance in range(1, RING_TILES + 1):
        kind, row = reserve.ring_tile(state, distance), out.reserve[distance]
        if kind != NO_CARD:
            row.present = row.distance[distance] = row.known = 1
            tiles.describe(cards.kinds[kind], row.tile)
            for whose in range(SEATS):
                row.in_reach[whose] = distance <= reserve.reach(state.land, seat ^ whose)


@rule
def _observe_hands(state: State, cards: Cards, seat: int, out: Entities) -> None:
    for whose in range(SEATS):
        hand = state.hands[seat ^ whose]
        for index in range(hand.size):
            row = out.hands[whose * HAND + index]
            row.present, row.own = 1, whose == 0
            row.secret = hand.slots[index].known != kit.EVERYONE
            _describe_slot(cards, hand.slots[index], seat, row.tile)


@rule
def observe_entities(state: State, cards: Cards, seat: int, out: Entities) -> None:
    _observe_land(state, cards, seat, out)
    _observe_troops(state, seat, out)
    _observe_reserve(state, cards, seat, out)
    _observe_hands(state, cards, seat, out)
    unseen = kit.scratch_ints(KINDS)
    resample.count_unseen(state, seat, unseen)
    for kind, row in enumerate(out.unseen):
        if unseen[kind] > 0:
            row.present, row.copies = 1, unseen[kind] * (1 / 3)
            tiles.describe(cards.kinds[kind], row.tile)
    for colour, adviser in enumerate(state.advisers):
        if adviser != NO_ADVISER:
            card = out.advisers[colour]
            card.present = card.adviser[adviser] = card.colour[colour] = 1
            card.support = side_of(seat, state.support[colour])
            card.margin = unit(advisers.margin(state.land, seat, colour), 6)
            card.used = kit.has(state.turn.used, adviser)


@rule
def _find_move_targets(state: State, action: int, targets: Array[Int32]) -> None:
    seat, troop = state.turn.seat, troops.troop_of(action)
    targets[TROOP] = _TROOPS + troop
    place = troops.destination(state.land, seat, action)
    targets[WHERE] = _LANDSCAPE + (
        building.place_of(state.land, seat, troop) if place == CENTRE else place
    )
    if action >= SWAP:
        targets[RIVAL_TROOP] = _TROOPS + TROOPS + (action - SWAP) % TROOPS


@rule
def find_targets(state: State, cards: Cards, action: int, targets: Array[Int32]) -> None:
    land, ask = state.land, kit.current(state.core)
    hand = state.hands[ask.seat]
    if action >= DISCARD:
        targets[TILE] = _HANDS + reserve.find_in_hand(hand, action - DISCARD)
    elif action >= DESTROY:
        targets[TILE] = _LANDSCAPE + ask.subject
        if action != SPARE:
            victim = building.victim_at(land, land.tiles[ask.subject].cell, action - DESTROY)
            targets[WHERE] = _LANDSCAPE + victim
    elif action >= PLACE:
        troop = (action - PLACE) // SIDES
        targets[TILE] = _HANDS + reserve.find_in_hand(hand, ask.subject)
        targets[TROOP if troop < TROOPS else RIVAL_TROOP] = _TROOPS + troop
        targets[WHERE] = _SPOTS + action - PLACE
    elif action == END_TURN:
        return
    elif action >= MOVE:
        _find_move_targets(state, action, targets)
    elif action >= BUILD:
        targets[TILE] = _HANDS + reserve.find_in_hand(hand, action - BUILD)
    else:
        targets[TILE] = _RESERVE + (0 if action == LOOK else reserve.choice_of(action))
