"""Checks of the plain arguments that many calls share."""

import operator
import os
from pathlib import Path
from typing import Any

import numpy as np

# In place of an action. Both are illegal, but what is no number is never a forfeit: it raises.
OUT_OF_RANGE, NO_NUMBER = -1, -2
_MAX_ACTION = 2**31


def is_whole(value: Any) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def action_number(action: Any) -> int:
    """An action as kernels take it. They would round a float to some other action."""
    try:
        number = operator.index(action)
    except TypeError:
        # Networks often give an array of one.
        if not (isinstance(action, np.ndarray) and action.size == 1 and is_whole(action.flat[0])):
            return NO_NUMBER
        number = int(action.flat[0])
    return number if 0 <= number < _MAX_ACTION else OUT_OF_RANGE


def whole_number(value: Any, what: str, least: int = 1) -> int:
    if not is_whole(value) or value < least:
        raise ValueError(f"{what} must be a whole number from {least} up, not {value!r}")
    return int(value)


def index_below(value: Any, count: int, what: str) -> int:
    """An index into `count` things. As in a list, a negative one counts from the end."""
    if not is_whole(value) or not -count <= value < count:
        raise ValueError(f"{what} is a number from 0 to {count - 1}, not {value!r}")
    return int(value) % count


def switch(value: Any, what: str) -> bool:
    """Any text would count as true, even "false"."""
    if not (value is None or isinstance(value, int | np.integer | np.bool_)):
        raise ValueError(f"{what} is True or False, not {value!r:.80}")
    return bool(value)


def path_from(value: Any, what: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise ValueError(f"{what} takes a path, not {value!r:.80}")
    return Path(value)
