"""tablezoo balance"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from . import _arena
from ._shared import force_flag, game_options, json_flag, print_json


@click.command()
@click.argument("game")
@click.option(
    "--versus",
    metavar="CARDS",
    help="A second card set to compare with: a path, a name, or `default` for the game's own.",
)
@click.option("--policy", default="scripted", show_default=True, help="Who plays every seat.")
@click.option(
    "--games",
    type=click.IntRange(1),
    default=2000,
    show_default=True,
    help="Games for each player count and card set.",
)
@click.option(
    "--second-policy",
    metavar="POLICY",
    help="With --versus, a policy that checks the first one's findings. By default search:12, or "
    "scripted if the first one searches.",
)
@click.option(
    "--second-games",
    type=click.IntRange(1),
    help="The second policy's games. By default a tenth of --games, and at least 100.",
)
@_arena.seed_option
@game_options
@_arena.out_option
@force_flag
@_arena.workers_option
@_arena.ray_option
@json_flag
def command(
    game: str, options: dict[str, Any], out: Path | None, as_json: bool, **settings: Any
) -> None:
    """Report how a card set of GAME plays, at every player count unless -o players names one.

    \b
    tablezoo balance holy_roller -o cards=mine.toml --versus default --out mine
    """
    import tablezoo

    from ..arena import balance
    from ..arena.report import balance_report

    with _arena.showing_progress("Balance") as progress:
        result = balance(tablezoo.load(game, **options), out=out, progress=progress, **settings)
    if as_json:
        print_json(result.to_dict())
    else:
        _arena.print_report(balance_report.report(result), out)
