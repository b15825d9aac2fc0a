import math
from collections import namedtuple
from enum import IntEnum
from types import ModuleType
from typing import Annotated, NamedTuple

import numba
import numpy as np
import pytest

from tablezoo.engine import kit
from tablezoo.engine.compiler import pipeline
from tablezoo.engine.compiler.fingerprint import fingerprint
from tablezoo.engine.compiler.machine_code import Bytes, Ints, jit_is_off, kernel
from tablezoo.engine.compiler.primitives import as_record, mix
from tablezoo.engine.compiler.records import size_of
from tablezoo.engine.kit import Array, Int8, Int16, Int64, Record, rule

compiled_only = pytest.mark.skipif(jit_is_off(), reason="the JIT is off")


class Suit(IntEnum):
    FOX = 1
    MOUSE = 2


class Seat(Record):
    small: Int8
    flags: Annotated[Array[bool], 3]
    weight: float


class Board(Record):
    seats: Annotated[Array[Seat], 2]
    grid: Annotated[Array[Array[Int16]], 2, 3]
    hands: Annotated[Array[kit.Pile], 2, 5]
    spare: Seat
    results: Annotated[Array[Int64], 12]


PATHS = kit.constant([[1, 2], [3, 4]])
WEIGHTS = (0.5, 1.5)
SUITS = (Suit.FOX, Suit.MOUSE)


@rule
def double(number: int) -> int:
    return 2 * number


@rule
def negate(number: int) -> int:
    return -number


BY_SUIT = kit.Switch({Suit.FOX: double, Suit.MOUSE: negate})


@rule
def divide(number: int, by: int = 3, exact: bool = False) -> tuple[int, bool]:
    return number // by, exact or number % by == 0


@kernel
def exercise(data: Bytes) -> None:
    board = as_record(Board, data)
    results = board.results
    board.seats[1].small = 100
    results[0] = board.seats[1].small * 3
    for index, seat in enumerate(board.seats):
        seat.flags[index] = True
        seat.weight = max(WEIGHTS[index], 1) + math.sqrt(4)
    kit.copy(board.spare, board.seats[1])
    kit.fill(board.grid[1], 7)
    results[1] = sum(board.grid[1]) + sum(board.spare.flags) + len(board.grid)
    for suit in SUITS:
        results[2] += BY_SUIT(suit, 5) * (suit in (Suit.FOX, 9)) + PATHS[suit - 1][1]
    results[3], whole = divide(-7)
    results[4] = divide(8, by=4)[0] + whole + min(4, 3, 9)
    results[5] = mix(-3, 2**62)
    results[6] = kit.bit_count(0b1011) * 100 + kit.lowest_bit(0b1000) + abs(-2) + int(2.7)
    numbers = kit.scratch_ints(4)
    numbers[3] = 9
    kit.tell("{} and {}", numbers[3], Suit.FOX)
    kit.tell_only(1, "nothing")
    kit.add_to_hand(board.hands[1], numbers[3], known=1)
    kit.copy(board.hands[0], board.hands[1])
    kit.clear(board.hands[1])
    results[7] = board.hands[0].slots[0].card + len(board.hands[0].slots)


def test_compiled_and_plain_python_write_the_same_bytes():
    compiled, plain = np.zeros((2, size_of(Board)), np.uint8)
    exercise(compiled)
    exercise.uncompiled(plain)
    assert compiled.tobytes() == plain.tobytes()
    board = Board.over(compiled)
    assert [board.results[i] for i in (0, 1, 2, 3, 4, 6, 7)] == [300, 24, 16, -3, 5, 307, 14]
    assert board.spare.weight == 3.5


def test_plain_python_refuses_overflow_bad_indices_and_misspelt_fields():
    board = kit.scratch(Board)
    with pytest.raises(OverflowError):
        board.spare.small = 128
    with pytest.raises(IndexError):
        board.seats[-1]
    with pytest.raises(AttributeError):
        board.spar = 1


@compiled_only
def test_a_float_is_not_passed_for_an_int():
    @kernel
    def halve(number: int) -> int:
        return double(number / 2)

    with pytest.raises(Exception, match="double takes int64 as 'number'"):
        halve(1)


@rule
def forever(number: int) -> int:
    return forever(number)


@compiled_only
def test_recursion_is_named():
    @kernel
    def begin(number: int) -> int:
        return forever(number)

    with pytest.raises(RecursionError, match="forever > forever"):
        begin(1)


def test_the_fingerprint_follows_callees_and_constants():
    def make(limit):
        @rule
        def callee() -> int:
            return limit

        @rule
        def caller() -> int:
            return callee()

        return caller

    assert fingerprint(make(1)) == fingerprint(make(1)) != fingerprint(make(2))


def reading(value):
    @rule
    def read():
        return value

    return read


def helper_adding(amount, **options):
    @numba.njit
    def inner(number):
        return number + amount

    return numba.njit(**options)(lambda number: inner(number))


def constant_rule(number):
    return rule(lambda: number)


Forward = namedtuple("Pair", "low high")
Backward = namedtuple("Pair", "high low")


@pytest.mark.parametrize(
    ("make", "before", "after"),
    [
        (np.int8, 1, 2),
        (np.float32, 1, 2),
        (np.bool_, True, False),
        (lambda kind: kind(1), np.int8, np.uint8),
        (np.dtype, "int8", "int16"),
        (bytes, b"a", b"b"),
        (complex, 1j, 2j),
        (lambda pair: pair(1, 2), Forward, Backward),
        (lambda pair: pair, Forward, Backward),
        (lambda function: function, math.floor, math.ceil),
        (lambda number: (constant_rule(number),), 1, 2),
        pytest.param(helper_adding, 1, 2, marks=compiled_only),
        pytest.param(lambda on: helper_adding(1, fastmath=on), False, True, marks=compiled_only),
    ],
)
def test_the_fingerprint_sees_the_content_of_a_value(make, before, after):
    first, again, edited = (fingerprint(reading(make(given))) for given in (before, before, after))
    assert first == again != edited


def test_the_fingerprint_sees_nested_code_and_the_names_of_arguments():
    assert fingerprint(rule(lambda: lambda: 1)) != fingerprint(rule(lambda: lambda: 2))
    assert fingerprint(rule(lambda a, b: a - b)) != fingerprint(rule(lambda b, a: b - a))


def test_the_fingerprint_sees_the_fields_of_a_named_tuple_argument():
    def taking(**fields):
        def function(arrays): ...

        function.__annotations__["arrays"] = NamedTuple("Arrays", list(fields.items()))
        return fingerprint(rule(function))

    assert taking(a=Bytes, b=Ints) == taking(a=Bytes, b=Ints)
    assert len({taking(a=Bytes, b=Ints), taking(b=Ints, a=Bytes), taking(a=Bytes, b=Bytes)}) == 3


@pytest.mark.parametrize("value", [[1], {1: 2}, object(), reading, np.array([None]), (1, [2])])
def test_the_fingerprint_refuses_what_it_cannot_hash(value):
    with pytest.raises(TypeError, match="read reads value, and the compile cache cannot tell"):
        fingerprint(reading(value))


def test_only_a_name_that_is_really_read_is_refused():
    module = ModuleType("settings")
    module.limit, module.weight = 3, [0.5]
    scope = {"settings": module, "weight": [0.5]}
    assert fingerprint(rule(eval("lambda seat: seat.weight + settings.limit", scope)))
    for name in ("weight", "settings.weight"):
        with pytest.raises(TypeError, match=f"reads {name},"):
            fingerprint(rule(eval(f"lambda: {name}[0]", scope)))


class Arrays(NamedTuple):
    source: Bytes
    target: Ints
    factor: int


@rule
def scale(arrays: Arrays, index: int) -> None:
    arrays.target[index] = arrays.factor * int(arrays.source[index])


def test_kernels_and_rules_take_named_tuples_of_arrays():
    @kernel
    def scale_all(arrays: Arrays) -> None:
        for index in range(len(arrays.source)):
            scale(arrays, index)

    arrays = Arrays(np.array([1, 200], np.uint8), np.zeros(2, np.int64), 3)
    scale_all(arrays)
    assert arrays.target.tolist() == [3, 600]


@pytest.mark.skipif(jit_is_off(), reason="the JIT is off")
def test_a_private_copy_of_a_rule_cannot_be_taken_for_the_rule():
    @rule
    def inner(number: int, unused: int) -> int:
        return number + 1

    @rule
    def outer(number: int) -> int:
        return inner(number, 0)

    with numba.core.compiler_lock.global_compiler_lock:
        module = pipeline._linked_with_callees(outer)._final_module
    defined = [function.name for function in module.functions if not function.is_declaration]
    assert len(defined) == 2 and pipeline._lowered(inner).fndesc.llvm_func_name not in defined
