"""Means and intervals over seeds, and the files that show them."""

from __future__ import annotations

import io
import json
import warnings
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from tablezoo.engine.support.files import write_atomically

from ...arena.report.formats import as_csv
from ...learn.recipes.curve import Line, Panel, save_curves
from .reading import FORMAT, Row

FILES = ("curves.png", "curves.csv", "table.csv", "scores.npz", "results.json")
HEADER = ("task", "method", "seeds", "steps", "win_rate", "low", "high", "cpu_seconds")


@dataclass(frozen=True)
class Curve:
    """One method in one task, as far as all of its seeds got."""

    task: str
    method: str
    seeds: list[int]
    steps: list[int]
    win_rates: NDArray[np.float64]
    """A row for each seed."""
    cpu_seconds: float | None

    @property
    def band(self) -> tuple[list[float], list[float]] | None:
        """Student's 95% interval of the mean. Seeds are the unit, so one seed gives none."""
        if (count := len(self.seeds)) < 2:
            return None
        error = self.win_rates.std(axis=0, ddof=1) / np.sqrt(count)
        margin, mean = stats.t.ppf(0.975, count - 1) * error, self.win_rates.mean(axis=0)
        return np.maximum(mean - margin, 0).tolist(), np.minimum(mean + margin, 1).tolist()

    def last_point(self) -> dict[str, Any]:
        ends = [side[-1] for side in self.band] if self.band else [None, None]
        mean, seeds = float(self.win_rates[:, -1].mean()), len(self.seeds)
        cells = self.task, self.method, seeds, self.steps[-1], mean, *ends, self.cpu_seconds
        return dict(zip(HEADER, cells, strict=True))


def _curve(task: str, method: str, rows: Sequence[Row]) -> Curve:
    """Seeds that were measured at other steps are interpolated."""
    seeds = sorted({row.seed for row in rows})
    runs = [sorted((r for r in rows if r.seed == seed), key=lambda r: r.steps) for seed in seeds]
    shortest = min(runs, key=lambda run: run[-1].steps)
    steps = [row.steps for row in shortest]

    def at_steps(run: list[Row], column: str) -> Any:
        return np.interp(steps, [row.steps for row in run], [getattr(row, column) for row in run])

    timed = all(row.cpu_seconds is not None for row in rows)
    seconds = float(np.mean([at_steps(run, "cpu_seconds")[-1] for run in runs])) if timed else None
    return Curve(
        task, method, seeds, steps, np.array([at_steps(r, "win_rate") for r in runs]), seconds
    )


def curves_of(rows: Sequence[Row]) -> list[Curve]:
    groups: dict[str, dict[str, list[Row]]] = {}
    for row in rows:
        groups.setdefault(row.task, {}).setdefault(row.method, []).append(row)
    return [_curve(task, *pair) for task, methods in groups.items() for pair in methods.items()]


def matrices(curves: Sequence[Curve]) -> tuple[list[str], dict[str, NDArray[np.float64]]]:
    """For rliable: the tasks that every method has, and each one's last win rates [run, task]."""
    found = {(curve.task, curve.method): curve.win_rates[:, -1] for curve in curves}
    methods = list(dict.fromkeys(curve.method for curve in curves))
    every_task = list(dict.fromkeys(curve.task for curve in curves))
    tasks = [task for task in every_task if all((task, method) in found for method in methods)]
    if left_out := [task for task in every_task if task not in tasks]:
        message = f"scores.npz leaves out {', '.join(left_out)}, which some method lacks."
        warnings.warn(message, stacklevel=1)
    scores = {}
    for method in methods if tasks else ():
        counts = [len(found[task, method]) for task in tasks]
        if min(counts) < max(counts):
            message = f"scores.npz has the first {min(counts)} seeds of {method} in every task."
            warnings.warn(message, stacklevel=1)
        scores[method] = np.stack([found[task, method][: min(counts)] for task in tasks], axis=1)
    return tasks, scores


def _as_npz(arrays: dict[str, NDArray[np.float64]]) -> bytes:
    """`np.savez` would take a method called "file" for its own argument."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array)
    return content.getvalue()


def results(curves: Sequence[Curve]) -> dict[str, Any]:
    tasks, scores = matrices(curves)
    return {
        "format": FORMAT,
        "table": [curve.last_point() for curve in curves],
        "tasks": tasks,
        "scores": {method: matrix.tolist() for method, matrix in scores.items()},
    }


def save(folder: Path, rows: Sequence[Row], curves: Sequence[Curve], found: dict[str, Any]) -> None:
    scripted = {row.task: rate for row in rows if (rate := row.scripted_win_rate) is not None}
    lines: dict[str, dict[str, Line]] = {}
    for curve in curves:
        line = Line(curve.steps, curve.win_rates.mean(axis=0).tolist(), curve.band)
        lines.setdefault(curve.task, {})[curve.method] = line
    picture, points, table, scores, everything = (folder / name for name in FILES)
    save_curves(picture, [Panel(task, each, scripted.get(task)) for task, each in lines.items()])
    write_atomically(points, as_csv([*Row.model_fields], [[*dict(row).values()] for row in rows]))
    write_atomically(table, as_csv(HEADER, [[*row.values()] for row in found["table"]]))
    write_atomically(scores, _as_npz({k: np.array(v) for k, v in found["scores"].items()}))
    write_atomically(everything, json.dumps(found, indent=2, allow_nan=False) + "\n")
