"""The actor of the recipe `flat`, run with NumPy: two tanh layers, and a logit for each action."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..engine.runtime.game import Game
from ..engine.runtime.state import View
from .base import as_batch
from .network import Weights


def layer_shapes(game: Game, width: int) -> dict[str, tuple[int, int]]:
    """Each layer's (outputs, inputs)."""
    return {
        "first": (width, game.observation_size),
        "second": (width, width),
        "logits": (game.num_actions, width),
    }


class FlatPolicy:
    """It takes its likeliest action."""

    observation = "flat"

    def __init__(self, name: str, weights: Weights) -> None:
        self.name, self._weights = name, weights

    def numbers(self) -> bytes:
        return b"".join(self._weights[name].tobytes() for name in sorted(self._weights))

    def _logits(self, values: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.float32]:
        for layer in ("first", "second", "logits"):
            values = values @ self._weights[f"{layer}.weight"].T + self._weights[f"{layer}.bias"]
            values = values if layer == "logits" else np.tanh(values)
        return np.where(masks, values, -np.inf)

    def act(self, view: View) -> int:
        return int(self._logits(*as_batch(self, view)).argmax())

    def act_batch(
        self, observations: NDArray[np.float32], masks: NDArray[np.bool_]
    ) -> NDArray[np.intp]:
        chosen: NDArray[np.intp] = self._logits(observations, masks).argmax(axis=1)
        return chosen

    def probabilities(self, view: View) -> NDArray[np.float32]:
        logits = self._logits(*as_batch(self, view))[0, view.legal_actions]
        odds: NDArray[np.float32] = np.exp(logits - logits.max())
        odds /= odds.sum()
        return odds
