"""Checks of the plain arguments that many calls share."""

from typing import Any

import numpy as np


def is_whole(value: Any) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def whole_number(value: Any, what: str, least: int = 1) -> int:
    if not is_whole(value) or value < least:
        raise ValueError(f"{what} must be a whole number from {least} up, not {value!r}")
    return int(value)


def index_below(value: Any, count: int, what: str) -> int:
    """An index into `count` things. As in a list, a negative one counts from the end."""
    if not is_whole(value) or not -count <= value < count:
        raise ValueError(f"{what} is a number from 0 to {count - 1}, not {value!r}")
    return int(value) % count
