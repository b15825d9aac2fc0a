"""Tianshou: environments with masks, networks that apply them, and the result as a policy."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
import torch
from tianshou.data import Batch
from tianshou.env import DummyVectorEnv
from tianshou.utils.net.discrete import DiscreteActor, DiscreteCritic

from tablezoo.adapters.masked import MaskedEnv, strict_game
from tablezoo.engine.rules.chance import seed_from
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.support.arguments import whole_number

from .torch_policy import TorchPolicy, mask_logits

__all__ = ["Critic", "MaskedActor", "as_policy", "make_envs"]


def make_envs(
    game: str | Game,
    /,
    num_envs: int = 1,
    *,
    others: Any = None,
    seat: int | str | None = None,
    seed: int | None = None,
    **options: Any,
) -> Any:
    """A vector environment that observes `obs` and `mask`, the keys that Tianshou's DQN reads.

    `others` and `seat` are as in Gymnasium.
    """
    make = partial(MaskedEnv, strict_game(game, options), others, seat, ("obs", "mask"), np.bool_)
    envs = DummyVectorEnv([make] * whole_number(num_envs, "num_envs"))
    # Given one seed Tianshou counts up from it, so that runs 1 and 2 would share most games.
    envs.seed(np.random.default_rng(seed_from(seed)).integers(2**62, size=num_envs).tolist())
    return envs


class MaskedActor(DiscreteActor):  # type: ignore[misc]
    """A `DiscreteActor` that gives masked logits. Tianshou's policy gradients ignore masks."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments, softmax_output=False)

    def forward(self, obs: Any, state: Any = None, info: Any = None) -> tuple[torch.Tensor, Any]:
        logits, state = super().forward(obs["obs"], state, info)
        return mask_logits(logits, torch.as_tensor(obs["mask"], device=logits.device)), state


class Critic(DiscreteCritic):  # type: ignore[misc]
    """A `DiscreteCritic` that leaves the mask out of its input."""

    def forward(self, obs: Any, state: Any = None, info: Any = None) -> Any:
        return super().forward(obs["obs"], state, info)


class _Policy(TorchPolicy):
    def _forward(self, observations: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
        seen = Batch(obs=observations.cpu().numpy(), mask=masks.cpu().numpy())
        scores: torch.Tensor = self.network(Batch(obs=seen, info=Batch())).logits
        return scores


def as_policy(trained: Any) -> TorchPolicy:
    """An algorithm or its policy, with a logit or Q-value for each action, as our policy."""
    return _Policy(getattr(trained, "policy", trained), "tianshou")
