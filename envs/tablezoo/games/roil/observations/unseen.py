"""The cards that a seat has not seen."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int64, Record, rule

from ..rules.grid import GAPS
from ..rules.state import ACCORD, COLOURS, KINDS, RANKS, ROYAL_ROW, Cards, CardType, State
from .scales import soft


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


class Odds(Record):
    """The unseen cards, sorted for counting those that would fit a court or harm it."""

    total: Int16
    fates: Annotated[Int16, "Fate and Armageddon cards"]
    aegis: Int16
    shadows: Int16
    by_tier: Annotated[Int64, "a byte per tier"]
    strikes: Annotated[Array[Int8], RANKS, "the cards that could strike each rank"]
    steals: Annotated[Array[Int8], RANKS, "the cards that could steal each rank"]
    houses: Annotated[Array[Int8], COLOURS, "Royals by their first colour"]
    count: Annotated[Int16, "of the kinds of court card below"]
    tier: Annotated[Array[Int8], KINDS]
    faces: Annotated[Array[Int64], KINDS]
    copies: Annotated[Array[Int64], KINDS, "shifted to the byte of their tier"]
    cards: UnseenCards


class Openings(Record):
    """The unseen cards that have a place in a court."""

    royals: Int16
    wanted: Annotated[Int16, "minor cards that would bring completion nearer"]
    minors: Annotated[Int16, "that would skip no row"]


@rule
def find_odds(state: State, cards: Cards, seat: int, odds: Odds) -> None:
    count_unseen(state, cards, seat, odds.cards)
    total, count, by_tier = 0, 0, 0
    for kind in range(cards.kinds):
        card, copies = cards.card[kind], odds.cards.copies[kind]
        total += copies
        if card.ways > 0:
            odds.tier[count] = card.tier
            odds.faces[count] = card.faces
            odds.copies[count] = copies << 8 * card.tier
            by_tier += copies << 8 * card.tier
            count += copies > 0
            if card.tier == ROYAL_ROW:
                odds.houses[card.face[0] >> 3] += copies
        elif card.type == CardType.AEGIS:
            odds.aegis += copies
        else:
            odds.fates += copies
            ranks = card.targets
            while ranks:
                odds.strikes[kit.lowest_bit(ranks)] += copies
                ranks &= ranks - 1
    for rank in range(RANKS - 1, ACCORD, -1):
        odds.steals[rank] = odds.shadows
        if cards.shadow_of[rank] != kit.NO_CARD:
            odds.shadows += odds.cards.copies[cards.shadow_of[rank]]
    odds.total, odds.count, odds.by_tier = total, count, by_tier


@rule
def share_of(odds: Odds, count: int) -> float:
    """The share of the unseen cards, half at a tenth of them."""
    return soft(count, 0.1 * max(odds.total, 1))


@rule
def in_tier(counts: int, tier: int) -> int:
    """One of several counts that have a byte each."""
    return counts >> 8 * tier & 0xFF


@rule
def find_openings(
    odds: Odds, fits: Array[Int64], rows: int, wanted_rows: int, out: Openings
) -> None:
    fitting = 0
    for index in range(odds.count):
        fitting += odds.copies[index] if fits[odds.tier[index]] & odds.faces[index] else 0
    wanted, minors = 0, 0
    for row in range(1, ROYAL_ROW):
        wanted += in_tier(fitting, row) * (wanted_rows >> row & 1)
        minors += in_tier(fitting, row) * (GAPS[rows | 1 << row] == GAPS[rows])
    out.royals, out.wanted, out.minors = in_tier(fitting, ROYAL_ROW), wanted, minors
