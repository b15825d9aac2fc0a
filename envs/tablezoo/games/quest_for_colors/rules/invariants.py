"""What holds in every position."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, has, rule

from .state import ACE, NINE, NO_ITEM, RANKS, XP_BOXES, ZERO, Cards, State, Tableau, card_of


@rule
def check(state: State, cards: Cards) -> None:
    tableau, deck = state.tableau, state.deck
    held = state.heroes[0].items | state.heroes[1].items
    for rank in range(RANKS):
        copies = kit.copies_in(deck, rank) + int(has(tableau.placed, rank))
        assert copies == 1, "a card was lost or made"
        item = card_of(state, cards, rank).item
        if item != NO_ITEM and has(state.rewards_taken, rank):
            assert has(held, item), "a found item was lost"
    assert has(tableau.placed, ZERO), "the 0 card is not on the table"
    assert has(tableau.placed, ACE) or deck.slots[0].card == ACE, "the Ace is not at the bottom"
    assert has(tableau.placed, NINE) or not state.nine_cleared, "an unplaced 9 is cleared"
    assert state.fragments - state.kingdom in (0, 1), "a chapter was skipped"
    assert state.retries >= 0, "too many retries were used"
    check_tableau(tableau)
    for seat in range(state.core.players):
        hero = state.heroes[seat]
        assert has(tableau.placed, hero.card), "a hero is off the table"
        assert 0 <= hero.hearts <= cards.max_hearts, "Hearts are out of range"
        assert 0 <= hero.xp <= XP_BOXES, "XP is out of range"
        assert cards.starting_items[state.core.roles[seat]] & ~held == 0, "a starting item was lost"
    alive = state.heroes[0].hearts + state.heroes[1].hearts > 0
    assert alive or state.core.done, "play goes on without Hearts"


@rule
def check_tableau(tableau: Tableau) -> None:
    assert kit.bit_count(tableau.placed) == tableau.count, "the cards in play are miscounted"
    for index in range(tableau.count):
        spot = tableau.spots[tableau.order[index]]
        assert card_at(tableau, spot.row, spot.column) == tableau.order[index], "cards overlap"
        assert spot.right == card_at(tableau, spot.row, spot.column + 1), "a wrong link right"
        assert spot.below == card_at(tableau, spot.row + 1, spot.column), "a wrong link down"
        assert spot.above == card_at(tableau, spot.row - 1, spot.column), "a wrong link up"


@rule
def card_at(tableau: Tableau, row: int, column: int) -> int:
    for rank in range(RANKS):
        spot = tableau.spots[rank]
        if has(tableau.placed, rank) and spot.row == row and spot.column == column:
            return rank
    return NO_CARD
