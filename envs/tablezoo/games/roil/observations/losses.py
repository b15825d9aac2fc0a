"""What a court would lose with some of its cards."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Int16, Record, rule

from ..rules.collapse import Group, Groups, Shape, find_groups_without
from ..rules.fate import ranks_hit
from ..rules.scoring import cards_missing, is_blocked, missing_in
from ..rules.state import NO_PIECE, ROW_OF, Card, Cards, CardType, Court, Piece, State, points_of


class Loss(Record):
    """What a court loses, if its owner keeps the most valuable group."""

    points: Annotated[Int16, "of the cards that are taken"]
    returned: Annotated[Int16, "points that go back to the owner's hand"]
    setback: Annotated[Int16, "more cards missing for completion"]
    royals: Annotated[Int16, "taken or returned"]
    collapses: bool
    unblocks: bool


@rule
def assess_loss(state: State, cards: Cards, number: int, loss: Loss) -> None:
    """For one piece."""
    gone = kit.scratch(Shape)
    loss.points = _take(state, cards, number, gone)
    _assess_rest(state, cards, state.pieces[number].seat, gone, loss)


@rule
def assess_doomed(state: State, cards: Cards, owner: int, also: int, loss: Loss) -> None:
    """For the pieces that are already doomed, and one more or NO_PIECE."""
    court, gone = state.courts[owner], kit.scratch(Shape)
    loss.points = 0
    for index in range(court.first, court.first + court.size):
        number = state.laid[index]
        if state.pieces[number].doomed or number == also:
            loss.points += _take(state, cards, number, gone)
    _assess_rest(state, cards, owner, gone, loss)


@rule
def assess_armageddon(state: State, cards: Cards, owner: int, card: Card, loss: Loss) -> None:
    """For an owner who gives up the cards with fewest points."""
    court, gone = state.courts[owner], kit.scratch(Shape)
    kit.clear(loss)
    if court.ranks & card.targets == 0:
        return
    for _ in range(card.count):
        number = _cheapest_hit(state, cards, court, card, gone)
        if number == NO_PIECE:
            break
        loss.points += _take(state, cards, number, gone)
    _assess_rest(state, cards, owner, gone, loss)


@rule
def assess_threat(state: State, cards: Cards, owner: int, loss: Loss) -> None:
    """For a court that a Fate or Armageddon card is about to hit."""
    card = cards.card[kit.current(state.core).subject]
    if card.type == CardType.ARMAGEDDON:
        assess_armageddon(state, cards, owner, card, loss)
    else:
        assess_doomed(state, cards, owner, NO_PIECE, loss)


@rule
def assess_keeping(cards: Cards, court: Court, kept: Group, loss: Loss) -> None:
    """Fill in a loss whose `points` are set, for a court of which one group stays."""
    loss.returned = court.points - loss.points - kept.points
    loss.setback = cards_missing(cards, kept.rows, kept.royals) - missing_in(cards, court)
    loss.royals = court.royals - kept.royals
    loss.collapses = kept.size == 0
    loss.unblocks = is_blocked(cards, court.rows) and not is_blocked(cards, kept.rows)


@rule
def _assess_rest(state: State, cards: Cards, owner: int, gone: Shape, loss: Loss) -> None:
    groups, best = kit.scratch(Groups), 0
    find_groups_without(state, cards, owner, gone, groups)
    for index in range(1, groups.count):
        if groups.group[index].points > groups.group[best].points:
            best = index
    assess_keeping(cards, state.courts[owner], groups.group[best], loss)


@rule
def _take(state: State, cards: Cards, number: int, gone: Shape) -> int:
    piece = state.pieces[number]
    gone.taken[ROW_OF[piece.rank]] |= 1 << piece.column
    return points_of(state, cards, cards.card_of[number])


@rule
def _remains(piece: Piece, gone: Shape) -> bool:
    return gone.taken[ROW_OF[piece.rank]] >> piece.column & 1 == 0


@rule
def _cheapest_hit(state: State, cards: Cards, court: Court, card: Card, gone: Shape) -> int:
    ranks, cheapest, fewest = 0, NO_PIECE, 0
    for index in range(court.first, court.first + court.size):
        piece = state.pieces[state.laid[index]]
        ranks |= 1 << piece.rank if _remains(piece, gone) else 0
    ranks = ranks_hit(card, ranks)
    for index in range(court.first, court.first + court.size):
        number = state.laid[index]
        piece, points = state.pieces[number], points_of(state, cards, cards.card_of[number])
        hit = _remains(piece, gone) and ranks >> piece.rank & 1 == 1
        if hit and (cheapest == NO_PIECE or points < fewest):
            cheapest, fewest = number, points
    return cheapest
