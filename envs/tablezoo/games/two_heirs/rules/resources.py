"""Bundles of wood, grain and stone: a byte for each in one integer, so they add and subtract."""

from tablezoo.engine.kit import rule

_BORROW = 0x808080


@rule
def one(resource: int) -> int:
    return 1 << 8 * resource


@rule
def amount(bundle: int, resource: int) -> int:
    return bundle >> 8 * resource & 0xFF


@rule
def covers(bundle: int, cost: int) -> bool:
    """Whether there is enough of each: no byte of the subtraction has to borrow."""
    return (bundle | _BORROW) - cost & _BORROW == _BORROW


@rule
def less(bundle: int, cost: int) -> int:
    """What is left of each resource, never below none."""
    left = (bundle | _BORROW) - cost
    enough = left & _BORROW
    return left & enough - (enough >> 7)


@rule
def total(bundle: int) -> int:
    return amount(bundle, 0) + amount(bundle, 1) + amount(bundle, 2)
