"""Read learning curves from run folders and from CSV files."""

from __future__ import annotations

import csv
import io
import json
import warnings
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

import tablezoo
from tablezoo.engine.support.spelling import choices
from tablezoo.engine.support.typed_toml import read_text

from ...learn.recipes.mixes import is_mixed
from ...learn.recipes.run_folder import Plan, RunFolder

FORMAT = 1
REFERENCE = Path(__file__).with_name("reference.csv")
_NEEDED = ("task", "method", "seed", "steps", "win_rate")


class Row(BaseModel):
    """One point of one run, and a line of curves.csv."""

    format: Literal[1] = 1
    task: str = Field(min_length=1)
    method: str = Field(min_length=1)
    seed: int
    steps: int = Field(ge=0)
    win_rate: float = Field(ge=0, le=1)
    cpu_seconds: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    scripted_win_rate: float | None = Field(default=None, ge=0, le=1)


def task_of(plan: Plan) -> str:
    """The game's name, and whatever else differs from its defaults."""
    name = plan.game["game"]
    usual = tablezoo.load(name).describe()
    changed = {k: v for k, v in plan.game["options"].items() if usual["options"].get(k) != v}
    words = [
        f"{k}={','.join(map(str, v)) if isinstance(v, list) else v}" for k, v in changed.items()
    ]
    words += [f"cards={plan.game['cards']}"] * plan.own_cards
    words += [f"seat={plan.seat}"] * (plan.seat is not None)
    words += [f"others={plan.others}"] * (plan.others is not None)
    words += ["mixed"] * is_mixed(plan.settings, {*plan.options, *["cards"] * plan.own_cards})
    return " ".join([name, *words])


def _records(path: Path, what: str) -> Iterator[tuple[int, dict[str, Any]]]:
    text = read_text(path, what)
    # Spreadsheets in many countries write semicolons, with a comma in each decimal.
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.DictReader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for record in reader:
            cells = {k.strip().lower(): (v or "").strip() for k, v in record.items() if k}
            for name in ("win_rate", "cpu_seconds", "scripted_win_rate"):
                cells[name] = cells.get(name, "").replace(",", ".")
            if any(cells.values()):
                yield reader.line_num, {name: cell for name, cell in cells.items() if cell}
    except csv.Error as error:
        raise ValueError(
            f"{path} is not a CSV file ({error}). Give a run folder, or curves.csv."
        ) from None


def _rows(path: Path, what: str, **fixed: Any) -> Iterator[Row]:
    for line, cells in _records(path, what):
        if (version := cells.pop("format", "1")) != str(FORMAT):
            raise ValueError(f"{path} has format {version!r:.20}. Upgrade tablezoo.")
        # Our own files guard text against spreadsheets with an apostrophe.
        cells |= {name: cells[name].removeprefix("'") for name in _NEEDED[:2] if name in cells}
        try:
            yield Row.model_validate(cells | fixed)
        except ValidationError as error:
            problem = error.errors()[0]
            raise ValueError(
                f"{path}, line {line}, {problem['loc'][0]}: {problem['msg']}. Give the columns "
                f"{', '.join(_NEEDED)}, with win rates from 0 to 1."
            ) from None


def _from_runs(path: Path, label: dict[str, str], recipes: dict[Any, str]) -> Iterator[Row]:
    if not (folders := [RunFolder(file.parent) for file in sorted(path.rglob("run.json"))]):
        raise ValueError(f"{path} holds no run. Give a folder that `tablezoo train` has made.")
    for folder in folders:
        plan = folder.read_plan()
        fixed = {"task": task_of(plan), "method": plan.recipe, "seed": plan.seed, **label}
        settings = json.dumps([plan.recipe, plan.settings.model_dump(), plan.options.get("reward")])
        if recipes.setdefault((fixed["task"], fixed["method"]), settings) != settings:
            raise ValueError(
                f"{folder.path} has other settings than an earlier run of {fixed['method']}. "
                "Give each method a name of its own, as in wide=runs/wide."
            )
        rows = list(_rows(folder.progress, "table", **fixed)) if folder.progress.exists() else []
        if not rows or rows[-1].steps < plan.settings.steps:
            warnings.warn(f"{folder.path} has not finished.", stacklevel=1)
        yield from rows


def read_curves(sources: Iterable[str]) -> list[Row]:
    """Each source is a folder with runs, a CSV file or "reference", perhaps after "NAME="."""
    rows: dict[tuple[Any, ...], Row] = {}
    recipes: dict[Any, str] = {}
    for source in sources:
        name, _, rest = source.partition("=")
        named = bool(name and rest) and not Path(source).exists()
        path, label = Path(rest if named else source), {"method": name} if named else {}
        if str(path) == "reference" and not path.exists():
            path = REFERENCE
        found = _from_runs(path, label, recipes) if path.is_dir() else _rows(path, "table", **label)
        for row in found:
            if path == REFERENCE and not named:
                row.method += " (reference)"
            if rows.setdefault((row.task, row.method, row.seed, row.steps), row) is not row:
                raise ValueError(
                    f"{source} repeats seed {row.seed} of {row.method} in {row.task}. Leave one "
                    "out, or give it a name of its own, as in again=runs/again."
                )
    if not rows:
        raise ValueError("there are no points to draw. Let a run finish its first interval.")
    return list(rows.values())


def select(rows: list[Row], patterns: Sequence[str]) -> list[Row]:
    """The rows of the tasks that match a name or a wildcard. Without patterns, all of them."""
    tasks = list(dict.fromkeys(row.task for row in rows))
    matches = {p: [t for t in tasks if t == p or fnmatchcase(t, p)] for p in patterns or ["*"]}
    for pattern, found in matches.items():
        if not found:
            raise ValueError(f"no task matches {pattern!r}. {choices(pattern, tasks)}")
    return [row for row in rows if any(row.task in found for found in matches.values())]
