"""Train, evaluate and compare policies."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .arena import balance, evaluate, tournament
    from .learn import ActionNetwork, ActionPolicy, make_vec_env, ppo_settings, train

__all__ = [
    "ActionNetwork",
    "ActionPolicy",
    "balance",
    "evaluate",
    "make_vec_env",
    "ppo_settings",
    "tournament",
    "train",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command starts quickly and the arena needs no torch."""
    if name not in __all__:
        raise AttributeError(f"module 'tablezoo_training' has no attribute {name!r}")
    package = "arena" if name in ("balance", "evaluate", "tournament") else "learn"
    return getattr(importlib.import_module(f"{__name__}.{package}"), name)
