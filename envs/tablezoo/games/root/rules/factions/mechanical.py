"""The Mechanical Marquise, which plays by itself (R14, R16.2)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, has, lowest_bit, rule, tell

from ..battle import battle_sites, start_battle
from ..board import pieces_of, place_warriors
from ..components import ANY, FACTIONS, ITEMS_FOR_SALE, MECHANICAL, NONE, ORDERS, Piece
from ..deck import discard, top_card
from ..movement import move_warriors
from ..scoring import CAMPAIGN_HEAD_START, score_points
from ..state import Cards, State
from ..steps import FLOW, Step, push
from ..woodland import BY_PATH, CLEARINGS, FACING, OF_SUIT, SUIT_OF
from .marquise import garrison

# It scores where it rules with this many warriors, and moves on any more than that.
GARRISON, POINTS_PER_CLEARING = 3, 2


@rule
def set_up(state: State, cards: Cards, faction: int) -> None:
    corner = kit.roll(state.core.random, len(FACING))
    state.map.starting_corners |= 1 << corner
    garrison(state, MECHANICAL, corner)
    for item in ITEMS_FOR_SALE:
        state.shared.item_supply[item] -= 1
        state.boards[MECHANICAL].items[item] += 1
    score_points(state, MECHANICAL, CAMPAIGN_HEAD_START * state.setting.games_won)


@rule
def fill_schedule(state: State) -> None:
    orders = state.mechanical.orders
    for _ in range(ORDERS - orders.size):
        card = top_card(state)
        if card != NONE:
            kit.put_on_top(orders, card, 0)


@rule
def birdsong_points(state: State) -> int:
    points = state.core.players if state.core.cooperative else 0
    for here in state.map.clearings:
        if here.ruler == MECHANICAL and here.warriors[MECHANICAL] >= GARRISON:
            points += POINTS_PER_CLEARING
    return points


@rule
def birdsong(state: State, cards: Cards, faction: int) -> None:
    score_points(state, MECHANICAL, birdsong_points(state))


@rule
def daylight(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.NEXT_ORDER, MECHANICAL)


@rule
def evening(state: State, cards: Cards, faction: int) -> None:
    fill_schedule(state)


@FLOW.run(Step.NEXT_ORDER)
def next_order(state: State, cards: Cards, ask: Pending) -> None:
    mechanical = state.mechanical
    if mechanical.orders.size > 0:
        mechanical.order = kit.remove_at(mechanical.orders, 0)
        tell("{faction} turns up the order {card}", MECHANICAL, mechanical.order)
        push(state, Step.ORDER_RECRUIT, MECHANICAL)
        push(state, Step.ORDER_MOVE, MECHANICAL)
        push(state, Step.ORDER_BATTLE, MECHANICAL)


@rule
def _still_to_visit(state: State, cards: Cards, first: int) -> int:
    """The clearings that match the order, in priority order from `first` on (R14.10)."""
    return OF_SUIT[cards.kinds[state.mechanical.order].suit] >> first << first


@FLOW.run(Step.ORDER_BATTLE)
def order_battle(state: State, cards: Cards, ask: Pending) -> None:
    """R14.11."""
    sites = battle_sites(state, MECHANICAL) & _still_to_visit(state, cards, ask.subject)
    if sites == 0:
        return
    clearing, defender, most, points = lowest_bit(sites), NONE, 0, 0
    for faction in range(MECHANICAL):
        pieces = pieces_of(state, faction, clearing)
        if pieces > most or (pieces == most > 0 and state.boards[faction].points > points):
            defender, most, points = faction, pieces, state.boards[faction].points
    push(state, Step.ORDER_BATTLE, MECHANICAL, clearing + 1)
    start_battle(state, cards, MECHANICAL, defender, clearing, NONE)


@rule
def _destination(state: State, origin: int) -> int:
    destination, most = NONE, -1
    for clearing in range(CLEARINGS):
        if has(BY_PATH[origin] & ~state.map.scorched, clearing):
            pieces = 0
            for faction in range(FACTIONS - 1):
                pieces += pieces_of(state, faction, clearing)
            if pieces > most:
                destination, most = clearing, pieces
    return destination


@FLOW.run(Step.ORDER_MOVE)
def order_move(state: State, cards: Cards, ask: Pending) -> None:
    """R14.12."""
    origins = state.boards[MECHANICAL].ruled & _still_to_visit(state, cards, ask.subject)
    for origin in range(CLEARINGS):
        spare = state.map.clearings[origin].warriors[MECHANICAL] - GARRISON
        if has(origins, origin) and spare > 0:
            push(state, Step.ORDER_MOVE, MECHANICAL, origin + 1)
            move_warriors(state, MECHANICAL, origin, _destination(state, origin), spare)
            return


@FLOW.run(Step.ORDER_RECRUIT)
def order_recruit(state: State, cards: Cards, ask: Pending) -> None:
    """R14.13 and R14.14."""
    order, keep = cards.kinds[state.mechanical.order], state.map.holding[Piece.KEEP]
    for clearing in range(CLEARINGS):
        if state.core.cooperative or has(state.boards[MECHANICAL].ruled, clearing):
            place_warriors(state, MECHANICAL, clearing, order.cost[SUIT_OF[clearing]])
    if keep:
        place_warriors(state, MECHANICAL, lowest_bit(keep), order.cost[ANY])
    discard(state, cards, state.mechanical.order)
    state.mechanical.order = NONE
    if order.symbols == 0:
        push(state, Step.NEXT_ORDER, MECHANICAL)
