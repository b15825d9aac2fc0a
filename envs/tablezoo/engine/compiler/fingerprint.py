"""Hash everything that a rule's machine code depends on.

Numba's own cache misses an edit to a callee in another file. This follows the names that the
bytecode uses, so an edit recompiles exactly the entries that can reach it. Numba freezes the
value of a global into the code, so a value that cannot be hashed by content is refused.
"""

from __future__ import annotations

import dis
import hashlib
from collections.abc import Iterator
from enum import Enum, EnumMeta
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, get_args, get_type_hints

import numpy as np

from .records import Record, RecordKind, Reference, describe
from .rules import Primitive, Rule, Switch

# Numba has its own code for what these modules hold, and their versions are part of the cache key.
LIBRARIES = ("math", "numpy")
_KNOWN_BY_NAME = (*LIBRARIES, "builtins", "cmath", "_operator", "numba")


class _UnhashableError(Exception):
    pass


def used_names(namespace: Any, function: FunctionType) -> dict[str, Any]:
    """The part of a module's namespace that the function may use."""
    names = (name for code in _with_nested(function.__code__) for name in code.co_names)
    return {name: namespace[name] for name in names if name in namespace}


def fingerprint(root: Rule) -> str:
    """A hash of the rule and of all that it calls, wherever those are defined."""
    digest = hashlib.sha256()
    order: list[Any] = [root]
    position = {root: 0}
    for current in order:
        own, callees = _own_digest(current)
        for callee in callees:
            if position.setdefault(callee, len(order)) == len(order):
                order.append(callee)
        digest.update(own + repr([position[callee] for callee in callees]).encode())
    return digest.hexdigest()[:20]


@cache
def _own_digest(owner: Any) -> tuple[bytes, list[Any]]:
    """The hash of one rule or `@njit` helper without its callees, and those callees."""
    if isinstance(owner, Rule):
        function = owner.function
        hints = get_type_hints(function, include_extras=True).values()
        declared: Any = [_hint_content(hint) for hint in hints]
    else:
        function = owner.py_func
        fixed_signatures = [] if owner._can_compile else owner.nopython_signatures
        options = sorted(map(repr, owner.targetoptions.items()))
        # Stored code imports a helper's module, though never a rule's.
        declared = function.__module__, options, owner.locals, fixed_signatures
    code = function.__code__
    callees: list[Any] = []

    def named(path: tuple[str, ...], value: Any, modules: tuple[ModuleType, ...] = ()) -> Any:
        if isinstance(value, ModuleType):
            if _package(value.__name__) in LIBRARIES or value in modules:
                return value.__name__
            members = used_names(vars(value), function).items()
            return [(name, named((*path, name), v, (*modules, value))) for name, v in members]
        try:
            return _content(value, callees)
        except _UnhashableError as error:
            # Bytecode lists globals and fields together, so this may be only a field's namesake.
            if path and not _reads(code, path):
                return "unused"
            raise TypeError(
                f"{function.__qualname__} reads {'.'.join(path) or 'a default argument'}, and "
                f"the compile cache cannot tell when a {error} changes: use numbers, tuples, "
                "constant(...) or a @rule"
            ) from None

    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    parts = (
        _content(code, callees),
        named((), (function.__defaults__, tuple((function.__kwdefaults__ or {}).items()))),
        declared,
        [(k, named((k,), v)) for k, v in used_names(function.__globals__, function).items()],
        [named((name,), cell.cell_contents) for name, cell in cells],
    )
    return hashlib.sha256(repr(parts).encode()).digest(), callees


def _content(value: Any, callees: list[Any]) -> Any:
    """Plain data whose repr changes with the value. Functions to follow are added to `callees`."""
    if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
        return type(value).__name__, str(value.dtype), value.shape, value.tobytes()
    if value is None or value is ... or isinstance(value, int | float | complex | str | bytes):
        return repr(value)
    if isinstance(value, Rule) or _is_njit_helper(value):
        callees.append(value)
        return "callee"
    if isinstance(value, tuple):
        return getattr(value, "_fields", None), [_content(item, callees) for item in value]
    if isinstance(value, Switch):
        return [(key, _content(case, callees)) for key, case in value.cases.items()]
    if isinstance(value, Primitive):
        return value.function.__name__
    if isinstance(value, Reference):
        return describe(value._kind), bytes(value._bytes)
    if isinstance(value, CodeType):
        # A call by keyword depends on the names of the arguments.
        arguments = value.co_varnames[: value.co_argcount + value.co_kwonlyargcount]
        constants = _content(value.co_consts, callees)
        return value.co_code, value.co_exceptiontable, value.co_names, arguments, constants
    if isinstance(value, frozenset):
        return sorted(repr(_content(item, callees)) for item in value)
    if isinstance(value, Enum):
        return repr(value)
    if isinstance(value, EnumMeta):
        return repr(dict(value.__members__))
    if isinstance(value, type) and issubclass(value, Record | BaseException):
        return _hint_content(value)
    if is_named_tuple_class(value):
        return _hint_content(value), _content(tuple(value._field_defaults.items()), callees)
    if isinstance(value, np.dtype) or type(value).__module__.startswith("numba.core.types."):
        return repr(value)
    if isinstance(value, np.ufunc):
        return "numpy", value.__name__
    module = getattr(value, "__module__", None) or ""
    if _package(module) in _KNOWN_BY_NAME and hasattr(value, "__qualname__"):
        return module, value.__qualname__
    raise _UnhashableError(type(value).__name__)


def _hint_content(hint: Any) -> Any:
    if inner := get_args(hint):
        return repr(hint), [_hint_content(part) for part in inner]
    if isinstance(hint, type) and issubclass(hint, Record):
        return describe(RecordKind(hint))
    if is_named_tuple_class(hint):
        # Stored code names the class by its module, so the repr is part of the hash too.
        fields = get_type_hints(hint, include_extras=True)
        return repr(hint), [(name, _hint_content(fields.get(name))) for name in hint._fields]
    return repr(hint)


def is_named_tuple_class(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields")


def _is_njit_helper(value: Any) -> bool:
    # Asked by name, because importing tablezoo must not import Numba.
    return _package(type(value).__module__) == "numba" and hasattr(value, "py_func")


def _package(module_name: str) -> str:
    return module_name.partition(".")[0]


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)


def _reads(code: CodeType, path: tuple[str, ...]) -> bool:
    """Whether the code loads this dotted name. Too slow to ask about every name at each start."""
    loaded: list[list[str]] = []
    for part in _with_nested(code):
        dotted: list[str] = []
        for instruction in dis.get_instructions(part):
            if instruction.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
                loaded.append(dotted := [instruction.argval])
            elif instruction.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                dotted.append(instruction.argval)
            elif instruction.opname != "EXTENDED_ARG":
                dotted = []
    return any(tuple(dotted[: len(path)]) == path[: len(dotted)] for dotted in loaded)
