"""Small sets, such as seats, suits or kinds of card, kept as the bits of an integer."""

from ..compiler.primitives import lowest_bit
from ..compiler.records import Array
from ..compiler.rules import rule


@rule
def has(bits: int, member: int) -> bool:
    return bits >> member & 1 == 1


@rule
def flag_each(flags: Array[float], bits: int) -> None:
    """Write 1 at the index of each member."""
    while bits:
        flags[lowest_bit(bits)] = 1
        bits &= bits - 1


def members_of(bits: int) -> list[int]:
    """For Python callers: the members in ascending order."""
    return [member for member in range(bits.bit_length()) if bits >> member & 1]
