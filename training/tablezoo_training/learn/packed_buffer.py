"""MaskablePPO's rollout buffer, without the padding. Saved models name this module."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.buffers import (
    MaskableDictRolloutBuffer,
    MaskableDictRolloutBufferSamples,
)
from stable_baselines3.common.buffers import DictRolloutBuffer

from .action_network import Decisions


class PackedRolloutBuffer(MaskableDictRolloutBuffer):
    """Keeps positions and the rows of legal actions. Its samples' observations are `Decisions`.

    The rows say what is legal, so it keeps no masks.
    """

    def __init__(self, steps: int, observation_space: spaces.Dict, *args: Any, **kwargs: Any):
        positions = spaces.Dict(position=observation_space["position"])
        super().__init__(steps, positions, *args, **kwargs)

    def reset(self) -> None:
        DictRolloutBuffer.reset(self)
        self._steps: list[tuple[Any, ...]] = []

    def add(self, *step: Any, action_masks: Any = None, **kwargs: Any) -> None:
        obs = step[0]
        ids = obs["action_ids"].reshape(self.n_envs, -1)
        owners, places = np.divmod(np.flatnonzero(ids >= 0), ids.shape[1])
        actions = ids[owners, places].astype(np.int64)
        if action_masks is not None:
            allowed = action_masks.reshape(self.n_envs, -1)[owners, actions] != 0
            owners, places, actions = owners[allowed], places[allowed], actions[allowed]
        counts = np.bincount(owners, minlength=self.n_envs)
        self._steps.append((obs["actions"][owners, places], actions, counts))
        DictRolloutBuffer.add(self, *step, **kwargs)

    def get(self, batch_size: int | None = None) -> Iterator[Any]:  # type: ignore[override]
        assert self.full
        if not self.generator_ready:
            parts = zip(*self._steps, strict=True)
            self._steps = [tuple(self.to_torch(np.concatenate(part), False) for part in parts)]
            self.generator_ready = True
        [(rows, actions, counts)] = self._steps
        starts = counts.cumsum(0) - counts
        positions = self.to_torch(self.observations["position"], copy=False).flatten(0, 1)
        arrays = (self.actions, self.values, self.log_probs, self.advantages, self.returns)
        columns = [self.to_torch(array, copy=False).flatten() for array in arrays]
        order = self.to_torch(np.random.permutation(len(counts)), copy=False)
        for chosen in torch.split(order, batch_size or len(order)):
            sizes = counts[chosen]
            owners = torch.repeat_interleave(sizes)
            shifts = starts[chosen] - (sizes.cumsum(0) - sizes)
            places = torch.arange(len(owners), device=self.device) + shifts[owners]
            decisions = Decisions(
                positions.index_select(0, chosen), rows.index_select(0, places),
                actions[places], owners,
            )  # fmt: skip
            fields = [decisions, *(column[chosen] for column in columns), None]
            yield MaskableDictRolloutBufferSamples._make(fields)
