"""One run of `tablezoo speed`, as plain data."""

from __future__ import annotations

import platform
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from typing import Any

import tablezoo
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.support.extras import require
from tablezoo.policies.checkpoint import shipped_checkpoint

from ...arena.run.machine import core_count, processor
from . import costs, loops
from .peers import peer_loops
from .targets import targets_for
from .timing import Loop, aec_loop, rate, ratio

FORMAT = 1
SWEEP_SIZES = (1, 4, 16, 64, 256, 1024, 4096, 16384)
_PACKAGES = ("tablezoo", "numba", "numpy", "gymnasium", "pettingzoo", "open-spiel", "sb3-contrib")


@dataclass(frozen=True)
class Plan:
    """What to measure. `seconds` is spent on each rate."""

    seconds: float = 0.6
    limits: bool = False
    opponents: bool = False
    sweep: bool = False
    ppo: bool = False
    train: bool = False
    memory_steps: int = 10_000_000


def measure(
    names: Sequence[str],
    options: dict[str, Any],
    plan: Plan,
    announce: Callable[[str], None] = lambda doing: None,
) -> dict[str, Any]:
    games = [tablezoo.load(name, **options) for name in names]
    if plan.ppo or plan.train:
        require("train", "sb3_contrib")
    announce("peers")
    peers = peer_loops()
    return {
        "format": FORMAT,
        "machine": _machine(),
        "peers": {name: loop and rate(loop, plan.seconds) for name, loop in peers.items()},
        "games": [_measure_game(game, options, plan, peers, announce) for game in games],
    }


def _measure_game(
    game: Game,
    options: dict[str, Any],
    plan: Plan,
    peers: dict[str, Loop | None],
    announce: Callable[[str], None],
) -> dict[str, Any]:
    name, seconds = game.name, plan.seconds
    announce(f"{name}: steps per second")
    paths = {"aec": aec_loop(tablezoo.env(name, **options)), "batch": loops.batch_loop(game)}
    if internals(game).spec.facts:
        for observation in ("actions", "entities"):
            paths[observation] = loops.batch_loop(game.with_options(observation=observation))
    rates = {
        **{path: rate(loop, seconds) for path, loop in paths.items()},
        **_learner_rates(name, options, "random", seconds),
    }

    def over(path: str, peer: str) -> float | None:
        ours, theirs = paths.get(path), peers[peer]
        return ratio(ours, theirs, seconds) if ours and theirs else None

    result: dict[str, Any] = {
        **game.describe(),
        "steps_per_second": rates,
        "aec_ratio": over("aec", "pettingzoo"),
        "batch_ratio": over("batch", "open_spiel"),
        "actions_ratio": over("actions", "open_spiel"),
        "two_threads_ratio": _two_threads_ratio(game, seconds) if core_count() > 1 else None,
        "state_bytes": internals(game).state_size,
        "later_start_seconds": costs.start_seconds(game, options, compiled=True),
        "targets": targets_for(name)._asdict(),
    }
    if plan.limits:
        announce(f"{name}: a first compile")
        result["first_compile_seconds"] = costs.start_seconds(game, options, compiled=False)
        announce(f"{name}: memory")
        result["memory_steps"] = plan.memory_steps
        result["memory_growth_bytes"] = costs.memory_growth(game, plan.memory_steps)
    if plan.opponents:
        announce(f"{name}: opponents")
        result["opponents"] = {
            others: _learner_rates(name, options, others, seconds) for others in _opponents(game)
        }
    if plan.sweep:
        announce(f"{name}: batch sizes and threads")
        result["sweep"] = [
            {"size": size, "threads": n, "steps_per_second": _wall_rate(game, size, n, seconds)}
            for n in _thread_counts()
            for size in SWEEP_SIZES
            if size >= n
        ]
    if plan.ppo:
        announce(f"{name}: PPO")
        result["ppo"] = costs.ppo_share(name, options)
    if plan.train and internals(game).spec.facts:
        from .training import training_speed

        announce(f"{name}: training")
        result["training"] = training_speed(game, options, seconds)
    return result


def _learner_rates(
    name: str, options: dict[str, Any], others: str, seconds: float
) -> dict[str, float | None]:
    has_sb3 = find_spec("stable_baselines3") is not None
    return {
        "gymnasium": rate(loops.gymnasium_loop(name, options, others), seconds),
        "vector": rate(loops.vector_loop(name, options, others), seconds),
        "sb3": rate(loops.sb3_loop(name, options, others), seconds) if has_sb3 else None,
    }


def _opponents(game: Game) -> list[str]:
    try:
        shipped_checkpoint(game)
    except ValueError:
        return ["scripted"]
    return ["scripted", "trained"]


def _wall_rate(game: Game, size: int, threads: int, seconds: float) -> float:
    return rate(loops.batch_loop(game, size, threads), seconds, time.perf_counter)


def _two_threads_ratio(game: Game, seconds: float) -> float:
    one, two = loops.batch_loop(game, threads=1), loops.batch_loop(game, threads=2)
    return ratio(two, one, seconds, time.perf_counter)


def _thread_counts() -> list[int]:
    cores = core_count()
    return sorted({2**power for power in range(cores.bit_length())} | {cores})


def _machine() -> dict[str, Any]:
    versions = {"python": platform.python_version()}
    for package in _PACKAGES:
        try:
            versions[package] = version(package)
        except PackageNotFoundError:
            continue
    return {"processor": processor(), "cores": core_count(), "versions": versions}
