"""Play and watch games in a terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterator

import click

from ...engine.runtime.internals import internals, known_state
from ...engine.support.spelling import fold
from ..printing import printable
from ..replay_file import Replay
from .human_game import HumanGame

_COMMANDS = "Type a move's number or name, or: hint, rules, table, save, quit."
_KEYS = "right or space: on, left: back, down/up: 10 steps, g/G: start/end, s: seat, q: quit"
_ARROWS = {"C": 1, "D": -1, "B": 10, "A": -10}
_JUMPS = {
    **{start + letter: jump for letter, jump in _ARROWS.items() for start in ("\x1b[", "\x1bO")},
    **{"\xe0M": 1, "\xe0K": -1, "\xe0P": 10, "\xe0H": -10},  # The arrows on Windows.
    **{" ": 1, "\r": 1, "\n": 1, "g": -sys.maxsize, "G": sys.maxsize},
}


def _say(text: str = "") -> None:
    click.echo(printable(text))


def _ask(prompt: str) -> str:
    try:
        return fold(input(prompt))
    except (EOFError, KeyboardInterrupt):
        _say()
        return "quit"


def _save(human: HumanGame) -> None:
    try:
        _say(f"Saved {human.save()}")
    except ValueError as error:
        _say(str(error))


def _choose(human: HumanGame) -> int | None:
    """The person's move, or None to leave."""
    view = human.view()
    moves = [(action, view.action_name(action)) for action in view.legal_actions]
    if len(moves) == 1:
        _say(f"Your only move: {moves[0][1]}")
        return moves[0][0]
    table = f"\n{view.text}\n" + "\n".join(f"{n:4}. {m[1]}" for n, m in enumerate(moves, 1))
    _say(table)
    while (typed := _ask("> ")) != "quit":
        exact = [m for n, m in enumerate(moves, 1) if typed in (str(n), fold(m[1]))]
        near = [m for m in moves if typed and not typed.isdecimal() and typed in fold(m[1])]
        if exact:
            return exact[0][0]
        if typed == "hint":
            adviser, action = human.hint()
            _say(
                f"{adviser} suggests {view.legal_actions.index(action) + 1}. {dict(moves)[action]}"
            )
        elif typed == "save":
            _save(human)
        elif typed in ("rules", "table"):
            _say(table if typed == "table" else internals(human.game).spec.rules_summary)
        elif len(near) == 1:
            return near[0][0]
        elif near:
            _say(f"That could be: {'; '.join(name for _, name in near)}.")
        else:
            _say(f"There are moves 1 to {len(moves)}. {_COMMANDS}")
    return None


def play(human: HumanGame) -> None:
    _say(f"You are {internals(known_state(human.view())).seat_name(human.seat)}. {_COMMANDS}")
    told = 0
    while True:
        human.let_others_move()
        for entry in human.log[told:]:
            _say(f"  {entry.text}")
        told = len(human.log)
        if human.done:
            break
        if (action := _choose(human)) is None:
            return
        human.move(action)
    _say(f"\n{human.view().text}")
    if _ask("Save the replay? [y/N] ") in ("y", "yes", "save"):
        _save(human)


def _heading(replay: Replay) -> str:
    seats = zip(replay.seats, replay.policies, strict=True)
    return f"{replay.game}, seed {replay.seed}; " + ", ".join(f"{s}: {p}" for s, p in seats)


def _choice(replay: Replay, number: int, seat: int | None) -> Iterator[str]:
    """A seat learns of another's choice only by its events, since the choice may be secret."""
    step = replay._at(number)
    if step.move and step.player is not None and seat in (None, step.player):
        yield f"{replay.seats[step.player]} chooses: {step.move}"
        yield from (f"  {chance:6.1%} {name}" for _, name, chance in step.odds[:5])


def position(replay: Replay, number: int, seat: int | None) -> str:
    table = replay.text(number, seat)
    whose = "everything shown" if seat is None else f"as {replay.seats[seat]} sees it"
    lines = [
        _heading(replay),
        f"Step {number % len(replay.steps)} of {len(replay.actions)}, {whose}",
    ]
    lines += [f"  {event}" for event in replay.steps[number].seen_by(seat)]
    return printable("\n".join([*lines, "", table, *_choice(replay, number, seat)]))


def transcript(replay: Replay, seat: int | None) -> str:
    """The whole game as a log, and its last position."""
    lines = [_heading(replay)]
    for number, step in enumerate(replay.steps):
        lines += [f"      {event}" for event in step.seen_by(seat)]
        choice = enumerate(_choice(replay, number, seat))
        lines += [f"{'' if row else number:>4}  {line}" for row, line in choice]
    return printable("\n".join([*lines, "", replay.text(-1, seat)]))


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
