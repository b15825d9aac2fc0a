"""Put actions, prompts and events into words.

Compiled rules say nothing. To narrate a step, its rules run again as Python while we listen.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ..compiler.primitives import listener
from ..declare.guide import Event as Event
from ..declare.spec import GameSpec, Scene

_PLACEHOLDER = re.compile(r"\{(\w*)\}")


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
        core = scene.state.core
        witnesses = tuple(seat for seat in range(core.players) if seats >> seat & 1)
        public = len(witnesses) == core.players
        text, values = phrase(spec, scene, wording, values), tuple(map(int, values))
        event = Event(
            text, None if public else witnesses, wording, values, core.turns, core.random.draws
        )
        if public and (pause := spec.guide.pause(scene, event)):
            event = replace(event, pause=(pause, bytes(scene.state._bytes)))
        events.append(event)

    token = listener.set(listen)
    try:
        yield events
    finally:
        listener.reset(token)
