"""The few operations that rules cannot spell in plain Python, as they run uncompiled."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray

from .records import FLOAT, Array, Int16, Record, Reference, kind_of, new_array, size_of
from .rules import Rule, primitive

R = TypeVar("R", bound=Record)
Ref = TypeVar("Ref", bound=Reference)

# SplitMix64's shifts and factors, and its increment.
MIX_STEPS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))
MIX_GAMMA = 0x9E3779B97F4A7C15

# A table of addresses has room for so many entries.
ENTRY_SLOTS = 24

# Who hears `tell`, and the rolls that a rules test has fixed. Compiled code sees neither.
listener: ContextVar[Callable[[int, str, tuple[int, ...]], None] | None] = ContextVar(
    "listener", default=None
)
loaded_dice: ContextVar[list[int] | None] = ContextVar("loaded_dice", default=None)

# Uncompiled, a table's "address" is its index here.
uncompiled_tables: list[dict[int, Rule]] = []


@primitive
def scratch(record: type[R]) -> R:
    """A zeroed record that lives until the calling rule returns."""
    return record.over(bytearray(size_of(record)))


@primitive
def scratch_ints(length: int) -> Array[Int16]:
    """A zeroed array that lives until the calling rule returns. `length` is a constant."""
    return new_array(kind_of(Int16), length)


@primitive
def scratch_floats(length: int) -> Array[float]:
    """Like `scratch_ints`, for floats."""
    return new_array(FLOAT, length)


@primitive
def local_bytes(length: int) -> NDArray[np.uint8]:
    """For kernels: a NumPy array on the stack, not zeroed. `length` is a constant."""
    return np.empty(length, np.uint8)


@primitive
def local_floats(length: int) -> NDArray[np.float32]:
    return np.empty(length, np.float32)


@primitive
def local_shorts(length: int) -> NDArray[np.int16]:
    return np.empty(length, np.int16)


@primitive
def clear(target: Reference) -> None:
    """Set a record or an array to zero."""
    target._bytes[:] = bytes(len(target._bytes))


@primitive
def copy(target: Ref, source: Ref) -> None:
    """Copy a record or an array over another of the same size."""
    target._bytes[:] = source._bytes


@primitive
def fill(target: Array[Any], value: float) -> None:
    for index in range(len(target)):
        target[index] = value


@primitive
def bit_count(bits: int) -> int:
    return (bits % 2**64).bit_count()


@primitive
def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit, or 64 when there is none."""
    return (bits & -bits).bit_length() - 1 if bits else 64


@primitive
def mix(first: int, second: int) -> int:
    """Hash two integers to 63 bits, with the SplitMix64 finaliser."""
    bits = (int(first) * MIX_GAMMA) % 2**64
    for addend in (MIX_GAMMA, int(second)):
        bits = (bits + addend) % 2**64
        for shift, factor in MIX_STEPS:
            bits = ((bits ^ bits >> shift) * factor) % 2**64
    return bits >> 1


@primitive
def tell(text: str, *values: int) -> None:
    """Narrate a public event: `tell("{seat} plays {card}", seat, card)`. Free when compiled."""
    tell_only(-1, text, *values)


@primitive
def tell_only(seats: int, text: str, *values: int) -> None:
    """Narrate an event to the seats whose bits are set."""
    if listen := listener.get():
        listen(seats, text, values)


@primitive
def loaded_die() -> int:
    """The next roll that a rules test fixed, or -1. Always -1 when compiled."""
    rolls = loaded_dice.get()
    return rolls.pop(0) if rolls else -1


@primitive
def as_record(record: type[R], buffer: Any) -> R:
    """Read a contiguous NumPy array as a record, inside a kernel."""
    return record.over(buffer)


@primitive
def prefetch(array: Any, size: int) -> None:
    """For kernels: have the CPU start to load an array's first `size` bytes, to use them soon."""


@cache
def _records_of(entry: Rule) -> list[type[Record]]:
    return list(get_type_hints(entry.function).values())[:3]


@primitive
def enter(program: Any, slot: int, state: Any, out: Any, number: int) -> int:
    """Call one of a game's entries, inside a kernel.

    A program's first word is the address of their table, and its second where the card set starts.
    """
    table, cards = program[:16].view("int64")
    entry, buffers = uncompiled_tables[table][slot], (state, program[cards:], out)
    records = (r.over(b) for r, b in zip(_records_of(entry), buffers, strict=True))
    return int(entry(*records, int(number)))


@primitive
def enter_shared(program: Any, slot: int, *arguments: Any) -> int:
    """Call `rule(program, *arguments)`, where that rule was linked into a slot of the same table.

    Its code is compiled only if it is used, and once for all kernels. The arguments must have
    exactly the rule's types, and it returns an int.
    """
    return int(uncompiled_tables[program[:8].view("int64")[0]][slot](program, *arguments))
