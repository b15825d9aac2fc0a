"""Share tasks between threads, processes or the nodes of a Ray cluster."""

from __future__ import annotations

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar

from tablezoo.engine.support.arguments import whole_number
from tablezoo.engine.support.extras import require

from .child import Child, ChildDiedError
from .machine import core_count

Task = TypeVar("Task")
Result = TypeVar("Result")
Handle = TypeVar("Handle")

TASKS_AHEAD = 4
_ATTEMPTS = 3
# More than one a core helps only policies that wait, as for a language model's reply.
_MOST_WORKERS_A_CORE = 8


class Executor(Protocol):
    def map(
        self, make_worker: Callable[[], Callable[[Task], Result]], tasks: Iterable[Task]
    ) -> Generator[Result, None, None]:
        """Yield each task's result once, in order, working only a few tasks ahead.

        `make_worker` is called once in each worker, and a worker's `close`, if it has one, at the
        end. The task of a worker that dies is run again, so tasks must have no side effects.
        """


def executor(workers: int | None = None, ray: str | None = None, threads: bool = False) -> Executor:
    """All cores by default. `threads` suits work that releases the interpreter lock."""
    count = core_count() if workers is None else whole_number(workers, "workers")
    if ray is not None:
        require("ray", "ray")
        from .cluster import RayExecutor

        return RayExecutor(ray, workers)
    return LocalExecutor(min(count, _MOST_WORKERS_A_CORE * core_count()), threads)


def in_order(
    submit: Callable[[Task], Handle],
    collect: Callable[[Handle], Result],
    tasks: Iterable[Task],
    ahead: Callable[[], int],
) -> Generator[Result, None, None]:
    waiting: deque[Handle] = deque()
    for task in tasks:
        waiting.append(submit(task))
        if len(waiting) >= ahead():
            yield collect(waiting.popleft())
    while waiting:
        yield collect(waiting.popleft())


def dismiss(worker: Any) -> None:
    if hasattr(worker, "close"):
        worker.close()


class _InProcessOfItsOwn:
    def __init__(self, make_worker: Callable[[], Any]) -> None:
        self._make_worker = make_worker
        self._child: Child | None = None
        self._closed = False

    def __call__(self, task: Any) -> Any:
        for _ in range(_ATTEMPTS):
            try:
                if self._child is None:
                    self._child = Child()
                    self._child.start(self._make_worker)
                return self._child.call("__call__", task)
            except ChildDiedError as error:
                self._child, death = None, error
                if self._closed:
                    raise
        raise ValueError(
            f"a worker died {_ATTEMPTS} times on the same games: {death}. If a policy crashes it, "
            "set a move limit, which makes that a forfeit; if memory is short, use fewer workers."
        )

    def close(self) -> None:
        self._closed = True
        if child := self._child:
            child.close()


@dataclass(frozen=True)
class LocalExecutor:
    """A single worker runs in the calling thread."""

    workers: int
    threads: bool = False

    def map(
        self, make_worker: Callable[[], Callable[[Task], Result]], tasks: Iterable[Task]
    ) -> Generator[Result, None, None]:
        if self.workers > 1 and not self.threads:
            make_worker = partial(_InProcessOfItsOwn, make_worker)
        workers: list[Callable[[Task], Result]] = []

        def hire() -> Callable[[Task], Result]:
            workers.append(make_worker())
            return workers[-1]

        try:
            yield from (
                map(hire(), tasks) if self.workers == 1 else _share(hire, self.workers, tasks)
            )
        finally:
            for worker in workers:
                dismiss(worker)


def _result(future: Future[Result]) -> Result:
    # On Windows a wait without an end ignores Ctrl-C.
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()


def _share(
    hire: Callable[[], Callable[[Task], Result]], most: int, tasks: Iterable[Task]
) -> Generator[Result, None, None]:
    """Workers start as tasks come, so there are never more of them than tasks."""
    # A ThreadPoolExecutor would make Ctrl-C wait for the running tasks.
    inbox: queue.SimpleQueue[tuple[Task, Future[Result]] | None] = queue.SimpleQueue()
    stopped = threading.Event()
    threads: list[threading.Thread] = []

    def work(worker: Callable[[Task], Result]) -> None:
        while (order := inbox.get()) and not stopped.is_set():
            task, future = order
            try:
                future.set_result(worker(task))
            except BaseException as error:
                future.set_exception(error)

    def submit(task: Task) -> Future[Result]:
        if len(threads) < most:
            threads.append(threading.Thread(target=work, args=(hire(),), daemon=True))
            threads[-1].start()
        future: Future[Result] = Future()
        inbox.put((task, future))
        return future

    try:
        yield from in_order(submit, _result, tasks, lambda: TASKS_AHEAD * most)
    finally:
        stopped.set()
        for _ in threads:
            inbox.put(None)
