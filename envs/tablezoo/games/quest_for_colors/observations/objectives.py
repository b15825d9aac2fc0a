"""The cards that a chapter cannot be finished without, and where to look for them."""

from tablezoo.engine.kit import NO_CARD, has, rule

from ..rules.exploration import free_spaces
from ..rules.resolution import meets_condition
from ..rules.state import ACE, NINE, NO_ITEM, RANKS, Cards, State, Tableau, card_of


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
def team_items(state: State) -> int:
    return state.heroes[0].items | state.heroes[1].items


@rule
def team_objective(state: State, cards: Cards) -> int:
    return next_objective(state, cards, team_items(state), state.nine_cleared)


@rule
def objectives_of(cards: Cards, kingdom: int, items: int) -> int:
    """The ranks that heroes with these items must land on to finish a kingdom from its start."""
    ranks, rank = 1 << ACE, NINE
    while rank != NO_CARD and not has(ranks, rank):
        ranks |= 1 << rank
        needs = cards.kingdoms[kingdom][rank].needs
        rank = NO_CARD if needs == NO_ITEM or has(items, needs) else cards.source[kingdom][needs]
    return ranks


@rule
def objectives_left(state: State, cards: Cards) -> int:
    if state.nine_cleared:
        return 1 << ACE
    return objectives_of(cards, state.kingdom, team_items(state))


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
