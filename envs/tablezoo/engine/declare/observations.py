"""A game's named observations. Kernels write any of them into one row of floats."""

# The records below are annotated with local names, which postponed annotations could not find.
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiler.primitives import clear, fill
from ..compiler.records import FLOAT, Array, Int32, Record, RecordKind, fields_of
from ..compiler.rules import rule
from .facts import Facts, tables_of
from .layout import Layout

Observation = Any
"""An array for `flat`, and otherwise a dict of arrays."""

# Added to a seat, it asks for the position alone, as a central state holds it.
POSITION_ONLY = 8


@dataclass(frozen=True)
class Part:
    """One array of a dict observation. `high` is its greatest value, and the least is -1."""

    start: int
    shape: tuple[int, ...]
    columns: Layout | None = None
    high: int = 1

    @property
    def dtype(self) -> Any:
        return np.int32 if self.columns is None else np.float32

    def of(self, rows: NDArray[np.float32]) -> NDArray[Any]:
        length = self.shape[0] * (self.shape[1] if len(self.shape) > 1 else 1)
        part: NDArray[Any] = rows[..., self.start : self.start + length].view(self.dtype)
        return part.reshape(rows.shape[:-1] + self.shape)


class PackedActions(NamedTuple):
    """Rows without padding. Those of game i run from `starts[i]` up to `starts[i + 1]`."""

    actions: NDArray[np.float32]
    action_ids: NDArray[np.int32]
    starts: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Encoding:
    """How one named observation lies in its row. The position always comes first."""

    record: type[Record]
    write: Callable[[Any, Any, Any, int], int]
    """The game's entry. Its row must be zero, or as this entry last left it."""
    position_size: int
    parts: dict[str, Part] = field(default_factory=dict)

    @cached_property
    def size(self) -> int:
        return RecordKind(self.record).size // FLOAT.size

    def blank(self, *rows: int) -> NDArray[np.float32]:
        return np.zeros((*rows, self.size), np.float32)

    def unpack(self, rows: NDArray[np.float32]) -> Observation:
        """The observation in a row, or in each of several, as views."""
        return {name: part.of(rows) for name, part in self.parts.items()} if self.parts else rows

    def copy(self, rows: NDArray[np.float32]) -> Observation:
        """Like `unpack`, in new contiguous arrays."""
        if not self.parts:
            return rows.copy()
        parts = self.unpack(rows)
        # Most rows are padding, which is quicker made than read.
        used, actions = parts["action_ids"] >= 0, np.zeros(parts["actions"].shape, np.float32)
        actions[used] = parts["actions"][used]
        return {name: actions if name == "actions" else a.copy() for name, a in parts.items()}

    def packed(self, rows: NDArray[np.float32]) -> PackedActions:
        if not self.parts:
            raise ValueError('the flat observation has no rows. Load with observation="actions".')
        ids = self.parts["action_ids"].of(rows)
        used = ids >= 0
        starts = np.concatenate([[0], used.sum(axis=1).cumsum()])
        return PackedActions(self.parts["actions"].of(rows)[used], ids[used], starts)


def flat_encoding(records: tuple[Any, Any], vector: type[Record], observe: Any) -> Encoding:
    State: Any = records[0]
    Cards: Any = records[1]
    Vector: Any = vector

    @rule
    def observe_flat(state: State, cards: Cards, out: Vector, seat: int) -> int:
        clear(out)
        observe(state, cards, seat % POSITION_ONLY, out)
        return 0

    return Encoding(vector, observe_flat, Layout(vector).size)


def _start(record: type[Record], name: str) -> int:
    return fields_of(record)[name].offset // FLOAT.size


def actions_encoding(records: tuple[Any, Any], facts: Facts, num_actions: int) -> Encoding:
    State: Any = records[0]
    Cards: Any = records[1]
    Position: Any = facts.position
    Row: Any = facts.action
    most, observe = facts.max_actions, facts.observe

    class WithActions(Record):
        position: Position
        rows_in_use: Int32
        action_ids: Annotated[Array[Int32], most]
        actions: Annotated[Array[Row], most]

    @rule
    def observe_actions(state: State, cards: Cards, out: WithActions, seat: int) -> int:
        legal = state.core.legal
        count = legal.count if state.core.player == seat else 0
        assert count <= most, "a decision offers more than the game's max_actions"
        clear(out.position)
        if seat < POSITION_ONLY:
            # Clearing all the padding would take longer than the rest of a step.
            for index in range(min(out.rows_in_use, most)):
                clear(out.actions[index])
            out.rows_in_use = count
            fill(out.action_ids, -1)
            for index in range(count):
                out.action_ids[index] = legal.actions[index]
        observe(state, cards, seat % POSITION_ONLY, out.position, out.actions, count)
        return 0

    position, row = Layout(Position), Layout(Row)
    parts = {
        "position": Part(0, (position.size,), position),
        "actions": Part(_start(WithActions, "actions"), (most, row.size), row),
        "action_ids": Part(_start(WithActions, "action_ids"), (most,), high=num_actions - 1),
    }
    return Encoding(WithActions, observe_actions, position.size, parts)


def packed_facts(records: tuple[Any, Any], facts: Facts) -> Any:
    """The entry that compiled networks read: the position, and then a row for each legal action."""
    State: Any = records[0]
    Cards: Any = records[1]
    Position: Any = facts.position
    Row: Any = facts.action
    most, observe = facts.max_actions, facts.observe

    class Packed(Record):
        position: Position
        actions: Annotated[Array[Row], most]

    @rule
    def write_facts(state: State, cards: Cards, out: Packed, seat: int) -> int:
        count = state.core.legal.count if state.core.player == seat else 0
        assert count <= most, "a decision offers more than the game's max_actions"
        clear(out.position)
        for index in range(count):
            clear(out.actions[index])
        observe(state, cards, seat % POSITION_ONLY, out.position, out.actions, count)
        return 0

    return write_facts


def entities_encoding(records: tuple[Any, Any], facts: Facts, actions: Encoding) -> Encoding:
    State: Any = records[0]
    Cards: Any = records[1]
    WithActions: Any = actions.record
    Entities: Any = facts.entities
    most, each = facts.max_actions, facts.max_targets
    observe_actions, observe, find_targets = (
        actions.write,
        facts.observe_entities,
        facts.find_targets,
    )

    class WithEntities(Record):
        rest: WithActions
        action_targets: Annotated[Array[Array[Int32]], most, each]
        tables: Entities

    @rule
    def observe_entities(state: State, cards: Cards, out: WithEntities, seat: int) -> int:
        observe_actions(state, cards, out.rest, seat)
        if seat < POSITION_ONLY:
            clear(out.tables)
            observe(state, cards, seat, out.tables)
            for targets in out.action_targets:
                fill(targets, -1)
            # Not the ids just written: a user's thread may be editing those.
            actions = state.core.legal.actions
            for index in range(out.rest.rows_in_use):
                find_targets(state, cards, actions[index], out.action_targets[index])
        return 0

    parts, tables = dict(actions.parts), tables_of(Entities)
    for name, (length, row) in tables.items():
        start = _start(WithEntities, "tables") + _start(Entities, name)
        parts[name] = Part(start, (length, Layout(row).size), Layout(row))
    last = sum(length for length, _ in tables.values()) - 1
    parts["action_targets"] = Part(_start(WithEntities, "action_targets"), (most, each), high=last)
    return Encoding(WithEntities, observe_entities, actions.position_size, parts)
