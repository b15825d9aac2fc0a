"""The card options that fit between a faction's own actions (R3.2), and their effects."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, bit_count, has, rule, tell, tell_only

from .actions import ACTIVATE, CRAFT, FACTION, MOVE, PASS, PLACE, TAKE_AVAILABLE, USE
from .components import MECHANICAL, Effect, is_vagabond
from .crafting import craft
from .deck import discard_from_play, draw, in_play, take_random_card, with_cards_to_take
from .dominance import activate, claim_available, offer_dominance
from .removal import remove_own_warrior
from .scoring import score_points
from .state import Cards, State
from .steps import FLOW, Step, again, push, who


@rule
def _offer_use(state: State, cards: Cards, faction: int, effect: int, legal: Legal) -> None:
    if in_play(state, cards, faction, effect) and not has(state.turn.used, effect):
        kit.allow(legal, USE + effect)


@rule
def offer_birdsong_cards(state: State, cards: Cards, faction: int, legal: Legal) -> None:
    if state.boards[faction].play_area:
        _offer_use(state, cards, faction, Effect.ROYAL_CLAIM, legal)
        if with_cards_to_take(state, faction):
            _offer_use(state, cards, faction, Effect.STAND_AND_DELIVER, legal)


@rule
def _with_hands_to_see(state: State, faction: int) -> int:
    return with_cards_to_take(state, faction) & ~(1 << MECHANICAL)


@rule
def offer_daylight_cards(state: State, cards: Cards, faction: int, legal: Legal) -> None:
    if state.boards[faction].play_area:
        if state.boards[faction].occupied and not is_vagabond(faction):
            _offer_use(state, cards, faction, Effect.TAX_COLLECTOR, legal)
        if _with_hands_to_see(state, faction):
            _offer_use(state, cards, faction, Effect.CODEBREAKERS, legal)
        if state.mechanical.orders.size > 0:
            _offer_use(state, cards, faction, Effect.SPY, legal)
    offer_dominance(state, cards, faction, legal)


@rule
def took_card_option(state: State, cards: Cards, ask: Pending, action: int) -> bool:
    """If the action crafts or uses a card, carry it out and come back to the same decision."""
    if not CRAFT <= action < MOVE:
        return False
    again(state, ask)
    if action < USE:
        craft(state, cards, who(ask), action - CRAFT)
    elif action < ACTIVATE:
        _use(state, cards, who(ask), action - USE)
    elif action < TAKE_AVAILABLE:
        activate(state, cards, who(ask), action - ACTIVATE)
    else:
        claim_available(state, cards, who(ask), action - TAKE_AVAILABLE)
    return True


@rule
def _use(state: State, cards: Cards, faction: int, effect: int) -> None:
    tell("{faction} uses {effect}", faction, effect)
    state.turn.used |= 1 << effect
    if effect == Effect.ROYAL_CLAIM:
        discard_from_play(state, cards, faction, effect)
        score_points(state, faction, bit_count(state.boards[faction].ruled))
    elif effect == Effect.STAND_AND_DELIVER:
        push(state, Step.STAND_AND_DELIVER, faction)
    elif effect == Effect.TAX_COLLECTOR:
        push(state, Step.TAX_COLLECTOR, faction)
    elif effect == Effect.CODEBREAKERS:
        push(state, Step.CODEBREAKERS, faction)
    else:
        push(state, Step.SPY_ON_ORDER, faction)


@FLOW.offer(Step.BIRDSONG_CARDS, "use a Birdsong card, or pass")
def offer_birdsong(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    kit.allow(legal, PASS)
    offer_birdsong_cards(state, cards, who(ask), legal)


@FLOW.take(Step.BIRDSONG_CARDS)
def take_birdsong(state: State, cards: Cards, ask: Pending, action: int) -> None:
    took_card_option(state, cards, ask, action)


@FLOW.offer(Step.STAND_AND_DELIVER, "choose whom to take a card from")
def offer_victims(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, FACTION, with_cards_to_take(state, who(ask)))


@FLOW.take(Step.STAND_AND_DELIVER)
def stand_and_deliver(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R5.7."""
    take_random_card(state, cards, who(ask), action - FACTION)
    score_points(state, action - FACTION, 1)


@FLOW.offer(Step.BURROW_BANK, "choose who else draws a card")
def offer_other_factions(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, FACTION, state.setting.factions & ~(1 << who(ask)))


@FLOW.take(Step.BURROW_BANK)
def share_draw(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """The second half of R5.8."""
    draw(state, cards, action - FACTION, 1)


@FLOW.offer(Step.TAX_COLLECTOR, "choose a warrior to remove")
@FLOW.offer(Step.SACRIFICE, "choose a warrior to become an acolyte")
def offer_own_warriors(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, PLACE, state.boards[who(ask)].occupied)


@FLOW.take(Step.TAX_COLLECTOR)
def collect_tax(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R5.10."""
    push(state, Step.DRAW, who(ask), amount=1)
    remove_own_warrior(state, who(ask), action - PLACE)


@FLOW.offer(Step.CODEBREAKERS, "choose whose hand to see")
def offer_hands(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, FACTION, _with_hands_to_see(state, who(ask)))


@FLOW.take(Step.CODEBREAKERS)
def break_codes(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R5.11."""
    show_hand(state, action - FACTION, who(ask))


@rule
def show_hand(state: State, owner: int, viewer: int) -> None:
    hand, viewers = state.boards[owner].hand, 1 << state.boards[viewer].seat
    tell("{faction} sees the hand of {faction}", viewer, owner)
    kit.show(hand, viewers)
    for index in range(hand.size):
        tell_only(viewers, "{faction} holds {card}", owner, hand.slots[index].card)
