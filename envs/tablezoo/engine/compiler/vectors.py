"""The arithmetic of small networks, as it runs uncompiled. `vector_lowering` has its LLVM code.

Facts are mostly zero, and so is half of what a ReLU gives. These operations skip the zeros, which
a matrix library cannot. A matrix is flat, with a row for each input, and its width is a multiple
of `LANES`. Nothing is checked once compiled.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .rules import primitive

LANES = 32
# A list of places is written eight at a time, so it needs this much room after its last.
SPARE_PLACES = 8

Vector = NDArray[np.float32]
Places = NDArray[np.int16]


def _listed(chosen: NDArray[np.bool_], places: Places) -> int:
    assert len(places) >= len(chosen) + SPARE_PLACES
    found = np.flatnonzero(chosen)
    places[: len(found)] = found
    return len(found)


@primitive
def list_nonzero(values: Vector, places: Places) -> int:
    """Write the places of the values that are not zero, and return how many there are."""
    return _listed(values != 0, places)


@primitive
def list_positive(values: Vector, places: Places) -> int:
    return _listed(values > 0, places)


def _rows(matrix: Vector, width: int) -> Vector:
    assert width % LANES == 0
    return matrix[: len(matrix) // width * width].reshape(-1, width)


@primitive
def sum_rows(out: Vector, start: Vector, matrix: Vector, values: Vector, places: Places) -> None:
    """`out = start + values @ matrix`, over `places` alone. `out` gives the width."""
    out[:] = start[: len(out)] + values[places] @ _rows(matrix, len(out))[places]


@primitive
def add_to_rows(matrix: Vector, row: Vector, values: Vector, places: Places) -> None:
    """`matrix += outer(values, row)`, over `places` alone."""
    _rows(matrix, len(row))[places] += np.outer(values[places], row)


@primitive
def rectified_dot(values: Vector, weights: Vector) -> float:
    """`relu(values) @ weights`."""
    return float(np.maximum(values, 0) @ weights[: len(values)])


@primitive
def scale_where_positive(out: Vector, values: Vector, factor: float, gate: Vector) -> None:
    """`out = factor * values` where `gate` is positive, and 0 elsewhere: back through a ReLU."""
    out[:] = np.where(gate[: len(out)] > 0, np.float32(factor) * values[: len(out)], 0)


@primitive
def add_scaled(out: Vector, values: Vector, factor: float) -> None:
    """`out += factor * values`."""
    out += np.float32(factor) * values[: len(out)]
