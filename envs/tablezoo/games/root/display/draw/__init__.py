"""The table as a picture. Each part is cached on the plain values that it shows."""

from .table import draw

__all__ = ["draw"]
