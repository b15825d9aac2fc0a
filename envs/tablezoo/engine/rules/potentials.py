"""From a seat's standing to its potential."""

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
