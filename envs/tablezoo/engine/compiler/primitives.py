"""The few operations that rules cannot spell in plain Python, as they run uncompiled."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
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

# A program starts with room for this many addresses of entries.
ENTRY_SLOTS = 16

# Who hears `tell`, and the rolls that a rules test has fixed. Compiled code sees neither.
listener: ContextVar[Callable[[int, str, tuple[int, ...]], None] | None] = ContextVar(
    "listener", default=None
)
loaded_dice: ContextVar[list[int] | None] = ContextVar("loaded_dice", default=None)

# Uncompiled, an entry's "address" is its index here.
uncompiled_entries: list[tuple[Rule, list[type[Record]]]] = []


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


@primitive
def enter(program: Any, slot: int, state: Any, out: Any, number: int) -> int:
    """Call one of a game's entries, whose addresses head `program`, inside a kernel.

    The word after the addresses is where the card set starts.
    """
    header = program[: 8 * (ENTRY_SLOTS + 1)].view("int64")
    entry, records = uncompiled_entries[header[slot]]
    buffers = (state, program[header[ENTRY_SLOTS] :], out)
    return int(entry(*(r.over(b) for r, b in zip(records, buffers, strict=True)), int(number)))


def uncompiled_address(entry: Rule) -> int:
    records = list(get_type_hints(entry.function).values())[:3]
    uncompiled_entries.append((entry, records))
    return len(uncompiled_entries) - 1
