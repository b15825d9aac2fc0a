"""Any torch network as a policy."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from tablezoo.engine.runtime.state import View
from tablezoo.engine.support.spelling import choices
from tablezoo.policies.base import OBSERVATIONS, as_batch

__all__ = ["TorchPolicy"]

# Finite, so that entropies and divergences are too, yet no such action is ever sampled.
ILLEGAL_LOGIT = -1e9


def mask_logits(logits: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
    return logits.masked_fill(masks == 0, ILLEGAL_LOGIT)


def checked_scores(scores: torch.Tensor) -> torch.Tensor:
    """An argmax would pick some legal action from NaNs, and the network would seem to play."""
    if scores.isnan().any():
        raise ValueError(
            "the network's scores are not numbers. Its training has diverged: lower the learning "
            "rate, or load earlier weights."
        )
    return scores


def as_tensors(observations: Any, device: torch.device) -> Any:
    """An array, or a dict of them, on a device."""
    if hasattr(observations, "items"):
        return {key: torch.as_tensor(part, device=device) for key, part in observations.items()}
    return torch.as_tensor(observations, device=device)


def device_of(network: torch.nn.Module) -> torch.device:
    return next(network.parameters(), torch.zeros(0)).device


class TorchPolicy:
    """Takes the legal action that `network(observations)` scores highest.

    The network is given the `observation` named here, or else in an attribute of that name on it
    or on a module in it, as `ActionNetwork` has, or else the flat vector.
    """

    def __init__(
        self, network: torch.nn.Module, name: str = "torch", *, observation: str | None = None
    ) -> None:
        if not isinstance(network, torch.nn.Module):
            raise ValueError(f"a network is a torch.nn.Module, not {network!r:.80}")
        if observation not in (None, *OBSERVATIONS):
            valid = choices(str(observation), OBSERVATIONS)
            raise ValueError(f"there is no observation {observation!r}. {valid}")
        self.network = network
        self.name = name
        named = (observation, *(getattr(each, "observation", None) for each in network.modules()))
        self.observation = next(
            (each for each in named if isinstance(each, str) and each in OBSERVATIONS), "flat"
        )

    def _forward(self, observations: Any, masks: torch.Tensor) -> torch.Tensor:
        scores: torch.Tensor = self.network(observations)
        return scores

    def _scores(self, observations: Any, masks: NDArray[np.bool_]) -> torch.Tensor:
        device = device_of(self.network)
        legal = torch.as_tensor(masks, device=device)
        was_training = self.network.training
        try:
            self.network.eval()
            with torch.no_grad():
                scores = self._forward(as_tensors(observations, device), legal)
        finally:
            self.network.train(was_training)
        if scores.shape != legal.shape:
            raise ValueError(
                f"the network gave scores of shape {tuple(scores.shape)}. It must give one for "
                f"each action of each game: {tuple(legal.shape)}."
            )
        return checked_scores(scores.masked_fill(~legal, -torch.inf).cpu())

    def act_batch(self, observations: Any, masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        return self._scores(observations, masks).argmax(-1).numpy()

    def act(self, view: View) -> int:
        return int(self.act_batch(*as_batch(self, view))[0])

    def probabilities(self, view: View) -> NDArray[np.float32]:
        scores = self._scores(*as_batch(self, view))
        return scores[0, view.legal_actions].softmax(-1).numpy()
