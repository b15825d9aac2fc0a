"""PPO for the network of `zero`: the arrays that its kernels work on, and their calls."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from tablezoo import Game
from tablezoo.engine.compiler.machine_code import Floats, FloatTable, Ints
from tablezoo.engine.compiler.records import numpy_dtype, size_of
from tablezoo.engine.rules.core import MAX_LEGAL, MAX_PLAYERS
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.program import Entry
from tablezoo.engine.runtime.threads import over_rows
from tablezoo.play.learner_batch import LearnerBatch
from tablezoo.play.learner_steps import Status
from tablezoo.policies import action_network
from tablezoo.policies.action_network import LAYER_SPACE, LAYERS, layer_of
from tablezoo.policies.network import MAX_WIDTH, Weights

from ..settings import ZeroSettings
from .gradient import CHUNK, Network, Shards, Totals, add_gradients
from .optimiser import BETAS, Moments, follow_facts, take_step
from .rollouts import Table, carry_over, collect
from .steps import OPEN, Buffer, Numbers, Step

# The statistics of the facts take so many steps from a rollout, and remember about so many.
_SAMPLE, _MEMORY = 256, 50_000
_CACHE_LINE = 64
_NO_ANSWERS = np.zeros(0, np.int64)


def first_weights(game: Game, settings: ZeroSettings, random: np.random.Generator) -> Weights:
    """The last layers start near zero, so that a new policy is as good as uniform."""
    weights = {}
    for name, shape in action_network.layer_shapes(game, *settings.widths).items():
        spread = 0.01 if shape[0] == 1 else math.sqrt(2 / shape[1])
        weights[f"{name}.weight"] = random.normal(0, spread, shape).astype(np.float32)
        weights[f"{name}.bias"] = np.zeros(shape[0], np.float32)
    return weights


def _aligned(*shape: int) -> Any:
    """Zeros that start on a cache line: a vector that straddles two loads at half the speed."""
    size = math.prod(shape)
    spare = np.zeros(size + _CACHE_LINE // 4, np.float32)
    return spare[-spare.ctypes.data % _CACHE_LINE // 4 :][:size].reshape(shape)


def _columns(table: Any, record: Any) -> Any:
    return table[:, : size_of(record)].view(numpy_dtype(record))[:, 0]


class PPO:
    def __init__(self, batch: LearnerBatch, settings: ZeroSettings, weights: Weights) -> None:
        self.batch, self.settings, shards = batch, settings, min(batch.threads, batch.size)
        internals(batch.game).program_with(Entry.FACTS)
        flat, facts = action_network.flatten(weights), sum(action_network.input_sizes(batch.game))
        self.network = Network(_aligned(len(flat)), _aligned(len(flat)), _aligned(MAX_WIDTH))
        self.set_weights(flat)
        self.moments = Moments(*map(_aligned, (len(flat), len(flat), facts, facts)))
        self.updates = self.rollouts = 0
        self._shards = Shards(
            _aligned(shards, len(flat)),
            _aligned(
                shards, LAYER_SPACE + MAX_LEGAL * (settings.hidden_width + settings.last_width)
            ),
            _aligned(shards, CHUNK * action_network.input_sizes(batch.game)[0]),
            # Far enough apart that no two threads write to one cache line.
            np.zeros((shards, 2 * _CACHE_LINE), np.uint8),
        )
        self._tables = np.zeros((batch.size, size_of(Table)), np.uint8)
        room = -(-settings.rollout // shards) * facts
        self._spare_facts: FloatTable = np.zeros((shards, room), np.float32)
        self.buffer = Buffer(
            np.zeros(size_of(Numbers), np.uint8),
            np.zeros((batch.size * (settings.n_steps + MAX_PLAYERS), size_of(Step)), np.uint8),
            np.zeros((shards, room), np.float32),
            np.zeros(shards, np.int64),
        )
        self.tables, self.steps = _columns(self._tables, Table), _columns(self.buffer.steps, Step)
        self.numbers = Numbers.over(self.buffer.numbers)
        for name in ("n_steps", "gamma", "gae_lambda", "clip_range", "ent_coef"):
            setattr(self.numbers, name, getattr(settings, name))
        self.numbers.progress_weight = 1.0

    def set_weights(self, flat: Floats) -> None:
        self.network.weights[:] = self.network.transposed[:] = flat
        for name in LAYERS:
            rows = layer_of(flat, name)[1:]
            layer_of(self.network.transposed, name)[1:] = rows.T.reshape(rows.shape)

    def collect(self) -> Ints:
        """Play a rollout. Returns the steps that are now complete."""
        batch, weights, old = self.batch, self.network.weights, self.buffer.facts
        if self._spare_facts.shape != old.shape:
            self._spare_facts = np.zeros(old.shape, np.float32)
        self.buffer, self._spare_facts = self.buffer._replace(facts=self._spare_facts), old
        carry_over.unchecked(weights, self._tables, self.buffer, old)
        answers = _NO_ANSWERS
        while True:
            batch.run(collect.unchecked, len(old), weights, self._tables, self.buffer, answers)
            unfinished = self.tables["decided"] < self.settings.n_steps
            if not unfinished.any():
                break
            if (batch.slots["status"][unfinished] == Status.LEARNERS_TURN).any():
                facts = self.buffer.facts
                self.buffer = self.buffer._replace(
                    facts=np.pad(facts, [(0, 0), (0, facts.shape[1] // 2)])
                )
            answers = _NO_ANSWERS if (asked := batch.ask_waiting()) is None else asked
        stored = np.arange(len(self.steps) // batch.size) < self.tables["stored"][:, None]
        return np.flatnonzero(stored.ravel() & (self.steps["follower"] != OPEN))

    def gradient(self, chosen: Ints) -> Floats:
        """Add some steps' gradients to the shards' sums, and return those."""
        count = len(self._shards.gradients)
        arguments = self.network, self.buffer, self._shards, chosen
        over_rows(add_gradients.unchecked, count, count, *arguments)
        return self._shards.gradients

    def update(self, complete: Ints, rate: float, random: np.random.Generator) -> dict[str, float]:
        """Learn from a rollout's steps, and return figures for the logs."""
        if not len(complete):
            return {}
        advantages = self.steps["advantage"][complete]
        self.numbers.advantage_mean = float(advantages.mean())
        self.numbers.advantage_scale = 1 / (float(advantages.std()) + 1e-8)
        self._shards.totals[:] = 0
        sample, seen = random.choice(complete, _SAMPLE), self.rollouts * _SAMPLE
        follow_facts.unchecked(
            self.network.weights, self.buffer, self.moments, sample, seen, _MEMORY
        )
        self.rollouts += 1
        rates = np.array([rate, rate * self.settings.critic_rate], np.float32)
        minibatches = max(1, round(len(complete) / self.settings.batch_size))
        for _ in range(self.settings.n_epochs):
            for chosen in np.array_split(random.permutation(complete), minibatches):
                gradients = self.gradient(chosen)
                self.updates += 1
                first, second = (1 - beta**self.updates for beta in BETAS)
                arguments = self.network, gradients, self.moments, 1 / len(chosen)
                corrected = rates * np.float32(math.sqrt(second) / first)
                over_rows(take_step.unchecked, 2, len(gradients), *arguments, corrected)
        totals, steps = (
            _columns(self._shards.totals, Totals),
            len(complete) * self.settings.n_epochs,
        )
        return {name: float(totals[name].sum()) / steps for name in totals.dtype.names}
