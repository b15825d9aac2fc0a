"""Root, with the Riverfolk expansion and the Mechanical Marquise."""

from .spec import SPEC

__all__ = ["SPEC"]
