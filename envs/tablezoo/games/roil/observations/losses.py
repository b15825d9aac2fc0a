"""What a court would lose with one of its cards."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Int16, Record, rule

from ..rules.collapse import Groups, find_groups
from ..rules.scoring import cards_missing, is_blocked, missing_in
from ..rules.state import Cards, State, points_of


class Loss(Record):
    """What a court loses with one piece, if its owner keeps the most valuable group."""

    points: Annotated[Int16, "of the piece itself"]
    returned: Annotated[Int16, "points that go back to the owner's hand"]
    setback: Annotated[Int16, "more cards missing for completion"]
    collapses: bool
    unblocks: bool


@rule
def assess_loss(state: State, cards: Cards, number: int, loss: Loss) -> None:
    owner, groups = state.pieces[number].seat, kit.scratch(Groups)
    court = state.courts[owner]
    find_groups(state, cards, owner, groups, number)
    best = 0
    for index in range(1, groups.count):
        if groups.group[index].points > groups.group[best].points:
            best = index
    kept = groups.group[best]
    loss.points = points_of(state, cards, cards.card_of[number])
    loss.returned = court.points - loss.points - kept.points
    loss.setback = cards_missing(cards, kept.rows, kept.royals) - missing_in(cards, court)
    loss.collapses = groups.count == 0
    loss.unblocks = is_blocked(cards, court.rows) and not is_blocked(cards, kept.rows)
