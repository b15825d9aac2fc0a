"""Pictures and texts as one list of parts, in which whatever repeats is kept once.

A part is a string, a shape, a line of text, a group, or a run of other parts. Parts refer only to
earlier ones, by index. They hold numbers, colours and plain words, and never markup.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from ..engine.drawing.parts import Align, Face, Group, Part, Pattern, Setting, Shape, Stamp, Text

COLOUR = r"(#[0-9a-fA-F]{6})?"
OUTLINE = r"[MmLlHhVvCcSsQqTtAaZz0-9eE\s,.+-]*"

# A few nested runs could otherwise unfold into gigabytes.
_MAX_UNFOLDED = 4_000_000
_MAX_DEPTH = 100
_PART_WEIGHT = 40
_TYPICAL_RUN = 6
_MAX_STAMPS = 4096

Index = Annotated[int, Field(ge=0, lt=2**31)]
Words = Annotated[str, Field(max_length=20_000)]
_Number = Annotated[int, Field(ge=-100_000, le=100_000)] | Annotated[float, Field(ge=-1e5, le=1e5)]
_Colour = Annotated[str, Field(pattern=f"^{COLOUR}$")]
_Shape = tuple[Literal["shape"], Index, _Colour, _Colour, _Number, _Number, Pattern]
_Text = tuple[Literal["text"], Index, _Number, _Number, _Number, _Number, _Colour, Align, Face]
_Group = tuple[
    Literal["group"], Index, _Number, _Number, _Number, _Number, _Number, Index, tuple[Index, ...]
]


def kind_of(part: Any) -> str:
    if isinstance(part, str):
        return "words"
    tagged = isinstance(part, list | tuple) and part and isinstance(part[0], str)
    return part[0] if tagged else "run"


StoredPart = Annotated[
    Annotated[Words, Tag("words")]
    | Annotated[tuple[Index, ...], Tag("run")]
    | Annotated[_Shape, Tag("shape")]
    | Annotated[_Text, Tag("text")]
    | Annotated[_Group, Tag("group")],
    Discriminator(kind_of),
]


def _plain(values: Sequence[Any]) -> list[Any]:
    """Whole numbers are written without a decimal point."""
    return [int(v) if isinstance(v, float) and v.is_integer() else v for v in values]


class Packer:
    """Takes pictures and texts, and gives the index at which each is found in `parts`."""

    def __init__(self) -> None:
        self.parts: list[Any] = []
        self._known: dict[Any, int] = {}
        # Each stamp is kept, so that no other object can take its id.
        self._stamps: dict[int, tuple[Stamp, int]] = {}

    def _add(self, key: Any, part: Any) -> int:
        self._known[key] = len(self.parts)
        self.parts.append(part)
        return len(self.parts) - 1

    def _once(self, part: str | tuple[int, ...]) -> int:
        return self._known[part] if part in self._known else self._add(part, part)

    def _run(self, indices: tuple[int, ...]) -> int:
        """Cut where the content says, so that a change or an insertion spoils only one piece."""
        if len(indices) == 1:
            return indices[0]
        if len(indices) <= _TYPICAL_RUN:
            return self._once(indices)
        if indices not in self._known:
            pieces, start = [], 0
            for end, index in enumerate(indices, 1):
                boundary = end - start > 1 and (index * 2654435761 >> 16) % _TYPICAL_RUN == 0
                if boundary or end - start == 3 * _TYPICAL_RUN or end == len(indices):
                    pieces.append(self._once(indices[start:end]))
                    start = end
            self._known[indices] = self._run(tuple(pieces))
        return self._known[indices]

    def text(self, text: str) -> int:
        return self._run(tuple(map(self._once, text.split("\n"))))

    def _members(self, parts: tuple[Part, ...]) -> int:
        if id(parts) in self._stamps:
            return self._stamps[id(parts)][1]
        index = self._run(tuple(map(self.drawing, parts)))
        if isinstance(parts, Stamp):
            if len(self._stamps) == _MAX_STAMPS:
                self._stamps.clear()
            self._stamps[id(parts)] = parts, index
        return index

    def drawing(self, part: Part) -> int:
        if isinstance(part, Group):
            key = part.setting, self._members(part.parts)
            if key in self._known:
                return self._known[key]
            *place, tip, actions = part.setting
            return self._add(key, ("group", key[1], *_plain(place), self._once(tip), actions))
        if part in self._known:
            return self._known[part]
        kind = "shape" if isinstance(part, Shape) else "text"
        return self._add(part, (kind, self._once(part[0]), *_plain(part[1:])))


def check_parts(parts: Sequence[Any], drawings: set[int], texts: set[int]) -> None:
    """Raise `ValueError` unless these drawings and texts can be unpacked safely."""
    lines, marks = 1, 2
    holds: list[int] = []
    weights: list[int] = []
    depths: list[int] = []
    members: Sequence[int]
    strings: Sequence[int]
    for index, part in enumerate(parts):
        kind = kind_of(part)
        if kind == "words":
            members, strings = (), ()
        elif kind == "run":
            members, strings = part, ()
        else:
            members, strings = (part[1:2], part[7:8]) if kind == "group" else ((), part[1:2])
        if any(other >= index for other in (*members, *strings)):
            raise ValueError(f"part {index} refers to a later part")
        inside = 0
        for member in members:
            inside |= holds[member]
        if (
            not all(isinstance(parts[string], str) for string in strings)
            or (kind == "group" and inside & lines)
            or (kind == "shape" and not re.fullmatch(OUTLINE, parts[part[1]]))
        ):
            raise ValueError(f"part {index} is not a valid {kind}")
        holds.append({"words": lines, "run": inside}.get(kind, marks))
        own = _PART_WEIGHT + len(part[8] if kind == "group" else part)
        weights.append(own + sum(weights[other] for other in (*members, *strings)))
        depths.append(1 + max((depths[member] for member in members), default=0))
        if weights[-1] > _MAX_UNFOLDED or depths[-1] > _MAX_DEPTH:
            raise ValueError(f"part {index} unfolds into more than any table needs")
    if any(index >= len(parts) or kind_of(parts[index]) != "group" for index in drawings):
        raise ValueError("a step's drawing is missing")
    if any(index >= len(parts) or holds[index] != lines for index in texts):
        raise ValueError("a step's text is missing")


def _unfolded(parts: Sequence[Any], index: int) -> Iterator[int]:
    if kind_of(parts[index]) != "run":
        yield index
        return
    for member in parts[index]:
        yield from _unfolded(parts, member)


def unpack_text(parts: Sequence[Any], index: int) -> str:
    return "\n".join(parts[line] for line in _unfolded(parts, index))


def unpack_setting(parts: Sequence[Any], index: int) -> Setting:
    *place, tip, actions = parts[index][2:]
    return Setting._make([*place, parts[tip], actions])


def unpack_drawing(parts: Sequence[Any], index: int) -> Part:
    kind, first, *rest = parts[index]
    if kind == "group":
        members = tuple(unpack_drawing(parts, member) for member in _unfolded(parts, first))
        return Group(unpack_setting(parts, index), members)
    return Shape(parts[first], *rest) if kind == "shape" else Text(parts[first], *rest)
