"""Stable-Baselines3 models as policies. Nothing here imports torch until a zip is loaded."""

from __future__ import annotations

import importlib
import inspect
import json
import zipfile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.runtime.game import Game
from ..engine.runtime.state import View


def is_sb3_model(candidate: Any) -> bool:
    return hasattr(candidate, "predict") and hasattr(candidate, "observation_space")


class ModelPolicy:
    """Takes the model's likeliest action, which is sure to be legal only if it takes masks."""

    def __init__(self, model: Any, game: Game) -> None:
        spaces = (model.observation_space.shape, getattr(model.action_space, "n", None))
        if spaces != ((game.observation_size,), game.num_actions):
            raise ValueError(
                f"this model has observations of shape {spaces[0]} and {spaces[1]} actions, but "
                f"{game.name} has ({game.observation_size},) and {game.num_actions}. "
                f"Train it on make_vec_env({game.name!r})."
            )
        self._model = model
        self._takes_masks = "action_masks" in inspect.signature(model.predict).parameters

    def act_batch(self, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> Any:
        extra = {"action_masks": masks} if self._takes_masks else {}
        return self._model.predict(observations, deterministic=True, **extra)[0]

    def act(self, view: View) -> int:
        return int(self.act_batch(view.observation[None], view.mask[None])[0])

    def probabilities(self, view: View) -> NDArray[np.float32] | None:
        if not self._takes_masks:
            return None
        network = self._model.policy
        observation = network.obs_to_tensor(view.observation[None])[0]
        softmax = network.get_distribution(observation, view.mask[None]).distribution.probs
        return np.asarray(softmax.detach().cpu().numpy()[0, view.legal_actions], np.float32)


def load_model(path: str) -> Any:
    """Load a zip. It holds pickles, which is why users must ask for it with `sb3:`."""
    try:
        with zipfile.ZipFile(path) as archive:
            saved = json.loads(archive.read("data"))
        module = saved["policy_class"]["__module__"]
    except (OSError, zipfile.BadZipFile, KeyError, ValueError, TypeError) as error:
        raise ValueError(
            f"{path} is not a readable Stable-Baselines3 zip ({error}). Check the path."
        ) from None
    package, algorithm = "sb3_contrib", "MaskablePPO"
    if module.startswith("stable_baselines3"):
        package = "stable_baselines3"
        algorithm = "DQN" if ".dqn" in module else "PPO" if "clip_range" in saved else "A2C"
    try:
        library = importlib.import_module(package)
    except ImportError:
        raise ValueError(
            "sb3:PATH needs the train extra: pip install '.[train]' in the tablezoo checkout."
        ) from None
    return getattr(library, algorithm).load(path, device="cpu")
