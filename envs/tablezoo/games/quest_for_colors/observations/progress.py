"""What `reward="score"` pays along the way: objectives reached, less turns that led nowhere."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from ..rules.state import Cards, State
from .objectives import objectives_left, objectives_of

PER_OBJECTIVE = 0.1
# All repeats together cost less than this, and so less than a win pays. The first costs 0.02.
MOST_FOR_REPEATS, REPEATS_FOR_HALF = 0.5, 24


@rule
def progress(state: State, cards: Cards, seat: int) -> float:
    """Only repeats are charged, not every turn, so that neither haste nor giving up pays."""
    core, starting_items, reached = state.core, 0, 0
    for player in range(core.players):
        starting_items |= cards.starting_items[core.roles[player]]
    for kingdom in range(state.kingdom + 1):
        reached += kit.bit_count(objectives_of(cards, kingdom, starting_items))
    if state.fragments == state.kingdom:
        reached -= kit.bit_count(objectives_left(state, cards))
    wasted = state.repeats / (state.repeats + REPEATS_FOR_HALF)
    return PER_OBJECTIVE * reached - MOST_FOR_REPEATS * wasted
