"""Flat records: an annotated class declares the memory, and its instances read and write it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Generic, Self, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")


@dataclass(frozen=True)
class Scalar:
    """A stored number. `code` is its `struct` format."""

    code: str
    size: int

    @property
    def alignment(self) -> int:
        return self.size


BOOL, FLOAT = Scalar("?", 1), Scalar("f", 4)
_INT8, _INT16, _INT32, _INT64 = Scalar("b", 1), Scalar("h", 2), Scalar("i", 4), Scalar("q", 8)

Int8 = Annotated[int, _INT8]
Int16 = Annotated[int, _INT16]
Int32 = Annotated[int, _INT32]
Int64 = Annotated[int, _INT64]


@dataclass(frozen=True)
class ArrayKind:
    item: Kind
    length: int | None

    @property
    def size(self) -> int:
        return self.item.size * (self.length or 0)

    @property
    def alignment(self) -> int:
        return self.item.alignment


@dataclass(frozen=True)
class RecordKind:
    """A record class. `length` belongs to its last field, when that is an array of open length."""

    record: type[Record]
    length: int | None = None

    @cached_property
    def fields(self) -> dict[str, Field]:
        return fields_of(self.record)

    @cached_property
    def open_item(self) -> Kind | None:
        last = next(reversed(self.fields.values())).kind
        return last.item if isinstance(last, ArrayKind) and last.length is None else None

    @cached_property
    def alignment(self) -> int:
        return max(field.kind.alignment for field in self.fields.values())

    @cached_property
    def size(self) -> int:
        last = next(reversed(self.fields.values()))
        tail = self.open_item.size * (self.length or 0) if self.open_item else last.kind.size
        return _round_up(last.offset + tail, self.alignment)


# A kind says how a value lies in memory, without reference to Numba.
Kind = Scalar | ArrayKind | RecordKind


@dataclass(frozen=True)
class Field:
    kind: Kind
    offset: int
    meaning: str


def _round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


def kind_of(hint: Any, lengths: Sequence[int] = ()) -> Kind:
    """Read an annotation. Lengths are handed out from the outermost array inwards."""
    if get_origin(hint) is Annotated:
        hint, *notes = get_args(hint)
        for note in notes:
            if isinstance(note, Scalar):
                return note
        return kind_of(hint, [*lengths, *(int(note) for note in notes if isinstance(note, int))])
    length = lengths[0] if lengths else None
    if get_origin(hint) is Array:
        item = kind_of(get_args(hint)[0], lengths[1:])
        if _is_open(item):
            raise TypeError(f"the items of {hint} need a length too")
        return ArrayKind(item, length)
    if isinstance(hint, type) and issubclass(hint, Record):
        return RecordKind(hint, length)
    if hint in (bool, float):
        return BOOL if hint is bool else FLOAT
    raise TypeError(f"cannot store {hint}: use Int8 to Int64, bool, float, an Array or a Record")


def _is_open(kind: Kind) -> bool:
    """Whether a length is still missing, for the holder of this array or record to supply."""
    if isinstance(kind, RecordKind):
        return kind.open_item is not None and kind.length is None
    return isinstance(kind, ArrayKind) and kind.length is None


@cache
def fields_of(record: type[Record]) -> dict[str, Field]:
    hints = get_type_hints(record, include_extras=True)
    hints = {name: hint for name, hint in hints.items() if not name.startswith("_")}
    fields: dict[str, Field] = {}
    end = 0
    for name, hint in hints.items():
        kind = kind_of(hint)
        if _is_open(kind) and (isinstance(kind, RecordKind) or len(fields) + 1 < len(hints)):
            raise TypeError(f"{record.__name__}.{name} needs a length: Annotated[..., 8]")
        offset = _round_up(end, kind.alignment)
        notes = getattr(hint, "__metadata__", ())
        fields[name] = Field(kind, offset, next((n for n in notes if isinstance(n, str)), ""))
        end = offset + kind.size
    return fields


def size_of(record: type[Record]) -> int:
    """Bytes that a buffer for this record takes."""
    return _round_up(RecordKind(record).size, 8)


def numpy_dtype(record: type[Record]) -> np.dtype[Any]:
    """For reading a table of records a column at a time. Only their numbers get a column."""
    fields = [(k, f.kind, f.offset) for k, f in fields_of(record).items()]
    scalars = [(name, kind.code, at) for name, kind, at in fields if isinstance(kind, Scalar)]
    names, formats, offsets = map(list, zip(*scalars, strict=True))
    return np.dtype(
        {"names": names, "formats": formats, "offsets": offsets, "itemsize": size_of(record)}
    )


class Memory(dict[str, "memoryview[Any]"]):
    """One buffer, cast on demand to each scalar format.

    A memoryview gives Python numbers and refuses a value that overflows its field, which NumPy
    scalars do not.
    """

    def __init__(self, buffer: Any) -> None:
        self.bytes = memoryview(buffer).cast("B")

    def __missing__(self, code: Any) -> memoryview[Any]:
        whole = len(self.bytes) - len(self.bytes) % np.dtype(code).itemsize
        view: memoryview[Any] = self.bytes[:whole].cast(code)
        self[code] = view
        return view


class Reference:
    """A record or an array, at some offset in a buffer."""

    __slots__ = ("_kind", "_memory", "_offset")

    def __init__(self, kind: Any, memory: Memory, offset: int) -> None:
        self._kind, self._memory, self._offset = kind, memory, offset

    @property
    def _bytes(self) -> memoryview:
        return self._memory.bytes[self._offset : self._offset + self._kind.size]


def _load(kind: Kind, memory: Memory, offset: int) -> Any:
    if isinstance(kind, Scalar):
        return memory[kind.code][offset // kind.size]
    return (Array if isinstance(kind, ArrayKind) else kind.record)(kind, memory, offset)


def _store(kind: Kind, memory: Memory, offset: int, value: Any) -> None:
    if not isinstance(kind, Scalar):
        raise TypeError("records and arrays are not assigned: use copy(target, source)")
    try:
        memory[kind.code][offset // kind.size] = value
    except ValueError:
        raise OverflowError(f"{value} does not fit in {kind.size} byte(s)") from None


class Array(Reference, Generic[T]):
    """A fixed run of numbers, records or arrays. There are no slices and no negative indices."""

    __slots__ = ()

    def __len__(self) -> int:
        return int(self._kind.length)

    def _locate(self, index: int) -> int:
        if not 0 <= index < self._kind.length:
            raise IndexError(f"index {index} is outside an array of {len(self)}")
        return int(self._offset + index * self._kind.item.size)

    def __getitem__(self, index: int) -> T:
        item: T = _load(self._kind.item, self._memory, self._locate(index))
        return item

    def __setitem__(self, index: int, value: T) -> None:
        _store(self._kind.item, self._memory, self._locate(index), value)

    def __iter__(self) -> Iterator[T]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return repr(list(self))


class _RecordClass(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> _RecordClass:
        # Without slots a misspelt field would be set silently.
        return super().__new__(cls, name, bases, {**body, "__slots__": ()})

    def __init__(cls: Any, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> None:
        super().__init__(name, bases, body)
        for field_name, field in fields_of(cls).items():
            setattr(cls, field_name, _accessor(field))


def _accessor(field: Field) -> property:
    kind, offset = field.kind, field.offset

    def read(self: Record) -> Any:
        if isinstance(kind, ArrayKind) and kind.length is None:
            sized = ArrayKind(kind.item, self._kind.length or 0)
            return Array(sized, self._memory, self._offset + offset)
        return _load(kind, self._memory, self._offset + offset)

    def read_scalar(self: Record) -> Any:
        return self._memory[code][(self._offset + offset) // size]

    def write(self: Record, value: Any) -> None:
        _store(kind, self._memory, self._offset + offset, value)

    code, size = getattr(kind, "code", ""), kind.size
    return property(read_scalar if isinstance(kind, Scalar) else read, write)


@cache
def _record_kind(record: type[Record]) -> RecordKind:
    return RecordKind(record)


class Record(Reference, metaclass=_RecordClass):
    """Subclass it with annotated fields to declare a block of memory.

    A string among a field's annotations says what it means. The last field may be an array with
    no length, which each holder then supplies: `hand: Annotated[Pile, 20]`.
    """

    @classmethod
    def over(cls, buffer: Any) -> Self:
        """Read and write `buffer` as this record."""
        return cls(_record_kind(cls), Memory(buffer), 0)

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in self._kind.fields)
        return f"{type(self).__name__}({', '.join(shown)})"


def new_array(item: Kind, length: int) -> Array[Any]:
    kind = ArrayKind(item, length)
    return Array(kind, Memory(bytearray(kind.size)), 0)


def constant(values: Sequence[Any]) -> Array[Any]:
    """A table of integers, or of equal rows of them, for rules to read as a global."""
    table = np.array(values)
    if table.dtype.kind not in "iub":
        raise TypeError("constant() takes integers; keep floats in a tuple")
    kind: Kind = _INT32
    for length in reversed(table.shape):
        kind = ArrayKind(kind, length)
    return Array(kind, Memory(table.astype(np.int32).tobytes()), 0)


@cache
def describe(kind: Kind) -> str:
    """The memory layout in words, for hashing."""
    if isinstance(kind, Scalar):
        return kind.code
    if isinstance(kind, ArrayKind):
        return f"{describe(kind.item)}[{kind.length}]"
    inside = ",".join(f"{name}:{describe(field.kind)}" for name, field in kind.fields.items())
    return f"{{{inside}}}{kind.length}"
