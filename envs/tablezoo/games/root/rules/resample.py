"""Redraw all that one seat does not know."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Pile, Unseen, has, rule

from .board import playing
from .components import ALLIANCE, CARD_KINDS, VAGABOND
from .state import Cards, State
from .steps import Step, who


@rule
def resample(state: State, cards: Cards, seat: int) -> None:
    unseen, random, supporters = kit.scratch(Unseen), state.core.random, state.alliance.supporters
    kit.gather(unseen, state.shared.deck, seat)
    kit.gather(unseen, state.mechanical.orders, seat)
    kit.gather(unseen, supporters, seat)
    for board in state.boards:
        kit.gather(unseen, board.hand, seat)

    ask = kit.current(state.core)
    if ask.step == Step.SPEND_SUPPORTER:
        _deal_cards_owed(state, cards, unseen, supporters)
    elif ask.step in (Step.SPEND, Step.DECREE_CARD, Step.GIVE_AID, Step.REVEAL):
        _deal_cards_owed(state, cards, unseen, state.boards[who(ask)].hand)

    for board in state.boards:
        kit.redeal_hand(unseen, board.hand, random, board.viewers)
    kit.redeal_hand(unseen, supporters, random, state.boards[ALLIANCE].viewers)
    kit.redeal_deck(unseen, state.mechanical.orders, random)
    kit.redeal_deck(unseen, state.shared.deck, random)
    if playing(state, VAGABOND):
        _resample_quests_and_ruins(state, seat)


@rule
def _deal_cards_owed(state: State, cards: Cards, unseen: Unseen, pile: Pile) -> None:
    """A faction that has declared an action holds the cards that it must now pay."""
    ask = kit.current(state.core)
    missing = ask.amount
    for index in range(pile.size):
        card = pile.slots[index].card
        if card != NO_CARD and has(ask.subject, cards.kinds[card].suit):
            missing -= 1
    for _ in range(missing):
        kit.remove_at(pile, kit.find(pile, NO_CARD))
    # With the gaps out of the way, the hand is in order and can take the cards.
    gaps = kit.copies_in(pile, NO_CARD)
    for _ in range(gaps):
        kit.remove_at(pile, kit.find(pile, NO_CARD))
    for _ in range(missing):
        card = _take_of_suits(state, cards, unseen, ask.subject)
        kit.add_to_hand(pile, card, state.boards[who(ask)].viewers)
    for _ in range(gaps):
        kit.put_on_top(pile, NO_CARD, 0)


@rule
def _take_of_suits(state: State, cards: Cards, unseen: Unseen, suits: int) -> int:
    total, card = 0, -1
    for kind in range(CARD_KINDS):
        total += unseen.copies[kind] * (suits >> cards.kinds[kind].suit & 1)
    skipped = kit.below(state.core.random, total)
    while skipped >= 0:
        card += 1
        skipped -= unseen.copies[card] * (suits >> cards.kinds[card].suit & 1)
    unseen.copies[card] -= 1
    unseen.size -= 1
    return card


@rule
def _resample_quests_and_ruins(state: State, seat: int) -> None:
    unseen, random = kit.scratch(Unseen), state.core.random
    kit.gather(unseen, state.shared.quests, seat)
    kit.redeal_deck(unseen, state.shared.quests, random)
    kit.clear(unseen)
    for ruin in state.shared.ruin_items:
        kit.gather(unseen, ruin, seat)
    for ruin in state.shared.ruin_items:
        kit.redeal_hand(unseen, ruin, random, 0)
