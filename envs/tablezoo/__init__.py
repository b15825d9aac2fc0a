"""Five modern tabletop games as reinforcement-learning environments."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from . import games
from .adapters import registration
from .engine import registry

if TYPE_CHECKING:
    from .adapters.aec import TableAECEnv
    from .adapters.parallel import TableParallelEnv
    from .engine.runtime.batch import Batch
    from .engine.runtime.game import Game
    from .engine.runtime.state import State, View
    from .policies.base import Policy

__all__ = [
    "Batch",
    "Game",
    "Policy",
    "State",
    "View",
    "env",
    "list_games",
    "load",
    "parallel_env",
    "policy",
    "register",
]

# Imported on first use, to keep `import tablezoo` quick.
_CLASSES = {
    "Batch": "engine.runtime.batch",
    "Game": "engine.runtime.game",
    "Policy": "policies.base",
    "State": "engine.runtime.state",
    "View": "engine.runtime.state",
}


def __getattr__(name: str) -> Any:
    if name not in _CLASSES:
        raise AttributeError(f"module 'tablezoo' has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_CLASSES[name]}"), name)


def list_games() -> list[str]:
    """The names that `load` accepts."""
    return [listing.name for listing in registry.listings()]


def load(name: str, /, **options: Any) -> Game:
    """A game with its options fixed. `cards=PATH` plays it with another card set."""
    from .engine.runtime.game import Game

    return Game(name, **options)


def env(name: str, /, *, render_mode: str | None = None, **options: Any) -> TableAECEnv:
    """A game as a PettingZoo AEC environment, in which agents take turns."""
    from .adapters.aec import TableAECEnv

    return TableAECEnv(name, render_mode=render_mode, **options)


def parallel_env(
    name: str, /, *, render_mode: str | None = None, **options: Any
) -> TableParallelEnv:
    """A game as a PettingZoo parallel environment. Only the seat to move is listened to."""
    from .adapters.parallel import TableParallelEnv

    return TableParallelEnv(name, render_mode=render_mode, **options)


def policy(name: Any, game: Game, seed: int | None = 0) -> Policy:
    """A policy for one seat of `game`, from its name, a path, an SB3 model or an object."""
    from .policies.names import make_policy

    return make_policy(name, game, seed)


def register(name: str, spec: str, description: str = "") -> None:
    """Add a game whose `GameSpec` is at "module:attribute". Provisional.

    It also enters Gymnasium's and PettingZoo's registries: `my_game` as "tablezoo/MyGame-v0".
    """
    registration.register(registry.Listing(name, spec, description))


for _name, _description in games.BUNDLED.items():
    register(_name, f"{games.__name__}.{_name}:SPEC", _description)
