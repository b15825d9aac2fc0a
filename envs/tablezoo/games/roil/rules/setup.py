"""The start of a hand."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule, tell

from .deck import deal
from .state import Cards, State
from .steps import Step


@rule
def set_up(state: State, cards: Cards) -> None:
    """Begin the first hand, or the next one. The first seat rotates."""
    tell("Hand {} of {} is dealt", state.hands_played + 1, state.hands_to_play)
    deal(state, cards)
    kit.push(state.core, Step.BEGIN_TURN, state.hands_played % state.core.players)
