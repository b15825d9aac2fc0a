"""A turn's three parts come in any order, but each is over once another begins."""

from tablezoo.engine.kit import rule

from .state import LAST_TURN, State, Turn


@rule
def has_begun(turn: Turn, part: int) -> bool:
    return turn.begun & part != 0


@rule
def is_open(turn: Turn, part: int) -> bool:
    return turn.under_way == part or not has_begun(turn, part)


@rule
def begin(turn: Turn, part: int) -> None:
    turn.begun |= part
    turn.under_way = part


@rule
def later_turns(state: State, seat: int) -> int:
    """How many turns a seat has after the current one."""
    return (LAST_TURN - state.turn.number + (seat != state.turn.seat)) // 2
