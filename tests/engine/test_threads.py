import numpy as np
import pytest

from tablezoo.engine.runtime.threads import over_rows


@pytest.mark.parametrize("threads", [1, 2, 3, 8])
@pytest.mark.parametrize("rows", [1, 2, 7, 1000])
def test_every_row_is_covered_once(rows, threads):
    def visit(visits, first, stop):
        visits[first:stop] += 1

    visits = np.zeros(rows, int)
    over_rows(visit, rows, threads, visits)
    assert (visits == 1).all()


def test_an_error_on_another_thread_reaches_the_caller():
    def fail_late(first, stop):
        if first > 0:
            raise IndexError("a late row")

    with pytest.raises(IndexError, match="a late row"):
        over_rows(fail_late, 10, 2)
