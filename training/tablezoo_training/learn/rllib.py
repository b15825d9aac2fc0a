"""RLlib: a PPO configuration with masks, and its result as a policy."""

from __future__ import annotations

import logging
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

import gymnasium
import ray
import torch
from ray._private import ray_constants
from ray._private.node import Node
from ray.rllib.algorithms.ppo import PPO, PPOConfig
from ray.rllib.algorithms.ppo.torch.default_ppo_torch_rl_module import DefaultPPOTorchRLModule
from ray.rllib.core import Columns
from ray.rllib.core.rl_module import RLModuleSpec
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv

from tablezoo.adapters.aec import TableAECEnv
from tablezoo.adapters.masked import MaskedEnv, arguments_of, strict_game
from tablezoo.engine.runtime.game import Game
from tablezoo.policies.names import resolve

from ..arena.run.cluster import connected
from .torch_policy import TorchPolicy, mask_logits

__all__ = ["MaskedModule", "as_policy", "masked_ppo", "running_ray"]

Columnar = dict[str, Any]

# Under RLlib's default module id, a configuration counts as single-agent.
_SHARED = "shared"


class MaskedModule(DefaultPPOTorchRLModule):  # type: ignore[misc]
    """RLlib's default PPO network, which sees only the vector and never picks an illegal action."""

    def __init__(self, *, observation_space: Any, **arguments: Any) -> None:
        super().__init__(observation_space=observation_space["observation"], **arguments)
        # Checkpoints and learners build the module again from this attribute.
        self.observation_space = observation_space

    @staticmethod
    def _plain(batch: Columnar) -> Columnar:
        return {**batch, Columns.OBS: batch[Columns.OBS]["observation"]}

    @staticmethod
    def _masked(outputs: Columnar, batch: Columnar) -> Columnar:
        logits = mask_logits(outputs[Columns.ACTION_DIST_INPUTS], batch[Columns.OBS]["action_mask"])
        return {**outputs, Columns.ACTION_DIST_INPUTS: logits}

    def _forward(self, batch: Columnar, **arguments: Any) -> Columnar:
        return self._masked(super()._forward(self._plain(batch), **arguments), batch)

    def _forward_train(self, batch: Columnar, **arguments: Any) -> Columnar:
        return self._masked(super()._forward_train(self._plain(batch), **arguments), batch)

    def compute_values(self, batch: Columnar, embeddings: Any = None) -> Any:
        return super().compute_values(self._plain(batch), embeddings)


class _OneLearner(gymnasium.Wrapper[Any, Any, Any, Any]):
    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__(config["make"]())


class _EverySeat(PettingZooEnv):  # type: ignore[misc]
    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__(config["make"]())


def _loaded(others: Any, game: Game) -> Any:
    """`others` with its checkpoints read, since env runners may not see this machine's files."""
    if isinstance(others, str | os.PathLike):
        return resolve(others, game)
    if isinstance(others, Mapping):
        return {_loaded(policy, game): weight for policy, weight in others.items()}
    if isinstance(others, list | tuple):
        return type(others)(_loaded(each, game) for each in others)
    return others


def masked_ppo(
    game: str | Game,
    /,
    *,
    others: Any = None,
    seat: int | str | None = None,
    self_play: bool = False,
    **options: Any,
) -> Any:
    """A `PPOConfig` with the environment and a masked network set. Chain your own settings to it.

    `others` and `seat` are as in Gymnasium. With `self_play`, each seat is an agent, and they all
    train one network.
    """
    game = strict_game(game, options)
    config = PPOConfig().rl_module(rl_module_spec=RLModuleSpec(module_class=MaskedModule))
    if not self_play:
        make = partial(MaskedEnv, game, _loaded(others, game), seat)
        # A mistake in the arguments should show here, and not in the log of a remote runner.
        make()
        return config.environment(_OneLearner, env_config={"make": make})
    if others is not None or seat is not None:
        raise ValueError("with self_play the learner takes every seat. Leave out others and seat.")
    every_seat = {"make": partial(TableAECEnv, **arguments_of(game))}
    # RLlib's check would step with actions that ignore the mask.
    config.environment(_EverySeat, env_config=every_seat, disable_env_checking=True)
    return config.multi_agent(policies={_SHARED}, policy_mapping_fn=lambda *_, **__: _SHARED)


class _ModulePolicy(TorchPolicy):
    def _forward(self, observations: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
        module: Any = self.network
        batch = {Columns.OBS: {"observation": observations, "action_mask": masks}}
        logits: torch.Tensor = module.forward_inference(batch)[Columns.ACTION_DIST_INPUTS]
        return logits


def as_policy(trained: Any) -> TorchPolicy:
    """A copy of an algorithm's present network, or of a `MaskedModule`, as a policy."""
    module = trained
    if isinstance(trained, PPO):
        module = (
            trained.get_module(_SHARED) if trained.config.is_multi_agent else trained.get_module()
        )
    if not isinstance(module, MaskedModule) or module.is_stateful():
        raise ValueError(
            "as_policy takes an algorithm built from masked_ppo, or its module, without an LSTM. "
            f"It was given {module!r:.80}."
        )
    copy = RLModuleSpec.from_module(module).build()
    copy.set_state(module.get_state())
    return _ModulePolicy(copy, "rllib")


@contextmanager
def running_ray(address: str | None = None, cpus: int | None = None) -> Iterator[None]:
    """Connect to the cluster at `address`, or run one that stays on loopback, for this block."""
    if address is not None or ray.is_initialized():
        with connected(address or "auto"):
            yield
        return
    variables = {
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_AUTH_TOKEN": os.environ.get("RAY_AUTH_TOKEN") or secrets.token_hex(),
        # Despite its name, this keeps Ray on 127.0.0.1 on every system.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    with (
        patch.dict(os.environ, variables),
        patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
        # Even with the dashboard and statistics off, this server asks cloud metadata addresses.
        patch.object(Node, "start_api_server", lambda *_, **__: None),
    ):
        try:
            ray.init("local", num_cpus=cpus, include_dashboard=False, logging_level=logging.ERROR)
            yield
        finally:
            ray.shutdown()
