"""LLVM code for each of the `primitives`, and for the builtins that Numba is slow to compile.

Each function takes the types of a call's arguments and returns a signature with a function that
emits the code, or None when the types do not fit. `_name` here stands for `name` in a rule.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import signature
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from .primitives import MIX_GAMMA, MIX_STEPS
from .record_types import (
    BYTE,
    POINTER,
    WORD,
    ArrayType,
    RecordType,
    data_and_length,
    fits,
    item_address,
    load,
    pointer_with_length,
    raise_if,
    store,
    type_of,
)
from .records import FLOAT, Int16, Kind, Scalar, kind_of, size_of

ENTRY_SIGNATURE = types.int64(types.voidptr, types.voidptr, types.voidptr, types.int64)

INTRINSICS: dict[str, Any] = {}
_CACHE_LINE = 64


def register(typer: Callable[..., Any]) -> None:
    INTRINSICS[typer.__name__.lstrip("_")] = intrinsic(prefer_literal=True)(typer)


def _zeroed_on_stack(builder: Any, size: int) -> Any:
    space = builder.bitcast(cgutils.alloca_once(builder, WORD, size=-(-size // 8)), POINTER)
    cgutils.memset(builder, space, WORD(size), 0)
    return space


@register
def _scratch(typing: Any, record: Any) -> Any:
    size = size_of(record.record)
    return RecordType(record.record)(record), lambda c, builder, s, a: _zeroed_on_stack(
        builder, size
    )


def _scratch_array(item: Kind, length: Any) -> Any:
    if not isinstance(length, types.IntegerLiteral):
        raise numba.TypingError("the length of a scratch array must be a number or a global's name")

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        count = length.literal_value
        return pointer_with_length(
            builder, _zeroed_on_stack(builder, item.size * count), WORD(count)
        )

    return signature(ArrayType(item), length), emit


@register
def _scratch_ints(typing: Any, length: Any) -> Any:
    return _scratch_array(kind_of(Int16), length)


@register
def _scratch_floats(typing: Any, length: Any) -> Any:
    return _scratch_array(FLOAT, length)


def _local_array(item: Any, length: Any) -> Any:
    array_type = types.Array(item, 1, "C")

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        count, item_size = length.literal_value, item.bitwidth // 8
        space = cgutils.alloca_once(builder, WORD, size=-(-count * item_size // 8))
        array = context.make_array(array_type)(context, builder)
        data = builder.bitcast(space, array.data.type)
        populate_array(array, data, [WORD(count)], [WORD(item_size)], item_size, None)
        return array._getvalue()

    return signature(array_type, length), emit


@register
def _local_bytes(typing: Any, length: Any) -> Any:
    return _local_array(types.uint8, length)


@register
def _local_floats(typing: Any, length: Any) -> Any:
    return _local_array(types.float32, length)


@register
def _local_shorts(typing: Any, length: Any) -> Any:
    return _local_array(types.int16, length)


def _data_and_size(builder: Any, reference: Any, value: Any) -> tuple[Any, Any]:
    data, length = data_and_length(builder, reference, value)
    if isinstance(reference, ArrayType):
        return data, builder.mul(length, WORD(reference.item.size))
    if item := reference.kind.open_item:
        head = next(reversed(reference.kind.fields.values())).offset
        return data, builder.add(WORD(head), builder.mul(length, WORD(item.size)))
    return data, WORD(reference.kind.size)


@register
def _clear(typing: Any, target: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        cgutils.memset(builder, *_data_and_size(builder, target, args[0]), 0)

    return (types.none(target), emit) if isinstance(target, ArrayType | RecordType) else None


@register
def _copy(typing: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        to, size = _data_and_size(builder, target, args[0])
        origin, other_size = _data_and_size(builder, source, args[1])
        unequal = builder.icmp_signed("!=", size, other_size)
        raise_if(context, builder, unequal, ValueError, "copy() needs equal sizes")
        cgutils.raw_memmove(builder, to, origin, size, 1)

    alike = isinstance(target, ArrayType | RecordType) and target == source
    return (types.none(target, source), emit) if alike else None


def _holds_numbers(array: Any) -> bool:
    return isinstance(array, ArrayType) and isinstance(array.item, Scalar)


@register
def _fill(typing: Any, target: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        data, length = data_and_length(builder, target, args[0])
        with cgutils.for_range(builder, length) as loop:
            address = item_address(builder, target.item, data, loop.index)
            store(context, builder, target.item, address, args[1], str(target))

    if _holds_numbers(target) and fits(value, type_of(target.item)):
        return types.none(target, type_of(target.item)), emit
    return None


@register
def _sum(typing: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        data, length = data_and_length(builder, array, args[0])
        total = cgutils.alloca_once_value(builder, context.get_constant(sig.return_type, 0))
        add = builder.fadd if array.item == FLOAT else builder.add
        with cgutils.for_range(builder, length) as loop:
            item = load(builder, array.item, item_address(builder, array.item, data, loop.index))
            item = context.cast(builder, item, type_of(array.item), sig.return_type)
            builder.store(add(builder.load(total), item), total)
        return builder.load(total)

    if _holds_numbers(array):
        return (types.float64 if array.item == FLOAT else types.int64)(array), emit
    return None


def _min_or_max(order: str, *given: Any) -> Any:
    numbers = [number for number in given if number is not None]
    if not all(fits(number, types.float64) for number in numbers):
        return None
    whole = all(fits(number, types.int64) for number in numbers)
    result = types.int64 if whole else types.float64

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        best = args[0]
        compare = builder.icmp_signed if whole else builder.fcmp_ordered
        for number in args[1 : len(numbers)]:
            best = builder.select(compare(order, number, best), number, best)
        return best

    return result(*(types.none if number is None else result for number in given)), emit


@register
def _min(typing: Any, a: Any, b: Any, c: Any = None, d: Any = None) -> Any:
    return _min_or_max("<", a, b, c, d)


@register
def _max(typing: Any, a: Any, b: Any, c: Any = None, d: Any = None) -> Any:
    return _min_or_max(">", a, b, c, d)


@register
def _bit_count(typing: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda c, builder, s, args: builder.ctpop(args[0])


@register
def _lowest_bit(typing: Any, bits: Any) -> Any:
    zero_is_defined = ir.IntType(1)(0)
    return types.int64(types.int64), lambda c, builder, s, a: builder.cttz(a[0], zero_is_defined)


@register
def _mix(typing: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        bits = builder.mul(args[0], WORD(MIX_GAMMA))
        for addend in (WORD(MIX_GAMMA), args[1]):
            bits = builder.add(bits, addend)
            for shift, factor in MIX_STEPS:
                bits = builder.mul(builder.xor(bits, builder.lshr(bits, WORD(shift))), WORD(factor))
        return builder.lshr(bits, WORD(1))

    return types.int64(types.int64, types.int64), emit


@register
def _tell(typing: Any, *ignored: Any) -> Any:
    return types.none(types.StarArgTuple.from_types(ignored)), lambda c, b, s, a: None


INTRINSICS["tell_only"] = INTRINSICS["tell"]


@register
def _loaded_die(typing: Any) -> Any:
    return types.int64(), lambda c, b, s, a: WORD(-1)


def _address(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    return builder.bitcast(context.make_array(array_type)(context, builder, array).data, POINTER)


def _contiguous(*arrays: Any) -> bool:
    return all(isinstance(array, types.Array) and array.layout == "C" for array in arrays)


@register
def _as_record(typing: Any, record: Any, buffer: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return _address(context, builder, buffer, args[1])

    return (RecordType(record.record)(record, buffer), emit) if _contiguous(buffer) else None


@register
def _prefetch(typing: Any, array: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        start, number = _address(context, builder, array, args[0]), ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [POINTER, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        for_writing, to_the_second_level, as_data = number(1), number(2), number(1)
        with cgutils.for_range_slice(builder, WORD(0), args[1], WORD(_CACHE_LINE)) as (offset, _):
            line = builder.gep(start, [offset])
            builder.call(function, [line, for_writing, to_the_second_level, as_data])

    return (types.none(array, types.int64), emit) if _contiguous(array) else None


def _call_slot(context: Any, builder: Any, start: Any, slot: Any, kinds: Any, values: Any) -> Any:
    table = builder.load(builder.bitcast(start, WORD.as_pointer().as_pointer()))
    address = builder.load(builder.gep(table, [slot]))
    unlinked = builder.icmp_signed("==", address, WORD(0))
    raise_if(context, builder, unlinked, RuntimeError, "a kernel calls an entry that is not linked")
    convention = context.call_conv
    entry = builder.inttoptr(address, convention.get_function_type(types.int64, kinds).as_pointer())
    status, result = convention.call_function(builder, entry, types.int64, kinds, values)
    # Numba's own calling convention passes an exception on; a C function pointer would not.
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


@register
def _enter(typing: Any, program: Any, slot: Any, state: Any, out: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        start = _address(context, builder, program, args[0])
        header = builder.bitcast(start, WORD.as_pointer())
        cards = builder.gep(start, [builder.load(builder.gep(header, [WORD(1)]))])
        values = [
            _address(context, builder, state, args[2]),
            builder.bitcast(cards, BYTE.as_pointer()),
            _address(context, builder, out, args[3]),
            args[4],
        ]
        return _call_slot(context, builder, start, args[1], ENTRY_SIGNATURE.args, values)

    if _contiguous(program, state, out):
        return types.int64(program, types.int64, state, out, types.int64), emit
    return None


@register
def _enter_shared(typing: Any, program: Any, slot: Any, *arguments: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        start = _address(context, builder, program, args[0])
        values = [args[0], *cgutils.unpack_tuple(builder, args[2])]
        return _call_slot(context, builder, start, args[1], (program, *packed), values)

    packed = types.StarArgTuple.from_types([types.unliteral(each) for each in arguments])
    return (types.int64(program, types.int64, packed), emit) if _contiguous(program) else None
