"""The rules. Importing them registers every step with FLOW."""

from . import exploration, movement, resolution, turn

__all__ = ["exploration", "movement", "resolution", "turn"]
