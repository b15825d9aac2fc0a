"""What a game declares for the observations `actions` and `entities`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..compiler.records import Array, ArrayKind, Int32, Record, RecordKind, fields_of
from ..rules.core import MAX_LEGAL
from .layout import Layout

_OTHER_PARTS = ("position", "actions", "action_ids", "action_targets", "action_mask")


def tables_of(entities: type[Record]) -> dict[str, tuple[int, type[Record]]]:
    """The length and the row of each table."""
    tables = {}
    for name, field in fields_of(entities).items():
        kind = field.kind
        if not (isinstance(kind, ArrayKind) and isinstance(kind.item, RecordKind) and kind.length):
            raise TypeError(f"{entities.__name__}.{name} must be an array of records")
        if next(iter(kind.item.fields)) != "present":
            raise TypeError(f"the first field of {kind.item.record.__name__} must be `present`")
        if name in _OTHER_PARTS:
            raise TypeError(f"{entities.__name__}.{name} needs another name")
        tables[name] = kind.length, kind.item.record
    return tables


def first_entity(entities: type[Record], table: str) -> int:
    """Where a table starts when all are laid end to end. A target is this plus a row."""
    lengths = {name: length for name, (length, _) in tables_of(entities).items()}
    return sum(list(lengths.values())[: list(lengths).index(table)])


@dataclass(frozen=True, kw_only=True, eq=False)
class Facts:
    """All floats lie between -1 and 1, and every output comes zeroed."""

    position: type[Record]
    action: type[Record]
    max_actions: int
    """No decision may offer more, under any options or card set."""
    observe: Callable[[Any, Any, int, Any, Any, int], None]
    """`(state, cards, seat, position, rows, count)`. Off turn, `count` is 0."""
    entities: type[Record]
    observe_entities: Callable[[Any, Any, int, Any], None]
    max_targets: int
    find_targets: Callable[[Any, Any, int, Array[Int32]], None]
    """`(state, cards, action, targets)`. The targets come filled with -1."""
    revision: int = 1
    """Goes up whenever the position or the rows take other values, which checkpoints read."""

    def __post_init__(self) -> None:
        if not 1 <= self.max_actions <= MAX_LEGAL or self.max_targets < 1:
            raise TypeError(f"max_actions is from 1 to {MAX_LEGAL}, and max_targets at least 1")
        tables_of(self.entities)
        for record in (self.position, self.action, self.entities):
            Layout(record)
