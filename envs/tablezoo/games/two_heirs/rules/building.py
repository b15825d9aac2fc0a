"""Action B: paying for buildings and placing them, with the Peasant and the Archer."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NOBODY, Array, Int16, Legal, Pending, Record, rule, tell

from . import advisers, landscape, parts, reserve, resources, scoring
from .actions import BUILD, DESTROY, PLACE, SPARE
from .landscape import OFFSETS
from .state import (
    ALL_TROOPS,
    CENTRE,
    COLOURS,
    NO_TILE,
    SIDES,
    TROOPS,
    Adviser,
    Cards,
    Effect,
    Landscape,
    Part,
    State,
)
from .steps import FLOW, Step

SPOTS = ALL_TROOPS * SIDES


class Spots(Record):
    """The empty cells where a seat may build, each under the first troop and side that reach it."""

    count: Int16
    cells: Annotated[Array[Int16], SPOTS]
    numbers: Annotated[Array[Int16], SPOTS]


@rule
def bundle_of(land: Landscape, tiles: int) -> int:
    """One resource from each of the tiles."""
    bundle = 0
    for colour in range(COLOURS):
        bundle += resources.one(colour) * kit.bit_count(tiles & land.coloured[colour])
    return bundle


@rule
def workshop_income(land: Landscape, seat: int) -> int:
    workshops = landscape.owned_with(land, seat, Effect.PRODUCES)
    return bundle_of(land, workshops) if workshops else 0


@rule
def land_income(land: Landscape, seat: int) -> int:
    return bundle_of(land, landscape.held_by(land, seat)) + workshop_income(land, seat)


@rule
def income(state: State, cards: Cards, land: Landscape, seat: int, skipped: int = 0) -> int:
    """What the ring and the land give, were the shield `skipped` places further on."""
    bundle = land_income(land, seat)
    for nearer in range(reserve.reach(land, seat)):
        kind = reserve.ring_tile(state, skipped + nearer + 1)
        bundle += resources.one(cards.kinds[kind].colour)
    return bundle


@rule
def peasant_resource(state: State, cards: Cards, seat: int) -> int:
    if state.top.size > 0 and advisers.is_ready(state, Adviser.PEASANT, seat):
        return resources.one(reserve.top_colour(state, cards))
    return 0


@rule
def spendable(state: State, cards: Cards, land: Landscape, seat: int) -> int:
    """What a seat can still spend.

    No tile comes into reach or leaves it during one run of building, so a total of what is spent
    will do. Only the Peasant and a workshop can be lost: see `pay` and `has_paid`.
    """
    spent = state.turn.spent if seat == state.turn.seat else 0
    left = resources.less(income(state, cards, land, seat), spent)
    return left + peasant_resource(state, cards, seat)


@rule
def pay(state: State, cards: Cards, seat: int, cost: int) -> None:
    # The Peasant's resource goes first, as it could be lost before the next building.
    extra = peasant_resource(state, cards, seat)
    if extra > 0 and resources.covers(cost, extra):
        advisers.use(state, Adviser.PEASANT)
        cost -= extra
    state.turn.spent += cost


@rule
def place_of(land: Landscape, seat: int, troop: int) -> int:
    """Where a troop stands, counting a seat's own three first and then its rival's."""
    return land.troops[(seat * TROOPS + troop) % ALL_TROOPS]


@rule
def cell_of_spot(land: Landscape, seat: int, spot: int) -> int:
    cell: int = land.tiles[place_of(land, seat, spot // SIDES)].cell + OFFSETS[spot % SIDES]
    return cell


@rule
def find_spots(state: State, land: Landscape, seat: int, spots: Spots) -> None:
    spots.count = 0
    # Cells next to a warding building are closed, and those next to an earlier troop are listed.
    ruled_out = landscape.owned_with(land, 1 - seat, Effect.WARDS)
    for troop in range(ALL_TROOPS if advisers.supports(state, Adviser.ARCHER, seat) else TROOPS):
        place = place_of(land, seat, troop)
        if place == CENTRE or ruled_out >> place & 1:
            continue
        for side in range(SIDES):
            cell = land.tiles[place].cell + OFFSETS[side]
            if not (
                landscape.group_at(land, cell) or landscape.adjacent_to(land, cell) & ruled_out
            ):
                spots.cells[spots.count] = cell
                spots.numbers[spots.count] = troop * SIDES + side
                spots.count += 1
        ruled_out |= 1 << place


@rule
def count_spots(state: State, land: Landscape, seat: int) -> int:
    spots = kit.scratch(Spots)
    find_spots(state, land, seat, spots)
    return spots.count


@rule
def offer_buildings(state: State, cards: Cards, seat: int, legal: Legal) -> None:
    hand = state.hands[seat]
    if hand.size == 0 or count_spots(state, state.land, seat) == 0:
        return
    if kit.has_secrets(hand):
        kit.ask_anyway(legal)
    funds = spendable(state, cards, state.land, seat)
    for index in range(hand.size):
        kind = hand.slots[index].card
        if resources.covers(funds, cards.kinds[kind].cost):
            kit.allow(legal, BUILD + kind)


@rule
def begin_building(state: State, cards: Cards, seat: int, kind: int) -> None:
    """Show a tile and pay for it. It stays in the hand until it is placed."""
    hand = state.hands[seat]
    parts.begin(state.turn, Part.BUILD)
    reserve.reveal(state, hand.slots[reserve.find_in_hand(hand, kind)])
    tell("{seat} pays {bundle} for {kind}", seat, cards.kinds[kind].cost, kind)
    pay(state, cards, seat, cards.kinds[kind].cost)
    kit.push(state.core, Step.PLACE, seat, kind)


@FLOW.offer(Step.PLACE, "where to build {kind}")
def offer_spots(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    spots = kit.scratch(Spots)
    find_spots(state, state.land, ask.seat, spots)
    for index in range(spots.count):
        kit.allow(legal, PLACE + spots.numbers[index])


@FLOW.take(Step.PLACE)
def place(state: State, cards: Cards, ask: Pending, action: int) -> None:
    land, seat, kind = state.land, ask.seat, ask.subject
    if action - PLACE >= TROOPS * SIDES:
        tell("The Archer lets {seat} build next to a rival troop", seat)
    reserve.play_from_hand(state, seat, kind)
    kit.note_play(state.core, seat, kind)
    index = landscape.lay_building(
        land, cards, seat, kind, cell_of_spot(land, seat, action - PLACE)
    )
    scoring.rescore(land, cards)
    tell(
        "{seat} builds {kind} at {place}, worth {} now", seat, kind, index, land.tiles[index].points
    )
    advisers.shift_support(state, cards.kinds[kind].colour)
    if cards.kinds[kind].effect == Effect.DESTROYS:
        kit.push(state.core, Step.DESTROY, seat, index)


@rule
def victim_at(land: Landscape, cell: int, side: int) -> int:
    """The building on one side of a cell, if it can be destroyed."""
    index = landscape.tile_at(land, cell + OFFSETS[side])
    if index == NO_TILE or land.tiles[index].owner == NOBODY or landscape.is_protected(land, index):
        return NO_TILE
    return index


@rule
def has_paid(state: State, cards: Cards, index: int) -> bool:
    """Whether a building is the builder's workshop, and counts as having paid in this turn."""
    land, turn = state.land, state.turn
    workshops = landscape.owned_with(land, turn.seat, Effect.PRODUCES)
    if not (state.pay_before_destroying and kit.has(workshops, index)):
        return False
    resource, built_since = land.tiles[index].colour, 0
    for later in range(index + 1, land.size):
        built_since += resources.amount(cards.kinds[land.tiles[later].kind].cost, resource)
    by_peasant = (
        kit.has(turn.used, Adviser.PEASANT) and reserve.top_colour(state, cards) == resource
    )
    return built_since > 0 and (by_peasant or resources.amount(turn.spent, resource) > 0)


@rule
def release_payment(state: State, resource: int) -> None:
    """A workshop paid in place of another tile, whose resource is thus still there."""
    if resources.amount(state.turn.spent, resource) > 0:
        state.turn.spent -= resources.one(resource)
    else:
        state.turn.used &= ~(1 << Adviser.PEASANT)


@FLOW.offer(Step.DESTROY, "which building next to {place} to destroy")
def offer_victims(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for side in range(SIDES):
        if victim_at(state.land, state.land.tiles[ask.subject].cell, side) != NO_TILE:
            kit.allow(legal, DESTROY + side)
    kit.allow(legal, SPARE)


@FLOW.take(Step.DESTROY)
def destroy(state: State, cards: Cards, ask: Pending, action: int) -> None:
    land = state.land
    if action == SPARE:
        tell("{seat} destroys nothing", ask.seat)
        return
    index = victim_at(land, land.tiles[ask.subject].cell, action - DESTROY)
    tile = land.tiles[index]
    tell("{seat} destroys {seat}'s {kind} at {place}", ask.seat, tile.owner, tile.kind, index)
    if has_paid(state, cards, index):
        release_payment(state, tile.colour)
    landscape.ruin(land, index)
    scoring.rescore(land, cards)
    advisers.shift_support(state, tile.colour)
