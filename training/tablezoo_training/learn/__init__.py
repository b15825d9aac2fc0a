"""Everything that needs torch. Each module imports only the learning library that it serves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tablezoo.engine.support.extras import require

if TYPE_CHECKING:
    from .sb3 import make_vec_env

__all__ = ["make_vec_env"]


def _require_sb3() -> None:
    require("train", "torch", "stable_baselines3", "sb3_contrib")


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    _require_sb3()
    from .sb3 import make_vec_env

    return make_vec_env
