"""What one seat can tell about a move from what it sees. The script and the features share it."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int64, Pile, Record, rule

from .collapse import Groups, find_groups
from .courts import bonus_for, cards_missing, is_complete
from .fate import ranks_hit
from .grid import GAPS, Grid, put, survey
from .state import (
    KINDS,
    RANKS,
    ROW_OF,
    ROYAL_ROW,
    TIERS,
    Card,
    Cards,
    Court,
    State,
    points_of,
    score,
)


class Unseen(Record):
    copies: Annotated[Array[Int8], KINDS]


class Prospect(Record):
    """What could follow in a court once a card has been placed."""

    fits: Annotated[Array[Int64], TIERS]
    hand_points: Annotated[Int16, "of the cards in hand that fit without skipping a row"]
    hand_cards: Int16
    unseen_royals: Annotated[Int16, "that would fit"]
    unseen_minors: Annotated[Int16, "that would fit without skipping a row"]
    unseen_needed: Annotated[Int16, "minor cards that would fit and bring completion nearer"]


class Loss(Record):
    """What a court loses with one piece, if its owner keeps the most valuable group."""

    points: Annotated[Int16, "of the piece itself"]
    returned: Annotated[Int16, "points that go back to the owner's hand"]
    setback: Annotated[Int16, "more cards missing for completion"]
    collapses: bool
    unblocks: bool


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


@rule
def is_blocked(cards: Cards, rows: int) -> bool:
    """Whether so many rows are skipped that the court cannot be completed."""
    return bool(GAPS[rows] > ROYAL_ROW - 1 - cards.rows_needed)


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
def count_unseen(state: State, cards: Cards, seat: int, unseen: Unseen) -> None:
    """The cards that a seat might draw: in the pile, or in other hands for all that it knows."""
    for card in range(cards.kinds):
        unseen.copies[card] = cards.card[card].copies[state.edition] - state.discards[card]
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
def put_on_copy(after: Grid, grid: Grid, card: Card, column: int, way: int) -> None:
    kit.copy(after, grid)
    put(after, card.tier, column, card.face[way])


@rule
def look_ahead(
    state: State, cards: Cards, grid: Grid, hand: Pile, unseen: Unseen, out: Prospect
) -> None:
    kit.clear(out)
    survey(grid, out.fits)
    tidy, needed = 0, 0
    for row in range(1, TIERS):
        rows = grid.rows | 1 << row
        tidy |= 1 << row if GAPS[rows] == GAPS[grid.rows] else 0
        nearer = cards_missing(cards, rows, 0) < cards_missing(cards, grid.rows, 0)
        needed |= 1 << row if nearer and not is_blocked(cards, rows) else 0
    for index in range(hand.size):
        card = cards.card[hand.slots[index].card]
        if out.fits[card.tier] & card.faces and (tidy | needed) >> card.tier & 1:
            out.hand_points += card.points[state.edition]
            out.hand_cards += 1
    takers = kit.scratch_ints(TIERS)
    for kind in range(cards.kinds):
        card = cards.card[kind]
        takers[card.tier] += unseen.copies[kind] * (out.fits[card.tier] & card.faces != 0)
    out.unseen_royals = takers[ROYAL_ROW]
    for row in range(1, ROYAL_ROW):
        out.unseen_minors += takers[row] * (tidy >> row & 1)
        out.unseen_needed += takers[row] * (needed >> row & 1)


@rule
def assess_loss(state: State, cards: Cards, number: int, loss: Loss) -> None:
    owner, groups = state.pieces[number].seat, kit.scratch(Groups)
    court = state.courts[owner]
    find_groups(state, cards, owner, groups, number)
    best = 0
    for index in range(1, groups.count):
        if groups.group[index].points > groups.group[best].points:
            best = index
    kept = groups.group[best]
    loss.points = points_of(state, cards, cards.card_of[number])
    loss.returned = court.points - loss.points - kept.points
    loss.setback = cards_missing(cards, kept.rows, kept.royals) - missing_in(cards, court)
    loss.collapses = groups.count == 0
    loss.unblocks = is_blocked(cards, court.rows) and not is_blocked(cards, kept.rows)


@rule
def ranks_lost(fate: Card, court: Court) -> int:
    """A quick guess at what an Armageddon card costs a court: the lowest rank that it hits."""
    ranks = ranks_hit(fate, court.ranks)
    return max(kit.lowest_bit(ranks), 2) * min(fate.count, 2) if ranks else 0


@rule
def highest_rank(ranks: int) -> int:
    for rank in range(RANKS - 1, 0, -1):
        if ranks >> rank & 1:
            return rank
    return 0


@rule
def threats_to(cards: Cards, unseen: Unseen, ranks: int, weakest: int) -> int:
    """The unseen cards that could strike one of these ranks, or steal a card of rank `weakest`."""
    threats = 0
    for kind in range(cards.kinds - 1, -1, -1):
        if cards.card[kind].ways > 0:
            break
        threats += unseen.copies[kind] if cards.card[kind].targets & ranks else 0
    for rank in range(weakest + 1, RANKS):
        if weakest > 0 and cards.shadow_of[rank] != kit.NO_CARD:
            threats += unseen.copies[cards.shadow_of[rank]]
    return threats
