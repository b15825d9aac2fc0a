"""The guided recipe's first stage: start the actor as the script, and train only the critic."""

from __future__ import annotations

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from torch import Tensor

from ..settings import GuidedSettings
from .model import ShortlistPolicy
from .shortlist_env import ShortlistVecEnv

_SAMPLE_STEPS = 300
_SAMPLE_EVERY = 10


def _scripted_positions(env: ShortlistVecEnv) -> tuple[Tensor, Tensor]:
    """Inputs and masks from all stages of scripted games."""
    inputs, masks = [env.reset()], [env.action_masks()]
    random = np.random.default_rng(0)
    for step in range(1, _SAMPLE_STEPS):
        # Now and then take the script's second choice, or the games would all end together.
        seen = env.step((random.random(env.num_envs) < 0.05).astype(np.int64))[0]
        if step % _SAMPLE_EVERY == 0:
            inputs.append(np.asarray(seen))
            masks.append(env.action_masks())
    return torch.as_tensor(np.concatenate(inputs)), torch.as_tensor(np.concatenate(masks))


def _sharpness(advice: Tensor, masks: Tensor, follow: float) -> float:
    """The least factor on the advice whose softmax picks the script's choice with chance `follow`.

    Advice is 0 for the script's choice and negative for the rest. The factor is found by bisection.
    """
    low, high = 0.0, 64.0
    for _ in range(16):
        middle = (low + high) / 2
        chances = (middle * advice).masked_fill(~masks, -torch.inf).softmax(1)
        followed = (chances * (advice == 0)).sum(1).mean()
        low, high = (middle, high) if followed < follow else (low, middle)
    return low


def imitate(model: MaskablePPO, env: ShortlistVecEnv, settings: GuidedSettings) -> None:
    """The script's advice is one of the features, so imitating it takes one fitted number."""
    policy = model.policy
    assert isinstance(policy, ShortlistPolicy)
    inputs, masks = (part.to(model.device) for part in _scripted_positions(env))
    summaries, rows = policy.split(inputs)
    policy.summaries.fit(summaries)
    policy.features.fit(rows[masks])
    policy.sharpness.fill_(_sharpness(rows[:, :, 0], masks, settings.follow))

    # Until the critic has learnt something, its advantages would only push the actor astray.
    policy.layers.requires_grad_(False)
    model.learn(min(settings.warm_up_steps, settings.steps), log_interval=10**9)
    policy.layers.requires_grad_(True)
    model.num_timesteps = 0
