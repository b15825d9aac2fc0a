"""Any torch network as a policy."""

from __future__ import annotations

import numpy as np
import torch
from numpy.typing import NDArray

from tablezoo.engine.runtime.state import View

__all__ = ["TorchPolicy"]

# Finite, so that entropies and divergences are too, yet no such action is ever sampled.
_ILLEGAL_LOGIT = -1e9


def mask_logits(logits: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
    return logits.masked_fill(masks == 0, _ILLEGAL_LOGIT)


class TorchPolicy:
    """Takes the legal action that `network(observations)` scores highest."""

    def __init__(self, network: torch.nn.Module, name: str = "torch") -> None:
        self.network = network
        self.name = name

    def _forward(self, observations: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
        scores: torch.Tensor = self.network(observations)
        return scores

    def _scores(self, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> torch.Tensor:
        device = next(self.network.parameters()).device
        legal = torch.as_tensor(masks, device=device)
        was_training = self.network.training
        try:
            self.network.eval()
            with torch.no_grad():
                scores = self._forward(torch.as_tensor(observations, device=device), legal)
        finally:
            self.network.train(was_training)
        return scores.masked_fill(~legal, -torch.inf).cpu()

    def act_batch(
        self, observations: NDArray[np.float32], masks: NDArray[np.bool_]
    ) -> NDArray[np.int64]:
        return self._scores(observations, masks).argmax(-1).numpy()

    def act(self, view: View) -> int:
        return int(self.act_batch(view.observation[None], view.mask[None])[0])

    def probabilities(self, view: View) -> NDArray[np.float32]:
        scores = self._scores(view.observation[None], view.mask[None])
        return scores[0, view.legal_actions].softmax(-1).numpy()
