"""The network in torch, as a policy for MaskablePPO. `tablezoo.policies.network` runs it later."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import Tensor, nn

from tablezoo.policies.network import layer_shapes

from ..learner import DivergedError
from ..settings import GuidedSettings

_MASKED = -1e9
# An input that hardly varies in the first games must not be blown up when it does.
_LEAST_SPREAD = 0.1


class Standardise(nn.Module):
    """Gives inputs mean 0 and spread 1, as measured once on scripted games."""

    mean: Tensor
    scale: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("scale", torch.ones(size))

    def fit(self, inputs: Tensor) -> None:
        self.mean.copy_(inputs.mean(0))
        self.scale.copy_(1 / inputs.std(0).clamp(min=_LEAST_SPREAD))

    def fold(self, layer: nn.Linear) -> tuple[Tensor, Tensor]:
        """The weight and bias of a layer that takes raw inputs instead."""
        weight = layer.weight * self.scale
        return weight, layer.bias - weight @ self.mean

    def through(self, layer: nn.Linear, inputs: Tensor) -> Tensor:
        return nn.functional.linear(inputs, *self.fold(layer))


class ShortlistPolicy(MaskableActorCriticPolicy):
    """Scores each shortlisted action from its features, and values a position from its summary.

    The logits are the network's scores plus `sharpness * advice`. The scores start at zero, so the
    policy starts as a noisy copy of the script. While `pull` is 1, PPO's entropy bonus rewards
    staying near that start. As it falls to 0, the bonus becomes plain entropy.
    """

    sharpness: Tensor

    def __init__(self, *args: Any, settings: GuidedSettings, summary_size: int, feature_size: int):
        self._settings, self._summary_size, self._feature_size = (
            settings,
            summary_size,
            feature_size,
        )
        self.pull = 1.0
        super().__init__(*args)

    def _build(self, lr_schedule: Any) -> None:
        settings, summary, features = self._settings, self._summary_size, self._feature_size
        widths = (settings.context_width, settings.hidden_width, settings.last_width)
        shapes = layer_shapes(summary, features, *widths)
        layers = {name: nn.Linear(inputs, outputs) for name, (outputs, inputs) in shapes.items()}
        self.layers: Any = nn.ModuleDict(layers)
        wide = settings.critic_width
        self.critic_input = nn.Linear(summary, wide)
        middle, value = nn.Linear(wide, wide // 2 + 1), nn.Linear(wide // 2 + 1, 1)
        self.critic = nn.Sequential(nn.ReLU(), middle, nn.ReLU(), value)
        for layer in (layers["out"], layers["skip"], value):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)
        self.summaries, self.features = Standardise(summary), Standardise(features)
        self.register_buffer("sharpness", torch.zeros(()))
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1), eps=1e-6, fused=True)

    def split(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Summaries [games, summary] and features [games, shortlist, features]."""
        rows = torch.unflatten(inputs[:, self._summary_size :], 1, (-1, self._feature_size))
        return inputs[:, : self._summary_size], rows

    def _log_chances(self, inputs: Tensor, masks: Any) -> Tensor:
        summaries, all_rows = self.split(inputs)
        games, ranks = torch.as_tensor(masks, device=inputs.device).nonzero(as_tuple=True)
        # Most shortlists are far from full, so only their real rows go through the network.
        rows, layers = all_rows[games, ranks], self.layers
        context = layers.context_2(self.summaries.through(layers.context_1, summaries).relu_())
        hidden = self.features.through(layers.action_1, rows).add_(context.index_select(0, games))
        last = layers.action_2(hidden.relu_()).relu_()
        scores = (layers.out(last) + self.features.through(layers.skip, rows)).squeeze(1)
        logits = torch.full(all_rows.shape[:2], _MASKED, device=inputs.device)
        logits[games, ranks] = scores + self.sharpness * rows[:, 0]
        return logits.log_softmax(1)

    def predict_values(self, obs: Any) -> Tensor:
        values: Tensor = self.critic(self.summaries.through(self.critic_input, self.split(obs)[0]))
        return values

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        logs = self._log_chances(obs, action_masks)
        if logs.max().isnan():
            raise DivergedError
        actions = logs.argmax(1, keepdim=True) if deterministic else logs.exp().multinomial(1)
        return actions.squeeze(1), self.predict_values(obs), logs.gather(1, actions).squeeze(1)

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        logs = self._log_chances(obs, action_masks)
        start = self.sharpness * self.split(obs)[1][:, :, 0]
        # With `pull` at 1 this is minus the KL divergence from the first policy, plus a constant.
        bonus = (logs.exp() * (self.pull * start - logs)).sum(1)
        return self.predict_values(obs), logs.gather(1, actions[:, None]).squeeze(1), bonus

    @torch.no_grad()
    def export(self) -> dict[str, NDArray[np.float32]]:
        """The weights of a checkpoint, with the input scaling and the advice folded in."""
        scaled = {"context_1": self.summaries, "action_1": self.features, "skip": self.features}
        weights = {}
        for name, layer in self.layers.items():
            pair = scaled[name].fold(layer) if name in scaled else (layer.weight, layer.bias)
            for part, tensor in zip(("weight", "bias"), pair, strict=True):
                weights[f"{name}.{part}"] = tensor.cpu().numpy().copy()
        weights["skip.weight"][0, 0] += float(self.sharpness)
        return weights
