"""The cards that a chapter cannot be finished without, and where to look for them."""

from tablezoo.engine.kit import NO_CARD, has, rule

from ..rules.exploration import free_spaces
from ..rules.resolution import meets_condition
from ..rules.state import ACE, NINE, RANKS, Cards, State, Tableau, card_of


@rule
def next_objective(state: State, cards: Cards, items: int, nine_cleared: bool) -> int:
    """The Ace, else the 9, else the card that gives what the 9 needs, and so on."""
    if nine_cleared:
        return ACE
    rank = NINE
    while not meets_condition(card_of(state, cards, rank), rank, items, False):
        source = cards.source[state.kingdom][card_of(state, cards, rank).needs]
        if source == NO_CARD:
            break
        rank = source
    return rank


@rule
def team_objective(state: State, cards: Cards) -> int:
    items = state.heroes[0].items | state.heroes[1].items
    return next_objective(state, cards, items, state.nine_cleared)


@rule
def frontier(tableau: Tableau) -> int:
    """The cards that a hero could explore from."""
    ranks = 0
    if tableau.count < RANKS:
        for index in range(tableau.count):
            if free_spaces(tableau, tableau.order[index]) > 0:
                ranks |= 1 << tableau.order[index]
    return ranks


@rule
def goals_for(tableau: Tableau, objective: int) -> int:
    """The objective if it is in play, and otherwise wherever one can look for it."""
    return 1 << objective if has(tableau.placed, objective) else frontier(tableau)
