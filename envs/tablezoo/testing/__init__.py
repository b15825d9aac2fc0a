"""Tools for testing a game: the contract suite and a table for rules tests. Provisional."""

from .contract import check_game
from .table import Table

__all__ = ["Table", "check_game"]
