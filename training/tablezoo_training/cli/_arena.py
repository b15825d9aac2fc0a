"""Flags and output that evaluate, tournament and balance have in common."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ..arena.report.formats import Report

_SECONDS_BETWEEN_LINES = 15

seed_option = click.option(
    "--seed", type=click.IntRange(0), default=0, show_default=True, help="Fixes the deals."
)
workers_option = click.option(
    "--workers", type=click.IntRange(1), help="How many cores to use. Results do not depend on it."
)
ray_option = click.option(
    "--ray", metavar="ADDRESS", help="Play on a running Ray cluster: HOST:PORT, or auto."
)

replays_option = click.option(
    "--replays",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Keep every game here as a replay.",
)
out_option = click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Write the result here as JSON, CSV and an HTML report.",
)


@contextmanager
def showing_progress(title: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and an occasional line in a log. Policies' prints go to stderr too."""
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    console, last_line = Console(stderr=True), time.monotonic()
    bar = progress.Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    )
    task = bar.add_task(title, total=None)

    def update(done: int, total: int) -> None:
        nonlocal last_line
        bar.update(task, completed=done, total=total)
        if bar.disable and time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            click.echo(f"{title}: {done:,} of {total:,} games", err=True)

    with redirect_stdout(sys.stderr), bar:
        yield update


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from ..arena.report.formats import aligned

    heading, *lines = aligned(header, rows)
    click.echo("\n".join([_styled(heading, "heading"), *lines]))


def _styled(words: str, role: str) -> str:
    return click.style(words, bold=True) if role == "heading" else click.style(words, fg="yellow")


def print_report(report: Report, out: Path | None) -> None:
    click.echo(report.text(_styled))
    click.echo(
        f"\nThe full report is {out / 'report.html'}"
        if out
        else "\n--out FOLDER writes a full report with plots."
    )
