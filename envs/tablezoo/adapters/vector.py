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
from ..engine.support.arguments import is_whole
from ..engine.support.spelling import fold, index_of
from ..play.learner_batch import LearnerBatch
from .learner import LearnerEnv, seed_of_generator
from .rendering import METADATA, Renderer
from .reset_options import positions_for, read_reset_options
from .spaces import PLACEHOLDER, observation_space

Flags = NDArray[np.bool_]
Infos = dict[str, Any]


def _parse_mode(mode: AutoresetMode | str) -> AutoresetMode:
    if isinstance(mode, AutoresetMode):
        return mode
    modes = list(AutoresetMode)
    typed = fold(str(mode)).replace(" ", "")
    return modes[index_of(typed, [known.value for known in modes], "autoreset_mode")]


class TableVectorEnv(LearnerEnv, VectorEnv[Any, ArrayLike, NDArray[Any]]):
    """Make one with `gymnasium.make_vec`. `others`, `seat` and `mix` are as for one environment."""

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
        mix: Any = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._renderer = Renderer(render_mode, self.metadata["render_modes"])
        self.render_mode = render_mode
        self.autoreset_mode = mode = _parse_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self.game = game = Game(name, **options)
        restart = mode is AutoresetMode.SAME_STEP
        self._batch = LearnerBatch(
            game, num_envs, others, seat, mix=mix, threads=threads, restart=restart
        )
        self.num_envs = self._batch.size
        self.single_observation_space = observation_space(game)
        self.single_action_space = spaces.Discrete(game.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._waiting = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Infos]:
        """One seed serves all games. With a list, each deals as one environment with its seed.

        `options={"reset_mask": rows}` deals only some again.
        `options={"position": state}` starts them from a position, or from a list with one each.
        """
        given = read_reset_options(options, "reset_mask")
        rows, position = given.get("reset_mask"), given.get("position")
        if rows is None:
            rows = np.ones(self.num_envs, np.bool_)
            dealing = seed_of_generator(self, self._batch.seeded) if seed is None else seed
            self._batch.reset(dealing, positions_for(position, rows))
            super().reset(seed=int(seed) if is_whole(seed) else None)
        else:
            rows = np.asarray(rows)
            if rows.shape != (self.num_envs,) or rows.dtype != np.bool_:
                raise ValueError(f"reset_mask takes {self.num_envs} booleans")
            if seed is not None:
                self._batch.reseed(seed, rows)
            self._batch.deal_again(rows, at_once=True, positions=positions_for(position, rows))
        self._waiting[rows] = False
        return self._batch.copy_observations(), self._infos()

    def set_state(self, row: int, state: State) -> tuple[Any, Infos]:
        """Begin a new episode in one game, from a position. Returns what `reset` does."""
        self._batch.set_state(row, state)
        self._waiting[row] = False
        return self._batch.copy_observations(), self._infos()

    def step(self, actions: ArrayLike) -> tuple[Any, NDArray[np.float32], Flags, Flags, Infos]:
        batch = self._batch
        if self._waiting.any():
            if self.autoreset_mode is AutoresetMode.DISABLED:
                raise ValueError('some games are over. Call reset(options={"reset_mask": rows}).')
            batch.deal_again(self._waiting)
        batch.step(actions)
        slots = batch.slots
        terminated, truncated = slots["terminated"].copy(), slots["truncated"].copy()
        ended = terminated | truncated
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._waiting = ended
            # A learner still picks an action for these, and an empty mask would give it NaNs.
            batch.masks[ended, PLACEHOLDER] = True
        infos = self._infos()
        if ended.any():
            infos.update(self._endings(ended))
        return batch.copy_observations(), slots["reward"].copy(), terminated, truncated, infos

    def _entries(self, fields: dict[str, str], rows: Flags) -> Infos:
        """Each key comes with a mask of the rows that have it, as Gymnasium lays infos out."""
        slots = self._batch.slots
        values = {key: slots[field] * rows for key, field in fields.items()}
        return values | {f"_{key}": rows.copy() for key in fields}

    def _infos(self) -> Infos:
        every, fields = np.ones(self.num_envs, np.bool_), self._batch.info_fields(ended=False)
        masks = {"action_mask": self._batch.masks.view(np.int8).copy(), "_action_mask": every}
        return masks | self._entries({"seat": "mover", **fields}, every)

    def _endings(self, ended: Flags) -> Infos:
        fields, always = self._batch.info_fields(ended=True), self._batch.info_fields(ended=False)
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            return self._entries({k: v for k, v in fields.items() if k not in always}, ended)
        last_seen = np.full(self.num_envs, None, object)
        for row in np.flatnonzero(ended).tolist():
            last_seen[row] = self._batch.final_observation(row)
        return {
            "final_obs": last_seen,
            "_final_obs": ended.copy(),
            "final_info": self._entries({"seat": "final_seat", **fields}, ended),
            "_final_info": ended.copy(),
        }

    def action_masks(self) -> Flags:
        return self._batch.masks.copy()

    def position(self, row: int) -> State:
        """A copy of the whole truth about one game."""
        self._batch.need_reset()
        return self._batch.state(row)

    def render(self) -> tuple[Any, ...]:
        if self._renderer.is_off():
            return (None,) * self.num_envs
        seats = enumerate(self._batch.slots["mover"].tolist())
        return tuple(self._renderer.render(self.position(row), seat) for row, seat in seats)
