"""Numba dispatchers that keep their machine code in `disk_cache`. Uses Numba's private classes.

Numba's own cache is placed by a global setting, needs a writable folder even to read, expires
with the date of a source file, and runs whatever bytes it finds.
"""

from __future__ import annotations

import gc
import pickle
import sys
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from . import disk_cache
from .passes import QuickCompiler

# Machine code is freed with its dispatcher, and programs hold only its address.
_loaded: dict[str, Any] = {}


@cache
def _toolchain() -> str:
    """All that shapes machine code besides the rules themselves."""
    versions = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__
    settings = bool(numba.config.BOUNDSCHECK), repr(numba.config.OPT)
    system_and_cpu = cpu_target.target_context.codegen().magic_tuple()
    glue = disk_cache.source_digest(Path(__file__).parent)
    return repr((versions, settings, system_and_cpu, glue))


class _StoredCode(NullCache):
    """What a dispatcher asks before it compiles, and tells afterwards."""

    def __init__(self, name: str, before_compiling: Callable[[], None]) -> None:
        self._name, self._before_compiling = name, before_compiling
        self._path = disk_cache.path_of(name, _toolchain())

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        if parts := self._stored_parts(signature):
            return CompileResult._rebuild(context, *parts)
        self._before_compiling()
        return None

    def _stored_parts(self, signature: Any) -> Any:
        if (content := disk_cache.read(self._path)) is None:
            return None
        try:
            stored_signature, parts = pickle.loads(content)
        except (ImportError, AttributeError):
            return None  # It names a class that has moved.
        # A NamedTuple that is declared inside a function comes back as another class.
        return parts if stored_signature.args == signature.args else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            message = f"{self._name} reads a large global array, so every start compiles it"
            warnings.warn(f"{message}: use constant(...)", stacklevel=1)
        else:
            disk_cache.write(self._path, serialize.dumps((signature, result._reduce())))


def dispatcher_of(
    function: FunctionType,
    signature: Any,
    before_compiling: Callable[[], None],
    quickly: bool,
    **options: Any,
) -> Any:
    """Load the function's machine code, or compile and store it. Its name must identify it."""
    name = function.__qualname__
    if quickly:
        options["pipeline_class"] = QuickCompiler
    # Numba's own lock, since a second one could be taken in the opposite order.
    with global_compiler_lock:
        if name not in _loaded:
            # Without the runtime (NRT) nothing is allocated and no reference is counted.
            dispatcher = numba.njit(_nrt=False, no_cfunc_wrapper=True, **options)(function)
            dispatcher._cache = _StoredCode(name, before_compiling)
            # The compiler makes millions of objects that stay alive; collecting only slows it.
            collecting = gc.isenabled()
            gc.disable()
            try:
                dispatcher.compile(signature)
            finally:
                if collecting:
                    gc.enable()
            dispatcher.disable_compile()
            _loaded[name] = dispatcher
        return _loaded[name]


def address_of(dispatcher: Any) -> int:
    (result,) = dispatcher.overloads.values()
    with global_compiler_lock:
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))
