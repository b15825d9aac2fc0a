"""Moves and battles, which all factions weigh alike once they have set their stakes."""

from tablezoo.engine.kit import Pending, has, lowest_bit, rule

from ...observations.battles import ROLLS, extra_hits, hits_landed
from ...rules.actions import BATTLE, FACTION, MOVE, NUMBER, PASS, PIECE, PLACE, USE
from ...rules.battle import attack_strength, defenders, own_strength
from ...rules.board import owner_of, vagabond_of
from ...rules.components import (
    ALLIANCE,
    BIRD,
    CULT,
    MECHANICAL,
    PIECES,
    Effect,
    Piece,
    Relationship,
    is_vagabond,
)
from ...rules.dominance import activated_suit, dominates
from ...rules.factions.mechanical import GARRISON
from ...rules.removal import is_hostile
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import CLEARINGS, CORNERS, DESTINATION, OF_SUIT, ORIGIN
from ..judgement import Survey, harm_weight, reinforcement_worth
from .weighers import weighs

WARRIOR, OUTRAGE = 0.45, 0.5
# What each kind of piece is worth to its owner, beyond the point that its remover scores.
PIECE_WORTH = (1.3, 0.7, 1.1, 2.0, 1.5, 3.0, 0.5, 2.0, 0.2, 1.0)
# By the Mechanical Marquise's warriors in a clearing: the points that felling one denies it.
_POINTS_DENIED = (0.0, 0.2, 0.7, 1.8, 1.0, 0.4, 0.1)


@rule
def raise_stakes_to_block(state: State, cards: Cards, survey: Survey) -> None:
    """Raise the stakes where the Mechanical Marquise scores, or where a rival seeks dominance."""
    enemies = state.boards[survey.faction].enemies
    while enemies:
        enemy = lowest_bit(enemies)
        enemies &= enemies - 1
        if enemy == MECHANICAL:
            for clearing in range(CLEARINGS):
                cats, stake = state.map.clearings[clearing].warriors[enemy], survey.stakes[clearing]
                stake.ruling += 1.0 if cats >= GARRISON else 0.1 * cats
                stake.per_attacker += 0.1 * _POINTS_DENIED[min(cats, 6)]
        elif not state.boards[enemy].scoring and not is_vagabond(enemy):
            suit = activated_suit(state, cards, enemy)
            needed = state.boards[enemy].ruled & (CORNERS if suit == BIRD else OF_SUIT[suit])
            for clearing in range(CLEARINGS):
                if has(needed, clearing) and dominates(state, enemy, suit):
                    survey.stakes[clearing].ruling += 6.0
                    survey.stakes[clearing].per_attacker += 0.5


@rule
def worth_of_moving(
    state: State, survey: Survey, origin: int, destination: int, count: int
) -> float:
    worth = reinforcement_worth(survey, origin, -count) + reinforcement_worth(
        survey, destination, count
    )
    if survey.faction != ALLIANCE and has(state.map.holding[Piece.SYMPATHY], destination):
        worth -= OUTRAGE
    return worth


@rule
def best_move(state: State, survey: Survey, action: int) -> tuple[float, int]:
    """The worth of a route, and the number of warriors that gives it."""
    origin, destination = ORIGIN[action - MOVE], DESTINATION[action - MOVE]
    best, best_count = -99.0, 1
    for count in range(1, survey.stakes[origin].warriors + 1):
        worth = worth_of_moving(state, survey, origin, destination, count)
        if worth > best:
            best, best_count = worth, count
    return best, best_count


@rule
def move_worth(state: State, survey: Survey, action: int) -> float:
    return best_move(state, survey, action)[0]


@rule
def expected_hits(
    state: State, attacker: int, defender: int, clearing: int
) -> tuple[float, float, float]:
    """The warriors and the other pieces that an attack can expect to remove, and the hits back."""
    here = state.map.clearings[clearing]
    attack = attack_strength(state, attacker, defender, clearing)
    defence, guards = own_strength(state, defender, clearing), here.warriors[defender]
    assets = here.buildings[defender] + here.tokens[defender]
    extra, higher = extra_hits(state, attacker, defence), defender != ALLIANCE
    if is_vagabond(defender):
        guards = 2
    kills = hits_landed(higher, attack, extra, guards)
    loot = hits_landed(higher, attack, extra, guards + assets) - kills
    return kills / ROLLS, loot / ROLLS, hits_landed(not higher, defence, 0, defence) / ROLLS


@rule
def _piece_worth(state: State, owner: int, clearing: int) -> float:
    """Of an owner's buildings and tokens in a clearing, on average."""
    worth, count = 0.0, 0
    for piece in range(PIECES):
        held = state.map.clearings[clearing].pieces[piece]
        if held > 0 and owner_of(state, piece) == owner:
            worth += held * PIECE_WORTH[piece]
            count += held
    return worth / max(count, 1)


@rule
def attack_worth(state: State, attacker: int, defender: int, clearing: int) -> float:
    kills, loot, losses = expected_hits(state, attacker, defender, clearing)
    here, weight = state.map.clearings[clearing], harm_weight(state, attacker, defender)
    # The Cult's fallen defenders come back as acolytes.
    harm = kills * (0.1 if defender == CULT else WARRIOR)
    if defender == MECHANICAL:
        harm += _POINTS_DENIED[min(here.warriors[defender], 6)] * kills
    elif not state.boards[defender].scoring and here.ruler == defender:
        harm += 1.5 * kills
    if loot > 0:
        harm += loot * _piece_worth(state, defender, clearing)
    worth = loot + weight * harm - WARRIOR * losses
    if is_vagabond(attacker):
        return worth + _infamy(state, attacker, defender, kills + loot) - 0.2 * losses
    if here.buildings[attacker] > 0 and here.warriors[attacker] <= 2:
        worth -= 0.4 * losses
    return worth + (0.3 * kills if here.buildings[attacker] > 0 else 0.0)


@rule
def _infamy(state: State, vagabond: int, defender: int, removed: float) -> float:
    if is_vagabond(defender):
        return 0.0
    if is_hostile(state, vagabond, defender):
        return removed
    friendship = vagabond_of(state, vagabond).relationships[defender]
    swords = own_strength(state, vagabond, 0)
    return 0.6 * swords - (4.0 if friendship == Relationship.ALLIED else 1.8 + 0.4 * friendship)


@rule
def best_attack(state: State, attacker: int, clearing: int) -> tuple[float, int]:
    best, target, targets = -9.0, attacker, defenders(state, attacker, clearing)
    while targets:
        worth = attack_worth(state, attacker, lowest_bit(targets), clearing)
        if worth > best:
            best, target = worth, lowest_bit(targets)
        targets &= targets - 1
    return best, target


@rule
def battle_worth(state: State, attacker: int, clearing: int) -> float:
    return best_attack(state, attacker, clearing)[0]


@weighs(Step.OPTIONAL_MOVE, on_the_map=True)
def optional_move(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return 0.01 if action == PASS else move_worth(state, survey, action)


@weighs(Step.HOW_MANY, on_the_map=True)
def how_many(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if ask.amount != survey.faction:
        return 0.1 * (action - NUMBER)
    return worth_of_moving(state, survey, ask.subject, ask.target, action - NUMBER)


@weighs(Step.OPTIONAL_BATTLE)
def optional_battle(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return 0.1 if action == PASS else battle_worth(state, survey.faction, action - BATTLE)


@weighs(Step.DEFENDER)
def defender(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    worth = attack_worth(state, ask.target, action - FACTION, ask.subject)
    return worth - 5 if ask.target != survey.faction == action - FACTION else worth


@weighs(Step.AMBUSH, Step.FOIL_AMBUSH)
def ambush(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """Keep the card only where it would fell one warrior and save nothing."""
    if action == PASS:
        return 0.6
    battle = state.battle
    here = state.map.clearings[battle.clearing]
    felled = min(2, own_strength(state, battle.attacker.faction, battle.clearing))
    return WARRIOR * felled + 0.4 * (here.buildings[survey.faction] + here.tokens[survey.faction])


@weighs(Step.ENLIST_ARBITER)
def arbiter(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if action == PASS:
        return 0.0
    undefended = own_strength(state, survey.faction, state.battle.clearing) == 0
    return (0.5 if undefended else 0.15) - 0.6 * harm_weight(
        state, survey.faction, action - FACTION
    )


@rule
def _cost_of_hits(state: State, faction: int, hits: int) -> float:
    here = state.map.clearings[state.battle.clearing]
    if is_vagabond(faction):
        return 0.5 * hits
    fallen = min(hits, here.warriors[faction])
    return WARRIOR * fallen + 2.0 * min(
        hits - fallen, here.buildings[faction] + here.tokens[faction]
    )


@weighs(Step.BATTLE_CARDS)
def battle_card(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if action == PASS:
        return 0.0
    attacking = survey.faction == state.battle.attacker.faction
    own = state.battle.attacker if attacking else state.battle.defender
    foe = state.battle.defender if attacking else state.battle.attacker
    if action == USE + Effect.ARMORERS:
        saved = _cost_of_hits(state, own.faction, foe.rolled + foe.extra)
        return saved - _cost_of_hits(state, own.faction, foe.extra) - 0.8
    hits = own.rolled + own.extra
    gain = _cost_of_hits(state, foe.faction, hits + 1) - _cost_of_hits(state, foe.faction, hits)
    if action == USE + Effect.SAPPERS:
        return gain - 0.3
    return gain - (9.0 if state.boards[foe.faction].points >= 27 else 1.0)


@weighs(Step.LOSE_PIECE)
def piece_to_lose(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return -PIECE_WORTH[action - PIECE]


@weighs(Step.TAX_COLLECTOR, Step.SACRIFICE, on_the_map=True)
def warrior_to_spare(
    state: State, cards: Cards, survey: Survey, ask: Pending, action: int
) -> float:
    return reinforcement_worth(survey, action - PLACE, -1)


@weighs(Step.PLACE_RECRUIT, Step.FIRST_WARRIOR, on_the_map=True)
def warrior_to_place(
    state: State, cards: Cards, survey: Survey, ask: Pending, action: int
) -> float:
    return reinforcement_worth(survey, action - PLACE, 1)
