"""The kinds of network that a checkpoint may hold, named after the recipes that train them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from . import action_network, flat_network, network
from .network import MAX_WIDTH, Weights

GUIDED, ZERO, FLAT = "guided", "zero", "flat"

Layers = dict[str, tuple[int, int]]


class Architecture(NamedTuple):
    inputs: Callable[[Game], tuple[str, int]]
    """A hash of the layout of what it reads, and the revision of the values."""
    layers: Callable[[Game, Weights], Layers | None]
    """The shapes that go with the widths of some weights, or None if no such widths can be run."""

    def fits(self, game: Game, weights: Weights) -> bool:
        """Compiled code checks no bounds, so every array must be just as the game needs it."""
        layers = self.layers(game, weights) or {}
        wanted: dict[str, tuple[int, ...]] = {f"{k}.weight": shape for k, shape in layers.items()}
        wanted |= {f"{layer}.bias": shape[:1] for layer, shape in layers.items()}
        return bool(layers) and {name: array.shape for name, array in weights.items()} == wanted


def _widths(weights: Weights, *layers: str) -> list[int]:
    return [weights.get(f"{layer}.bias", np.zeros(0)).size for layer in layers]


def _guided_layers(game: Game, weights: Weights) -> Layers | None:
    widths = _widths(weights, "context_1", "context_2", "action_2")
    sizes = internals(game).summary_layout.size, game.feature_layout.size
    sound = all(0 < width <= MAX_WIDTH for width in widths)
    return network.layer_shapes(*sizes, *widths) if sound else None


def _zero_inputs(game: Game) -> tuple[str, int]:
    spec = internals(game).spec
    parts = spec.encoding("actions").parts
    assert spec.facts
    digests = [columns.digest for part in parts.values() if (columns := part.columns)]
    return "".join(digest[:8] for digest in digests), spec.facts.revision


def _zero_layers(game: Game, weights: Weights) -> Layers | None:
    widths = _widths(weights, *action_network.WIDTHS)
    sound = all(map(action_network.can_run, widths))
    return action_network.layer_shapes(game, *widths) if sound else None


ARCHITECTURES = {
    GUIDED: Architecture(
        lambda game: (internals(game).layout_digest, internals(game).spec.inputs_revision),
        _guided_layers,
    ),
    ZERO: Architecture(_zero_inputs, _zero_layers),
    FLAT: Architecture(
        lambda game: (internals(game).layout_digest, 1),
        lambda game, weights: flat_network.layer_shapes(game, *_widths(weights, "first")),
    ),
}
