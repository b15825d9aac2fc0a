"""A game's steps: the decisions that seats make, and the things that simply happen."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeVar

from ..compiler.rules import rule

F = TypeVar("F", bound=Callable[..., None])


class Flow:
    """Connects each member of a game's `Step` enum to its rules.

    The engine works through the stack of pending steps. It pops a step before running it, so a
    step that repeats pushes itself again. A decision with nothing on offer is dropped, and one
    with a single action is taken at once, unless its offer calls `ask_anyway`.
    """

    def __init__(self, steps: type[IntEnum]) -> None:
        self.steps = steps
        self.prompts: dict[int, str] = {}
        self.offers: dict[int, Callable[..., None]] = {}
        self.takes: dict[int, Callable[..., None]] = {}
        self.runs: dict[int, Callable[..., None]] = {}

    def offer(self, step: IntEnum, prompt: str) -> Callable[[F], F]:
        """Declare what a decision allows: `(state, cards, ask, legal)`. It changes nothing else.

        The prompt's placeholders take the step's subject, target, amount and extra, in order.
        """
        self.prompts[step] = prompt
        return self._register(self.offers, step)

    def take(self, step: IntEnum) -> Callable[[F], F]:
        """Declare what a decision's actions do: `(state, cards, ask, action)`."""
        return self._register(self.takes, step)

    def run(self, step: IntEnum) -> Callable[[F], F]:
        """Declare a step that needs no decision: `(state, cards, ask)`."""
        return self._register(self.runs, step)

    def _register(self, table: dict[int, Any], step: IntEnum) -> Callable[[F], F]:
        def register(function: F) -> F:
            if step in table:
                raise ValueError(f"{step!r} already has a rule of this kind")
            # Decorators may be stacked, to let several steps share a rule.
            table[step] = function if hasattr(function, "function") else rule(function)
            registered: F = table[step]
            return registered

        return register

    def check_complete(self) -> None:
        for step in self.steps:
            declared = (step in self.offers, step in self.takes, step in self.runs)
            if declared not in ((True, True, False), (False, False, True)):
                raise ValueError(f"{step!r} needs either an offer and a take, or a run")
