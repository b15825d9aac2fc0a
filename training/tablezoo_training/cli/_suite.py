"""tablezoo evaluate --suite"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from ..arena.run.workers import Runner
from ..bench.suite.page import split_page, write_page
from ..bench.suite.running import Run, Skipped
from ..bench.suite.scores import Scores, read_scores
from ..bench.suite.tasks import BASELINES, load_suite
from ._arena import print_table, showing_progress
from ._shared import print_json, refuse_other_format


def run_suite(
    policies: Sequence[str],
    runner: Runner,
    *,
    tasks: Sequence[str],
    games: int | None,
    results: Path | None,
    page: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    if results and not results.exists():
        refuse_other_format(results, "--results", ".json")
    suite = load_suite()
    chosen, policies = suite.select(tasks), list(dict.fromkeys(policies or BASELINES))
    if page:
        split_page(page)
        results = results or page.with_suffix(".json")
    earlier, scores, skipped = read_scores(results, suite), Scores(suite=suite.version), []
    for found in Run(suite, runner, results, games, force, showing_progress).score(
        chosen, policies
    ):
        if isinstance(found, Skipped):
            skipped.append(found)
            continue
        kept = f" (kept from {results}; --force plays it again)" * (found in earlier.cells)
        click.echo(f"{found.task}, {found.policy}: {found}{kept}", err=True)
        scores.put(found)
        if page:
            write_page(page, suite, read_scores(results, suite))
    if not scores.cells:
        raise ValueError(f"{skipped[0].policy} can play none of the tasks: {skipped[0].reason}")
    if as_json:
        print_json({**scores.model_dump(mode="json"), "skipped": list(map(asdict, skipped))})
        return
    click.echo(f"Suite {suite.version}: win rates with 95% intervals")
    print_table(
        ["Task", *policies],
        ([t.name, *(scores.find(t.name, p) or "skipped" for p in policies)] for t in chosen),
    )
    for reason in dict.fromkeys(each.reason for each in skipped):
        click.echo(f"Skipped: {reason}")
