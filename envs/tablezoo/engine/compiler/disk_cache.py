"""Machine code on disk: one checksummed file for each entry or kernel.

Processes share the folder without locks. A file's name is a hash of all that its content depends
on, it appears whole by a rename, and it is read whole before use. So the worst that another
process can do, by writing or deleting one, is to cost a compile.
"""

from __future__ import annotations

import ast
import hashlib
import os
import re
import sys
import time
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_DAY = 24 * 60 * 60
KEPT_DAYS = 30

# TABLEZOO_CACHE may name a folder with other things in it, so only such names are ever deleted.
_OUR_FILES = re.compile(r"(entry|kernel)_\w*-[0-9a-f]{24}\.(nbc|[0-9a-f]{8}\.tmp)")
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def cache_root() -> Path:
    return Path(os.environ.get("TABLEZOO_CACHE") or user_cache_path("tablezoo", appauthor=False))


def source_digest(folder: Path) -> str:
    """A hash of the Python code under a folder, without its comments, docstrings and layout."""
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.py")):
        tree = ast.parse((folder / name).read_bytes())
        _drop_docstrings(tree)
        digest.update(repr((name, ast.dump(tree, annotate_fields=False))).encode())
    return digest.hexdigest()


def _drop_docstrings(node: ast.AST) -> None:
    if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and (
        ast.get_docstring(node, clean=False) is not None
    ):
        del node.body[0]
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            _drop_docstrings(child)


def path_of(name: str, toolchain: str) -> Path:
    """Short and flat, because Windows refuses a path of more than 260 characters."""
    key = hashlib.sha256(f"{toolchain} {name}".encode()).hexdigest()[:24]
    return cache_root() / f"{name[:24]}-{key}.nbc"


def _checksum(path: Path, content: bytes) -> bytes:
    # With the name in it, sound code under another file's name is refused too.
    return hashlib.sha256(path.name.encode() + content).digest()


def read(path: Path) -> bytes | None:
    """What `write` stored, or None when the file is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    content = stored[_CHECKSUM_BYTES:]
    if stored[:_CHECKSUM_BYTES] != _checksum(path, content):
        return None
    # The date of a file is its last use. A read-only cache keeps its dates.
    with suppress(OSError):
        os.utime(path)
    return content


def write(path: Path, content: bytes) -> None:
    """Store a file, or say once why not. The caller has the code in memory either way."""
    # Not tempfile, whose files only their owner can read: another user may run a built image.
    draft = path.with_suffix(f".{uuid.uuid4().hex[:8]}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_checksum(path, content) + content)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        # Windows refuses to replace a file that another process has just written and is reading.
        if read(path) is None:
            _report_unwritable(path.parent)
    else:
        _prune(path.parent)


@cache
def _report_unwritable(root: Path) -> None:
    print(
        f"tablezoo: cannot write to {root}, so every start compiles what it lacks. "
        "Set TABLEZOO_CACHE to a writable folder.",
        file=sys.stderr,
    )


@cache
def _prune(root: Path) -> None:
    """Delete what no process, of any version, has loaded for a long time. Once in a process."""
    oldest = time.time() - KEPT_DAYS * _DAY
    with suppress(OSError):
        for path in root.iterdir():
            with suppress(OSError):
                if _OUR_FILES.fullmatch(path.name) and path.stat().st_mtime < oldest:
                    path.unlink()
