"""The rules of Roil."""

# These register their steps in FLOW.
from . import collapse, fate, laying, stealing, turn

__all__ = ["collapse", "fate", "laying", "stealing", "turn"]
