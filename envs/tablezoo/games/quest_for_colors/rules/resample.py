"""Redrawing the only thing that is hidden: the order of the deck."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from .state import Cards, State


@rule
def resample(state: State, cards: Cards, seat: int) -> None:
    unseen = kit.scratch(kit.Unseen)
    kit.gather(unseen, state.deck, seat)
    kit.redeal_deck(unseen, state.deck, state.core.random)
