"""Dominance cards and coalitions (R6.3 to R6.7), and spy cards (R15), which are played alike."""

from tablezoo.engine import kit
from tablezoo.engine.kit import (
    EVERYONE,
    Legal,
    Pending,
    allow_each,
    bit_count,
    has,
    lowest_bit,
    rule,
    tell,
)

from .actions import ACTIVATE, FACTION, ORDER, PASS, TAKE_AVAILABLE
from .board import playing, vagabond_of
from .components import (
    BIRD,
    DOMINANCE_POINTS,
    FACTIONS,
    MECHANICAL,
    NONE,
    SUITS,
    Effect,
    Relationship,
    is_vagabond,
    matching,
)
from .deck import depends_on_hand, discard_from_play, kinds_in, receive, suits_in
from .state import Cards, State
from .steps import FLOW, Step, push, who
from .woodland import FACING, OF_SUIT

COALITION_PLAYERS, CLEARINGS_TO_DOMINATE = 4, 3


@rule
def activatable(state: State, cards: Cards) -> int:
    """The spy cards if the Mechanical Marquise plays, and otherwise the dominance cards."""
    return cards.with_effect[Effect.SPY if playing(state, MECHANICAL) else Effect.DOMINANCE]


@rule
def activated_suit(state: State, cards: Cards, faction: int) -> int:
    card = state.boards[faction].play_area & activatable(state, cards)
    return cards.kinds[lowest_bit(card)].suit if card else NONE


@rule
def dominates(state: State, faction: int, suit: int) -> bool:
    ruled = state.boards[faction].ruled
    if suit != BIRD:
        return bit_count(ruled & OF_SUIT[suit]) >= CLEARINGS_TO_DOMINATE
    return (has(ruled, 0) and has(ruled, FACING[0])) or (has(ruled, 1) and has(ruled, FACING[1]))


@rule
def possible_partners(state: State, vagabond: int) -> int:
    """Those with the fewest points among the others who have a score, if in no coalition yet."""
    partners, fewest, factions = 0, 1 << 15, state.setting.factions
    for faction in range(FACTIONS):
        board = state.boards[faction]
        if faction == vagabond or not board.scoring or board.points > fewest:
            continue
        if board.points < fewest:
            partners, fewest = 0, board.points
        if board.enemies | 1 << faction == factions:
            partners |= 1 << faction
    return partners


@rule
def _may_activate(state: State, cards: Cards, faction: int) -> bool:
    if state.boards[faction].points < DOMINANCE_POINTS:
        return False
    if playing(state, MECHANICAL):
        return activated_suit(state, cards, faction) == NONE
    if is_vagabond(faction):
        return state.core.players >= COALITION_PLAYERS and possible_partners(state, faction) != 0
    return state.core.players > 2


@rule
def offer_dominance(state: State, cards: Cards, faction: int, legal: Legal) -> None:
    hand, available = state.boards[faction].hand, state.shared.available
    if _may_activate(state, cards, faction):
        depends_on_hand(state, faction, legal)
        held = kinds_in(hand) & activatable(state, cards)
        for suit in range(SUITS):
            if held & cards.of_suit[suit]:
                kit.allow(legal, ACTIVATE + suit)
    if available:
        depends_on_hand(state, faction, legal)
        suits = suits_in(cards, hand)
        for suit in range(SUITS):
            if available & cards.of_suit[suit] and suits & matching(suit):
                kit.allow(legal, TAKE_AVAILABLE + suit)


@rule
def activate(state: State, cards: Cards, faction: int, suit: int) -> None:
    board, card = state.boards[faction], lowest_bit(activatable(state, cards) & cards.of_suit[suit])
    tell("{faction} activates {card}", faction, card)
    kit.note_play(state.core, board.seat, card)
    kit.remove_from_hand(board.hand, card)
    board.play_area |= 1 << card
    if cards.kinds[card].effect == Effect.DOMINANCE:
        board.scoring = False
        board.points = 0
        if is_vagabond(faction):
            push(state, Step.COALITION, faction)


@rule
def claim_available(state: State, cards: Cards, faction: int, suit: int) -> None:
    card = lowest_bit(state.shared.available & cards.of_suit[suit])
    push(state, Step.TAKE_AVAILABLE, faction, card)
    push(state, Step.SPEND, faction, matching(suit), amount=1)


@FLOW.run(Step.TAKE_AVAILABLE)
def take_available(state: State, cards: Cards, ask: Pending) -> None:
    tell("{faction} takes {card}", who(ask), ask.subject)
    state.shared.available &= ~(1 << ask.subject)
    receive(state, cards, who(ask), ask.subject, EVERYONE)


@FLOW.offer(Step.COALITION, "choose a coalition partner")
def offer_partners(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, FACTION, possible_partners(state, who(ask)))


@FLOW.take(Step.COALITION)
def form_coalition(state: State, cards: Cards, ask: Pending, action: int) -> None:
    faction, partner = who(ask), action - FACTION
    vagabond = vagabond_of(state, faction)
    tell("{faction} forms a coalition with {faction}", faction, partner)
    vagabond.partner = partner
    state.boards[faction].enemies &= ~(1 << partner)
    state.boards[partner].enemies &= ~(1 << faction)
    if vagabond.relationships[partner] == Relationship.HOSTILE:
        vagabond.relationships[partner] = Relationship.INDIFFERENT
        state.turn.aids[partner] = 0


@FLOW.offer(Step.SPY_ON_ORDER, "choose an order to reveal")
@FLOW.offer(Step.SWAP_ORDER, "choose one of two orders to swap, or pass")
@FLOW.offer(Step.SWAP_WITH, "choose the order to swap with order {order}")
def offer_orders(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    orders = (1 << state.mechanical.orders.size) - 1
    if ask.step == Step.SWAP_ORDER:
        kit.allow(legal, PASS)
    elif ask.step == Step.SWAP_WITH:
        orders &= ~(1 << ask.subject)
    allow_each(legal, ORDER, orders)


@FLOW.take(Step.SPY_ON_ORDER)
def spy_on_order(state: State, cards: Cards, ask: Pending, action: int) -> None:
    orders = state.mechanical.orders
    slot = orders.slots[action - ORDER]
    tell("Order {order} is {card}", action - ORDER, slot.card)
    slot.known = EVERYONE
    if cards.kinds[slot.card].suit == activated_suit(state, cards, who(ask)):
        discard_from_play(state, cards, who(ask), Effect.SPY)
    elif orders.size > 1:
        push(state, Step.SWAP_ORDER, who(ask))


@FLOW.take(Step.SWAP_ORDER)
def begin_swap(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        push(state, Step.SWAP_WITH, who(ask), action - ORDER)


@FLOW.take(Step.SWAP_WITH)
def swap_orders(state: State, cards: Cards, ask: Pending, action: int) -> None:
    slots, held = state.mechanical.orders.slots, kit.scratch(kit.Slot)
    tell("{faction} swaps orders {order} and {order}", who(ask), ask.subject, action - ORDER)
    kit.copy(held, slots[ask.subject])
    kit.copy(slots[ask.subject], slots[action - ORDER])
    kit.copy(slots[action - ORDER], held)
