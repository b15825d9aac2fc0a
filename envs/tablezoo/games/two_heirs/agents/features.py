"""What each legal action does and leads to, for search and for networks."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import MAX_LEGAL, NO_CARD, Array, Pending, Record, rule, unit

from ..observations import funding
from ..rules import building, landscape, parts, reserve, resources, scoring, troops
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
from ..rules.building import Spots
from ..rules.landscape import OFFSETS
from ..rules.state import LAST_TURN, RETINUE, SIDES, TROOPS, Cards, Landscape, Part, State
from ..rules.steps import Step
from . import judgement, planning, scripted
from .planning import Plan


class Features(Record):
    advice: Annotated[float, "0 for the script's choice, down to -1 for what it likes least"]
    shortfall: Annotated[
        float, "points short of the best action, out of 4, with every side effect counted"
    ]
    is_best: Annotated[float, "no action is better by that measure"]
    takes: Annotated[float, "it takes a tile"]
    looks: Annotated[float, "it looks at the supply"]
    builds: Annotated[float, "it pays for a building"]
    moves: Annotated[float, "it steps, jumps or swaps"]
    moves_retinue: Annotated[float, "the troop that moves is the retinue"]
    reach_change: Annotated[float, "1 for recalling a troop and -1 for deploying one"]
    passes: Annotated[float, "it ends the turn or destroys nothing"]
    ends_building: Annotated[float, "the gain that it gives up by ending the building, out of 6"]
    turn_gain: Annotated[float, "what building can still gain in this turn after it, out of 8"]
    tile_points: Annotated[float, "typical points of the tile that it concerns, out of 8"]
    tile_worth: Annotated[float, "that tile's worth in the best spot open now, out of 10"]
    tile_price: Annotated[float, "resources that the tile costs, out of 4"]
    tile_lacks: Annotated[float, "those of them that the seat could not pay after it, out of 3"]
    adviser_swing: Annotated[float, "what the tile does for its adviser's support, out of 3"]
    points: Annotated[float, "points that the seat gains at once, out of 8"]
    own_change: Annotated[float, "the part of them from its other buildings, out of 4"]
    rival_change: Annotated[float, "points that the rival gains at once, out of 4"]
    growth: Annotated[float, "likely further change in the new building's points, out of 3"]
    open_sides: Annotated[float, "of the tile that it builds or moves to, out of 3"]
    rival_distance: Annotated[float, "steps from that tile to the rival retinue, out of 6"]
    spots_change: Annotated[float, "in the cells where the seat may build, out of 3"]
    rival_spots_change: Annotated[float, "the same for the rival, out of 3"]
    wanted_change: Annotated[float, "in the resources under its troops that its hand needs, of 2"]
    hand_prospect: Annotated[float, "change in its hand's worth in the best spots, out of 4"]
    rival_prospect: Annotated[float, "the same for the rival's hand and best tile, out of 4"]
    rival_funding: Annotated[float, "change in what the rival's next turn can pay for, out of 6"]
    rival_choice: Annotated[float, "change in the best tile within the rival's reach, out of 3"]


class Baseline(Record):
    """How things stand before the action."""

    spots: Spots
    rival_spots: Spots
    wanted: float
    hand_prospect: float
    rival_prospect: float
    rival_funding: float


@rule
def _prospect(
    state: State, cards: Cards, land: Landscape, seat: int, spots: Spots, left_out: int
) -> float:
    """What a seat's known tiles and the next one from the ring would be worth in its best spots."""
    viewer, hand, worth = state.turn.seat, state.hands[seat], 0.0
    if parts.later_turns(state, seat) == 0 and seat != viewer:
        return 0.0
    for index in range(hand.size):
        slot = hand.slots[index]
        if kit.knows(slot, viewer) and index != left_out:
            worth += judgement.best_worth(state, cards, land, seat, slot.card, spots, False)
    if seat != viewer and parts.has_begun(state.turn, Part.TAKE):
        nearby = 0.0
        for nearer in range(reserve.reach(land, seat)):
            kind = reserve.ring_tile(state, nearer + 1)
            nearby = max(nearby, judgement.best_worth(state, cards, land, seat, kind, spots, False))
        worth += nearby
    return worth


@rule
def _rival_funding(state: State, cards: Cards, land: Landscape, skipped: int) -> float:
    """The most typical points that the rival could pay for next turn, without moving a troop."""
    seat, rival = state.turn.seat, 1 - state.turn.seat
    hand, plan = state.hands[rival], kit.scratch(Plan)
    if state.turn.number == LAST_TURN:
        return 0.0
    for index in range(hand.size):
        if kit.knows(hand.slots[index], seat):
            plan.costs[plan.tiles] = cards.kinds[hand.slots[index].card].cost
            plan.gains[plan.tiles] = judgement.typical(state, cards, hand.slots[index].card)
            plan.tiles += 1
    best = planning.best_gain(plan, plan.tiles, building.income(state, cards, land, rival, skipped))
    reach = reserve.reach(land, rival)
    if state.turn.number + 1 < LAST_TURN:
        for nearer in range(reach):
            kind = reserve.ring_tile(state, skipped + nearer + 1)
            plan.costs[plan.tiles] = cards.kinds[kind].cost
            plan.gains[plan.tiles] = judgement.typical(state, cards, kind)
            funds = funding.foreseen_income(state, cards, land, rival, skipped + nearer + 1)
            best = max(best, planning.best_gain(plan, plan.tiles + 1, funds))
    return best


@rule
def _measure(state: State, cards: Cards, land: Landscape, left_out: int, out: Baseline) -> None:
    seat = state.turn.seat
    building.find_spots(state, land, seat, out.spots)
    building.find_spots(state, land, 1 - seat, out.rival_spots)
    out.wanted = funding.useful_resources(state, cards, land, seat, seat)
    out.hand_prospect = _prospect(state, cards, land, seat, out.spots, left_out)
    out.rival_prospect = _prospect(state, cards, land, 1 - seat, out.rival_spots, -1)


@rule
def _describe_land(
    state: State, cards: Cards, after: Landscape, left_out: int, before: Baseline, row: Features
) -> None:
    now = kit.scratch(Baseline)
    _measure(state, cards, after, left_out, now)
    row.spots_change = unit(now.spots.count - before.spots.count, 3)
    row.rival_spots_change = unit(now.rival_spots.count - before.rival_spots.count, 3)
    row.wanted_change = unit(now.wanted - before.wanted, 2)
    row.hand_prospect = unit(now.hand_prospect - before.hand_prospect, 4)
    row.rival_prospect = unit(now.rival_prospect - before.rival_prospect, 4)


@rule
def _describe_cell(land: Landscape, seat: int, cell: int, row: Features) -> None:
    rival = land.tiles[land.troops[(1 - seat) * TROOPS + RETINUE]].cell
    row.open_sides = unit(SIDES - kit.bit_count(landscape.adjacent_to(land, cell)), 3)
    row.rival_distance = unit(landscape.steps_between(cell, rival), 6)


@rule
def _describe_tile(
    state: State, cards: Cards, kind: int, funds: int, before: Baseline, row: Features
) -> None:
    seat, card = state.turn.seat, cards.kinds[kind]
    worth = judgement.best_worth(state, cards, state.land, seat, kind, before.spots, False)
    row.tile_points = unit(judgement.typical(state, cards, kind), 8)
    row.tile_worth = unit(worth, 10)
    row.tile_price = unit(resources.total(card.cost), 4)
    row.tile_lacks = unit(resources.total(resources.less(card.cost, funds)), 3)
    row.adviser_swing = unit(judgement.adviser_swing(state, seat, card.colour, 1), 3)


@rule
def _describe_take(
    state: State, cards: Cards, choice: int, plan: Plan, before: Baseline, row: Features
) -> None:
    seat, land = state.turn.seat, state.land
    kind = reserve.tile_on_offer(state, seat, choice)
    row.takes = 1
    if state.turn.number == LAST_TURN:
        row.ends_building = unit(plan.at_once, 6)
        return
    row.turn_gain = unit(plan.after_taking[choice], 8)
    row.ends_building = unit(max(0.0, plan.at_once - plan.after_taking[choice]), 6)
    if kind != NO_CARD:
        funds = building.income(state, cards, land, seat, choice)
        _describe_tile(state, cards, kind, funds, before, row)
    row.rival_funding = unit(_rival_funding(state, cards, land, choice) - before.rival_funding, 6)
    best = judgement.best_in_reach(state, cards, 1 - seat, choice)
    row.rival_choice = unit(best - judgement.best_in_reach(state, cards, 1 - seat), 3)


@rule
def _describe_move(
    state: State, cards: Cards, action: int, plan: Plan, before: Baseline, row: Features
) -> float:
    seat, land, troop = state.turn.seat, state.land, troops.troop_of(action)
    after, moved_plan = kit.scratch(Landscape), kit.scratch(Plan)
    kit.copy(after, land)
    troops.relocate(after, cards, seat, action)
    may_build = not parts.has_begun(state.turn, Part.BUILD)
    planning.make_plan(state, cards, after, may_build, True, moved_plan)
    row.moves = action < DEPLOY or action >= SWAP
    row.moves_retinue = troop == RETINUE
    row.reach_change = reserve.reach(after, seat) - reserve.reach(land, seat)
    row.turn_gain = unit(moved_plan.worth - moved_plan.best_kept, 8)
    row.ends_building = unit(max(0.0, plan.at_once - moved_plan.at_once), 6)
    own = after.points[seat] - land.points[seat]
    rival = after.points[1 - seat] - land.points[1 - seat]
    row.points, row.own_change, row.rival_change = unit(own, 8), unit(own, 4), unit(rival, 4)
    if not RECALL <= action < SWAP:
        _describe_cell(land, seat, land.tiles[after.troops[seat * TROOPS + troop]].cell, row)
    _describe_land(state, cards, after, -1, before, row)
    return moved_plan.worth


@rule
def _describe_turn(state: State, cards: Cards, rows: Array[Features], worths: Array[float]) -> None:
    legal, seat = state.core.legal, state.turn.seat
    plan, before = kit.scratch(Plan), kit.scratch(Baseline)
    planning.make_plan(state, cards, state.land, parts.is_open(state.turn, Part.BUILD), True, plan)
    _measure(state, cards, state.land, -1, before)
    if not parts.has_begun(state.turn, Part.TAKE):
        # Takes are compared with their mean, which says nothing of when to take.
        reach = reserve.reach(state.land, seat)
        for nearer in range(reach):
            before.rival_funding += _rival_funding(state, cards, state.land, nearer + 1) / reach
    for index in range(legal.count):
        action, row = legal.actions[index], rows[index]
        if action == END_TURN:
            row.passes = 1
            row.ends_building = unit(plan.at_once, 6)
            worths[index] = 0
        elif action >= MOVE:
            worths[index] = _describe_move(state, cards, action, plan, before, row)
        else:
            worths[index] = planning.worth_in_plan(state, plan, action)
            if action >= BUILD:
                row.builds = 1
                row.turn_gain = unit(worths[index] - plan.best_kept, 8)
                _describe_tile(state, cards, action - BUILD, plan.funds, before, row)
            elif action == LOOK:
                row.looks = 1
                row.turn_gain = unit(plan.best_take - plan.best_kept, 8)
            else:
                _describe_take(state, cards, reserve.choice_of(action), plan, before, row)


@rule
def _describe_spots(state: State, cards: Cards, ask: Pending, rows: Array[Features]) -> None:
    legal, land, seat, kind = state.core.legal, state.land, ask.seat, ask.subject
    after, before = kit.scratch(Landscape), kit.scratch(Baseline)
    in_hand = reserve.find_in_hand(state.hands[seat], kind)
    _measure(state, cards, land, in_hand, before)
    for index in range(legal.count):
        row, cell = rows[index], building.cell_of_spot(land, seat, legal.actions[index] - PLACE)
        kit.copy(after, land)
        landscape.lay_building(after, cards, seat, kind, cell)
        points = scoring.points_at(land, cards, seat, kind, cell)
        own, rival = judgement.changes(land, after, cards, seat)
        row.tile_points = unit(judgement.typical(state, cards, kind), 8)
        row.tile_worth = unit(judgement.own_worth(state, cards, land, seat, kind, cell), 10)
        row.points = unit(points + own, 8)
        row.own_change, row.rival_change = unit(own, 4), unit(rival, 4)
        row.growth = unit(_growth(state, cards, after, seat, kind, cell), 3)
        _describe_cell(land, seat, cell, row)
        _describe_land(state, cards, after, in_hand, before, row)


@rule
def _growth(state: State, cards: Cards, land: Landscape, seat: int, kind: int, cell: int) -> float:
    """What a building would gain from one more building on each of its open sides."""
    after, growth = kit.scratch(Landscape), 0.0
    points = scoring.points_at(land, cards, seat, kind, cell)
    if state.turn.number >= LAST_TURN - 1:
        return 0.0
    for side in range(SIDES):
        beside = cell + OFFSETS[side]
        if not landscape.group_at(land, beside):
            kit.copy(after, land)
            landscape.lay_building(after, cards, seat, kind, beside)
            # Cells beside more tiles are filled sooner.
            likelihood = 0.25 * kit.bit_count(landscape.adjacent_to(land, beside))
            growth += likelihood * (scoring.points_at(after, cards, seat, kind, cell) - points)
    return growth


@rule
def _describe_victim(state: State, cards: Cards, ask: Pending, side: int, row: Features) -> None:
    land, seat, after = state.land, ask.seat, kit.scratch(Landscape)
    victim = building.victim_at(land, land.tiles[ask.subject].cell, side)
    tile = land.tiles[victim]
    kit.copy(after, land)
    landscape.ruin(after, victim)
    own, rival = judgement.changes(land, after, cards, seat)
    is_own = tile.owner == seat
    row.tile_points = unit(judgement.typical(state, cards, tile.kind), 8)
    row.adviser_swing = unit(judgement.adviser_swing(state, seat, tile.colour, 1 - 2 * is_own), 3)
    row.points = unit(own - (tile.points if is_own else 0), 8)
    row.own_change = unit(own, 4)
    row.rival_change = unit(rival - (0 if is_own else tile.points), 4)


@rule
def describe_actions(state: State, cards: Cards, rows: Array[Features]) -> None:
    legal, ask = state.core.legal, kit.current(state.core)
    advice, worths = kit.scratch_floats(MAX_LEGAL), kit.scratch_floats(MAX_LEGAL)
    scripted.weigh_actions(state, cards, advice)
    kit.copy(worths, advice)
    if ask.step == Step.PLACE:
        _describe_spots(state, cards, ask, rows)
    elif ask.step == Step.DESTROY:
        for index in range(legal.count):
            if legal.actions[index] == SPARE:
                rows[index].passes = 1
            else:
                _describe_victim(state, cards, ask, legal.actions[index] - DESTROY, rows[index])
    elif ask.step == Step.DISCARD:
        before = kit.scratch(Baseline)
        building.find_spots(state, state.land, ask.seat, before.spots)
        funds = building.land_income(state.land, ask.seat)
        for index in range(legal.count):
            _describe_tile(state, cards, legal.actions[index] - DISCARD, funds, before, rows[index])
    else:
        _describe_turn(state, cards, rows, worths)
    best = worths[kit.best_of(worths, legal.count)]
    kit.to_advice(advice, legal.count, scale=2)
    for index in range(legal.count):
        rows[index].advice = advice[index]
        rows[index].shortfall = unit(worths[index] - best, 4)
        rows[index].is_best = worths[index] > best - 0.01
