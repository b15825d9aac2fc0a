"""`tablezoo train`"""

from __future__ import annotations

import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..learn import _require_sb3
from ._shared import game_options, json_flag, parse_options, parse_seat, print_json

if TYPE_CHECKING:
    from ..learn.recipes.run_folder import Point, RunFolder
    from ..learn.recipes.trainer import Trainer


_MOST_SEEDS = 1000


def _parse_seeds(context: click.Context, parameter: Any, text: str | None) -> list[int] | None:
    if text is None:
        return None
    seeds: list[int] = []
    for part in re.split(r"[,;\s]+", text.strip(" ,[]")):
        found = re.fullmatch(r"(\d+)(?:-(\d+))?", part, re.ASCII)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (1, 0)
        if not 0 <= last - first < _MOST_SEEDS:
            raise click.BadParameter(f"list seeds, as in 0,1,2 or 0-9, not {text!r}")
        seeds += range(first, last + 1)
    if len(set(seeds)) < len(seeds):
        raise click.BadParameter("a seed is listed twice")
    return seeds


@click.command()
@click.argument("game", required=False)
@game_options
@click.option("--recipe", metavar="NAME", help="guided, zero or flat. [default: guided]")
@click.option("--out", type=Path, metavar="DIR", help="The run's folder. [default: runs/GAME-N]")
@click.option("--resume", is_flag=False, flag_value="", metavar="[DIR]", help="Carry a run on.")
@click.option("--steps", type=click.IntRange(1), help="Learner's decisions. [default: per game]")
@click.option("--seed", type=click.IntRange(0), help="[default: 0]")
@click.option(
    "--seeds", metavar="0,1,2", callback=_parse_seeds, help="A run for each, side by side."
)
@click.option("--workers", type=click.IntRange(1), help="Runs at once. [default: the cores]")
@click.option("--ray", metavar="ADDRESS", help="Train the seeds on a running Ray cluster.")
@click.option("--others", metavar="POLICY", help="Plays the other seats, in place of self-play.")
@click.option("--seat", metavar="SEAT", help="The learner's seat, or its role, such as a faction.")
@click.option("--settings", "settings_file", type=Path, metavar="FILE", help="A TOML file.")
@click.option("--set", "overrides", multiple=True, metavar="NAME=VALUE", help="One setting.")
@click.option("--device", default="cpu", show_default=True, help="cpu, cuda, mps or auto.")
@click.option("--threads", type=click.IntRange(1), help="[default: the cores, up to 4]")
@click.option(
    "--games", type=click.IntRange(1), default=4000, show_default=True, help="For the comparison."
)
@json_flag
def command(
    out: Path | None,
    resume: str | None,
    seat: str | None,
    overrides: tuple[str, ...],
    seeds: list[int] | None,
    workers: int | None,
    ray: str | None,
    device: str,
    threads: int | None,
    games: int,
    as_json: bool,
    **given: Any,
) -> None:
    """Train a policy for GAME with PPO, and compare it with the baselines.

    The recipe `zero` learns from nothing, from the facts of each legal action. `guided` improves
    on the script's favourite actions, and `flat` is stock MaskablePPO on the flat observation.
    """
    _require_sb3()
    from ..learn.recipes.request import Request, UsageError
    from ..learn.recipes.seeds import seed_folders, seeds_in
    from ..learn.recipes.trainer import Trainer, check_device

    check_device(device, given["recipe"])
    line = shlex.join(["tablezoo", *sys.argv[1:]])
    request = Request(
        seat=parse_seat(seat), overrides=parse_options(overrides), command=line, **given
    )
    path = Path(resume) if resume else out
    if resume is not None and path is None:
        raise click.UsageError("say which run to carry on: --resume runs/NAME")
    if seeds and request.seed is not None:
        raise click.UsageError("give --seed or --seeds, not both")
    if resume is not None and path and not seeds:
        seeds = seeds_in(path)
    if not seeds and (workers or ray):
        raise click.UsageError("--workers and --ray share out several runs. Add --seeds 0,1,2.")
    try:
        if seeds:
            folders = seed_folders(request, seeds, path, resume is not None)
        else:
            folders = [
                request.reopen(path) if resume is not None and path else request.create(path)
            ]
    except UsageError as error:
        raise click.UsageError(str(error)) from None
    if seeds:
        where = {"device": device, "threads": threads, "workers": workers, "ray": ray}
        _train_seeds(folders, as_json, games=games, **where)
        return
    trainer = Trainer(folders[0], device, threads)
    _train(trainer)
    report = trainer.compare(games)
    print_json(report) if as_json else _print_comparison(trainer, report)


def _train_seeds(folders: list[RunFolder], as_json: bool, **how: Any) -> None:
    from ..learn.recipes.seeds import train_seeds

    path, reports = shlex.quote(str(folders[0].path.parent)), []
    click.echo(f"Training {len(folders)} seeds in {path}. Each is reported as it ends.", err=True)
    try:
        for report in train_seeds(folders, **how):
            reports.append(report)
            trained, scripted = (report[name]["win_rate"] for name in ("trained", "scripted"))
            line = f"{report['run']}: wins {trained:.1%}, and scripted {scripted:.1%}"
            click.echo(line, err=as_json)
    except KeyboardInterrupt:
        click.echo(f"Stopped. Carry on with:\ntablezoo train --resume {path}", err=True)
        raise SystemExit(130) from None
    if as_json:
        print_json({"format": 1, "runs": reports})
    else:
        click.echo(f"\nDraw their curves with: tablezoo curves {path} --out curves")


def _train(trainer: Trainer) -> None:
    from rich.console import Console
    from rich.progress import Progress

    path, console = trainer.folder.path, Console(stderr=True, markup=False, highlight=False)
    console.print(f"Training {trainer.game.name} for {trainer.total_steps:,} steps in {path}")
    try:
        with Progress(console=console) as progress:
            done = trainer.learner.steps
            bar = progress.add_task("steps", total=trainer.total_steps, completed=done)

            def show(steps: int, point: Point | None) -> None:
                progress.update(bar, completed=steps)
                if point:
                    console.print(
                        f"{steps:>13,} steps {point.seconds:6.0f} s {point.win_rate:7.1%}"
                    )

            trainer.train(show)
    except KeyboardInterrupt:
        saved = trainer.history[-1].steps if trainer.history else 0
        console.print(f"Stopped; {saved:,} steps are saved. Carry on with:")
        console.print(f"tablezoo train --resume {shlex.quote(str(path))}", soft_wrap=True)
        raise SystemExit(130) from None


def _print_comparison(trainer: Trainer, report: dict[str, Any]) -> None:
    folder, game, others = trainer.folder, trainer.variants[0].game, trainer.plan.others
    company = f"against {others or 'scripted'}"
    if game.cooperative:
        company = f"with {others}" if others else "as a whole team"
    click.echo(f"\n{game.name} for {game.players}, {company}, on deals unseen in training")
    click.echo(f"{'policy':<10}{'games':>7}{'wins':>8}   95% interval")
    for name in ("trained", "scripted", "random"):
        games, wins, (low, high) = map(report[name].get, ("games", "win_rate", "win_rate_interval"))
        click.echo(f"{name:<10}{games:>7}{wins:>8.1%}   {low:.1%} to {high:.1%}")
    click.echo(f"\nCheckpoint: {folder.best}\nLearning curve: {folder.curve}")
