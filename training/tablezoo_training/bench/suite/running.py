"""Score policies on the benchmark's tasks."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path

from tablezoo.engine.runtime.game import Game
from tablezoo.policies.names import resolve

from ...arena.evaluation import evaluate
from ...arena.run.machine import describe_machine
from ...arena.run.packing import fingerprint
from ...arena.run.workers import Progress, Runner, UnloadablePolicyError, searches
from .scores import Cell, add_cell, read_scores
from .tasks import Suite, Task


@dataclass(frozen=True)
class Skipped:
    """A task whose game the policy cannot be loaded for."""

    task: str
    policy: str
    reason: str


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

    def _cell(
        self, task: Task, game: Game, policy: str, progress: Progress | None
    ) -> Cell | Skipped:
        stored = read_scores(self.results, self.suite).find(task.name, policy)
        try:
            entrant = resolve(policy.replace("{game}", game.name), game)
        except ValueError as error:
            return Skipped(task.name, policy, str(error))
        standard = self.suite.search_games if searches(entrant) else self.suite.games
        games = self.games or standard
        basis = {
            **game.describe(),
            **task.model_dump(include={"against", "partners", "seed"}),
            "policy_hash": fingerprint(entrant),
        }
        if stored and stored.basis == basis and stored.games >= games and not self.force:
            return stored
        began = time.monotonic()
        try:
            result = evaluate(
                game,
                entrant,
                task.against,
                partners=task.partners,
                games=games,
                seed=task.seed,
                progress=progress,
                **asdict(self.runner),
            )
        except UnloadablePolicyError as error:
            return Skipped(task.name, policy, str(error))
        cell = Cell.model_validate(
            {
                **vars(result),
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
