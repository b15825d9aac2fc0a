"""The settings with which MaskablePPO and `ActionPolicy` learn each game."""

from __future__ import annotations

import inspect
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.utils import LinearSchedule

import tablezoo
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.support.spelling import choices

__all__ = ["ppo_settings"]

_POLICY_KEYWORDS = ("width", "critic_width", "anneal_entropy")
# SB3 runs its last update at the end of the schedule, so a rate of zero would waste it.
_LAST_SHARE_OF_RATE = 0.02


def tuned(game: str | Game) -> dict[str, Any]:
    """The game's values in the settings file. An edition takes those of its game."""
    name = (game if isinstance(game, Game) else tablezoo.load(game)).name
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {**tables["default"], **tables.get(name.partition("-")[0], {}), **tables.get(name, {})}


def ppo_settings(game: str | Game, /, **changes: Any) -> dict[str, Any]:
    """Keywords for `MaskablePPO(ActionPolicy, env, ...)`, tuned for 256 games at once.

    `changes` are other keywords of MaskablePPO, or of `ActionPolicy`, such as its `width`. A
    `learning_rate` that is a number is where the rate starts: it falls over each call of `learn`.
    """
    valid = [
        *_POLICY_KEYWORDS,
        *(name for name in inspect.signature(MaskablePPO).parameters if name[0] != "_"),
    ]
    for name in changes:
        if name not in valid:
            raise ValueError(f"there is no setting {name!r}. {choices(name, valid)}")
    settings = tuned(game)
    del settings["steps"]
    settings |= changes
    own = {name: settings.pop(name) for name in _POLICY_KEYWORDS}
    if not isinstance(keywords := settings.get("policy_kwargs") or {}, dict):
        raise ValueError(f"policy_kwargs is a dict, not {keywords!r:.80}")
    if twice := [name for name in _POLICY_KEYWORDS if name in changes and name in keywords]:
        raise ValueError(f"{twice[0]} is also in policy_kwargs. Give it once.")
    settings["policy_kwargs"] = own | keywords
    if not callable(rate := settings["learning_rate"]):
        if not isinstance(rate, int | float | np.floating) or not 0 <= rate < np.inf:
            raise ValueError(f"learning_rate is a number from 0 up, or a schedule, not {rate!r}")
        rate = float(rate)
        settings["learning_rate"] = LinearSchedule(rate, rate * _LAST_SHARE_OF_RATE, 1.0)
    return settings
