"""How the faction to move sees the map, and the register of what weighs each decision."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from tablezoo.engine.kit import Array, Int8, Int16, Record, lowest_bit, rule

from ..components import CULT, EYRIE, Piece
from ..rules.board import pieces_of
from ..state import State
from ..steps import Step
from ..woodland import BY_PATH, CLEARINGS

F = TypeVar("F", bound=Callable[..., float])

OUT_OF_REACH = 99

# Each takes (state, cards, look, ask, action) and returns the action's worth.
WEIGHERS: dict[int, Callable[..., float]] = {}
# The decisions that need the map surveyed first.
ON_THE_MAP: set[int] = set()


def weighs(*steps: Step, on_the_map: bool = False) -> Callable[[F], F]:
    def register(function: F) -> F:
        weigher = rule(function)
        WEIGHERS.update(dict.fromkeys(steps, weigher))
        ON_THE_MAP.update(steps if on_the_map else ())
        return weigher

    return register


class Stake(Record):
    """One clearing. `survey` fills in the facts, and each faction says what they are worth."""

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
    presence: float
    ruling: float


class Outlook(Record):
    faction: Int8
    enemy_held: Int16  # clearings with any enemy piece
    stakes: Annotated[Array[Stake], CLEARINGS]


@rule
def survey(state: State, look: Outlook) -> None:
    faction = look.faction
    for clearing in range(CLEARINGS):
        here, stake = state.map.clearings[clearing], look.stakes[clearing]
        foes, loot, rival, enemies = 0, 0, 0, state.boards[faction].enemies
        while enemies:
            enemy = lowest_bit(enemies)
            enemies &= enemies - 1
            foes = max(foes, here.warriors[enemy])
            rival = max(rival, here.warriors[enemy] + here.buildings[enemy])
            loot += here.buildings[enemy] + here.tokens[enemy]
            if pieces_of(state, enemy, clearing) > 0:
                look.enemy_held |= 1 << clearing
        stake.warriors = here.warriors[faction]
        stake.assets = here.buildings[faction] + here.tokens[faction]
        stake.foes = foes
        stake.loot = loot
        stake.to_rule = (max(rival, 1) if faction == EYRIE else rival + 1) - here.buildings[faction]
        if here.pieces[Piece.GARDEN] > 0:
            stake.to_rule = 0 if faction == CULT else OUT_OF_REACH
    for clearing in range(CLEARINGS):
        threat, beside = look.stakes[clearing].foes, BY_PATH[clearing]
        while beside:
            threat = max(threat, look.stakes[lowest_bit(beside)].foes - 1)
            beside &= beside - 1
        look.stakes[clearing].threat = threat


@rule
def holding(stake: Stake, warriors: int) -> float:
    """What it is worth to have this many warriors in a clearing."""
    worth = stake.per_guard * min(warriors, stake.guards) + stake.per_attacker * min(warriors, 3)
    worth += stake.per_warrior * warriors
    if warriors > 0:
        worth += stake.presence
    return worth + stake.ruling if warriors >= stake.to_rule else worth


@rule
def reinforcing(look: Outlook, clearing: int, change: int) -> float:
    stake = look.stakes[clearing]
    return holding(stake, stake.warriors + change) - holding(stake, stake.warriors)


@rule
def safety(stake: Stake) -> float:
    """From -1 to 1: how well a building here would be guarded."""
    return max(-1.0, min(1.0, (stake.warriors - stake.threat) / 3))


@rule
def standing(state: State, faction: int) -> int:
    """A faction's points, with a dominance card counted as a strong score."""
    return state.boards[faction].points if state.boards[faction].scoring else 22


@rule
def menace(state: State, faction: int, enemy: int) -> float:
    """How much it helps to hurt an enemy: fully in a duel, and otherwise more if it leads."""
    if state.core.cooperative:
        return 1.0 if state.boards[enemy].seat < 0 else -1.0
    if state.boards[faction].enemies == 1 << enemy:
        return 1.0
    return max(0.3, min(1.2, 0.7 + 0.05 * (standing(state, enemy) - standing(state, faction))))
