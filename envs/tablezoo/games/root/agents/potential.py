"""Who is likely to win: a softmax over each faction's prospects, from public facts alone."""

import math
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, bit_count, has, lowest_bit, rule, unit

from ..rules.board import building_sites, in_supply, vagabond_of
from ..rules.components import (
    ALLIANCE,
    CLEARING_SUITS,
    CULT,
    EYRIE,
    FACTIONS,
    MARQUISE,
    MECHANICAL,
    RIVERFOLK,
    SECOND_VAGABOND,
    WINNING_POINTS,
    Column,
    Item,
    Piece,
    Relationship,
    is_vagabond,
)
from ..rules.dominance import activated_suit, dominates
from ..rules.factions.cult import GARDEN_POINTS, gardens
from ..rules.factions.eyrie import ROOST_POINTS, birds_in_decree
from ..rules.factions.items import UNDAMAGED, count_items, undamaged
from ..rules.factions.mechanical import birdsong_points
from ..rules.state import Cards, State
from ..rules.woodland import CLEARINGS


class Term(IntEnum):
    """The measures of a faction's position, each from 0 to 1."""

    POINTS = 0
    LATE_POINTS = 1  # times the leader's progress
    PLAYS_SOON = 2  # also times that progress
    CARDS = 3
    WARRIORS = 4  # on the map
    EXPOSED = 5  # unguarded buildings and tokens
    ECONOMY = 6  # the first of four, which differ by faction


ECONOMY_TERMS = 4
MEASURES = Term.ECONOMY + ECONOMY_TERMS


class FactionWeights(NamedTuple):
    points: float
    late_points: float
    plays_soon: float
    cards: float
    warriors: float
    exposed: float
    economy: tuple[float, float, float, float]
    constant: float


class Weights(NamedTuple):
    """From a multinomial regression of the winner on scripted games with a few random moves."""

    marquise: FactionWeights
    eyrie: FactionWeights
    alliance: FactionWeights
    vagabond: FactionWeights  # for both
    cult: FactionWeights
    riverfolk: FactionWeights
    mechanical: FactionWeights


WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WEIGHTS = kit.read_weights(Weights, WEIGHTS_FILE)
_DOMINANT, _SHORT_OF_DOMINANCE = 0.85, 0.45


@rule
def game_progress(state: State) -> float:
    most = 0
    for board in state.boards:
        most = max(most, board.points)
    return unit(most, WINNING_POINTS)


@rule
def measure(state: State, cards: Cards, faction: int, out: Array[float]) -> None:
    board, warriors, exposed, late = state.boards[faction], 0, 0.0, game_progress(state)
    for here in state.map.clearings:
        warriors += here.warriors[faction]
        assets = here.buildings[faction] + here.tokens[faction]
        if assets > 0:
            foes = sum(here.warriors) - here.warriors[faction]
            exposed += assets * (0.5 + min(foes, 2)) / (1 + here.warriors[faction])
    wait, mover = 0, state.turn.faction
    while mover != faction:
        wait, mover = wait + 1, state.boards[mover].next
    if board.finished:
        out[Term.POINTS] = 1
    elif board.scoring or is_vagabond(faction):
        out[Term.POINTS] = unit(board.points, WINNING_POINTS)
    else:
        dominant = dominates(state, faction, activated_suit(state, cards, faction))
        out[Term.POINTS] = _DOMINANT if dominant else _SHORT_OF_DOMINANCE
    out[Term.LATE_POINTS] = out[Term.POINTS] * late
    out[Term.PLAYS_SOON] = late * (1 - wait / bit_count(state.setting.factions))
    out[Term.CARDS] = unit(board.hand.size + 0.5 * bit_count(board.play_area), 8)
    out[Term.WARRIORS] = warriors / 25
    out[Term.EXPOSED] = unit(exposed, 15)
    economy = _economy(state, faction)
    for index in range(ECONOMY_TERMS):
        out[Term.ECONOMY + index] = min(economy[index], 1.0)


@rule
def _economy(state: State, faction: int) -> tuple[float, float, float, float]:
    count = state.map.count
    if faction == MARQUISE:
        room = min(bit_count(building_sites(state, faction)), 4)
        others = count[Piece.RECRUITER] + 0.5 * count[Piece.WORKSHOP]
        return count[Piece.SAWMILL] / 6, others / 8, count[Piece.WOOD] / 8, room / 4
    if faction == EYRIE:
        return _eyrie_economy(state)
    if faction == ALLIANCE:
        alliance = state.alliance
        bases, sympathy = count[Piece.BASE] / 3, count[Piece.SYMPATHY] / 10
        return bases, sympathy, alliance.supporters.size / 12, alliance.officers / 5
    if faction == CULT:
        best, total = 0, 0
        for suit in range(CLEARING_SUITS):
            best = max(best, GARDEN_POINTS[gardens(state, suit)])
            total += GARDEN_POINTS[gardens(state, suit)]
        return best / 4, total / 10, count[Piece.GARDEN] / 12, state.cult.acolytes / 8
    if faction == RIVERFOLK:
        company = state.riverfolk
        idle, busy = sum(company.funds), sum(company.payments) + sum(company.committed)
        return idle / 16, busy / 16, count[Piece.TRADE_POST] / 9, sum(company.posts_placed) / 9
    if faction == MECHANICAL:
        ruled, team = (
            bit_count(state.boards[faction].ruled),
            state.core.players * state.core.cooperative,
        )
        return birdsong_points(state) / 16, ruled / CLEARINGS, team / 4, 0.0
    vagabond, friendship = vagabond_of(state, faction), 0
    for relationship in vagabond.relationships:
        friendship += 0 if relationship == Relationship.HOSTILE else relationship
    items, swords = count_items(vagabond, UNDAMAGED), undamaged(vagabond, Item.SWORD)
    return items / 12, swords / 3, friendship / 6, sum(vagabond.quests_done) / 8


@rule
def _eyrie_economy(state: State) -> tuple[float, float, float, float]:
    """Income, a Decree that will build, one that will fight, and what turmoil threatens to cost."""
    decree, board, roosts = state.eyrie.decree, state.boards[EYRIE], state.map.count[Piece.ROOST]
    builds, recruits = sum(decree[Column.BUILD]), sum(decree[Column.RECRUIT])
    strain = 0.0
    if builds > in_supply(state, Piece.ROOST) or recruits > board.supply:
        strain = 1.0
    for suit in range(CLEARING_SUITS):
        if decree[Column.RECRUIT][suit] > 0 and state.map.count_by_suit[Piece.ROOST][suit] == 0:
            strain = 1.0
        strain += 0.4 * decree[Column.BUILD][suit] + 0.15 * decree[Column.BATTLE][suit]
    active = recruits + sum(decree[Column.MOVE]) + sum(decree[Column.BATTLE])
    building = 1.0 if builds > 0 and roosts < 7 else 0.0
    cost = min(strain, 1.0) * (2 + birds_in_decree(state)) / 10
    return (ROOST_POINTS[roosts] + roosts) / 12, building, active / 12, cost


@rule
def strength(faction: int, measures: Array[float], weights: Weights) -> float:
    own = weights[faction - (faction >= SECOND_VAGABOND)]
    total = (
        own.constant
        + own.points * measures[Term.POINTS]
        + own.late_points * measures[Term.LATE_POINTS]
        + own.plays_soon * measures[Term.PLAYS_SOON]
        + own.cards * measures[Term.CARDS]
        + own.warriors * measures[Term.WARRIORS]
        + own.exposed * measures[Term.EXPOSED]
    )
    for index in range(ECONOMY_TERMS):
        total += own.economy[index] * measures[Term.ECONOMY + index]
    return total / 100


@rule
def chance_to_win(state: State, own: int, strengths: Array[float]) -> float:
    """A team is as strong as its weakest member. A coalition shares the partner's lot."""
    factions, total, weakest = state.setting.factions, 0.0, 99.0
    for faction in range(FACTIONS):
        if has(factions, faction) and (state.boards[faction].scoring or not is_vagabond(faction)):
            total += math.exp(strengths[faction])
            weakest = weakest if faction == MECHANICAL else min(weakest, strengths[faction])
    if state.core.cooperative:
        return 1 / (1 + math.exp(strengths[MECHANICAL] - weakest))
    if is_vagabond(own) and vagabond_of(state, own).partner >= 0:
        return 0.5 * math.exp(strengths[vagabond_of(state, own).partner]) / total
    return math.exp(strengths[own]) / total


@rule
def estimate(state: State, cards: Cards, seat: int, weights: Weights) -> float:
    measures, strengths = kit.scratch_floats(MEASURES), kit.scratch_floats(FACTIONS)
    factions = state.setting.factions
    while factions:
        faction = lowest_bit(factions)
        factions &= factions - 1
        measure(state, cards, faction, measures)
        strengths[faction] = strength(faction, measures, weights)
    chance = chance_to_win(state, state.setting.faction_at[seat], strengths)
    return kit.expected_return(state.core, chance)


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    return estimate(state, cards, seat, WEIGHTS)
