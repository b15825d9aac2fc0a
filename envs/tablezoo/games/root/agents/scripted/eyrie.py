"""The Eyrie grow a Decree that they can keep, and move so that its later columns succeed."""

from tablezoo.engine.kit import Pending, bit_count, has, lowest_bit, rule

from ...rules.actions import BATTLE, BUILD, DECREE, LEADER, MOVE, PASS, PLACE, RECRUIT, SUIT
from ...rules.board import in_supply, neighbours_of_all, placeable
from ...rules.components import BIRD, COLUMNS, EYRIE, SUITS, Column, Leader, Piece
from ...rules.factions.eyrie import BUILD_ROOST, birds_in_decree
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import BY_PATH, CLEARINGS, DESTINATION, OF_SUIT, ORIGIN, SUIT_OF
from ..judgement import Survey, reinforcement_worth, safety
from .hand import cheapest_card
from .warfare import battle_worth, move_worth
from .weighers import weighs

# What one more card brings, by column and by the number of cards already there.
_BENEFIT = (
    (1.9, 1.5, 0.9, 0.4, 0.1),
    (1.6, 0.9, 0.6, 0.4, 0.3),
    (1.5, 1.2, 0.8, 0.5, 0.3),
    (4.0, 1.2, 0.0, 0.0, 0.0),
)


@rule
def _open_for_roosts(state: State) -> int:
    return state.map.open_slots & placeable(state, EYRIE) & ~state.map.holding[Piece.ROOST]


@rule
def _wanted(state: State, column: int, possible: int, secured: int) -> int:
    """The clearings to gain or keep for the sake of a column's unresolved cards."""
    unresolved, wanted = state.eyrie.unresolved[column], 0
    for suit in range(SUITS):
        cards = sum(unresolved) if suit == BIRD else unresolved[suit]
        have = bit_count(secured & OF_SUIT[suit])
        if unresolved[suit] > 0 and have <= cards:
            wanted |= OF_SUIT[suit] & (possible if have < cards else secured)
    return wanted


@rule
def set_stakes(state: State, cards: Cards, survey: Survey) -> None:
    board, sites = state.boards[EYRIE], _open_for_roosts(state)
    to_build = _wanted(state, Column.BUILD, sites, sites & board.ruled)
    to_battle = _wanted(state, Column.BATTLE, survey.enemy_held, survey.enemy_held & board.occupied)
    battles = sum(state.eyrie.decree[Column.BATTLE]) > 0
    for clearing in range(CLEARINGS):
        stake, suit = survey.stakes[clearing], SUIT_OF[clearing]
        stake.ruling = 3.0 if has(to_build, clearing) else 0.5 if has(sites, clearing) else 0.2
        if has(to_battle, clearing):
            stake.presence = 1.6
        if state.eyrie.decree[Column.MOVE][suit] > 0:
            stake.presence += 0.15
        if stake.assets > 0 or has(to_build, clearing):
            stake.guards = 1 + min(stake.threat, 3)
            stake.per_guard = 0.35
        if battles and has(survey.enemy_held, clearing):
            stake.per_attacker = 0.1 + 0.12 * min(stake.loot, 3)
        # A lone warrior among many enemies is only a gift to them.
        stake.presence -= 0.2 * min(stake.foes, 3) if stake.assets == 0 else 0.0
        stake.per_warrior = 0.04 * bit_count(BY_PATH[clearing] & (sites | survey.enemy_held))


@rule
def _reach(state: State, survey: Survey) -> tuple[int, int]:
    """The clearings that this turn's moves could enter, and those that they could rule."""
    board, recruits = state.boards[EYRIE], sum(state.eyrie.decree[Column.RECRUIT])
    entered, ruled, origins = board.occupied, board.ruled, board.occupied & board.ruled
    while origins and sum(state.eyrie.decree[Column.MOVE]) > 0:
        origin = lowest_bit(origins)
        origins &= origins - 1
        stake, beside = survey.stakes[origin], BY_PATH[origin]
        force = stake.warriors + (recruits - 1 if stake.assets > 0 else 0)
        entered |= beside
        while beside:
            there = survey.stakes[lowest_bit(beside)]
            if force + there.warriors >= there.to_rule:
                ruled |= beside & -beside
            beside &= beside - 1
    return entered, ruled


@rule
def _recruit_risk(state: State, survey: Survey, suit: int) -> float:
    roosts = state.map.holding[Piece.ROOST] & OF_SUIT[suit]
    if roosts == 0 and suit != BIRD:
        return 1.0
    each_turn = sum(state.eyrie.decree[Column.RECRUIT]) + 1
    each_turn *= 2 if state.eyrie.leader == Leader.CHARISMATIC else 1
    turns = state.boards[EYRIE].supply / each_turn
    risk = (
        1.0 if turns < 1 else 0.6 if turns < 2 else 0.3 if turns < 3 else 0.1 if turns < 4 else 0.0
    )
    return risk + (0.0 if suit == BIRD else 0.08 / bit_count(roosts))


@rule
def _move_risk(state: State, survey: Survey, suit: int) -> float:
    board, cards = state.boards[EYRIE], state.eyrie.decree[Column.MOVE][suit] + 1
    origins = (
        board.occupied
        & OF_SUIT[suit]
        & (board.ruled | neighbours_of_all(state, EYRIE, board.ruled))
    )
    if suit == BIRD:
        return 0.0 if origins else 0.8
    if origins == 0:
        return 0.8
    homes = bit_count(origins & state.map.holding[Piece.ROOST])
    return 0.14 * cards / (bit_count(origins) + homes)


@rule
def _battle_risk(state: State, survey: Survey, suit: int) -> float:
    decree, occupied = state.eyrie.decree, state.boards[EYRIE].occupied
    fronts = _reach(state, survey)[0] & survey.enemy_held & OF_SUIT[suit]
    cards = 1 + (sum(decree[Column.BATTLE]) if suit == BIRD else decree[Column.BATTLE][suit])
    chances = min(bit_count(fronts), bit_count(fronts & occupied) + sum(decree[Column.MOVE]))
    if chances < cards:
        return 1.0 if chances == 0 else 0.55
    return (0.03 if suit == BIRD else 0.22) * cards + (0.12 if chances == cards else 0.0)


@rule
def _build_risk(state: State, survey: Survey, suit: int) -> float:
    cards, left = sum(state.eyrie.decree[Column.BUILD]) + 1, in_supply(state, Piece.ROOST)
    sites = bit_count(_reach(state, survey)[1] & _open_for_roosts(state) & OF_SUIT[suit])
    if min(sites, left) < cards:
        return 1.0
    return (
        (0.15 if suit == BIRD else 0.45) + 0.35 * (cards - 1) + (0.4 if left < 2 * cards else 0.0)
    )


@rule
def decree_risk(state: State, survey: Survey, suit: int, column: int) -> float:
    """A guess at the chance that one more card soon causes turmoil."""
    if column == Column.RECRUIT:
        return min(1.0, _recruit_risk(state, survey, suit))
    if column == Column.MOVE:
        return min(1.0, _move_risk(state, survey, suit))
    if column == Column.BATTLE:
        return min(1.0, _battle_risk(state, survey, suit))
    return min(1.0, _build_risk(state, survey, suit))


@weighs(Step.ADD_TO_DECREE, on_the_map=True)
def addition(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if action == PASS:
        return 0.2
    suit, column = (action - DECREE) // COLUMNS, (action - DECREE) % COLUMNS
    decree, turmoil = state.eyrie.decree, 3.0 + 0.6 * birds_in_decree(state)
    worth = _BENEFIT[column][min(sum(decree[column]), 4)]
    worth -= turmoil * decree_risk(state, survey, suit, column)
    doomed = sum(decree[Column.BUILD]) > in_supply(state, Piece.ROOST)
    if suit == BIRD and (doomed or sum(decree[Column.RECRUIT]) > state.boards[EYRIE].supply):
        worth -= 1.5
    return worth - 0.5 * cheapest_card(state, cards, EYRIE, state.boards[EYRIE].hand, 1 << suit)


@weighs(Step.LEADER)
def leader(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    roosts, supply = state.map.count[Piece.ROOST], state.boards[EYRIE].supply
    if action == LEADER + Leader.DESPOT:
        return 2.0 if roosts <= 3 else 0.5 if roosts <= 5 else -1.0
    if action == LEADER + Leader.CHARISMATIC:
        return 1.5 if supply >= 8 and roosts > 1 else 0.0
    if action == LEADER + Leader.COMMANDER:
        return 1.3 if supply <= 10 else 0.3
    return 1.0 if supply >= 3 else -0.5


@weighs(Step.NEW_ROOST, on_the_map=True)
def new_roost(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return -0.3 * survey.stakes[action - PLACE].threat


@rule
def _order_of_cards(state: State, column: int, clearing: int) -> float:
    """Suited cards go first, while there is still a way to resolve them."""
    return 0.8 if state.eyrie.unresolved[column][SUIT_OF[clearing]] > 0 else 0.0


@weighs(Step.RESOLVE_DECREE, on_the_map=True)
def resolution(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """Every action gets 2, so that only a good card option comes before it."""
    moves = state.eyrie.unresolved[Column.MOVE]
    if action == PASS:
        return 0.0
    if action < BATTLE:
        origin, destination = ORIGIN[action - MOVE], DESTINATION[action - MOVE]
        stranded = state.boards[EYRIE].occupied & OF_SUIT[SUIT_OF[destination]] == 0
        rescue = 2.0 if stranded and moves[SUIT_OF[destination]] > 0 else 0.0
        return (
            2
            + move_worth(state, survey, action)
            + _order_of_cards(state, Column.MOVE, origin)
            + rescue
        )
    if action < RECRUIT:
        clearing = action - BATTLE
        worth = battle_worth(state, EYRIE, clearing) + _order_of_cards(
            state, Column.BATTLE, clearing
        )
        stake = survey.stakes[clearing]
        if stake.ruling > 2 and stake.warriors < stake.to_rule:
            worth += 1.0
        return 2 + worth
    if action < BUILD:
        clearing = action - RECRUIT
        must_leave = moves[SUIT_OF[clearing]] > survey.stakes[clearing].warriors
        return 2 + reinforcement_worth(survey, clearing, 1) + (0.8 if must_leave else 0.0)
    site = action - BUILD_ROOST
    novel = state.map.count_by_suit[Piece.ROOST][SUIT_OF[site]] == 0
    worth = 0.5 * safety(survey.stakes[site]) + (0.3 if novel else 0.0)
    return 2 + worth + _order_of_cards(state, Column.BUILD, site)


@weighs(Step.WHICH_DECREE_CARD)
def which_card(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return -3.0 if action == SUIT + BIRD else 0.0
