"""The picture of a position: the game's own drawing, or else its text."""

from __future__ import annotations

import re
import textwrap
from math import ceil
from typing import TYPE_CHECKING, SupportsIndex

from ..engine.drawing import palette
from ..engine.drawing.lettering import LINE_HEIGHT
from ..engine.drawing.parts import Group, Picture, Setting
from ..engine.drawing.widgets import Canvas
from ..engine.runtime.internals import internals

if TYPE_CHECKING:
    from ..engine.runtime.state import State

_CAPTION_HEIGHT = 40
_PAGE = (1120, 720)
_MARGIN = 20
_COLUMN_EMS = 0.56


def _page_of(text: str) -> Canvas:
    canvas = Canvas(*_PAGE)
    room, size = canvas.box.inset(_MARGIN), 18.0
    while True:
        columns = int(room.width / (size * _COLUMN_EMS))
        lines = [
            piece
            for line in text.splitlines()
            for piece in textwrap.wrap(line, columns, subsequent_indent="    ") or [""]
        ]
        if len(lines) * size * LINE_HEIGHT <= room.height or size <= 2:
            break
        size -= 1
    for row, line in enumerate(lines):
        place = canvas.group(room.x, room.y + (row + 0.5) * size * LINE_HEIGHT)
        end = 0.0
        # The font is proportional, so whatever follows a wide gap is put back in its column.
        for run in re.finditer(r"\S+( \S+)*", line):
            x = max(run.start() * size * _COLUMN_EMS, end)
            end = x + place.label(run[0], x, 0, size, align="left") + size / 2
    return canvas


def _even(length: float) -> int:
    """Video encoders refuse odd sizes."""
    return 2 * ceil(length / 2)


def table_picture(state: State, seat: SupportsIndex | None) -> Picture:
    """The table as one seat sees it, or with everything shown."""
    spec, scene = internals(state.game).spec, internals(state).scene
    viewer = None if seat is None else internals(state).checked_seat(seat)
    canvas = spec.draw(scene, viewer) if spec.draw else _page_of(spec.text(scene, viewer))
    if not isinstance(canvas, Canvas):
        raise TypeError(f"the draw function of {spec.name} must return its Canvas, not {canvas!r}")
    width, height = _even(canvas.box.width), _even(canvas.box.height)
    backed = Canvas(width, height)
    backed.rect(backed.box, canvas.ground)
    backed._parts += canvas._parts
    return Picture(width, height, backed._finished())


def captioned(picture: Picture, caption: str) -> Picture:
    """The picture with a line of text under it."""
    strip = Canvas(picture.width, _CAPTION_HEIGHT, palette.mix(palette.TABLE, palette.BLACK, 0.6))
    strip.rect(strip.box, strip.ground)
    strip.text(caption, strip.box.inset(14, 4), 17)
    below = Group(Setting(y=picture.height), strip._finished().parts)
    root = Group(Setting(), (picture.root, below))
    return Picture(picture.width, picture.height + _CAPTION_HEIGHT, root)


def picture_of(state: State, seat: SupportsIndex | None) -> Picture:
    """The table, and under it whose decision it is or how the game ended."""
    return captioned(table_picture(state, seat), internals(state).status())
