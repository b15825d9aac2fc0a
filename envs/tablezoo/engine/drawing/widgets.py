"""The things that every table has: panels, cards, badges, tokens, dice and meters."""

from __future__ import annotations

from typing import Self, Unpack

from . import palette
from .box import Box
from .icons import disc
from .lettering import text_width
from .parts import Align, Pattern
from .surface import Area, Extras, Surface, rounded

_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}
_FACES = {n: "".join(disc(5 * x, 5 * y, 2) for x, y in pips) for n, pips in _PIPS.items()}


class Canvas(Surface):
    """`draw` makes one of a fixed size and returns it. Widgets return canvases of their own."""

    def _sheet(self, box: Area, size: tuple[float, float] | None, extras: Extras) -> Self:
        width, height = size or box[2:]
        return self.fit(box, width, height, most=100 if size else 1, **extras)

    def panel(
        self,
        box: Area,
        title: str = "",
        *,
        note: str = "",
        icon: str | None = None,
        colour: str | None = None,
        fill: str = palette.PANEL,
        active: bool = False,
        **extras: Unpack[Extras],
    ) -> Self:
        """An area of the table. `note` stands at the title's right; `active` gives a gold edge."""
        panel = self._sheet(box, None, extras)
        panel.ground, panel.body = fill, panel.box.inset(8)
        edge = palette.GOLD if active else palette.mix(fill, palette.ink_on(fill), 0.15)
        panel.rect(panel.box, fill, 10, stroke=edge, stroke_width=3 if active else 1)
        if not (title or note or icon):
            return panel
        head, panel.body = panel.body.cut_top(20, 6)
        if active:
            mark, head = head.cut_left(14, 5)
            panel.icon("arrow", *mark.centre, 14, palette.GOLD)
        if icon:
            mark, head = head.cut_left(18, 6)
            panel.icon(icon, *mark.centre, 17, colour, stroke=palette.ink_on(fill))
        if note:
            room = max(head.width / 2, head.width - text_width(title, 15, bold=True) - 10)
            side, head = head.cut_right(min(text_width(note, 13) + 1, room), 8)
            panel.text(note, side, 13, palette.mix(palette.ink_on(fill), fill, 0.2), align="right")
        panel.text(title, head, 15, face="bold")
        return panel

    def card(
        self,
        box: Area,
        title: str = "",
        text: str = "",
        *,
        colour: str = palette.GREY,
        icon: str | None = None,
        corner: object = None,
        pattern: Pattern = "",
        fill: str = palette.PAPER,
        active: bool = False,
        size: tuple[float, float] | None = None,
        band: float = 26,
        **extras: Unpack[Extras],
    ) -> Self:
        """A face-up card: a coloured band with icon, title and corner value, and text below.

        With `size` the card is laid out at that size and then scaled to `box`.
        """
        extras.setdefault("tip", ": ".join(filter(None, (title, text))))
        card = self._sheet(box, size, extras)
        card.ground, card.body = fill, card.box.inset(5)
        card.rect(card.box, fill, 7)
        if title or icon or corner is not None:
            head, rest = card.box.cut_top(min(band, card.box.height))
            card.path(rounded(*head, 7, 0 if rest.height else 7), colour, pattern=pattern)
            card.body, head, ink = rest.inset(5, 4), head.inset(5, 2), palette.ink_on(colour)
            if icon:
                mark, head = head.cut_left(14, 3)
                card.icon(icon, *mark.centre, 14, ink)
            if corner is not None:
                mark, head = head.cut_right(text_width(str(corner), 15, bold=True), 4)
                card.label(corner, *mark.centre, 15, ink, face="bold")
            card.text(title, head, 13, ink, face="bold")
        edge = palette.GOLD if active else palette.mix(colour, palette.BLACK, 0.55)
        card.rect(card.box, None, 7, stroke=edge, stroke_width=3.5 if active else 1)
        if text:
            card.text(text, card.body, 12, valign="top")
        return card

    def card_back(
        self,
        box: Area,
        words: object = "",
        *,
        colour: str = palette.CARD_BACK,
        **extras: Unpack[Extras],
    ) -> Self:
        """A face-down card or a deck, with perhaps a count or a name on it."""
        card = self._sheet(box, None, extras)
        card.ground, side = colour, min(card.box.width, card.box.height)
        light, radius = palette.mix(colour, palette.WHITE, 0.4), min(7, side / 6)
        card.rect(card.box, colour, radius, stroke=palette.mix(colour, palette.BLACK, 0.6))
        frame = card.box.inset(min(5, side / 8))
        card.rect(frame, None, radius / 2, stroke=light, pattern="" if words != "" else "grid")
        card.text(words, frame.inset(2), min(18, side / 2), align="centre", face="bold")
        return card

    def slot(self, box: Area, words: str = "", **extras: Unpack[Extras]) -> Self:
        """The dashed outline of an empty place."""
        slot = self._sheet(box, None, extras)
        ink = palette.ink_on(self.ground)
        slot.rect(slot.box, None, 7, stroke=palette.mix(self.ground, ink, 0.35), dash=4)
        slot.text(words, slot.box.inset(4), 12, palette.mix(self.ground, ink, 0.7), align="centre")
        return slot

    def badge(
        self,
        words: object,
        x: float,
        y: float,
        colour: str = palette.EDGE,
        *,
        icon: str | None = None,
        size: float = 13,
        align: Align = "left",
        **extras: Unpack[Extras],
    ) -> float:
        """A pill as wide as its words, with `y` at its middle. Returns its width."""
        words, height = str(words), size * 1.6
        lead = size * (1.25 if words else 1) if icon else 0
        content = lead + text_width(words, size, bold=True)
        width = max(height, content + size)
        x -= width * {"left": 0, "centre": 0.5, "right": 1}[align]
        pill, left = self.group(x, y, ground=colour, **extras), (width - content) / 2
        pill.rect((0, -height / 2, width, height), colour, height / 2)
        if icon:
            pill.icon(icon, left + size / 2, 0, size)
        pill.label(words, left + lead, 0, size, align="left", face="bold")
        return width

    def token(
        self,
        words: object,
        x: float,
        y: float,
        size: float = 26,
        colour: str = palette.PAPER,
        *,
        shape: str = "circle",
        icon: str | None = None,
        **extras: Unpack[Extras],
    ) -> None:
        """A piece in the shape of an icon, bearing a number, a letter or another icon."""
        piece = self.group(x, y, ground=colour, **extras)
        piece.icon(shape, 0, 0, size, colour, stroke=palette.mix(colour, palette.BLACK, 0.65))
        down = size * 0.12 if shape == "triangle" else 0
        if icon:
            piece.icon(icon, 0, down, size * 0.55)
        letters = size * min(0.52, 0.66 / max(text_width(str(words), 1, bold=True), 0.1))
        piece.label(words, 0, down, letters, face="bold")

    def die(
        self,
        value: object,
        x: float,
        y: float,
        size: float = 28,
        colour: str = palette.WHITE,
        **extras: Unpack[Extras],
    ) -> None:
        """Pips for the numbers 1 to 6, and anything else in writing."""
        die = self.group(x, y, scale=size / 20, ground=colour, **extras)
        die.rect((-10, -10, 20, 20), colour, 4, stroke=palette.mix(colour, palette.BLACK, 0.7))
        if isinstance(value, int) and value in _FACES:
            die.path(_FACES[value], palette.ink_on(colour))
        else:
            die.text(value, (-8, -8, 16, 16), 13, align="centre", face="bold", smallest=5)

    def meter(
        self, box: Area, value: int, most: int, colour: str = palette.GOLD, **extras: Unpack[Extras]
    ) -> None:
        """A track filled to `value`: a cell for each unit if they fit, and otherwise a bar."""
        meter = self._sheet(box, None, extras)
        whole, empty = meter.box, palette.mix(self.ground, palette.BLACK, 0.3)
        if most > 0 and whole.width / most >= 8:
            for index, cell in enumerate(whole.columns(most, 2)):
                meter.rect(cell, colour if index < value else empty, 2)
            return
        meter.rect(whole, empty, 3)
        if value > 0 and most > 0:
            meter.rect(Box(0, 0, whole.width * min(value / most, 1), whole.height), colour, 3)
