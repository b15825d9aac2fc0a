"""Copies of a batch's observations, without writing their padding again at every step."""

from __future__ import annotations

import weakref
from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.declare.observations import Encoding, Observation


class Copier:
    """Like `Encoding.copy`, but it uses the memory of action rows again once nobody holds them.

    Nearly all rows are padding, and clearing new memory for them takes longer than playing.
    """

    def __init__(self) -> None:
        self._dropped: deque[tuple[NDArray[np.float32], NDArray[np.intp]]] = deque(maxlen=2)

    def __reduce__(self) -> tuple[Any, ...]:
        return Copier, ()

    def _blank(self, games: int, most: int, width: int) -> NDArray[np.float32]:
        if self._dropped:
            rows, used = self._dropped.pop()
            rows[used] = 0
            # A holder who changed the rows in place, say to normalise them, changed these too.
            if not rows[most - 1 :: most].any():
                return rows
        return np.zeros((games * most, width), np.float32)

    def copy(self, encoding: Encoding, observations: NDArray[np.float32]) -> Observation:
        if not encoding.parts:
            return observations.copy()
        parts = encoding.unpack(observations)
        source = parts["actions"]
        copies = {name: part if part is source else part.copy() for name, part in parts.items()}
        used = np.flatnonzero(copies["action_ids"] >= 0)
        rows = self._blank(*source.shape)
        rows[used] = source[np.divmod(used, source.shape[1])]
        # Every view and tensor that is made from this array keeps it alive.
        lent = np.frombuffer(rows.data, np.float32)
        weakref.finalize(lent, self._dropped.append, (rows, used))
        copies["actions"] = lent.reshape(source.shape)
        return copies
