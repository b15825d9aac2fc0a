import numpy as np

from tablezoo.engine.runtime.internals import internals
from tablezoo.policies import action_network
from tablezoo.policies.checkpoint import save_checkpoint
from tablezoo.policies.network import layer_shapes


def random_weights(game, seed=0):
    random = np.random.default_rng(seed)
    shapes = layer_shapes(internals(game).summary_layout.size, game.feature_layout.size, 12, 9, 5)
    weights = {}
    for layer, shape in shapes.items():
        weights[f"{layer}.weight"] = random.normal(size=shape).astype(np.float32)
        weights[f"{layer}.bias"] = random.normal(size=shape[0]).astype(np.float32)
    return weights


def write_checkpoint(path, game, weights=None, shortlist=4):
    save_checkpoint(path, [game], weights or random_weights(game), shortlist, {})
    return path


def random_zero_weights(game, seed=0, widths=(64, 96, 32, 128, 32)):
    random, weights = np.random.default_rng(seed), {}
    for layer, shape in action_network.layer_shapes(game, *widths).items():
        weights[f"{layer}.weight"] = random.normal(0, shape[1] ** -0.5, shape).astype(np.float32)
        weights[f"{layer}.bias"] = random.normal(0, 0.1, shape[0]).astype(np.float32)
    return weights


def write_zero_checkpoint(path, game, weights=None, progress_weight=1.0):
    weights = weights or random_zero_weights(game)
    save_checkpoint(path, [game], weights, None, {}, "zero", progress_weight)
    return path


def zero_outputs(weights, position, rows):
    """The logits and the value, in NumPy or in torch."""

    def layer(name, inputs):
        return inputs @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def relu(values):
        return values * (values > 0)

    context = layer("context_2", relu(layer("context_1", position)))
    logits = layer("logit", relu(layer("hidden", relu(layer("row", rows) + context))))
    return logits[:, 0], layer("value", relu(layer("critic_2", relu(layer("critic_1", position)))))[
        0
    ]
