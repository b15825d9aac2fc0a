"""What `reward="score"` pays for: less evil between the team and a clear table."""

from tablezoo.engine.kit import rule

from ..rules.state import Cards, State
from ..rules.vocabulary import Phase
from .clock import waves_to_come

PER_CARD = 0.1


@rule
def progress(state: State, cards: Cards, seat: int) -> float:
    """Minus a tenth for each evil card that is in play or is still due.

    A win leaves at most four cards, so it totals more than any loss. Counting the cards defeated
    would not do: a long loss can defeat more than a quick win, and reshuffled evil has no end.
    """
    due = 0
    if state.phase != Phase.FINAL_BATTLE:
        due = waves_to_come(state) if cards.reshuffle else state.evil_deck.size
        if cards.reshuffle and state.core.forfeited:
            # Giving up must not be a way to escape the evil that every turn would bring.
            for evil in range(cards.evil_kinds):
                due += state.stacks[evil].to_come + state.stacks[evil].discarded
    return -PER_CARD * (state.evil_left + due)
