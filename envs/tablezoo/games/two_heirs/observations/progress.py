"""What `reward="score"` pays along the way."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from ..rules import scoring
from ..rules.state import Cards, State

TYPICAL_LEAD = 15


@rule
def progress(state: State, cards: Cards, seat: int) -> float:
    lead = scoring.score(state, cards, seat) - scoring.score(state, cards, 1 - seat)
    return kit.lead_progress(state.core, lead, TYPICAL_LEAD)
