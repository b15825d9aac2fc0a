"""`tablezoo train`"""

from __future__ import annotations

import json
import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import tablezoo

from ..learn import _require_sb3
from ._shared import game_options, json_flag, parse_options, parse_seat, print_json

if TYPE_CHECKING:
    from ..learn.recipes.run_folder import Point, RunFolder
    from ..learn.recipes.trainer import Trainer

_REPORT_SEED = 7


@click.command()
@click.argument("game", required=False)
@game_options
@click.option("--out", type=Path, metavar="DIR", help="The run's folder. [default: runs/GAME-N]")
@click.option("--resume", is_flag=False, flag_value="", metavar="[DIR]", help="Carry a run on.")
@click.option("--steps", type=click.IntRange(1), help="Learner's decisions. [default: per game]")
@click.option("--seed", type=click.IntRange(0), help="[default: 0]")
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
    game: str | None,
    resume: str | None,
    device: str,
    threads: int | None,
    games: int,
    as_json: bool,
    **given: Any,
) -> None:
    """Train a policy for GAME with MaskablePPO, and compare it with the baselines.

    A cooperative team learns every seat together. In a competitive game the learner meets the
    script and a pool of its own snapshots.
    """
    _require_sb3()
    from ..learn.recipes.run_folder import RunFolder
    from ..learn.recipes.trainer import Trainer, check_device

    check_device(device)
    if resume is None:
        folder = _new_run(game, **given)
    else:
        folder = RunFolder(_run_to_resume(game, resume, given))
    trainer = Trainer(folder, device, min(threads or 4, os.cpu_count() or 1))
    _train(trainer)
    _compare(trainer, games, as_json)


def _run_to_resume(game: str | None, resume: str, given: dict[str, Any]) -> Path:
    """The command that began a run may be repeated with --resume, but not changed."""
    from ..learn.recipes.run_folder import RunFolder
    from ..learn.recipes.settings import load_settings

    path = Path(resume) if resume else given["out"]
    if path is None:
        raise click.UsageError("say which run to carry on: --resume runs/NAME")
    folder = RunFolder(path)
    plan = folder.read_plan()
    settings = None
    if given["overrides"] or given["settings_file"]:
        overrides = parse_options(given["overrides"])
        if given["steps"] or "steps" not in overrides:
            overrides["steps"] = plan.settings.steps
        settings = load_settings(plan.game["game"], given["settings_file"], **overrides)
    options = {name: value for name, value in given["options"].items() if name != "cards"}
    cards = None
    if "cards" in given["options"]:
        named = folder.load_game(plan).with_options(cards=given["options"]["cards"])
        cards = named.describe()["cards_hash"]
    asked_and_kept = {
        "game": (game, plan.game["game"]),
        "options": (options or None, plan.options),
        "cards": (cards, plan.game["cards_hash"]),
        "steps": (given["steps"], plan.settings.steps),
        "seed": (given["seed"], plan.seed),
        "others": (given["others"], plan.others),
        "seat": (parse_seat(given["seat"]), plan.seat),
        "settings": (settings, plan.settings),
    }
    if changed := [name for name, (new, old) in asked_and_kept.items() if new not in (None, old)]:
        raise click.UsageError(
            f"a resumed run keeps its own {', '.join(changed)}. "
            f"Use just `tablezoo train --resume {path}`, or start a new run."
        )
    return path


def _new_run(
    name: str | None,
    options: dict[str, Any],
    out: Path | None,
    steps: int | None,
    seed: int | None,
    others: str | None,
    seat: str | None,
    settings_file: Path | None,
    overrides: tuple[str, ...],
) -> RunFolder:
    from tablezoo.play.learner_batch import LearnerBatch

    from ..learn.recipes.run_folder import RunFolder
    from ..learn.recipes.settings import load_settings
    from ..learn.recipes.trainer import variants

    if name is None:
        raise click.UsageError(f"name a game ({', '.join(tablezoo.list_games())}), or --resume")
    game = tablezoo.load(name, **options)
    if game.observation != "flat":
        raise click.UsageError(
            "train's network has inputs of its own, so leave observation out. To learn from an "
            "observation, use ActionPolicy."
        )
    chosen = {**parse_options(overrides), **({"steps": steps} if steps else {})}
    settings = load_settings(game.name, settings_file, **chosen)
    for variant, _ in variants(game, settings, others, parse_seat(seat)):
        # A bad seat or opponent should fail before there is a folder to clear away.
        if others and variant.players == 1:
            raise click.UsageError("this game has one seat. Add players, or leave --others out.")
        LearnerBatch(variant, 1, others, parse_seat(seat), observe=False).reset(0)
    line = shlex.join(["tablezoo", *sys.argv[1:]])
    plan = {"others": others, "seat": parse_seat(seat), "seed": seed or 0, "settings": settings}
    return RunFolder.create(out, game, command=line, **plan)


def _train(trainer: Trainer) -> None:
    from filelock import FileLock, Timeout
    from rich.console import Console
    from rich.progress import Progress

    path, console = trainer.folder.path, Console(stderr=True, markup=False, highlight=False)
    console.print(f"Training {trainer.game.name} for {trainer.total_steps:,} steps in {path}")
    try:
        with FileLock(trainer.folder.lock, timeout=0), Progress(console=console) as progress:
            done = trainer.model.num_timesteps
            bar = progress.add_task("steps", total=trainer.total_steps, completed=done)

            def show(steps: int, point: Point | None) -> None:
                progress.update(bar, completed=steps)
                if point:
                    console.print(
                        f"{steps:>13,} steps {point.seconds:6.0f} s {point.win_rate:7.1%}"
                    )

            trainer.train(show)
    except Timeout:
        raise ValueError(f"another process is training {path}. Let it finish first.") from None
    except KeyboardInterrupt:
        saved = trainer.history[-1].steps if trainer.history else 0
        console.print(f"Stopped; {saved:,} steps are saved. Carry on with:")
        console.print(f"tablezoo train --resume {shlex.quote(str(path))}", soft_wrap=True)
        raise SystemExit(130) from None


def _compare(trainer: Trainer, games: int, as_json: bool) -> None:
    from tablezoo.engine.support.files import write_atomically

    from ..arena import evaluate
    from ..learn.recipes.run_folder import FORMAT

    folder, game = trainer.folder, trainer.variants[0][0]
    policies = {"trained": str(folder.best), "scripted": "scripted", "random": "random"}
    results = {
        name: evaluate(game, policy, games=games, seed=_REPORT_SEED, workers=1, **trainer.seating())
        for name, policy in policies.items()
    }
    report = {
        "format": FORMAT,
        "run": str(folder.path),
        "steps": trainer.total_steps,
        **{name: result.to_dict() for name, result in results.items()},
    }
    write_atomically(folder.result, json.dumps(report, indent=2) + "\n")
    if as_json:
        print_json(report)
        return
    others = trainer.plan.others
    company = f"against {others or 'scripted'}"
    if game.cooperative:
        company = f"with {others}" if others else "as a whole team"
    click.echo(f"\n{game.name} for {game.players}, {company}, on deals unseen in training")
    click.echo(f"{'policy':<10}{'games':>7}{'wins':>8}   95% interval")
    for name, result in results.items():
        low, high = result.win_rate_interval
        click.echo(f"{name:<10}{result.games:>7}{result.win_rate:>8.1%}   {low:.1%} to {high:.1%}")
    click.echo(f"\nCheckpoint: {folder.best}\nLearning curve: {folder.curve}")
