"""The best way to finish a turn without moving: build and then take, or the reverse."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Int16, Int32, Record, rule

from ..rules import building, parts, reserve, resources
from ..rules.actions import BUILD, MOVE, TAKE_TOP
from ..rules.building import Spots
from ..rules.reserve import CHOICES
from ..rules.state import HAND, LAST_TURN, Cards, Landscape, Part, State
from . import judgement

# Building beats holding on to a tile, if only just, since hands are small.
_LEAST_GAIN = 0.1


class Plan(Record):
    """A gain is a tile's worth on the landscape less its worth in hand."""

    spots: Spots
    funds: Int32
    tiles: Int16
    costs: Annotated[Array[Int32], HAND]
    gains: Annotated[Array[float], HAND]
    at_once: float  # the gain from building before anything else
    kept: Annotated[Array[float], CHOICES]  # the worth in hand of each tile on offer
    after_taking: Annotated[Array[float], CHOICES]  # the gain from building after taking it
    best_kept: float
    best_take: float  # the most of kept + after_taking
    worth: float


@rule
def best_gain(plan: Plan, tiles: int, funds: int, left_out: int = 0) -> float:
    """The most that `funds` gain from the first `tiles` tiles. `left_out` has a bit for each."""
    best = 0.0
    for chosen in range(1, 1 << tiles):
        if chosen & left_out:
            continue
        cost, gain = 0, 0.0
        for index in range(tiles):
            if chosen >> index & 1:
                cost += plan.costs[index]
                gain += plan.gains[index]
        if resources.covers(funds, cost):
            best = max(best, gain)
    return best


@rule
def _gain(
    state: State, cards: Cards, land: Landscape, kind: int, plan: Plan, thorough: bool
) -> float:
    seat = state.turn.seat
    worth = judgement.best_worth(state, cards, land, seat, kind, plan.spots, thorough)
    return max(_LEAST_GAIN, worth - judgement.worth_in_hand(state, cards, seat, kind))


@rule
def _best_gain_of_hand(
    state: State, cards: Cards, land: Landscape, plan: Plan, tiles: int, funds: int, thorough: bool
) -> float:
    # Judging a tile's spots is the costly part, so it waits until a tile can be paid for.
    hand = state.hands[state.turn.seat]
    for index in range(plan.tiles):
        if plan.gains[index] == 0 and resources.covers(funds, plan.costs[index]):
            plan.gains[index] = _gain(state, cards, land, hand.slots[index].card, plan, thorough)
    return best_gain(plan, tiles, funds)


@rule
def make_plan(
    state: State, cards: Cards, land: Landscape, may_build: bool, thorough: bool, plan: Plan
) -> None:
    """Plan for the seat whose turn it is. `land` may have its troops in other places."""
    turn, seat = state.turn, state.turn.seat
    hand = state.hands[seat]
    kit.clear(plan)
    if may_build:
        building.find_spots(state, land, seat, plan.spots)
    if plan.spots.count > 0:
        plan.tiles = hand.size
        for index in range(hand.size):
            plan.costs[index] = cards.kinds[hand.slots[index].card].cost
        plan.funds = building.spendable(state, cards, land, seat)
        plan.at_once = _best_gain_of_hand(state, cards, land, plan, hand.size, plan.funds, thorough)

    if not parts.has_begun(turn, Part.TAKE) and turn.number < LAST_TURN:
        for choice in range(reserve.reach(land, seat) + 1):
            kind = reserve.tile_on_offer(state, seat, choice)
            if kind == NO_CARD:
                continue
            plan.kept[choice] = judgement.worth_in_hand(state, cards, seat, kind)
            if plan.spots.count > 0 and not parts.has_begun(turn, Part.BUILD):
                funds, tiles = building.income(state, cards, land, seat, choice), hand.size
                if resources.covers(funds, cards.kinds[kind].cost):
                    plan.costs[tiles] = cards.kinds[kind].cost
                    plan.gains[tiles] = _gain(state, cards, land, kind, plan, thorough)
                    tiles += 1
                gain = _best_gain_of_hand(state, cards, land, plan, tiles, funds, thorough)
                plan.after_taking[choice] = gain
            plan.best_kept = max(plan.best_kept, plan.kept[choice])
            plan.best_take = max(plan.best_take, plan.kept[choice] + plan.after_taking[choice])
    plan.worth = max(plan.at_once + plan.best_kept, plan.best_take)


@rule
def worth_in_plan(state: State, plan: Plan, action: int) -> float:
    """What the rest of the turn is worth if it starts with this take, look or building."""
    if action >= BUILD:
        assert action < MOVE, "a move needs a plan of its own"
        index = kit.find(state.hands[state.turn.seat], action - BUILD)
        rest = best_gain(plan, plan.tiles, plan.funds - plan.costs[index], 1 << index)
        return plan.gains[index] + rest + plan.best_kept
    if action > TAKE_TOP:
        return plan.best_take
    return plan.kept[reserve.choice_of(action)] + plan.after_taking[reserve.choice_of(action)]
