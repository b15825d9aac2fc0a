"""Entries and kernels: the two things that become machine code and are cached on disk."""

from __future__ import annotations

import gc
import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from types import FunctionType
from typing import Annotated, Any, Generic, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from .fingerprint import fingerprint
from .primitives import uncompiled_address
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
Flags = Annotated[NDArray[np.bool_], 1, np.dtype("bool")]
FlagTable = Annotated[NDArray[np.bool_], 2, np.dtype("bool")]
Mask = Annotated[NDArray[np.int8], 1, np.dtype("int8")]

# An entry's code is freed with its dispatcher, and programs hold only its address.
_loaded: dict[str, Any] = {}


def jit_is_off() -> bool:
    import numba

    return bool(numba.config.DISABLE_JIT)


def cache_root() -> Path:
    return Path(os.environ.get("TABLEZOO_CACHE") or user_cache_path("tablezoo", appauthor=False))


@cache
def _toolchain() -> str:
    import numba

    digest = hashlib.sha256(repr((numba.__version__, bool(numba.config.BOUNDSCHECK))).encode())
    digest.update(repr(sys.version_info[:2]).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


@cache
def _cache_is_writable(root: Path) -> bool:
    try:
        root.mkdir(parents=True, exist_ok=True)
        if os.access(root, os.W_OK):
            return True
    except OSError:
        pass
    print(
        f"tablezoo: cannot write to {root}, so every start compiles. "
        "Set TABLEZOO_CACHE to a writable folder.",
        file=sys.stderr,
    )
    return False


def _folder(name: str) -> Path:
    return cache_root() / _toolchain() / name


def _stand_in_source() -> str:
    """Numba files code under its source's path and date, which every reinstall would change."""
    path = _folder("source")
    path.parent.mkdir(exist_ok=True)
    with suppress(FileExistsError):
        path.touch(exist_ok=False)
    return str(path)


def _dispatcher(function: FunctionType, signature: Any, **options: Any) -> Any:
    import numba

    name = function.__qualname__
    if name not in _loaded:
        users_folder, collecting = numba.config.CACHE_DIR, gc.isenabled()
        numba.config.CACHE_DIR = str(_folder(name))
        try:
            cached = _cache_is_writable(cache_root())
            if cached:
                function.__code__ = function.__code__.replace(co_filename=_stand_in_source())
            dispatcher = numba.njit(cache=cached, _nrt=False, no_cfunc_wrapper=True, **options)(
                function
            )
        finally:
            numba.config.CACHE_DIR = users_folder
        # The compiler makes millions of objects that stay alive; collecting only slows it.
        gc.disable()
        try:
            dispatcher.compile(signature)
        finally:
            if collecting:
                gc.enable()
        dispatcher.disable_compile()
        _loaded[name] = dispatcher
    return _loaded[name]


def _name(rule: Rule) -> str:
    return f"{rule.function.__name__}_{fingerprint(rule)}"


def entry_addresses(entries: list[Rule], title: str) -> list[int]:
    """Compile a game's entries, or load them from the cache."""
    if jit_is_off():
        return [uncompiled_address(entry) for entry in entries]
    from .lowering import ENTRY_SIGNATURE
    from .pipeline import address_of, entry_function

    names = [f"entry_{_name(entry)}" for entry in entries]
    if not all(name in _loaded or any(_folder(name).glob("*/*.nbc")) for name in names):
        print(f"tablezoo: compiling {title}; later starts load it from disk.", file=sys.stderr)
    return [
        address_of(_dispatcher(entry_function(e, name), ENTRY_SIGNATURE, no_cpython_wrapper=True))
        for e, name in zip(entries, names, strict=True)
    ]


class Kernel(Generic[P, T]):
    """Compiled code that Python calls, with NumPy arrays. It cannot allocate."""

    def __init__(self, function: Callable[P, T], options: dict[str, Any]) -> None:
        self.uncompiled = function
        self._options = options

    @cached_property
    def compiled(self) -> Callable[P, T]:
        """The dispatcher itself, for hot paths."""
        if jit_is_off():
            return self.uncompiled
        from .pipeline import signature_of, translated

        rule = Rule(self.uncompiled)
        name = "_".join(["kernel", _name(rule), *sorted(self._options)])
        function = translated(rule.function, name)
        dispatcher: Callable[P, T] = _dispatcher(function, signature_of(rule), **self._options)
        return dispatcher

    @cached_property
    def unchecked(self) -> Callable[P, T]:
        """Skips the check of the arguments' types, which costs a microsecond for each NamedTuple.

        Pass only arrays that no user can reach: a wrong one would be read as if it were right.
        """
        dispatcher: Any = self.compiled
        if dispatcher is self.uncompiled:
            return self.uncompiled
        entry_point: Callable[P, T] = dispatcher.get_overload(dispatcher.signatures[0])
        return entry_point

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.compiled(*args, **kwargs)


def kernel(function: Callable[P, T]) -> Kernel[P, T]:
    """A kernel that releases the interpreter lock, so that threads can share a batch."""
    return Kernel(function, {"nogil": True})


def brief_kernel(function: Callable[P, T]) -> Kernel[P, T]:
    """A kernel that keeps the interpreter lock, so that no other thread meets a half-made move."""
    return Kernel(function, {})
