"""The facts of each legal action."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Int16, Int32, Record, rule, unit

from ..rules import advisers, building, landscape, parts, reserve, resources, scoring, troops
from ..rules.actions import (
    BUILD,
    DEPLOY,
    DESTROY,
    DISCARD,
    END_TURN,
    LOOK,
    MOVE,
    PLACE,
    RECALL,
    SPARE,
    SWAP,
)
from ..rules.state import (
    COLOURS,
    HAND,
    HAND_LIMIT,
    LAST_TURN,
    MAX_REACH,
    NO_ADVISER,
    RETINUE,
    SIDES,
    TROOPS,
    Cards,
    Effect,
    Landscape,
    Part,
    Per,
    State,
)
from ..rules.steps import Step
from . import funding, position, survey, tiles
from .cells import best_victim
from .relative import east_of, north_of
from .survey import Builder, Builds, Survey
from .tiles import Printed


class ActionFacts(Record):
    takes: Annotated[float, "it takes a tile"]
    looks: Annotated[float, "it looks at the supply"]
    builds: Annotated[float, "it pays for a building"]
    steps: Annotated[float, "a troop steps or jumps"]
    swaps: Annotated[float, "a troop swaps with a rival troop, or -1 with the rival retinue"]
    deploys: Annotated[float, "a troop leaves the ring's centre"]
    recalls: Annotated[float, "a troop goes back there"]
    passes: Annotated[float, "it ends the turn or destroys nothing"]
    retinue: Annotated[float, "the troop is the retinue"]
    distance: Annotated[float, "the places that the shield moves, out of 3"]
    overfills: Annotated[float, "the hand is left with four tiles that it cannot build from"]
    tile: Annotated[Printed, "the tile that is taken, built, placed, destroyed or discarded"]
    tile_points: Annotated[float, "its points in its cell, or else its best points, out of 15"]
    tile_lacks: Annotated[float, "the resources that are missing to pay for it, out of 6"]
    headroom: Annotated[float, "its headroom in its cell, out of 20"]
    margin: Annotated[float, "the seat's lead in buildings of its colour beforehand, out of 6"]
    support: Annotated[float, "the adviser that it wins or loses, built or destroyed: 1 or -1"]
    adviser_scores: Annotated[float, "the adviser of its colour gives points"]
    points: Annotated[float, "the change in the seat's score, out of 20"]
    rival_points: Annotated[float, "the change in the rival's score, out of 15"]
    victim_points: Annotated[float, "of the best rival building that it can destroy, out of 15"]
    build_points: Annotated[
        float, "the most that it and the rest of the turn build, with no more moves, out of 30"
    ]
    build_gain: Annotated[float, "how much more that is than before the action, out of 15"]
    tiles_gain: Annotated[float, "the same in tiles, out of 4"]
    at_once_gain: Annotated[float, "a move's change in `build_at_once`, out of 15"]
    hand_lacks: Annotated[float, "the seat's `hand_lacks` after a take or a move, out of 12"]
    one_step_short: Annotated[float, "its `one_step_short` then, if it can still build, out of 4"]
    free_troops: Annotated[float, "the troops that may still move afterwards, out of 3"]
    land_income: Annotated[Array[float], COLOURS, "the change in the seat's `land_income`"]
    useful_income: Annotated[float, "the change in the part of it that the hand can use, out of 2"]
    hand_points: Annotated[float, "the change in the best points of the other tiles, out of 15"]
    spots: Annotated[float, "the change in the cells where the seat may build, out of 4"]
    exits: Annotated[float, "the change in the free tiles next to its troops, out of 4"]
    rival_spots: Annotated[float, "the change in the cells where the rival may build, out of 4"]
    rival_exits: Annotated[float, "the change in the free tiles next to its troops, out of 4"]
    rival_prospects: Annotated[
        float, "a placement's change in the best points of the rival's tiles, out of 15"
    ]
    rival_build_points: Annotated[float, "the rival's `build_points` after a take, out of 30"]
    rival_build_tiles: Annotated[float, "its `build_tiles` then, out of 4"]
    rival_choice: Annotated[float, "the best points of a tile in its reach then, out of 15"]
    open_sides: Annotated[float, "of the cell that it builds on, moves to or leaves, out of 4"]
    tiles_around: Annotated[float, "in the 8 cells around that cell, out of 8"]
    own_around: Annotated[float, "the seat's buildings among them, out of 8"]
    rival_gap: Annotated[float, "steps from the cell to the rival retinue, out of 10"]
    from_start: Annotated[float, "steps from the cell to the start tile, out of 10"]
    east: Annotated[float, "cells east of the start tile, out of 20"]
    north: Annotated[float, "cells north of the start tile, out of 20"]
    heading: Annotated[Array[float], 2, "how far east and north the troop goes, out of 2"]


class Before(Record):
    """What the rows are compared with."""

    land_income: Int32
    useful_income: Int16
    hand_points: Int16
    spots: Int16
    exits: Int16
    rival_spots: Int16
    rival_exits: Int16
    rival_prospects: Int16
    funds: Int32


@rule
def _count_exits(land: Landscape, seat: int) -> int:
    return kit.bit_count(funding.one_step_away(land, seat, position.ALL_MOVERS))


@rule
def _measure(state: State, land: Landscape, surveyed: Survey, out: Before) -> None:
    seat = state.turn.seat
    builder = surveyed.builders[seat]
    out.land_income = builder.land_income
    out.funds = builder.funds
    out.useful_income = survey.useful_income(builder)
    out.hand_points = sum(builder.points)
    out.spots, out.rival_spots = builder.spots, surveyed.builders[1 - seat].spots
    out.exits, out.rival_exits = _count_exits(land, seat), _count_exits(land, 1 - seat)


@rule
def _describe_change(
    state: State, after: Landscape, surveyed: Survey, before: Before, row: ActionFacts
) -> None:
    now = kit.scratch(Before)
    _measure(state, after, surveyed, now)
    for resource in range(COLOURS):
        had = resources.amount(before.land_income, resource)
        row.land_income[resource] = unit(resources.amount(now.land_income, resource) - had, 1)
    row.useful_income = unit(now.useful_income - before.useful_income, 2)
    row.hand_points = unit(now.hand_points - before.hand_points, 15)
    row.spots = unit(now.spots - before.spots, 4)
    row.exits = unit(now.exits - before.exits, 4)
    row.rival_spots = unit(now.rival_spots - before.rival_spots, 4)
    row.rival_exits = unit(now.rival_exits - before.rival_exits, 4)


@rule
def _describe_cell(state: State, cell: int, row: ActionFacts) -> None:
    land, seat = state.land, state.turn.seat
    around = landscape.around(land, cell) & ~landscape.group_at(land, cell)
    row.open_sides = (SIDES - kit.bit_count(landscape.adjacent_to(land, cell))) * (1 / SIDES)
    row.tiles_around = kit.bit_count(around) * (1 / tiles.CELLS_AROUND)
    row.own_around = kit.bit_count(around & land.owned[seat]) * (1 / tiles.CELLS_AROUND)
    row.rival_gap = unit(landscape.steps_between(cell, position.retinue_cell(state, 1 - seat)), 10)
    row.from_start = unit(landscape.steps_between(cell, landscape.START_CELL), 10)
    row.east, row.north = east_of(cell) * (1 / LAST_TURN), north_of(cell) * (1 / LAST_TURN)


@rule
def _describe_colour(state: State, colour: int, change: int, row: ActionFacts) -> tuple[int, int]:
    """For a change in the seat's margin. Returns the adviser's points that each seat gains."""
    margin, adviser = advisers.margin(state.land, state.turn.seat, colour), state.advisers[colour]
    row.tile.colour[colour] = 1
    row.margin = unit(margin, 6)
    if adviser == NO_ADVISER:
        return 0, 0
    own = int(margin + change > 0) - int(margin > 0)
    rival = int(margin + change < 0) - int(margin < 0)
    row.support = own - rival
    if not advisers.gives_points(adviser):
        return 0, 0
    row.adviser_scores = 1
    return own * advisers.POINTS, rival * advisers.POINTS


@rule
def _describe_tile(
    state: State, cards: Cards, surveyed: Survey, kind: int, funds: int, row: ActionFacts
) -> None:
    """A tile that is not on the landscape."""
    card, builder = cards.kinds[kind], surveyed.builders[kit.current(state.core).seat]
    tiles.describe(card, row.tile)
    _describe_colour(state, card.colour, 1, row)
    row.tile_points = unit(survey.best_points(state.land, cards, surveyed, builder, kind), 15)
    row.tile_lacks = resources.total(resources.less(card.cost, funds)) * (1 / 6)


@rule
def _describe_builds(points: int, count: int, before: Builds, row: ActionFacts) -> None:
    row.build_points = unit(points, 30)
    row.build_gain = unit(points - before.points, 15)
    row.tiles_gain = (count - before.tiles) * (1 / HAND)


@rule
def _describe_funds(
    state: State,
    land: Landscape,
    builder: Builder,
    funds: int,
    free: int,
    more: int,
    row: ActionFacts,
) -> None:
    """`more` is the cost of a tile that joins the hand."""
    nearby = 0
    if not parts.has_begun(state.turn, Part.BUILD):
        nearby = funding.resources_of(land, funding.one_step_away(land, builder.seat, free))
    lacking, almost = survey.shortfall(builder, funds, nearby, more)
    row.hand_lacks, row.one_step_short = unit(lacking, 12), almost * (1 / HAND)
    row.free_troops = kit.bit_count(free) * (1 / TROOPS)


@rule
def _free_after_other_part(state: State) -> int:
    return 0 if parts.has_begun(state.turn, Part.MOVE) else position.ALL_MOVERS


@rule
def _describe_take(
    state: State, cards: Cards, surveyed: Survey, builds: Builds, choice: int, row: ActionFacts
) -> None:
    land, seat = state.land, state.turn.seat
    builder, rival = surveyed.builders[seat], surveyed.builders[1 - seat]
    row.takes = 1
    _describe_builds(builds.points_after[choice], builds.tiles_after[choice], builds, row)
    if state.turn.number == LAST_TURN:
        # It ends the game, whichever tile it takes.
        return
    row.distance = choice * (1 / MAX_REACH)
    row.overfills = builder.size == HAND_LIMIT and builds.tiles_after[choice] == 0
    kind = reserve.tile_on_offer(state, seat, choice)
    funds, cost = survey.income(surveyed, builder, choice), 0
    if kind == NO_CARD:
        _describe_colour(state, reserve.top_colour(state, cards), 1, row)
    else:
        cost = cards.kinds[kind].cost
        _describe_tile(state, cards, surveyed, kind, funds, row)
    _describe_funds(state, land, builder, funds, _free_after_other_part(state), cost, row)
    reply = kit.scratch(Builds)
    survey.next_turn(state, cards, surveyed, choice, reply)
    row.rival_build_points = unit(reply.points, 30)
    row.rival_build_tiles = reply.tiles * (1 / HAND)
    row.rival_choice = unit(survey.best_in_reach(land, cards, surveyed, rival, choice), 15)


@rule
def _describe_look(state: State, builds: Builds, row: ActionFacts) -> None:
    points = count = 0
    for choice in range(reserve.CHOICES):
        points = max(points, builds.points_after[choice])
        count = max(count, builds.tiles_after[choice])
    row.looks = 1
    row.free_troops = _free_after_other_part(state) != 0
    _describe_builds(points, count, builds, row)


@rule
def _describe_build(
    state: State, cards: Cards, surveyed: Survey, builds: Builds, kind: int, row: ActionFacts
) -> None:
    land, builder = state.land, surveyed.builders[state.turn.seat]
    row.builds = 1
    row.free_troops = _free_after_other_part(state) != 0
    _describe_tile(state, cards, surveyed, kind, builder.funds, row)
    left = builder.funds - cards.kinds[kind].cost
    points, count = survey.best_builds(land, cards, surveyed, builder, left, NO_CARD, kind)
    points += survey.best_points(land, cards, surveyed, builder, kind)
    _describe_builds(points, count + 1, builds, row)


@rule
def _describe_troop(state: State, after: Landscape, action: int, row: ActionFacts) -> None:
    land, troop = state.land, troops.troop_of(action)
    number = state.turn.seat * TROOPS + troop
    row.retinue = troop == RETINUE
    if DEPLOY <= action < RECALL:
        row.deploys = 1
        _describe_cell(state, land.tiles[after.troops[number]].cell, row)
    elif RECALL <= action < SWAP:
        row.recalls = 1
        _describe_cell(state, land.tiles[land.troops[number]].cell, row)
    else:
        if action < SWAP:
            row.steps = 1
        else:
            row.swaps = -1 if (action - SWAP) % TROOPS == RETINUE else 1
        start, end = land.tiles[land.troops[number]].cell, land.tiles[after.troops[number]].cell
        row.heading[0] = (east_of(end) - east_of(start)) * 0.5
        row.heading[1] = (north_of(end) - north_of(start)) * 0.5
        _describe_cell(state, end, row)


@rule
def _free_after_move(state: State, action: int) -> int:
    if action >= SWAP:
        return position.free_troops(state)
    troop = troops.troop_of(action)
    free = position.movers(state, state.turn.seat, state.turn.moved | 1 << troop)
    return free & ~(1 << troop) if troops.has_moved(state, troop) else free


@rule
def _describe_move(
    state: State,
    cards: Cards,
    after: Landscape,
    surveyed: Survey,
    builds: Builds,
    before: Before,
    action: int,
    row: ActionFacts,
) -> None:
    land, seat, moved = state.land, state.turn.seat, kit.scratch(Builds)
    builder, rival = surveyed.builders[seat], surveyed.builders[1 - seat]
    survey.locate(after, cards, surveyed, builder)
    # Swaps come last, so no other move meets a rival that a swap has displaced.
    if action >= SWAP or rival.has_archer:
        survey.locate(after, cards, surveyed, rival)
    _describe_troop(state, after, action, row)
    _describe_change(state, after, surveyed, before, row)
    row.points = unit(after.points[seat] - land.points[seat], 20)
    row.rival_points = unit(after.points[1 - seat] - land.points[1 - seat], 15)
    if not parts.has_begun(state.turn, Part.BUILD):
        survey.this_turn(state, cards, after, surveyed, seat, moved)
    _describe_builds(moved.points, moved.tiles, builds, row)
    row.at_once_gain = unit(moved.points_at_once - builds.points_at_once, 15)
    _describe_funds(state, after, builder, builder.funds, _free_after_move(state, action), 0, row)


@rule
def _describe_moves(
    state: State,
    cards: Cards,
    surveyed: Survey,
    builds: Builds,
    rows: Array[ActionFacts],
    first: int,
    end: int,
) -> None:
    """It leaves the survey with the troops as the last move puts them."""
    land, after, before = state.land, kit.scratch(Landscape), kit.scratch(Before)
    kit.copy(after, land)
    _measure(state, land, surveyed, before)
    troops_score = False
    for index in range(1, land.size):
        troops_score |= cards.kinds[land.tiles[index].kind].per == Per.OWN_TROOP
    for index in range(first, end):
        action = state.core.legal.actions[index]
        kit.copy(after.troops, land.troops)
        troops.shift(after, state.turn.seat, action)
        if troops_score:
            scoring.rescore_troops(after, cards)
        _describe_move(state, cards, after, surveyed, builds, before, action, rows[index])


@rule
def _describe_turn(
    state: State, cards: Cards, surveyed: Survey, builds: Builds, rows: Array[ActionFacts]
) -> None:
    legal, builder = state.core.legal, surveyed.builders[state.turn.seat]
    first_move, end_of_moves = legal.count, 0
    for index in range(legal.count):
        action, row = legal.actions[index], rows[index]
        if action == END_TURN:
            row.passes = 1
            row.overfills = builder.size > HAND_LIMIT
            _describe_builds(0, 0, builds, row)
        elif action >= MOVE:
            first_move, end_of_moves = min(first_move, index), index + 1
        elif action >= BUILD:
            _describe_build(state, cards, surveyed, builds, action - BUILD, row)
        elif action == LOOK:
            _describe_look(state, builds, row)
        else:
            _describe_take(state, cards, surveyed, builds, reserve.choice_of(action), row)
    if end_of_moves > 0:
        _describe_moves(state, cards, surveyed, builds, rows, first_move, end_of_moves)


@rule
def _rival_prospects(state: State, cards: Cards, land: Landscape, surveyed: Survey) -> int:
    """The best points of the rival's hand and, once this turn's tile is taken, of its next tile."""
    if state.turn.number == LAST_TURN:
        return 0
    rival = surveyed.builders[1 - state.turn.seat]
    points = sum(rival.points)
    if parts.has_begun(state.turn, Part.TAKE):
        points += survey.best_in_reach(land, cards, surveyed, rival, 0)
    return points


@rule
def _describe_outcome(
    state: State,
    cards: Cards,
    surveyed: Survey,
    before: Before,
    after: Landscape,
    index: int,
    change: int,
    row: ActionFacts,
) -> None:
    """For the tile `index` that was built or destroyed, which changes the margin of its colour.

    It leaves the survey with the landscape `after`.
    """
    land, seat, tile = state.land, state.turn.seat, after.tiles[index]
    scoring.rescore(after, cards)
    tiles.describe(cards.kinds[tile.kind], row.tile)
    own, rival = _describe_colour(state, tile.colour, change, row)
    row.points = unit(after.points[seat] - land.points[seat] + own, 20)
    row.rival_points = unit(after.points[1 - seat] - land.points[1 - seat] + rival, 15)
    _describe_cell(state, tile.cell, row)

    builder = surveyed.builders[seat]
    survey.look_around(after, cards, 0, surveyed)
    _describe_change(state, after, surveyed, before, row)
    prospects = _rival_prospects(state, cards, after, surveyed)
    row.rival_prospects = unit(prospects - before.rival_prospects, 15)
    # A workshop that has paid takes no resource with it.
    funds = before.funds if change < 0 and building.has_paid(state, cards, index) else builder.funds
    points, _ = survey.best_builds(after, cards, surveyed, builder, funds, NO_CARD)
    row.build_points = unit(points, 30)


@rule
def _describe_building(
    state: State, cards: Cards, land: Landscape, index: int, row: ActionFacts
) -> None:
    tile = land.tiles[index]
    room = tiles.headroom(
        land, cards.kinds[tile.kind], tile.cell, tile.points, tiles.tiles_left(state) - 1
    )
    row.tile_points, row.headroom = unit(tile.points, 15), unit(room, 20)


@rule
def _describe_place(
    state: State,
    cards: Cards,
    surveyed: Survey,
    before: Before,
    kind: int,
    spot: int,
    row: ActionFacts,
) -> None:
    seat, after = state.turn.seat, kit.scratch(Landscape)
    cell = building.cell_of_spot(state.land, seat, spot)
    kit.copy(after, state.land)
    index = landscape.lay_building(after, cards, seat, kind, cell)
    _describe_outcome(state, cards, surveyed, before, after, index, 1, row)
    _describe_building(state, cards, after, index, row)
    if cards.kinds[kind].effect == Effect.DESTROYS:
        row.victim_points = unit(best_victim(after, seat, cell), 15)


@rule
def _describe_destroy(
    state: State, cards: Cards, surveyed: Survey, before: Before, index: int, row: ActionFacts
) -> None:
    land, after = state.land, kit.scratch(Landscape)
    kit.copy(after, land)
    landscape.ruin(after, index)
    change = -1 if land.tiles[index].owner == state.turn.seat else 1
    _describe_outcome(state, cards, surveyed, before, after, index, change, row)
    _describe_building(state, cards, land, index, row)


@rule
def destinations(state: State, count: int) -> int:
    """The tiles on which the moves among the first `count` legal actions end."""
    found = 0
    for index in range(count):
        action = state.core.legal.actions[index]
        # Any other move ends where a troop stands already.
        if MOVE <= action < DEPLOY:
            found |= 1 << troops.destination(state.land, state.turn.seat, action)
    return found


@rule
def observe_rows(
    state: State, cards: Cards, surveyed: Survey, builds: Builds, rows: Array[ActionFacts]
) -> None:
    land, legal, ask = state.land, state.core.legal, kit.current(state.core)
    if ask.step in (Step.ACT, Step.TAKE_AFTER_LOOK):
        _describe_turn(state, cards, surveyed, builds, rows)
        return
    if ask.step == Step.DISCARD:
        funds = surveyed.builders[ask.seat].land_income
        for index in range(legal.count):
            kind = legal.actions[index] - DISCARD
            _describe_tile(state, cards, surveyed, kind, funds, rows[index])
        return
    before = kit.scratch(Before)
    _measure(state, land, surveyed, before)
    before.rival_prospects = _rival_prospects(state, cards, land, surveyed)
    for index in range(legal.count):
        action, row = legal.actions[index], rows[index]
        if action == SPARE:
            row.passes = 1
            row.build_points = unit(builds.points, 30)
        elif action >= DESTROY:
            victim = building.victim_at(land, land.tiles[ask.subject].cell, action - DESTROY)
            _describe_destroy(state, cards, surveyed, before, victim, row)
        else:
            _describe_place(state, cards, surveyed, before, ask.subject, action - PLACE, row)
