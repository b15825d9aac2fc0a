"""Score policies on the benchmark's tasks."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tablezoo import list_card_sets
from tablezoo.engine.compiler.primitives import mix
from tablezoo.engine.runtime.game import Game
from tablezoo.policies.bots import Bot, Kind
from tablezoo.policies.names import Entrant, resolve

from ...arena.evaluation import Evaluation, evaluate
from ...arena.run.machine import describe_machine
from ...arena.run.packing import fingerprint
from ...arena.run.workers import Progress, Runner, UnloadablePolicyError
from ...arena.stats.intervals import rate
from .scores import Cell, add_cell, read_scores
from .tasks import Suite, Task


@dataclass(frozen=True)
class Skipped:
    """A task whose game the policy cannot be loaded for."""

    task: str
    policy: str
    reason: str


def _pooled(parts: Sequence[Evaluation]) -> dict[str, Any]:
    """For a team, whose games are each won or lost, on a deal of their own."""
    games = sum(part.games for part in parts)
    wins = round(sum(part.win_rate * part.games for part in parts))
    won = rate(np.arange(games) < wins, np.arange(games))
    return {
        "games": games,
        "win_rate": won.value,
        "win_rate_interval": won.interval,
        "mean_return": sum(part.mean_return * part.games for part in parts) / games,
        "truncations": sum(part.truncations for part in parts),
        "forfeits": sum(part.forfeits for part in parts),
    }


@dataclass(frozen=True)
class Run:
    """Each cell goes into `results` as it finishes, and is played again only if out of date."""

    suite: Suite
    runner: Runner
    results: Path | None = None
    games: int | None = None
    force: bool = False
    watch: Callable[[str], AbstractContextManager[Progress | None]] = lambda title: nullcontext()

    def score(self, tasks: Sequence[Task], policies: Sequence[str]) -> Iterator[Cell | Skipped]:
        """`{game}` in a policy's name stands for each task's game."""
        for task in tasks:
            game = Game(task.game, **task.options)
            for policy in policies:
                with self.watch(f"{task.name}, {policy}") as progress:
                    found = self._cell(task, game, policy, progress)
                yield found

    def _standard_games(self, entrant: Entrant) -> int:
        kind = None if entrant.bot is None else Bot.over(entrant.bot).kind
        fewer = {Kind.SEARCH: self.suite.search_games, Kind.EXPERT: self.suite.expert_games}
        return self.suite.games if kind is None else fewer.get(Kind(kind), self.suite.games)

    def _play(
        self, task: Task, game: Game, entrant: Entrant, games: int, progress: Progress | None
    ) -> dict[str, Any]:
        how = {**task.model_dump(include={"against", "partners", "seat"}), **asdict(self.runner)}
        if task.split is None:
            return vars(
                evaluate(game, entrant, games=games, seed=task.seed, progress=progress, **how)
            )
        sets, parts = list_card_sets(game.name, task.split)[:games], []
        for number, cards in enumerate(sets):
            share, seed = len(range(number, games, len(sets))), mix(task.seed, number)
            parts.append(evaluate(game, entrant, games=share, seed=seed, cards=cards, **how))
            if progress:
                progress(sum(part.games for part in parts), games)
        return _pooled(parts)

    def _cell(
        self, task: Task, game: Game, policy: str, progress: Progress | None
    ) -> Cell | Skipped:
        stored = read_scores(self.results, self.suite).find(task.name, policy)
        try:
            entrant = resolve(policy.replace("{game}", game.name), game)
            against = resolve(task.against, game) if task.against else None
        except ValueError as error:
            return Skipped(task.name, policy, str(error))
        standard = self._standard_games(entrant)
        games = self.games or standard
        basis = {
            **game.describe(),
            **task.model_dump(include={"against", "partners", "seed"}),
            **task.model_dump(include={"seat", "split"}, exclude_none=True),
            "policy_hash": fingerprint(entrant),
        }
        if against and task.against != "scripted":
            basis["against_hash"] = fingerprint(against)
        if stored and stored.basis == basis and stored.games >= games and not self.force:
            return stored
        began = time.monotonic()
        try:
            result = self._play(task, game, entrant, games, progress)
        except UnloadablePolicyError as error:
            return Skipped(task.name, policy, str(error))
        cell = Cell.model_validate(
            {
                **result,
                "task": task.name,
                "policy": policy,
                "suite_games": standard,
                "seconds": round(time.monotonic() - began, 1),
                "machine": "a Ray cluster, from " * bool(self.runner.ray) + describe_machine(),
                "basis": basis,
            }
        )
        if self.results:
            add_cell(self.results, self.suite, cell)
        return cell
