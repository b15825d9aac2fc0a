"""The rules. Importing any of them registers every step with the flow."""

from . import held_dice, turn  # noqa: F401
