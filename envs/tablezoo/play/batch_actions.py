"""`Batch.actions`: one policy's moves for every game of a batch."""

from typing import Any

import numpy as np

from ..engine.compiler.machine_code import Bytes, ByteTable, Floats, Ints, IntTable, kernel
from ..engine.compiler.primitives import as_record
from ..engine.rules.core import Core
from ..engine.runtime.batch import Batch
from ..engine.runtime.threads import over_rows
from ..policies.bots import Brain, Kind
from .lineup import RANDOM_WORDS, Lineup, seat_choice, seed_players


@kernel
def _choose_all(
    program: Bytes,
    states: ByteTable,
    brain: Floats,
    seeds: Ints,
    seeded: Ints,
    randoms: IntTable,
    actions: Ints,
    first: int,
    stop: int,
) -> None:
    for slot in range(first, stop):
        if seeded[slot] != seeds[slot]:
            seeded[slot] = seeds[slot]
            seed_players(randoms[slot], seeds[slot])
        if not as_record(Core, states[slot]).done:
            actions[slot] = seat_choice(program, states[slot], brain, randoms[slot])


class BatchChooser:
    def __init__(self, batch: Batch, policy: Any) -> None:
        self._batch = batch
        # Batch keys its choosers by id(), so the object must stay alive.
        self._policy = policy
        self._lineup = Lineup(batch.game, [policy])
        self._seeded = np.full(batch.size, -1, np.int64)
        self._randoms = np.zeros((batch.size, RANDOM_WORDS), np.int64)
        brain = self._lineup.entrants[0].brain
        # Random moves take less time than waking a thread.
        self._threaded = brain is not None and Brain.over(brain).kind != Kind.RANDOM

    def actions(self) -> Ints:
        batch, brain = self._batch, self._lineup.entrants[0].brain
        actions = np.zeros(batch.size, np.int64)
        if brain is None:
            running = np.flatnonzero(batch.players >= 0)
            if len(running):
                actions[running] = self._lineup.ask(0, batch._states, running, batch.seeds)
        else:
            over_rows(
                _choose_all.compiled, batch.size, batch.threads if self._threaded else 1,
                batch.game._program, batch._states, brain, batch.seeds, self._seeded,
                self._randoms, actions,
            )  # fmt: skip
        return actions
