"""A seat's own cards, and how near it is to crafting them."""

from typing import Annotated

from tablezoo.engine.kit import Array, Int8, Int16, Record, rule

from ..rules.components import BIRD, CLEARING_SUITS, SUITS, Effect
from ..rules.crafting import crafting_pieces, is_craftable, item_points
from ..rules.state import Card, Cards, State


class Hand(Record):
    crafting_pieces: Annotated[Array[Int8], CLEARING_SUITS]
    cards: Annotated[Array[Int8], SUITS]
    plain: Annotated[Array[Int8], SUITS]  # neither an ambush nor an item that is still to be had
    ambushes: Annotated[Array[Int8], SUITS]
    symbols: Annotated[Array[Int16], SUITS]  # the costs added up
    # The points of the best item that one more crafting piece of a suit would pay for.
    one_piece_short: Annotated[Array[Int8], CLEARING_SUITS]
    item_points: Int16
    payable_points: Int16  # of those, what the crafting pieces cover card by card
    payable_others: Int8  # cards other than items that they cover


@rule
def missing_symbols(hand: Hand, kind: Card) -> int:
    """The crafting pieces that the seat lacks for a card."""
    missing, pieces = 0, 0
    for suit in range(CLEARING_SUITS):
        missing += max(0, kind.cost[suit] - hand.crafting_pieces[suit])
        pieces += hand.crafting_pieces[suit]
    return max(missing, kind.symbols - pieces)


@rule
def read_hand(state: State, cards: Cards, faction: int, hand: Hand) -> None:
    pile = state.boards[faction].hand
    for suit in range(CLEARING_SUITS):
        hand.crafting_pieces[suit] = crafting_pieces(state, faction, suit)
    for index in range(pile.size):
        card = pile.slots[index].card
        kind, craftable = cards.kinds[card], is_craftable(state, cards, faction, card)
        hand.cards[kind.suit] += 1
        for suit in range(SUITS):
            hand.symbols[suit] += kind.cost[suit]
        if kind.effect == Effect.AMBUSH:
            hand.ambushes[kind.suit] += 1
        elif kind.effect == Effect.ITEM and craftable:
            _count_item(hand, kind, item_points(state, cards, faction, card))
        else:
            hand.plain[kind.suit] += 1
            hand.payable_others += 1 if craftable & (missing_symbols(hand, kind) == 0) else 0


@rule
def _count_item(hand: Hand, kind: Card, points: int) -> None:
    missing = missing_symbols(hand, kind)
    hand.item_points += points
    hand.payable_points += points * (1 - min(1, missing))
    if missing != 1:
        return
    lacking = 0
    for suit in range(CLEARING_SUITS):
        lacking |= (1 if kind.cost[suit] > hand.crafting_pieces[suit] else 0) << suit
    for suit in range(CLEARING_SUITS):
        helps = (lacking if lacking else -1) >> suit & 1
        hand.one_piece_short[suit] = max(hand.one_piece_short[suit], points * helps)


@rule
def matching_in(counts: Array[Int8], suit: int) -> int:
    """Of counts by suit, those that match a clearing."""
    return counts[suit] + counts[BIRD]
