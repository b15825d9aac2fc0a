"""How a policy can fail to move."""

from __future__ import annotations

import traceback
from pathlib import Path

from ..engine.support.spelling import tidy

FAILED_TO_LOAD = "failed to load"
ILLEGAL_MOVE = "illegal move"
_DETAIL_LETTERS = 300


class Fault(ValueError):
    """The arena records `cause` and `detail` as a forfeit. Elsewhere it is raised."""

    def __init__(self, cause: str, detail: str, message: str = "") -> None:
        super().__init__(cause, detail, message)
        self.cause, self.detail = cause, detail[:_DETAIL_LETTERS]

    def __str__(self) -> str:
        return str(self.args[2] or self.detail)


def fault_from(error: BaseException, cause: str = "error") -> Fault:
    """Whatever a policy's own code raised."""
    if isinstance(error, Fault):
        return error
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f" ({Path(frame.filename).name}, line {frame.lineno})"
    return Fault(cause, tidy(f"{type(error).__name__}: {error}")[: _DETAIL_LETTERS - 80] + place)
