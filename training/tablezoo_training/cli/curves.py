"""`tablezoo curves`"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ..learn import _require_sb3
from ._arena import print_table
from ._shared import force_flag, json_flag, print_json


def _cells(row: dict[str, Any]) -> list[object]:
    interval = "" if row["low"] is None else f"{row['low']:.1%} to {row['high']:.1%}"
    minutes = "" if row["cpu_seconds"] is None else f"{row['cpu_seconds'] / 60:.1f}"
    figures = f"{row['steps']:,}", f"{row['win_rate']:.1%}", interval, minutes
    return [row["task"], row["method"], row["seeds"], *figures]


@click.command()
@click.argument("sources", nargs=-1, required=True)
@click.option(
    "--out", type=Path, metavar="FOLDER", help="Write the figure, tables and matrices here."
)
@click.option(
    "--task", "tasks", multiple=True, help="Only this task, or those that a wildcard fits."
)
@force_flag
@json_flag
def command(
    sources: tuple[str, ...], out: Path | None, tasks: tuple[str, ...], force: bool, as_json: bool
) -> None:
    """Compare learning curves, with 95% intervals over seeds.

    Each of SOURCES is a folder with runs in it, a CSV file, or `reference` for the published
    curves. Write NAME=SOURCE to name its method.

    \b
    tablezoo curves mine=runs/roil-1 reference --task roil --out curves
    """
    _require_sb3()
    from ..arena.report.formats import check_unused
    from ..bench.curves import summary
    from ..bench.curves.reading import read_curves, select

    if out:
        check_unused(out, summary.FILES, force, "pass --force")
    rows = select(read_curves(sources), tasks)
    curves = summary.curves_of(rows)
    found = summary.results(curves)
    if out:
        summary.save(out, rows, curves, found)
    if as_json:
        print_json(found)
        return
    header = ["task", "method", "seeds", "steps", "wins", "95% interval", "CPU minutes"]
    print_table(header, map(_cells, found["table"]))
    click.echo(f"\nThe figure is {out / 'curves.png'}" if out else "\n--out FOLDER draws them.")
