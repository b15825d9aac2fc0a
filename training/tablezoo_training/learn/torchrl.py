"""TorchRL: a batched environment with masks, and an actor as a policy."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from tensordict import TensorDict
from torchrl.data import Binary, Bounded, Categorical, Composite, Unbounded
from torchrl.envs import ActionMask, EnvBase, TransformedEnv

from tablezoo.adapters.masked import strict_game
from tablezoo.adapters.reset_options import positions_for, read_reset_options
from tablezoo.adapters.spaces import PLACEHOLDER, observation_space
from tablezoo.engine.runtime.game import Game
from tablezoo.play.learner_batch import LearnerBatch

from .torch_policy import TorchPolicy

__all__ = ["as_policy", "make_env"]

_ENDINGS = ("terminated", "truncated")


def _spec(space: Any, size: int) -> Any:
    if isinstance(space, spaces.Dict):
        return Composite({key: _spec(part, size) for key, part in space.items()}, shape=[size])
    dtype = torch.from_numpy(space.low).dtype
    return Bounded(
        space.low.min().item(), space.high.max().item(), (size, *space.shape), dtype=dtype
    )


class _TableEnv(EnvBase):  # type: ignore[misc]
    def __init__(self, batch: LearnerBatch, seed: int | None, device: Any) -> None:
        super().__init__(batch_size=[batch.size], device=device)
        self.game = game = batch.game
        self._batch, self._next_seed, self._dealt = batch, seed, False
        # A finished game stays finished, also in a rollout that goes on until all of them are.
        self._ended = {name: np.zeros(batch.size, np.bool_) for name in _ENDINGS}
        self._counts = batch.info_fields(ended=False)
        size, actions = batch.size, game.num_actions
        self.observation_spec = Composite(
            observation=_spec(observation_space(game), size),
            action_mask=Binary(actions, (size, actions), dtype=torch.bool),
            **{key: Unbounded((size, 1), dtype=torch.int64) for key in self._counts},
            shape=[size],
        )
        self.action_spec = Categorical(actions, (size,))
        self.reward_spec = Unbounded((size, 1), dtype=torch.float32)
        flags = {name: Binary(1, (size, 1), dtype=torch.bool) for name in ("done", *_ENDINGS)}
        self.full_done_spec = Composite(flags, shape=[size])

    def set_others(self, others: Any) -> None:
        """Change the policies in the other seats, at once and in running games too."""
        self._batch.set_others(others)

    def set_mix(self, mix: Any) -> None:
        """Change what new games are drawn from. Running games go on as they are."""
        self._batch.set_mix(mix)

    def _set_seed(self, seed: int | None) -> None:
        """It takes effect when all games are next reset."""
        self._next_seed = seed

    def _reset(self, tensordict: Any = None, options: Any = None, **others: Any) -> Any:
        asked = None if tensordict is None else tensordict.get("_reset", None)
        rows = np.ones(self._batch.size, np.bool_) if asked is None else asked.cpu().numpy().ravel()
        positions = positions_for(read_reset_options(options).get("position"), rows)
        if rows.all() or not self._dealt:
            self._batch.reset(self._next_seed, positions)
            self._next_seed, self._dealt = None, True
        else:
            self._batch.deal_again(rows, at_once=True, positions=positions)
        for ended in self._ended.values():
            ended[rows] = False
        return self._shown()

    def _step(self, tensordict: Any) -> Any:
        moving = tensordict.get("_step", None)
        paused = None if moving is None else ~moving.cpu().numpy().ravel()
        self._batch.step(tensordict["action"].cpu().numpy(), paused)
        slots = self._batch.slots
        for name, ended in self._ended.items():
            ended |= slots[name]
        return self._shown(reward=slots["reward"][:, None])

    def _shown(self, **arrays: Any) -> Any:
        done = self._ended["terminated"] | self._ended["truncated"]
        # An actor is also run on final observations, and an empty mask would give it NaNs.
        self._batch.masks[done, PLACEHOLDER] = True
        arrays |= {name: ended[:, None] for name, ended in {"done": done, **self._ended}.items()}
        arrays |= {key: self._batch.slots[field][:, None] for key, field in self._counts.items()}
        arrays |= {"action_mask": self._batch.masks}
        fresh = {name: array.copy() for name, array in arrays.items()}
        fresh["observation"] = self._batch.copy_observations()
        return TensorDict(fresh, self.batch_size, device=self.device)


def make_env(
    game: str | Game,
    /,
    num_envs: int = 1,
    *,
    others: Any = None,
    seat: int | str | None = None,
    seed: int | None = None,
    threads: int = 1,
    mix: Any = None,
    device: torch.device | str | None = None,
    **options: Any,
) -> Any:
    """`num_envs` games in one compiled batch. `others`, `seat` and `mix` are as in Gymnasium.

    It gives "observation", "action_mask" and "score", and its random actions are legal ones. The
    games run on the CPU, and their tensors are put on `device`. `reset` takes Gymnasium's
    `options={"position": state}`.
    """
    batch = LearnerBatch(
        strict_game(game, options), num_envs, others, seat, mix=mix, threads=threads, restart=False
    )
    return TransformedEnv(_TableEnv(batch, seed, device), ActionMask())


class _ActorPolicy(TorchPolicy):
    def _forward(self, observations: Any, masks: torch.Tensor) -> torch.Tensor:
        inputs = TensorDict({"observation": observations, "action_mask": masks}, [len(masks)])
        outputs = self.network(inputs)
        for key in ("logits", "action_value"):
            if (scores := outputs.get(key, None)) is not None:
                return torch.as_tensor(scores)
        raise ValueError('the actor must write "logits" or "action_value" to its tensordict')


def as_policy(actor: torch.nn.Module, *, observation: str | None = None) -> TorchPolicy:
    """An actor that reads `make_env`'s keys and writes "logits" or "action_value", as a policy.

    `observation` is as in `TorchPolicy`.
    """
    return _ActorPolicy(actor, "torchrl", observation=observation)
