"""The `options` of an environment's `reset`."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..engine.compiler.machine_code import Flags


def read_reset_options(options: Any, *more_keys: str) -> Mapping[str, Any]:
    """An unknown key only warns, because PettingZoo's checker passes one."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise ValueError(f'options is a dict, such as {{"position": state}}, not {options!r:.80}')
    known = ("position", *more_keys)
    for key in options:
        if key not in known:
            warnings.warn(
                f"reset ignores {key!r}, and reads only {' and '.join(map(repr, known))}. "
                "Give a game's own options when you make the environment.",
                stacklevel=3,
            )
    return options


def positions_for(position: Any, rows: Flags) -> dict[int, Any]:
    """For the rows being reset, from one position or from a list that may hold None."""
    listed = position if isinstance(position, list | tuple) else [position] * len(rows)
    if len(listed) != len(rows):
        raise ValueError(f"give one position, or a list of {len(rows)}, not of {len(listed)}")
    return {row: listed[row] for row in np.flatnonzero(rows).tolist() if listed[row] is not None}
