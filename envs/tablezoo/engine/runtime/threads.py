"""Share the rows of a batch between threads. Kernels release the interpreter lock."""

import os
from _thread import RLock
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from queue import Empty, SimpleQueue
from threading import Thread, current_thread, main_thread
from typing import Any, TypeVar

from ..compiler.machine_code import Flags

T = TypeVar("T")

_MOST_THREADS = max(os.cpu_count() or 1, 16)
# The number of the worker that runs kernels in the main thread's place.
_STAND_IN = -1
# The caller gets this share of the rows extra, since it starts while the others are still waking.
_HEAD_START = 0.06


class Lock(RLock):  # type: ignore[misc]
    """Lets users' threads into a batch one at a time. A copy of the batch gets its own.

    A step calls `acquire` and `release`, which take half as long as `with`.
    """

    __slots__ = ()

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


def _wait_for(workers: Iterable[int]) -> None:
    """After Ctrl-C: no kernel may go on writing once the caller has let go of its batch's lock."""
    for number in workers:
        idle: SimpleQueue[BaseException | None] = SimpleQueue()
        _worker(os.getpid(), number).jobs.put((int, (), idle))
        idle.get()


def over_rows(kernel: Callable[..., Any], rows: int, threads: int, *args: Any) -> None:
    """Call `kernel(*args, first, stop)` so that every row is covered once."""
    if threads <= 1 or rows <= 1:
        kernel(*args, 0, rows)
        return
    threads = min(threads, rows, _MOST_THREADS)
    extra = int(rows * _HEAD_START * 2 / threads)
    edges = [extra + (rows - extra) * part // threads for part in range(1, threads + 1)]
    outcomes: SimpleQueue[BaseException | None] = SimpleQueue()
    try:
        for part in range(threads - 1):
            job = kernel, (*args, *edges[part : part + 2]), outcomes
            _worker(os.getpid(), part).jobs.put(job)
        kernel(*args, 0, edges[0])
        errors = [outcomes.get() for _ in range(threads - 1)]
    except BaseException:
        _wait_for(range(threads - 1))
        raise
    for error in filter(None, errors):
        raise error


def interruptibly(halt: Flags, call: Callable[..., T], *args: Any) -> T:
    """For compiled code that may run long, and that returns soon after `halt[0]` is set.

    Python cannot act on Ctrl-C from inside a kernel, so the main thread only waits for it.
    """
    if current_thread() is not main_thread():
        return call(*args)
    results: list[T] = []
    outcomes: SimpleQueue[BaseException | None] = SimpleQueue()
    try:
        _worker(os.getpid(), _STAND_IN).jobs.put(
            (lambda: results.append(call(*args)), (), outcomes)
        )
        while True:
            # On Windows a wait without an end ignores Ctrl-C.
            with suppress(Empty):
                error = outcomes.get(timeout=0.2)
                break
    except BaseException:
        halt[0] = True
        _wait_for([_STAND_IN])
        halt[0] = False
        raise
    if error:
        raise error
    return results[0]
