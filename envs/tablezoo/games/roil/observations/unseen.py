"""The cards that a seat has not seen."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Record, rule

from ..rules.state import KINDS, RANKS, Cards, State


class UnseenCards(Record):
    copies: Annotated[Array[Int8], KINDS]


@rule
def count_unseen(state: State, cards: Cards, seat: int, unseen: UnseenCards) -> None:
    """The cards that a seat might draw: in the pile, or in other hands for all that it knows."""
    for card in range(cards.kinds):
        unseen.copies[card] = cards.card[card].copies[state.expansion] - state.discards[card]
    for index in range(state.laid_count):
        unseen.copies[cards.card_of[state.laid[index]]] -= 1
    for owner in range(state.core.players):
        hand = state.hands[owner]
        for index in range(hand.size):
            if kit.knows(hand.slots[index], seat):
                unseen.copies[hand.slots[index].card] -= 1
    if state.held != kit.NO_CARD:
        unseen.copies[state.held] -= 1


@rule
def threats_to(cards: Cards, unseen: UnseenCards, ranks: int, lowest: int) -> int:
    """The unseen cards that could strike one of these ranks, or steal a card of rank `lowest`."""
    threats = 0
    for kind in range(cards.kinds - 1, -1, -1):
        if cards.card[kind].ways > 0:
            break
        threats += unseen.copies[kind] if cards.card[kind].targets & ranks else 0
    for rank in range(lowest + 1, RANKS):
        if lowest > 0 and cards.shadow_of[rank] != kit.NO_CARD:
            threats += unseen.copies[cards.shadow_of[rank]]
    return threats
