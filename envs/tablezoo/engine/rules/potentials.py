"""From a seat's standing to its potential, or to its progress."""

import math

from ..compiler.rules import rule
from .core import Core


@rule
def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-30.0, log_odds)))


@rule
def expected_return(core: Core, chance: float) -> float:
    """For a seat with this chance to win alone, or with its team."""
    if core.cooperative:
        return chance
    return min(1.0, chance - (1 - chance) / (core.players - 1))


@rule
def lead_progress(core: Core, lead: float, typical: float) -> float:
    """Progress for a lead in points, half of the most at a `typical` lead.

    It is bounded so that no swing of it makes up the gap between a shared win and a loss.
    """
    return 0.45 / max(core.players - 1, 1) * lead / (abs(lead) + typical)
