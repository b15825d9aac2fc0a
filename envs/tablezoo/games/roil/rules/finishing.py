"""Which cards can follow, so that neither a new court nor an Accord is ever left unfinished.

A finish is a way to lay the cards that must follow: up to three cards in a new court, or the Royal
at an Accord's open end. Each search returns the fewest rows that a finish leaves skipped, or
NO_FINISH, and stops at the first finish that skips no more than `enough`. Cards are named by their
index in the hand, and `first` and `second` are the ones already used.
"""

from tablezoo.engine import kit
from tablezoo.engine.kit import Pile, rule

from .grid import GAPS, Grid, faces_at, faces_in, open_end, places, put
from .state import ACCORD, ROW_OF, ROYAL_ROW, SMALLEST_COURT, Card, Cards

ANY_FINISH = 8
NO_FINISH = 9
UNUSED = -1


@rule
def finish_with(grid: Grid, cards: Cards, hand: Pile, index: int, enough: int) -> int:
    """The best finish that goes on with one card of the hand, wherever it is laid."""
    card = cards.card[hand.slots[index].card]
    best, columns = NO_FINISH, places(grid, card.tier)
    while columns and best > enough:
        column = kit.lowest_bit(columns)
        columns &= columns - 1
        faces = faces_at(grid, ROW_OF[card.tier], column)
        for way in range(card.ways):
            if best > enough and faces >> card.face[way] & 1:
                best = min(best, finish_at(grid, cards, hand, card, column, way, index, enough))
    return best


@rule
def finish_at(
    grid: Grid, cards: Cards, hand: Pile, card: Card, column: int, way: int, first: int, enough: int
) -> int:
    """The best finish after laying a card in a place where it aligns."""
    after = kit.scratch(Grid)
    kit.copy(after, grid)
    put(after, card.tier, column, card.face[way])
    if after.size == 1:
        return _two_more(after, cards, hand, first, enough)
    if after.size < SMALLEST_COURT or open_end(after):
        return _one_more(after, cards, hand, first, UNUSED, NO_FINISH, enough)
    return int(GAPS[after.rows])


@rule
def _two_more(grid: Grid, cards: Cards, hand: Pile, first: int, enough: int) -> int:
    best, after = NO_FINISH, kit.scratch(Grid)
    for second in range(hand.size):
        card = cards.card[hand.slots[second].card]
        row = ROW_OF[card.tier]
        if second == first or card.ways == 0 or GAPS[grid.rows | 1 << row] >= best:
            continue
        columns = places(grid, card.tier)
        while columns:
            column = kit.lowest_bit(columns)
            columns &= columns - 1
            faces = faces_at(grid, row, column)
            for way in range(card.ways):
                if faces >> card.face[way] & 1:
                    kit.copy(after, grid)
                    put(after, card.tier, column, card.face[way])
                    best = _one_more(after, cards, hand, first, second, best, enough)
                    if best <= enough:
                        return best
    return best


@rule
def _one_more(
    grid: Grid, cards: Cards, hand: Pile, first: int, second: int, best: int, enough: int
) -> int:
    for index in range(hand.size):
        card = cards.card[hand.slots[index].card]
        gaps = GAPS[grid.rows | 1 << ROW_OF[card.tier]]
        if gaps >= best or index in (first, second) or not faces_in(grid, card.tier) & card.faces:
            continue
        if card.tier != ACCORD or _accord_closes(grid, cards, hand, card, first, second):
            best = gaps
            if best <= enough:
                break
    return best


@rule
def _accord_closes(
    grid: Grid, cards: Cards, hand: Pile, accord: Card, first: int, second: int
) -> bool:
    royals, after = 0, kit.scratch(Grid)
    for index in range(hand.size):
        card = cards.card[hand.slots[index].card]
        if card.tier == ROYAL_ROW and index not in (first, second):
            royals |= card.faces
    columns = places(grid, ACCORD)
    while columns:
        column = kit.lowest_bit(columns)
        columns &= columns - 1
        for way in range(accord.ways):
            if faces_at(grid, ROYAL_ROW, column) >> accord.face[way] & 1:
                kit.copy(after, grid)
                put(after, ACCORD, column, accord.face[way])
                if not open_end(after) or faces_in(after, ROYAL_ROW) & royals:
                    return True
    return False
