"""What cards are worth, and the decisions that are only about them."""

from tablezoo.engine.kit import EVERYONE, Pending, Pile, bit_count, has, lowest_bit, rule

from ...rules.actions import ACTIVATE, CARD, CRAFT, FACTION, ORDER, PASS, TAKE_AVAILABLE, USE
from ...rules.board import playing
from ...rules.components import (
    BIRD,
    CLEARING_SUITS,
    MECHANICAL,
    RIVERFOLK,
    WINNING_POINTS,
    Effect,
    is_vagabond,
)
from ...rules.crafting import crafting_pieces, is_craftable, item_points
from ...rules.dominance import activated_suit, dominates, possible_partners
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import CLEARINGS, CORNERS, OF_SUIT, SUIT_OF
from ..judgement import Survey, effective_points, harm_weight
from .warfare import WARRIOR
from .weighers import weighs

# By faction: what any card is worth to it, and what a bird adds.
_ANY_CARD = (0.35, 0.3, 0.7, 0.4, 0.4, 0.6, 0.2)
_BIRD_BONUS = (0.4, 0.9, 0.2, 0.2, 0.2, -0.2, 0.2)
# By persistent effect, once in play.
_IN_PLAY = (0.9, 0.6, 0.7, 0.6, 3.0, 0.3, 1.0, 1.4, 0.6, 0.1, 1.2)
_COMFORTABLE_LEAD = 8


@rule
def favor_worth(state: State, faction: int, suit: int) -> float:
    worth, enemies = 0.0, state.boards[faction].enemies
    while enemies:
        enemy, weight = lowest_bit(enemies), harm_weight(state, faction, lowest_bit(enemies))
        enemies &= enemies - 1
        for clearing in range(CLEARINGS):
            here = state.map.clearings[clearing]
            if SUIT_OF[clearing] == suit:
                worth += (1 + weight) * here.buildings[enemy] + here.tokens[enemy]
                worth += weight * WARRIOR * here.warriors[enemy]
    return worth


@rule
def crafted_worth(state: State, cards: Cards, faction: int, card: int) -> float:
    kind = cards.kinds[card]
    if kind.effect == Effect.ITEM:
        return item_points(state, cards, faction, card) + (1.5 if is_vagabond(faction) else 0.0)
    if kind.effect == Effect.FAVOR:
        return favor_worth(state, faction, kind.suit)
    return _IN_PLAY[kind.effect]


@rule
def card_worth(state: State, cards: Cards, faction: int, card: int) -> float:
    """In hand: for its suit, as an ambush, or for crafting as far as the pieces are in place."""
    kind = cards.kinds[card]
    worth = _ANY_CARD[faction] + (_BIRD_BONUS[faction] if kind.suit == BIRD else 0.0)
    if kind.effect == Effect.AMBUSH:
        return worth + (0.0 if playing(state, MECHANICAL) and state.core.cooperative else 0.45)
    if not is_craftable(state, cards, faction, card):
        return worth
    missing = kind.cost[BIRD] // 2
    for suit in range(CLEARING_SUITS):
        if kind.cost[suit] > 0:
            missing += max(0, kind.cost[suit] - crafting_pieces(state, faction, suit))
    reward = 4.0 if kind.effect == Effect.FAVOR else crafted_worth(state, cards, faction, card)
    return worth + 0.4 * reward / (1 + 2 * missing)


@rule
def cheapest_card(state: State, cards: Cards, faction: int, pile: Pile, suits: int) -> float:
    """The worth of the card that the faction would part with."""
    least = 9.0
    for index in range(pile.size):
        if has(suits, cards.kinds[pile.slots[index].card].suit):
            least = min(least, card_worth(state, cards, faction, pile.slots[index].card))
    return least


@rule
def best_rival(state: State, faction: int) -> int:
    best, enemies = 0, state.boards[faction].enemies
    while enemies:
        best = max(best, effective_points(state, lowest_bit(enemies)))
        enemies &= enemies - 1
    return best


@rule
def option_worth(state: State, cards: Cards, faction: int, action: int) -> float:
    """Crafting and the other card options cost no action, so a good one outranks any that does."""
    if action < USE:
        card = action - CRAFT
        gain = crafted_worth(state, cards, faction, card) - _ANY_CARD[faction]
        gain -= _BIRD_BONUS[faction] if cards.kinds[card].suit == BIRD else 0.0
        gain -= 0.4 * cards.kinds[card].symbols if faction == RIVERFOLK else 0.0
    elif action < ACTIVATE:
        gain = _use_worth(state, faction, action - USE)
    elif action < TAKE_AVAILABLE:
        gain = _activation_worth(state, faction, action - ACTIVATE)
    else:
        gain = _activation_worth(state, faction, action - TAKE_AVAILABLE) - 0.5
        gain = gain if state.boards[faction].points >= 10 else -1.0
    return 8 + gain if gain > 0 else gain - 3


@rule
def _use_worth(state: State, faction: int, effect: int) -> float:
    board = state.boards[faction]
    if effect == Effect.ROYAL_CLAIM:
        ruled = bit_count(board.ruled)
        late = board.points + ruled >= WINNING_POINTS or best_rival(state, faction) >= 25
        return ruled - (0.0 if late else 4.5)
    if effect == Effect.STAND_AND_DELIVER:
        return 0.2 if state.core.players > 2 and best_rival(state, faction) < 20 else -0.5
    if effect == Effect.TAX_COLLECTOR:
        return 0.3 if board.supply < 8 and board.hand.size < 4 else -0.3
    return 0.1


@rule
def _activation_worth(state: State, faction: int, suit: int) -> float:
    """A spy is a small gain. Dominance is for one who is far behind and already holds it firmly."""
    if playing(state, MECHANICAL):
        return 0.1
    points = state.boards[faction].points
    if is_vagabond(faction):
        partners = possible_partners(state, faction)
        ahead = state.boards[lowest_bit(partners)].points - points if partners else 0
        return ahead - 3.0
    if not dominates(state, faction, suit) or state.core.players == 2:
        return -5.0
    firm, ruled = 0, state.boards[faction].ruled & (CORNERS if suit == BIRD else OF_SUIT[suit])
    for clearing in range(CLEARINGS):
        here = state.map.clearings[clearing]
        if has(ruled, clearing) and 2 * here.warriors[faction] >= sum(here.warriors) + 2:
            firm += 1
    behind = best_rival(state, faction) - points
    return behind - _COMFORTABLE_LEAD if firm >= (2 if suit == BIRD else 3) else -2.0


@weighs(Step.BIRDSONG_CARDS, Step.CULT_CRAFT)
def only_options(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return 0.0


@weighs(Step.DISCARD, Step.SPEND, Step.DECREE_CARD, Step.GIVE_AID, Step.GIVE_SUPPORTER)
def card_to_lose(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return 0.0 if action == PASS else -card_worth(state, cards, survey.faction, action - CARD)


@weighs(Step.BUY_CARD, Step.DAY_LABOR, Step.REVEAL)
def card_to_have(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """A revealed card comes back, so the Cult reveals its best and keeps the rest to spend."""
    return card_worth(state, cards, survey.faction, action - CARD)


@weighs(Step.CARRY_CARD)
def card_to_carry(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return _IN_PLAY[cards.kinds[action - CARD].effect]


@weighs(Step.STAND_AND_DELIVER, Step.BURROW_BANK)
def whom_to_favor(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return -harm_weight(state, survey.faction, action - FACTION)


@weighs(Step.CODEBREAKERS, Step.STEAL, Step.COALITION)
def strongest(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    other = action - FACTION
    return harm_weight(state, survey.faction, other) + 0.05 * state.boards[other].hand.size


@rule
def _order_danger(state: State, cards: Cards, position: int) -> float:
    """Roughly the warriors that an order would recruit. One that is face down counts as average."""
    slot = state.mechanical.orders.slots[position]
    if slot.known != EVERYONE:
        return 1.7
    symbols = cards.kinds[slot.card].symbols
    return symbols + (0.5 if cards.kinds[slot.card].suit == BIRD else 0.0) if symbols else 2.5


@weighs(Step.SPY_ON_ORDER, Step.SWAP_ORDER, Step.SWAP_WITH)
def spying(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """Look at the first unknown order, and put the mildest one first."""
    if action == PASS:
        return 0.0
    position, orders = action - ORDER, state.mechanical.orders
    if ask.step == Step.SPY_ON_ORDER:
        slot = orders.slots[position]
        if slot.known != EVERYONE:
            return 1 - 0.1 * position
        return (
            -1.0
            if cards.kinds[slot.card].suit == activated_suit(state, cards, survey.faction)
            else 0.0
        )
    if ask.step == Step.SWAP_WITH:
        return -0.1 * position
    return _order_danger(state, cards, 0) - _order_danger(state, cards, position) - 0.01 * position
