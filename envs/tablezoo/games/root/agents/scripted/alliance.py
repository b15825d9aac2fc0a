"""The Alliance saves up for a revolt, guards its bases, and then spreads and organizes."""

from tablezoo.engine.kit import Pending, bit_count, has, rule

from ...rules.actions import BATTLE, CARD, ORGANIZE, PASS, RECRUIT, REVOLT, SPREAD, TRAIN
from ...rules.components import ALLIANCE, BIRD, Piece, matching
from ...rules.deck import count_of_suits
from ...rules.factions.alliance import (
    REVOLT_COST,
    SYMPATHY_POINTS,
    spread_cost,
    supporters_full,
    unsympathetic,
)
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import BY_PATH, CLEARINGS, SUIT_OF
from ..judgement import Survey, reinforcement_worth
from .hand import card_worth
from .warfare import WARRIOR, battle_worth, move_worth
from .weighers import weighs


@rule
def _next_points(state: State) -> int:
    return int(SYMPATHY_POINTS[min(state.map.count[Piece.SYMPATHY], len(SYMPATHY_POINTS) - 1)])


@rule
def set_stakes(state: State, cards: Cards, survey: Survey) -> None:
    fresh = unsympathetic(state)
    # A warrior sent out is best organized at once.
    outpost = (0.9 if state.turn.actions < state.alliance.officers else 0.3) + 0.1 * _next_points(
        state
    )
    for clearing in range(CLEARINGS):
        stake = survey.stakes[clearing]
        if has(state.map.holding[Piece.BASE], clearing):
            stake.guards = min(1 + stake.threat, 2 if stake.foes < 2 else 3)
            stake.per_guard = 1.4
            stake.ruling = 0.3
        elif has(fresh, clearing):
            stake.presence = outpost - 0.03 * stake.foes
        if stake.loot > 0 and stake.foes == 0:
            stake.presence += 0.4


@weighs(Step.ALLIANCE_BIRDSONG, on_the_map=True)
def birdsong(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if action == PASS:
        return 0.0
    bases, supporters = state.map.count[Piece.BASE], state.alliance.supporters
    if action < SPREAD:
        stake = survey.stakes[action - REVOLT]
        gain = 1.5 * stake.loot + WARRIOR * stake.foes + 0.1 * bit_count(BY_PATH[action - REVOLT])
        return gain + (8.0 if bases == 0 else 5.0 if bases == 1 else -1.5)
    clearing = action - SPREAD
    stake, suit, cost = survey.stakes[clearing], SUIT_OF[clearing], spread_cost(state, clearing)
    worth = 1.5 + _next_points(state) - 0.6 * cost + 0.05 * bit_count(BY_PATH[clearing])
    worth -= 0.25 * min(stake.foes, 2)
    left = count_of_suits(cards, supporters, matching(suit)) - cost
    if state.map.count_by_suit[Piece.BASE][suit] == 0 and bases < 2:
        left += count_of_suits(cards, state.boards[ALLIANCE].hand, matching(suit))
        if left >= REVOLT_COST:
            worth += 0.5 + 0.25 * stake.loot
        elif bases == 0 and state.map.count_by_suit[Piece.SYMPATHY][suit] > 0:
            worth -= 2.0
    # Birds are best kept for a suit that has nothing else.
    return worth - 0.2 * max(0, cost - count_of_suits(cards, supporters, 1 << suit))


@weighs(Step.SPEND_SUPPORTER, Step.DISCARD_SUPPORTER)
def supporter(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return -1.0 if cards.kinds[action - CARD].suit == BIRD else 0.0


@weighs(Step.LAST_REBEL)
def last_rebel(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return 2.5 - state.alliance.officers if action == TRAIN else 0.0


@weighs(Step.ALLIANCE_DAYLIGHT)
def daylight(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if action == PASS:
        return 0.0
    if action == TRAIN:
        return 3.4 - state.alliance.officers if state.boards[ALLIANCE].supply > 1 else -1.0
    if supporters_full(state):
        return -2.0
    return 1.12 - card_worth(state, cards, ALLIANCE, action - CARD) * (
        1.0 if state.map.count[Piece.BASE] > 0 else 0.7
    )


@weighs(Step.OPERATIONS, on_the_map=True)
def operation(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if action == PASS:
        return 0.0
    if action < BATTLE:
        return move_worth(state, survey, action)
    if action < RECRUIT:
        stake = survey.stakes[action - BATTLE]
        hemmed_in = (
            has(state.map.holding[Piece.BASE], action - BATTLE)
            and 3 <= stake.warriors < stake.to_rule
        )
        return battle_worth(state, ALLIANCE, action - BATTLE) + (0.4 if hemmed_in else -0.2)
    if action < ORGANIZE:
        spare = survey.stakes[action - RECRUIT].warriors - survey.stakes[action - RECRUIT].guards
        return 0.6 - 0.1 * max(spare, 0) + reinforcement_worth(survey, action - RECRUIT, 1)
    clearing = action - ORGANIZE
    if has(state.map.holding[Piece.BASE], clearing):
        return 0.3 + _next_points(state) + reinforcement_worth(survey, clearing, -1)
    return 1.0 + _next_points(state)
