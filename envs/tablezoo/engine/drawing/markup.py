"""Write a picture as SVG. Every string is escaped here, and nowhere else is markup made."""

from __future__ import annotations

import re
from functools import lru_cache
from html import escape

from .parts import Group, Part, Picture, Setting, Shape, Text

# From the middle of a capital down to the baseline, in ems.
_BASELINE = 0.355
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ANCHORS = {"left": "", "centre": ' text-anchor="middle"', "right": ' text-anchor="end"'}
_FACES = {"regular": "", "bold": ' font-weight="700"', "italic": ' font-style="italic"'}
_PATTERNS = {
    "stripes": "M-2 2 2-2M0 8 8 0M6 10 10 6",
    "bars": "M0 4H8",
    "columns": "M4 0V8",
    "dots": "M2 2h.1v.1h-.1ZM6 6h.1v.1h-.1Z",
    "grid": "M0 0 8 8M0 8 8 0",
    "checks": "M1 1h2v2h-2ZM5 5h2v2h-2Z",
    "waves": "M0 4Q2 0 4 4T8 4",
}
_DEFINITIONS = "".join(
    f'<pattern id="tablezoo-{name}" width="8" height="8" patternUnits="userSpaceOnUse">'
    f'<path d="{outline}" fill="none" stroke="#000" stroke-opacity=".22" '
    f'stroke-width="{2.6 if name == "dots" else 1.7}"/></pattern>'
    for name, outline in _PATTERNS.items()
)


def _safe(words: str) -> str:
    return escape(_NOT_XML.sub("", words))


def opening(width: int, height: int) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:d}" height="{height:d}" '
        f'viewBox="0 0 {width:d} {height:d}" font-family="Roboto, Arial, Helvetica, sans-serif" '
        'fill-rule="evenodd" stroke-linejoin="round" stroke-linecap="round" '
        f'text-rendering="geometricPrecision" style="max-width:100%;height:auto">'
        f"<defs>{_DEFINITIONS}</defs>"
    )


@lru_cache(maxsize=8192)
def shape_markup(shape: Shape) -> str:
    start = f'<path d="{_safe(shape.outline)}" fill='
    stroke = ""
    if shape.stroke:
        stroke = f' stroke="{_safe(shape.stroke)}" stroke-width="{shape.stroke_width:g}"'
        if shape.dash:
            stroke += f' stroke-dasharray="{shape.dash:g} {shape.dash + shape.stroke_width:g}"'
    fill = _safe(shape.fill) or "none"
    if shape.pattern:
        return f'{start}"{fill}"/>{start}"url(#tablezoo-{_safe(shape.pattern)})"{stroke}/>'
    return f'{start}"{fill}"{stroke}/>'


@lru_cache(maxsize=8192)
def text_markup(text: Text) -> str:
    start = (
        f'<text y="{round(text.y + _BASELINE * text.size, 1):g}" font-size="{text.size:g}" '
        f'fill="{_safe(text.colour)}"'
    )
    # With its length given, a line takes the same room in whatever font a browser has.
    length = f' textLength="{text.width:g}" lengthAdjust="spacingAndGlyphs"' * (len(text.words) > 3)
    style = _ANCHORS[text.align] + _FACES[text.face]
    return f'{start} x="{text.x:g}"{style}{length}>{_safe(text.words)}</text>'


@lru_cache(maxsize=8192)
def group_opening(setting: Setting) -> str:
    x, y, scale, rotate, opacity, tip, actions = setting
    moves = [f"translate({x:g} {y:g})"] if x or y else []
    moves += [f"scale({scale:g})"] if scale != 1 else []
    moves += [f"rotate({rotate:g})"] if rotate else []
    tag = f'<g transform="{" ".join(moves)}"' if moves else "<g"
    if opacity != 1:
        tag += f' opacity="{opacity:g}"'
    if actions:
        tag += f' data-actions="{" ".join(f"{action:d}" for action in actions)}"'
    return f"{tag}><title>{_safe(tip)}</title>" if tip else f"{tag}>"


def _markup(part: Part) -> str:
    if isinstance(part, Group):
        return f"{group_opening(part.setting)}{''.join(map(_markup, part.parts))}</g>"
    return shape_markup(part) if isinstance(part, Shape) else text_markup(part)


def to_svg(picture: Picture) -> str:
    return f"{opening(picture.width, picture.height)}{_markup(picture.root)}</svg>"
