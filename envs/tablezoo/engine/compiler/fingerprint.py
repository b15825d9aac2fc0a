"""Hash everything that a rule's machine code depends on.

Numba's own cache misses an edit to a callee in another file. This follows the names that the
bytecode uses, so an edit recompiles exactly the entries that can reach it.
"""

from __future__ import annotations

import hashlib
from enum import EnumMeta
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, get_args, get_type_hints

import numpy as np

from .records import Record, RecordKind, Reference, describe
from .rules import Primitive, Rule, Switch

LIBRARIES = ("math", "numpy")


def names_in(namespace: Any, function: FunctionType) -> dict[str, Any]:
    """The part of a module's namespace that the function may use."""
    return {name: namespace[name] for name in function.__code__.co_names if name in namespace}


def members_of(hint: Any) -> dict[str, Any]:
    """The annotations of a `NamedTuple` class, in which kernels take several arrays at once."""
    named = isinstance(hint, type) and issubclass(hint, tuple) and hasattr(hint, "_fields")
    return get_type_hints(hint, include_extras=True) if named else {}


def fingerprint(root: Rule) -> str:
    digest = hashlib.sha256()
    order, position = [root], {root: 0}
    for current in order:
        own, callees = _own_digest(current)
        for callee in callees:
            if position.setdefault(callee, len(order)) == len(order):
                order.append(callee)
        digest.update(own + repr([position[callee] for callee in callees]).encode())
    return digest.hexdigest()[:20]


@cache
def _own_digest(rule: Rule) -> tuple[bytes, list[Rule]]:
    function, callees = rule.function, []
    code = function.__code__

    def words(value: Any) -> Any:
        if isinstance(value, Rule):
            callees.append(value)
            return "rule"
        if isinstance(value, Switch):
            return [(key, words(case)) for key, case in value.cases.items()]
        if isinstance(value, ModuleType) and value.__name__ not in LIBRARIES:
            used = names_in(vars(value), function).items()
            return [(name, words(v)) for name, v in used if not isinstance(v, ModuleType)]
        return _data_words(value)

    hints = get_type_hints(function, include_extras=True).values()
    parts = (
        function.__module__,  # Numba imports it again when it loads the cached code
        code.co_code,
        code.co_names,
        _data_words(code.co_consts),
        _data_words(function.__defaults__),
        [_hint_words(hint) for hint in hints],
        [(name, words(value)) for name, value in names_in(function.__globals__, function).items()],
        [words(cell.cell_contents) for cell in function.__closure__ or ()],
    )
    return hashlib.sha256(repr(parts).encode()).digest(), callees


def _hint_words(hint: Any) -> Any:
    if inner := get_args(hint):
        return repr(hint), [_hint_words(part) for part in inner]
    return _data_words(hint)


def _data_words(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_data_words(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    if isinstance(value, EnumMeta):
        return repr(dict(value.__members__))
    if isinstance(value, type) and issubclass(value, Record):
        return describe(RecordKind(value))
    if members := members_of(value):
        # Numba's cache pickles the class by its name.
        return repr(value), [(name, _hint_words(hint)) for name, hint in members.items()]
    if isinstance(value, Reference):
        return describe(value._kind), bytes(value._bytes)
    if isinstance(value, np.ndarray):
        return str(value.dtype), value.shape, value.tobytes()
    if isinstance(value, Primitive):
        return value.function.__name__
    if value is None or isinstance(value, int | float | str):
        return repr(value)
    # Compiled code cannot read anything else, and a repr might hold an address.
    return getattr(value, "__name__", type(value).__name__)
