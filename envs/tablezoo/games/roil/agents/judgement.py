"""Hand-set worths, in about points, that the script and the action features share."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int16, Int64, Pile, Record, rule

from ..observations.losses import Loss, assess_loss
from ..observations.unseen import UnseenCards
from ..rules.fate import ranks_hit
from ..rules.grid import GAPS, SKIPPED, Grid, find_fits
from ..rules.laying import has_place
from ..rules.scoring import (
    bonus_for,
    cards_missing,
    is_blocked,
    lead,
    missing_in,
    missing_with,
    rows_with,
    score,
)
from ..rules.state import (
    ACCORD,
    HAND_LIMIT,
    RANKS,
    ROYAL_ROW,
    TIERS,
    TOWER,
    Card,
    Cards,
    CardType,
    Court,
    State,
    points_of,
)

PROGRESS = 5.0  # for each card fewer that a court lacks
SKIPPED_ROW = 1.0
BLOCKED = 15.0  # for a court that can no longer be completed
RETURNED = 0.4  # for each point sent back to a hand, from where it may be laid again


class Prospect(Record):
    """What could follow in a court once a card has been placed."""

    fits: Annotated[Array[Int64], TIERS]
    hand_points: Annotated[Int16, "of the cards in hand that fit without skipping a row"]
    hand_cards: Int16
    unseen_royals: Annotated[Int16, "that would fit"]
    unseen_minors: Annotated[Int16, "that would fit without skipping a row"]
    unseen_needed: Annotated[Int16, "minor cards that would fit and bring completion nearer"]


@rule
def look_ahead(
    state: State, cards: Cards, grid: Grid, hand: Pile, unseen: UnseenCards, out: Prospect
) -> None:
    kit.clear(out)
    find_fits(grid, out.fits)
    no_skip, needed = 0, 0
    for row in range(1, TIERS):
        rows = grid.rows | 1 << row
        no_skip |= 1 << row if GAPS[rows] == GAPS[grid.rows] else 0
        nearer = cards_missing(cards, rows, 0) < cards_missing(cards, grid.rows, 0)
        needed |= 1 << row if nearer and not is_blocked(cards, rows) else 0
    for index in range(hand.size):
        card = cards.card[hand.slots[index].card]
        if out.fits[card.tier] & card.faces and (no_skip | needed) >> card.tier & 1:
            out.hand_points += card.points[state.expansion]
            out.hand_cards += 1
    takers = kit.scratch_ints(TIERS)
    for kind in range(cards.kinds):
        card = cards.card[kind]
        takers[card.tier] += unseen.copies[kind] * (out.fits[card.tier] & card.faces != 0)
    out.unseen_royals = takers[ROYAL_ROW]
    for row in range(1, ROYAL_ROW):
        out.unseen_minors += takers[row] * (no_skip >> row & 1)
        out.unseen_needed += takers[row] * (needed >> row & 1)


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
def lay_worth(state: State, cards: Cards, seat: int, kind: int) -> float:
    """For a card that has a place in the seat's own court."""
    court, card, hand = state.courts[seat], cards.card[kind], state.hands[seat]
    if card.tier == ACCORD:
        return _accord_worth(state, cards, seat)
    points, rows = card.points[state.expansion], rows_with(court.rows, card)
    before, after = missing_in(cards, court), missing_with(cards, court, card)
    worth = points + 0.5 + PROGRESS * (before - after)
    if after == 0 and before > 0:
        bonus = bonus_for(cards, court.ranks | 1 << card.rank)
        if lead(state, cards, seat) + points + bonus <= 0:
            return -10.0
    skipped = SKIPPED[rows] & ~SKIPPED[court.rows]
    if skipped == 0:
        return worth
    worth -= SKIPPED_ROW * kit.bit_count(skipped)
    if is_blocked(cards, rows) and not is_blocked(cards, court.rows):
        worth -= BLOCKED
    for index in range(hand.size):
        other = cards.card[hand.slots[index].card]
        if skipped >> other.tier & 1:
            worth -= 0.5 * other.points[state.expansion]
    # Worth doing, but only once the cards that skip nothing are down.
    return 0.1 * worth if worth > 0 else worth


@rule
def _accord_worth(state: State, cards: Cards, seat: int) -> float:
    court, hand = state.courts[seat], state.hands[seat]
    completes = court.royals + 1 == cards.royals_needed and missing_in(cards, court) == 1
    if completes and lead(state, cards, seat) + TOWER + cards.completion_bonus <= 0:
        return -10.0
    for index in range(hand.size):
        card = cards.card[hand.slots[index].card]
        if card.tier == ROYAL_ROW and not has_place(court, card):
            return 5.0
    return 0.05 if hand.size > HAND_LIMIT else -0.5


@rule
def keep_worth(state: State, cards: Cards, seat: int, kind: int) -> float:
    court, card = state.courts[seat], cards.card[kind]
    if card.type != CardType.COURT:
        return 2 + 0.4 * highest_rank(card.targets) if card.type == CardType.FATE else 4.0
    if card.tier == ACCORD:
        return 6.5
    worth = 0.8 * card.rank if card.shadow else 0.0
    if SKIPPED[court.rows] >> card.tier & 1:
        return worth
    progress = missing_in(cards, court) - missing_with(cards, court, card)
    chance = 1.0 if has_place(court, card) else 0.6
    return max(worth, chance * (card.points[state.expansion] + PROGRESS * progress) + card.has_grey)


@rule
def loot_worth(state: State, cards: Cards, seat: int, number: int) -> float:
    kind = cards.card_of[number]
    if has_place(state.courts[seat], cards.card[kind]):
        return max(lay_worth(state, cards, seat, kind), 0.0)
    return 0.3 * points_of(state, cards, kind)


@rule
def harm_of(state: State, cards: Cards, number: int) -> float:
    """What a court's owner loses with a piece."""
    loss = kit.scratch(Loss)
    assess_loss(state, cards, number, loss)
    harm = loss.points + RETURNED * loss.returned + 0.4 * PROGRESS * loss.setback
    return harm - 0.5 * BLOCKED * loss.unblocks


@rule
def rivalry(state: State, cards: Cards, seat: int, owner: int) -> float:
    """What a point lost by `owner` is worth to `seat`. Most of all it wants to stop the leader."""
    if owner == seat:
        return -1.0
    for other in range(state.core.players):
        if other != seat and score(state, cards, other) > score(state, cards, owner):
            return 0.5
    return 1.0
