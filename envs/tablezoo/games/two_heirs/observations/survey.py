"""What each seat could build, and for how many points.

A tile's points here are its own, in the best cell open to the seat, with those of the best rival
building that it could destroy there. Tiles that are built together are each counted alone.
"""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Int8, Int16, Int32, Record, rule

from ..rules import advisers, building, landscape, parts, reserve, resources, scoring
from ..rules.landscape import OFFSETS
from ..rules.reserve import CHOICES
from ..rules.state import (
    HAND,
    KINDS,
    LAND_TILES,
    LAST_TURN,
    NO_TILE,
    SEATS,
    SIDES,
    Adviser,
    Cards,
    Effect,
    Landscape,
    Part,
    Per,
    State,
)
from ..rules.steps import Step
from . import funding


class Builder(Record):
    """One seat, as far as the viewer knows it."""

    seat: Int8
    size: Int8
    hand: Annotated[Array[Int8], HAND]  # without secrets, and without a tile that is paid for
    spots: Int8
    bases: Int32  # the tiles next to which it has a cell to build on
    open_sides: Annotated[Array[Int8], LAND_TILES]  # of each base, a bit each
    best: Annotated[Array[Int16], KINDS]  # 0 until asked for, or else the best points plus 1
    # By tile and kind: the same, for the cells beside that tile.
    beside: Annotated[Array[Array[Int16]], LAND_TILES, KINDS]


class Survey(Record):
    """Points are worked out when first asked for, and stay true while only troops move."""

    builders: Annotated[Array[Builder], SEATS]


class Builds(Record):
    """The most points and the most tiles that a seat can build in a turn without moving a troop."""

    points: Int16
    tiles: Int16
    points_at_once: Int16  # before it takes a tile
    points_after: Annotated[Array[Int16], CHOICES]  # after each choice of tile
    tiles_after: Annotated[Array[Int16], CHOICES]


class _Payable(Record):
    costs: Annotated[Array[Int32], HAND]
    points: Annotated[Array[Int32], HAND]


@rule
def locate(state: State, land: Landscape, builder: Builder) -> None:
    """Find the cells of `building.find_spots`, by tile. Call it again when troops have moved."""
    bases = landscape.held_by(land, builder.seat)
    if advisers.supports(state, Adviser.ARCHER, builder.seat):
        bases |= landscape.held_by(land, 1 - builder.seat)
    wards = landscape.owned_with(land, 1 - builder.seat, Effect.WARDS)
    builder.bases, builder.spots = bases, 0
    kit.clear(builder.best)
    while bases:
        tile, sides = kit.lowest_bit(bases), 0
        bases &= bases - 1
        for side in range(SIDES):
            cell = land.tiles[tile].cell + OFFSETS[side]
            adjacent = landscape.adjacent_to(land, cell)
            is_open = landscape.group_at(land, cell) | adjacent & wards == 0
            sides |= is_open << side
            # A cell next to several bases is counted with the last.
            builder.spots += is_open & (adjacent & bases == 0)
        builder.open_sides[tile] = sides
        if sides == 0:
            builder.bases &= ~(1 << tile)


@rule
def begin(state: State, land: Landscape, viewer: int, survey: Survey) -> None:
    """Start a zeroed survey."""
    ask = kit.current(state.core)
    for seat, builder in enumerate(survey.builders):
        hand, paid = state.hands[seat], -1
        if ask.step == Step.PLACE and ask.seat == seat:
            paid = reserve.find_in_hand(hand, ask.subject)
        builder.seat = seat
        for index in range(hand.size):
            if index != paid and kit.knows(hand.slots[index], viewer):
                builder.hand[builder.size] = hand.slots[index].card
                builder.size += 1
        locate(state, land, builder)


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
def _best_beside(land: Landscape, cards: Cards, builder: Builder, kind: int, tile: int) -> int:
    best, seat, sides = 0, builder.seat, builder.open_sides[tile]
    while sides:
        cell = land.tiles[tile].cell + OFFSETS[kit.lowest_bit(sides)]
        sides &= sides - 1
        points = scoring.points_at(land, cards, seat, kind, cell)
        if cards.kinds[kind].effect == Effect.DESTROYS:
            points += best_victim(land, seat, cell)
        best = max(best, points)
    return best


@rule
def best_points(land: Landscape, cards: Cards, builder: Builder, kind: int) -> int:
    """0 if no cell is open."""
    if builder.best[kind] == 0:
        builder.best[kind] = _best_of_bases(land, cards, builder, kind) + 1
    return builder.best[kind] - 1


@rule
def _best_of_bases(land: Landscape, cards: Cards, builder: Builder, kind: int) -> int:
    best, bases = 0, builder.bases
    while bases:
        tile = kit.lowest_bit(bases)
        bases &= bases - 1
        known = builder.beside[tile]
        if known[kind] == 0 or cards.kinds[kind].per == Per.OWN_TROOP:
            known[kind] = _best_beside(land, cards, builder, kind, tile) + 1
        best = max(best, known[kind] - 1)
    return best


@rule
def hand_points(land: Landscape, cards: Cards, builder: Builder) -> int:
    """Of all the tiles in hand, whether they can be paid for or not."""
    points = 0
    for index in range(builder.size):
        points += best_points(land, cards, builder, builder.hand[index])
    return points


@rule
def best_builds(
    land: Landscape, cards: Cards, builder: Builder, funds: int, taken: int, built: int = NO_CARD
) -> tuple[int, int]:
    """The most points, and the most tiles, that `funds` pay for.

    The hand gains a tile of the kind `taken` and loses one of the kind `built`, unless NO_CARD.
    """
    payable, count = kit.scratch(_Payable), 0
    spots = builder.spots - (built != NO_CARD)
    for index in range(builder.size + (taken != NO_CARD)):
        kind = builder.hand[index] if index < builder.size else taken
        if kind == built:
            built = NO_CARD
        elif resources.covers(funds, cards.kinds[kind].cost):
            payable.costs[count] = cards.kinds[kind].cost
            payable.points[count] = best_points(land, cards, builder, kind)
            count += 1
    most_points = most_tiles = 0
    for chosen in range(1, 1 << count):
        cost = points = 0
        for index in range(count):
            cost += payable.costs[index] * (chosen >> index & 1)
            points += payable.points[index] * (chosen >> index & 1)
        if kit.bit_count(chosen) <= spots and resources.covers(funds, cost):
            most_points = max(most_points, points)
            most_tiles = max(most_tiles, kit.bit_count(chosen))
    return most_points, most_tiles


@rule
def _after_each_take(
    state: State, cards: Cards, land: Landscape, builder: Builder, skipped: int, out: Builds
) -> None:
    for choice in range(1, reserve.reach(land, builder.seat) + 1):
        funds = funding.foreseen_income(state, cards, land, builder.seat, skipped + choice)
        kind = reserve.ring_tile(state, skipped + choice)
        points, tiles = best_builds(land, cards, builder, funds, kind)
        out.points_after[choice], out.tiles_after[choice] = points, tiles
        out.points, out.tiles = max(out.points, points), max(out.tiles, tiles)


@rule
def this_turn(
    state: State, cards: Cards, land: Landscape, builder: Builder, viewer: int, out: Builds
) -> None:
    """For the seat whose turn it is, which must still be free to build."""
    turn, seat = state.turn, builder.seat
    if builder.spots == 0:
        return
    if kit.current(state.core).step != Step.TAKE_AFTER_LOOK:
        funds = building.spendable(state, cards, land, seat)
        out.points, out.tiles = best_builds(land, cards, builder, funds, NO_CARD)
        out.points_at_once = out.points
    if parts.has_begun(turn, Part.TAKE | Part.BUILD) or turn.number == LAST_TURN:
        return
    _after_each_take(state, cards, land, builder, 0, out)
    if reserve.has_shepherd(state, seat):
        funds, kind = (
            building.income(state, cards, land, seat),
            reserve.tile_on_offer(state, viewer, 0),
        )
        points, tiles = best_builds(land, cards, builder, funds, kind)
        out.points_after[0], out.tiles_after[0] = points, tiles
        out.points, out.tiles = max(out.points, points), max(out.tiles, tiles)


@rule
def next_turn(
    state: State, cards: Cards, land: Landscape, builder: Builder, skipped: int, out: Builds
) -> None:
    """For the seat that waits, once this turn's take has moved the shield `skipped` places."""
    if builder.spots == 0 or state.turn.number == LAST_TURN:
        return
    funds = building.income(state, cards, land, builder.seat, skipped)
    if parts.has_begun(state.turn, Part.TAKE):
        funds += building.peasant_resource(state, cards, builder.seat)
    out.points, out.tiles = best_builds(land, cards, builder, funds, NO_CARD)
    out.points_at_once = out.points
    if state.turn.number + 1 < LAST_TURN:
        _after_each_take(state, cards, land, builder, skipped, out)


@rule
def best_in_reach(
    state: State, cards: Cards, land: Landscape, builder: Builder, skipped: int
) -> int:
    """The points of the best ring tile that a seat could take, with the shield further on."""
    best = 0
    for nearer in range(reserve.reach(land, builder.seat)):
        kind = reserve.ring_tile(state, skipped + nearer + 1)
        if kind != NO_CARD:
            best = max(best, best_points(land, cards, builder, kind))
    return best


@rule
def shortfall(
    cards: Cards, builder: Builder, funds: int, nearby: int, taken: int
) -> tuple[int, int]:
    """The resources that the tiles in hand lack, each by itself, and how many tiles lack only one
    resource of the bundle `nearby`.
    """
    lacking = almost = 0
    for index in range(builder.size + (taken != NO_CARD)):
        kind = builder.hand[index] if index < builder.size else taken
        missing = resources.less(cards.kinds[kind].cost, funds)
        lacking += resources.total(missing)
        almost += resources.total(missing) == 1 and missing & nearby != 0
    return lacking, almost
