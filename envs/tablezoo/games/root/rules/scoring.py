"""Victory points, and the end of a game."""

from tablezoo.engine import kit
from tablezoo.engine.kit import has, rule, tell

from .components import FACTIONS, MECHANICAL, NONE, VAGABOND, WINNING_POINTS
from .state import Cards, State
from .steps import Step, push

CAMPAIGN_GAMES, CAMPAIGN_HEAD_START = 10, 3


@rule
def score(state: State, cards: Cards, seat: int) -> int:
    return state.boards[state.setting.faction_at[seat]].points


@rule
def add_points(state: State, faction: int, points: int) -> None:
    """Change a score without ending the game, for points that several factions gain at once."""
    board = state.boards[faction]
    change = max(points, -board.points)
    if change != 0 and board.scoring and not state.decided:
        board.points += change
        board.finished = board.finished or board.points >= WINNING_POINTS
        tell("{faction} {scores} and has {}", faction, change, board.points)


@rule
def score_points(state: State, faction: int, points: int) -> None:
    add_points(state, faction, points)
    if state.boards[faction].finished:
        check_victory(state)


@rule
def check_victory(state: State) -> None:
    """R6.1 and R16.1: a tie goes to the first in turn order, from the faction taking the turn."""
    if state.decided:
        return
    if state.core.cooperative:
        _check_team(state)
        return
    faction = state.turn.faction
    for _ in range(state.core.players + 1):
        if state.boards[faction].finished:
            win(state, faction)
            return
        faction = state.boards[faction].next


@rule
def win(state: State, winner: int) -> None:
    tell("{faction} wins", winner)
    factions = 1 << winner
    # Twice over, since one Vagabond's partner may be the other.
    for index in range(4):
        partner = state.vagabonds[index % 2].partner
        if partner != NONE and has(factions, partner):
            factions |= 1 << VAGABOND + index % 2
    seats = 0
    for seat in range(state.core.players):
        if has(factions, state.setting.faction_at[seat]):
            seats |= 1 << seat
    state.decided = True
    kit.end_with_winners(state.core, seats)


@rule
def _check_team(state: State) -> None:
    team = True
    for seat in range(state.core.players):
        team = team and state.boards[state.setting.faction_at[seat]].finished
    if state.boards[MECHANICAL].finished and (not team or state.turn.faction == MECHANICAL):
        tell("{faction} wins", MECHANICAL)
        state.decided = True
        kit.end_together(state.core, False)
    elif team:
        _team_wins(state)


@rule
def _team_wins(state: State) -> None:
    """R16.5: in a campaign each player picks a card to keep, and the next game begins."""
    setting = state.setting
    tell("The team wins")
    setting.games_won += 1
    if setting.campaign and setting.games_won < CAMPAIGN_GAMES:
        kit.reward_team(state.core, 1)
        kit.drop_pending(state.core)
        push(state, Step.NEW_GAME, MECHANICAL)
        for faction in range(FACTIONS - 1, -1, -1):
            if faction != MECHANICAL and has(setting.factions, faction):
                push(state, Step.CARRY_CARD, faction)
    else:
        kit.end_together(state.core, True)
    state.decided = True
