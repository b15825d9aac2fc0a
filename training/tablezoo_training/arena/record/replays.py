"""Keep a match's games as replay files."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tablezoo.engine.runtime.game import Game
from tablezoo.engine.support.arguments import path_from
from tablezoo.engine.support.files import writing
from tablezoo.play.seat import Odds
from tablezoo.policies.names import Entrant

from ..run.outcomes import Outcomes
from ..run.schedule import Schedule

if TYPE_CHECKING:
    from tablezoo.viewer.replay import Replay


@dataclass(frozen=True)
class Played:
    """One finished game. `seating` has an entrant's index for each seat."""

    seed: int
    seating: list[int]
    actions: list[int]
    odds: list[Odds] | None
    forfeited: int


def played_games(schedule: Schedule, outcomes: Outcomes) -> Iterator[Played]:
    for row, actions in enumerate(outcomes.actions):
        odds, forfeited = outcomes.odds[row] if outcomes.odds else None, outcomes.rows["forfeited"]
        seed, seating = int(schedule.seeds[row]), schedule.seating[row].tolist()
        yield Played(seed, seating, actions, odds, int(forfeited[row]))


def replay_of(game: Game, entrants: Sequence[Entrant], played: Played) -> Replay:
    from tablezoo.viewer.replay import label_of, record
    from tablezoo.viewer.replay_file import FORFEITS

    seated = [
        entrants[index].name + FORFEITS
        if played.forfeited >> seat & 1
        else label_of(entrants[index])
        for seat, index in enumerate(played.seating)
    ]
    return record(
        game, played.seed, played.actions, seated, played.odds, forfeit=played.forfeited > 0
    )


def unused_folder(path: str | os.PathLike[str] | None, reuse: bool = False) -> Path | None:
    if path is None:
        return None
    folder = path_from(path, "replays")
    if folder.exists() and not (folder.is_dir() and (reuse or not any(folder.iterdir()))):
        raise ValueError(f"{folder} already exists. Keep the replays in a new or empty folder.")
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def save_replays(
    folder: Path,
    first: int,
    game: Game,
    entrants: Sequence[Entrant],
    schedule: Schedule,
    outcomes: Outcomes,
) -> None:
    """Files are numbered by their place in the whole match, of which `first` came before."""
    for number, played in enumerate(played_games(schedule, outcomes), first):
        replay_of(game, entrants, played).save(folder / f"{game.name}-{number:05}.json")
