"""`ActionNetwork` as a policy for MaskablePPO. Saved models name this module."""

from __future__ import annotations

import inspect
from typing import Any, ClassVar

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.distributions import MaskableDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import Tensor

from .action_network import ActionNetwork, Decisions, pack
from .packed_buffer import PackedRolloutBuffer
from .torch_policy import checked_scores

__all__ = ["ActionPolicy"]


def _totals(values: Tensor, decisions: Decisions) -> Tensor:
    """The sum over each decision's rows."""
    return values.new_zeros(len(decisions.positions)).index_add_(0, decisions.owners, values)


def _extremes(values: Tensor, decisions: Decisions, which: str) -> Tensor:
    """The "amax" or "amin" over each decision's rows, or 0 where it has none."""
    start = values.new_zeros(len(decisions.positions))
    return start.scatter_reduce_(0, decisions.owners, values, which, include_self=False)


def _for_rows(values: Tensor, decisions: Decisions) -> Tensor:
    return values.index_select(0, decisions.owners)


def _choose(logs: Tensor, decisions: Decisions, deterministic: bool) -> Tensor:
    """An action for each decision: the first of its likeliest, or a sample by Gumbel's trick."""
    logs = checked_scores(logs)
    keys = logs if deterministic else logs - torch.rand_like(logs).log_().neg_().log_()
    beaten = keys < _for_rows(_extremes(keys, decisions, "amax"), decisions)
    candidates = decisions.actions.masked_fill(beaten, torch.iinfo(torch.int64).max)
    return _extremes(candidates, decisions, "amin")


def _log_chance(actions: Tensor, logs: Tensor, decisions: Decisions) -> Tensor:
    return _totals(logs * (decisions.actions == _for_rows(actions, decisions)), decisions)


def _builder() -> MaskablePPO | None:
    """The algorithm that is building a policy just now, if one is."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "_setup_model":
        frame = frame.f_back
    caller = frame.f_locals.get("self") if frame else None
    return caller if isinstance(caller, MaskablePPO) else None


class ActionPolicy(MaskableActorCriticPolicy):
    """For `observation="actions"` or "entities". It works on the rows of legal actions alone.

    `policy_kwargs` may give `width` and `critic_width`, and the optimiser as in any SB3 policy.
    With `anneal_entropy`, the entropy bonus falls in step with the learning rate.
    """

    rollout_buffer_class: ClassVar[type[Any] | None] = PackedRolloutBuffer
    """None in a subclass leaves SB3's own buffer, which keeps every part of an observation."""

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Any,
        *,
        width: int = 64,
        critic_width: int = 128,
        anneal_entropy: bool = False,
        optimizer_class: type[torch.optim.Optimizer] = torch.optim.Adam,
        optimizer_kwargs: dict[str, Any] | None = None,
        **unknown: Any,
    ) -> None:
        if "use_sde" in unknown:
            raise ValueError("ActionPolicy is a policy for sb3_contrib's MaskablePPO alone")
        if unknown:
            raise ValueError(
                f"ActionPolicy has no {', '.join(unknown)}. Its policy_kwargs are width, "
                "critic_width, anneal_entropy, optimizer_class and optimizer_kwargs."
            )
        parts = observation_space.spaces if isinstance(observation_space, spaces.Dict) else {}
        if not {"position", "actions", "action_ids"} <= parts.keys():
            raise ValueError(
                "ActionPolicy reads a row for each legal action. Make the environment with "
                'observation="actions".'
            )
        ids, rows = (parts[key].shape or () for key in ("action_ids", "actions"))
        if len(ids) != 1 or ids != rows[:-1]:
            raise ValueError(
                "ActionPolicy reads the rows of one decision, and rows of earlier ones stand for "
                "other actions. Leave out VecFrameStack, or any wrapper that reshapes them."
            )
        if optimizer_kwargs is None and optimizer_class is torch.optim.Adam:
            optimizer_kwargs = {"eps": 1e-6, "fused": True}
        self._widths = {"width": width, "critic_width": critic_width}
        self._anneal_entropy = anneal_entropy
        super().__init__(
            observation_space, action_space, lr_schedule,
            optimizer_class=optimizer_class, optimizer_kwargs=optimizer_kwargs,
        )  # fmt: skip
        # SB3 has no way for a policy to name its buffer, and its own one, which it picks next,
        # would fill tens of gigabytes with padding at the default settings.
        if (algorithm := _builder()) and algorithm.rollout_buffer_class is None:
            algorithm.rollout_buffer_class = self.rollout_buffer_class

    def _build(self, lr_schedule: Any) -> None:
        parts: Any = self.observation_space
        actions: Any = self.action_space
        sizes = (parts["position"].shape[-1], parts["actions"].shape[-1], int(actions.n))
        self.network = ActionNetwork(*sizes, **self._widths)
        arguments: dict[str, Any] = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **arguments)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        usual = super()._get_constructor_parameters()
        names = inspect.signature(ActionPolicy).parameters
        own = {**self._widths, "anneal_entropy": self._anneal_entropy}
        return {name: usual[name] for name in usual if name in names} | own

    def obs_to_tensor(self, observation: Any) -> tuple[Any, bool]:
        """SB3 copies a batch twice, padding and all, which takes longer than the network does."""
        space: Any = self.observation_space
        is_batch = isinstance(observation, dict) and all(
            isinstance(part := observation.get(key), np.ndarray)
            and part.shape[1:] == box.shape
            and part.flags.writeable
            for key, box in space.items()
        )
        if not is_batch:
            return super().obs_to_tensor(observation)
        return {key: torch.as_tensor(observation[key], device=self.device) for key in space}, True

    def _log_chances(self, decisions: Decisions) -> Tensor:
        """The log-softmax over each decision's rows."""
        scores = self.network._scores(decisions)
        scores = scores - _for_rows(_extremes(scores.detach(), decisions, "amax"), decisions)
        return scores - _for_rows(_totals(scores.exp(), decisions), decisions).log()

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        decisions = pack(obs, action_masks)
        logs = self._log_chances(decisions)
        actions = _choose(logs, decisions, deterministic)
        return actions, self.network.values(obs), _log_chance(actions, logs, decisions)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        decisions = obs if isinstance(obs, Decisions) else pack(obs, action_masks)
        logs = self._log_chances(decisions)
        values = self.network.values({"position": decisions.positions})
        entropy = -_totals(logs.exp() * logs, decisions)
        if self._anneal_entropy and (first_rate := self.optimizer.defaults["lr"]):
            # SB3's ent_coef is a constant, so the gradient is scaled. The logged value stays true.
            entropy = entropy.detach().lerp(
                entropy, self.optimizer.param_groups[0]["lr"] / first_rate
            )
        return values, _log_chance(actions.flatten(), logs, decisions), entropy

    def _predict(
        self, observation: Any, deterministic: bool = False, action_masks: Any = None
    ) -> Tensor:
        decisions = pack(observation, action_masks)
        return _choose(self._log_chances(decisions), decisions, deterministic)

    def predict_values(self, obs: Any) -> Tensor:
        return self.network.values(obs)

    def get_distribution(self, obs: Any, action_masks: Any = None) -> MaskableDistribution:
        """The distribution over the whole action space. Training never needs it."""
        distribution = self.action_dist.proba_distribution(action_logits=self.network(obs))
        if action_masks is not None:
            distribution.apply_masking(action_masks)
        return distribution
