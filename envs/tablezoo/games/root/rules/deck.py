"""Drawing, discarding and passing cards, and who sees them."""

from tablezoo.engine import kit
from tablezoo.engine.kit import (
    EVERYONE,
    Legal,
    Pending,
    Pile,
    bit_count,
    has,
    rule,
    tell,
    tell_only,
)

from .actions import CARD
from .board import playing
from .components import CARD_KINDS, CULT, HAND_LIMIT, MECHANICAL, NONE, RIVERFOLK, SUITS, Effect
from .scoring import score_points
from .state import Cards, State
from .steps import FLOW, Step, again, count_down, push, who

ALL_SUITS = (1 << SUITS) - 1


@rule
def copies_in_game(state: State, cards: Cards, card: int) -> int:
    """R2.2, R14.3 and R16.4 leave some cards in the box."""
    kind, automated = cards.kinds[card], playing(state, MECHANICAL)
    if kind.effect == Effect.SPY:
        return kind.copies if automated else 0
    if kind.effect == Effect.DOMINANCE:
        return 0 if automated or bit_count(state.setting.factions) == 2 else kind.copies
    return 0 if kind.effect == Effect.FAVOR and state.core.players == 1 else kind.copies


@rule
def _reshuffle(state: State) -> None:
    shared = state.shared
    for card in range(CARD_KINDS):
        kit.put_copies(shared.deck, card, shared.discards[card])
    kit.clear(shared.discards)
    kit.shuffle(shared.deck, state.core.random)
    if shared.deck.size > 0:
        tell("The discard pile is shuffled into a new deck")


@rule
def top_card(state: State) -> int:
    """Take the top card of the deck, or NONE (R3.3)."""
    deck = state.shared.deck
    if deck.size == 0:
        _reshuffle(state)
    if deck.size == 0:
        return NONE
    card = kit.take_top(deck)
    if deck.size == 0:
        _reshuffle(state)
    return card


@rule
def to_discard_pile(state: State, cards: Cards, card: int) -> None:
    """A dominance or spy card is set beside the map instead (R6.5)."""
    if cards.kinds[card].effect in (Effect.DOMINANCE, Effect.SPY):
        tell("{card} is available", card)
        state.shared.available |= 1 << card
    else:
        state.shared.discards[card] += 1


@rule
def discard(state: State, cards: Cards, card: int) -> None:
    """Send a card that has left its place to the discard pile, or to Lost Souls (R12.3)."""
    if playing(state, CULT):
        state.cult.lost_souls[card] += 1
    else:
        to_discard_pile(state, cards, card)


@rule
def discard_from(state: State, cards: Cards, pile: Pile, card: int) -> None:
    kit.remove_from_hand(pile, card)
    discard(state, cards, card)


@rule
def receive(state: State, cards: Cards, faction: int, card: int, witnesses: int) -> None:
    """The Mechanical Marquise discards a card that it is given, and scores (R14.5)."""
    board = state.boards[faction]
    if faction == MECHANICAL:
        tell("{faction} discards {card}", faction, card)
        discard(state, cards, card)
        score_points(state, faction, 1)
    else:
        kit.add_to_hand(board.hand, card, witnesses | board.viewers)


@rule
def draw(state: State, cards: Cards, faction: int, count: int) -> None:
    for _ in range(count):
        card, viewers = top_card(state), state.boards[faction].viewers
        if card != NONE:
            tell_only(viewers, "{faction} draws {card}", faction, card)
            tell_only(~viewers, "{faction} draws a card", faction)
            receive(state, cards, faction, card, 0)


@rule
def hand_over(state: State, cards: Cards, giver: int, taker: int, card: int) -> None:
    viewers = state.boards[giver].viewers | state.boards[taker].viewers
    witnesses = EVERYONE if taker == MECHANICAL else viewers
    tell_only(witnesses, "{card} passes from {faction} to {faction}", card, giver, taker)
    tell_only(~witnesses, "A card passes from {faction} to {faction}", giver, taker)
    kit.remove_from_hand(state.boards[giver].hand, card, witnesses)
    receive(state, cards, taker, card, witnesses)


@rule
def random_card(state: State, hand: Pile) -> int:
    return hand.slots[kit.roll(state.core.random, hand.size)].card


@rule
def take_random_card(state: State, cards: Cards, taker: int, victim: int) -> None:
    if victim == MECHANICAL:
        draw(state, cards, taker, 1)
    else:
        hand_over(state, cards, victim, taker, random_card(state, state.boards[victim].hand))


@rule
def with_cards_to_take(state: State, taker: int) -> int:
    """The other factions that hold a card, and the Mechanical Marquise."""
    factions = state.setting.factions & 1 << MECHANICAL
    for faction in range(MECHANICAL):
        if faction != taker and state.boards[faction].hand.size > 0:
            factions |= 1 << faction
    return factions


@rule
def kinds_in(pile: Pile) -> int:
    kinds = 0
    for index in range(pile.size):
        kinds |= 1 << pile.slots[index].card
    return kinds


@rule
def suits_in(cards: Cards, pile: Pile) -> int:
    suits = 0
    for index in range(pile.size):
        suits |= 1 << cards.kinds[pile.slots[index].card].suit
    return suits


@rule
def count_of_suits(cards: Cards, pile: Pile, suits: int) -> int:
    count = 0
    for index in range(pile.size):
        count += suits >> cards.kinds[pile.slots[index].card].suit & 1
    return count


@rule
def depends_on_hand(state: State, faction: int, legal: Legal) -> None:
    """Skipping an offer that depends on a hidden hand would tell the table what is in it."""
    if faction != RIVERFOLK and state.boards[faction].hand.size > 0:
        kit.ask_anyway(legal)


@rule
def offer_of_suits(cards: Cards, pile: Pile, suits: int, legal: Legal) -> None:
    for index in range(pile.size):
        card = pile.slots[index].card
        if has(suits, cards.kinds[card].suit):
            kit.allow(legal, CARD + card)


@FLOW.offer(Step.SPEND, "spend a {suits} card")
@FLOW.offer(Step.DECREE_CARD, "add a {suits} card to the Decree's {column} column")
@FLOW.offer(Step.GIVE_AID, "give a {suits} card to {faction}")
@FLOW.offer(Step.REVEAL, "reveal a {suits} card")
def offer_card_owed(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """An action is declared first, and its card is picked here. `resample` always deals one."""
    depends_on_hand(state, who(ask), legal)
    offer_of_suits(cards, state.boards[who(ask)].hand, ask.subject, legal)


@FLOW.take(Step.SPEND)
def spend(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{faction} spends {card}", who(ask), action - CARD)
    discard_from(state, cards, state.boards[who(ask)].hand, action - CARD)
    count_down(state, ask)


@FLOW.run(Step.DRAW)
def draw_cards(state: State, cards: Cards, ask: Pending) -> None:
    draw(state, cards, who(ask), ask.amount)


@rule
def draw_step(state: State, cards: Cards, faction: int, bonus: int) -> None:
    """R3.6."""
    draw(state, cards, faction, 1 + bonus)
    push(state, Step.DISCARD, faction)


@FLOW.offer(Step.DISCARD, "discard down to five cards")
def offer_discards(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    hand = state.boards[who(ask)].hand
    if hand.size > HAND_LIMIT:
        depends_on_hand(state, who(ask), legal)
        offer_of_suits(cards, hand, ALL_SUITS, legal)


@FLOW.take(Step.DISCARD)
def discard_down(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{faction} discards {card}", who(ask), action - CARD)
    discard_from(state, cards, state.boards[who(ask)].hand, action - CARD)
    again(state, ask)


@rule
def in_play(state: State, cards: Cards, faction: int, effect: int) -> bool:
    return state.boards[faction].play_area & cards.with_effect[effect] != 0


@rule
def discard_from_play(state: State, cards: Cards, faction: int, effect: int) -> None:
    card = kit.lowest_bit(state.boards[faction].play_area & cards.with_effect[effect])
    tell("{faction} discards {card}", faction, card)
    state.boards[faction].play_area &= ~(1 << card)
    state.setting.carried[faction] &= ~(1 << card)
    discard(state, cards, card)
