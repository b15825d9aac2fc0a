"""Named slices of the float vectors that games fill: observations, summaries, action features."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ..compiler.records import FLOAT, ArrayKind, Kind, Record, RecordKind, Scalar, describe
from ..compiler.rules import rule
from ..support.spelling import choices


@rule
def unit(value: float, full: float) -> float:
    """`value / full`, kept between -1 and 1."""
    return max(-1.0, min(1.0, value * (1 / full)))


class Layout(Mapping[str, slice]):
    """Where each named part of a vector lies: `observation[game.layout["hand"]]`.

    A field of a group, such as "seats.points", lies in several places: it gives their indices.
    """

    def __init__(self, record: type[Record]) -> None:
        self._kind = RecordKind(record)
        if not _all_floats(self._kind):
            raise TypeError(f"every field of {record.__name__} must be a float or hold floats")
        self.size = self._kind.size // FLOAT.size
        self.digest = hashlib.sha256(describe(self._kind).encode()).hexdigest()[:16]

    def __getitem__(self, name: str) -> slice:
        if name not in self._kind.fields:
            return cast(slice, self._indices(name))
        field = self._kind.fields[name]
        return slice(field.offset // FLOAT.size, (field.offset + field.kind.size) // FLOAT.size)

    def _inner(self, name: str) -> tuple[str, Layout, str]:
        """A dotted name as its first part, that part's group, and the rest."""
        outer, _, rest = str(name).partition(".")
        if outer not in self._kind.fields or not (group := self.group(outer)):
            raise KeyError(f"there is no part {name!r}. {choices(str(name), self)}")
        return outer, group, rest

    def _indices(self, name: str) -> NDArray[np.intp]:
        outer, group, rest = self._inner(name)
        return np.arange(self.size)[self[outer]].reshape(-1, group.size)[:, group[rest]].ravel()

    def __iter__(self) -> Iterator[str]:
        return iter(self._kind.fields)

    def __len__(self) -> int:
        return len(self._kind.fields)

    def __repr__(self) -> str:
        return f"Layout({dict(self)})"

    def shape(self, name: str) -> tuple[int, ...]:
        """The shape of a part. A repeated group of fields counts as one last axis."""
        if name not in self._kind.fields:
            outer, group, rest = self._inner(name)
            return (*self.shape(outer)[:-1], *group.shape(rest))
        kind, shape = self._kind.fields[name].kind, []
        while isinstance(kind, ArrayKind):
            shape.append(kind.length or 0)
            kind = kind.item
        return (*shape, kind.size // FLOAT.size) if isinstance(kind, RecordKind) else tuple(shape)

    def meaning(self, name: str) -> str:
        if name not in self._kind.fields:
            _, group, rest = self._inner(name)
            return group.meaning(rest)
        return self._kind.fields[name].meaning

    def group(self, name: str) -> Layout | None:
        """The layout of a part's last axis, where that is a group of fields."""
        if name not in self._kind.fields:
            _, group, rest = self._inner(name)
            return group.group(rest)
        kind = self._kind.fields[name].kind
        while isinstance(kind, ArrayKind):
            kind = kind.item
        return Layout(kind.record) if isinstance(kind, RecordKind) else None

    def split(self, vector: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Shaped views of every part of a vector, or of a batch of them."""
        lead = vector.shape[:-1]
        return {name: vector[..., self[name]].reshape(lead + self.shape(name)) for name in self}


def _all_floats(kind: Kind) -> bool:
    if isinstance(kind, Scalar):
        return kind == FLOAT
    if isinstance(kind, ArrayKind):
        return _all_floats(kind.item)
    return all(_all_floats(field.kind) for field in kind.fields.values())
