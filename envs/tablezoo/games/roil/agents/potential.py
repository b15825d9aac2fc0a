"""An estimate of who will win, from what one seat knows."""

import math
from pathlib import Path
from typing import Annotated, NamedTuple

from tablezoo.engine import kit
from tablezoo.engine.kit import Record, rule, unit

from ..rules.grid import SKIPPED
from ..rules.laying import has_place
from ..rules.scoring import is_blocked, missing_in, missing_with, score
from ..rules.state import ACCORD, COLOURS, ROYAL_ROW, Cards, CardType, State

_WHOLE_COLOURS = sum(1 << 9 * colour for colour in range(1, COLOURS))


class Terms(Record):
    """How one seat stands. Of its hand, only the cards that the observer knows count."""

    score: Annotated[float, "less the observer's, out of 60"]
    late_score: Annotated[float, "the same, divided by 1 + the cards that the nearest court lacks"]
    royals_missing: Annotated[float, "out of 4"]
    rows_missing: Annotated[float, "out of 3"]
    nearness: Annotated[float, "1 / (1 + the cards that the court lacks), or 0 if it is blocked"]
    blocked: Annotated[float, "1 if the court can never be completed"]
    size: Annotated[float, "cards in the court, out of 20"]
    no_court: Annotated[float, "1 if there is none"]
    houses_open: Annotated[float, "colours of Royal that fit, out of 6, while Royals are lacking"]
    wait: Annotated[float, "turns until its own, as a share of the seats"]
    unknown_cards: Annotated[float, "in hand, out of 8"]
    royals_fitting: Annotated[float, "in hand, out of 4"]
    royals_waiting: Annotated[float, "in hand with no place, out of 4"]
    minors_fitting: Annotated[float, "points in hand, out of 20"]
    minors_waiting: Annotated[float, "points in hand with no place yet, out of 20"]
    rows_in_hand: Annotated[float, "missing rows for which it holds a card, out of 3"]
    accords: Annotated[float, "in hand, out of 2"]
    shadows: Annotated[float, "ranks in hand, out of 20"]
    fates: Annotated[float, "Fate, Armageddon and Aegis cards in hand, out of 4"]


class Weights(NamedTuple):
    """Log odds for each term, fitted to the winners of scripted games at 2, 4 and 6 seats."""

    score: float
    late_score: float
    royals_missing: float
    rows_missing: float
    nearness: float
    blocked: float
    size: float
    no_court: float
    houses_open: float
    wait: float
    unknown_cards: float
    royals_fitting: float
    royals_waiting: float
    minors_fitting: float
    minors_waiting: float
    rows_in_hand: float
    accords: float
    shadows: float
    fates: float


WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WEIGHTS = kit.read_weights(Weights, WEIGHTS_FILE)


@rule
def fewest_missing(state: State, cards: Cards) -> int:
    fewest = missing_in(cards, state.courts[0])
    for seat in range(1, state.core.players):
        fewest = min(fewest, missing_in(cards, state.courts[seat]))
    return fewest


@rule
def assess(state: State, cards: Cards, seat: int, owner: int, nearest: int, out: Terms) -> None:
    court, core = state.courts[owner], state.core
    missing, royals_missing = missing_in(cards, court), max(cards.royals_needed - court.royals, 0)
    out.score = unit(score(state, cards, owner) - score(state, cards, seat), 60)
    out.late_score = out.score / (1 + nearest)
    out.royals_missing = unit(royals_missing, 4)
    out.rows_missing = unit(missing - royals_missing, 3)
    out.blocked = 1.0 if is_blocked(cards, court.rows) else 0.0
    out.nearness = (1 - out.blocked) / (1 + missing)
    out.size = unit(court.size, 20)
    out.no_court = 1.0 if court.size == 0 else 0.0
    houses = kit.bit_count(court.fits[ROYAL_ROW] & _WHOLE_COLOURS)
    out.houses_open = unit(houses, 6) if royals_missing else 0.0
    out.wait = kit.places_after(core, state.turn, owner) / core.players
    _assess_hand(state, cards, seat, owner, out)


@rule
def _assess_hand(state: State, cards: Cards, seat: int, owner: int, out: Terms) -> None:
    court, hand = state.courts[owner], state.hands[owner]
    unknown, royals, royals_fitting, minors, minors_fitting = 0, 0, 0, 0, 0
    rows, accords, shadows, fates = 0, 0, 0, 0
    for index in range(hand.size):
        if not kit.knows(hand.slots[index], seat):
            unknown += 1
            continue
        card = cards.card[hand.slots[index].card]
        shadows += card.rank if card.shadow else 0
        if card.type != CardType.COURT:
            fates += 1
        elif card.tier == ACCORD:
            accords += 1
        elif card.tier == ROYAL_ROW:
            royals += 1
            royals_fitting += has_place(court, card)
        elif not SKIPPED[court.rows] >> card.tier & 1:
            minors += card.points[state.expansion]
            minors_fitting += card.points[state.expansion] if has_place(court, card) else 0
            if missing_with(cards, court, card) < missing_in(cards, court):
                rows |= 1 << card.tier
    out.unknown_cards = unit(unknown, 8)
    out.royals_fitting = unit(royals_fitting, 4)
    out.royals_waiting = unit(royals - royals_fitting, 4)
    out.minors_fitting = unit(minors_fitting, 20)
    out.minors_waiting = unit(minors - minors_fitting, 20)
    out.rows_in_hand = unit(kit.bit_count(rows), 3)
    out.accords = unit(accords, 2)
    out.shadows = unit(shadows, 20)
    out.fates = unit(fates, 4)


@rule
def strength(terms: Terms, weights: Weights) -> float:
    """A seat's log odds of winning."""
    return (
        weights.score * terms.score
        + weights.late_score * terms.late_score
        + weights.royals_missing * terms.royals_missing
        + weights.rows_missing * terms.rows_missing
        + weights.nearness * terms.nearness
        + weights.blocked * terms.blocked
        + weights.size * terms.size
        + weights.no_court * terms.no_court
        + weights.houses_open * terms.houses_open
        + weights.wait * terms.wait
        + weights.unknown_cards * terms.unknown_cards
        + weights.royals_fitting * terms.royals_fitting
        + weights.royals_waiting * terms.royals_waiting
        + weights.minors_fitting * terms.minors_fitting
        + weights.minors_waiting * terms.minors_waiting
        + weights.rows_in_hand * terms.rows_in_hand
        + weights.accords * terms.accords
        + weights.shadows * terms.shadows
        + weights.fates * terms.fates
    )


@rule
def estimate(state: State, cards: Cards, seat: int, weights: Weights) -> float:
    nearest, terms = fewest_missing(state, cards), kit.scratch(Terms)
    # Hands still to come make the present one count for less.
    certainty = 1 / math.sqrt(state.hands_to_play - state.hands_played)
    total, own = 0.0, 0.0
    for owner in range(state.core.players):
        assess(state, cards, seat, owner, nearest, terms)
        odds = math.exp(certainty * strength(terms, weights))
        total += odds
        own = odds if owner == seat else own
    return kit.expected_return(state.core, own / total)


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    return estimate(state, cards, seat, WEIGHTS)
