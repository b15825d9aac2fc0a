"""Match names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence


def tidy(name: str) -> str:
    """A name for display: composed accents, single spaces, and no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(letter for letter in spaced if unicodedata.category(letter)[0] != "C")


def fold(name: str) -> str:
    """A name for comparison: case, accents, spacing and the kind of dash or quote do not count."""
    letters = unicodedata.normalize("NFKD", tidy(name).casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\s_\u2010-\u2015-]+", " ", plain.replace("\u2019", "'")).strip()


def choices(name: str, valid: Iterable[str]) -> str:
    """The fix for an unknown name: the nearest valid one, and then all of them."""
    names = {fold(known): known for known in valid}
    close = difflib.get_close_matches(fold(name), names, n=1)
    guess = f"Did you mean {names[close[0]]!r}? " if close else ""
    return f"{guess}Choose from: {', '.join(names.values())}."


def index_of(name: str, names: Sequence[str], what: str) -> int:
    """Where a typed name stands among `names`, or a `ValueError` that lists them."""
    folded = [fold(known) for known in names]
    if fold(name) not in folded:
        raise ValueError(f"unknown {what} {name!r}. {choices(name, names)}")
    return folded.index(fold(name))
