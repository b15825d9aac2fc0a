"""The schedules and the opponents of a `zero` run."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.logger import Logger
from torch import Tensor

from tablezoo.engine.compiler.machine_code import Floats
from tablezoo.engine.compiler.primitives import mix
from tablezoo.play.learner_batch import LearnerBatch
from tablezoo.policies.action_network import Shape, flatten, unflatten
from tablezoo.policies.bots import zero_bot
from tablezoo.policies.names import Entrant, default_rival
from tablezoo.policies.network import Weights

from ..learner import DivergedError, Learner, Setup
from ..settings import ZeroSettings
from .ppo import PPO, first_weights


class ZeroLearner(Learner):
    def __init__(self, setup: Setup) -> None:
        plan, settings, game = setup.plan, setup.plan.settings, setup.paying_score("flat")
        assert isinstance(settings, ZeroSettings)
        self.setup, self.settings, self._steps = setup, settings, 0
        self._pays_progress: bool = game.options["reward"] == "score"
        self._self_play = plan.others is None and not game.cooperative
        self._pool: deque[Floats] = deque(maxlen=settings.pool_size)
        self.batch = LearnerBatch(
            game, settings.n_envs, plan.others, plan.seat,
            mix=setup.mix, threads=setup.threads, observe=False,
        )  # fmt: skip
        self._reseed()
        self.ppo = PPO(self.batch, settings, first_weights(game, settings, self._random))

    def _reseed(self) -> None:
        seed = mix(self.setup.plan.seed, self._steps)
        self._random = np.random.default_rng(seed)
        self.batch.reseed(seed)

    @property
    def steps(self) -> int:
        return self._steps

    def _between(self, first: float, last: float, share: float = 1.0) -> float:
        """A line from `first` to `last` over a share of the run."""
        return first + (last - first) * min(self._steps / (share * self.setup.total_steps), 1)

    @property
    def progress_weight(self) -> float:
        last, share = self.settings.last_progress_weight, self.settings.progress_share
        return self._between(1, last, share) * self._pays_progress

    def _seat_opponents(self) -> None:
        """Each other seat goes to the script, to a snapshot, or else to the learner itself."""
        script, pool = self.settings.script_share, self.settings.pool_share * bool(self._pool)
        self.ppo.numbers.self_share = 1 - script - pool
        others: dict[Any, float] = {default_rival(self.batch.game): script} if script else {}
        for network in self._pool:
            bot = zero_bot(unflatten(network), temperature=1.0)
            others[Entrant("snapshot", self.batch.game, bot)] = pool / len(self._pool)
        if others and others != self.batch.others:
            self.batch.set_others(others)

    def learn(self, until: int, logger: Logger, after_rollout: Callable[[], None]) -> None:
        ppo, settings = self.ppo, self.settings
        if self._self_play:
            self._seat_opponents()
        while self._steps < until:
            ppo.numbers.ent_coef = self._between(settings.ent_coef, settings.last_ent_coef)
            ppo.numbers.barrier_coef = self._between(settings.barrier_coef, 0)
            ppo.numbers.progress_weight = self.progress_weight
            figures = ppo.update(
                ppo.collect(), self._between(settings.learning_rate, 0), self._random
            )
            if not np.isfinite(sum(figures.values())):
                raise DivergedError
            self._steps += settings.rollout
            for name, figure in figures.items():
                logger.record_mean(f"train/{name}", figure)
            if games := int(ppo.tables["games"].sum()):
                logger.record_mean("rollout/win_rate", float(ppo.tables["wins"].sum()) / games)
            after_rollout()

    def weights(self) -> Weights:
        return unflatten(self.ppo.network.weights)

    def end_interval(self, weights: Weights) -> None:
        if self._self_play and self.settings.pool_share:
            self._pool.append(flatten(weights))

    def tensors(self) -> dict[str, Tensor]:
        ppo = self.ppo
        arrays = {"network": ppo.network.weights, "counts": np.array([ppo.updates, ppo.rollouts])}
        arrays |= {f"optimiser/{name}": array for name, array in ppo.moments._asdict().items()}
        arrays |= {f"pool/{age}": network for age, network in enumerate(self._pool)}
        return {name: torch.tensor(array) for name, array in arrays.items()}

    def _with_our_shape(self, stored: Tensor) -> Floats:
        """A stored `Shape` would be sizes that compiled code takes on trust."""
        network = self.ppo.network.weights.copy()
        first = Shape.over(network).context_1.start
        network[first:] = stored.numpy().reshape(network.shape)[first:]
        return network

    def restore(self, tensors: dict[str, Tensor], steps: int) -> None:
        ppo = self.ppo
        ppo.set_weights(self._with_our_shape(tensors["network"]))
        ppo.updates, ppo.rollouts = tensors["counts"].tolist()
        for name, array in ppo.moments._asdict().items():
            array[:] = tensors[f"optimiser/{name}"].numpy().reshape(array.shape)
        for age in range(sum(name.startswith("pool/") for name in tensors)):
            self._pool.append(self._with_our_shape(tensors[f"pool/{age}"]))
        self._steps = steps
        self._reseed()
