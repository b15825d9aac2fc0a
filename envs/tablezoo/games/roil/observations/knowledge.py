"""What a seat can work out from what it sees. The position and the action rows both start here."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int32, Record, rule

from ..rules.courts import fill_grid
from ..rules.deck import is_deck_exhausted
from ..rules.grid import GAPS
from ..rules.scoring import bonus_for, cards_missing, is_blocked, is_complete, rows_wanted, score
from ..rules.state import (
    ACCORD,
    COLOURS,
    ROYAL_ROW,
    SEATS,
    SMALLEST_COURT,
    Card,
    Cards,
    State,
)
from ..rules.steps import Step
from .hand_plan import NO_INDEX, Hand, Plan, lay_card, lay_the_rest, list_hand
from .unseen import Odds, Openings, find_odds, find_openings


class Result(Record):
    """The own court at the end of a plan."""

    points: Annotated[Int16, "that the plan lays"]
    laid: Int16
    bonus: Annotated[Int16, "for completion"]
    royals_missing: Int16
    rows_missing: Int16
    skipped: Int16
    royals_left: Annotated[Int16, "in hand"]
    wanted_tiers: Annotated[Int16, "a bit for each tier that would bring completion nearer"]
    blocked: bool
    ends_hand: bool
    openings: Openings


class Knowledge(Record):
    seat: Int8
    on_turn: bool
    last_turn: Annotated[bool, "the hand ends with this turn, whatever the seat lays"]
    first_card: Annotated[Int8, "the index in `hand` with which `plan` begins, or NO_INDEX"]
    lead: Int32
    totals: Annotated[Array[Int32], SEATS, "scores, with the bonus of a complete rival"]
    houses: Annotated[Array[Int8], COLOURS, "Royals in the own hand and court, by first colour"]
    now: Annotated[Result, "of laying nothing"]
    planned: Annotated[Result, "of `plan`"]
    court: Annotated[Plan, "with nothing laid"]
    plan: Plan
    hand: Hand
    odds: Odds


@rule
def work_out(state: State, cards: Cards, seat: int, known: Knowledge) -> None:
    known.seat = seat
    known.on_turn = state.turn == seat and not state.core.done
    known.last_turn = is_deck_exhausted(state, cards)
    for owner in range(state.core.players):
        court = state.courts[owner]
        known.totals[owner] = score(state, cards, owner)
        if owner != seat and not state.core.done and is_complete(cards, court):
            known.totals[owner] += bonus_for(cards, court.ranks)
            known.last_turn = True
    known.lead = known.totals[seat] - best_rival_total(state, known, kit.NOBODY, 0)
    find_odds(state, cards, seat, known.odds)
    list_hand(state, cards, seat, known.hand)
    _count_houses(state, cards, known)
    fill_grid(state, cards, seat, known.court.grid)
    kit.copy(known.court.fits, state.courts[seat].fits)
    known.court.fits[ACCORD] = 0
    known.court.left = (1 << known.hand.count) - 1
    find_result(state, cards, known, known.court, known.now)
    _make_plan(state, cards, known)


@rule
def best_rival_total(state: State, known: Knowledge, victim: int, lost: int) -> int:
    """The highest total among the rivals, once one of them has lost some points."""
    best = 0
    for owner in range(state.core.players):
        if owner != known.seat:
            best = max(best, known.totals[owner] - (lost if owner == victim else 0))
    return best


@rule
def _count_houses(state: State, cards: Cards, known: Knowledge) -> None:
    court, royals = state.courts[known.seat], known.hand.royals
    for index in range(court.first, court.first + court.size):
        card = cards.card[cards.card_of[state.laid[index]]]
        known.houses[card.face[0] >> 3] += card.tier == ROYAL_ROW
    while royals:
        known.houses[cards.card[known.hand.card[kit.lowest_bit(royals)].kind].face[0] >> 3] += 1
        royals &= royals - 1


@rule
def _make_plan(state: State, cards: Cards, known: Knowledge) -> None:
    ask, plan = kit.current(state.core), known.plan
    kit.copy(plan, known.court)
    known.first_card = NO_INDEX
    placing = ask.step == Step.PLACE and ask.target == known.seat
    if ask.seat == known.seat and (placing or ask.step == Step.CHOOSE_COURT):
        lay_card(state, known.hand, plan, cards.card[ask.subject], NO_INDEX)
    # While groups are being chosen, a court may lie in pieces.
    if ask.step != Step.KEEP:
        known.first_card = lay_the_rest(state, cards, known.hand, plan)
    if not is_void(known, plan):
        find_result(state, cards, known, plan, known.planned)
    else:
        known.first_card = NO_INDEX
        kit.copy(plan, known.court)
        kit.copy(known.planned, known.now)


@rule
def is_void(known: Knowledge, plan: Plan) -> bool:
    """Whether a plan lays nothing, or begins a court that it cannot bring to three cards."""
    return plan.laid == 0 or (known.court.grid.size == 0 and plan.grid.size < SMALLEST_COURT)


@rule
def find_result(state: State, cards: Cards, known: Knowledge, plan: Plan, out: Result) -> None:
    rows = plan.grid.rows
    royals = kit.bit_count(plan.grid.taken[ROYAL_ROW] & ~plan.grid.accords)
    missing, ranks = cards_missing(cards, rows, royals), state.courts[known.seat].ranks | plan.ranks
    out.points = plan.points
    out.laid = plan.laid
    out.bonus = bonus_for(cards, ranks) if missing == 0 and not state.core.done else 0
    out.royals_missing = max(cards.royals_needed - royals, 0)
    out.rows_missing = missing - out.royals_missing
    out.skipped = GAPS[rows]
    out.royals_left = kit.bit_count(plan.left & known.hand.royals)
    out.wanted_tiers = rows_wanted(cards, rows) | (1 << ROYAL_ROW if out.royals_missing else 0)
    out.blocked = is_blocked(cards, rows)
    out.ends_hand = known.on_turn and (missing == 0 or known.last_turn)
    find_openings(known.odds, plan.fits, rows, out.wanted_tiers, out.openings)


@rule
def fits_after_plan(known: Knowledge, card: Card) -> bool:
    return known.plan.fits[card.tier] & card.faces != 0


@rule
def is_wanted(known: Knowledge, card: Card) -> bool:
    """Whether a card would fit after the plan, and bring completion nearer."""
    return fits_after_plan(known, card) and known.planned.wanted_tiers >> card.tier & 1 == 1


@rule
def count_helpful(result: Result) -> int:
    """The unseen cards that would fit after a plan, and bring completion nearer."""
    return result.openings.wanted + (result.openings.royals if result.royals_missing else 0)
