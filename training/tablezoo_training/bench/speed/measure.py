"""One run of `tablezoo speed`, as plain data."""

from __future__ import annotations

import platform
import statistics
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
from .peers import measure_peers
from .targets import targets_for
from .timing import aec_loop, rate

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
    memory_steps: int = 10_000_000


def measure(
    names: Sequence[str],
    options: dict[str, Any],
    plan: Plan,
    announce: Callable[[str], None] = lambda doing: None,
) -> dict[str, Any]:
    games = [tablezoo.load(name, **options) for name in names]
    if plan.ppo:
        require("train", "sb3_contrib")
    announce("peers")
    peers = measure_peers(plan.seconds)
    return {
        "format": FORMAT,
        "machine": _machine(),
        "peers": peers,
        "games": [_measure_game(game, options, plan, peers, announce) for game in games],
    }


def _measure_game(
    game: Game,
    options: dict[str, Any],
    plan: Plan,
    peers: dict[str, float | None],
    announce: Callable[[str], None],
) -> dict[str, Any]:
    name, seconds = game.name, plan.seconds
    announce(f"{name}: steps per second")
    rates = {
        "aec": rate(aec_loop(tablezoo.env(name, **options)), seconds),
        "batch": rate(loops.batch_loop(game), seconds),
        **_learner_rates(name, options, "random", seconds),
    }
    result: dict[str, Any] = {
        **game.describe(),
        "steps_per_second": rates,
        "aec_ratio": _ratio(rates["aec"], peers["pettingzoo"]),
        "batch_ratio": _ratio(rates["batch"], peers["open_spiel"]),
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


def _ratio(ours: float | None, theirs: float | None) -> float | None:
    return ours / theirs if ours and theirs else None


def _wall_rate(game: Game, size: int, threads: int, seconds: float) -> float:
    return rate(loops.batch_loop(game, size, threads), seconds, time.perf_counter)


def _two_threads_ratio(game: Game, seconds: float) -> float:
    """Threads need the wall clock, so the two take turns and meet the same outside load."""
    one, two = loops.batch_loop(game, threads=1), loops.batch_loop(game, threads=2)
    return statistics.median(
        rate(two, seconds / 3, time.perf_counter) / rate(one, seconds / 3, time.perf_counter)
        for _ in range(3)
    )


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
