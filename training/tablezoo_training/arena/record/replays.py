"""Keep a match's games as replay files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from tablezoo.engine.runtime.game import Game
from tablezoo.policies.names import Entrant

from ..run.outcomes import Outcomes
from ..run.schedule import Schedule


def unused_folder(path: str | os.PathLike[str] | None, reuse: bool = False) -> Path | None:
    if path is None:
        return None
    folder = Path(path)
    if folder.exists() and not (folder.is_dir() and (reuse or not any(folder.iterdir()))):
        raise ValueError(f"{folder} already exists. Keep the replays in a new or empty folder.")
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
    from tablezoo.viewer.replay import record

    # A built-in network is asked for its probabilities afterwards. A user's policy is only named.
    labels = [entrant.name if entrant.brain is None else entrant for entrant in entrants]
    for row, actions in enumerate(outcomes.actions):
        seated = [labels[index] for index in schedule.seating[row]]
        for seat, index in enumerate(schedule.seating[row]):
            if outcomes.rows["forfeited"][row] >> seat & 1:
                seated[seat] = f"{entrants[index].name} (forfeits)"
        replay = record(game, int(schedule.seeds[row]), actions, seated)
        replay.save(folder / f"{game.name}-{first + row:05}.json")
