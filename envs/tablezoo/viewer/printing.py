"""Words on their way from and to a terminal or a page."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

from ..engine.runtime.endings import Recap
from ..engine.support.spelling import index_of

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Without control codes, by which a stranger's file could command a terminal."""
    return _CONTROLS.sub(" ", text)


def game_title(name: str) -> str:
    """Such as "Quest for Colors v1"."""
    words = re.sub(r"_|-(?=v\d+$)", " ", name).title()
    return re.sub(r"(?<=\w )(For|Of|The|And|V\d+)\b", lambda word: word[0].lower(), words)


def recap_lines(recap: Recap, names: Sequence[str], seat: int | None) -> list[str]:
    lines = [f"{recap.title(seat)}. {recap.reason}".rstrip()]
    for other, (name, score) in enumerate(zip(names, recap.scores, strict=True)):
        parts = ", ".join(f"{part} {each[other]}" for part, each in recap.parts if each[other])
        lines.append(f"  {name}{' (you)' * (other == seat)}: {score}{parts and f' ({parts})'}")
    return lines


def watch_command(path: Path) -> str:
    """The command that opens a replay, quoted for this system's shell."""
    name = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
    words = ["tablezoo", "replay", name]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def find_seat(seat: int | str, players: int, roles: Sequence[str]) -> int:
    """A seat from its number, or from the saint, hero or faction that it plays."""
    if isinstance(seat, str) and roles:
        return index_of(seat, roles, "role at this table")
    if isinstance(seat, str) or not 0 <= seat < players:
        raise ValueError(f"a seat is a number from 0 to {players - 1}, not {seat!r}")
    return seat
