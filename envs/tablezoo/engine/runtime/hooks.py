"""The two things that the layers above hand down to the engine. `tablezoo` sets them on import."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

batch_player: Callable[[Any, Any], Any]
"""From a batch's `RunningGames` and a policy, what `Batch.actions` asks."""

svg: Callable[[Any, int | None], str]
"""A `State` as one seat sees it, for notebooks."""
