"""A potential's fitted weights: a TOML file of named numbers, read into a NamedTuple for rules."""

import math
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

W = TypeVar("W", bound=tuple[Any, ...])


def read_weights(kind: type[W], path: Path) -> W:
    """Each field of `kind` is a float, another such NamedTuple, or a tuple of floats.

    The last two are tables in the file. A tuple takes its table's values in their order.
    """
    try:
        return weights_from(kind, tomllib.loads(path.read_text(encoding="utf-8")))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def weights_from(kind: type[W], table: Mapping[str, Any]) -> W:
    weights: W = _convert(kind, table, "the file")
    return weights


def _convert(kind: Any, value: Any, name: str) -> Any:
    if kind is float:
        if type(value) not in (int, float) or not math.isfinite(value):
            raise ValueError(f"{name} must be a number, not {value!r}.")
        return float(value)
    if parts := get_args(kind):
        if not isinstance(value, Mapping) or len(value) != len(parts):
            raise ValueError(f"{name} must be a table of {len(parts)} numbers.")
        return tuple(_convert(float, number, key) for key, number in value.items())
    fields = get_type_hints(kind)
    if not isinstance(value, Mapping) or set(value) != set(fields):
        raise ValueError(f"{name} must have exactly these keys: {', '.join(fields)}.")
    return kind(*(_convert(part, value[key], key) for key, part in fields.items()))
