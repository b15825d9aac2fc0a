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
from ..engine.runtime.internals import internals
from ..engine.runtime.state import View
from .base import as_batch


def is_sb3_model(candidate: Any) -> bool:
    return hasattr(candidate, "predict") and hasattr(candidate, "observation_space")


def _observation_for(model: Any, game: Game) -> str:
    """The name of the game's observation that has the model's spaces."""
    space, actions = model.observation_space, getattr(model.action_space, "n", None)
    shapes = {key: part.shape for key, part in getattr(space, "spaces", {}).items()} or space.shape
    if actions == game.num_actions:
        for name, encoding in internals(game).spec.encodings.items():
            parts = {key: part.shape for key, part in encoding.parts.items()}
            if shapes == (parts or (encoding.size,)):
                return name
    raise ValueError(
        f"this model has observations of shape {shapes} and {actions} actions, but {game.name} has "
        f"({game.observation_size},) and {game.num_actions}, or one of its dict observations. "
        f"Train it on make_vec_env({game.name!r})."
    )


class ModelPolicy:
    """Takes the model's likeliest action, which is sure to be legal only if it takes masks."""

    def __init__(self, model: Any, game: Game) -> None:
        self.observation = _observation_for(model, game)
        self.model = model
        self._takes_masks = "action_masks" in inspect.signature(model.predict).parameters

    def act_batch(self, observations: Any, masks: NDArray[np.bool_]) -> Any:
        extra = {"action_masks": masks} if self._takes_masks else {}
        return self.model.predict(observations, deterministic=True, **extra)[0]

    def act(self, view: View) -> int:
        return int(self.act_batch(*as_batch(self, view))[0])

    def probabilities(self, view: View) -> NDArray[np.float32] | None:
        if not self._takes_masks:
            return None
        network = self.model.policy
        observation = network.obs_to_tensor(as_batch(self, view)[0])[0]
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
