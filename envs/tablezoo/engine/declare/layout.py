"""Named slices of the float vectors that games fill: observations, summaries, action features."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from ..compiler.records import FLOAT, ArrayKind, Kind, Record, RecordKind, Scalar, describe
from ..compiler.rules import rule


@rule
def unit(value: float, full: float) -> float:
    """`value / full`, kept between -1 and 1."""
    return max(-1.0, min(1.0, value * (1 / full)))


class Layout(Mapping[str, slice]):
    """Where each named part of a vector lies: `observation[game.layout["hand"]]`."""

    def __init__(self, record: type[Record]) -> None:
        self._kind = RecordKind(record)
        if not _all_floats(self._kind):
            raise TypeError(f"every field of {record.__name__} must be a float or hold floats")
        self.size = self._kind.size // FLOAT.size
        self.digest = hashlib.sha256(describe(self._kind).encode()).hexdigest()[:16]

    def __getitem__(self, name: str) -> slice:
        field = self._kind.fields[name]
        return slice(field.offset // FLOAT.size, (field.offset + field.kind.size) // FLOAT.size)

    def __iter__(self) -> Iterator[str]:
        return iter(self._kind.fields)

    def __len__(self) -> int:
        return len(self._kind.fields)

    def __repr__(self) -> str:
        return f"Layout({dict(self)})"

    def shape(self, name: str) -> tuple[int, ...]:
        """The shape of a part. A repeated group of fields counts as one last axis."""
        kind, shape = self._kind.fields[name].kind, []
        while isinstance(kind, ArrayKind):
            shape.append(kind.length or 0)
            kind = kind.item
        return (*shape, kind.size // FLOAT.size) if isinstance(kind, RecordKind) else tuple(shape)

    def meaning(self, name: str) -> str:
        return self._kind.fields[name].meaning

    def group(self, name: str) -> Layout | None:
        """The layout of a part's last axis, where that is a group of fields."""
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
