"""Words on their way from and to a terminal."""

import re
from collections.abc import Sequence

from ..engine.support.spelling import index_of

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Without control codes, by which a stranger's file could command a terminal."""
    return _CONTROLS.sub(" ", text)


def find_seat(seat: int | str, players: int, roles: Sequence[str]) -> int:
    """A seat from its number, or from the saint, hero or faction that it plays."""
    if isinstance(seat, str) and roles:
        return index_of(seat, roles, "role at this table")
    if isinstance(seat, str) or not 0 <= seat < players:
        raise ValueError(f"a seat is a number from 0 to {players - 1}, not {seat!r}")
    return seat
