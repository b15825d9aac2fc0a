"""A greedy plan for laying the rest of a hand this turn, for the features and the summary."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Int16, Int64, Pile, Record, rule

from ..rules.grid import GAPS, Grid, faces_at, faces_in, open_end, places, put_on_copy
from ..rules.scoring import cards_missing, is_blocked, rows_with
from ..rules.state import ACCORD, ROW_OF, ROYAL_ROW, Card, Cards, State

# Cards of a larger hand are left out of plans, so that `Plan.used` has a bit for each.
_CARDS_PLANNED = 16


class Plan(Record):
    used: Annotated[Int64, "a bit per index in the hand"]
    points: Int16
    laid: Int16
    ranks: Int16
    grid: Grid


@rule
def missing_after(cards: Cards, plan: Plan) -> int:
    royals = kit.bit_count(plan.grid.taken[ROYAL_ROW] & ~plan.grid.accords)
    return cards_missing(cards, plan.grid.rows, royals)


@rule
def extend(state: State, plan: Plan, before: Grid, card: Card, column: int, way: int) -> None:
    put_on_copy(plan.grid, before, card, column, way)
    plan.points += card.points[state.expansion]
    plan.laid += 1
    plan.ranks |= 1 << card.rank


@rule
def lay_the_rest(state: State, cards: Cards, hand: Pile, plan: Plan) -> None:
    """Add cards greedily, each where it leaves most room for the others."""
    tried = 0
    while True:
        index = _next_card(state, cards, hand, plan, tried)
        if index < 0:
            return
        if lay_best(state, cards, hand, plan, cards.card[hand.slots[index].card], 1 << index):
            tried = 0
        else:
            tried |= 1 << index


@rule
def _next_card(state: State, cards: Cards, hand: Pile, plan: Plan, tried: int) -> int:
    grid, best, best_priority = plan.grid, -1, -99
    for index in range(min(hand.size, _CARDS_PLANNED)):
        card = cards.card[hand.slots[index].card]
        if (plan.used | tried) >> index & 1 or card.ways == 0:
            continue
        rows = rows_with(grid.rows, card)
        gaps = GAPS[rows] - GAPS[grid.rows]
        priority = min(card.points[state.expansion], 15) - 16 * gaps
        if priority <= best_priority or (gaps > 0 and is_blocked(cards, rows)):
            continue
        if faces_in(grid, card.tier) & card.faces:
            best, best_priority = index, priority
    return best


@rule
def lay_best(state: State, cards: Cards, hand: Pile, plan: Plan, card: Card, used: int) -> bool:
    """Add one card in its best place. False if it has none, or is an Accord that helps nobody."""
    after, used = kit.scratch(Grid), plan.used | used
    best, best_column, best_way = 0 if card.tier == ACCORD else -1, 0, 0
    columns = places(plan.grid, card.tier)
    while columns:
        column = kit.lowest_bit(columns)
        columns &= columns - 1
        faces = faces_at(plan.grid, ROW_OF[card.tier], column)
        for way in range(card.ways):
            if faces >> card.face[way] & 1:
                put_on_copy(after, plan.grid, card, column, way)
                room = _room(cards, hand, after, used)
                if room > best and (card.tier != ACCORD or open_end(after)):
                    best, best_column, best_way = room, column, way
    if best_column == 0:
        return False
    plan.used = used
    extend(state, plan, plan.grid, card, best_column, best_way)
    return True


@rule
def _room(cards: Cards, hand: Pile, grid: Grid, used: int) -> int:
    room, tier, faces = 0, -1, 0
    for index in range(min(hand.size, _CARDS_PLANNED)):
        card = cards.card[hand.slots[index].card]
        if used >> index & 1 or card.ways == 0:
            continue
        if card.tier != tier:
            tier, faces = card.tier, faces_in(grid, card.tier)
        if faces & card.faces:
            room += card.rank + 2
    return room
