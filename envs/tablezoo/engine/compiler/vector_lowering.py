"""LLVM code for the operations of `vectors`, in the manner of `lowering`.

It uses LLVM's own vectors, which every CPU's back end splits into the registers that it has.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from .lowering import register
from .record_types import WORD
from .vectors import LANES, SPARE_PLACES

_FLOAT, _PLACE, _INDEX = ir.FloatType(), ir.IntType(16), ir.IntType(32)
_VECTOR, _PLACES = types.Array(types.float32, 1, "C"), types.Array(types.int16, 1, "C")


def _arrays(context: Any, builder: Any, sig: Any, args: Any) -> list[Any]:
    """The arguments, with each array as a structure that has its `data` and `nitems`."""
    return [
        context.make_array(kind)(context, builder, value)
        if isinstance(kind, types.Array)
        else value
        for kind, value in zip(sig.args, args, strict=True)
    ]


def _pointer(builder: Any, array: Any, index: Any, lanes: int) -> Any:
    kind = ir.VectorType(array.data.type.pointee, lanes)
    return builder.bitcast(builder.gep(array.data, [index]), kind.as_pointer())


def _load(builder: Any, array: Any, index: Any, lanes: int) -> Any:
    return builder.load(_pointer(builder, array, index, lanes), align=4)


def _store(builder: Any, vector: Any, array: Any, index: Any) -> None:
    builder.store(vector, _pointer(builder, array, index, vector.type.count), align=2)


def _spread(builder: Any, number: Any, lanes: int) -> Any:
    blank = ir.Constant(ir.VectorType(number.type, lanes), ir.Undefined)
    first = builder.insert_element(blank, number, _INDEX(0))
    return builder.shuffle_vector(first, blank, ir.Constant(ir.VectorType(_INDEX, lanes), None))


def _zeros(lanes: int) -> Any:
    return ir.Constant(ir.VectorType(_FLOAT, lanes), None)


def _multiply_add(builder: Any, first: Any, second: Any, addend: Any) -> Any:
    flags = ("contract",)
    return builder.fadd(builder.fmul(first, second, flags=flags), addend, flags=flags)


def _in_blocks(builder: Any, width: Any, emit: Callable[[Any, int], None]) -> None:
    """Twice `LANES` at a time where the width allows: so many sums hide an addition's latency."""
    whole = builder.and_(width, WORD(-2 * LANES))
    with cgutils.for_range_slice(builder, WORD(0), whole, WORD(2 * LANES)) as (column, _):
        emit(column, 2 * LANES)
    with builder.if_then(builder.icmp_signed("<", whole, width)):
        emit(whole, LANES)


def _places_of_bits(builder: Any) -> Any:
    """For each byte, the places of its set bits."""
    places = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]
    numbers = [place for each in places for place in [*each, *[0] * 8][:8]]
    table = ir.Constant(ir.ArrayType(_PLACE, len(numbers)), numbers)
    if (known := builder.module.globals.get("places_of_bits")) is None:
        known = cgutils.global_constant(builder, "places_of_bits", table, linkage="linkonce_odr")
    return builder.bitcast(known, ir.VectorType(_PLACE, 8).as_pointer())


def _list_where(comparison: str) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        values, places = _arrays(context, builder, sig, args)
        count, table = cgutils.alloca_once_value(builder, WORD(0)), _places_of_bits(builder)
        lanes = SPARE_PLACES
        whole = builder.and_(values.nitems, WORD(-lanes))
        with cgutils.for_range_slice(builder, WORD(0), whole, WORD(lanes)) as (first, _):
            block = _load(builder, values, first, lanes)
            chosen = builder.fcmp_ordered(comparison, block, _zeros(lanes))
            bits = builder.zext(builder.bitcast(chosen, ir.IntType(lanes)), WORD)
            found = builder.load(builder.gep(table, [bits]), align=2)
            found = builder.add(found, _spread(builder, builder.trunc(first, _PLACE), lanes))
            _store(builder, found, places, builder.load(count))
            builder.store(builder.add(builder.load(count), builder.ctpop(bits)), count)
        with cgutils.for_range_slice(builder, whole, values.nitems, WORD(1)) as (place, _):
            value = builder.load(builder.gep(values.data, [place]))
            end = builder.gep(places.data, [builder.load(count)])
            builder.store(builder.trunc(place, _PLACE), end)
            chosen = builder.zext(builder.fcmp_ordered(comparison, value, _FLOAT(0)), WORD)
            builder.store(builder.add(builder.load(count), chosen), count)
        return builder.load(count)

    return types.int64(_VECTOR, _PLACES), emit


@register
def _list_nonzero(typing: Any, values: Any, places: Any) -> Any:
    return _list_where("!=")


@register
def _list_positive(typing: Any, values: Any, places: Any) -> Any:
    return _list_where(">")


def _place_and_value(builder: Any, values: Any, places: Any, index: Any, lanes: int) -> Any:
    place = builder.zext(builder.load(builder.gep(places.data, [index])), WORD)
    return place, _spread(builder, builder.load(builder.gep(values.data, [place])), lanes)


@register
def _sum_rows(typing: Any, out: Any, start: Any, matrix: Any, values: Any, places: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        out, start, matrix, values, places = _arrays(context, builder, sig, args)

        def block(column: Any, lanes: int) -> None:
            total = cgutils.alloca_once_value(builder, _load(builder, start, column, lanes))
            with cgutils.for_range(builder, places.nitems) as loop:
                place, value = _place_and_value(builder, values, places, loop.index, lanes)
                index = builder.add(builder.mul(place, out.nitems), column)
                row = _load(builder, matrix, index, lanes)
                builder.store(_multiply_add(builder, value, row, builder.load(total)), total)
            _store(builder, builder.load(total), out, column)

        _in_blocks(builder, out.nitems, block)

    return types.none(_VECTOR, _VECTOR, _VECTOR, _VECTOR, _PLACES), emit


@register
def _add_to_rows(typing: Any, matrix: Any, row: Any, values: Any, places: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        matrix, row, values, places = _arrays(context, builder, sig, args)

        def block(column: Any, lanes: int) -> None:
            part = _load(builder, row, column, lanes)
            with cgutils.for_range(builder, places.nitems) as loop:
                place, value = _place_and_value(builder, values, places, loop.index, lanes)
                index = builder.add(builder.mul(place, row.nitems), column)
                total = _multiply_add(builder, value, part, _load(builder, matrix, index, lanes))
                _store(builder, total, matrix, index)

        _in_blocks(builder, row.nitems, block)

    return types.none(_VECTOR, _VECTOR, _VECTOR, _PLACES), emit


def _where_positive(builder: Any, gate: Any, vector: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", gate, _zeros(LANES)), vector, _zeros(LANES))


@register
def _rectified_dot(typing: Any, values: Any, weights: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        values, weights = _arrays(context, builder, sig, args)
        sums = cgutils.alloca_once_value(builder, _zeros(LANES))
        with cgutils.for_range_slice(builder, WORD(0), values.nitems, WORD(LANES)) as (column, _):
            part, weight = (_load(builder, each, column, LANES) for each in (values, weights))
            part = _where_positive(builder, part, part)
            builder.store(_multiply_add(builder, part, weight, builder.load(sums)), sums)
        total = builder.load(sums)
        while (half := total.type.count // 2) > 0:
            picks = (list(range(half)), list(range(half, 2 * half)))
            masks = (ir.Constant(ir.VectorType(_INDEX, half), each) for each in picks)
            total = builder.fadd(*[builder.shuffle_vector(total, total, mask) for mask in masks])
        return builder.fpext(builder.extract_element(total, _INDEX(0)), ir.DoubleType())

    return types.float64(_VECTOR, _VECTOR), emit


@register
def _scale_where_positive(typing: Any, out: Any, values: Any, factor: Any, gate: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        out, values, factor, gate = _arrays(context, builder, sig, args)
        factors = _spread(builder, factor, LANES)
        with cgutils.for_range_slice(builder, WORD(0), out.nitems, WORD(LANES)) as (column, _):
            scaled = builder.fmul(_load(builder, values, column, LANES), factors)
            gates = _load(builder, gate, column, LANES)
            _store(builder, _where_positive(builder, gates, scaled), out, column)

    return types.none(_VECTOR, _VECTOR, types.float32, _VECTOR), emit


@register
def _add_scaled(typing: Any, out: Any, values: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        out, values, factor = _arrays(context, builder, sig, args)
        factors = _spread(builder, factor, LANES)
        with cgutils.for_range_slice(builder, WORD(0), out.nitems, WORD(LANES)) as (column, _):
            part, total = (_load(builder, each, column, LANES) for each in (values, out))
            _store(builder, _multiply_add(builder, part, factors, total), out, column)

    return types.none(_VECTOR, _VECTOR, types.float32), emit
