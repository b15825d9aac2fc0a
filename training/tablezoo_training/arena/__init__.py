"""Measure policies and card sets over fixed deals, with intervals."""

from .evaluation import evaluate

__all__ = ["evaluate"]
