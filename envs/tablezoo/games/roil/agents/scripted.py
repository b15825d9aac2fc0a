"""The scripted player: it gives each legal action a worth, in about points, and takes the best."""

from tablezoo.engine import kit
from tablezoo.engine.kit import MAX_LEGAL, Array, Pending, rule

from ..observations.unseen import UnseenCards, count_unseen
from ..rules.actions import CHOOSE, COURT, DISCARD, DRAW, PASS, PLAY, STEAL_WITH
from ..rules.collapse import Groups, find_groups
from ..rules.courts import fill_grid
from ..rules.finishing import NO_FINISH, UNUSED, finish_at, finish_with
from ..rules.grid import GAPS, Grid, put_on_copy, touching
from ..rules.laying import has_place, other_courts_for, place_of
from ..rules.scoring import cards_missing, is_blocked, missing_in, missing_with, rows_with
from ..rules.state import ROW_OF, SMALLEST_COURT, TOWER, Cards, CardType, State, points_of
from ..rules.stealing import can_steal
from ..rules.steps import Step
from .judgement import (
    BLOCKED,
    PROGRESS,
    SKIPPED_ROW,
    Prospect,
    harm_of,
    highest_rank,
    keep_worth,
    lay_worth,
    look_ahead,
    loot_worth,
    ranks_lost,
    rivalry,
)

STAND_IN = 12.0  # for a Shadow Royal, which fits any house, while Royals are lacking
# Attacks come before building, because a stolen card may change what is best to lay.
ATTACK_FIRST = 12.0


@rule
def scripted(state: State, cards: Cards, style: int) -> int:
    legal = state.core.legal
    if legal.count == 1:
        return legal.actions[0]
    worths = kit.scratch_floats(MAX_LEGAL)
    weigh(state, cards, worths)
    return kit.best_action(legal, worths)


@rule
def weigh(state: State, cards: Cards, worths: Array[float]) -> None:
    ask, legal = kit.current(state.core), state.core.legal
    if ask.step == Step.PLACE:
        _weigh_places(state, cards, ask, worths)
        return
    for index in range(legal.count):
        worths[index] = _worth(state, cards, ask, legal.actions[index])


@rule
def _worth(state: State, cards: Cards, ask: Pending, action: int) -> float:
    if action == PASS:
        return 0.0
    if action == DRAW:
        return 1.0
    if action >= COURT:
        owner = kit.seat_after(state.core, ask.seat, action - COURT)
        if ask.step == Step.ANSWER:
            return _shield_worth(state, cards, ask.seat, owner, ask.subject)
        return _court_worth(state, cards, ask.seat, owner, ask.subject)
    if action >= CHOOSE:
        return _choice_worth(state, cards, ask, action - CHOOSE)
    if action >= DISCARD:
        return -keep_worth(state, cards, ask.seat, action - DISCARD)
    if action >= STEAL_WITH:
        return _steal_worth(state, cards, ask.seat, action - STEAL_WITH + 1)
    if cards.card[action - PLAY].type != CardType.COURT:
        return _fate_worth(state, cards, ask.seat, action - PLAY)
    return _play_worth(state, cards, ask, action - PLAY)


@rule
def _play_worth(state: State, cards: Cards, ask: Pending, kind: int) -> float:
    seat, card = ask.seat, cards.card[kind]
    court, worth = state.courts[seat], -99.0
    if court.size < SMALLEST_COURT - 1 and ask.step != Step.RECEIVE:
        worth = _start_worth(state, cards, seat, kind)
    elif has_place(court, card):
        worth = lay_worth(state, cards, seat, kind)
    others = other_courts_for(state, card, seat) if ask.step != Step.BUILD else 0
    for owner in range(state.core.players):
        if others >> owner & 1:
            worth = max(worth, _court_worth(state, cards, seat, owner, kind))
    return worth


@rule
def _start_worth(state: State, cards: Cards, seat: int, kind: int) -> float:
    """Start with the cards that skip the fewest rows, and wait rather than start a dead end."""
    grid, hand = kit.scratch(Grid), state.hands[seat]
    fill_grid(state, cards, seat, grid)
    gaps = finish_with(grid, cards, hand, kit.find(hand, kind), 0)
    if gaps == NO_FINISH:
        return -99.0
    return 8 - 3.0 * gaps + 0.05 * points_of(state, cards, kind) - cards.card[kind].has_grey * 0.5


@rule
def _court_worth(state: State, cards: Cards, seat: int, owner: int, kind: int) -> float:
    """For a grey card under the house rule: build at home, or make a rival skip rows."""
    court, card = state.courts[owner], cards.card[kind]
    if owner == seat:
        return lay_worth(state, cards, seat, kind) if court.size > 0 else 8.0
    rows = rows_with(court.rows, card)
    harm = SKIPPED_ROW * (GAPS[rows] - GAPS[court.rows]) - card.points[state.expansion]
    harm -= PROGRESS * (missing_in(cards, court) - missing_with(cards, court, card))
    if is_blocked(cards, rows) and not is_blocked(cards, court.rows):
        harm += BLOCKED
    return float(rivalry(state, cards, seat, owner) * harm - 1)


@rule
def _fate_worth(state: State, cards: Cards, seat: int, kind: int) -> float:
    fate, gain = cards.card[kind], 0.0
    for owner in range(state.core.players):
        court, weight = state.courts[owner], rivalry(state, cards, seat, owner)
        if fate.type == CardType.ARMAGEDDON:
            share = 1.0 if owner == seat else 1.3 / (state.core.players - 1)
            gain += share * weight * ranks_lost(fate, court)
        elif owner != seat and court.ranks & fate.targets:
            gain = max(gain, weight * max(highest_rank(court.ranks & fate.targets), 3))
    return ATTACK_FIRST + gain if gain > 1 else gain - 2


@rule
def _steal_worth(state: State, cards: Cards, seat: int, rank: int) -> float:
    gain, shadow = 0.0, cards.shadow_of[rank]
    for index in range(state.laid_count):
        number = state.laid[index]
        if can_steal(state, cards, seat, rank, number):
            weight = rivalry(state, cards, seat, state.pieces[number].seat)
            harm = points_of(state, cards, cards.card_of[number])
            gain = max(gain, weight * harm + loot_worth(state, cards, seat, number))
    # The Shadow has other uses: as a wild card now, or on better prey later.
    other_use = 0.4 * rank
    if rank >= TOWER and state.courts[seat].royals < cards.royals_needed:
        other_use += STAND_IN
    if has_place(state.courts[seat], cards.card[shadow]):
        other_use = max(other_use, lay_worth(state, cards, seat, shadow))
    return ATTACK_FIRST + gain if gain > other_use else gain - other_use - 0.1


@rule
def _choice_worth(state: State, cards: Cards, ask: Pending, number: int) -> float:
    if ask.step == Step.KEEP:
        return _group_worth(state, cards, ask.seat, number)
    weight = rivalry(state, cards, ask.seat, state.pieces[number].seat)
    if ask.step != Step.STEAL:
        return weight * harm_of(state, cards, number)
    loot = loot_worth(state, cards, ask.seat, number)
    if state.expansion == 0:
        return weight * harm_of(state, cards, number) + loot
    return weight * points_of(state, cards, cards.card_of[number]) + loot


@rule
def _group_worth(state: State, cards: Cards, seat: int, leader: int) -> float:
    groups, index = kit.scratch(Groups), 0
    find_groups(state, cards, seat, groups)
    while groups.group[index].leader != leader:
        index += 1
    group = groups.group[index]
    worth = group.points - PROGRESS * cards_missing(cards, group.rows, group.royals)
    return worth - BLOCKED * is_blocked(cards, group.rows)


@rule
def _shield_worth(state: State, cards: Cards, seat: int, owner: int, kind: int) -> float:
    """Shield only the own court, and not against a trifle."""
    if owner != seat:
        return -5.0
    court = state.courts[seat]
    for index in range(court.first, court.first + court.size):
        if state.pieces[state.laid[index]].doomed:
            return harm_of(state, cards, state.laid[index]) - 3.1
    return ranks_lost(cards.card[kind], court) - 3.1


@rule
def _weigh_places(state: State, cards: Cards, ask: Pending, worths: Array[float]) -> None:
    """Make room for the rest of the hand, then for cards to come, and touch many neighbours."""
    legal, card, hand = state.core.legal, cards.card[ask.subject], state.hands[ask.seat]
    grid, after = kit.scratch(Grid), kit.scratch(Grid)
    unseen, prospect = kit.scratch(UnseenCards), kit.scratch(Prospect)
    fill_grid(state, cards, ask.target, grid)
    count_unseen(state, cards, ask.seat, unseen)
    for index in range(legal.count):
        column, way = place_of(legal.actions[index])
        put_on_copy(after, grid, card, column, way)
        look_ahead(state, cards, after, hand, unseen, prospect)
        room = 0.2 * prospect.unseen_royals + 0.1 * prospect.unseen_needed
        room += 0.05 * prospect.unseen_minors
        if ask.target != ask.seat:
            worths[index] = -room
            continue
        at_upper, at_lower = touching(grid, ROW_OF[card.tier], column)
        worth = 0.7 * prospect.hand_points + prospect.hand_cards + room
        if after.size < SMALLEST_COURT:
            worth -= 6 * finish_at(grid, cards, hand, card, column, way, UNUSED, 0)
        worths[index] = worth + 0.7 * (at_upper + at_lower)
