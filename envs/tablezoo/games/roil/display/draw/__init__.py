"""The table as a picture."""

from .table import draw

__all__ = ["draw"]
