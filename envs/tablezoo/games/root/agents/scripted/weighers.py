"""The register of the function that weighs the actions of each kind of decision."""

from collections.abc import Callable
from typing import TypeVar

from tablezoo.engine.kit import rule

from ...rules.steps import Step

F = TypeVar("F", bound=Callable[..., float])

# Each takes (state, cards, survey, ask, action) and returns the action's worth.
WEIGHERS: dict[int, Callable[..., float]] = {}
# The decisions that need the map surveyed first.
ON_THE_MAP: set[int] = set()


def weighs(*steps: Step, on_the_map: bool = False) -> Callable[[F], F]:
    def register(function: F) -> F:
        weigher = rule(function)
        WEIGHERS.update(dict.fromkeys(steps, weigher))
        ON_THE_MAP.update(steps if on_the_map else ())
        return weigher

    return register
