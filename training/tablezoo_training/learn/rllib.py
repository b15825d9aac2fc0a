"""RLlib: a PPO configuration with masks, and its result as a policy."""

from __future__ import annotations

import copy
import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import gymnasium
import ray
import torch
from ray.rllib.algorithms.ppo import PPO, PPOConfig
from ray.rllib.algorithms.ppo.torch.default_ppo_torch_rl_module import DefaultPPOTorchRLModule
from ray.rllib.core import Columns
from ray.rllib.core.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv

from tablezoo.adapters.aec import TableAECEnv
from tablezoo.adapters.masked import MaskedEnv, arguments_of, strict_game
from tablezoo.engine.runtime.game import Game
from tablezoo.policies.names import resolve

from ..arena.run.cluster import connected
from ..arena.run.loopback import on_loopback
from .action_network import ActionNetwork
from .torch_policy import TorchPolicy, mask_logits

__all__ = ["ActionModule", "MaskedModule", "as_policy", "masked_ppo", "running_ray"]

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


class ActionModule(TorchRLModule, ValueFunctionAPI):  # type: ignore[misc]
    """An `ActionNetwork`, as `network`. It copies `model_config["network"]`, if there is one."""

    def setup(self) -> None:
        parts = self.observation_space["observation"]
        sizes = (parts["position"].shape[0], parts["actions"].shape[1], int(self.action_space.n))
        given = (self.model_config or {}).get("network")
        self.network = ActionNetwork(*sizes) if given is None else copy.deepcopy(given)

    def _forward(self, batch: Columnar, **arguments: Any) -> Columnar:
        return {Columns.ACTION_DIST_INPUTS: self.network(batch[Columns.OBS]["observation"])}

    def compute_values(self, batch: Columnar, embeddings: Any = None) -> Any:
        return self.network.values(batch[Columns.OBS]["observation"]).squeeze(-1)


def _module_spec(game: Game, network: ActionNetwork | None) -> Any:
    if game.observation == "flat":
        if network is not None:
            raise ValueError('an ActionNetwork needs observation="actions" or "entities"')
        return RLModuleSpec(module_class=MaskedModule)
    if network is not None:
        if not isinstance(network, ActionNetwork):
            raise ValueError(f"network takes an ActionNetwork, not {network!r:.80}")
        network._check_sizes(
            game.observation_parts["position"][0], game.observation_parts["actions"][1]
        )
        network = copy.deepcopy(network).cpu()
    return RLModuleSpec(module_class=ActionModule, model_config={"network": network})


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
    mix: Any = None,
    network: ActionNetwork | None = None,
    **options: Any,
) -> Any:
    """A `PPOConfig` with the environment and a masked network set. Chain your own settings to it.

    `others`, `seat` and `mix` are as in Gymnasium. With `self_play`, each seat is an agent, and
    they all train one network. With a dict observation that is an `ActionNetwork`: a new one, or
    a copy of `network`.
    """
    game = strict_game(game, options)
    config = PPOConfig().rl_module(rl_module_spec=_module_spec(game, network))
    if not self_play:
        make = partial(MaskedEnv, game, _loaded(others, game), seat, mix=mix)
        # A mistake in the arguments should show here, and not in the log of a remote runner.
        make()
        return config.environment(_OneLearner, env_config={"make": make})
    if any(argument is not None for argument in (others, seat, mix)):
        raise ValueError(
            "with self_play the learner takes every seat. Leave out others, seat and mix."
        )
    every_seat = {"make": partial(TableAECEnv, **arguments_of(game))}
    # RLlib's check would step with actions that ignore the mask.
    config.environment(_EverySeat, env_config=every_seat, disable_env_checking=True)
    return config.multi_agent(policies={_SHARED}, policy_mapping_fn=lambda *_, **__: _SHARED)


class _ModulePolicy(TorchPolicy):
    def _forward(self, observations: Any, masks: torch.Tensor) -> torch.Tensor:
        module: Any = self.network
        batch = {Columns.OBS: {"observation": observations, "action_mask": masks}}
        logits: torch.Tensor = module.forward_inference(batch)[Columns.ACTION_DIST_INPUTS]
        return logits


def as_policy(trained: Any) -> TorchPolicy:
    """A copy of an algorithm's present network, or of its module, as a policy."""
    module = trained
    if isinstance(trained, PPO):
        module = (
            trained.get_module(_SHARED) if trained.config.is_multi_agent else trained.get_module()
        )
    if not isinstance(module, MaskedModule | ActionModule) or module.is_stateful():
        raise ValueError(
            "as_policy takes an algorithm built from masked_ppo, or its module, without an LSTM. "
            f"It was given {module!r:.80}."
        )
    twin = RLModuleSpec.from_module(module).build()
    twin.set_state(module.get_state())
    return _ModulePolicy(twin, "rllib")


@contextmanager
def running_ray(address: str | None = None, cpus: int | None = None) -> Iterator[None]:
    """Connect to the cluster at `address`, or run one that stays on loopback, for this block."""
    if address is not None or ray.is_initialized():
        with connected(address or "auto"):
            yield
        return
    with on_loopback():
        try:
            ray.init("local", num_cpus=cpus, include_dashboard=False, logging_level=logging.ERROR)
            yield
        finally:
            ray.shutdown()
