"""Read users' files with a size limit, and write files so that a crash loses nothing."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def read_limited(path: str | os.PathLike[str], limit: int, what: str) -> bytes:
    try:
        with open(path, "rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise ValueError(
            f"{path}: cannot read this {what} ({error.strerror}). Check the path."
        ) from None
    if len(content) > limit:
        raise ValueError(
            f"{path}: a {what} is at most {limit / 1e6:g} MB, and this file is larger. "
            "Check that it is the right file."
        )
    return content


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Make an `OSError` in the block name `path`, and not some draft of it or nothing at all."""
    try:
        yield
    except OSError as error:
        blockers = [folder for folder in Path(path).parents if os.path.isfile(folder)]
        cause = f"{blockers[0]} is a file" if blockers else error.strerror or str(error)
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        fix = "Free some space" if full else "Choose another path"
        explained = type(error)(f"cannot write {path} ({cause}). {fix}.")
        explained.errno = error.errno
        raise explained from None


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path, which takes the place of `path` if the block succeeds."""
    target = Path(path)
    # The suffix stays, since libraries choose the file's type by it.
    draft = target.parent / f".{target.stem[:40]}.{secrets.token_hex(4)}{target.suffix}"
    with writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            with open(draft, "rb+") as file:
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
