"""A Stable-Baselines3 `VecEnv` with all its games in one compiled batch."""

from __future__ import annotations

import time
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

import tablezoo
from tablezoo.adapters.learner import LearnerEnv
from tablezoo.adapters.rendering import METADATA, Renderer
from tablezoo.adapters.reset_options import positions_for, read_reset_options
from tablezoo.adapters.spaces import observation_space
from tablezoo.engine.runtime.state import State
from tablezoo.play.learner_batch import LearnerBatch


class TableVecEnv(LearnerEnv, VecEnv):
    """Each slot is one learner's seat, so a reward always reaches the player who earned it."""

    def __init__(
        self,
        batch: LearnerBatch,
        seed: int | None,
        space: spaces.Space[Any],
        actions: int,
        size: int,
        render_mode: str | None = None,
    ) -> None:
        self.game = batch.game
        self._batch = batch
        self._next_seed = seed
        self._actions: Any = None
        self._started = time.monotonic()
        self._renderer = Renderer(render_mode, ["rgb_array"])
        self.render_mode = render_mode
        super().__init__(size, space, spaces.Discrete(actions))
        self.metadata["render_fps"] = METADATA["render_fps"]

    def _observations(self) -> Any:
        # SB3 keeps the arrays that it is given, so a reused buffer would corrupt its rollouts.
        return self._batch.copy_observations()

    def _ending(self, row: int, truncated: bool) -> dict[str, Any]:
        return {
            "terminal_observation": self._batch.final_observation(row),
            "TimeLimit.truncated": truncated,
        }

    def _deal(self, seed: int | None) -> None:
        given = [options.get("position") for options in self._options]
        self._reset_options()
        self._batch.reset(seed, positions_for(given, np.ones(self.num_envs, np.bool_)))

    def _play(self, actions: NDArray[Any]) -> NDArray[Any]:
        self._batch.step(actions)
        return self._batch.slots

    def action_masks(self) -> NDArray[np.bool_]:
        return self._batch.masks.copy()

    def set_state(self, row: int, state: State) -> Any:
        """Begin a new episode in one game, from a position. Returns what `reset` does."""
        self._batch.set_state(row, state)
        return self._observations()

    @property
    def central_states(self) -> NDArray[np.float32]:
        self._batch.need_reset()
        return self._batch.running.central_states(self._batch.threads)

    def set_options(self, options: Any = None) -> None:
        """For the next `reset`: one dict for all games, or a list with one for each."""
        listed = options if isinstance(options, list) else [options] * self.num_envs
        if len(listed) != self.num_envs:
            raise ValueError(f"give one dict of options, or a list of {self.num_envs}")
        self._options = [dict(read_reset_options(each)) for each in listed]

    def seed(self, seed: int | None = None) -> list[int | None]:
        self._next_seed = seed
        return [seed] * self.num_envs

    def reset(self) -> Any:
        self._deal(self._next_seed)
        self._next_seed = None
        return self._observations()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        slots = self._play(self._actions)
        dones = slots["terminated"] | slots["truncated"]
        infos: list[dict[str, Any]] = [{"score": score} for score in slots["score"].tolist()]
        if self._batch.on_illegal == "random":
            for info, count in zip(infos, slots["illegal_actions"].tolist(), strict=True):
                info["illegal_actions"] = count
        # Whole columns are read at once, since a record's fields are slow to read one by one.
        ended, seconds = np.flatnonzero(dones), time.monotonic() - self._started
        columns = [
            slots[name][ended].tolist() for name in ("truncated", "final_total", "final_length")
        ]
        for row, truncated, total, length in zip(ended.tolist(), *columns, strict=True):
            episode = {"r": total, "l": length, "t": seconds}
            infos[row] = {**self._ending(row, truncated), "episode": episode}
        for key, field in self._batch.info_fields(ended=True).items():
            for row, value in zip(ended.tolist(), slots[field][ended].tolist(), strict=True):
                infos[row][key] = value
        return self._observations(), slots["reward"].copy(), dones, infos

    def get_images(self) -> list[Any]:
        """Each game as its learner sees it. `render` tiles them."""
        if self._renderer.is_off():
            return [None] * self.num_envs
        self._batch.need_reset()
        seats = enumerate(self._batch.slots["mover"].tolist())
        return [self._renderer.render(self._batch.state(row), seat) for row, seat in seats]

    def close(self) -> None:
        pass

    def has_attr(self, attr_name: str) -> bool:
        return hasattr(self, attr_name)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        self._need_all(indices)
        self._check_settable(attr_name)
        if attr_name == "np_random":
            raise ValueError("these games have no np_random. Fix them with seed() and reset().")
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name == "action_masks":
            masks = self.action_masks()
            return list(masks if indices is None else masks[list(self._get_indices(indices))])
        self._need_all(indices)
        return [getattr(self, method_name)(*args, **kwargs)] * self.num_envs

    def _need_all(self, indices: VecEnvIndices) -> None:
        if len(set(self._get_indices(indices))) != self.num_envs:
            raise ValueError("these games share one batch, so leave `indices` out")

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        # Episodes are reported just as SB3's Monitor would, and evaluate_policy asks for that.
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]


def make_vec_env(
    name: str,
    /,
    n_envs: int = 256,
    *,
    others: Any = None,
    seat: int | str | None = None,
    seed: int | None = None,
    threads: int = 1,
    mix: Any = None,
    render_mode: str | None = None,
    **options: Any,
) -> TableVecEnv:
    """Games for Stable-Baselines3, with masks for MaskablePPO.

    `others` plays the other seats: one policy, a list, or a pool `{policy: weight}`. `seat` is a
    number, a role such as a faction, or None for a random seat in each game. `mix` lists
    options or positions, from which each game is drawn.
    """
    game = tablezoo.load(name, **options)
    batch = LearnerBatch(game, n_envs, others, seat, mix=mix, threads=threads)
    return TableVecEnv(
        batch, seed, observation_space(game), game.num_actions, batch.size, render_mode
    )
