"""The rules. Importing them registers every step of the flow."""

from . import building, turn

__all__ = ["building", "turn"]
