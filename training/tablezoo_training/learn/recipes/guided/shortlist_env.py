"""The games as the shipped kind of network meets them.

An observation is the seat's summary and then the features of each shortlisted action, and an
action is a place on that shortlist. The rows may be split between several variants of a game.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tablezoo.engine.compiler.machine_code import Bytes, ByteTable, FloatTable, IntTable, kernel
from tablezoo.engine.compiler.primitives import as_record, enter, local_floats, mix, scratch
from tablezoo.engine.rules.core import Core
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.program import Entry, Program
from tablezoo.engine.runtime.threads import over_rows
from tablezoo.play.learner_batch import LearnerBatch
from tablezoo.policies.shortlist import FEATURE_SPACE, Shortlist, make_shortlist

from ...sb3 import TableVecEnv


@kernel
def _describe_all(
    program: Bytes, states: ByteTable, inputs: FloatTable, actions: IntTable, first: int, stop: int
) -> None:
    """`inputs` comes zeroed, and `actions` filled with -1."""
    header = as_record(Program, program)
    width = header.feature_size
    features, shortlist = local_floats(FEATURE_SPACE), scratch(Shortlist)
    for row in range(first, stop):
        core = as_record(Core, states[row])
        enter(program, Entry.SUMMARISE, states[row], inputs[row], core.player)
        make_shortlist(program, states[row], actions.shape[1], features, shortlist)
        for rank in range(shortlist.count):
            index = shortlist.indices[rank]
            actions[row, rank] = core.legal.actions[index]
            source = features[index * width :]
            target = inputs[row][header.summary_size + rank * width :]
            for column in range(width):
                target[column] = source[column]


class ShortlistVecEnv(TableVecEnv):
    def __init__(self, batches: Sequence[LearnerBatch], shortlist: int, seed: int) -> None:
        game = batches[0].game
        self.summary_size = internals(game).summary_layout.size
        self.feature_size = game.feature_layout.size
        self._batches = batches
        self._edges = np.cumsum([0, *(batch.size for batch in batches)]).tolist()
        self._choices = np.full((self._edges[-1], shortlist), -1, np.int64)
        self._inputs = self.summary_size + shortlist * self.feature_size
        box = spaces.Box(-1.0, 1.0, (self._inputs,), np.float32)
        super().__init__(batches[0], seed, box, shortlist, self._edges[-1])

    def _parts(self) -> list[tuple[LearnerBatch, slice]]:
        return [(batch, slice(*self._edges[i : i + 2])) for i, batch in enumerate(self._batches)]

    def _observations(self) -> NDArray[np.float32]:
        inputs = np.zeros((self.num_envs, self._inputs), np.float32)
        self._choices[:] = -1
        for batch, rows in self._parts():
            arrays = (
                internals(batch.game).program_with(Entry.DESCRIBE, Entry.SUMMARISE),
                batch.running.states,
                inputs[rows],
                self._choices[rows],
            )
            over_rows(_describe_all.compiled, batch.size, batch.threads, *arrays)
        return inputs

    def _ending(self, row: int, truncated: bool) -> dict[str, Any]:
        # The step limit is part of the game here: it pays nothing, so nothing is bootstrapped.
        return {}

    def action_masks(self) -> NDArray[np.bool_]:
        return self._choices >= 0

    def set_others(self, others: Any) -> None:
        for batch in self._batches:
            batch.set_others(others)

    def _deal(self, seed: int | None) -> None:
        for number, batch in enumerate(self._batches):
            batch.reset(None if seed is None else mix(seed, number))

    def _play(self, actions: NDArray[Any]) -> NDArray[Any]:
        chosen = self._choices[np.arange(self.num_envs), actions]
        for batch, rows in self._parts():
            batch.step(chosen[rows])
        return np.concatenate([batch.slots for batch in self._batches])
