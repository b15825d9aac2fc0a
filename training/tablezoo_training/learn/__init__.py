"""Everything that needs torch and Stable-Baselines3."""

from tablezoo.engine.extras import require

require("train", "torch", "stable_baselines3", "sb3_contrib")

from .vec_env import make_vec_env  # noqa: E402

__all__ = ["make_vec_env"]
