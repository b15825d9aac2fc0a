"""What `reward="score"` pays along the way."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from ..rules.components import MECHANICAL, WINNING_POINTS
from ..rules.state import Cards, State
from .economy import leading_rival, share_of_victory

TYPICAL_LEAD, PER_TEAM_POINT = 10, 0.1


@rule
def progress(state: State, cards: Cards, seat: int) -> float:
    if state.core.cooperative:
        return PER_TEAM_POINT * WINNING_POINTS * _games_completed(state, cards)
    own = state.setting.faction_at[seat]
    rival = leading_rival(state, cards, own)
    lead = share_of_victory(state, cards, own) - share_of_victory(state, cards, rival)
    return kit.lead_progress(state.core, WINNING_POINTS * lead, TYPICAL_LEAD)


@rule
def _games_completed(state: State, cards: Cards) -> float:
    """The games that the team has won, and the share of this one's points that it has scored."""
    shares = 0.0
    for seat in range(state.core.players):
        shares += share_of_victory(state, cards, state.setting.faction_at[seat])
    beaten_to_it = state.boards[MECHANICAL].finished and state.turn.faction == MECHANICAL
    if state.decided and shares == state.core.players and not beaten_to_it:
        return float(state.setting.games_won)  # which already counts this game
    return state.setting.games_won + shares / state.core.players
