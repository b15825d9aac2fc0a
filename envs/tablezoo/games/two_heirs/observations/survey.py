"""What each seat could build, and for how many points.

A tile's points here are its own, in the best cell open to the seat, with those of the best rival
building that it could destroy there. Tiles that are built together are each counted alone.
"""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Int8, Int16, Int32, Int64, Record, rule

from ..rules import advisers, building, landscape, parts, reserve, resources
from ..rules.reserve import CHOICES
from ..rules.state import (
    HAND,
    KINDS,
    LAST_TURN,
    MAX_REACH,
    RING_PLACES,
    SEATS,
    Adviser,
    Cards,
    Effect,
    Landscape,
    Part,
    State,
)
from ..rules.steps import Step
from .cells import Cells, find_cells, most_points, open_cells

# Two takes move the shield, and the reach counts from there.
_FURTHEST = 3 * MAX_REACH
_PLACES = kit.constant([place % RING_PLACES for place in range(RING_PLACES + _FURTHEST)])


class Builder(Record):
    """One seat, as far as the viewer knows it."""

    seat: Int8
    size: Int8
    hand: Annotated[Array[Int8], HAND]  # without secrets, and without a tile that is paid for
    costs: Annotated[Array[Int32], HAND]  # of `hand`, and then 0
    wanted: Int32  # all the costs, a paid tile's too
    has_archer: bool
    spent: Int32
    from_peasant: Int32
    # The rest depends on where the troops stand.
    reach: Int8
    spots: Int8
    cells: Int64  # the set of those spots
    underfoot: Int32  # the resources from under its troops
    land_income: Int32
    funds: Int32  # as `building.spendable`
    points: Annotated[Array[Int16], HAND]  # the best of each tile in `hand`, and then 0
    best: Annotated[Array[Int16], KINDS]  # 0 until asked for, or else the best points plus 1


class Survey(Record):
    builders: Annotated[Array[Builder], SEATS]
    ring: Annotated[Array[Int8], _FURTHEST + 1]  # by distance from the shield
    ring_funds: Annotated[Array[Int32], _FURTHEST + 1]  # from all the tiles up to that distance
    cells: Cells


class Builds(Record):
    """The most points and the most tiles that a seat can build in a turn without moving a troop."""

    points: Int16
    tiles: Int16
    points_at_once: Int16  # before it takes a tile
    points_after: Annotated[Array[Int16], CHOICES]  # after each choice of tile
    tiles_after: Annotated[Array[Int16], CHOICES]


class _Bundles(Record):
    """The sets of tiles that can be paid for together, the empty one first."""

    costs: Annotated[Array[Int32], (1 << HAND) + 1]
    points: Annotated[Array[Int16], (1 << HAND) + 1]
    tiles: Annotated[Array[Int8], (1 << HAND) + 1]


@rule
def begin(state: State, cards: Cards, viewer: int, survey: Survey) -> None:
    """Start a zeroed survey. `look_around` comes next."""
    ask, funds = kit.current(state.core), 0
    for seat, builder in enumerate(survey.builders):
        hand, paid = state.hands[seat], -1
        if ask.step == Step.PLACE and ask.seat == seat:
            paid = reserve.find_in_hand(hand, ask.subject)
        builder.seat = seat
        for index in range(hand.size):
            if kit.knows(hand.slots[index], viewer):
                kind = hand.slots[index].card
                builder.wanted += cards.kinds[kind].cost
                if index != paid:
                    builder.hand[builder.size] = kind
                    builder.costs[builder.size] = cards.kinds[kind].cost
                    builder.size += 1
        builder.has_archer = advisers.supports(state, Adviser.ARCHER, seat)
        builder.spent = state.turn.spent * (seat == state.turn.seat)
        builder.from_peasant = building.peasant_resource(state, cards, seat)
    for distance in range(1, _FURTHEST + 1):
        kind = state.ring[_PLACES[state.shield + distance]]
        if kind != NO_CARD:
            funds += resources.one(cards.kinds[kind].colour)
        elif state.top.size > 0:
            # The supply's top tile will have filled the shield's place.
            funds += resources.one(reserve.top_colour(state, cards))
        survey.ring[distance], survey.ring_funds[distance] = kind, funds


@rule
def look_around(land: Landscape, cards: Cards, more_tiles: int, survey: Survey) -> None:
    """Survey a landscape from where the troops stand, and from tiles that they may move to."""
    held = landscape.held_by(land, 0) | landscape.held_by(land, 1)
    find_cells(land, held | more_tiles, survey.cells)
    for builder in survey.builders:
        locate(land, cards, survey, builder)


@rule
def locate(land: Landscape, cards: Cards, survey: Survey, builder: Builder) -> None:
    """Call it again when troops have moved."""
    seat = builder.seat
    held = landscape.held_by(land, seat)
    bases = held | landscape.held_by(land, 1 - seat) if builder.has_archer else held
    builder.cells = open_cells(
        survey.cells, bases, landscape.owned_with(land, 1 - seat, Effect.WARDS)
    )
    builder.spots = kit.bit_count(builder.cells)
    builder.reach = reserve.reach(land, seat)
    builder.underfoot = building.bundle_of(land, held)
    builder.land_income = builder.underfoot + building.workshop_income(land, seat)
    builder.funds = resources.less(income(survey, builder, 0), builder.spent) + builder.from_peasant
    kit.clear(builder.best)
    for index in range(builder.size):
        kind = builder.hand[index]
        builder.points[index] = most_points(land, cards, survey.cells, builder.cells, seat, kind)
        builder.best[kind] = builder.points[index] + 1


@rule
def income(survey: Survey, builder: Builder, skipped: int) -> int:
    """From the land and the ring, once takes have moved the shield `skipped` places."""
    ring = survey.ring_funds[skipped + builder.reach] - survey.ring_funds[skipped]
    return builder.land_income + ring


@rule
def useful_income(builder: Builder) -> int:
    """How many resources from under its troops the tiles in hand could use."""
    return resources.total(builder.wanted - resources.less(builder.wanted, builder.underfoot))


@rule
def best_points(land: Landscape, cards: Cards, survey: Survey, builder: Builder, kind: int) -> int:
    """0 if no cell is open."""
    if builder.best[kind] == 0:
        points = most_points(land, cards, survey.cells, builder.cells, builder.seat, kind)
        builder.best[kind] = points + 1
    return builder.best[kind] - 1


@rule
def best_builds(
    land: Landscape,
    cards: Cards,
    survey: Survey,
    builder: Builder,
    funds: int,
    taken: int,
    built: int = NO_CARD,
) -> tuple[int, int]:
    """The most points, and the most tiles, that `funds` pay for.

    The hand gains a tile of the kind `taken` and loses one of the kind `built`, unless NO_CARD.
    """
    payable, spots = 0, builder.spots - (built != NO_CARD)
    for index in range(HAND):
        payable |= resources.covers(funds, builder.costs[index]) << index
    payable &= (1 << builder.size) - 1
    if built != NO_CARD:
        payable &= ~(1 << _index_of(builder, built))
    cost = points = 0
    if taken != NO_CARD and resources.covers(funds, cards.kinds[taken].cost):
        cost, points = cards.kinds[taken].cost, best_points(land, cards, survey, builder, taken)
        payable |= 1 << HAND
    if payable == 0 or spots <= 0:
        return 0, 0
    if payable & payable - 1 == 0:
        return points if payable >> HAND else builder.points[kit.lowest_bit(payable)], 1
    bundles, takes = kit.scratch(_Bundles), payable >> HAND
    bundles.costs[1], bundles.points[1], bundles.tiles[1] = cost, points, 1
    return _best_bundle(builder, payable & ~(1 << HAND), funds, spots, bundles, 1 + takes)


@rule
def _best_bundle(
    builder: Builder, payable: int, funds: int, spots: int, bundles: _Bundles, count: int
) -> tuple[int, int]:
    """Add each payable tile of the hand to each of the first `count` bundles, and to the new."""
    most, most_tiles = bundles.points[count - 1], count - 1
    while payable:
        index = kit.lowest_bit(payable)
        payable &= payable - 1
        for smaller in range(count):
            cost = bundles.costs[smaller] + builder.costs[index]
            points = bundles.points[smaller] + builder.points[index]
            tiles = bundles.tiles[smaller] + 1
            possible = resources.covers(funds, cost) & (tiles <= spots)
            bundles.costs[count], bundles.points[count], bundles.tiles[count] = cost, points, tiles
            count += possible
            most, most_tiles = max(most, points * possible), max(most_tiles, tiles * possible)
    return most, most_tiles


@rule
def _index_of(builder: Builder, kind: int) -> int:
    index = 0
    while builder.hand[index] != kind:
        index += 1
    return index


@rule
def _after_each_take(
    land: Landscape, cards: Cards, survey: Survey, builder: Builder, skipped: int, out: Builds
) -> None:
    for choice in range(1, builder.reach + 1):
        funds, kind = income(survey, builder, skipped + choice), survey.ring[skipped + choice]
        points, tiles = best_builds(land, cards, survey, builder, funds, kind)
        out.points_after[choice], out.tiles_after[choice] = points, tiles
        out.points, out.tiles = max(out.points, points), max(out.tiles, tiles)


@rule
def this_turn(
    state: State, cards: Cards, land: Landscape, survey: Survey, viewer: int, out: Builds
) -> None:
    """For the seat whose turn it is, which must still be free to build."""
    turn, builder = state.turn, survey.builders[state.turn.seat]
    if builder.spots == 0:
        return
    if kit.current(state.core).step != Step.TAKE_AFTER_LOOK:
        out.points, out.tiles = best_builds(land, cards, survey, builder, builder.funds, NO_CARD)
        out.points_at_once = out.points
    if parts.has_begun(turn, Part.TAKE | Part.BUILD) or turn.number == LAST_TURN:
        return
    _after_each_take(land, cards, survey, builder, 0, out)
    if reserve.has_shepherd(state, turn.seat):
        funds, kind = income(survey, builder, 0), reserve.tile_on_offer(state, viewer, 0)
        points, tiles = best_builds(land, cards, survey, builder, funds, kind)
        out.points_after[0], out.tiles_after[0] = points, tiles
        out.points, out.tiles = max(out.points, points), max(out.tiles, tiles)


@rule
def next_turn(state: State, cards: Cards, survey: Survey, skipped: int, out: Builds) -> None:
    """For the seat that waits, once this turn's take has moved the shield `skipped` places."""
    land, builder = state.land, survey.builders[1 - state.turn.seat]
    if builder.spots == 0 or state.turn.number == LAST_TURN:
        return
    funds = income(survey, builder, skipped)
    funds += builder.from_peasant * parts.has_begun(state.turn, Part.TAKE)
    out.points, out.tiles = best_builds(land, cards, survey, builder, funds, NO_CARD)
    out.points_at_once = out.points
    if state.turn.number + 1 < LAST_TURN:
        _after_each_take(land, cards, survey, builder, skipped, out)


@rule
def best_in_reach(
    land: Landscape, cards: Cards, survey: Survey, builder: Builder, skipped: int
) -> int:
    """The points of the best ring tile that a seat could take, with the shield further on."""
    best = 0
    for distance in range(skipped + 1, skipped + builder.reach + 1):
        if survey.ring[distance] != NO_CARD:
            best = max(best, best_points(land, cards, survey, builder, survey.ring[distance]))
    return best


@rule
def shortfall(builder: Builder, funds: int, nearby: int, more: int) -> tuple[int, int]:
    """The resources that the tiles in hand lack, each by itself, and how many tiles lack only one
    resource of the bundle `nearby`. `more` is the cost of a further tile.
    """
    lacking = almost = 0
    for index in range(HAND):
        # A hand that takes a tile has room for it in its last place.
        missing = resources.less(builder.costs[index] + more * (index == HAND - 1), funds)
        lacking += missing
        almost += (missing & missing - 1 == 0) & (missing & nearby != 0)
    return resources.total(lacking), almost
