"""tablezoo evaluate"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from . import _arena
from ._shared import game_options, json_flag, parse_seat, print_json

if TYPE_CHECKING:
    from ..arena.evaluation import Evaluation

_MATCH_FLAGS = ("against", "partners", "seat", "seed", "options", "replays")
_SUITE_FLAGS = ("tasks", "results", "page", "force")
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("names", nargs=-1, metavar="GAME POLICY")
@click.option(
    "--against",
    multiple=True,
    metavar="POLICY",
    help="The opponents: once for all other seats, or once for each.  [default: scripted]",
)
@click.option(
    "--with",
    "partners",
    multiple=True,
    metavar="POLICY",
    help="Likewise the partners in a cooperative game. Left out, POLICY fills every seat.",
)
@click.option(
    "--seat", metavar="SEAT", help="Hold POLICY to one seat: a number, or a role such as a faction."
)
@click.option("--games", type=click.IntRange(1), help="How many games.  [default: 1000]")
@_arena.seed_option
@game_options
@click.option(
    "--move-limit",
    type=click.FloatRange(0),
    metavar="SECONDS",
    help="A user's policy that takes longer over a move forfeits that game.",
)
@_arena.replays_option
@_arena.workers_option
@_arena.ray_option
@json_flag
@click.option("--suite", is_flag=True, help="Play the benchmark's tasks, and name only policies.")
@click.option(
    "--task", "tasks", multiple=True, metavar="NAME", help="Suite: only this task, game or pattern."
)
@click.option("--results", type=_FILE, help="Suite: keep results in this JSON file, and resume it.")
@click.option("--page", type=_FILE, help="Suite: rewrite the tables in this Markdown page.")
@click.option("--force", is_flag=True, help="Suite: also play the cells that are up to date.")
def command(
    names: tuple[str, ...],
    suite: bool,
    games: int | None,
    move_limit: float | None,
    workers: int | None,
    ray: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Measure POLICY in GAME, with 95% intervals.

    A policy is random, scripted, search, search:N, trained, the path of a checkpoint or run,
    sb3:model.zip or module:factory.

    \b
    tablezoo evaluate roil trained --against scripted --games 2000
    tablezoo evaluate holy_roller my_bot:make --with scripted -o players=3
    tablezoo evaluate --suite my_bot:make
    """
    _refuse(_MATCH_FLAGS if suite else _SUITE_FLAGS, "without" if suite else "with")
    if not suite and len(names) != 2:
        raise click.UsageError("name a game and a policy, as in: tablezoo evaluate roil search")

    import tablezoo

    from ..arena import evaluate
    from ..arena.run.workers import Runner

    if suite:
        from ._suite import run_suite

        runner, own = Runner(workers, ray, move_limit or None), {k: flags[k] for k in _SUITE_FLAGS}
        run_suite(names, runner, games=games, as_json=as_json, **own)
        return
    game, policy = names
    with _arena.showing_progress(policy) as progress:
        result = evaluate(
            tablezoo.load(game, **flags["options"]),
            policy,
            flags["against"] or None,
            partners=flags["partners"] or None,
            seat=parse_seat(flags["seat"]),
            games=games or 1000,
            seed=flags["seed"],
            workers=workers,
            ray=ray,
            move_limit=move_limit or None,
            replays=flags["replays"],
            progress=progress,
        )
    if as_json:
        print_json(result.to_dict())
    else:
        _show(result)


def _refuse(names: tuple[str, ...], works: str) -> None:
    context = click.get_current_context()
    for parameter in context.command.params:
        source = context.get_parameter_source(str(parameter.name))
        if parameter.name in names and source is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{parameter.opts[-1]} works only {works} --suite.")


def _show(result: Evaluation) -> None:
    click.echo(result)
    click.echo(
        f"Mean return {result.mean_return:.3f}, score {result.mean_score:.1f}, "
        f"{result.mean_steps:.0f} steps a game; {result.truncations} truncated, "
        f"{result.forfeits} forfeited by it and {len(result.forfeited_games) - result.forfeits} "
        f"by others. {result.deals:,} deals from seed {result.seed}."
    )
    parts = {f"seat {seat}": won for seat, won in result.by_seat.items()}
    if len(parts) == 1 or not (result.against or result.partners):
        parts = {}
    if parts := parts | result.by_role:
        rows = [(name, f"{won.games:,}", won.percent()) for name, won in parts.items()]
        click.echo()
        _arena.print_table(("As", "Games", "Wins (95% interval)"), rows)
