"""A way to lay the rest of a hand this turn: what it lays is the least that the hand can do.

Cards go down one at a time. The next is the one that skips the fewest rows, a coloured card before
a Shadow and a Shadow before an Accord, and then the highest rank. It takes the place where most of
the hand's Royals then fit, and then most of its other cards. No card is laid that would leave a
court of three or more unable to be completed.
"""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int64, Record, rule

from ..rules.grid import GAPS, Grid, faces_at, open_end, places, put_and_refit
from ..rules.scoring import is_blocked
from ..rules.state import (
    ACCORD,
    COLOURS,
    RANKS,
    ROW_OF,
    ROYAL_ROW,
    SMALLEST_COURT,
    TIERS,
    Card,
    Cards,
    State,
    colours_on,
)

# Further court cards, which only a great collapse puts in a hand, are left out of plans.
_MOST_CARDS = 24
_ANY_COLOUR = (1 << COLOURS) - 1
_PLAIN_FACES = sum(1 << 9 * colour for colour in range(COLOURS))
_ORDERS = 2 * RANKS
# Columns and ways for one card, and one to spare. `facts.py` says why an Accord has no more.
_MOST_OPTIONS = 128
NO_INDEX = -1


class HandCard(Record):
    faces: Int64
    kind: Int8
    tier: Int8
    row: Int8
    order: Annotated[Int8, "among cards that skip as many rows, the highest goes first"]
    matches: Annotated[Int8, "the colours that it can touch, a bit each"]


class Hand(Record):
    """The court cards that a plan may lay."""

    count: Int16
    royals: Annotated[Int64, "a bit per card"]
    accords: Int64
    card: Annotated[Array[HandCard], _MOST_CARDS + 1]


class Plan(Record):
    """A court with some of a hand's cards added."""

    left: Annotated[Int64, "the cards of the `Hand` not yet laid, a bit each"]
    points: Int16
    laid: Int16
    ranks: Int16
    fits: Annotated[Array[Int64], TIERS]
    grid: Grid


class _Trials(Record):
    plan: Annotated[Array[Plan], 2, "the best so far, and the one being tried"]


@rule
def matches_of(card: Card) -> int:
    return _ANY_COLOUR if card.has_grey else colours_on(card)


@rule
def add_card(hand: Hand, cards: Cards, kind: int) -> None:
    card, entry = cards.card[kind], hand.card[hand.count]
    entry.faces = card.faces
    entry.kind = kind
    entry.tier = card.tier
    entry.row = ROW_OF[card.tier]
    entry.order = card.rank if card.shadow or card.tier == ACCORD else card.rank + RANKS
    entry.matches = matches_of(card)
    hand.royals |= (1 if card.tier == ROYAL_ROW else 0) << hand.count
    hand.accords |= (1 if card.tier == ACCORD else 0) << hand.count
    hand.count += 1


@rule
def remove_last_card(hand: Hand) -> None:
    hand.count -= 1
    hand.royals &= ~(1 << hand.count)
    hand.accords &= ~(1 << hand.count)


@rule
def list_hand(state: State, cards: Cards, seat: int, hand: Hand) -> None:
    """List a seat's court cards, and leave room for one more."""
    pile = state.hands[seat]
    for index in range(min(pile.size, _MOST_CARDS)):
        if cards.card[pile.slots[index].card].ways > 0:
            add_card(hand, cards, pile.slots[index].card)


@rule
def index_in(hand: Hand, kind: int) -> int:
    for index in range(hand.count):
        if hand.card[index].kind == kind:
            return index
    return NO_INDEX


@rule
def count_partners(hand: Hand, row: int, matches: int) -> int:
    """The cards of a hand that could lie next to a card, without a row skipped between them."""
    partners = 0
    for index in range(hand.count):
        other = hand.card[index]
        partners += (abs(other.row - row) <= 1) & (other.matches & matches != 0)
    return partners


@rule
def lay_at(state: State, plan: Plan, card: Card, column: int, way: int) -> None:
    put_and_refit(plan.grid, plan.fits, card.tier, column, card.face[way])
    plan.points += card.points[state.expansion]
    plan.laid += 1
    plan.ranks |= 1 << card.rank


@rule
def lay_card(state: State, hand: Hand, plan: Plan, card: Card, index: int) -> bool:
    """Lay a card, which has `index` in the hand or NO_INDEX. False if it has no place."""
    left = plan.left if index == NO_INDEX else plan.left & ~(1 << index)
    options, count = kit.scratch_ints(_MOST_OPTIONS), 0
    columns = places(plan.grid, card.tier)
    while columns:
        column = kit.lowest_bit(columns)
        columns &= columns - 1
        faces = faces_at(plan.grid, ROW_OF[card.tier], column)
        for way in range(card.ways):
            options[count] = 8 * column + way
            count += faces >> card.face[way] & 1
    if count == 1 and card.tier != ACCORD:
        lay_at(state, plan, card, options[0] >> 3, options[0] & 7)
    elif count == 0 or not _lay_with_most_room(state, hand, plan, card, left, options, count):
        return False
    plan.left = left
    return True


@rule
def _lay_with_most_room(
    state: State, hand: Hand, plan: Plan, card: Card, left: int, options: Array[Int16], count: int
) -> bool:
    trials, best, most = kit.scratch(_Trials), 0, -1
    for option in range(count):
        trial = trials.plan[1 - best]
        kit.copy(trial, plan)
        lay_at(state, trial, card, options[option] >> 3, options[option] & 7)
        fitting = _fitting(hand, trial, left)
        if fitting == 0 and open_end(trial.grid):
            continue
        # Ties go to the place that leaves room for Royals of most houses.
        room = kit.bit_count(fitting & hand.royals) << 16 | kit.bit_count(fitting) << 8
        room |= kit.bit_count(trial.fits[ROYAL_ROW] & _PLAIN_FACES)
        if room > most:
            best, most = 1 - best, room
    if most >= 0:
        kit.copy(plan, trials.plan[best])
    return most >= 0


@rule
def _fitting(hand: Hand, plan: Plan, left: int) -> int:
    """Those of the cards `left` that have a place. A plan keeps no faces for Accords."""
    fitting = 0
    for index in range(hand.count):
        card = hand.card[index]
        fitting |= (1 if plan.fits[card.tier] & card.faces else 0) << index
    return fitting & left


@rule
def lay_the_rest(state: State, cards: Cards, hand: Hand, plan: Plan) -> int:
    """Lay all that the plan's order allows. Returns the index of the first card, or NO_INDEX."""
    first, refused = NO_INDEX, 0
    while True:
        index = (
            _next_card(cards, hand, plan, refused) if plan.grid.size else _first_card(hand, plan)
        )
        if index == NO_INDEX:
            return first
        if lay_card(state, hand, plan, cards.card[hand.card[index].kind], index):
            first, refused = index if first == NO_INDEX else first, 0
        else:
            refused |= 1 << index


@rule
def _first_card(hand: Hand, plan: Plan) -> int:
    """A new court starts with the card that has most partners."""
    first, most = NO_INDEX, 0
    for index in range(hand.count):
        card = hand.card[index]
        partners = count_partners(hand, card.row, card.matches)
        if plan.left >> index & 1 and card.tier != ACCORD and partners > most:
            first, most = index, partners
    return first


@rule
def _next_card(cards: Cards, hand: Hand, plan: Plan, refused: int) -> int:
    rows, candidates = plan.grid.rows, _fitting(hand, plan, plan.left)
    if plan.left & hand.royals and rows >> ROYAL_ROW:
        candidates |= plan.left & hand.accords
    candidates &= ~refused
    may_block = plan.grid.size < SMALLEST_COURT or is_blocked(cards, rows)
    best, best_order = NO_INDEX, -_ORDERS * TIERS
    while candidates:
        index = kit.lowest_bit(candidates)
        candidates &= candidates - 1
        after = rows | 1 << hand.card[index].row
        order = hand.card[index].order - _ORDERS * GAPS[after]
        if order > best_order and (may_block or not is_blocked(cards, after)):
            best, best_order = index, order
    return best
