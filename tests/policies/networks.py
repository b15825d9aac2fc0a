import numpy as np

from tablezoo.engine.runtime.internals import internals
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
