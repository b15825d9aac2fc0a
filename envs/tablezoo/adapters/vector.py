"""A Gymnasium vector environment with all its games in one compiled batch."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..engine.runtime.game import Game
from ..engine.runtime.state import State
from ..engine.support.spelling import fold, index_of
from ..play.learner_batch import SoloBatch
from .rendering import METADATA, Renderer
from .spaces import PLACEHOLDER, observation_box

Flags = NDArray[np.bool_]
Infos = dict[str, Any]


def _parse_mode(mode: AutoresetMode | str) -> AutoresetMode:
    if isinstance(mode, AutoresetMode):
        return mode
    modes = list(AutoresetMode)
    typed = fold(str(mode)).replace(" ", "")
    return modes[index_of(typed, [known.value for known in modes], "autoreset_mode")]


class TableVectorEnv(VectorEnv[NDArray[np.float32], ArrayLike, NDArray[Any]]):
    """Make one with `gymnasium.make_vec`. `others` and `seat` are as for one environment."""

    metadata = {  # noqa: RUF012
        **METADATA,
        "render_modes": ["ansi", "rgb_array"],
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        name: str,
        num_envs: int = 1,
        *,
        others: Any = None,
        seat: int | str | None = None,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._renderer = Renderer(render_mode, self.metadata["render_modes"])
        self.render_mode = render_mode
        self.autoreset_mode = mode = _parse_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self.game = game = Game(name, **options)
        restart = mode is AutoresetMode.SAME_STEP
        self._solo = SoloBatch(game, num_envs, others, seat, threads=threads, restart=restart)
        self.num_envs = self._solo.size
        self.single_observation_space = observation_box(game)
        self.single_action_space = spaces.Discrete(game.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._waiting = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], Infos]:
        """One seed serves all games. `options={"reset_mask": rows}` deals only some again."""
        rows = (options or {}).get("reset_mask")
        if rows is None:
            self._solo.reset(seed)
            super().reset(seed=None if seed is None else int(seed))
            self._waiting[:] = False
        else:
            rows = np.asarray(rows)
            if rows.shape != (self.num_envs,) or rows.dtype != np.bool_ or seed is not None:
                raise ValueError(f"reset_mask takes {self.num_envs} booleans, and no seed")
            self._solo.deal_again(rows, at_once=True)
            self._waiting[rows] = False
        return self._solo.observations.copy(), self._infos()

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.float32], Flags, Flags, Infos]:
        solo = self._solo
        if self._waiting.any():
            if self.autoreset_mode is AutoresetMode.DISABLED:
                raise ValueError('some games are over. Call reset(options={"reset_mask": rows}).')
            solo.deal_again(self._waiting)
        solo.step(actions)
        slots = solo.slots
        terminated, truncated = slots["terminated"].copy(), slots["truncated"].copy()
        ended = terminated | truncated
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._waiting = ended
            # A learner still picks an action for these, and an empty mask would give it NaNs.
            solo.masks[ended, PLACEHOLDER] = True
        infos = self._infos()
        if ended.any():
            infos.update(self._endings(ended))
        return solo.observations.copy(), slots["reward"].copy(), terminated, truncated, infos

    def _infos(self) -> Infos:
        return {
            "action_mask": self._solo.masks.view(np.int8).copy(),
            "_action_mask": np.ones(self.num_envs, np.bool_),
            "seat": self._solo.slots["mover"].copy(),
            "_seat": np.ones(self.num_envs, np.bool_),
        }

    def _endings(self, ended: Flags) -> Infos:
        slots = self._solo.slots
        wins = {"is_success": slots["final_win"] * ended, "_is_success": ended.copy()}
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            return wins
        last_seen = np.full(self.num_envs, None, object)
        for row in np.flatnonzero(ended).tolist():
            last_seen[row] = self._solo.final_observations[row].copy()
        return {
            "final_obs": last_seen,
            "_final_obs": ended.copy(),
            "final_info": {**wins, "seat": slots["final_seat"] * ended, "_seat": ended.copy()},
            "_final_info": ended.copy(),
        }

    def action_masks(self) -> Flags:
        return self._solo.masks.copy()

    def set_others(self, others: Any) -> None:
        """Change the policies in the other seats, at once and in running games too."""
        self._solo.set_others(others)

    def position(self, row: int) -> State:
        """A copy of the whole truth about one game."""
        self._solo.need_reset()
        return self._solo.state(row)

    def render(self) -> tuple[Any, ...]:
        seats = enumerate(self._solo.slots["mover"].tolist())
        return tuple(self._renderer.render(self.position(row), seat) for row, seat in seats)
