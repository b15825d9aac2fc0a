"""Which rule describes each action: by its block, or by the decision where a block serves many."""

from collections.abc import Callable
from typing import TypeVar

from tablezoo.engine.kit import rule

from ...rules.steps import Step

F = TypeVar("F", bound=Callable[..., None])

# Each takes (state, cards, census, ask, action, row).
BY_BLOCK: dict[int, Callable[..., None]] = {}
BY_STEP: dict[int, Callable[..., None]] = {}


def describes(*blocks: int) -> Callable[[F], F]:
    return _register(BY_BLOCK, blocks)


def describes_answers(*steps: Step) -> Callable[[F], F]:
    """For a decision's actions whose block has no rule of its own, `PASS` included."""
    return _register(BY_STEP, steps)


def _register(table: dict[int, Callable[..., None]], keys: tuple[int, ...]) -> Callable[[F], F]:
    def register(function: F) -> F:
        describer = rule(function)
        table.update(dict.fromkeys(keys, describer))
        return describer

    return register
