"""Entries and kernels: the two things that become machine code and are cached on disk.

An entry is a game's rule that kernels call by its address. A kernel is a function that Python
calls. Numba is imported inside functions here, because importing tablezoo must stay quick.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Annotated, Any, Generic, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from .fingerprint import fingerprint
from .rules import Rule

P = ParamSpec("P")
T = TypeVar("T")

# The contiguous NumPy arrays that kernels take; a "table" has two dimensions.
Bytes = Annotated[NDArray[np.uint8], 1, np.dtype("uint8")]
ByteTable = Annotated[NDArray[np.uint8], 2, np.dtype("uint8")]
Floats = Annotated[NDArray[np.float32], 1, np.dtype("float32")]
FloatTable = Annotated[NDArray[np.float32], 2, np.dtype("float32")]
Ints = Annotated[NDArray[np.int64], 1, np.dtype("int64")]
IntTable = Annotated[NDArray[np.int64], 2, np.dtype("int64")]
Shorts = Annotated[NDArray[np.int16], 1, np.dtype("int16")]
Flags = Annotated[NDArray[np.bool_], 1, np.dtype("bool")]
FlagTable = Annotated[NDArray[np.bool_], 2, np.dtype("bool")]
Mask = Annotated[NDArray[np.int8], 1, np.dtype("int8")]


def jit_is_off() -> bool:
    import numba

    return bool(numba.config.DISABLE_JIT)


def _name(rule: Rule) -> str:
    # Symbols are shared in a process: under one name, one game would run another's code.
    return f"{rule.function.__name__}_{fingerprint(rule)}"


@cache
def announce(title: str) -> None:
    print(f"tablezoo: compiling {title}; later starts load it from disk.", file=sys.stderr)


def entry_address(entry: Rule, title: str, quickly: bool = False) -> int:
    """Compile one of a game's entries, or load it from the cache."""
    from .dispatchers import address_of, dispatcher_of
    from .lowering import ENTRY_SIGNATURE
    from .pipeline import entry_function

    function, say = entry_function(entry, f"entry_{_name(entry)}"), partial(announce, title)
    return address_of(
        dispatcher_of(function, ENTRY_SIGNATURE, say, quickly, no_cpython_wrapper=True)
    )


def _engine_dispatcher(rule: Rule, options: dict[str, Any], quickly: bool = False) -> Any:
    from .dispatchers import dispatcher_of
    from .pipeline import for_numba, signature_of

    function = for_numba(rule.function, "_".join(["kernel", _name(rule), *sorted(options)]))
    say = partial(announce, "the engine")
    return dispatcher_of(function, signature_of(rule), say, quickly, **options)


def shared_address(rule: Rule) -> int:
    """Like a kernel, but other kernels call it, by its address."""
    from .dispatchers import address_of

    return address_of(_engine_dispatcher(rule, {"no_cpython_wrapper": True}))


class Kernel(Generic[P, T]):
    """Compiled code that Python calls, with NumPy arrays. It cannot allocate."""

    def __init__(self, function: Callable[P, T], brief: bool) -> None:
        self.uncompiled = function
        self._brief = brief

    @cached_property
    def compiled(self) -> Callable[P, T]:
        """The dispatcher itself, for hot paths."""
        if jit_is_off():
            return self.uncompiled
        options = {} if self._brief else {"nogil": True}
        dispatcher: Callable[P, T] = _engine_dispatcher(Rule(self.uncompiled), options, self._brief)
        return dispatcher

    @cached_property
    def unchecked(self) -> Callable[P, T]:
        """Skips the check of the arguments' types, which costs a microsecond for each NamedTuple.

        Pass only arrays that no user can reach: a wrong one would be read as if it were right.
        """
        if self.compiled is self.uncompiled:
            return self.uncompiled
        dispatcher: Any = self.compiled
        entry_point: Callable[P, T] = dispatcher.get_overload(dispatcher.signatures[0])
        return entry_point

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.compiled(*args, **kwargs)


def kernel(function: Callable[P, T]) -> Kernel[P, T]:
    """A kernel that releases the interpreter lock, so that threads can share a batch."""
    return Kernel(function, brief=False)


def brief_kernel(function: Callable[P, T]) -> Kernel[P, T]:
    """A kernel that keeps the interpreter lock, so that no other thread meets a half-made move."""
    return Kernel(function, brief=True)
