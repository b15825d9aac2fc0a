"""`tablezoo speed`: steps per second beside other libraries, and the other costs of a game."""

from __future__ import annotations

from typing import Any

import click

from ._shared import game_options, json_flag, print_json


@click.command("speed")
@click.argument("names", metavar="[GAME]...", nargs=-1)
@game_options
@click.option(
    "--seconds",
    type=click.FloatRange(0.001, 600),
    default=0.6,
    show_default=True,
    help="Time spent on each rate.",
)
@click.option("--limits", is_flag=True, help="Add a first compile, and memory over 10M steps.")
@click.option("--opponents", is_flag=True, help="Add scripted and trained seats inside the env.")
@click.option("--sweep", is_flag=True, help="Add batch sizes from 1 to 16,384, on more threads.")
@click.option("--ppo", is_flag=True, help="Add the environment's share of MaskablePPO's time.")
@click.option("--train", is_flag=True, help="Add the recipe zero beside MaskablePPO.")
@click.option("--all", "everything", is_flag=True, help="Add all five.")
@click.option("--markdown", "as_markdown", is_flag=True, help="Print the tables as Markdown.")
@json_flag
def command(
    names: tuple[str, ...],
    options: dict[str, Any],
    seconds: float,
    everything: bool,
    as_markdown: bool,
    as_json: bool,
    **extras: bool,
) -> None:
    """Measure random legal play through each interface, for some games or for all.

    Hanabi in PettingZoo and OpenSpiel is measured in the same run, where they are installed.
    """
    if as_json and as_markdown:
        raise click.UsageError("choose one of --json and --markdown")
    from rich.console import Console

    import tablezoo

    from ..bench.speed import report
    from ..bench.speed.measure import Plan, measure

    wanted: dict[str, Any] = {name: flag or everything for name, flag in extras.items()}
    # Plain lines, because a spinner's thread would be measured too.
    run = measure(
        names or tablezoo.list_games(),
        options,
        Plan(seconds, **wanted),
        lambda doing: click.echo(f"Measuring {doing}", err=True),
    )
    if as_json:
        print_json(run)
    elif as_markdown:
        click.echo(report.markdown(run))
    else:
        console = Console(markup=False, highlight=False)
        for table in report.tables(run):
            console.print(_drawn(table.header, table.rows))
        console.print(report.machine_line(run))
        if None in run["peers"].values():
            console.print("For the ratios to the peers: pip install open-spiel shimmy")
        if not wanted["limits"]:
            console.print("Pass --limits to measure a first compile, and memory over a long run.")


def _drawn(header: list[str], rows: list[list[str]]) -> Any:
    from rich import box
    from rich.table import Column, Table

    games = (Column(name, justify="right", overflow="fold") for name in header[1:])
    table = Table(Column(header[0], overflow="fold"), *games, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    return table
