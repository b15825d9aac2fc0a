"""Who is likely to win: a softmax over each faction's prospects, from public facts alone."""

import math

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, bit_count, constant, has, lowest_bit, rule, unit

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

# A faction's position, each from 0 to 1: points; points times the leader's progress; how soon it
# plays, times that progress; cards; warriors on the map; unguarded pieces; and four measures of its
# own engine.
MEASURES = 10


# In hundredths: each faction's weight for its MEASURES, and then its constant. They come from a
# multinomial regression of the winner on positions of scripted games with a few random moves.
WEIGHTS = constant(
    [
        [337, 813, 242, 101, 159, -103, 143, 217, 54, 110, -76],
        [168, 937, 300, 78, 155, -294, 279, 36, 130, -298, 55],
        [473, 462, 235, 120, 247, 177, 52, 62, 371, 156, 17],
        [460, 796, 261, 95, 0, 0, 230, 68, -7, 70, -30],
        [460, 796, 261, 95, 0, 0, 230, 68, -7, 70, -30],
        [243, 784, 267, 228, 231, -171, -152, 283, 224, 59, 114],
        [575, 672, 112, 59, 145, 276, 352, 458, -345, 188, -61],
        [471, 760, 204, 0, 189, 25, 282, 421, 591, 0, -19],
    ]
)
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
        out[0] = 1
    elif board.scoring or is_vagabond(faction):
        out[0] = unit(board.points, WINNING_POINTS)
    else:
        dominant = dominates(state, faction, activated_suit(state, cards, faction))
        out[0] = _DOMINANT if dominant else _SHORT_OF_DOMINANCE
    out[1] = out[0] * late
    out[2] = late * (1 - wait / bit_count(state.setting.factions))
    out[3] = unit(board.hand.size + 0.5 * bit_count(board.play_area), 8)
    out[4] = warriors / 25
    out[5] = unit(exposed, 15)
    economy = _economy(state, faction)
    out[6], out[7] = min(economy[0], 1.0), min(economy[1], 1.0)
    out[8], out[9] = min(economy[2], 1.0), min(economy[3], 1.0)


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
def strength(faction: int, measures: Array[float]) -> float:
    total = float(WEIGHTS[faction][MEASURES])
    for index in range(MEASURES):
        total += WEIGHTS[faction][index] * measures[index]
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
def potential(state: State, cards: Cards, seat: int) -> float:
    measures, strengths = kit.scratch_floats(MEASURES), kit.scratch_floats(FACTIONS)
    factions = state.setting.factions
    while factions:
        faction = lowest_bit(factions)
        factions &= factions - 1
        measure(state, cards, faction, measures)
        strengths[faction] = strength(faction, measures)
    chance = chance_to_win(state, state.setting.faction_at[seat], strengths)
    return kit.expected_return(state.core, chance)
