"""Share tasks between threads, processes or the nodes of a Ray cluster."""

from __future__ import annotations

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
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
    return LocalExecutor(count, threads)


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
        workers = [make_worker() for _ in range(self.workers)]
        try:
            yield from map(workers[0], tasks) if self.workers == 1 else _share(workers, tasks)
        finally:
            for worker in workers:
                dismiss(worker)


def _share(
    workers: list[Callable[[Task], Result]], tasks: Iterable[Task]
) -> Generator[Result, None, None]:
    # A ThreadPoolExecutor would make Ctrl-C wait for the running tasks.
    inbox: queue.SimpleQueue[tuple[Task, Future[Result]] | None] = queue.SimpleQueue()
    stopped = threading.Event()

    def work(worker: Callable[[Task], Result]) -> None:
        while (order := inbox.get()) and not stopped.is_set():
            task, future = order
            try:
                future.set_result(worker(task))
            except BaseException as error:
                future.set_exception(error)

    def submit(task: Task) -> Future[Result]:
        future: Future[Result] = Future()
        inbox.put((task, future))
        return future

    for worker in workers:
        threading.Thread(target=work, args=(worker,), daemon=True).start()
    try:
        yield from in_order(submit, Future.result, tasks, lambda: TASKS_AHEAD * len(workers))
    finally:
        stopped.set()
        for _ in workers:
            inbox.put(None)
