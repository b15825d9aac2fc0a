"""A worker's part: play one short schedule after another, and say how the games ended."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tablezoo.engine.runtime.game import Game
from tablezoo.play.match import Match
from tablezoo.policies.names import Entrant

from .fresh import FreshInstances, globals_kept
from .outcomes import Forfeit, Outcomes, read_rows
from .packing import PackedEntrant
from .schedule import Schedule
from .time_limits import TimedInstances


@dataclass(frozen=True)
class Keep:
    """What to bring back besides the outcomes. `cards` counts the plays of that many kinds."""

    actions: bool = False
    odds: bool = False
    cards: int = 0


@dataclass(frozen=True)
class Job:
    """What a referee needs besides a schedule. Entrants that must travel are packed."""

    game: Game
    description: dict[str, Any]
    entrants: Sequence[Entrant | PackedEntrant] = ()
    move_limit: float | None = None
    copy_policies: bool = False
    keep: Keep = field(default_factory=Keep)

    def check_game(self) -> None:
        here = self.game.describe()
        if differing := [key for key, value in self.description.items() if here[key] != value]:
            raise ValueError(
                f"a worker's {self.game.name} differs in its {', '.join(differing)}. "
                "Install the same release of tablezoo on every machine."
            )


class Referee:
    """Call it with a schedule. The outcomes do not depend on what it has played before."""

    def __init__(self, job: Job) -> None:
        job.check_game()
        self._job = job
        self._halt = np.zeros(1, np.bool_)
        self._entrants = [self._entered(entrant) for entrant in job.entrants]

    def _entered(self, entrant: Entrant | PackedEntrant) -> Entrant:
        job = self._job
        if isinstance(entrant, PackedEntrant) and job.move_limit:
            return Entrant(entrant.name, job.game, make=TimedInstances(entrant, job.move_limit))
        opened = entrant.open() if isinstance(entrant, PackedEntrant) else entrant
        if opened.bot is not None:
            return opened
        return Entrant(entrant.name, job.game, make=FreshInstances(opened, job.copy_policies))

    def __call__(self, schedule: Schedule) -> Outcomes:
        job = self._job
        in_this_process = any(isinstance(e.make, FreshInstances) for e in self._entrants)
        with globals_kept() if in_this_process else nullcontext():
            match = Match(
                job.game,
                self._entrants,
                schedule.seeds,
                schedule.seating,
                schedule.repeats,
                forfeiting=True,
                keep_actions=job.keep.actions,
                keep_odds=job.keep.odds,
                halt=self._halt,
            ).play()
        forfeits = [
            Forfeit(
                self._entrants[schedule.seating[row, seat]].name,
                int(schedule.seeds[row]),
                seat,
                fault.cause,
                fault.detail,
            )
            for row, (seat, fault) in sorted(match.faults.items())
        ]
        rows = read_rows(job.game, match.running.states, job.keep.cards)
        return Outcomes(rows, forfeits, match.actions, match.odds)

    def close(self) -> None:
        """It may be called from another thread, in mid-game."""
        self._halt[0] = True
        for entrant in self._entrants:
            if isinstance(entrant.make, TimedInstances):
                entrant.make.close()
