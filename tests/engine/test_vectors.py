import numpy as np
import pytest

from tablezoo.engine.compiler import vectors
from tablezoo.engine.compiler.machine_code import Floats, Shorts, kernel


@kernel
def everything(values: Floats, matrix: Floats, row: Floats, out: Floats, places: Shorts) -> float:
    width = len(row)
    nonzero = vectors.list_nonzero(values, places)
    vectors.sum_rows(out[:width], row, matrix, values, places[:nonzero])
    positive = vectors.list_positive(values, places)
    vectors.add_to_rows(matrix, row, values, places[:positive])
    vectors.scale_where_positive(out[width : 2 * width], out, -1.5, row)
    vectors.add_scaled(out[2 * width : 3 * width], row, 0.25)
    return vectors.rectified_dot(row, out) + 1000 * nonzero + positive


@pytest.mark.parametrize("width", [32, 64, 96, 160])
@pytest.mark.parametrize("inputs", [1, 7, 8, 77, 300])
def test_compiled_vectors_agree_with_numpy_and_write_nothing_else(inputs, width):
    def outcome(function):
        random = np.random.default_rng(inputs)
        values = (random.normal(size=inputs) * random.integers(2, size=inputs)).astype(np.float32)
        sizes = inputs * width + 5, width, 3 * width + 5
        matrix, row, out = (random.normal(size=size).astype(np.float32) for size in sizes)
        places = np.full(inputs + vectors.SPARE_PLACES + 5, -1, np.int16)
        result = function(values, matrix, row, out, places)
        assert (places[-5:] == -1).all()
        return [result, *matrix, *out]

    assert outcome(everything) == pytest.approx(outcome(everything.uncompiled), rel=1e-4, abs=1e-3)
