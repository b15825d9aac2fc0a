"""The Marquise builds whenever she can, sawmills first, and marches to guard and gain sites."""

from tablezoo.engine.kit import Pending, bit_count, has, rule

from ...rules.actions import (
    BATTLE,
    BUILD,
    CARD,
    EXTRA_ACTION,
    OVERWORK,
    PASS,
    PLACE,
    RECRUIT,
    RECRUIT_ALL,
)
from ...rules.board import building_sites, in_supply
from ...rules.components import BIRD, MARQUISE, WINNING_POINTS, Effect, Piece, matching
from ...rules.factions.marquise import BUILD_POINTS, BUILDING_KINDS, WOOD_COST, supply_line, wood_in
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import BY_PATH, CLEARINGS, SUIT_OF
from ..judgement import Survey, safety
from .hand import card_worth, cheapest_card
from .warfare import WARRIOR, battle_worth, move_worth
from .weighers import weighs

# What a building yields later, by how many of its kind she has.
_YIELD = (
    (3.5, 2.6, 2.0, 1.2, 0.5, 0.2),
    (0.8, 0.2, 0.0, 0.0, 0.0, 0.0),
    (2.5, 1.9, 2.0, 0.8, 0.8, 0.2),
)


@rule
def set_stakes(state: State, cards: Cards, survey: Survey) -> None:
    cramped = bit_count(building_sites(state, MARQUISE)) <= 2
    for clearing in range(CLEARINGS):
        here, stake = state.map.clearings[clearing], survey.stakes[clearing]
        stake.ruling = 0.25 + 0.25 * min(stake.assets, 3)
        if here.free_slots > 0:
            stake.ruling += 0.9 if cramped else 0.25
        if stake.assets > 0:
            stake.guards = 1 + stake.threat
            stake.per_guard = 0.1 + 0.07 * min(stake.assets, 4)
        if stake.loot > 0:
            stake.per_attacker = 0.3 if stake.foes <= 1 else 0.15
            stake.presence = 0.5 if stake.foes == 0 else 0.0
        stake.per_warrior = 0.03 * min(stake.threat, 3)


@rule
def _site_worth(state: State, cards: Cards, survey: Survey, piece: int, site: int) -> float:
    """Recruiters belong at the front, and workshops where they can craft what she holds."""
    stake = survey.stakes[site]
    if piece == Piece.RECRUITER:
        return 0.3 * safety(stake) + 0.1 * min(stake.threat, 2) + 0.04 * bit_count(BY_PATH[site])
    worth = 0.5 * safety(stake) - 0.1 * min(stake.threat, 3)
    if piece == Piece.WORKSHOP:
        hand, suit = state.boards[MARQUISE].hand, SUIT_OF[site]
        have = state.map.count_by_suit[Piece.WORKSHOP][suit]
        for index in range(hand.size):
            kind = cards.kinds[hand.slots[index].card]
            if kind.effect == Effect.ITEM and kind.cost[suit] == have + 1:
                worth += 0.4 * kind.points * min(state.shared.item_supply[kind.item], 1)
    return worth


@weighs(Step.FIRST_BUILDING, on_the_map=True)
def first_building(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    site = (action - BUILD) % CLEARINGS
    sheltered = ask.subject == Piece.SAWMILL and has(state.map.holding[Piece.KEEP], site)
    return _site_worth(state, cards, survey, ask.subject, site) + (1.0 if sheltered else 0.0)


@rule
def _overwork_worth(state: State, cards: Cards, clearing: int) -> float:
    line = supply_line(state, clearing)
    wood, worth = wood_in(state, line), 0.9
    if building_sites(state, MARQUISE) & line == 0:
        worth = 0.2
    elif state.turn.actions > 1:
        for piece in range(BUILDING_KINDS):
            if in_supply(state, piece) > 0 and WOOD_COST[state.map.count[piece]] == wood + 1:
                worth = max(worth, 1.2 + 0.6 * BUILD_POINTS[piece][state.map.count[piece]])
    hand = state.boards[MARQUISE].hand
    return worth - cheapest_card(state, cards, MARQUISE, hand, matching(SUIT_OF[clearing]))


@weighs(Step.MARQUISE_DAYLIGHT, on_the_map=True)
def daylight(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    board = state.boards[MARQUISE]
    if action == PASS:
        return 0.0
    if action < BATTLE:
        return 1.2 * move_worth(state, survey, action)
    if action < RECRUIT:
        return battle_worth(state, MARQUISE, action - BATTLE)
    if action < RECRUIT_ALL:
        piece, site = (action - BUILD) // CLEARINGS, (action - BUILD) % CLEARINGS
        if board.points + BUILD_POINTS[piece][state.map.count[piece]] >= WINNING_POINTS:
            return 20.0
        built, time_left = state.map.count[piece], max(0.0, 1 - board.points / WINNING_POINTS)
        worth: float = 1.5 + BUILD_POINTS[piece][built] - 0.5 * WOOD_COST[built]
        return (
            worth
            + time_left * _YIELD[piece][built]
            + _site_worth(state, cards, survey, piece, site)
        )
    if action == RECRUIT_ALL:
        return 0.3 + WARRIOR * min(state.map.count[Piece.RECRUITER], board.supply)
    if action == EXTRA_ACTION:
        if state.turn.actions > 0:
            return -1.0
        return 1.15 - cheapest_card(state, cards, MARQUISE, board.hand, 1 << BIRD)
    return _overwork_worth(state, cards, action - OVERWORK)


@weighs(Step.PLACE_WOOD, Step.PAY_WOOD, on_the_map=True)
def wood(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """Store wood where it is safe, and spend first what is exposed."""
    worth = 0.3 * safety(survey.stakes[action - PLACE])
    return worth if ask.step == Step.PLACE_WOOD else -worth


@weighs(Step.FIELD_HOSPITALS)
def hospitals(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if action == PASS:
        return 0.0
    return 0.37 * ask.amount - card_worth(state, cards, MARQUISE, action - CARD)


@weighs(Step.CORNER)
def corner(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """For every faction: the corner with the most room in and around it."""
    room = 0
    for clearing in range(CLEARINGS):
        if has(BY_PATH[action - PLACE] | 1 << action - PLACE, clearing):
            room += state.map.clearings[clearing].free_slots
    return 0.2 * room
