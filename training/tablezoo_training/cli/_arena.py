"""Flags and output that evaluate, tournament and balance have in common."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

import click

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
    """Aligned columns that are never cut short to fit the terminal."""
    from rich.cells import cell_len

    lines = [list(map(str, row)) for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    click.echo()
    for number, line in enumerate(lines):
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = [line[0] + gaps[0], *map(str.__add__, gaps[1:], line[1:])]
        click.secho("   ".join(cells).rstrip(), bold=number == 0)
