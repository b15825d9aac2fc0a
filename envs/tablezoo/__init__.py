"""Five modern tabletop games as reinforcement-learning environments."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import games
from .adapters import registration
from .engine import registry
from .engine.runtime import hooks
from .policies.sb3_zips import let_models_through_pipes as _let_models_through_pipes

if TYPE_CHECKING:
    from .adapters.aec import TableAECEnv
    from .adapters.parallel import TableParallelEnv
    from .engine.runtime.batch import Batch
    from .engine.runtime.explanations import Explanation
    from .engine.runtime.game import Game
    from .engine.runtime.state import State, View
    from .policies.base import Policy

__all__ = [
    "Batch",
    "Explanation",
    "Game",
    "Policy",
    "State",
    "View",
    "env",
    "list_card_sets",
    "list_editions",
    "list_games",
    "load",
    "parallel_env",
    "policy",
    "register",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> Any:
    """The classes are imported on first use, to keep `import tablezoo` quick."""
    if name not in __all__:
        raise AttributeError(f"module 'tablezoo' has no attribute {name!r}")
    from .engine.runtime.batch import Batch
    from .engine.runtime.explanations import Explanation
    from .engine.runtime.game import Game
    from .engine.runtime.state import State, View
    from .policies.base import Policy

    classes = (Batch, Explanation, Game, Policy, State, View)
    return {thing.__name__: thing for thing in classes}[name]


def list_games() -> list[str]:
    """The games' names. Each of them loads version 0."""
    return [listing.name for listing in registry.listings() if not listing.is_later_edition]


def list_editions() -> list[str]:
    """Every name that `load` accepts: the games, and later editions such as "holy_roller-v1"."""
    return [listing.name for listing in registry.listings()]


def list_card_sets(name: str, /, split: str | None = None) -> list[str]:
    """What `cards=` takes besides a path. With `split`, the sets of "train" or of "test".

    Without it, a family of sets is listed once, as "varied-SEED".
    """
    from .engine.declare.card_sets import card_set_names
    from .engine.support.spelling import index_of

    spec = registry.find(name).spec()
    if split is None:
        return card_set_names(spec.card_sets)
    if not spec.card_splits:
        raise ValueError(f"{spec.name} has no splits of card sets. Leave out the split.")
    return [*[*spec.card_splits.values()][index_of(str(split), [*spec.card_splits], "split")]]


def load(name: str, /, **options: Any) -> Game:
    """A game with its options fixed. `cards=` takes the path or the name of another card set."""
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


def _batch_player(running: Any, policy: Any) -> Any:
    from .play.batch_actions import BatchPlayer

    return BatchPlayer(running, policy)


def _svg(state: State, seat: int | None) -> str:
    from .viewer.render import svg

    return svg(state, seat)


hooks.batch_player, hooks.svg = _batch_player, _svg
_let_models_through_pipes()

for _name, _description in games.BUNDLED.items():
    register(_name, f"{games.__name__}.{_name}:SPEC", _description)
for _name, _description in games.EDITIONS.items():
    _base, _, _version = _name.partition("-")
    register(_name, f"{games.__name__}.{_base}:SPEC_{_version.upper()}", _description)
