"""A finished picture: a tree of three kinds of part. It is plain data, so replays can store it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

Pattern = Literal["", "stripes", "bars", "columns", "dots", "grid", "checks", "waves"]
Align = Literal["left", "centre", "right"]
Face = Literal["regular", "bold", "italic"]


class Shape(NamedTuple):
    outline: str
    """SVG path data."""
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 1
    dash: float = 0
    pattern: Pattern = ""


class Text(NamedTuple):
    """One line, with `y` at the middle of its capitals."""

    words: str
    x: float
    y: float
    size: float
    width: float
    colour: str
    align: Align = "left"
    face: Face = "regular"


class Setting(NamedTuple):
    """Where a group stands, and what pointing at it and clicking it do."""

    x: float = 0
    y: float = 0
    scale: float = 1
    rotate: float = 0
    opacity: float = 1
    tip: str = ""
    actions: tuple[int, ...] = ()


class Group(NamedTuple):
    setting: Setting
    parts: tuple[Part, ...]


Part = Shape | Text | Group


class Stamp(tuple[Part, ...]):
    """Parts that many pictures share, so that work on them need not be done twice."""


class Picture(NamedTuple):
    width: int
    height: int
    root: Group


def targets(group: Group) -> Iterator[int]:
    """Every action that a click somewhere in the group stands for."""
    yield from group.setting.actions
    for part in group.parts:
        if isinstance(part, Group):
            yield from targets(part)
