"""What `reward="score"` pays along the way."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from ..rules.scoring import score
from ..rules.state import Cards, State

# About the winner's margin in a hand between two scripted players.
_TYPICAL_LEAD = 30


@rule
def progress(state: State, cards: Cards, seat: int) -> float:
    best = 0
    for other in range(state.core.players):
        if other != seat:
            best = max(best, score(state, cards, other))
    return kit.lead_progress(state.core, score(state, cards, seat) - best, _TYPICAL_LEAD)
