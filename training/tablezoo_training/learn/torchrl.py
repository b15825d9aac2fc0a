"""TorchRL: a batched environment with masks, and an actor as a policy."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from tensordict import TensorDict
from torchrl.data import Binary, Bounded, Categorical, Composite, Unbounded
from torchrl.envs import ActionMask, EnvBase, TransformedEnv

from tablezoo.adapters.masked import strict_game
from tablezoo.adapters.spaces import PLACEHOLDER
from tablezoo.engine.runtime.game import Game
from tablezoo.play.learner_batch import LearnerBatch

from .torch_policy import TorchPolicy

__all__ = ["as_policy", "make_env"]

_ENDINGS = ("terminated", "truncated")


class _TableEnv(EnvBase):  # type: ignore[misc]
    def __init__(self, batch: LearnerBatch, seed: int | None) -> None:
        super().__init__(batch_size=[batch.size])
        self.game = game = batch.game
        self._batch, self._next_seed, self._dealt = batch, seed, False
        # A finished game stays finished, also in a rollout that goes on until all of them are.
        self._ended = {name: np.zeros(batch.size, np.bool_) for name in _ENDINGS}
        size, actions = batch.size, game.num_actions
        self.observation_spec = Composite(
            observation=Bounded(-1.0, 1.0, (size, game.observation_size), dtype=torch.float32),
            action_mask=Binary(actions, (size, actions), dtype=torch.bool),
            shape=[size],
        )
        self.action_spec = Categorical(actions, (size,))
        self.reward_spec = Unbounded((size, 1), dtype=torch.float32)
        flags = {name: Binary(1, (size, 1), dtype=torch.bool) for name in ("done", *_ENDINGS)}
        self.full_done_spec = Composite(flags, shape=[size])

    def _set_seed(self, seed: int | None) -> None:
        """It takes effect when all games are next reset."""
        self._next_seed = seed

    def _reset(self, tensordict: Any = None, **options: Any) -> Any:
        asked = None if tensordict is None else tensordict.get("_reset", None)
        rows = np.ones(self._batch.size, np.bool_) if asked is None else asked.cpu().numpy().ravel()
        if rows.all() or not self._dealt:
            self._batch.reset(self._next_seed)
            self._next_seed, self._dealt = None, True
        else:
            self._batch.deal_again(rows, at_once=True)
        for ended in self._ended.values():
            ended[rows] = False
        return self._shown()

    def _step(self, tensordict: Any) -> Any:
        self._batch.step(tensordict["action"].cpu().numpy())
        slots = self._batch.slots
        for name, ended in self._ended.items():
            ended |= slots[name]
        return self._shown(reward=slots["reward"][:, None])

    def _shown(self, **arrays: Any) -> Any:
        done = self._ended["terminated"] | self._ended["truncated"]
        # An actor is also run on final observations, and an empty mask would give it NaNs.
        self._batch.masks[done, PLACEHOLDER] = True
        arrays |= {name: ended[:, None] for name, ended in {"done": done, **self._ended}.items()}
        arrays |= {"observation": self._batch.observations, "action_mask": self._batch.masks}
        tensors = {name: torch.from_numpy(array.copy()) for name, array in arrays.items()}
        return TensorDict(tensors, self.batch_size)


def make_env(
    game: str | Game,
    /,
    num_envs: int = 1,
    *,
    others: Any = None,
    seat: int | str | None = None,
    seed: int | None = None,
    threads: int = 1,
    **options: Any,
) -> Any:
    """`num_envs` games in one compiled batch. `others` and `seat` are as in Gymnasium.

    It gives "observation" and "action_mask", and its random actions are legal ones.
    """
    batch = LearnerBatch(
        strict_game(game, options), num_envs, others, seat, threads=threads, restart=False
    )
    return TransformedEnv(_TableEnv(batch, seed), ActionMask())


class _ActorPolicy(TorchPolicy):
    def _forward(self, observations: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
        inputs = TensorDict({"observation": observations, "action_mask": masks}, [len(masks)])
        outputs = self.network(inputs)
        for key in ("logits", "action_value"):
            if (scores := outputs.get(key, None)) is not None:
                return torch.as_tensor(scores)
        raise ValueError('the actor must write "logits" or "action_value" to its tensordict')


def as_policy(actor: torch.nn.Module) -> TorchPolicy:
    """An actor that reads `make_env`'s keys and writes "logits" or "action_value", as a policy."""
    return _ActorPolicy(actor, "torchrl")
