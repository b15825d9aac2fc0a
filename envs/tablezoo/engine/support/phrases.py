"""Counts and lists as people read them."""

from collections.abc import Iterable, Sequence


def counted(count: int, thing: str) -> str:
    """Such as "1 card" or "2 cards"."""
    return f"{count} {thing}{'' if count == 1 else 's'}"


def tallied(copies: Iterable[tuple[str, int]]) -> str:
    """Names with their copies, such as "Sword, Boot x2", or "none"."""
    return ", ".join(name + f" x{count}" * (count > 1) for name, count in copies if count) or "none"


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it keeps the capitals that follow."""
    return words[:1].upper() + words[1:]


def listed(things: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(things[:-1]), *things[-1:])))


def sentence(words: str) -> str:
    """With a full stop, unless it is empty or has one."""
    words = " ".join(words.split())
    return words if words[-1:] in ".!?" else f"{words}."
