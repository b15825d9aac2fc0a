"""Rectangles, and ways to divide them."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float | None = None) -> Box:
        """The box with this centre. It is square if it has no height of its own."""
        height = width if height is None else height
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> Box:
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def cut_top(self, height: float, gap: float = 0) -> tuple[Box, Box]:
        """A strip off the top, and the rest. The other cuts also give the strip first."""
        rest = Box(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def cut_bottom(self, height: float, gap: float = 0) -> tuple[Box, Box]:
        rest, strip = self.cut_top(self.height - height - gap, gap)
        return strip, rest

    def cut_left(self, width: float, gap: float = 0) -> tuple[Box, Box]:
        rest = Box(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest

    def cut_right(self, width: float, gap: float = 0) -> tuple[Box, Box]:
        rest, strip = self.cut_left(self.width - width - gap, gap)
        return strip, rest

    def columns(self, count: int, gap: float = 0) -> list[Box]:
        pitch = (self.width + gap) / max(count, 1)
        return [Box(self.x + n * pitch, self.y, pitch - gap, self.height) for n in range(count)]

    def rows(self, count: int, gap: float = 0) -> list[Box]:
        pitch = (self.height + gap) / max(count, 1)
        return [Box(self.x, self.y + n * pitch, self.width, pitch - gap) for n in range(count)]

    def pack(
        self, count: int, width: float, height: float, gap: float = 6, centred: bool = False
    ) -> list[Box]:
        """Places for `count` things of this size, in rows, all shrunk alike if they must be."""
        if count <= 0:
            return []

        def scale_with(columns: int) -> float:
            across = self.width / (columns * (width + gap) - gap)
            return min(1.0, across, self.height / (ceil(count / columns) * (height + gap) - gap))

        columns = max(range(count, 0, -1), key=scale_with)
        scale = scale_with(columns)
        across, down, gap = (width + gap) * scale, (height + gap) * scale, gap * scale
        left, top = self.x, self.y
        if centred:
            left += (self.width + gap - columns * across) / 2
            top += (self.height + gap - ceil(count / columns) * down) / 2
        return [
            Box(left + n % columns * across, top + n // columns * down, across - gap, down - gap)
            for n in range(count)
        ]
