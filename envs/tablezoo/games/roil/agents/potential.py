"""An estimate of who will win, from what one seat knows."""

import math
from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Record, rule, unit

from ..rules.grid import SKIPPED
from ..rules.laying import has_place
from ..rules.scoring import is_blocked, missing_in, missing_with, score
from ..rules.state import ACCORD, COLOURS, ROYAL_ROW, Cards, CardType, State

_WHOLE_COLOURS = sum(1 << 9 * colour for colour in range(1, COLOURS))


class Standing(Record):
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


@rule
def fewest_missing(state: State, cards: Cards) -> int:
    fewest = missing_in(cards, state.courts[0])
    for seat in range(1, state.core.players):
        fewest = min(fewest, missing_in(cards, state.courts[seat]))
    return fewest


@rule
def assess(state: State, cards: Cards, seat: int, owner: int, nearest: int, out: Standing) -> None:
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
def _assess_hand(state: State, cards: Cards, seat: int, owner: int, out: Standing) -> None:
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
def strength(standing: Standing) -> float:
    """Log odds, fitted to the winners of scripted games at two, four and six seats."""
    return (
        0.30 * standing.score
        + 0.29 * standing.late_score
        - 0.61 * standing.royals_missing
        + 0.15 * standing.rows_missing
        + 2.43 * standing.nearness
        - 0.21 * standing.blocked
        + 1.45 * standing.size
        + 0.23 * standing.no_court
        + 0.26 * standing.houses_open
        + 0.01 * standing.wait
        + 0.94 * standing.unknown_cards
        + 1.10 * standing.royals_fitting
        + 0.43 * standing.royals_waiting
        + 0.57 * standing.minors_fitting
        - 0.00 * standing.minors_waiting
        + 0.38 * standing.rows_in_hand
        + 0.82 * standing.accords
        + 0.56 * standing.shadows
        + 0.24 * standing.fates
    )


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    nearest, standing = fewest_missing(state, cards), kit.scratch(Standing)
    # Hands still to come make the present one count for less.
    certainty = 1 / math.sqrt(state.hands_to_play - state.hands_played)
    total, own = 0.0, 0.0
    for owner in range(state.core.players):
        assess(state, cards, seat, owner, nearest, standing)
        odds = math.exp(certainty * strength(standing))
        total += odds
        own = odds if owner == seat else own
    return kit.expected_return(state.core, own / total)
