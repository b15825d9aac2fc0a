"""A user's policy starts each schedule afresh, so that results do not depend on the workers."""

from __future__ import annotations

import copy
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from tablezoo.policies.base import remembers
from tablezoo.policies.names import Entrant


@contextmanager
def globals_kept() -> Iterator[None]:
    """Put back the global generators, which are seeded for policies that draw from them."""
    python, numpy = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)


class FreshInstances:
    """An entrant's `make`. With `copied`, the user's own object never plays, so it never learns."""

    def __init__(self, entrant: Entrant, copied: bool) -> None:
        self._given = self._playing = self._unplayed = entrant
        self._copied = copied
        if not copied and remembers(entrant.given):
            # Other seats must not inherit what it sees. If this fails, so will their copies.
            with suppress(Exception):
                self._unplayed = replace(entrant, given=copy.deepcopy(entrant.given))

    def __call__(self, seed: int, first: bool) -> Any:
        if not first:
            source = self._unplayed if remembers(self._given.given) else self._playing
            return source.instance(seed, first=False)
        random.seed(seed)
        np.random.seed(seed)
        if self._copied:
            self._playing = replace(self._given, given=copy.deepcopy(self._given.given))
        return self._playing.instance(seed)
