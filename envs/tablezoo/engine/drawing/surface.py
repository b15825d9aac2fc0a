"""Shapes, text and groups: the marks from which everything else is drawn."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Literal, Self, TypedDict, Unpack

from . import palette
from .box import Box
from .icons import ICONS, disc
from .lettering import LINE_HEIGHT, ems, fit
from .parts import Align, Face, Group, Pattern, Setting, Shape, Stamp, Text

Area = tuple[float, float, float, float]
Point = tuple[float, float]
_ALONG = {"left": 0.0, "top": 0.0, "centre": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}


class Extras(TypedDict, total=False):
    """What anything drawn may carry."""

    tip: str
    actions: int | Iterable[int] | None
    opacity: float


class Paint(Extras, total=False):
    stroke: str | None
    stroke_width: float
    dash: float
    pattern: Pattern


@lru_cache(maxsize=8192)
def rounded(x: float, y: float, width: float, height: float, top: float, bottom: float) -> str:
    """The outline of a box, with one radius for its upper corners and one for the lower."""
    right, low, most = x + width, y + height, min(width, height) / (2 if top and bottom else 1)
    top, bottom = min(top, most), min(bottom, most)

    def corner(radius: float, across: int, down: int) -> str:
        r = round(radius, 1)
        return f"a{r:g} {r:g} 0 0 1 {across * r:g} {down * r:g}" if r > 0 else ""

    return (
        f"M{_short(x + top)} {_short(y)}H{_short(right - top)}{corner(top, 1, 1)}"
        f"V{_short(low - bottom)}{corner(bottom, -1, 1)}H{_short(x + bottom)}"
        f"{corner(bottom, -1, -1)}V{_short(y + top)}{corner(top, 1, -1)}Z"
    )


def _short(number: float) -> str:
    return f"{round(number, 1):g}"


@lru_cache(maxsize=4096)
def _through(points: tuple[Point, ...]) -> str:
    return "M" + " ".join(f"{_short(x)} {_short(y)}" for x, y in points)


@lru_cache(maxsize=4096)
def _circle(x: float, y: float, radius: float) -> str:
    return disc(round(x, 1), round(y, 1), round(radius, 1))


@lru_cache(maxsize=8192)
def _line(
    words: str, x: float, y: float, size: float, colour: str, align: Align, face: Face
) -> Text:
    width = round(size * ems(words, face), 1)
    return Text(words, round(x, 1), round(y, 1), round(size, 1), width, colour, align, face)


@lru_cache(maxsize=8192)
def _setting(
    x: float, y: float, scale: float, rotate: float, opacity: float, tip: str, on: tuple[int, ...]
) -> Setting:
    return Setting(round(x, 1), round(y, 1), round(scale, 3), round(rotate, 1), opacity, tip, on)


class Surface:
    """Something to draw on, with its own coordinates. Later marks cover earlier ones."""

    def __init__(self, width: float, height: float, ground: str = palette.TABLE) -> None:
        self.box = Box(0, 0, width, height)
        self.body = self.box
        """The room left for content: all of `box`, or what a card's or panel's title leaves."""
        self.ground = ground
        """The colour underneath, which decides the colour of text and icons that name none."""
        self._setting = Setting()
        self._parts: list[Shape | Text | Group | Surface] = []

    def group(
        self,
        x: float = 0,
        y: float = 0,
        *,
        scale: float = 1,
        rotate: float = 0,
        ground: str | None = None,
        **extras: Unpack[Extras],
    ) -> Self:
        """A surface whose origin is at x, y. It keeps its place in the order of drawing."""
        given = extras.get("actions")
        listed = () if given is None else given if isinstance(given, Iterable) else (given,)
        actions = tuple(sorted(set(map(int, listed)))) if given is not None else ()
        opacity, tip = extras.get("opacity", 1), extras.get("tip", "")
        inner = type(self)(self.box.width, self.box.height, ground or self.ground)
        inner._setting = _setting(x, y, scale, rotate, opacity, tip, actions)
        self._parts.append(inner)
        return inner

    def fit(
        self, box: Area, width: float, height: float, most: float = 1, **extras: Unpack[Extras]
    ) -> Self:
        """A surface of this size, centred in `box` and scaled to fit, by at most `most`."""
        x, y, across, down = box
        scale = min(most, across / max(width, 1e-6), down / max(height, 1e-6))
        left, top = x + (across - width * scale) / 2, y + (down - height * scale) / 2
        inner = self.group(left, top, scale=scale, **extras)
        inner.box = inner.body = Box(0, 0, width, height)
        return inner

    def stamp(self, piece: Surface, box: Area, **extras: Unpack[Extras]) -> None:
        """A finished canvas, scaled to `box`. Make it in a cached function to draw it only once."""
        place = self.fit(box, piece.box.width, piece.box.height, most=100, **extras)
        self._parts[-1] = Group(place._setting, piece._stamp)

    @cached_property
    def _stamp(self) -> Stamp:
        return Stamp(self._finished().parts)

    def _carrying(self, extras: Extras) -> Self:
        if extras.get("tip") or extras.get("actions") is not None or "opacity" in extras:
            return self.group(**extras)
        return self

    def path(self, outline: str, fill: str | None = None, **paint: Unpack[Paint]) -> None:
        """Any shape, from SVG path data. Where it crosses itself it has a hole."""
        stroke = paint.get("stroke") or "", paint.get("stroke_width", 1), paint.get("dash", 0)
        shape = Shape(outline, fill or "", *stroke, paint.get("pattern", ""))
        self._carrying(paint)._parts.append(shape)

    def rect(
        self, box: Area, fill: str | None = None, radius: float = 0, **paint: Unpack[Paint]
    ) -> None:
        self.path(rounded(*box, radius, radius), fill, **paint)

    def circle(
        self, x: float, y: float, radius: float, fill: str | None = None, **paint: Unpack[Paint]
    ) -> None:
        self.path(_circle(x, y, radius), fill, **paint)

    def polygon(
        self, points: Sequence[Point], fill: str | None = None, **paint: Unpack[Paint]
    ) -> None:
        self.path(_through(tuple(points)) + "Z", fill, **paint)

    def line(self, points: Sequence[Point], **paint: Unpack[Paint]) -> None:
        paint.setdefault("stroke", palette.ink_on(self.ground))
        self.path(_through(tuple(points)), **paint)

    def icon(
        self,
        name: str,
        x: float,
        y: float,
        size: float = 16,
        fill: str | None = None,
        *,
        stroke: str | None = None,
        rotate: float = 0,
        **extras: Unpack[Extras],
    ) -> None:
        """One of `ICONS`, or path data drawn like them, with its centre at x, y."""
        if name not in ICONS and not name.startswith("M"):
            raise ValueError(f"unknown icon {name!r}. Choose from: {', '.join(ICONS)}.")
        fill = fill or palette.ink_on(self.ground)
        shape = Shape(ICONS.get(name, name), fill, stroke or "", 1.4)
        self.group(x, y, scale=size / 20, rotate=rotate, **extras)._parts.append(shape)

    def label(
        self,
        words: object,
        x: float,
        y: float,
        size: float = 14,
        colour: str | None = None,
        *,
        align: Align = "centre",
        face: Face = "regular",
        **extras: Unpack[Extras],
    ) -> float:
        """One short line at a point, such as a number. Returns its width."""
        line = _line(str(words), x, y, size, colour or palette.ink_on(self.ground), align, face)
        if line.words.strip():
            self._carrying(extras)._parts.append(line)
        return line.width

    def text(
        self,
        words: object,
        box: Area,
        size: float = 14,
        colour: str | None = None,
        *,
        align: Align = "left",
        valign: Literal["top", "middle", "bottom"] = "middle",
        face: Face = "regular",
        smallest: float = 8,
        **extras: Unpack[Extras],
    ) -> float:
        """Words that wrap, then shrink, then are cut off to stay in `box`. Returns their height."""
        x, y, width, height = box
        size, lines, cut = fit(str(words), width, height, size, min(smallest, size), face)
        if cut:
            extras.setdefault("tip", str(words))
        used = size + (len(lines) - 1) * size * LINE_HEIGHT
        x, y = x + width * _ALONG[align], y + (height - used) * _ALONG[valign] + size / 2
        surface = self._carrying(extras)
        for row, line in enumerate(lines):
            surface.label(
                line, x, y + row * size * LINE_HEIGHT, size, colour, align=align, face=face
            )
        return used

    def _finished(self) -> Group:
        parts = [part._finished() if isinstance(part, Surface) else part for part in self._parts]
        return Group(self._setting, tuple(parts))
