"""The score, which is the same for both heroes."""

from tablezoo.engine.kit import rule

from .state import Cards, State


@rule
def score(state: State, cards: Cards, seat: int) -> int:
    return state.fragments
