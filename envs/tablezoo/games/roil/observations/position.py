"""The position in facts: the courts, the own hand and what it could lay, and the unseen cards."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule, unit

from ..rules.grid import GAPS, SKIPPED
from ..rules.laying import has_place
from ..rules.scoring import cards_missing, is_blocked, missing_in, rows_wanted
from ..rules.state import (
    ACCORD,
    COLOURS,
    COLUMNS,
    DECK,
    HAND_LIMIT,
    PERFECT_RANKS,
    RANKS,
    ROYAL_ROW,
    SEATS,
    TIERS,
    TOWER,
    Cards,
    CardType,
    State,
)
from ..rules.stealing import can_steal
from ..rules.steps import DECISIONS, Step
from .knowledge import Knowledge, count_helpful, is_wanted
from .losses import Loss, assess_threat
from .scales import soft
from .unseen import Openings, find_openings, in_tier, share_of

_ROYAL_RANKS = (1 << RANKS) - (1 << TOWER)


class CourtFacts(Record):
    points: Annotated[float, "in the court, half at 20"]
    size: Annotated[float, "cards, half at 8"]
    width: Annotated[float, "columns, out of 24"]
    rows: Annotated[Array[float], ROYAL_ROW, "1 for each row that it has, from 1 to Royal"]
    royals: Annotated[float, "half at 3"]
    royals_missing: Annotated[float, "for completion, half at 3"]
    rows_missing: Annotated[float, "minor rows missing for completion, out of 5"]
    nearness: Annotated[float, "1 / (1 + the cards that it lacks), or 0 if it is blocked"]
    skipped: Annotated[float, "rows skipped for good, out of 4"]
    blocked: Annotated[float, "1 if so many are skipped that it cannot be completed"]
    ranks_missing: Annotated[float, "for the perfect bonus, out of 9"]
    open_royals: Annotated[float, "share of the unseen cards that are Royals and fit"]
    open_wanted: Annotated[float, "share that are minor cards, fit and bring completion nearer"]
    open_minors: Annotated[float, "share that are minor cards and fit without skipping a row"]
    royal_threats: Annotated[float, "share that could strike or steal its most exposed Royal"]
    at_stake: Annotated[float, "points that the Fate card being played would cost it, half at 20"]
    unknown_cards: Annotated[float, "in its owner's hand, half at 6"]
    known_points: Annotated[float, "of the known cards in that hand, half at 10"]
    known_royals: Annotated[float, "in that hand, half at 3"]
    missing_with_known: Annotated[float, "cards lacking if all those were laid, half at 3"]


class RivalFacts(Record):
    seated: Annotated[float, "1 if somebody sits here"]
    lead: Annotated[float, "its score less the observer's, half at 20"]
    nearness: Annotated[float, "of its court to completion, as in `own`"]


class Position(Record):
    decision: Annotated[Array[float], DECISIONS, "as in the flat observation"]
    deciding: Annotated[float, "1 if the decision is this seat's"]
    wait: Annotated[float, "turns before this seat's, out of 5; 0 on its own turn"]
    expansion: Annotated[float, "1 with Broken Hearts"]
    house_rule: Annotated[float, "1 with the house rule"]
    hands_left: Annotated[float, "hands after this one, half at 1"]
    draw_pile: Annotated[float, "cards, out of 112"]
    reshuffles_left: Annotated[float, "out of 10"]
    last_turn: Annotated[float, "1 if the hand ends with this turn whatever is laid"]
    completion_bonus: Annotated[float, "half at 10"]
    perfect_bonus: Annotated[float, "half at 10"]
    losses_left: Annotated[float, "cards still to give up to an Armageddon card, half at 2"]
    lead: Annotated[float, "over the best rival, half at 20"]
    own: Annotated[CourtFacts, "the own court"]
    leader: Annotated[CourtFacts, "that of the rival with the highest score"]
    nearest: Annotated[CourtFacts, "that of the rival nearest to completion"]
    rivals: Annotated[Array[RivalFacts], SEATS - 1, "in turn order"]
    hand: Annotated[Array[float], TIERS, "Accords, 1s to 5s and Royals in hand, each half at 3"]
    hand_fitting: Annotated[float, "court cards in hand that have a place now, half at 3"]
    hand_dead: Annotated[float, "those whose row is skipped, half at 3"]
    largest_house: Annotated[float, "most Royals of one colour in hand and court, half at 3"]
    shadows: Annotated[float, "in hand, half at 2"]
    shadow_royals: Annotated[float, "in hand, half at 2"]
    highest_shadow: Annotated[float, "its rank, out of 10"]
    prey_points: Annotated[float, "of the best card that it could steal, half at 6"]
    prey_royals: Annotated[float, "Royals that it could steal, half at 3"]
    prey_wanted: Annotated[float, "prey that fits after the plan and is lacking, half at 3"]
    fates: Annotated[float, "Fate cards in hand, half at 2"]
    armageddons: Annotated[float, "Armageddon cards in hand, half at 2"]
    aegis: Annotated[float, "in hand, half at 2"]
    strikes_ready: Annotated[float, "Fate and Armageddon cards that could hit a rival, half at 2"]
    royal_strikes: Annotated[float, "those that could hit a rival's Royal, half at 2"]
    excess: Annotated[float, "cards over the hand limit, half at 3; negative below it"]
    plan_points: Annotated[float, "that the plan lays, half at 10"]
    plan_cards: Annotated[float, "that it lays, half at 3"]
    plan_royals_missing: Annotated[float, "after it, half at 3"]
    plan_rows_missing: Annotated[float, "after it, out of 5"]
    plan_nearness: Annotated[float, "after it, as in `own`"]
    plan_skipped: Annotated[float, "rows skipped after it, out of 4"]
    plan_royals_left: Annotated[float, "Royals that it leaves in hand, half at 3"]
    plan_open_royals: Annotated[float, "after it, as in `own`"]
    plan_open_wanted: Annotated[float, "after it, as in `own`"]
    plan_open_minors: Annotated[float, "after it, as in `own`"]
    plan_outs: Annotated[float, "share of the unseen cards that would then complete the court"]
    plan_lead: Annotated[float, "after it, with any bonus, half at 20"]
    plan_wins: Annotated[float, "1 if it ends the hand with this seat ahead"]
    plan_loses: Annotated[float, "1 if it ends the hand with this seat behind"]
    unseen: Annotated[float, "cards in the draw pile or hidden in hands, out of 112"]
    unseen_royals: Annotated[float, "their share of the unseen cards"]
    unseen_accords: Annotated[float, "their share"]
    unseen_ones: Annotated[float, "the share of 1s"]
    unseen_shadows: Annotated[float, "their share"]
    unseen_fates: Annotated[float, "the share of Fate and Armageddon cards"]
    unseen_aegis: Annotated[float, "their share"]


@rule
def describe_position(state: State, cards: Cards, known: Knowledge, out: Position) -> None:
    core, ask, odds = state.core, kit.current(state.core), known.odds
    if not core.done:
        out.decision[ask.step] = 1
        out.deciding = 1.0 if ask.seat == known.seat else 0.0
        out.losses_left = soft(ask.amount, 2)
    out.wait = unit(kit.places_after(core, state.turn, known.seat), SEATS - 1)
    out.expansion = state.expansion
    out.house_rule = 1.0 if state.house_rule else 0.0
    out.hands_left = soft(state.hands_to_play - state.hands_played - 1, 1)
    out.draw_pile = unit(state.deck.size, DECK)
    out.reshuffles_left = unit(cards.reshuffles - state.reshuffles, 10)
    out.last_turn = 1.0 if known.last_turn else 0.0
    out.completion_bonus = soft(cards.completion_bonus, 10)
    out.perfect_bonus = soft(cards.perfect_bonus, 10)
    out.lead = soft(known.lead, 20)
    _describe_court(state, cards, known, known.seat, known.now.openings, out.own)
    _describe_rivals(state, cards, known, out)
    _describe_hand(state, cards, known, out)
    _describe_plan(known, out)
    out.unseen = unit(odds.total, DECK)
    out.unseen_royals = share_of(odds, in_tier(odds.by_tier, ROYAL_ROW))
    out.unseen_accords = share_of(odds, in_tier(odds.by_tier, ACCORD))
    out.unseen_ones = share_of(odds, in_tier(odds.by_tier, 1))
    out.unseen_shadows = share_of(odds, odds.shadows)
    out.unseen_fates = share_of(odds, odds.fates)
    out.unseen_aegis = share_of(odds, odds.aegis)


@rule
def nearness_of(state: State, cards: Cards, owner: int) -> float:
    court = state.courts[owner]
    return 0.0 if is_blocked(cards, court.rows) else 1 / (1 + missing_in(cards, court))


@rule
def _describe_rivals(state: State, cards: Cards, known: Knowledge, out: Position) -> None:
    leader, nearest, most_nearness = kit.NOBODY, kit.NOBODY, -1.0
    for place in range(1, state.core.players):
        owner, rival = kit.seat_after(state.core, known.seat, place), out.rivals[place - 1]
        nearness = nearness_of(state, cards, owner)
        rival.seated = 1
        rival.lead = soft(known.totals[owner] - known.totals[known.seat], 20)
        rival.nearness = nearness
        if place == 1 or known.totals[owner] > known.totals[leader]:
            leader = owner
        if nearness > most_nearness:
            nearest, most_nearness = owner, nearness
    describe_any_court(state, cards, known, leader, out.leader)
    if nearest == leader:
        kit.copy(out.nearest, out.leader)
    else:
        describe_any_court(state, cards, known, nearest, out.nearest)


@rule
def describe_any_court(
    state: State, cards: Cards, known: Knowledge, owner: int, out: CourtFacts
) -> None:
    court, openings = state.courts[owner], kit.scratch(Openings)
    find_openings(known.odds, court.fits, court.rows, rows_wanted(cards, court.rows), openings)
    _describe_court(state, cards, known, owner, openings, out)


@rule
def _describe_court(
    state: State, cards: Cards, known: Knowledge, owner: int, openings: Openings, out: CourtFacts
) -> None:
    court, odds = state.courts[owner], known.odds
    royals_missing, threats = max(cards.royals_needed - court.royals, 0), 0
    out.points = soft(court.points, 20)
    out.size = soft(court.size, 8)
    out.width = unit(court.width, COLUMNS)
    for row in range(1, TIERS):
        out.rows[row - 1] = court.rows >> row & 1
    out.royals = soft(court.royals, 3)
    out.royals_missing = soft(royals_missing, 3)
    out.rows_missing = unit(missing_in(cards, court) - royals_missing, 5)
    out.nearness = nearness_of(state, cards, owner)
    out.skipped = unit(GAPS[court.rows], 4)
    out.blocked = 1.0 if is_blocked(cards, court.rows) else 0.0
    out.ranks_missing = unit(kit.bit_count(PERFECT_RANKS & ~court.ranks), 9)
    out.open_royals = share_of(odds, openings.royals)
    out.open_wanted = share_of(odds, openings.wanted)
    out.open_minors = share_of(odds, openings.minors)
    for rank in range(TOWER, RANKS):
        threats = max(threats, (court.ranks >> rank & 1) * (odds.strikes[rank] + odds.steals[rank]))
    out.royal_threats = share_of(odds, threats)
    if state.threatened >> owner & 1 and not state.core.done:
        loss = kit.scratch(Loss)
        assess_threat(state, cards, owner, loss)
        out.at_stake = soft(loss.points + loss.returned, 20)
    _describe_known_cards(state, cards, known.seat, owner, out)


@rule
def _describe_known_cards(
    state: State, cards: Cards, seat: int, owner: int, out: CourtFacts
) -> None:
    court, hand = state.courts[owner], state.hands[owner]
    unknown, points, royals, rows = 0, 0, 0, 0
    for index in range(hand.size):
        if kit.knows(hand.slots[index], seat):
            card = cards.card[hand.slots[index].card]
            points += card.points[state.expansion]
            royals += card.tier == ROYAL_ROW
            rows |= 1 << card.tier
        else:
            unknown += 1
    rows = court.rows | rows & ~SKIPPED[court.rows]
    out.unknown_cards = soft(unknown, 6)
    out.known_points = soft(points, 10)
    out.known_royals = soft(royals, 3)
    out.missing_with_known = soft(cards_missing(cards, rows, court.royals + royals), 3)


@rule
def _describe_hand(state: State, cards: Cards, known: Knowledge, out: Position) -> None:
    seat, ask = known.seat, kit.current(state.core)
    court, hand = state.courts[seat], state.hands[seat]
    aiming = ask.seat == seat and ask.step in (Step.STEAL, Step.AIM)
    _describe_fates(state, cards, seat, aiming, out)
    tiers, fitting, dead, shadows, shadow_royals, highest = 0, 0, 0, 0, 0, 0
    for index in range(hand.size + aiming):
        card = cards.card[_card_held(state, seat, index)]
        tiers += int(card.type == CardType.COURT) << 8 * card.tier
        fitting += has_place(court, card)
        dead += SKIPPED[court.rows] >> card.tier & 1
        shadows += card.shadow
        shadow_royals += card.shadow & (card.tier == ROYAL_ROW)
        highest = max(highest, card.rank * card.shadow)
    largest_house = 0
    for tier in range(TIERS):
        out.hand[tier] = soft(in_tier(tiers, tier), 3)
    for colour in range(1, COLOURS):
        largest_house = max(largest_house, known.houses[colour])
    out.hand_fitting = soft(fitting, 3)
    out.hand_dead = soft(dead, 3)
    out.largest_house = soft(largest_house, 3)
    out.shadows = soft(shadows, 2)
    out.shadow_royals = soft(shadow_royals, 2)
    out.highest_shadow = unit(highest, 10)
    out.excess = soft(hand.size - HAND_LIMIT, 3)
    if highest > 1:
        _describe_prey(state, cards, known, highest, out)


@rule
def _describe_fates(state: State, cards: Cards, seat: int, aiming: bool, out: Position) -> None:
    hand, rival_ranks = state.hands[seat], 0
    for owner in range(state.core.players):
        rival_ranks |= state.courts[owner].ranks if owner != seat else 0
    fates, armageddons, aegis, ready, royal = 0, 0, 0, 0, 0
    for index in range(hand.size + aiming):
        card = cards.card[_card_held(state, seat, index)]
        fates += card.type == CardType.FATE
        armageddons += card.type == CardType.ARMAGEDDON
        aegis += card.type == CardType.AEGIS
        ready += card.targets & rival_ranks != 0
        royal += card.targets & rival_ranks & _ROYAL_RANKS != 0
    out.fates = soft(fates, 2)
    out.armageddons = soft(armageddons, 2)
    out.aegis = soft(aegis, 2)
    out.strikes_ready = soft(ready, 2)
    out.royal_strikes = soft(royal, 2)


@rule
def _card_held(state: State, seat: int, index: int) -> int:
    """A card of the hand or, past its end, the card that is choosing its target."""
    hand = state.hands[seat]
    return hand.slots[index].card if index < hand.size else kit.current(state.core).subject


@rule
def _describe_prey(state: State, cards: Cards, known: Knowledge, rank: int, out: Position) -> None:
    points, royals, wanted = 0, 0, 0
    for index in range(state.laid_count):
        number = state.laid[index]
        if can_steal(state, cards, known.seat, rank, number):
            card = cards.card[cards.card_of[number]]
            points = max(points, card.points[state.expansion])
            royals += card.tier == ROYAL_ROW
            wanted += is_wanted(known, card)
    out.prey_points = soft(points, 6)
    out.prey_royals = soft(royals, 3)
    out.prey_wanted = soft(wanted, 3)


@rule
def _describe_plan(known: Knowledge, out: Position) -> None:
    result = known.planned
    missing = result.royals_missing + result.rows_missing
    lead = known.lead + result.points + result.bonus
    out.plan_points = soft(result.points, 10)
    out.plan_cards = soft(result.laid, 3)
    out.plan_royals_missing = soft(result.royals_missing, 3)
    out.plan_rows_missing = unit(result.rows_missing, 5)
    out.plan_nearness = 0.0 if result.blocked else 1 / (1 + missing)
    out.plan_skipped = unit(result.skipped, 4)
    out.plan_royals_left = soft(result.royals_left, 3)
    out.plan_open_royals = share_of(known.odds, result.openings.royals)
    out.plan_open_wanted = share_of(known.odds, result.openings.wanted)
    out.plan_open_minors = share_of(known.odds, result.openings.minors)
    out.plan_outs = share_of(known.odds, count_helpful(result)) if missing == 1 else 0.0
    out.plan_lead = soft(lead, 20)
    out.plan_wins = 1.0 if result.ends_hand and lead > 0 else 0.0
    out.plan_loses = 1.0 if result.ends_hand and lead < 0 else 0.0
