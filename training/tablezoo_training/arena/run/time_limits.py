"""A user's policy in a process of its own, where it can be stopped and can crash alone."""

from __future__ import annotations

import inspect
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from tablezoo.engine.runtime.internals import internals, known_state
from tablezoo.engine.runtime.program import Entry
from tablezoo.engine.runtime.running import observing
from tablezoo.engine.runtime.state import State, View
from tablezoo.engine.support.arguments import action_number, is_whole
from tablezoo.play.faults import FAILED_TO_LOAD, Fault, fault_from
from tablezoo.policies.base import memory_arguments, observation_of

from .child import Child, ChildDiedError
from .fresh import FreshInstances
from .packing import PackedEntrant

_METHODS = ("act", "act_batch", "reset", "hear", "probabilities")
_LOAD_SECONDS = 300.0
_GRACE_SECONDS = 2.0


class _OutOfTime(BaseException):
    """Not an `Exception`, so that a policy's own handlers let it through."""


def _ring(signal_number: int, frame: Any) -> None:
    raise _OutOfTime


def _timeout(limit: float) -> Fault:
    return Fault("timeout", f"no move within {limit:g} s")


@dataclass(frozen=True)
class _Traits:
    methods: list[str]
    memory_arguments: tuple[str, ...]
    observation: str


@dataclass(frozen=True)
class _SentView:
    """A view's bytes are far quicker to send than its game."""

    observation: str
    data: Any
    seat: int


@dataclass(frozen=True, repr=False)
class _NoAction:
    """Stands for an answer that is no number, and that might not survive pickling."""

    shown: str

    def __repr__(self) -> str:
        return self.shown


def _plain(method: str, answer: Any) -> Any:
    if method == "act":
        number = action_number(answer)
        return (
            number if number >= 0 else int(answer) if is_whole(answer) else _NoAction(repr(answer))
        )
    keeps = method in ("act_batch", "probabilities") and answer is not None
    return np.asarray(answer) if keeps else None


class _Host:
    """The other process's side. It needs the main thread, for the alarm."""

    def __init__(self, packed: PackedEntrant, limit: float) -> None:
        entrant = packed.open()
        self._game, self._limit = entrant.game, limit
        self._make = FreshInstances(entrant, copied=True)
        self._instances: dict[int, Any] = {}

    def load(self, seed: int, first: bool) -> _Traits | Fault:
        if first:
            self._instances.clear()
        try:
            policy = self._instances[seed] = self._make(seed, first)
            observation = observation_of(policy, self._game)
            # Compiled code loads on first use, which must not count against a move.
            state = observing(self._game, observation).new(0)
            internals(state.game).program_with(*(e for e in Entry if e <= Entry.SCORE))
            state.view(0).observation  # noqa: B018
            state.apply(state.legal_actions()[0])
        except (Exception, SystemExit) as error:
            return fault_from(error, FAILED_TO_LOAD)
        methods = [method for method in _METHODS if hasattr(policy, method)]
        return _Traits(methods, memory_arguments(policy), observation)

    def call(self, seed: int, method: str, arguments: Any, keywords: dict[str, Any]) -> Any:
        if isinstance(sent := arguments[0], _SentView):
            known = State(observing(self._game, sent.observation), sent.data)
            arguments = [View(known, sent.seat)]
        function = getattr(self._instances[seed], method)
        return self._within_limit(lambda: _plain(method, function(*arguments, **keywords)))

    def _within_limit(self, move: Callable[[], Any]) -> Any:
        limit, began, alarm = self._limit, time.monotonic(), hasattr(signal, "setitimer")
        try:
            try:
                if alarm:
                    signal.signal(signal.SIGALRM, _ring)
                    signal.setitimer(signal.ITIMER_REAL, limit)
                result = move()
            finally:
                if alarm:
                    signal.setitimer(signal.ITIMER_REAL, 0)
        except _OutOfTime:
            return _timeout(limit)
        except (Exception, SystemExit) as error:
            return fault_from(error)
        return _timeout(limit) if time.monotonic() - began > limit else result


class _Proxy:
    """A policy with the same methods as the instance in the other process."""

    def __init__(self, call: Callable[..., Any], traits: _Traits) -> None:
        self.observation = traits.observation
        methods: dict[str, Any] = {method: partial(call, method) for method in traits.methods}
        if "act_batch" in methods:
            names = ("observations", "masks", *traits.memory_arguments)
            kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
            parameters = [inspect.Parameter(name, kind) for name in names]
            methods["act_batch"].__signature__ = inspect.Signature(parameters)
        vars(self).update(methods)


class TimedInstances:
    """An entrant's `make`. The process is replaced if it dies, or will not stop for the alarm.

    Instances go by their seeds, which differ within a schedule.
    """

    def __init__(self, packed: PackedEntrant, limit: float) -> None:
        self._packed, self._limit = packed, limit
        self._child: Child | None = None
        self._loaded: set[int] = set()
        self._resets: dict[int, Any] = {}
        self._unloadable: Fault | None = None
        self._closed = False

    def __call__(self, seed: int, first: bool) -> _Proxy:
        if first:
            self._loaded, self._resets = set(), {}
        return _Proxy(partial(self._call, seed), self._load(seed))

    def _load(self, seed: int) -> _Traits:
        if self._closed:
            raise ChildDiedError("the match was stopped")
        if self._unloadable:
            raise self._unloadable
        try:
            if self._child is None:
                self._child = Child()
                self._child.start(partial(_Host, self._packed, self._limit))
            traits: _Traits | Fault
            traits = self._child.call("load", seed, not self._loaded, seconds=_LOAD_SECONDS)
        except (TimeoutError, ChildDiedError) as error:
            self._child, detail = None, str(error) or f"not ready within {_LOAD_SECONDS:g} s"
            self._unloadable = traits = Fault(FAILED_TO_LOAD, detail)
        if isinstance(traits, Fault):
            raise traits
        self._loaded.add(seed)
        assert isinstance(traits, _Traits)
        return traits

    def _call(self, seed: int, method: str, /, *arguments: Any, **keywords: Any) -> Any:
        if seed not in self._loaded:
            self._load(seed)
            if seed in self._resets and method != "reset":
                self._call(seed, "reset", *self._resets[seed])
        if method == "reset":
            self._resets[seed] = arguments
        if isinstance(view := arguments[0], View):
            data = internals(known_state(view)).data
            arguments = (_SentView(view.game.observation, data, view.seat),)
        assert self._child
        try:
            request, seconds = (seed, method, arguments, keywords), self._limit + _GRACE_SECONDS
            answer = self._child.call("call", *request, seconds=seconds)
        except (TimeoutError, ChildDiedError) as error:
            self._child, self._loaded = None, set()
            hung = isinstance(error, TimeoutError)
            answer = _timeout(self._limit) if hung else Fault("crash", str(error))
        if isinstance(answer, Fault):
            raise answer
        return answer

    def close(self) -> None:
        self._closed = True
        if child := self._child:
            child.close()
