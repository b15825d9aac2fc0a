"""An estimate of who will win, and the summary that networks read."""

import math

from tablezoo.engine.kit import rule

from .judgement import missing_in
from .state import Cards, State, score


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    total, own = 0.0, 0.0
    for other in range(state.core.players):
        gap = score(state, cards, other) - score(state, cards, seat)
        odds = math.exp(min(0.06 * gap - 0.2 * missing_in(cards, state.courts[other]), 20.0))
        total += odds
        own = odds if other == seat else own
    return own / total - (1 - own / total) / (state.core.players - 1)
