"""What the recipes that run MaskablePPO share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import VecEnv
from torch import Tensor

from tablezoo.engine.compiler.primitives import mix

from .learner import Learner, Setup

_PASSED_ON = {"n_steps", "batch_size", "n_epochs", "gamma", "gae_lambda", "clip_range", "vf_coef"}


class _EachRollout(BaseCallback):
    def __init__(self, action: Callable[[], None]) -> None:
        super().__init__()
        self._action = action

    def _on_step(self) -> bool:
        return True

    def _on_rollout_end(self) -> None:
        self._action()


def group_of(tensors: dict[str, Tensor], group: str) -> dict[str, Tensor]:
    prefix = f"{group}/"
    return {k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)}


class SB3Learner(Learner):
    def __init__(self, setup: Setup, policy: Any, env: VecEnv, **keywords: Any) -> None:
        self.setup = setup
        torch.set_num_threads(setup.threads)
        self.model = MaskablePPO(
            policy,
            env,
            seed=mix(setup.plan.seed, 0) % 2**32,
            device=setup.device,
            **setup.plan.settings.model_dump(include=_PASSED_ON),
            **keywords,
        )

    @property
    def steps(self) -> int:
        return self.model.num_timesteps

    def learn(self, until: int, logger: Logger, after_rollout: Callable[[], None]) -> None:
        self.model.set_logger(logger)
        callback = _EachRollout(after_rollout)
        self.model.learn(until - self.steps, callback, reset_num_timesteps=False)

    def tensors(self) -> dict[str, Tensor]:
        policy = self.model.policy
        moments = policy.optimizer.state_dict()["state"].items()
        return {f"network/{name}": tensor for name, tensor in policy.state_dict().items()} | {
            f"optimiser/{index}.{name}": tensor
            for index, state in moments
            for name, tensor in state.items()
        }

    def restore(self, tensors: dict[str, Tensor], steps: int) -> None:
        policy = self.model.policy
        optimiser = policy.optimizer.state_dict()
        for key, tensor in group_of(tensors, "optimiser").items():
            index, _, moment = key.partition(".")
            optimiser["state"].setdefault(int(index), {})[moment] = tensor
        policy.load_state_dict(group_of(tensors, "network"))
        policy.optimizer.load_state_dict(optimiser)
        self.model.num_timesteps = steps
        # Fresh deals and samples: the first interval's would otherwise come again.
        self.model.set_random_seed(mix(self.setup.plan.seed, steps + 1) % 2**32)
