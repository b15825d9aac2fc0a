"""The few actions that the script likes best. Search and networks choose among these."""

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
    """Indices into the legal actions, the best advised first."""

    count: Int16
    indices: Annotated[Array[Int16], MAX_SHORTLIST]


@rule
def make_shortlist(
    program: Bytes, state: Bytes, length: int, features: Floats, shortlist: Shortlist
) -> None:
    """Write every legal action's features, and list up to `length` of the actions."""
    width = as_record(Program, program).feature_size
    enter(program, Entry.DESCRIBE, state, features, 0)
    indices = shortlist.indices
    shortlist.count = 0
    for index in range(as_record(Core, state).legal.count):
        place = shortlist.count
        while place > 0 and features[indices[place - 1] * width] < features[index * width]:
            if place < length:
                indices[place] = indices[place - 1]
            place -= 1
        if place < length:
            indices[place] = index
            shortlist.count = min(shortlist.count + 1, length)
