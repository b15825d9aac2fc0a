"""Measure and wrap text, in the font that pictures are drawn with."""

from __future__ import annotations

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from .parts import Face

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

LINE_HEIGHT = 1.2
ELLIPSIS = "\u2026"
_UNITS = 2048
_FILES = {"regular": "Roboto-Regular.ttf", "bold": "Roboto-Bold.ttf", "italic": "Roboto-Italic.ttf"}


@cache
def font_files() -> dict[str, str]:
    package = find_spec("font_roboto")
    assert package and package.origin, "font-roboto is one of tablezoo's dependencies"
    return {face: str(Path(package.origin).parent / "files" / n) for face, n in _FILES.items()}


@cache
def _font(face: str) -> FreeTypeFont:
    from PIL import ImageFont

    return ImageFont.truetype(font_files()[face], _UNITS, layout_engine=ImageFont.Layout.BASIC)


@cache
def has_glyph(letter: str) -> bool:
    font = _font("regular")
    return font.getbbox(letter) != font.getbbox("\U0010fffd")


@cache
def _advance(letter: str, face: Face) -> float:
    # A browser finds another font for what ours lacks, and such letters are mostly square.
    return _font(face).getlength(letter) / _UNITS if has_glyph(letter) else 1.0


@lru_cache(maxsize=16384)
def ems(words: str, face: Face) -> float:
    return sum(_advance(letter, face) for letter in words)


def text_width(words: str, size: float = 14, bold: bool = False) -> float:
    return size * ems(words, "bold" if bold else "regular")


def _wrap(words: str, room: float, face: Face) -> list[str]:
    lines = []
    for paragraph in words.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and ems(f"{line} {word}", face) > room:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
        lines.append(line)
    return lines


def _shorten(line: str, room: float, face: Face) -> str:
    used = ems(ELLIPSIS, face)
    for length, letter in enumerate(line):
        used += ems(letter, face)
        if used > room:
            return line[:length].rstrip() + ELLIPSIS
    return line + ELLIPSIS


@lru_cache(maxsize=8192)
def fit(
    words: str, width: float, height: float, size: float, smallest: float, face: Face
) -> tuple[float, tuple[str, ...], bool]:
    """The largest size at which the words fit, their lines, and whether some were cut off."""
    while True:
        room, most = width / size, int((height / size - 1) / LINE_HEIGHT + 1e-6) + 1
        lines = _wrap(words, room, face)
        if size <= height and len(lines) <= most and all(ems(n, face) <= room for n in lines):
            return size, tuple(lines), False
        if size <= smallest:
            break
        size = max(size - 0.5, smallest)
    most = max(most, 1)
    kept = [
        line if ems(line, face) <= room else _shorten(line, room, face) for line in lines[:most]
    ]
    if len(lines) > most and not kept[-1].endswith(ELLIPSIS):
        kept[-1] = _shorten(kept[-1], room, face)
    return size, tuple(kept), kept != lines
