"""Send an entrant to a process that may not see this machine's files."""

from __future__ import annotations

import atexit
import functools
import hashlib
import importlib.util
import io
import pickle
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cloudpickle

from tablezoo.policies.flat_network import FlatPolicy
from tablezoo.policies.names import Entrant
from tablezoo.policies.sb3 import ModelPolicy


def _defining_module(entrant: Entrant) -> tuple[str, Path]:
    name = entrant.factory.partition(":")[0] if entrant.factory else type(entrant.given).__module__
    return name, Path(getattr(sys.modules.get(name), "__file__", None) or "")


def _module_source(entrant: Entrant) -> tuple[str, bytes] | None:
    """The name and text of the single file, if any, that defines a user's policy."""
    name, file = _defining_module(entrant)
    return (name, file.read_bytes()) if file.name == f"{name}.py" else None


def _provide(name: str, source: bytes) -> None:
    if name not in sys.modules and importlib.util.find_spec(name) is None:
        folder = tempfile.mkdtemp(prefix="tablezoo-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        Path(folder, f"{name}.py").write_bytes(source)
        sys.path.append(folder)


@dataclass(frozen=True)
class PackedEntrant:
    """A checkpoint travels as its weights, and a game with its card set."""

    name: str
    content: bytes
    module: tuple[str, bytes] | None

    def open(self) -> Entrant:
        if self.module:
            _provide(*self.module)
        try:
            entrant: Entrant = pickle.loads(self.content)
        except ImportError as error:
            raise ValueError(
                f"a worker cannot load {self.name}: {error}. Install it on every machine."
            ) from None
        return entrant


_Cached = type(functools.cache(len))


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        """A script's functions go by value, but cloudpickle would send its cached ones by name."""
        if type(thing) is _Cached and thing.__module__ == "__main__":
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def pack(entrant: Entrant) -> PackedEntrant:
    if _defining_module(entrant)[0] == "__main__":
        entrant = entrant.with_function()
    try:
        _Pickler(content := io.BytesIO()).dump(entrant)
    except Exception as error:
        raise ValueError(
            f"{entrant.name} cannot be sent to another process ({error}). Give it as "
            "module:factory from a file of its own, or pass workers=1 and move_limit=None."
        ) from None
    return PackedEntrant(entrant.name, content.getvalue(), _module_source(entrant))


def fingerprint(entrant: Entrant) -> str:
    """A hash of a policy's weights, or else of the file that defines it."""
    if entrant.bot is not None:
        content = entrant.bot.tobytes()
    elif isinstance(entrant.given, ModelPolicy | FlatPolicy):
        content = entrant.given.numbers()
    else:
        file = _defining_module(entrant)[1]
        content = file.read_bytes() if file.is_file() else b""
    return hashlib.sha256(content).hexdigest()[:16]


def torch_weights(entrant: Entrant) -> str | None:
    """A hash of the torch modules that a user's object is or holds, which its file cannot show."""
    if (torch := sys.modules.get("torch")) is None:
        return None
    parts = [entrant.given, *getattr(entrant.given, "__dict__", {}).values()]
    states = [part.state_dict() for part in parts if isinstance(part, torch.nn.Module)]
    tensors = [each for state in states for each in state.values() if torch.is_tensor(each)]
    tensors = [each for each in tensors if each.numel()]
    digest = hashlib.sha256()
    for tensor in tensors:
        digest.update(tensor.cpu().contiguous().view(-1).view(torch.uint8).numpy().tobytes())
    return digest.hexdigest()[:16] if tensors else None
