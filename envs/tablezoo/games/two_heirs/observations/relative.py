"""Owners, parts of a turn and cells as signed numbers."""

from tablezoo.engine.kit import NOBODY, rule

from ..rules import landscape, parts
from ..rules.state import MIDDLE, State


@rule
def side_of(seat: int, owner: int) -> int:
    """1 for the seat itself, -1 for its rival and 0 for nobody."""
    return 0 if owner == NOBODY else 1 if owner == seat else -1


@rule
def stage_of(state: State, part: int) -> int:
    """0 before a part of this turn, 1 during it and -1 after it."""
    return 1 if state.turn.under_way == part else -1 if parts.has_begun(state.turn, part) else 0


@rule
def east_of(cell: int) -> int:
    """Cells east of the start tile."""
    return landscape.column_of(cell) - MIDDLE


@rule
def north_of(cell: int) -> int:
    return MIDDLE - landscape.row_of(cell)
