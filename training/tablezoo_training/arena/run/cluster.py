"""The executor for a Ray cluster. Only this module imports Ray."""

from __future__ import annotations

import logging
import os
import socket
import uuid
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import cloudpickle
import ray

from .executors import TASKS_AHEAD, Result, Task, dismiss, in_order

_RETRIES = 5
_CONNECT_SECONDS = 10

# In a Ray worker: what `make_worker` made for the latest job, by that job's token.
_workers: dict[str, Any] = {}


def _run(token: str, parcel: bytes, task: bytes) -> bytes:
    """Tasks and results travel as bytes, since Ray would make their arrays read-only."""
    if token not in _workers:
        while _workers:
            dismiss(_workers.popitem()[1])
        try:
            make_worker = cloudpickle.loads(parcel)
        except ImportError as error:
            raise ValueError(f"on a Ray worker: {error}. Install it on every node.") from None
        _workers[token] = make_worker()
    return bytes(cloudpickle.dumps(_workers[token](cloudpickle.loads(task))))


def _check_reachable(address: str) -> None:
    """Ray would retry a wrong address for many minutes."""
    host, _, port = address.removeprefix("ray://").rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise ConnectionError("an address is HOST:PORT, ray://HOST:PORT or auto")
    socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS).close()


@contextmanager
def connected(address: str) -> Iterator[None]:
    """A connection that the caller has already made is used, and left open."""
    if ray.is_initialized():
        yield
        return
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        if address != "auto":
            _check_reachable(address)
        ray.init(address, logging_level=logging.ERROR)
    except OSError as error:
        raise ValueError(
            f"cannot reach a Ray cluster at {address!r} ({error}). Start one with "
            "`ray start --head`, and give the address that it prints."
        ) from None
    try:
        yield
    finally:
        ray.shutdown()


def _collect(reference: Any) -> Any:
    try:
        return cloudpickle.loads(ray.get(reference))
    except ray.exceptions.RayTaskError as error:
        if isinstance(error.cause, ValueError):
            raise ValueError(str(error.cause)) from None
        raise
    except ray.exceptions.RayError as error:
        raise ValueError(
            f"Ray gave up on part of the work: {error} If a policy crashes its worker, set a move "
            "limit, which makes that a forfeit."
        ) from None


@dataclass(frozen=True)
class RayExecutor:
    """`workers` caps the tasks in flight. Without it, every CPU of the cluster is kept busy."""

    address: str
    workers: int | None = None

    def _ahead(self) -> int:
        return self.workers or TASKS_AHEAD * max(int(ray.cluster_resources().get("CPU", 0)), 1)

    def map(
        self, make_worker: Callable[[], Callable[[Task], Result]], tasks: Iterable[Task]
    ) -> Generator[Result, None, None]:
        with connected(self.address):
            token, parcel = uuid.uuid4().hex, ray.put(cloudpickle.dumps(make_worker))
            remote = ray.remote(num_cpus=1, max_retries=_RETRIES, scheduling_strategy="SPREAD")
            run: Any = remote(_run)
            pickled = map(cloudpickle.dumps, tasks)
            yield from in_order(partial(run.remote, token, parcel), _collect, pickled, self._ahead)
