"""A script's opinion of each legal action, which search and networks start from."""

from ..compiler.records import Array
from ..compiler.rules import rule
from .core import Legal


@rule
def best_of(worths: Array[float], count: int) -> int:
    """The index of the first of the highest worths."""
    best = 0
    for index in range(1, count):
        if worths[index] > worths[best]:
            best = index
    return best


@rule
def best_action(legal: Legal, worths: Array[float]) -> int:
    """A script's move, given a worth for each legal action."""
    return legal.actions[best_of(worths, legal.count)]


@rule
def to_advice(worths: Array[float], count: int, scale: float) -> None:
    """Turn worths into the `advice` feature: 0 for the best, and -0.5 for one `scale` less."""
    top = worths[best_of(worths, count)]
    for index in range(count):
        gap = top - worths[index]
        worths[index] = -gap / (gap + scale)
