"""The Gymnasium environment for libraries that look for the mask inside the observation."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces

from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from .single import TableEnv


def strict_game(game: str | Game, options: dict[str, Any]) -> Game:
    """The game for a masked learner. An illegal action is a bug there, so by default it raises."""
    game = game.with_options(**options) if isinstance(game, Game) else Game(game, **options)
    return game.with_options(on_illegal=internals(game).options.on_illegal or "raise")


def arguments_of(game: Game) -> dict[str, Any]:
    """The keywords with which an environment loads this game again, without reading its cards."""
    return {"name": game.name, **internals(game).arguments}


class MaskedEnv(TableEnv):
    """An observation is a dict of the game's own and the mask, under the library's own two `keys`.

    It is no wrapper, because Tianshou reads the spaces of the unwrapped environment.
    """

    def __init__(
        self,
        game: Game,
        others: Any = None,
        seat: int | str | None = None,
        keys: tuple[str, str] = ("observation", "action_mask"),
        mask_type: Any = np.int8,
        mix: Any = None,
    ) -> None:
        super().__init__(others=others, seat=seat, mix=mix, **arguments_of(game))
        self._keys, self._mask_type = keys, mask_type
        mask = spaces.Box(0, 1, (game.num_actions,), mask_type)
        joined: Any = spaces.Dict({keys[0]: self.observation_space, keys[1]: mask})
        self.observation_space = joined

    def _show(self) -> tuple[Any, dict[str, Any]]:
        vector, info = super()._show()
        mask = info.pop("action_mask").view(self._mask_type)
        return dict(zip(self._keys, (vector, mask), strict=True)), info
