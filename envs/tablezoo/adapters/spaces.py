"""The spaces that all environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals

# Enabled where a library needs some action and the game takes none. It is then ignored.
PLACEHOLDER = 0


def observation_space(game: Game) -> spaces.Space[Any]:
    """The space of the observation that the game was loaded with."""
    parts = internals(game).encoding.parts
    if not parts:
        return spaces.Box(-1.0, 1.0, (game.observation_size,), np.float32)
    return spaces.Dict({key: spaces.Box(-1, p.high, p.shape, p.dtype) for key, p in parts.items()})


def central_state_box(game: Game) -> spaces.Space[Any]:
    size = game.players * internals(game).encoding.position_size
    return spaces.Box(-1.0, 1.0, (size,), np.float32)
