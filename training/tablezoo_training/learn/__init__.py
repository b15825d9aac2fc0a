"""Everything that needs torch. Each module imports only the learning library that it serves."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from tablezoo.engine.support.extras import require

if TYPE_CHECKING:
    from .action_network import ActionNetwork
    from .action_policy import ActionPolicy
    from .ppo import ppo_settings
    from .recipes.training import train
    from .sb3 import make_vec_env

__all__ = ["ActionNetwork", "ActionPolicy", "make_vec_env", "ppo_settings", "train"]

_SB3_MODULES = {
    "ActionPolicy": "action_policy",
    "make_vec_env": "sb3",
    "ppo_settings": "ppo",
    "train": "recipes.training",
}


def _require_sb3() -> None:
    require("train", "torch", "stable_baselines3", "sb3_contrib")


def __getattr__(name: str) -> Any:
    if name == "ActionNetwork":
        require("train", "torch")
        module = "action_network"
    elif name in _SB3_MODULES:
        _require_sb3()
        module = _SB3_MODULES[name]
    else:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{module}"), name)
