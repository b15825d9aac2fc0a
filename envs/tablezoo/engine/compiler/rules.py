"""`@rule` and `Switch`: plain Python when called from Python, machine code when compiled."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


class Rule:
    """A function with one signature, given by its annotations."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = cast(FunctionType, function)
        update_wrapper(self, function)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)


def rule(function: F) -> F:
    """Let compiled code call this function. Annotate every argument and the result."""
    return cast(F, Rule(function))


class Switch:
    """Rules of one signature, chosen by an integer: `switch(key, *arguments)`."""

    def __init__(self, cases: Mapping[Any, Callable[..., Any]]) -> None:
        self.cases = {int(key): cast(Rule, case) for key, case in cases.items()}
        for case in self.cases.values():
            if not isinstance(case, Rule):
                raise TypeError(f"{case!r} is in a Switch, so it needs @rule")

    def __call__(self, key: int, *args: Any) -> Any:
        return self.cases[key](*args)


class Primitive:
    """A Python function that compiled code replaces by its namesake in `lowering`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        update_wrapper(self, function)

    def __call__(self, *args: Any) -> Any:
        return self.function(*args)


def primitive(function: F) -> F:
    return cast(F, Primitive(function))
