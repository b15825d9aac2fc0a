"""Teach Numba our records and arrays.

A record is a pointer and a field is a load at a known offset. Every integer reads as int64, so
compiled arithmetic agrees with Python's, and the IR is far smaller than for NumPy records.
"""

from __future__ import annotations

import operator
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import (
    RefType,
    iternext_impl,
    lower_builtin,
    lower_constant,
    lower_getattr_generic,
    lower_setattr_generic,
)
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import models, register_model, typeof_impl

from .records import BOOL, FLOAT, Array, ArrayKind, Kind, Record, RecordKind, Scalar, describe

# LLVM's types. A word is the 64-bit integer in which rules do all whole-number arithmetic.
BYTE, WORD = ir.IntType(8), ir.IntType(64)
POINTER = BYTE.as_pointer()


class RecordType(types.Type):
    def __init__(self, record: type[Record]) -> None:
        self.kind = RecordKind(record)
        super().__init__(f"{record.__module__}.{record.__qualname__}")

    @property
    def key(self) -> Any:
        return self.kind


class OpenRecordType(RecordType):
    """A record that ends in an array of open length, which travels beside the pointer."""


class RecordClassType(types.Dummy):
    def __init__(self, record: type[Record]) -> None:
        self.record = record
        super().__init__(f"class {record.__qualname__}")

    @property
    def key(self) -> Any:
        return self.record


class ArrayType(types.IterableType):
    def __init__(self, item: Kind) -> None:
        self.item = item
        name = item.record.__qualname__ if isinstance(item, RecordKind) else describe(item)
        super().__init__(f"Array[{name}]")

    @property
    def key(self) -> Any:
        return self.item

    @property
    def iterator_type(self) -> ArrayIteratorType:
        return ArrayIteratorType(self)


class ArrayIteratorType(types.SimpleIteratorType):
    def __init__(self, array: ArrayType) -> None:
        self.array = array
        super().__init__(f"iter({array})", type_of(array.item))

    @property
    def key(self) -> Any:
        return self.array


def type_of(kind: Kind) -> Any:
    if isinstance(kind, Scalar):
        return {BOOL: types.boolean, FLOAT: types.float64}.get(kind, types.int64)
    if isinstance(kind, ArrayKind):
        return ArrayType(kind.item)
    return (OpenRecordType if kind.open_item else RecordType)(kind.record)


register_model(RecordType)(models.OpaqueModel)
register_model(RecordClassType)(models.OpaqueModel)


@register_model(ArrayType)
@register_model(OpenRecordType)
class _PointerWithLengthModel(models.StructModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        members = [("data", types.voidptr), ("length", types.int64)]
        super().__init__(manager, numba_type, members)


@register_model(ArrayIteratorType)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator: Any) -> None:
        members = [("array", iterator.array), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, iterator, members)


def pointer_with_length(builder: Any, data: Any, length: Any) -> Any:
    return cgutils.pack_struct(builder, [builder.bitcast(data, POINTER), length])


def data_and_length(builder: Any, reference_type: Any, value: Any) -> tuple[Any, Any]:
    if type(reference_type) is RecordType:
        return value, WORD(0)
    return builder.extract_value(value, 0), builder.extract_value(value, 1)


def _stored_type(kind: Scalar) -> Any:
    return ir.FloatType() if kind == FLOAT else ir.IntType(8 * kind.size)


def load(builder: Any, kind: Kind, address: Any, open_length: Any = None) -> Any:
    if isinstance(kind, Scalar):
        value = builder.load(builder.bitcast(address, _stored_type(kind).as_pointer()))
        if kind == BOOL:
            return builder.icmp_unsigned("!=", value, BYTE(0))
        if kind == FLOAT:
            return builder.fpext(value, ir.DoubleType())
        return builder.sext(value, WORD)
    if isinstance(kind, RecordKind) and not kind.open_item:
        return address
    return pointer_with_length(
        builder, address, open_length if kind.length is None else WORD(kind.length)
    )


def store(context: Any, builder: Any, kind: Any, address: Any, value: Any, name: str) -> None:
    stored_type = _stored_type(kind)
    if kind == BOOL:
        stored = builder.zext(value, BYTE)
    elif kind == FLOAT:
        stored = builder.fptrunc(value, stored_type)
    else:
        stored = builder.trunc(value, stored_type)
        if numba.config.BOUNDSCHECK:
            lost = builder.icmp_signed("!=", builder.sext(stored, WORD), value)
            raise_if(context, builder, lost, OverflowError, f"a value does not fit in {name}")
    builder.store(stored, builder.bitcast(address, stored_type.as_pointer()))


def raise_if(context: Any, builder: Any, condition: Any, error: type, message: str) -> None:
    with builder.if_then(condition, likely=False):
        context.call_conv.return_user_exc(builder, error, (message,))


def item_address(builder: Any, item: Kind, data: Any, index: Any) -> Any:
    return builder.gep(data, [builder.mul(index, WORD(item.size))], inbounds=True)


def fits(value_type: Any, target_type: Any) -> bool:
    """Whether a value may be stored or passed. Numba alone would truncate a float silently."""
    if target_type == types.float64:
        return isinstance(value_type, types.Number | types.Boolean)
    if target_type in (types.int64, types.boolean):
        return isinstance(value_type, types.Integer | types.Boolean)
    return bool(types.unliteral(value_type) == target_type)


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        field = record.kind.fields.get(name)
        return type_of(field.kind) if field else None


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: RecordType, value: Any, name: str) -> Any:
    field = record.kind.fields[name]
    data, length = data_and_length(builder, record, value)
    return load(builder, field.kind, builder.gep(data, [WORD(field.offset)], inbounds=True), length)


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    record, value_type = sig.args
    field = record.kind.fields[name]
    if not isinstance(field.kind, Scalar):
        raise numba.TypingError(f"cannot assign {record}.{name}: use copy(target, source)")
    data, _ = data_and_length(builder, record, args[0])
    value = context.cast(builder, args[1], value_type, type_of(field.kind))
    address = builder.gep(data, [WORD(field.offset)], inbounds=True)
    store(context, builder, field.kind, address, value, f"{record}.{name}")


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if isinstance(args[0], ArrayType) and fits(args[1], types.int64):
            return signature(type_of(args[0].item), args[0], types.int64)
        return None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        array, index, value = args
        if isinstance(array, ArrayType) and isinstance(array.item, Scalar):
            item = type_of(array.item)
            if fits(index, types.int64) and fits(value, item):
                return signature(types.none, array, types.int64, item)
        return None


@infer_global(len)
class _Len(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        return signature(types.int64, *args) if isinstance(args[0], ArrayType) else None


def _checked_address(context: Any, builder: Any, array: ArrayType, value: Any, index: Any) -> Any:
    data, length = data_and_length(builder, array, value)
    if numba.config.BOUNDSCHECK:
        outside = builder.icmp_unsigned(">=", index, length)
        where = context.active_code_library.name
        raise_if(context, builder, outside, IndexError, f"index outside an {array} in {where}")
    return item_address(builder, array.item, data, index)


@lower_builtin(operator.getitem, ArrayType, types.Integer)
def _get_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array = sig.args[0]
    return load(builder, array.item, _checked_address(context, builder, array, *args))


@lower_builtin(operator.setitem, ArrayType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array = sig.args[0]
    address = _checked_address(context, builder, array, *args[:2])
    where = f"an {array} in {context.active_code_library.name}"
    store(context, builder, array.item, address, args[2], where)
    return context.get_dummy_value()


@lower_builtin(len, ArrayType)
def _length(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.extract_value(args[0], 1)


@lower_builtin("getiter", ArrayType)
def _iterate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return cgutils.pack_struct(builder, [args[0], cgutils.alloca_once_value(builder, WORD(0))])


@lower_builtin("iternext", ArrayIteratorType)
@iternext_impl(RefType.UNTRACKED)
def _next_item(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    array = sig.args[0].array
    data, length = data_and_length(builder, array, builder.extract_value(args[0], 0))
    counter = builder.extract_value(args[0], 1)
    index = builder.load(counter)
    valid = builder.icmp_signed("<", index, length)
    result.set_valid(valid)
    with builder.if_then(valid):
        result.yield_(load(builder, array.item, item_address(builder, array.item, data, index)))
        builder.store(builder.add(index, WORD(1), flags=["nsw"]), counter)


@typeof_impl.register(type(Record))
def _type_of_record_class(record: type[Record], context: Any) -> Any:
    return RecordClassType(record)


@lower_constant(RecordClassType)
def _record_class(context: Any, builder: Any, record_type: Any, record: Any) -> Any:
    return context.get_dummy_value()


@typeof_impl.register(Array)
def _type_of_constant(table: Array[Any], context: Any) -> Any:
    return ArrayType(table._kind.item)


@lower_constant(ArrayType)
def _constant_array(context: Any, builder: Any, array: ArrayType, table: Array[Any]) -> Any:
    content = cgutils.make_bytearray(bytes(table._bytes))
    stored = cgutils.global_constant(builder, ".table", content)
    stored.align = 8
    return pointer_with_length(builder, stored, WORD(len(table)))
