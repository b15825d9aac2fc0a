"""A Stable-Baselines3 `VecEnv` with all its games in one compiled batch."""

from __future__ import annotations

import time
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

import tablezoo
from tablezoo.play.learner_batch import SoloBatch


class TableVecEnv(VecEnv):
    """Each slot is one learner's seat, so a reward always reaches the player who earned it."""

    render_mode = None

    def __init__(
        self, solo: SoloBatch, seed: int | None, inputs: int, actions: int, size: int
    ) -> None:
        self.game = solo.game
        self._solo = solo
        self._inputs = inputs
        self._next_seed = seed
        self._started = time.monotonic()
        box = spaces.Box(-1.0, 1.0, (inputs,), np.float32)
        super().__init__(size, box, spaces.Discrete(actions))

    def _observations(self) -> NDArray[np.float32]:
        # SB3 keeps the array that it is given, so a reused buffer would corrupt its rollouts.
        return self._solo.observations.copy()

    def _ending(self, row: int, slot: Any) -> dict[str, Any]:
        return {
            "terminal_observation": self._solo.final_observations[row].copy(),
            "TimeLimit.truncated": bool(slot["truncated"]),
        }

    def _deal(self, seed: int | None) -> None:
        self._solo.reset(seed)

    def _play(self, actions: NDArray[Any]) -> NDArray[Any]:
        self._solo.step(actions)
        return self._solo.slots

    def action_masks(self) -> NDArray[np.bool_]:
        return self._solo.masks.copy()

    def set_others(self, others: Any) -> None:
        """Change the policies in the other seats, at once and in running games too."""
        self._solo.set_others(others)

    def seed(self, seed: int | None = None) -> list[int | None]:
        self._next_seed = seed
        return [seed] * self.num_envs

    def reset(self) -> NDArray[np.float32]:
        self._deal(self._next_seed)
        self._next_seed = None
        return self._observations()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        slots = self._play(self._actions)
        dones = slots["terminated"] | slots["truncated"]
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in np.flatnonzero(dones).tolist():
            slot = slots[row]
            infos[row] = {
                **self._ending(row, slot),
                "is_success": float(slot["final_win"]),
                "episode": {
                    "r": float(slot["final_total"]),
                    "l": int(slot["final_length"]),
                    "t": time.monotonic() - self._started,
                },
            }
        return self._observations(), slots["reward"].copy(), dones, infos

    def close(self) -> None:
        pass

    def has_attr(self, attr_name: str) -> bool:
        return hasattr(self, attr_name)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        self._need_all(indices)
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
    **options: Any,
) -> TableVecEnv:
    """Games for Stable-Baselines3, with masks for MaskablePPO.

    `others` plays the other seats: one policy, a list, or a pool `{policy: weight}`. `seat` is a
    number, a role such as a faction, or None for a random seat in each game.
    """
    game = tablezoo.load(name, **options)
    solo = SoloBatch(game, n_envs, others, seat, threads=threads)
    return TableVecEnv(solo, seed, game.observation_size, game.num_actions, solo.size)
