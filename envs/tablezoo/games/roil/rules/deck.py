"""Dealing, drawing and reshuffling."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule, tell

from .state import DEALT, Cards, State


@rule
def deal(state: State, cards: Cards) -> None:
    """Clear the table, shuffle every card and deal a hand."""
    kit.clear(state.courts)
    kit.clear(state.pieces)
    kit.clear(state.laid)
    kit.clear(state.hands)
    kit.clear(state.deck)
    state.laid_count = 0
    state.reshuffles = 0
    state.held = kit.NO_CARD
    for card in range(cards.kinds):
        state.discards[card] = cards.card[card].copies[state.expansion]
    _shuffle_discards(state, cards)
    for seat in range(state.core.players):
        draw(state, cards, seat, DEALT)


@rule
def _shuffle_discards(state: State, cards: Cards) -> None:
    for card in range(cards.kinds):
        kit.put_copies(state.deck, card, state.discards[card])
    kit.clear(state.discards)
    state.discard_count = 0
    kit.shuffle(state.deck, state.core.random)


@rule
def is_deck_exhausted(state: State, cards: Cards) -> bool:
    return state.deck.size == 0 and state.reshuffles == cards.reshuffles


@rule
def draw(state: State, cards: Cards, seat: int, count: int) -> None:
    drawn = 0
    while drawn < count:
        # Shuffling no cards counts too, or a hand in which nobody discards would never end.
        if state.deck.size == 0 and state.reshuffles < cards.reshuffles:
            state.reshuffles += 1
            tell("Reshuffle {} makes a draw pile of {}", state.reshuffles, state.discard_count)
            _shuffle_discards(state, cards)
        if state.deck.size == 0:
            break
        card = kit.take_top(state.deck)
        kit.add_to_hand(state.hands[seat], card, known=1 << seat)
        kit.tell_only(1 << seat, "{seat} draws {card}", seat, card)
        drawn += 1
    kit.tell_only(~(1 << seat), "{seat} draws {cards}", seat, drawn)
