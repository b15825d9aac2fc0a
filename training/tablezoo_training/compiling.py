"""Compile ahead of time all that games, players and training would compile on first use."""

from __future__ import annotations

import importlib
import io
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, redirect_stderr
from dataclasses import dataclass
from importlib.util import find_spec

import tablezoo
from tablezoo.engine import registry
from tablezoo.engine.compiler.disk_cache import cache_root
from tablezoo.engine.compiler.machine_code import Kernel, jit_is_off, shared_address
from tablezoo.engine.runtime.program import Entry, links_of
from tablezoo.policies import bots

from .arena.run.executors import executor

# Every module that has a kernel, except those that only tests and benchmarks run.
ENGINE = (
    "tablezoo.engine.runtime.moves",
    "tablezoo.engine.runtime.running",
    "tablezoo.engine.runtime.stepping",
    "tablezoo.adapters.multi_agent",
    "tablezoo.play.learner_steps",
    "tablezoo.play.seating",
    "tablezoo.policies.bots",
    "tablezoo_training.arena.record.episodes",
    "tablezoo_training.arena.run.outcomes",
    "tablezoo_training.arena.run.schedule",
)
OPEN_SPIEL = ("tablezoo.adapters.ismcts",)
TRAINING = (
    "tablezoo_training.learn.recipes.guided.shortlist_env",
    "tablezoo_training.learn.recipes.zero.gradient",
    "tablezoo_training.learn.recipes.zero.optimiser",
    "tablezoo_training.learn.recipes.zero.rollouts",
)
# Entries that call the same rules stay in one process, which then types those rules once.
_GROUPS = {
    "rules": (Entry.PLAY, Entry.SCORE, Entry.RESAMPLE, Entry.CHECK),
    "scripts": (Entry.SCRIPTED, Entry.DESCRIBE, Entry.SUMMARISE, Entry.POTENTIAL),
    "observations": (Entry.OBSERVE, Entry.FACTS, Entry.PROGRESS),
}


@dataclass(frozen=True)
class _Entries:
    listings: tuple[registry.Listing, ...]
    """The editions of one game, which share most of their code."""
    group: str

    def __str__(self) -> str:
        return f"{self.listings[0].name}: {self.group}"

    def compile(self) -> None:
        for spec in (listing.spec() for listing in self.listings):
            entries = [each for each in _GROUPS[self.group] if spec.facts or each != Entry.FACTS]
            for encoding in spec.encodings.values():
                links_of(spec, encoding, True).need(*entries)


@dataclass(frozen=True)
class _Kernels:
    title: str
    modules: tuple[str, ...]

    def __str__(self) -> str:
        return self.title

    def compile(self) -> None:
        for module in map(importlib.import_module, self.modules):
            for kernel in [each for each in vars(module).values() if isinstance(each, Kernel)]:
                _ = kernel.compiled


class _Players:
    def __str__(self) -> str:
        return "search and networks"

    def compile(self) -> None:
        for move in bots.MOVES.values():
            shared_address(move)


Job = _Entries | _Kernels | _Players


def _work(job: Job) -> tuple[str, float]:
    began = time.monotonic()
    # Each worker would announce that it is compiling.
    with redirect_stderr(io.StringIO()):
        job.compile()
    return str(job), time.monotonic() - began


def _check_cache() -> None:
    if jit_is_off():
        raise ValueError("NUMBA_DISABLE_JIT is set, so nothing would be compiled. Unset it.")
    try:
        cache_root().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_root()).close()
    except OSError as error:
        raise ValueError(
            f"cannot write to {cache_root()} ({error.strerror}). Set TABLEZOO_CACHE to a writable "
            "folder."
        ) from None


def fill_cache(names: Sequence[str], workers: int | None) -> Iterator[tuple[str, float]]:
    """Each part's name and seconds, once it is done. Without names, it takes every game."""
    editions: dict[str, dict[registry.Listing, None]] = {}
    for name in names or tablezoo.list_editions():
        listing = registry.find(name)
        editions.setdefault(listing.name.partition("-")[0], {})[listing] = None
    _check_cache()
    # The games with most actions take longest, and would otherwise keep one core busy at the end.
    games = sorted(map(tuple, editions.values()), key=lambda each: -each[0].spec().actions.count)
    jobs: list[Job] = [_Entries(listings, group) for listings in games for group in _GROUPS]
    jobs += [_Kernels("the engine", ENGINE), _Players()]
    jobs += [_Kernels("training", TRAINING)] if find_spec("sb3_contrib") else []
    jobs += [_Kernels("OpenSpiel", OPEN_SPIEL)] if find_spec("pyspiel") else []
    with closing(executor(workers).map(lambda: _work, jobs)) as finished:
        yield from finished
