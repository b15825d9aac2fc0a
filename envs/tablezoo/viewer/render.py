"""Pictures of a position: SVG, pixels, a file or a window. A seat of None shows everything."""

from __future__ import annotations

import io
import os
import re
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image

from ..engine.drawing.lettering import font_files
from ..engine.drawing.markup import to_svg
from ..engine.drawing.parts import Picture
from ..engine.support.extras import require
from ..engine.support.files import write_atomically
from .pictures import picture_of

if TYPE_CHECKING:
    from ..engine.runtime.state import State

__all__ = ["Window", "frame", "save", "svg"]

# Our own font needs no stretching to the measured length.
_STRETCH = re.compile(r' textLength="[^"]*" lengthAdjust="[^"]*"')


def _png(picture: Picture, scale: float = 1) -> bytes:
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=_STRETCH.sub("", to_svg(picture)),
            width=round(picture.width * scale),
            skip_system_fonts=True,
            font_files=list(font_files().values()),
        )
    )


def to_image(picture: Picture, scale: float = 1) -> Image.Image:
    return Image.open(io.BytesIO(_png(picture, scale))).convert("RGB")


def svg(state: State, seat: int | None = None) -> str:
    """The table as SVG markup, as one seat sees it or with everything shown."""
    return to_svg(picture_of(state, seat))


def frame(state: State, seat: int | None = None) -> NDArray[np.uint8]:
    """Pixels as [height, width, 3]. The size depends only on the game and its options."""
    return np.array(to_image(picture_of(state, seat)))


def save(state: State, seat: int | None, path: str | os.PathLike[str]) -> None:
    """Write a .png or an .svg file."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".png", ".svg"):
        raise ValueError(f"{path}: a picture is saved as .png or .svg. Change the file's ending.")
    write_atomically(path, svg(state, seat) if suffix == ".svg" else _png(picture_of(state, seat)))


class Window:
    """Shows positions one after another, at most `fps` a second. It opens on the first."""

    def __init__(self, fps: float = 4) -> None:
        self._pause = 1 / fps
        self._next = 0.0
        self._window: Any = None
        self._dismissed = False

    def show(self, state: State, seat: int | None = None) -> None:
        """Once the user has closed the window, this does nothing and the game runs on."""
        if self._dismissed:
            return
        require("window", "pygame")
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        import pygame

        picture = picture_of(state, seat)
        # A process has one display, which another Window may have taken over or closed.
        replaced = self._window is not pygame.display.get_surface()
        if self._window is None or replaced:
            pygame.display.init()
            across, down = pygame.display.get_desktop_sizes()[0]
            scale = min(1, 0.9 * across / picture.width, 0.9 * down / picture.height)
            size = round(picture.width * scale), round(picture.height * scale)
            self._window = pygame.display.set_mode(size, pygame.RESIZABLE)
            pygame.display.set_caption(f"tablezoo: {state.game.name}")
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            self.close()
            self._dismissed = True
            return
        across, down = self._window.get_size()
        image = to_image(picture, min(across / picture.width, down / picture.height))
        time.sleep(max(0, self._next - time.monotonic()))
        self._next = time.monotonic() + self._pause
        self._window.fill("black")
        corner = (across - image.width) // 2, (down - image.height) // 2
        self._window.blit(pygame.image.frombytes(image.tobytes(), image.size, "RGB"), corner)
        pygame.display.flip()

    def close(self) -> None:
        """Close the window."""
        if self._window is not None:
            import pygame

            pygame.display.quit()
            self._window = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of an environment opens its own window."""
        return Window, (1 / self._pause,)
