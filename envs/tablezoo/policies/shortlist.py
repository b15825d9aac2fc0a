"""The few best-rated actions, among which search and the guided network choose."""

from typing import Annotated

from ..engine.compiler.machine_code import Bytes, Floats
from ..engine.compiler.primitives import as_record, enter
from ..engine.compiler.records import Array, Int16, Record
from ..engine.compiler.rules import rule
from ..engine.rules.core import MAX_FEATURES, MAX_LEGAL, Core
from ..engine.runtime.program import Entry, Program

MAX_SHORTLIST = 32
FEATURE_SPACE = MAX_LEGAL * MAX_FEATURES


class Shortlist(Record):
    """Indices into the legal actions, the best first."""

    count: Int16
    indices: Annotated[Array[Int16], MAX_SHORTLIST]


@rule
def list_best(scores: Floats, stride: int, count: int, length: int, shortlist: Shortlist) -> None:
    """List up to `length` of `count` actions, whose scores lie `stride` apart."""
    indices = shortlist.indices
    shortlist.count = 0
    for index in range(count):
        place = shortlist.count
        while place > 0 and scores[indices[place - 1] * stride] < scores[index * stride]:
            if place < length:
                indices[place] = indices[place - 1]
            place -= 1
        if place < length:
            indices[place] = index
            shortlist.count = min(shortlist.count + 1, length)


@rule
def make_shortlist(
    program: Bytes, state: Bytes, length: int, features: Floats, shortlist: Shortlist
) -> None:
    """Write every legal action's features, and list up to `length` of the best advised."""
    enter(program, Entry.DESCRIBE, state, features, 0)
    width, count = as_record(Program, program).feature_size, as_record(Core, state).legal.count
    list_best(features, width, count, length, shortlist)
