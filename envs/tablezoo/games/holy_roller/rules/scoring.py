"""The team's score: minus the evil cards in play."""

from tablezoo.engine.kit import rule

from .state import Cards, State


@rule
def score(state: State, cards: Cards, seat: int) -> int:
    return -state.evil_left
