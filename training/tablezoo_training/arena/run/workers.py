"""Cut schedules into chunks and have workers play them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals
from tablezoo.play.faults import FAILED_TO_LOAD
from tablezoo.policies import bots
from tablezoo.policies.base import same_game
from tablezoo.policies.names import Entrant, kept_apart, resolve

from .executors import executor
from .machine import core_count
from .outcomes import Outcomes
from .packing import pack
from .referee import Job, Keep, Referee
from .schedule import Schedule

Progress = Callable[[int, int], None]
"""Called with the number of games finished and the number in all."""

_LEAST_CHUNKS = 8
_LONGEST_LIMIT = 1_000_000


def check_progress(progress: Any) -> None:
    """Before any game is played, since the first call comes only after some."""
    if not (progress is None or progress is False or callable(progress)):
        raise ValueError(f"progress takes a function of (done, total), not {progress!r:.80}")


def load_game(game: str | Game, options: dict[str, Any]) -> Game:
    if isinstance(game, Game):
        return game.with_options(**options) if options else game
    return Game(game, **options)


def enter_policies(policies: Sequence[Any], game: Game) -> list[Entrant]:
    """An entrant for each, with a policy that is given twice loaded once."""
    keys = [policy if isinstance(policy, str) else id(policy) for policy in policies]
    loaded = {key: resolve(p, game) for key, p in dict(zip(keys, policies, strict=True)).items()}
    for entrant in loaded.values():
        if not same_game(entrant.game, game):
            raise ValueError(f"{entrant.name} was made for {entrant.game.name}, not {game.name}")
    return kept_apart([replace(loaded[key], game=game) for key in keys])


def searches(entrant: Entrant) -> bool:
    return entrant.bot is not None and bots.searches(entrant.bot)


def cut(schedule: Schedule, entrants: Sequence[Entrant]) -> list[Schedule]:
    """Chunks of a second or so. They never depend on the workers, so neither do the results."""
    playing = [entrants[index] for index in np.unique(schedule.seating)]
    in_python = any(entrant.bot is None for entrant in playing)
    if any(map(searches, playing)):
        size = 16 if in_python else 4
    else:
        size = min(256, math.ceil(len(schedule) / _LEAST_CHUNKS))
    return [schedule[first : first + size] for first in range(0, len(schedule), size)]


class UnloadablePolicyError(ValueError):
    pass


def refuse_unloadable(outcomes: Outcomes) -> None:
    for forfeit in outcomes.forfeits:
        if forfeit.cause == FAILED_TO_LOAD:
            raise UnloadablePolicyError(
                f"cannot load the policy {forfeit.policy}: {forfeit.detail}"
            )


@dataclass(frozen=True)
class Runner:
    """Where games are played. Without `workers`: on all cores if every policy is built in."""

    workers: int | None = None
    ray: str | None = None
    move_limit: float | None = None

    def __post_init__(self) -> None:
        limit: Any = self.move_limit
        if limit is not None and not (
            isinstance(limit, Real) and 0 < float(limit) < _LONGEST_LIMIT
        ):
            raise ValueError(
                f"a move limit is a number of seconds above 0 and below a million, not {limit!r}"
            )

    def play(
        self,
        game: Game,
        entrants: Sequence[Entrant],
        chunks: Sequence[Schedule],
        *,
        copy_policies: bool = False,
        keep: Keep | None = None,
    ) -> Iterator[tuple[Schedule, Outcomes]]:
        """Each chunk with its outcomes, in order."""
        compiled = all(entrant.bot is not None for entrant in entrants)
        workers = self.workers
        if workers is None and self.ray is None:
            workers = core_count() if compiled else 1
        # A policy with a move limit has a process of its own anyway.
        pool = executor(workers, self.ray, threads=compiled or self.move_limit is not None)
        travels = workers != 1 or self.ray is not None or self.move_limit is not None
        sent = [pack(e) if travels and e.bot is None else e for e in entrants]
        copied = copy_policies or travels
        job = Job(game, game.describe(), sent, self.move_limit, copied, keep or Keep())
        if self.ray is None:
            # Compiled here, so that several workers do not each compile it.
            internals(game).program  # noqa: B018
            for entrant in entrants:
                if entrant.bot is not None:
                    bots.program_for(entrant.bot, game)
        with closing(pool.map(partial(Referee, job), chunks)) as results:
            yield from zip(chunks, results, strict=True)
