"""The rules. Numbers such as R4.6 are those of docs/games/root-rules.md."""

# Between them these import every module that adds steps to FLOW.
from . import hits, setup, turn  # noqa: F401
