"""The rule of three: what is left of a court that has lost cards."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int64, Legal, Pending, Record, rule, tell

from .actions import CHOOSE
from .courts import lift_piece, refresh, tally
from .grid import ABOVE, BELOW, GRID_ROWS
from .state import (
    ACCORD,
    PIECES,
    ROW_OF,
    ROYAL_ROW,
    SMALLEST_COURT,
    TIERS,
    TOWER,
    Cards,
    State,
    points_of,
)
from .steps import FLOW, Step


class Shape(Record):
    taken: Annotated[Array[Int64], GRID_ROWS, "a bit per column"]


class Group(Record):
    points: Int16
    leader: Annotated[Int8, "the piece that stands for the group"]
    size: Int8
    rows: Int8
    royals: Int8


class Groups(Record):
    """The connected parts of a court that are large enough to stand."""

    count: Int8
    group: Annotated[Array[Group], PIECES // SMALLEST_COURT]
    leader_of: Annotated[Array[Int8], PIECES, "one more than the leader of a piece's group, or 0"]


@rule
def find_groups(state: State, cards: Cards, seat: int, groups: Groups) -> None:
    find_groups_without(state, cards, seat, kit.scratch(Shape), groups)


@rule
def find_groups_without(state: State, cards: Cards, seat: int, gone: Shape, groups: Groups) -> None:
    court, left, accords = state.courts[seat], kit.scratch(Shape), 0
    for index in range(court.first, court.first + court.size):
        piece = state.pieces[state.laid[index]]
        if not gone.taken[ROW_OF[piece.rank]] >> piece.column & 1:
            left.taken[ROW_OF[piece.rank]] |= 1 << piece.column
            accords |= 1 << piece.column if piece.rank == ACCORD else 0
    # An Accord that has lost a neighbour belongs to no group.
    royals = left.taken[ROYAL_ROW] & ~accords
    left.taken[ROYAL_ROW] = royals | accords & royals << 1 & royals >> 1
    for index in range(court.first, court.first + court.size):
        piece = state.pieces[state.laid[index]]
        if left.taken[ROW_OF[piece.rank]] >> piece.column & 1:
            reach = kit.scratch(Shape)
            reach.taken[ROW_OF[piece.rank]] = 1 << piece.column
            if _flood(left, court.rows, reach) >= SMALLEST_COURT:
                _add_group(state, cards, seat, groups, reach, state.laid[index])


@rule
def _flood(left: Shape, rows: int, reach: Shape) -> int:
    """Move all that is connected to `reach` from `left` into it. Returns its size."""
    size, growing = 0, True
    while growing:
        growing = False
        for row in range(1, TIERS):
            peers = reach.taken[row]
            near = reach.taken[ABOVE[rows][row]] | reach.taken[BELOW[rows][row]]
            found = (peers | peers << 1 | peers >> 1 | near) & left.taken[row]
            if found:
                reach.taken[row] |= found
                left.taken[row] &= ~found
                size += kit.bit_count(found)
                growing = True
    return size


@rule
def _add_group(
    state: State, cards: Cards, seat: int, groups: Groups, reach: Shape, leader: int
) -> None:
    court, group = state.courts[seat], groups.group[groups.count]
    groups.count += 1
    group.leader = leader
    for index in range(court.first, court.first + court.size):
        number = state.laid[index]
        piece = state.pieces[number]
        if reach.taken[ROW_OF[piece.rank]] >> piece.column & 1:
            groups.leader_of[number] = leader + 1
            group.size += 1
            group.points += points_of(state, cards, cards.card_of[number])
            group.rows |= 1 << ROW_OF[piece.rank]
            group.royals += piece.rank >= TOWER


@rule
def settle(state: State, cards: Cards, seat: int) -> None:
    """Leave a court with one group or none, asking its owner if there is a choice."""
    groups = kit.scratch(Groups)
    find_groups(state, cards, seat, groups)
    if groups.count > 1:
        tell("The court of {seat} falls into {} groups", seat, groups.count)
        tally(state, cards, seat)
        kit.push(state.core, Step.KEEP, seat)
    else:
        if groups.count == 0:
            tell("The court of {seat} collapses", seat)
        _keep(state, cards, seat, groups, groups.group[0].leader)


@rule
def _keep(state: State, cards: Cards, seat: int, groups: Groups, leader: int) -> None:
    court = state.courts[seat]
    for index in range(court.first + court.size - 1, court.first - 1, -1):
        if groups.leader_of[state.laid[index]] != leader + 1:
            card = lift_piece(state, cards, state.laid[index])
            tell("{card} returns to the hand of {seat}", card, seat)
            kit.add_to_hand(state.hands[seat], card, kit.EVERYONE)
    refresh(state, cards, seat)


@FLOW.offer(Step.KEEP, "choose the part of the court that stays")
def offer_groups(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    groups = kit.scratch(Groups)
    find_groups(state, cards, ask.seat, groups)
    for index in range(groups.count):
        kit.allow(legal, CHOOSE + groups.group[index].leader)


@FLOW.take(Step.KEEP)
def keep_group(state: State, cards: Cards, ask: Pending, action: int) -> None:
    groups = kit.scratch(Groups)
    find_groups(state, cards, ask.seat, groups)
    tell("{seat} keeps the group of {card}", ask.seat, cards.card_of[action - CHOOSE])
    _keep(state, cards, ask.seat, groups, action - CHOOSE)
