"""Share the rows of a batch between threads. Kernels release the interpreter lock."""

import os
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from threading import RLock, Thread
from typing import Any

# The caller gets this share of the rows extra, since it starts while the others are still waking.
_HEAD_START = 0.06


class Lock:
    """Lets users' threads into a batch one at a time. A copy of the batch gets its own."""

    def __init__(self) -> None:
        self._lock = RLock()

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *error: object) -> None:
        self._lock.release()

    def __reduce__(self) -> tuple[Any, ...]:
        return Lock, ()


class _Worker:
    """A step takes well under a millisecond, and an executor's futures would add a tenth to it."""

    def __init__(self) -> None:
        self.jobs: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        Thread(target=self._serve, name="tablezoo", daemon=True).start()

    def _serve(self) -> None:
        while True:
            self._do(*self.jobs.get())

    def _do(self, kernel: Callable[..., Any], args: Any, outcomes: SimpleQueue[Any]) -> None:
        try:
            kernel(*args)
        except BaseException as error:
            outcomes.put(error)
        else:
            outcomes.put(None)


@cache
def _worker(process: int, number: int) -> _Worker:
    """Keyed by process too, because threads do not survive a fork."""
    return _Worker()


def over_rows(kernel: Callable[..., Any], rows: int, threads: int, *args: Any) -> None:
    """Call `kernel(*args, first, stop)` so that every row is covered once."""
    threads = min(threads, rows)
    if threads <= 1:
        kernel(*args, 0, rows)
        return
    extra = int(rows * _HEAD_START * 2 / threads)
    edges = [extra + (rows - extra) * part // threads for part in range(1, threads + 1)]
    outcomes: SimpleQueue[BaseException | None] = SimpleQueue()
    for part in range(threads - 1):
        _worker(os.getpid(), part).jobs.put((kernel, (*args, *edges[part : part + 2]), outcomes))
    try:
        kernel(*args, 0, edges[0])
    finally:
        errors = [outcomes.get() for _ in range(threads - 1)]
    for error in filter(None, errors):
        raise error
