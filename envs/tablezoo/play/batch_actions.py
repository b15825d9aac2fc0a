"""`Batch.actions`: one policy's moves for every game of a batch."""

from typing import Any

import numpy as np

from ..engine.compiler.machine_code import Ints
from ..engine.runtime.running import RunningGames
from ..policies.bots import Bot, Kind
from ..policies.names import resolve
from .lineup import Lineup


class BatchPlayer:
    def __init__(self, running: RunningGames, policy: Any) -> None:
        self._running = running
        # Batch keys its players by id(), so the object must stay alive.
        self._policy = policy
        entrant = resolve(policy, running.games[0])
        self._lineup = Lineup(running)
        self._lineup.entrants[:] = 0
        self._lineup.enter([entrant])
        # Random moves take less time than waking a thread.
        self._threaded = entrant.bot is not None and Bot.over(entrant.bot).kind != Kind.RANDOM
        self._every_row = np.arange(len(running)) if entrant.bot is not None else None

    def actions(self, threads: int) -> Ints:
        if self._every_row is not None:
            # Bots pass over finished games, which saves a look at every state from here.
            return self._lineup.ask(self._every_row, threads if self._threaded else 1).clip(0)
        actions = np.zeros(len(self._running), np.int64)
        rows = np.flatnonzero(self._running.movers >= 0)
        actions[rows] = self._lineup.ask(rows)
        return actions
