"""The render modes that every environment has."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from ..engine.runtime.state import State
from ..engine.support.spelling import choices

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 2}


class Renderer:
    """Shows a position as one seat sees it."""

    def __init__(self, mode: str | None, modes: Sequence[str] = METADATA["render_modes"]) -> None:
        if mode is not None and mode not in modes:
            raise ValueError(f"unknown render_mode {mode!r}. {choices(str(mode), modes)}")
        self.mode = mode
        self._window: Any = None

    def is_off(self) -> bool:
        """Gymnasium and PettingZoo expect `render` to warn then, and to return None."""
        if self.mode is None:
            fix = 'make the environment with render_mode="ansi" or another'
            warnings.warn(f"render() shows nothing. To render, {fix}.", stacklevel=3)
        return self.mode is None

    def render(self, state: State, seat: int, news: Sequence[str] = ()) -> Any:
        """`news` is what has just happened, which the text starts with."""
        if self.mode == "ansi":
            return "".join(f"> {line}\n" for line in news) + state.text(seat)
        # Imported late, because the picture libraries take a while to load.
        from ..viewer.render import Window, frame

        if self.mode == "rgb_array":
            return frame(state, seat)
        if self._window is None:
            self._window = Window()
        self._window.show(state, seat)
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
            self._window = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy opens a window of its own."""
        return {**vars(self), "_window": None}
