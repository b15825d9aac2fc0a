"""The benchmark's tables, between two markers in a Markdown page."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from tablezoo.engine.support.files import read_limited, write_atomically

from .scores import Scores
from .tasks import BASELINES, Suite

START, END = "<!-- benchmark: start -->", "<!-- benchmark: end -->"
_MAX_BYTES = 5_000_000


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> str:
    rule = ["---", *[align] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def _as_text(name: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&]", lambda found: f"&#{ord(found[0])};", " ".join(name.split()))


def markdown(suite: Suite, scores: Scores) -> str:
    policies = list(dict.fromkeys([*BASELINES, *sorted(cell.policy for cell in scores.cells)]))
    results = [
        [f"`{task.name}`", *(str(scores.find(task.name, p) or "-") for p in policies)]
        for task in suite.tasks
    ]
    tasks = [[f"`{t.name}`", t.game, t.setting(), str(t.seed)] for t in suite.tasks]
    minutes: dict[str, float] = {}
    for cell in scores.cells:
        minutes[cell.machine] = minutes.get(cell.machine, 0) + cell.seconds / 60
    blocks = [
        f"Suite {suite.version}. Win rates with 95% intervals, over {suite.games:,} games "
        f"({suite.search_games:,} for search, "
        f"{suite.expert_games:,} for expert) unless a cell says otherwise.",
        _table(["Task", *map(_as_text, policies)], results, "---:"),
        *(f"Played in {time:.0f} minutes on {_as_text(on)}." for on, time in minutes.items()),
        _table(["Task", "Game", "Setting", "Seed"], tasks, "---"),
    ]
    return "\n\n".join(blocks)


def split_page(path: Path) -> tuple[str, str]:
    """The text before the tables and after them."""
    before, start, rest = read_limited(path, _MAX_BYTES, "page").decode().partition(START)
    _, end, after = rest.partition(END)
    if not (start and end):
        raise ValueError(f"{path} has no place for the tables. Add the lines {START} and {END}")
    return before + start, end + after


def write_page(path: Path, suite: Suite, scores: Scores) -> None:
    before, after = split_page(path)
    write_atomically(path, f"{before}\n\n{markdown(suite, scores)}\n\n{after}")
