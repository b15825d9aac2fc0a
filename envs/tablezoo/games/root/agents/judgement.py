"""What clearings and rivals are worth to the faction to move, roughly in victory points."""

from typing import Annotated

from tablezoo.engine.kit import Array, Int8, Int16, Record, lowest_bit, rule

from ..rules.board import pieces_of
from ..rules.components import CULT, EYRIE, Piece
from ..rules.state import State
from ..rules.woodland import BY_PATH, CLEARINGS

OUT_OF_REACH = 99


class Stake(Record):
    """What is at stake in a clearing: facts from `survey_map`, then a faction's own weights."""

    warriors: Int8
    assets: Int8  # own buildings and tokens
    foes: Int8  # the warriors of the strongest enemy
    loot: Int8  # enemy buildings and tokens
    threat: Int8  # the largest force that is here or could come in one move
    to_rule: Int8  # own warriors needed

    guards: Int8  # warriors wanted
    per_guard: float
    per_attacker: float  # for each of the first three warriors
    per_warrior: float
    presence: float  # for having any warrior there
    ruling: float


class Survey(Record):
    """The map as one faction sees it."""

    faction: Int8
    enemy_held: Int16  # clearings with any enemy piece
    stakes: Annotated[Array[Stake], CLEARINGS]


@rule
def survey_map(state: State, survey: Survey) -> None:
    faction = survey.faction
    for clearing in range(CLEARINGS):
        here, stake = state.map.clearings[clearing], survey.stakes[clearing]
        foes, loot, rival, enemies = 0, 0, 0, state.boards[faction].enemies
        while enemies:
            enemy = lowest_bit(enemies)
            enemies &= enemies - 1
            foes = max(foes, here.warriors[enemy])
            rival = max(rival, here.warriors[enemy] + here.buildings[enemy])
            loot += here.buildings[enemy] + here.tokens[enemy]
            if pieces_of(state, enemy, clearing) > 0:
                survey.enemy_held |= 1 << clearing
        stake.warriors = here.warriors[faction]
        stake.assets = here.buildings[faction] + here.tokens[faction]
        stake.foes = foes
        stake.loot = loot
        stake.to_rule = (max(rival, 1) if faction == EYRIE else rival + 1) - here.buildings[faction]
        if here.pieces[Piece.GARDEN] > 0:
            stake.to_rule = 0 if faction == CULT else OUT_OF_REACH
    for clearing in range(CLEARINGS):
        threat, beside = survey.stakes[clearing].foes, BY_PATH[clearing]
        while beside:
            threat = max(threat, survey.stakes[lowest_bit(beside)].foes - 1)
            beside &= beside - 1
        survey.stakes[clearing].threat = threat


@rule
def garrison_worth(stake: Stake, warriors: int) -> float:
    """What it is worth to have this many warriors in a clearing."""
    worth = stake.per_guard * min(warriors, stake.guards) + stake.per_attacker * min(warriors, 3)
    worth += stake.per_warrior * warriors
    if warriors > 0:
        worth += stake.presence
    return worth + stake.ruling if warriors >= stake.to_rule else worth


@rule
def reinforcement_worth(survey: Survey, clearing: int, change: int) -> float:
    stake = survey.stakes[clearing]
    return garrison_worth(stake, stake.warriors + change) - garrison_worth(stake, stake.warriors)


@rule
def safety(stake: Stake) -> float:
    """From -1 to 1: how well a building here would be guarded."""
    return max(-1.0, min(1.0, (stake.warriors - stake.threat) / 3))


@rule
def effective_points(state: State, faction: int) -> int:
    """A faction's points, with a dominance card counted as a strong score."""
    return state.boards[faction].points if state.boards[faction].scoring else 22


@rule
def harm_weight(state: State, faction: int, enemy: int) -> float:
    """How much it helps to hurt an enemy: fully in a duel, and otherwise more if it leads."""
    if state.core.cooperative:
        return 1.0 if state.boards[enemy].seat < 0 else -1.0
    if state.boards[faction].enemies == 1 << enemy:
        return 1.0
    return max(
        0.3,
        min(1.2, 0.7 + 0.05 * (effective_points(state, enemy) - effective_points(state, faction))),
    )
