"""The benchmark's results: a cell for each task and policy, kept in a JSON file."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tablezoo.engine.support.files import read_limited, write_atomically

from ...arena.stats.intervals import Estimate
from .tasks import Suite

FORMAT = 1
_MAX_BYTES = 50_000_000


class Cell(BaseModel):
    task: str
    policy: str
    games: int
    suite_games: int
    """How many the suite asks for."""
    win_rate: float
    win_rate_interval: tuple[float, float]
    mean_return: float
    truncations: int
    forfeits: int
    seconds: float
    machine: str
    basis: dict[str, Any]
    """The game, the task and the policy's hash. The cell is out of date once they change."""

    def __str__(self) -> str:
        remarks = [f"{self.games:,} games"] * (self.games != self.suite_games)
        remarks += [f"{self.truncations:,} truncated"] * bool(self.truncations)
        remarks += [f"{self.forfeits:,} forfeited"] * bool(self.forfeits)
        won = Estimate(self.win_rate, *self.win_rate_interval, self.games)
        return ", ".join([won.percent(), *remarks])


class Scores(BaseModel):
    format: int = FORMAT
    suite: int
    cells: list[Cell] = []

    def find(self, task: str, policy: str) -> Cell | None:
        return next((c for c in self.cells if (c.task, c.policy) == (task, policy)), None)

    def put(self, cell: Cell) -> None:
        others = [c for c in self.cells if (c.task, c.policy) != (cell.task, cell.policy)]
        self.cells = sorted([*others, cell], key=lambda c: (c.task, c.policy))


def read_scores(path: Path | None, suite: Suite) -> Scores:
    if path is None or not path.exists():
        return Scores(suite=suite.version)
    content = read_limited(path, _MAX_BYTES, "results file")
    try:
        fields = json.loads(content)
        versions = fields["format"], fields["suite"]
        if versions == (FORMAT, suite.version):
            return Scores.model_validate(fields)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError(f"{path} does not hold benchmark results. Name another file.") from None
    raise ValueError(
        f"{path} has format {versions[0]} and suite {versions[1]}, and this release has format "
        f"{FORMAT} and suite {suite.version}. Name a new file."
    )


def add_cell(path: Path, suite: Suite, cell: Cell) -> None:
    """The file is read again first, since a run on other tasks may have added to it."""
    scores = read_scores(path, suite)
    scores.put(cell)
    write_atomically(path, scores.model_dump_json(indent=1) + "\n")
