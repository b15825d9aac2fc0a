"""Watch a replay in a terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterator

import click

from ..printing import printable, recap_lines
from ..replay_file import Replay

_KEYS = "right or space: on, left: back, down/up: 10 steps, g/G: start/end, s: seat, q: quit"
_ARROWS = {"C": 1, "D": -1, "B": 10, "A": -10}
_JUMPS = {
    **{start + letter: jump for letter, jump in _ARROWS.items() for start in ("\x1b[", "\x1bO")},
    **{"\xe0M": 1, "\xe0K": -1, "\xe0P": 10, "\xe0H": -10},  # The arrows on Windows.
    **{" ": 1, "\r": 1, "\n": 1, "g": -sys.maxsize, "G": sys.maxsize},
}


def _heading(replay: Replay) -> str:
    seats = zip(replay.seats, replay.policies, strict=True)
    return f"{replay.game}, seed {replay.seed}; " + ", ".join(f"{s}: {p}" for s, p in seats)


def _choice(replay: Replay, number: int, seat: int | None) -> Iterator[str]:
    """A seat learns of another's choice only by its events, since the choice may be secret."""
    step = replay._at(number)
    if step.move and step.player is not None and seat in (None, step.player):
        yield f"{replay.seats[step.player]} chooses: {step.move}"
        if step.explanation:
            yield f"  {step.explanation}"
        if step.odds:
            yield "  Its likeliest moves:"
        yield from (f"  {chance:6.1%} {name}" for _, name, chance in step.odds[:5])


def _events(replay: Replay, number: int, seat: int | None) -> Iterator[str]:
    """What happened on the way to a step, with the pauses in their places."""
    step = replay.steps[number]
    pauses = {pause.after: pause.recap for pause in step.pauses}
    for index in step._seen(seat):
        yield step.events[index][0]
        if index in pauses:
            yield from recap_lines(pauses[index], replay.seats, seat)


def _ending(replay: Replay, number: int, seat: int | None) -> list[str]:
    ending = replay._ending() if number % len(replay.steps) == len(replay.actions) else None
    return ["", *recap_lines(ending, replay.seats, seat)] if ending else []


def position(replay: Replay, number: int, seat: int | None) -> str:
    table = replay.text(number, seat)
    whose = "everything shown" if seat is None else f"as {replay.seats[seat]} sees it"
    lines = [
        _heading(replay),
        f"Step {number % len(replay.steps)} of {len(replay.actions)}, {whose}",
    ]
    lines += [f"  {event}" for event in _events(replay, number, seat)]
    lines += ["", table, *_choice(replay, number, seat), *_ending(replay, number, seat)]
    return printable("\n".join(lines))


def transcript(replay: Replay, seat: int | None) -> str:
    """The whole game as a log, and its last position."""
    lines = [_heading(replay)]
    for number in range(len(replay.steps)):
        lines += [f"      {event}" for event in _events(replay, number, seat)]
        choice = enumerate(_choice(replay, number, seat))
        lines += [f"{'' if row else number:>4}  {line}" for row, line in choice]
    return printable("\n".join([*lines, "", replay.text(-1, seat), *_ending(replay, -1, seat)]))


def browse(replay: Replay, seat: int | None) -> None:
    """Step through a replay with the keyboard."""
    number, views = 0, [None, *range(len(replay.seats))]
    while True:
        click.clear()
        click.echo(f"{position(replay, number, seat)}\n\n{_KEYS}")
        try:
            key = click.getchar()
        except (EOFError, KeyboardInterrupt):
            return
        if key in ("q", "\x1b", ""):
            return
        if key == "s":
            seat = views[(views.index(seat) + 1) % len(views)]
        number = min(max(number + _JUMPS.get(key, 0), 0), len(replay.actions))
