"""Keep track of the pieces in each court, and of all that follows from them."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from .grid import LEFT, Grid, colour_of, find_fits, put, touching
from .state import ACCORD, MINOR_ROWS, NO_PIECE, ROW_OF, ROYAL_ROW, TOWER, Cards, State, points_of


@rule
def add_piece(
    state: State, cards: Cards, seat: int, card: int, rank: int, column: int, way: int
) -> None:
    """Put a card in a court. Call `refresh` once the court has its new shape."""
    number = cards.card[card].first_piece
    while state.pieces[number].column != 0:
        number += 1
    piece, court = state.pieces[number], state.courts[seat]
    piece.seat = seat
    piece.rank = rank
    piece.column = column
    piece.way = way
    end = court.first + court.size
    for index in range(state.laid_count, end, -1):
        state.laid[index] = state.laid[index - 1]
    state.laid[end] = number
    court.rows |= 1 << ROW_OF[rank]
    _resize(state, seat, 1)


@rule
def lift_piece(state: State, cards: Cards, number: int) -> int:
    """Take a piece out of its court and return its card. The court keeps its rows for now."""
    seat = state.pieces[number].seat
    index = state.courts[seat].first
    while state.laid[index] != number:
        index += 1
    _resize(state, seat, -1)
    for later in range(index, state.laid_count):
        state.laid[later] = state.laid[later + 1]
    state.laid[state.laid_count] = 0
    kit.clear(state.pieces[number])
    return cards.card_of[number]


@rule
def _resize(state: State, seat: int, change: int) -> None:
    state.laid_count += change
    state.courts[seat].size += change
    for later in range(seat + 1, state.core.players):
        state.courts[later].first += change


@rule
def fill_grid(state: State, cards: Cards, seat: int, grid: Grid, greyed: int = NO_PIECE) -> bool:
    """Lay a court out on an empty grid, with one piece as a Shadow. False if colours clash."""
    court, aligned = state.courts[seat], True
    grid.rows = court.rows
    for index in range(court.first, court.first + court.size):
        number = state.laid[index]
        piece = state.pieces[number]
        face = 0 if number == greyed else cards.card[cards.card_of[number]].face[piece.way]
        if not put(grid, min(piece.rank, ROYAL_ROW), piece.column, face):
            aligned = False
    return aligned


@rule
def tally(state: State, cards: Cards, seat: int) -> int:
    """Count a court's points, ranks and Royals. Returns its columns, a bit each."""
    court = state.courts[seat]
    points, ranks, royals, columns = 0, 0, 0, 0
    for index in range(court.first, court.first + court.size):
        number = state.laid[index]
        piece = state.pieces[number]
        points += points_of(state, cards, cards.card_of[number])
        ranks |= 1 << piece.rank
        royals += piece.rank >= TOWER
        columns |= 1 << piece.column
    court.points = points
    court.ranks = ranks
    court.royals = royals
    court.width = kit.bit_count(columns)
    return columns


@rule
def refresh(state: State, cards: Cards, seat: int) -> None:
    """Work out all that follows from the pieces of a connected court."""
    court = state.courts[seat]
    shift = LEFT - kit.lowest_bit(tally(state, cards, seat))
    state.widest = max(state.widest, court.width)
    court.rows = court.ranks & MINOR_ROWS | (1 << ROYAL_ROW if court.royals else 0)
    court.lowest_stealable = 0
    if court.size == 0:
        kit.clear(court.fits)
        return
    for index in range(court.first, court.first + court.size):
        state.pieces[state.laid[index]].column += shift
    grid = kit.scratch(Grid)
    fill_grid(state, cards, seat, grid)
    find_fits(grid, court.fits)
    for index in range(court.first, court.first + court.size):
        number = state.laid[index]
        piece, printed = state.pieces[number], cards.card[cards.card_of[number]].rank
        piece.stealable = printed != ACCORD and (
            state.expansion == 0 or _can_turn_grey(state, cards, grid, number)
        )
        if piece.stealable and (court.lowest_stealable == 0 or printed < court.lowest_stealable):
            court.lowest_stealable = printed


@rule
def _can_turn_grey(state: State, cards: Cards, grid: Grid, number: int) -> bool:
    """Whether a Shadow could take a piece's place without joining two colours."""
    piece = state.pieces[number]
    row = ROW_OF[piece.rank]
    upper = colour_of(grid.upper[row][piece.column])
    lower = colour_of(grid.lower[row][piece.column])
    at_upper, at_lower = touching(grid, row, piece.column)
    if upper == lower or min(upper, lower, at_upper, at_lower) == 0:
        return True
    # A grey neighbour may have its colour from this very card.
    return fill_grid(state, cards, piece.seat, kit.scratch(Grid), number)
