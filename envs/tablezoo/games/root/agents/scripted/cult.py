"""The Cult builds gardens in few suits, guards them, and scores with the cards it can spare."""

from tablezoo.engine.kit import Pending, has, rule

from ...rules.actions import (
    BATTLE,
    BUILD,
    CONVERT,
    FACTION,
    PASS,
    PIECE,
    RECRUIT,
    SACRIFICE,
    SANCTIFY,
    SCORE,
    SUIT,
)
from ...rules.board import placeable
from ...rules.components import CULT, HAND_LIMIT, WINNING_POINTS
from ...rules.factions.cult import BUILD_GARDEN, GARDEN_POINTS, gardens
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import CLEARINGS, SUIT_OF
from ..judgement import Survey, harm_weight, reinforcement_worth, safety
from .hand import best_rival
from .warfare import PIECE_WORTH, battle_worth, move_worth
from .weighers import weighs

# What the next garden of a suit is worth, by how many there are.
_GARDEN = (2.2, 3.8, 2.4, 3.0, 3.0, 0.0)


@rule
def set_stakes(state: State, cards: Cards, survey: Survey) -> None:
    allowed = placeable(state, CULT)
    for clearing in range(CLEARINGS):
        stake, slots = survey.stakes[clearing], state.map.clearings[clearing].free_slots
        if stake.assets > 0:
            stake.guards = min(2 + stake.threat, 5)
            stake.per_guard = 0.25 + 0.2 * stake.assets - 0.08 * min(stake.warriors, 3)
        elif slots > 0 and has(allowed, clearing):
            prize = 0.2 * _GARDEN[gardens(state, SUIT_OF[clearing])] * (1 + 0.5 * (slots - 1))
            stake.ruling = prize
            stake.guards = stake.to_rule
            stake.per_guard = prize / max(1, stake.to_rule - stake.warriors)
        if stake.loot > 0 and stake.foes == 0:
            stake.presence = 0.2


@weighs(Step.FIRST_OUTCAST)
def outcast(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return gardens(state, action - SUIT)


@weighs(Step.CONSPIRACIES, on_the_map=True)
def conspiracy(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """Acolytes are saved for sanctifying, unless they are cheap or plentiful."""
    if action == PASS:
        return 0.3 if state.cult.hated or state.cult.acolytes > 3 else 1.4
    if action < BATTLE:
        return move_worth(state, survey, action)
    if action < CONVERT:
        return battle_worth(state, CULT, action - BATTLE)
    if action < SANCTIFY:
        return 0.6 + 1.5 * reinforcement_worth(survey, action - CONVERT, 1)
    return (
        2 + _GARDEN[gardens(state, state.cult.outcast)] + safety(survey.stakes[action - SANCTIFY])
    )


@weighs(Step.CONVERT)
def convert(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    warriors = state.map.clearings[ask.subject].warriors[action - FACTION]
    return harm_weight(state, CULT, action - FACTION) + 0.1 * warriors


@weighs(Step.SANCTIFY)
def sanctify(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return PIECE_WORTH[action - PIECE]


@weighs(Step.RITUALS, on_the_map=True)
def ritual(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    board = state.boards[CULT]
    if action == PASS:
        return 0.0
    if action < BUILD:
        return 0.15 + reinforcement_worth(survey, action - RECRUIT, 1)
    if action < SACRIFICE:
        site = action - BUILD_GARDEN
        return _GARDEN[gardens(state, SUIT_OF[site])] + safety(survey.stakes[site])
    if action == SACRIFICE:
        return 0.1 if state.setting.law or board.supply < 16 else -0.1
    points: int = GARDEN_POINTS[gardens(state, action - SCORE)]
    if board.points + points >= WINNING_POINTS:
        return 20.0
    # A spent card is a ritual lost on later turns, until draws fill the hand again.
    held = board.hand.size + state.cult.revealed.size
    late = max(board.points, best_rival(state, CULT)) >= 20
    return points - (0.8 if late or held >= HAND_LIMIT - 1 else 1.7)
