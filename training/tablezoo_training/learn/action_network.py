"""A network that scores each legal action from its row of facts. It needs torch alone."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import tablezoo
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.state import View
from tablezoo.engine.support.arguments import whole_number

from .torch_policy import ILLEGAL_LOGIT, TorchPolicy

__all__ = ["ActionNetwork"]

# An input that has hardly varied so far must not be blown up when it does.
_LEAST_SPREAD = 0.1
# The statistics take this many rows from a minibatch, and remember about this many in all.
_SAMPLE, _MEMORY = 256, 50_000


class Decisions(NamedTuple):
    """Observations without their padding. Each decision's rows are together and in order."""

    positions: Tensor
    rows: Tensor
    actions: Tensor
    """The action of each row."""
    owners: Tensor
    """The decision that each row belongs to."""


def _in_use(ids: Tensor) -> tuple[Tensor, Tensor]:
    """The flat index of each row that stands for an action, and of its decision."""
    if ids.is_cpu and not torch.compiler.is_compiling():
        # NumPy searches the padding several times as fast.
        found = np.flatnonzero(ids.detach().numpy() >= 0)
        return torch.from_numpy(found), torch.from_numpy(found // ids.shape[1])
    places = (ids.flatten() >= 0).nonzero().squeeze(1)
    return places, places // ids.shape[1]


def pack(observations: Mapping[str, Any], masks: Any = None) -> Decisions:
    """Keep the rows that stand for an action, and that `masks` allows. Batch axes become one."""
    if isinstance(observations, Tensor | np.ndarray):
        raise ValueError('an ActionNetwork reads a dict. Load the game with observation="actions".')
    positions, rows, ids = (
        torch.as_tensor(observations[part]) for part in ("position", "actions", "action_ids")
    )
    if ids.is_floating_point() and not ids.equal(ids.round()):
        raise ValueError(
            "action_ids must stay whole numbers. The network standardises its own inputs, so do "
            "not normalise observations: give VecNormalize norm_obs=False."
        )
    ids = ids.reshape(-1, ids.shape[-1])
    places, owners = _in_use(ids)
    actions = ids.flatten().index_select(0, places).long()
    if masks is not None:
        masks = torch.as_tensor(masks, device=ids.device).reshape(len(ids), -1)
        allowed = masks.flatten().index_select(0, owners * masks.shape[1] + actions)
        if not allowed.all():
            places, owners, actions = (each[allowed != 0] for each in (places, owners, actions))
    if rows.is_contiguous():
        rows = rows.view(-1, rows.shape[-1]).index_select(0, places)
    else:
        # A batch's own views have gaps between games, and closing them would copy the padding.
        rows = rows.reshape(-1, *rows.shape[-2:])[owners, places % ids.shape[1]]
    return Decisions(positions.reshape(-1, positions.shape[-1]), rows, actions, owners)


class StandardisedLinear(nn.Linear):
    """A linear layer whose weights apply to inputs of mean 0 and spread 1.

    The statistics follow the minibatches that it is trained on. Whenever they move, the weights
    move to make up for it, so only the optimiser ever changes an output, and an update sees the
    very policy that played the rollout.
    """

    mean: Tensor
    variance: Tensor
    scale: Tensor
    count: Tensor

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        nn.init.kaiming_normal_(self.weight)
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("variance", torch.ones(inputs))
        self.register_buffer("scale", torch.ones(inputs))
        self.register_buffer("count", torch.zeros(()))

    def forward(self, inputs: Tensor) -> Tensor:
        learning = self.training and torch.is_grad_enabled() and self.weight.requires_grad
        # Data-parallel workers see different minibatches, so their weights would drift apart.
        alone = not (torch.distributed.is_available() and torch.distributed.is_initialized())
        if learning and alone and inputs.numel():
            self._follow(inputs.detach().reshape(-1, self.in_features))
        # Scaling the weights is much less work than scaling the inputs.
        weight = self.weight * self.scale
        return nn.functional.linear(inputs, weight, self.bias - weight @ self.mean)

    def _follow(self, inputs: Tensor) -> None:
        sample = inputs[:: -(-len(inputs) // _SAMPLE)]
        # Through `data`, so that an earlier call can still run backward. It reads these same
        # tensors, and so finds the gradient for the weights as they are now.
        weight, bias, mean, scale = (
            each.data for each in (self.weight, self.bias, self.mean, self.scale)
        )
        share = len(sample) / self.count.add_(len(sample)).clamp_(max=_MEMORY)
        sample_mean = sample.mean(0)
        gap = sample_mean - mean
        sample_variance = (sample - sample_mean).square_().mean(0)
        self.variance.lerp_(sample_variance + (1 - share) * gap.square(), share)
        shift = share * gap
        bias += weight.mul_(scale) @ shift
        mean += shift
        scale.copy_(self.variance.clamp(min=_LEAST_SPREAD**2).rsqrt())
        weight /= scale


def _head(inputs: int) -> nn.Linear:
    """A last layer that starts near zero, so that a new policy is as good as uniform."""
    layer = nn.Linear(inputs, 1)
    nn.init.normal_(layer.weight, std=0.01)
    nn.init.zeros_(layer.bias)
    return layer


class ActionNetwork(nn.Module):
    """An actor and a critic for `observation="actions"`, or "entities" without their tables.

    `network(observations)` gives a logit for every action, and `network.values(observations)` the
    value of each position. Both take a dict of tensors with any batch axes. It is a policy too,
    which takes the likeliest action.
    """

    observation = "actions"

    def __init__(
        self,
        position_size: int,
        row_size: int,
        num_actions: int,
        *,
        width: int = 64,
        critic_width: int = 128,
    ) -> None:
        super().__init__()
        self.position_size, self.row_size, self.num_actions = position_size, row_size, num_actions
        width, wide = whole_number(width, "width"), whole_number(critic_width, "critic_width")
        last, narrow = -(-width // 2), -(-wide // 2)
        self.context = nn.Sequential(
            StandardisedLinear(position_size, width), nn.ReLU(True), nn.Linear(width, width)
        )
        self.row = StandardisedLinear(row_size, width)
        self.score = nn.Sequential(
            nn.ReLU(True), nn.Linear(width, last), nn.ReLU(True), _head(last)
        )
        self.critic = nn.Sequential(
            StandardisedLinear(position_size, wide), nn.ReLU(True),
            nn.Linear(wide, narrow), nn.ReLU(True), _head(narrow),
        )  # fmt: skip

    @classmethod
    def for_game(cls, game: str | Game, **widths: int) -> ActionNetwork:
        """A network of the right sizes for a game, whatever its options."""
        game = game if isinstance(game, Game) else tablezoo.load(game)
        parts = game.with_options(observation=cls.observation).observation_parts
        return cls(parts["position"][0], parts["actions"][1], game.num_actions, **widths)

    def _check_sizes(self, position_size: int, row_size: int) -> None:
        if (position_size, row_size) != (self.position_size, self.row_size):
            raise ValueError(
                f"this network reads positions of {self.position_size} numbers and rows of "
                f"{self.row_size}, not {position_size} and {row_size}. Use it in its own game."
            )

    def _scores(self, decisions: Decisions) -> Tensor:
        """The logit of each row."""
        self._check_sizes(decisions.positions.shape[1], decisions.rows.shape[1])
        context = self.context(decisions.positions).index_select(0, decisions.owners)
        scores: Tensor = self.score(self.row(decisions.rows).add_(context))
        return scores.squeeze(1)

    def forward(self, observations: Mapping[str, Any]) -> Tensor:
        """Logits [..., num_actions]. An action without a row gets a huge negative one."""
        decisions = pack(observations)
        scores = self._scores(decisions)
        logits = scores.new_full((len(decisions.positions), self.num_actions), ILLEGAL_LOGIT)
        logits[decisions.owners, decisions.actions] = scores
        return logits.reshape(*observations["position"].shape[:-1], self.num_actions)

    def values(self, observations: Mapping[str, Any]) -> Tensor:
        """The value [..., 1] of each position, to the seat that observes it."""
        values: Tensor = self.critic(torch.as_tensor(observations["position"]))
        return values

    def act(self, view: View) -> int:
        return TorchPolicy(self).act(view)

    def act_batch(self, observations: Any, masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        return TorchPolicy(self).act_batch(observations, masks)

    def probabilities(self, view: View) -> NDArray[np.float32]:
        return TorchPolicy(self).probabilities(view)
