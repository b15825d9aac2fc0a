"""Imitate the script, and then improve on it with MaskablePPO."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice

from stable_baselines3.common.logger import Logger
from torch import Tensor

from tablezoo import Game
from tablezoo.play.learner_batch import LearnerBatch
from tablezoo.policies.network import Weights

from ..learner import Setup
from ..mixes import Variant
from ..sb3_learner import SB3Learner, group_of
from ..settings import GuidedSettings, Settings
from .imitation import imitate
from .model import ShortlistPolicy
from .pool import Pool
from .shortlist_env import ShortlistVecEnv


def rows_of(variants: list[Variant], settings: Settings) -> list[tuple[Game, int]]:
    """Each variant has a batch of its own. The rows are dealt to the mix's entries in turn."""
    games = {repr(variant.options): variant.game for variant in variants}
    turns = [repr(entry) for entry in settings.mix if repr(entry) in games]
    if set(turns) != set(games):
        turns = list(games)
    rows = Counter(islice(cycle(turns), settings.n_envs))
    return [(games[key], count) for key, count in rows.items()]


class GuidedLearner(SB3Learner):
    def __init__(self, setup: Setup) -> None:
        plan, settings = setup.plan, setup.plan.settings
        assert isinstance(settings, GuidedSettings)
        self.settings, self.shortlist = settings, settings.shortlist
        self.pool = Pool(setup.game, settings)
        self._self_play = plan.others is None and not setup.game.cooperative

        shaped = settings.shaped and plan.options.get("reward", "shaped") == "shaped"
        reward = {"reward": "shaped", "shaping_gamma": settings.gamma} if shaped else {}
        # The user's own options come before the settings.
        reward = {name: value for name, value in reward.items() if name not in plan.options}
        batches = [
            LearnerBatch(
                game.with_options(**reward), rows, plan.others, plan.seat,
                threads=setup.threads, observe=False, bootstraps=False, on_illegal="raise",
            )
            for game, rows in rows_of(setup.variants, settings)
        ]  # fmt: skip
        self.env = ShortlistVecEnv(batches, settings.shortlist, plan.seed)
        sizes = {"summary_size": self.env.summary_size, "feature_size": self.env.feature_size}
        self._remaining = 1.0
        super().__init__(
            setup,
            ShortlistPolicy,
            self.env,
            learning_rate=lambda _: settings.learning_rate * self._remaining,
            policy_kwargs={"settings": settings, **sizes},
        )
        assert isinstance(self.model.policy, ShortlistPolicy)
        self.policy = self.model.policy

    def begin(self) -> None:
        self.model.set_logger(Logger(None, []))
        imitate(self.model, self.env, self.settings)

    def learn(self, until: int, logger: Logger, after_rollout: Callable[[], None]) -> None:
        def follow_schedules() -> None:
            # The schedules follow the run's own step count, whatever SB3 was last asked for.
            self._remaining = 1 - (self.steps - self.settings.rollout) / self.setup.total_steps
            self.model.ent_coef = self.settings.ent_coef * self._remaining
            self.policy.pull = self._remaining
            after_rollout()

        if self._self_play:
            self.env.set_others(self.pool.others())
        super().learn(until, logger, follow_schedules)

    def weights(self) -> Weights:
        return self.policy.export()

    def end_interval(self, weights: Weights) -> None:
        if self._self_play:
            self.pool.add(weights)

    def tensors(self) -> dict[str, Tensor]:
        return super().tensors() | {f"pool/{k}": v for k, v in self.pool.tensors().items()}

    def restore(self, tensors: dict[str, Tensor], steps: int) -> None:
        super().restore(tensors, steps)
        self.pool.restore(group_of(tensors, "pool"), like=self.weights())
