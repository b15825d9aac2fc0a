"""Measure policies and card sets over fixed deals, with intervals."""

from .balancing import balance
from .evaluation import evaluate
from .tournaments import tournament

__all__ = ["balance", "evaluate", "tournament"]
