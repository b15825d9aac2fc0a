"""tablezoo tournament"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from . import _arena
from ._shared import force_flag, game_options, json_flag, print_json


@click.command()
@click.argument("game")
@click.argument("policies", nargs=-1, required=True)
@click.option(
    "--games", type=click.IntRange(1), default=1000, show_default=True, help="Games for each pair."
)
@_arena.seed_option
@game_options
@click.option(
    "--move-limit",
    type=click.FloatRange(0),
    default=10.0,
    show_default=True,
    metavar="SECONDS",
    help="A user's policy that takes longer over a move forfeits that game. 0: no limit.",
)
@_arena.out_option
@click.option("--resume", is_flag=True, help="Carry on with the interrupted tournament in --out.")
@force_flag
@_arena.replays_option
@_arena.workers_option
@_arena.ray_option
@json_flag
def command(
    game: str,
    policies: tuple[str, ...],
    options: dict[str, Any],
    move_limit: float,
    out: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Rate POLICIES against each other, or as partners if GAME is cooperative.

    \b
    tablezoo tournament roil random scripted search my_bot:make --out results
    """
    import tablezoo

    from ..arena import tournament
    from ..arena.report import standings

    try:
        with _arena.showing_progress("Tournament") as progress:
            result = tournament(
                tablezoo.load(game, **options),
                policies,
                move_limit=move_limit or None,
                out=out,
                progress=progress,
                **settings,
            )
    except KeyboardInterrupt:
        if out:
            click.echo("\nTo carry on, repeat the command with --resume.", err=True, nl=False)
        raise
    if as_json:
        print_json(result.to_dict())
    else:
        _arena.print_report(standings.report(result), out)
