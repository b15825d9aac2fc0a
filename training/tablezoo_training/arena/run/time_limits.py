"""Users' policies at the table. Whatever one does wrong comes back as a `Fault`."""

from __future__ import annotations

import copy
import operator
import random
import signal
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from tablezoo.engine.compiler.machine_code import Bytes, FlagTable, FloatTable
from tablezoo.engine.runtime.state import State
from tablezoo.engine.support.spelling import tidy
from tablezoo.policies.names import Entrant
from tablezoo.policies.sb3 import ModelPolicy

from .child import Child, ChildDiedError
from .packing import Parcel

T = TypeVar("T")

FAILED_TO_LOAD = "failed to load"
_LOAD_SECONDS = 300.0
_GRACE_SECONDS = 2.0
_DETAIL_LETTERS = 300


@dataclass(frozen=True)
class Fault:
    cause: str
    detail: str


class Manner(Enum):
    """How a policy is asked: by `act_batch`, by `act`, or by `hear` and then `act`."""

    BATCHED = auto()
    SINGLY = auto()
    LISTENING = auto()


@dataclass(frozen=True)
class Request:
    """One decision. `reset_seed` comes with a seat's first, and `news` for a listener."""

    instance: int
    state: Bytes
    reset_seed: int | None
    news: list[str] | None


class _OutOfTime(BaseException):
    """Not an `Exception`, so that a policy's own handlers let it through."""


def _ring(signal_number: int, frame: Any) -> None:
    raise _OutOfTime


def _timeout(limit: float) -> Fault:
    return Fault("timeout", f"no move within {limit:g} s")


def _explain(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    message = tidy(f"{type(error).__name__}: {error}")[:_DETAIL_LETTERS]
    return f"{message} ({Path(frame.filename).name}, line {frame.lineno})"


def seed_globals(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)


@contextmanager
def globals_kept() -> Iterator[None]:
    """Put back the global generators, which a `Guest` seeds for policies that draw from them."""
    python, numpy = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)


class Guest:
    """One entrant's instances. With a `limit`, it needs the main thread of a process of its own."""

    def __init__(self, entrant: Entrant, copied: bool, limit: float | None = None) -> None:
        self._entrant = entrant
        self._copied = copied and not isinstance(entrant.given, ModelPolicy)
        self._limit = limit
        self._instances: list[Any] = []

    def sit_down(self, seats: int, seed: int) -> Manner | Fault:
        """Start afresh, so that earlier games leave no trace."""
        seed_globals(seed)
        try:
            entrant = self._entrant
            if self._copied:
                entrant = replace(entrant, given=copy.deepcopy(entrant.given))
            first = entrant.instance(seed)
            batched = hasattr(first, "act_batch")
            if batched and hasattr(first, "reset"):
                first.reset(0, seed)
            others = range(1, 1 if batched else seats)
            self._instances = [first, *(entrant.instance(seed + n, first=False) for n in others)]
        except (Exception, SystemExit) as error:
            return Fault(FAILED_TO_LOAD, _explain(error))
        if batched:
            return Manner.BATCHED
        return Manner.LISTENING if hasattr(first, "hear") else Manner.SINGLY

    def _attempt(self, move: Callable[[], T]) -> T | Fault:
        limit, began = self._limit, time.monotonic()
        alarm = limit is not None and hasattr(signal, "setitimer")
        try:
            try:
                if alarm:
                    signal.signal(signal.SIGALRM, _ring)
                    signal.setitimer(signal.ITIMER_REAL, limit or 0)
                result = move()
            finally:
                if alarm:
                    signal.setitimer(signal.ITIMER_REAL, 0)
        except _OutOfTime:
            return _timeout(limit or 0)
        except (Exception, SystemExit) as error:
            return Fault("error", _explain(error))
        return _timeout(limit) if limit and time.monotonic() - began > limit else result

    def act(self, request: Request) -> int | Fault:
        policy, state = self._instances[request.instance], State(self._entrant.game, request.state)
        view = state.view(state.player)

        def move() -> Any:
            if request.reset_seed is not None and hasattr(policy, "reset"):
                policy.reset(view.seat, request.reset_seed)
            if request.news is not None:
                policy.hear(request.news)
            return policy.act(view)

        answer = self._attempt(move)
        return answer if isinstance(answer, Fault) else _checked(answer, state.legal_actions())

    def act_batch(self, observations: FloatTable, masks: FlagTable) -> list[int | Fault] | Fault:
        policy = self._instances[0]
        answer = self._attempt(
            lambda: np.asarray(policy.act_batch(observations.copy(), masks.copy()))
        )
        if isinstance(answer, Fault):
            return answer
        if answer.shape != (len(masks),):
            return Fault("illegal move", f"act_batch gave shape {answer.shape}, not one per row")
        return [
            action
            if type(action) is int and 0 <= action < len(mask) and mask[action]
            else _checked(action, np.flatnonzero(mask).tolist())
            for action, mask in zip(answer.tolist(), masks, strict=True)
        ]

    def close(self) -> None:
        self._instances = []


def _checked(action: Any, legal: list[int]) -> int | Fault:
    try:
        if (number := operator.index(action)) in legal:
            return number
    except TypeError:
        pass
    detail = f"it chose {tidy(repr(action)):.60}, and the legal actions were {legal}"
    return Fault("illegal move", detail[:_DETAIL_LETTERS])


def _timed_guest(parcel: Parcel, limit: float) -> Guest:
    entrant = parcel.open()
    # Compiled code loads on first use, which must not count against a move.
    state = entrant.game.new(0)
    state.view(0).observation  # noqa: B018
    state.apply(state.legal_actions()[0])
    return Guest(entrant, copied=True, limit=limit)


class GuardedGuest:
    """A `Guest` in another process, which is replaced if it dies or will not stop for the alarm."""

    def __init__(self, parcel: Parcel, limit: float) -> None:
        self._parcel = parcel
        self._limit = limit
        self._child: Child | None = None
        self._seating = (1, 0)
        self._unloadable: Fault | None = None
        self._closed = False

    def sit_down(self, seats: int, seed: int) -> Manner | Fault:
        self._seating = seats, seed
        if self._closed:
            raise ChildDiedError("the match was stopped")
        if self._unloadable:
            return self._unloadable
        try:
            if self._child is None:
                self._child = Child()
                self._child.start(partial(_timed_guest, self._parcel, self._limit))
            ready: Manner | Fault = self._child.call("sit_down", seats, seed, seconds=_LOAD_SECONDS)
        except (TimeoutError, ChildDiedError) as error:
            detail = str(error) or f"not ready within {_LOAD_SECONDS:g} s"
            self._child = None
            self._unloadable = ready = Fault(FAILED_TO_LOAD, detail)
        return ready

    def _call(self, method: str, *arguments: Any) -> Any:
        if self._child is None and isinstance(ready := self.sit_down(*self._seating), Fault):
            return ready
        assert self._child
        try:
            return self._child.call(method, *arguments, seconds=self._limit + _GRACE_SECONDS)
        except (TimeoutError, ChildDiedError) as error:
            self._child = None
            hung = isinstance(error, TimeoutError)
            return _timeout(self._limit) if hung else Fault("crash", str(error))

    def act(self, request: Request) -> int | Fault:
        answer: int | Fault = self._call("act", request)
        return answer

    def act_batch(self, observations: FloatTable, masks: FlagTable) -> list[int | Fault] | Fault:
        answer: list[int | Fault] | Fault = self._call("act_batch", observations, masks)
        return answer

    def close(self) -> None:
        self._closed = True
        if child := self._child:
            child.close()
