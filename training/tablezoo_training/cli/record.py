"""tablezoo record"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ._arena import seed_option, showing_progress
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

    from ..arena.schedule import Schedule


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
@click.option("--seat", default="0", help="POLICY's seat, as a number or a role.  [default: 0]")
@click.option("--games", type=click.IntRange(1), default=1, show_default=True)
@seed_option
@game_options
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="replays",
    show_default=True,
    help="A folder, or a .json file for one game.",
)
@force_flag
@json_flag
def command(
    name: str,
    policy: str,
    others: tuple[str, ...],
    seat: str,
    games: int,
    seed: int,
    options: dict[str, Any],
    out: Path,
    force: bool,
    as_json: bool,
) -> None:
    """Play GAME with POLICY (by default scripted), and save the games as replays."""
    import tablezoo
    from tablezoo.viewer.words import printable

    game = tablezoo.load(name, **options)
    entrants, schedule = _plan(game, policy, others, parse_seat(seat), games, seed)
    paths = _paths(out, f"{name}-seed{seed}", games)
    for path in paths:
        refuse_to_overwrite(path, force)
    saved = _save_replays(game, entrants, schedule, paths)
    if as_json:
        print_json({"replays": saved})
        return
    for entry in saved:
        click.echo(printable(f"{entry['path']}: {entry['steps']} steps. {entry['result']}"))


def _plan(
    game: Game, policy: str, others: tuple[str, ...], seat: int | str | None, games: int, seed: int
) -> tuple[list[Entrant], Schedule]:
    """Who sits where in which deals. They are the deals of `tablezoo evaluate --seat`."""
    from tablezoo.adapters import others as seating
    from tablezoo.engine.chance import seed_from
    from tablezoo.policies.names import resolve

    from ..arena import schedule

    if others and (game.players == 1 or len(others) not in (1, game.players - 1)):
        raise ValueError(
            f"there are {game.players - 1} other seats, and {len(others)} policies for them. "
            "Name one for them all, or one for each."
        )
    names = [policy, *(others or [policy if game.cooperative else "scripted"])]
    distinct = list(dict.fromkeys(names))
    order = [distinct.index(names[min(place, len(names) - 1)]) for place in range(game.players)]
    entrants = [resolve(name, game) for name in distinct]
    number, role = seating.parse_seat(game, seat)
    if role != seating.ANY:
        return entrants, schedule.in_role(game, seed_from(seed), games, order, role)
    return entrants, schedule.fixed(seed_from(seed), games, order, number)


def _paths(out: Path, stem: str, games: int) -> list[Path]:
    if out.suffix.lower() == ".json":
        if games > 1:
            raise ValueError(f"{out} can hold one game. Give --out a folder for {games}.")
        return [out]
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. Give --out a folder, or a name that ends in .json.")
    return [out / f"{stem}-{number:03}.json" for number in range(games)]


def _save_replays(
    game: Game, entrants: list[Entrant], schedule: Schedule, paths: list[Path]
) -> list[dict[str, Any]]:
    from tablezoo.viewer.match import Match

    saved: list[dict[str, Any]] = []
    with showing_progress("Recording") as progress:
        for seed, seating, path in zip(schedule.seeds, schedule.seating, paths, strict=True):
            progress(len(saved), len(paths))
            match = Match(game, int(seed), [entrants[index] for index in seating])
            match.play_out()
            replay = match.replay()
            replay.save(path)
            facts = replay.model_dump(
                mode="json", include={"seed", "policies", "returns", "scores"}
            )
            ending = {"steps": len(replay.actions), "result": replay.steps[-1].status}
            saved.append({"path": str(path), **facts, **ending})
    return saved
