"""Put actions, prompts and events into words.

Compiled rules say nothing. To narrate a step, its rules run again as Python while we listen.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..compiler.primitives import listener
from ..declare.spec import GameSpec, Scene

_PLACEHOLDER = re.compile(r"\{(\w*)\}")


@dataclass(frozen=True)
class Event:
    """Something that happened, and the seats that saw it (None: all of them)."""

    text: str
    seats: tuple[int, ...] | None = None

    def seen_by(self, seat: int | None) -> bool:
        """A seat of None sees everything."""
        return seat is None or self.seats is None or seat in self.seats


def agent_name(seat: int) -> str:
    return f"player_{seat}"


def phrase(
    spec: GameSpec, scene: Scene[Any, Any, Any, Any], wording: str, values: Sequence[int]
) -> str:
    """Fill placeholders in order. `{}` is a number, and `{_}` skips a value."""
    remaining = iter(values)

    def fill(placeholder: re.Match[str]) -> str:
        name, value = placeholder[1], int(next(remaining))
        if name in spec.names:
            return spec.names[name](scene, value)
        return {"": str(value), "_": "", "seat": agent_name(value)}[name]

    return _PLACEHOLDER.sub(fill, wording)


@contextmanager
def listening(spec: GameSpec, scene: Scene[Any, Any, Any, Any]) -> Iterator[list[Event]]:
    """Collect what uncompiled rules tell while they change the scene."""
    events: list[Event] = []

    def listen(seats: int, wording: str, values: tuple[int, ...]) -> None:
        everyone = range(scene.state.core.players)
        witnesses = tuple(seat for seat in everyone if seats >> seat & 1)
        public = len(witnesses) == len(everyone)
        events.append(Event(phrase(spec, scene, wording, values), None if public else witnesses))

    token = listener.set(listen)
    try:
        yield events
    finally:
        listener.reset(token)
