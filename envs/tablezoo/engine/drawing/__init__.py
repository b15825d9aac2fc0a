"""What a game's `draw` works with. docs/drawing.md explains it. Provisional."""

from . import palette
from .box import Box
from .icons import ICONS
from .lettering import text_width
from .widgets import Canvas

__all__ = ["ICONS", "Box", "Canvas", "palette", "text_width"]
