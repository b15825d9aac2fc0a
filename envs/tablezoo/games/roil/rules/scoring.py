"""Points, and how far a court is from complete."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from .grid import GAPS
from .state import MINOR_ROWS, PERFECT_RANKS, ROW_OF, ROYAL_ROW, Card, Cards, Court, State


@rule
def score(state: State, cards: Cards, seat: int) -> int:
    return state.banked[seat] + state.courts[seat].points


@rule
def cards_missing(cards: Cards, rows: int, royals: int) -> int:
    """The fewest cards that a court lacks to be complete, if it has not skipped too many rows."""
    lacking_rows = cards.rows_needed - kit.bit_count(rows & MINOR_ROWS)
    return max(cards.royals_needed - royals, 0) + max(lacking_rows, 1 - (rows >> 1 & 1))


@rule
def missing_in(cards: Cards, court: Court) -> int:
    return cards_missing(cards, court.rows, court.royals)


@rule
def rows_with(rows: int, card: Card) -> int:
    return int(rows | 1 << ROW_OF[card.tier])


@rule
def missing_with(cards: Cards, court: Court, card: Card) -> int:
    royals = court.royals + (card.tier == ROYAL_ROW)
    return cards_missing(cards, rows_with(court.rows, card), royals)


@rule
def is_blocked(cards: Cards, rows: int) -> bool:
    """Whether so many rows are skipped that the court cannot be completed."""
    return bool(GAPS[rows] > ROYAL_ROW - 1 - cards.rows_needed)


@rule
def rows_wanted(cards: Cards, rows: int) -> int:
    """The minor rows, a bit each, that would bring a court nearer completion and not block it."""
    wanted, missing = 0, cards_missing(cards, rows, 0)
    for row in range(1, ROYAL_ROW):
        after = rows | 1 << row
        nearer = cards_missing(cards, after, 0) < missing
        wanted |= 1 << row if nearer and not is_blocked(cards, after) else 0
    return wanted


@rule
def is_complete(cards: Cards, court: Court) -> bool:
    return cards_missing(cards, court.rows, court.royals) == 0


@rule
def bonus_for(cards: Cards, ranks: int) -> int:
    """What a complete court with these ranks earns on top of its cards."""
    perfect = ranks & PERFECT_RANKS == PERFECT_RANKS
    return cards.completion_bonus + (cards.perfect_bonus if perfect else 0)


@rule
def lead(state: State, cards: Cards, seat: int) -> int:
    """How far a seat is ahead of its best rival, if the hand ended now. Its own bonus aside."""
    best = 0
    for other in range(state.core.players):
        court = state.courts[other]
        bonus = bonus_for(cards, court.ranks) if is_complete(cards, court) else 0
        if other != seat:
            best = max(best, score(state, cards, other) + bonus)
    return score(state, cards, seat) - best
