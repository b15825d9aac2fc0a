"""Tianshou: environments with masks, networks that apply them, and the result as a policy."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.data import Batch
from tianshou.env import DummyVectorEnv
from tianshou.utils.net.discrete import DiscreteActor, DiscreteCritic

from tablezoo.adapters.masked import MaskedEnv, strict_game
from tablezoo.engine.rules.chance import seed_from
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.support.arguments import whole_number

from .action_network import ActionNetwork
from .torch_policy import TorchPolicy, as_tensors, device_of, mask_logits

__all__ = ["ActionActor", "ActionCritic", "Critic", "MaskedActor", "as_policy", "make_envs"]


class _LegalActions(spaces.Discrete):
    """Samples legal actions only, since `collect(random=True)` asks without a mask."""

    legal: Any = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        given = mask is not None or probability is not None
        return super().sample(mask if given else self.legal, probability)


class _Env(MaskedEnv):
    def __init__(self, game: Game, others: Any, seat: int | str | None, mix: Any) -> None:
        super().__init__(game, others, seat, ("obs", "mask"), np.bool_, mix)
        self.action_space = self._actions = _LegalActions(game.num_actions)

    def _show(self) -> tuple[Any, dict[str, Any]]:
        seen, info = super()._show()
        self._actions.legal = seen["mask"].astype(np.int8)
        return seen, info


def make_envs(
    game: str | Game,
    /,
    num_envs: int = 1,
    *,
    others: Any = None,
    seat: int | str | None = None,
    seed: int | None = None,
    mix: Any = None,
    **options: Any,
) -> Any:
    """A vector environment that observes `obs` and `mask`, the keys that Tianshou's DQN reads.

    `others`, `seat` and `mix` are as in Gymnasium.
    """
    make = partial(_Env, strict_game(game, options), others, seat, mix)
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


class ActionActor(torch.nn.Module):
    """An `ActionNetwork` as the actor of a `DiscreteActorPolicy`."""

    def __init__(self, network: ActionNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, obs: Any, state: Any = None, info: Any = None) -> tuple[torch.Tensor, Any]:
        parts = {key: obs["obs"][key] for key in ("position", "actions", "action_ids")}
        return self.network(as_tensors(parts, device_of(self))), state


class ActionCritic(torch.nn.Module):
    """The critic of an `ActionNetwork`."""

    def __init__(self, network: ActionNetwork) -> None:
        super().__init__()
        self.critic = network.critic

    def forward(self, obs: Any, state: Any = None, info: Any = None) -> Any:
        return self.critic(as_tensors(obs["obs"]["position"], device_of(self)))


class _Policy(TorchPolicy):
    def _forward(self, observations: Any, masks: torch.Tensor) -> torch.Tensor:
        seen = Batch(obs=observations, mask=masks)
        seen.to_numpy_()
        policy: Any = self.network
        outputs = policy(Batch(obs=seen, info=Batch()))
        scores: torch.Tensor = outputs.logits
        # The distributional DQNs give each action's atoms or quantiles, and not its value.
        if "fractions" in outputs:
            scores = (outputs.fractions.taus.diff()[:, None] * scores).sum(2)
        elif isinstance(policy, DiscreteQLearningPolicy):
            scores = policy.compute_q_value(scores, None)
        return scores


def as_policy(trained: Any, *, observation: str | None = None) -> TorchPolicy:
    """An algorithm or its policy, with a logit or Q-value for each action, as our policy.

    `observation` is as in `TorchPolicy`.
    """
    return _Policy(getattr(trained, "policy", trained), "tianshou", observation=observation)
