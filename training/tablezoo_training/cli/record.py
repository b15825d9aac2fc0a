"""tablezoo record"""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ._arena import ray_option, seed_option, showing_progress, workers_option
from ._shared import (
    force_flag,
    game_options,
    json_flag,
    parse_seat,
    print_json,
    refuse_to_overwrite,
)

if TYPE_CHECKING:
    from tablezoo import Game
    from tablezoo.policies.names import Entrant

    from ..arena.run.schedule import Schedule
    from ..arena.run.workers import Runner


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("policy", default="scripted")
@click.option(
    "--against",
    "--with",
    "others",
    multiple=True,
    metavar="POLICY",
    help="The policy in the other seats. Repeat it to name each, round the table. By default "
    "rivals are scripted and partners are POLICY.",
)
@click.option(
    "--seat",
    help="POLICY's seat, as a number or a role. By default 0, and in a dataset each seat in turn.",
)
@click.option("--games", type=click.IntRange(1), default=1, show_default=True)
@seed_option
@game_options
@click.option(
    "--minari",
    "dataset_id",
    metavar="ID",
    help="Write a Minari dataset with this id, such as roil/scripted-v0, in place of replays.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    help="A folder (by default replays), or a .json file for one game. With --minari, the folder "
    "of datasets (by default Minari's own).",
)
@workers_option
@ray_option
@force_flag
@json_flag
def command(
    name: str,
    policy: str,
    others: tuple[str, ...],
    seat: str | None,
    games: int,
    seed: int,
    options: dict[str, Any],
    dataset_id: str | None,
    out: Path | None,
    workers: int | None,
    ray: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play GAME with POLICY (by default scripted), and save replays or a Minari dataset."""
    import tablezoo
    from tablezoo.engine.support.extras import require
    from tablezoo.viewer.printing import printable

    from ..arena.run.workers import Runner

    if dataset_id is not None:
        require("minari", "minari", "h5py")
    elif seat is None:
        seat = "0"
    game, runner = tablezoo.load(name, **options), Runner(workers, ray)
    plan = _plan(game, policy, others, parse_seat(seat), games, seed)
    result: dict[str, Any]
    if dataset_id is None:
        paths = _paths(out or Path("replays"), f"{name}-seed{seed}", games)
        result = {"replays": (saved := _save_replays(plan, runner, paths, force))}
        lines = [f"{each['path']}: {each['steps']} steps. {each['result']}" for each in saved]
    else:
        result = _save_dataset(plan, runner, dataset_id, out, options, force)
        lines = ["{path}: {total_episodes:,} episodes, {total_steps:,} steps.".format(**result)]
    if as_json:
        print_json(result)
    else:
        click.echo("\n".join(map(printable, lines)))


@dataclass(frozen=True)
class _Plan:
    """Who sits where in which deals. POLICY is the first entrant, and has one seat in each game."""

    game: Game
    entrants: list[Entrant]
    schedule: Schedule
    seed: int
    seat: int | str | None
    whole_team: bool


def _plan(
    game: Game, policy: str, others: tuple[str, ...], seat: int | str | None, games: int, seed: int
) -> _Plan:
    """With a seat, these are the deals of `tablezoo evaluate --seat`."""
    from tablezoo.engine.rules.chance import seed_from
    from tablezoo.play import others as seating
    from tablezoo.policies.names import default_rival

    from ..arena.run import schedule
    from ..arena.run.workers import enter_policies

    if others and (game.players == 1 or len(others) not in (1, game.players - 1)):
        raise ValueError(
            f"there are {game.players - 1} other seats, and {len(others)} policies for them. "
            "Name one for them all, or one for each."
        )
    names = [policy, *(others or ([] if game.cooperative else [default_rival(game)]))][
        : game.players
    ]
    entrants = enter_policies(names, game)
    order = [min(place, len(names) - 1) for place in range(game.players)]
    number, role = seating.parse_seat(game, seat)
    if role != seating.ANY:
        deals = schedule.in_role(game, seed_from(seed), games, order, role)
    elif number != seating.ANY:
        deals = schedule.fixed(seed_from(seed), games, order, number)
    else:
        deals = schedule.in_turn(seed_from(seed), games, order)
    return _Plan(game, entrants, deals, seed, seat, game.cooperative and not others)


def _paths(out: Path, stem: str, games: int) -> list[Path]:
    if out.suffix.lower() == ".json":
        if games > 1:
            raise ValueError(f"{out} can hold one game. Give --out a folder for {games}.")
        return [out]
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. Give --out a folder, or a name that ends in .json.")
    return [out / f"{stem}-{number:03}.json" for number in range(games)]


def _save_replays(
    plan: _Plan, runner: Runner, paths: list[Path], force: bool
) -> list[dict[str, Any]]:
    from ..arena.record.recording import play_replays

    for path in paths:
        refuse_to_overwrite(path, force)
    saved: list[dict[str, Any]] = []
    replays = play_replays(plan.game, plan.entrants, plan.schedule, runner)
    with showing_progress("Recording") as progress, closing(replays):
        progress(0, len(paths))
        for replay, path in zip(replays, paths, strict=True):
            replay.save(path)
            facts = replay.model_dump(
                mode="json", include={"seed", "policies", "returns", "scores"}
            )
            ending = {"steps": len(replay.actions), "result": replay.steps[-1].status}
            saved.append({"path": str(path), **facts, **ending})
            progress(len(saved), len(paths))
    return saved


def _others_in_gymnasium(plan: _Plan) -> str | list[str] | None:
    """The environment lists policies by seat, and not round the table."""
    from tablezoo.policies.names import from_any_folder

    if plan.whole_team or plan.game.players == 1:
        return None
    names = [from_any_folder(entrant.name, plan.game) for entrant in plan.entrants]
    if len(names) == 2:
        return names[1]
    return [names[index] for index in plan.schedule.seating[0] if index]


def _save_dataset(
    plan: _Plan,
    runner: Runner,
    dataset_id: str,
    root: Path | None,
    options: dict[str, Any],
    force: bool,
) -> dict[str, Any]:
    from ..arena.record.datasets import dataset_folder, write_dataset
    from ..arena.record.recording import play_episodes

    game, folder = plan.game, dataset_folder(dataset_id, root)
    seating = {"others": _others_in_gymnasium(plan), "seat": plan.seat}
    games = len(plan.schedule)
    source = {"policy": plan.entrants[0].name, **seating, "games": games, "seed": plan.seed}
    with showing_progress("Recording") as progress:
        episodes = play_episodes(
            game, plan.entrants, plan.schedule, plan.whole_team, runner, progress
        )
        with closing(episodes):
            totals = write_dataset(
                folder, dataset_id, game, episodes, options | seating, source, force
            )
    return {"dataset_id": dataset_id, "path": str(folder), "games": games, **totals}
