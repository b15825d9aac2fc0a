"""The start of an adventure."""

from tablezoo.engine.kit import rule

from .state import Cards, State
from .turn import begin_chapter, restore_hearts


@rule
def set_up(state: State, cards: Cards) -> None:
    for seat in range(state.core.players):
        state.heroes[seat].items = cards.starting_items[state.core.roles[seat]]
    restore_hearts(state)
    begin_chapter(state)
