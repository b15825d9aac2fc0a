"""Turn whatever a user gives as a policy into something that can take seats."""

from __future__ import annotations

import copy
import importlib
import inspect
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..engine.compiler.machine_code import Floats
from ..engine.rules.chance import seed_from
from ..engine.runtime.game import Game
from ..engine.support.spelling import choices
from . import bots as compiled
from .base import Policy
from .checkpoint import SUFFIX, load_checkpoint, shipped_checkpoint
from .sb3 import ModelPolicy, is_sb3_model, load_model

_MAX_SIMULATIONS = 10_000_000


@dataclass(frozen=True, eq=False)
class Entrant:
    """A policy before it sits down: a compiled brain, a user's object, or a factory's name."""

    name: str
    game: Game
    brain: Floats | None = None
    given: Any = None
    factory: str | None = None

    def instance(self, seed: int | None, first: bool = True) -> Policy:
        """A policy for one seat. If the object has a memory, later seats get copies."""
        if self.brain is not None:
            network = compiled.Brain.over(self.brain).kind == compiled.Kind.NETWORK
            kind = compiled.NetworkPolicy if network else compiled.CompiledPolicy
            return kind(self.name, self.game, self.brain, seed)
        policy: Policy = self.given
        if self.factory:
            made = _import_factory(self.factory)(self.game, seed_from(seed))
            policy = _as_policy(made, self.game, f"what {self.factory} returns")
        elif not first and _has_memory(policy):
            policy = copy.deepcopy(policy)
        return policy


def _has_memory(policy: Any) -> bool:
    return hasattr(policy, "reset") or hasattr(policy, "hear")


def kept_apart(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Copy an object that is entered twice, or what one seat learns would reach another."""
    seen: set[int] = set()
    apart = []
    for entrant in entrants:
        repeated = id(entrant.given) in seen and _has_memory(entrant.given)
        apart.append(replace(entrant, given=copy.deepcopy(entrant.given)) if repeated else entrant)
        seen.add(id(entrant.given))
    return apart


def built_in_names(game: Game) -> list[str]:
    styles = [f"scripted:{style}" for style in game._spec.styles]
    return ["random", "scripted", *styles, "search", "trained"]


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
    if isinstance(policy, compiled.CompiledPolicy):
        if policy._game.name != game.name:
            raise ValueError(f"{policy.name} was made for {policy._game.name}, not {game.name}")
        return Entrant(policy.name, game, policy._brain)
    name = getattr(policy, "name", None)
    name = name if isinstance(name, str) else type(policy).__name__
    return Entrant(name, game, given=_as_policy(policy, game, f"{policy!r:.80}"))


def _as_policy(candidate: Any, game: Game, called: str) -> Any:
    if isinstance(candidate, type):
        raise ValueError(f"{called} is a class. Pass an instance of it.")
    if hasattr(candidate, "act"):
        return candidate
    if is_sb3_model(candidate):
        return ModelPolicy(candidate, game)
    raise ValueError(
        f"{called} is not a policy. Give a name, a path, an SB3 model or an object with act(view)."
    )


def _from_name(name: str, game: Game) -> Entrant:
    kind, colon, detail = name.partition(":")
    scripts = ["scripted", *(f"scripted:{style}" for style in game._spec.styles)]
    if name == "random":
        return Entrant(name, game, compiled.random_brain())
    if name in scripts:
        return Entrant(name, game, compiled.scripted_brain(scripts.index(name)))
    if name == "trained":
        return _from_checkpoint(name, shipped_checkpoint(game), game)
    if kind == "search":
        if colon and not (detail.isdecimal() and 1 <= int(detail) <= _MAX_SIMULATIONS):
            raise ValueError(f"{name!r} needs 1 to {_MAX_SIMULATIONS} simulations: search:500")
        settings = {"simulations": int(detail)} if colon else {}
        return Entrant(name, game, compiled.search_brain(game, **settings))
    if kind == "sb3" and colon:
        return Entrant(name, game, given=ModelPolicy(load_model(detail), game))
    if colon and kind.endswith(".py"):
        raise ValueError(f"name the module, not its file: {Path(kind).stem}:{detail}")
    if name and (os.path.exists(name) or name.endswith(SUFFIX) or "/" in name):
        return _from_checkpoint(name, name, game)
    if kind != "scripted" and re.fullmatch(r"\w[\w.]*:[\w.]+", name):
        _import_factory(name)
        return Entrant(name, game, factory=name)
    raise ValueError(
        f"unknown policy {name!r}. {choices(name, built_in_names(game))} Or give search:N, "
        "the path of a checkpoint or run, sb3:model.zip, or module:factory."
    )


def _from_checkpoint(name: str, path: str | os.PathLike[str], game: Game) -> Entrant:
    checkpoint = load_checkpoint(path, game)
    brain = compiled.network_brain(checkpoint.weights, checkpoint.description.shortlist)
    return Entrant(name, game, brain)


def _import_factory(name: str) -> Any:
    module, _, attributes = name.partition(":")
    # A console script does not look in the working folder, where users keep their policies.
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)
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
