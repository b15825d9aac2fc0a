"""Turn whatever a user gives as a policy into something that can take seats."""

from __future__ import annotations

import copy
import importlib
import importlib.util
import inspect
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..engine.compiler.machine_code import Floats
from ..engine.rules.chance import seed_from
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.support.spelling import choices
from . import bots
from .architectures import FLAT, ZERO
from .base import Policy, remembers
from .checkpoint import SUFFIX, load_checkpoint, shipped_checkpoint
from .flat_network import FlatPolicy
from .network import Weights
from .processes import import_from_working_folder, one_torch_thread_if_forked
from .sb3 import is_sb3_model, model_policy
from .sb3_zips import load_model, split_paths

_MAX_SIMULATIONS = 10_000_000


class UncopyableError(ValueError):
    pass


@dataclass(frozen=True, eq=False)
class Entrant:
    """A policy before it sits down: a bot, a user's object, a factory's name, or `make`."""

    name: str
    game: Game
    bot: Floats | None = None
    given: Any = None
    factory: str | None = None
    function: Callable[[Game, int], Any] | None = None
    """The factory itself, where another process could not import it by its name."""
    make: Callable[[int, bool], Any] | None = None
    """Stands in for `instance`, where the arena watches over a policy."""

    def instance(self, seed: int | None, first: bool = True) -> Policy:
        """A policy for one seat. If the object has a memory, later seats get copies."""
        if self.bot is not None:
            network = bots.Bot.over(self.bot).kind in (bots.Kind.NETWORK, bots.Kind.ZERO)
            kind = bots.NetworkPolicy if network else bots.BotPolicy
            return kind(self.name, self.game, self.bot, seed)
        policy: Policy = self.given
        if self.make:
            policy = self.make(seed_from(seed), first)
        elif self.factory:
            one_torch_thread_if_forked()
            made = (self.function or _import_factory(self.factory))(self.game, seed_from(seed))
            policy = _as_policy(made, self.game, f"what {self.factory} returns")
        elif not first and remembers(policy):
            policy = self._copy()
        return policy

    def with_function(self) -> Entrant:
        return replace(self, function=_import_factory(self.factory)) if self.factory else self

    def _copy(self) -> Any:
        try:
            return copy.deepcopy(self.given)
        except Exception as error:
            raise UncopyableError(
                f"{self.name} has a memory, so each seat needs its own, but it cannot be copied "
                f"({error}). Give it as module:factory."
            ) from None


def kept_apart(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Copy an object that is entered twice, or what one seat learns would reach another."""
    seen: set[int] = set()
    apart = []
    for entrant in entrants:
        repeated = id(entrant.given) in seen and remembers(entrant.given)
        apart.append(replace(entrant, given=entrant._copy()) if repeated else entrant)
        seen.add(id(entrant.given))
    return apart


def _scripts(game: Game) -> list[str]:
    spec = internals(game).spec
    return ["scripted", *(f"scripted:{style}" for style in spec.styles)] if spec.scripted else []


def built_in_names(game: Game) -> list[str]:
    return ["random", *_scripts(game), "search", "trained", "zero", "expert"]


def default_rival(game: Game) -> str:
    return "scripted" if _scripts(game) else "random"


def make_policy(policy: Any, game: Game, seed: int | None = 0) -> Policy:
    if not isinstance(game, Game):
        raise ValueError(f"a policy is made for a loaded game: tablezoo.load({game!r})")
    return resolve(policy, game).instance(seed)


def resolve(policy: Any, game: Game) -> Entrant:
    if isinstance(policy, Entrant):
        return policy
    if isinstance(policy, os.PathLike):
        return _from_checkpoint(os.fspath(policy), policy, game)
    if isinstance(policy, str):
        return _from_name(policy, game)
    if isinstance(policy, bots.BotPolicy):
        if not policy.plays(game):
            raise ValueError(f"{policy.name} was made for {policy.game.name}, not {game.name}")
        return Entrant(policy.name, game, policy.bot)
    name = getattr(policy, "name", None)
    name = name if isinstance(name, str) else type(policy).__name__
    return Entrant(name, game, given=_as_policy(policy, game, f"{policy!r:.80}"))


def _as_policy(candidate: Any, game: Game, called: str) -> Any:
    if isinstance(candidate, type):
        raise ValueError(f"{called} is a class. Pass an instance of it.")
    if hasattr(candidate, "act"):
        return candidate
    if is_sb3_model(candidate):
        return model_policy(candidate, game)
    raise ValueError(
        f"{called} is not a policy. Give a name, a path, an SB3 model or an object with act(view)."
    )


def _from_name(name: str, game: Game) -> Entrant:
    kind, colon, detail = name.partition(":")
    scripts = _scripts(game)
    if name == "random":
        return Entrant(name, game, bots.random_bot())
    if name in scripts:
        return Entrant(name, game, bots.scripted_bot(scripts.index(name)))
    if name == "trained":
        return _from_checkpoint(name, shipped_checkpoint(game), game)
    if name == "zero":
        return _from_checkpoint(name, shipped_checkpoint(game, ZERO), game)
    if kind == "search":
        return Entrant(name, game, bots.search_bot(game, **_simulations(name, colon, detail)))
    if kind == "expert" and (not colon or _is_for_expert(detail)):
        return _expert(name, detail, game)
    if kind == "sb3" and colon:
        return Entrant(name, game, given=model_policy(load_model(detail), game))
    if colon and kind.endswith(".py"):
        raise ValueError(f"name the module, not its file: {Path(kind).stem}:{detail}")
    if name and (os.path.exists(name) or name.endswith(SUFFIX) or "/" in name):
        return _from_checkpoint(name, name, game)
    if kind != "scripted" and re.fullmatch(r"\w[\w.]*:[\w.]+", name):
        _import_factory(name)
        return Entrant(name, game, factory=name)
    raise ValueError(
        f"unknown policy {name!r}. {choices(name, built_in_names(game))} Or give search:N, "
        "expert:N, the path of a checkpoint or run, sb3:model.zip, or module:factory."
    )


def _simulations(name: str, given: str, number: str) -> dict[str, float]:
    if given and not (number.isdecimal() and 1 <= int(number) <= _MAX_SIMULATIONS):
        example = name.partition(":")[0]
        raise ValueError(f"{name!r} needs 1 to {_MAX_SIMULATIONS} simulations: {example}:500")
    return {"simulations": int(number)} if given else {}


def _is_for_expert(detail: str) -> bool:
    """Otherwise `expert:make` is a factory, in a user's module of that name."""
    if not re.fullmatch(r"[^\W\d][\w.]*", detail) or os.path.exists(detail):
        return True
    import_from_working_folder()
    return importlib.util.find_spec("expert") is None


def _number_and_path(detail: str) -> tuple[str, str]:
    number, _, path = detail.partition(":")
    return (number, path) if re.fullmatch(r"-?\d+", number) else ("", detail)


def _expert(name: str, detail: str, game: Game) -> Entrant:
    number, path = _number_and_path(detail)
    settings = _simulations(name, number, number)
    checkpoint = load_checkpoint(path or shipped_checkpoint(game, ZERO), game)
    said = checkpoint.description
    if said.architecture != ZERO:
        raise ValueError(
            f"expert needs a critic, and {path} holds a {said.architecture} network, which has "
            "none. Train one with --recipe zero."
        )
    bot = bots.expert_bot(game, checkpoint.weights, said.progress_weight, **settings)
    return Entrant(name, game, bot)


def from_any_folder(name: str, game: Game) -> str:
    """A policy's name with its paths made absolute."""
    if name.startswith("sb3:"):
        return "sb3:" + "+".join(map(os.path.abspath, split_paths(name.removeprefix("sb3:"))))
    number, path = _number_and_path(name.removeprefix("expert:"))
    if name.startswith("expert:") and os.path.exists(path):
        return ":".join(filter(None, ["expert", number, os.path.abspath(path)]))
    is_path = name not in built_in_names(game) and os.path.exists(name)
    return os.path.abspath(name) if is_path else name


def _from_checkpoint(name: str, path: str | os.PathLike[str], game: Game) -> Entrant:
    checkpoint = load_checkpoint(path, game)
    said = checkpoint.description
    return from_weights(name, game, said.architecture, checkpoint.weights, said.shortlist)


def from_weights(
    name: str, game: Game, architecture: str, weights: Weights, shortlist: int | None
) -> Entrant:
    """The player that a checkpoint holds, or would hold."""
    if architecture == FLAT:
        return Entrant(name, game, given=FlatPolicy(name, weights))
    if shortlist is None:
        return Entrant(name, game, bots.zero_bot(weights))
    return Entrant(name, game, bots.network_bot(weights, shortlist))


def _import_factory(name: str) -> Any:
    module, _, attributes = name.partition(":")
    import_from_working_folder()
    try:
        found: Any = importlib.import_module(module)
        for attribute in attributes.split("."):
            found = getattr(found, attribute)
    except Exception as error:
        raise ValueError(
            f"cannot load the policy {name}: {type(error).__name__}: {error}. "
            "It should name an importable function factory(game, seed)."
        ) from error
    try:
        inspect.signature(found).bind("game", "seed")
    except (TypeError, ValueError):
        raise ValueError(f"{name} is not a function that takes (game, seed). Write one.") from None
    return found
