"""Stable-Baselines3 models as zips: read from a file, or sent to another process.

Zips hold pickles, which is why users must ask for them with `sb3:`.
"""

from __future__ import annotations

import base64
import io
import json
import os
import pickle
import sys
import zipfile
from multiprocessing.reduction import ForkingPickler
from typing import Any

from ..engine.support.extras import require
from .processes import import_from_working_folder, one_torch_thread_if_forked


class _SavedModel:
    """The part of a model that plays. A zip names its policy's class, but not its algorithm."""

    def __init__(self, archive: bytes) -> None:
        import torch
        from sb3_contrib.ars.policies import ARSPolicy

        with zipfile.ZipFile(io.BytesIO(archive)) as contents:
            saved, weights = json.loads(contents.read("data")), contents.read("policy.pth")

        def read(key: str) -> Any:
            entry = saved.get(key)
            pickled = isinstance(entry, dict) and entry.get(":serialized:")
            return pickle.loads(base64.b64decode(pickled)) if pickled else entry

        self.archive = archive
        self.observation_space, self.action_space = read("observation_space"), read("action_space")
        self._last_obs, self._last_original_obs = read("_last_obs"), read("_last_original_obs")
        kind, keywords = read("policy_class"), read("policy_kwargs")
        keywords.pop("device", None)
        learning_rate = [] if issubclass(kind, ARSPolicy) else [lambda progress: 0.0]
        self.policy = kind(self.observation_space, self.action_space, *learning_rate, **keywords)
        self.policy.load_state_dict(torch.load(io.BytesIO(weights), "cpu", weights_only=True))
        self.predict = self.policy.predict


def normaliser_of(model: Any) -> Any:
    """The `VecNormalize` that scales a model's observations, if it has one."""
    wrapper = getattr(model, "_vec_normalize_env", None)
    return wrapper if wrapper is not None and wrapper.norm_obs else None


def _opened(archive: bytes, statistics: bytes | None, algorithm: Any = None) -> Any:
    one_torch_thread_if_forked()
    model: Any = (
        algorithm.load(io.BytesIO(archive), device="cpu") if algorithm else _SavedModel(archive)
    )
    if statistics is not None:
        from stable_baselines3.common.vec_env import VecNormalize

        if not isinstance(wrapper := pickle.loads(statistics), VecNormalize):
            raise TypeError("the second file is not from VecNormalize.save")
        # Without an environment it lacks these, and could not be pickled again.
        vars(wrapper).update(class_attributes={}, returns=None)
        model._vec_normalize_env = wrapper
    return model


def split_paths(paths: str) -> list[str]:
    """What follows `sb3:` is a zip, and perhaps a plus sign and VecNormalize's file."""
    model, plus, statistics = paths.partition(".zip+")
    return [f"{model}.zip", statistics] if plus and not os.path.exists(paths) else [paths]


def load_model(paths: str) -> Any:
    contents: list[bytes | None] = [None, None]
    for index, path in enumerate(split_paths(paths)):
        what = "VecNormalize file" if index else "Stable-Baselines3 zip"
        try:
            with open(path, "rb") as file:
                contents[index] = file.read()
        except OSError as error:
            raise ValueError(
                f"{path} is not a readable {what} ({error.strerror}). Check the path."
            ) from None
    require("train", "stable_baselines3", "sb3_contrib")
    import_from_working_folder()
    try:
        return _opened(contents[0] or b"", contents[1])
    except ImportError as error:
        raise ValueError(
            f"{paths} needs code that cannot be imported ({error}). Run the command in the folder "
            "of that module, or install it."
        ) from None
    except Exception as error:
        raise ValueError(
            f"{paths} is not a readable Stable-Baselines3 zip ({type(error).__name__}: {error}). "
            "Save it again, or load it yourself in a module:factory."
        ) from None


class _Travelling:
    """Pickles as the model itself. A live one holds environments and open logs, but not its zip."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def __reduce__(self) -> tuple[Any, ...]:
        model, wrapper = self._model, normaliser_of(self._model)
        statistics = None if wrapper is None else pickle.dumps(wrapper)
        if isinstance(model, _SavedModel):
            return _opened, (model.archive, statistics)
        model.save(archive := io.BytesIO())
        return _opened, (archive.getvalue(), statistics, type(model))


def travelling(model: Any) -> Any:
    zipped = isinstance(model, _SavedModel) or hasattr(model, "get_vec_normalize_env")
    return _Travelling(model) if zipped else model


def _through_a_pipe(model: Any) -> tuple[Any, ...]:
    try:
        return pickle.loads, (pickle.dumps(model),)
    except Exception:
        return _Travelling(model).__reduce__()


def let_models_through_pipes() -> None:
    """For `set_others(model)` in other processes: multiprocessing refuses a model that has learnt.

    The libraries pickle it before any environment sees it, so the way must be registered ahead.
    """
    module = sys.modules.get("stable_baselines3.common.base_class")
    kinds = [module.BaseAlgorithm] if hasattr(module, "BaseAlgorithm") and module else []
    while kinds:
        ForkingPickler.register(kind := kinds.pop(), _through_a_pipe)
        kinds += kind.__subclasses__()
