"""What holds in every position."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from .collapse import Groups, find_groups
from .courts import fill_grid
from .grid import BELOW, LEFT, Grid, span
from .state import COLUMNS, KINDS, ROYAL_ROW, TIERS, Cards, State, points_of
from .steps import Step


@rule
def check(state: State, cards: Cards) -> None:
    _check_cards(state, cards)
    for seat in range(state.core.players):
        _check_court(state, cards, seat)


@rule
def _check_cards(state: State, cards: Cards) -> None:
    copies = kit.scratch_ints(KINDS)
    kit.count_cards(copies, state.deck)
    for hand in state.hands:
        kit.count_cards(copies, hand)
    for index in range(state.laid_count):
        copies[cards.card_of[state.laid[index]]] += 1
    if state.held != kit.NO_CARD:
        copies[state.held] += 1
    for card in range(KINDS):
        expected = cards.card[card].copies[state.expansion]
        assert copies[card] + state.discards[card] == expected, "a card was lost or made"
    assert sum(state.discards) == state.discard_count, "the discards are miscounted"


@rule
def _check_court(state: State, cards: Cards, seat: int) -> None:
    court, grid, points = state.courts[seat], kit.scratch(Grid), 0
    assert fill_grid(state, cards, seat, grid), "two colours meet in a court"
    for index in range(court.first, court.first + court.size):
        assert state.pieces[state.laid[index]].seat == seat, "a piece is in the wrong court"
        points += points_of(state, cards, cards.card_of[state.laid[index]])
    assert points == court.points, "a court's points are miscounted"
    cells = 0
    for row in range(1, TIERS):
        cells += kit.bit_count(grid.taken[row])
    assert cells == court.size, "two cards share a place"
    assert court.width <= COLUMNS, "a court is too wide"
    step = kit.current(state.core).step
    if court.size == 0 or state.core.truncated or step in (Step.BUILD, Step.PLACE, Step.KEEP):
        return
    groups = kit.scratch(Groups)
    find_groups(state, cards, seat, groups)
    assert groups.group[0].size == court.size, "a court is not one group of three or more"
    assert span(grid) == ((1 << court.width) - 1) << LEFT, "a court does not start at column 1"
    for row in range(1, TIERS):
        assert (grid.taken[row] != 0) == (court.rows >> row & 1 == 1), "an empty row has a rank"
    under_royals = grid.taken[BELOW[grid.rows][ROYAL_ROW]]
    assert under_royals & grid.accords == 0, "an Accord touches a minor card"
