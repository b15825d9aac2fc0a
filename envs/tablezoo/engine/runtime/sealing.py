"""Pickles of things whose arrays compiled code takes on trust."""

from __future__ import annotations

import copy
import hashlib
import pickle
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any, Self

from .internals import internals

_sealing = ContextVar("sealing", default=False)


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


def _origin(thing: Any) -> list[Any]:
    """What the sizes and meanings of its arrays follow from."""
    inside = internals(thing.game)
    return [*thing.game.describe().items(), inside.rules_key, inside.encoding.size]


def _unseal(content: bytes, checksum: bytes) -> Any:
    if _checksum(content) != checksum:
        raise ValueError("this pickle is damaged. Make it again, or keep games as replays.")
    thing, origin = pickle.loads(content)
    if _origin(thing) != origin:
        raise ValueError(
            f"this pickle is from another release or other rules of {thing.game.name}. "
            "Load it with those, or keep games as replays."
        )
    return thing


class Sealed:
    """For a class with a `game`. Its pickle has a checksum, and no copy is made in mid-step."""

    def _at_rest(self) -> AbstractContextManager[Any]:
        """Keeps other threads from stepping it."""
        return nullcontext()

    def __reduce_ex__(self, protocol: Any) -> Any:
        # One seal covers all that is inside it, which may lead back to this very object.
        if _sealing.get():
            return super().__reduce_ex__(protocol)
        import cloudpickle

        token = _sealing.set(True)
        try:
            with self._at_rest():
                content = cloudpickle.dumps((self, _origin(self)))
        finally:
            _sealing.reset(token)
        return _unseal, (content, _checksum(content))

    def __setstate__(self, state: Any) -> None:
        vars(self).update(state)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: Any) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        with self._at_rest():
            twin.__setstate__(copy.deepcopy(self.__getstate__(), memo))
        return twin
