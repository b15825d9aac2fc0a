"""Whether the Eyrie can keep their Decree, on the map as it stands or as an action leaves it."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Record, bit_count, lowest_bit, rule, unit

from ..rules.board import in_supply, placeable
from ..rules.components import (
    BIRD,
    CLEARING_SUITS,
    COLUMNS,
    EYRIE,
    NONE,
    SUITS,
    Column,
    Leader,
    Piece,
)
from ..rules.factions.eyrie import current_column
from ..rules.state import State
from ..rules.steps import Step
from ..rules.woodland import CLEARINGS, OF_SUIT, SUIT_OF
from .distances import beside, has_riverboats


class Decree(Record):
    """The cards to resolve, and all of the map that decides whether they can be."""

    cards: Annotated[Array[Array[Int8]], COLUMNS, SUITS]
    of_suit: Annotated[Array[Int8], SUITS]  # all columns together, before any action
    warriors: Annotated[Array[Int8], CLEARINGS]
    to_rule: Annotated[Array[Int8], CLEARINGS]  # the warriors that would rule without a roost
    occupied: Int16
    ruled: Int16
    roosts: Int16  # where they can recruit
    enemies: Int16  # clearings with a piece that they could battle
    room: Int16  # clearings that could take a roost
    supply: Int8
    roosts_left: Int8
    recruits: Int8  # for each card
    rivers: bool
    # What `judge_decree` found for one move ahead. Only a change in these calls for another look.
    entered: Int16  # where they could be, if a Battle card is to come
    reach: Annotated[Array[Int8], CLEARINGS]  # their most warriors in a clearing to build in


class DecreeFacts(Record):
    blocked: Annotated[float, "cards that cannot be resolved on this map, out of 4"]
    blocked_after_move: Annotated[
        float, "the same if Battle and Build count all that one of its moves could reach"
    ]
    spare: Annotated[
        Array[float],
        COLUMNS,
        "by column, suitable clearings less cards, in the tightest suit, out of 6; for Recruit, "
        "the supply afterwards, out of 20",
    ]
    spare_after_move: Annotated[Array[float], 2, "the same for Battle and Build after that move"]


@rule
def cards_in_column(column: Array[Int8]) -> int:
    return column[0] + column[1] + column[2] + column[BIRD]


@rule
def _is_resolved(decree: Decree) -> bool:
    for column in decree.cards:
        if cards_in_column(column) > 0:
            return False
    return True


@rule
def read_decree(state: State, decree: Decree) -> None:
    """What is left this Daylight, or else the whole Decree. The caller fills in `to_rule`."""
    eyrie, board, woodland = state.eyrie, state.boards[EYRIE], state.map
    kit.copy(decree.cards, eyrie.decree if current_column(state) == NONE else eyrie.unresolved)
    ask = kit.current(state.core)
    if ask.step == Step.DECREE_CARD:
        decree.cards[ask.target][lowest_bit(ask.subject)] += 1
    for column in decree.cards:
        for suit in range(SUITS):
            decree.of_suit[suit] += column[suit]
    for clearing in range(CLEARINGS):
        decree.warriors[clearing] = woodland.clearings[clearing].warriors[EYRIE]
    decree.occupied, decree.ruled = board.occupied, board.ruled
    decree.roosts = woodland.holding[Piece.ROOST] & placeable(state, EYRIE)
    decree.enemies = held_by(state, board.enemies)
    decree.room = woodland.open_slots & placeable(state, EYRIE) & ~woodland.holding[Piece.ROOST]
    decree.supply, decree.roosts_left = board.supply, in_supply(state, Piece.ROOST)
    decree.recruits = 2 if eyrie.leader == Leader.CHARISMATIC else 1
    decree.rivers = has_riverboats(state, EYRIE)


@rule
def held_by(state: State, factions: int) -> int:
    """The clearings where any of some factions has a piece."""
    clearings = 0
    while factions:
        clearings |= state.boards[lowest_bit(factions)].present
        factions &= factions - 1
    return clearings


@rule
def resolve_card(state: State, decree: Decree, column: int, suit: int) -> None:
    """Take off the card that an action in a clearing of `suit` resolves, a bird last."""
    decree.cards[column][suit if decree.cards[column][suit] > 0 else BIRD] -= 1
    if _is_resolved(decree):
        kit.copy(decree.cards, state.eyrie.decree)


@rule
def suitable(decree: Decree, column: int) -> int:
    """The clearings where a column's action could be taken."""
    if column == Column.RECRUIT:
        return decree.roosts
    if column == Column.MOVE:
        return decree.occupied & (decree.ruled | beside(decree.ruled, decree.rivers))
    if column == Column.BATTLE:
        return decree.occupied & decree.enemies
    return decree.ruled & decree.room


@rule
def _origins(decree: Decree) -> int:
    """Where the Decree's moves could start."""
    origins = 0
    for suit in range(SUITS):
        origins |= OF_SUIT[suit] * min(1, decree.cards[Column.MOVE][suit])
    return origins & decree.occupied


@rule
def _ends(decree: Decree, origins: int) -> int:
    ruled, rivers = decree.ruled, decree.rivers
    return beside(origins & ruled, rivers) | beside(origins, rivers) & ruled


@rule
def _sites_after_move(decree: Decree, origins: int) -> int:
    """Where they could build after the recruits and any one move. Fills in `reach`."""
    recruits, ruled = decree.cards[Column.RECRUIT], decree.ruled
    wanted = decree.room & ~ruled
    origins &= ruled
    kit.clear(decree.reach)
    while origins:
        origin = lowest_bit(origins)
        origins &= origins - 1
        arrivals = decree.recruits * (recruits[SUIT_OF[origin]] + recruits[BIRD])
        arrivals = min(arrivals, decree.supply) * (decree.roosts >> origin & 1)
        ends = beside(1 << origin, decree.rivers) & wanted
        while ends:
            end = lowest_bit(ends)
            ends &= ends - 1
            force = decree.warriors[origin] + arrivals + decree.warriors[end]
            decree.reach[end] = max(decree.reach[end], force)
            ruled |= (1 if force >= decree.to_rule[end] else 0) << end
    return ruled & decree.room


@rule
def _shortfall(cards: Array[Int8], clearings: int) -> tuple[int, int]:
    """The cards of a column that cannot be resolved, and the clearings to spare."""
    total = cards_in_column(cards)
    blocked, spare = 0, bit_count(clearings) - total
    for suit in range(CLEARING_SUITS):
        needed, found = cards[suit], bit_count(clearings & OF_SUIT[suit])
        spare = min(spare, found - needed + CLEARINGS * (1 - min(1, needed)))
        blocked += needed * (1 - min(1, found))
    return blocked if clearings else total, spare


@rule
def _roost_shortfall(decree: Decree, clearings: int) -> tuple[int, int]:
    """The same for Build, where each card uses up a clearing and a roost."""
    cards = decree.cards[Column.BUILD]
    blocked, spare = 0, min(bit_count(clearings), decree.roosts_left) - cards_in_column(cards)
    for suit in range(CLEARING_SUITS):
        needed, found = cards[suit], bit_count(clearings & OF_SUIT[suit])
        spare = min(spare, found - needed + CLEARINGS * (1 - min(1, needed)))
        blocked += max(0, needed - found)
    return max(blocked, -spare), spare


@rule
def judge_decree(decree: Decree, out: DecreeFacts) -> int:
    """Fill `out`, and return how many cards are blocked."""
    recruits, moves = decree.cards[Column.RECRUIT], decree.cards[Column.MOVE]
    battles, origins, now = decree.cards[Column.BATTLE], _origins(decree), 0
    kit.clear(out)
    if cards_in_column(recruits) > 0:
        cards = cards_in_column(recruits)
        now = max(
            _shortfall(recruits, decree.roosts)[0], cards - (decree.supply >> decree.recruits - 1)
        )
        out.spare[Column.RECRUIT] = unit(decree.supply - cards * decree.recruits, 20)
    if cards_in_column(moves) > 0:
        blocked, spare = _shortfall(moves, suitable(decree, Column.MOVE))
        now, out.spare[Column.MOVE] = now + blocked, unit(spare, 6)
    then = now
    if cards_in_column(battles) > 0:
        blocked, spare = _shortfall(battles, suitable(decree, Column.BATTLE))
        now, out.spare[Column.BATTLE] = now + blocked, unit(spare, 6)
        decree.entered = decree.occupied | _ends(decree, origins)
        blocked, spare = _shortfall(battles, decree.entered & decree.enemies)
        then, out.spare_after_move[0] = then + blocked, unit(spare, 6)
    if cards_in_column(decree.cards[Column.BUILD]) > 0:
        blocked, spare = _roost_shortfall(decree, suitable(decree, Column.BUILD))
        now, out.spare[Column.BUILD] = now + blocked, unit(spare, 6)
        blocked, spare = _roost_shortfall(decree, _sites_after_move(decree, origins))
        then, out.spare_after_move[1] = then + blocked, unit(spare, 6)
    out.blocked, out.blocked_after_move = unit(now, 4), unit(then, 4)
    return now
