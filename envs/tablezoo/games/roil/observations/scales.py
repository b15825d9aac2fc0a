"""Counts as numbers between -1 and 1."""

from tablezoo.engine.kit import rule


@rule
def soft(count: float, half: float) -> float:
    """For a count that is usually small but has no small bound. It is 0.5 at `half`."""
    return count / (abs(count) + half)
