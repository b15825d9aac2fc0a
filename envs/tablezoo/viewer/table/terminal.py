"""Play a game in a terminal."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Sequence

import click

from ...engine.runtime.endings import Recap
from ...engine.runtime.internals import internals, known_state
from ...engine.runtime.state import State
from ...engine.runtime.terms import Term, terms_in, terms_of
from ...engine.support.spelling import fold
from ..printing import printable, recap_lines, watch_command
from .choices import Choice
from .human_game import HumanGame

_COMMANDS = "Type a move's number or name, or: back, hint, rules, what WORD, table, save, quit."


def _say(text: str = "") -> None:
    click.echo(printable(text))


def _wrapped(text: str, first: str = "", rest: str = "  ") -> str:
    width = max(shutil.get_terminal_size().columns - 1, 40)
    return textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest)


def _ask(prompt: str) -> str:
    try:
        return input(prompt).strip()
    except (EOFError, KeyboardInterrupt):
        _say()
        return "quit"


def _save(human: HumanGame) -> None:
    try:
        path = human.save()
        _say(f"Saved {path}. To watch it: {watch_command(path)}")
    except ValueError as error:
        _say(str(error))


def _say_terms(terms: Sequence[Term]) -> None:
    for term in terms:
        _say(_wrapped(f"{term.name}: {term.meaning}"))


def _table_text(human: HumanGame, state: State) -> str:
    return internals(human.game).spec.text(internals(state).scene, human.seat).rstrip()


def _say_recap(human: HumanGame, state: State, recap: Recap) -> None:
    names = [internals(state).seat_name(seat) for seat in range(human.game.players)]
    _say("\n".join(["", _table_text(human, state), "", *recap_lines(recap, names, human.seat)]))


def _decision(human: HumanGame, moves: Sequence[Choice]) -> str:
    known = known_state(human.view())
    you, question = internals(known).seat_name(human.seat), internals(known).question()
    lines = ["", _table_text(human, known), f"{you} to decide: {question}"]
    for number, move in enumerate(moves, 1):
        lines += [f"{number:4}. {move.name}", _wrapped(str(move.explanation), " " * 8, " " * 8)]
    if human.last_choice:
        lines.append(f"back: take back {human.last_choice}")
    return "\n".join(lines)


def _is_meant(move: Choice) -> bool:
    if not move.asks:
        return True
    _say(_wrapped(f"{move.name}: {move.explanation}"))
    sure = fold(_ask("Make this move? [y/N] ")) in ("y", "yes")
    if not sure:
        _say("The move was not made.")
    return sure


def _answer(human: HumanGame, typed: str, moves: Sequence[Choice]) -> bool:
    """Carry out a command that changes nothing. Was it one?"""
    command, _, words = typed.partition(" ")
    if fold(typed) == "hint":
        adviser, action = human.hint()
        number, move = next((n, m) for n, m in enumerate(moves, 1) if m.action == action)
        _say(f"{adviser} suggests {number}. {move.name}")
    elif fold(typed) == "save":
        _save(human)
    elif fold(typed) == "table":
        _say(_decision(human, moves))
    elif fold(typed) == "rules":
        _say(internals(human.game).spec.rules_summary)
        _say_terms(terms_of(human.game))
    elif fold(command) == "what":
        _say_terms(terms := terms_in(words, human.game))
        if not terms:
            _say("That is not one of this game's terms. Type rules to see them all.")
    else:
        return False
    return True


def _decide(human: HumanGame) -> bool:
    """Make a move or take one back. False if the person leaves."""
    moves = human.moves()
    if moves[0].automatic:
        _say(_wrapped(f"Your only move: {moves[0].name}. {moves[0].explanation}"))
        human.move(moves[0].action)
        return True
    _say(_decision(human, moves))
    while (typed := fold(line := _ask("> "))) != "quit":
        exact = [m for n, m in enumerate(moves, 1) if typed in (str(n), fold(m.name))]
        near = [m for m in moves if typed and not typed.isdecimal() and typed in fold(m.name)]
        if not exact and typed in ("back", "undo"):
            name = human.last_choice
            try:
                human.take_back()
            except ValueError as error:
                _say(str(error))
                continue
            _say(f"Taken back: {name}")
            return True
        if not exact and _answer(human, line, moves):
            continue
        if len(named := exact[:1] or near) == 1:
            if _is_meant(named[0]):
                human.move(named[0].action)
                return True
        elif named:
            _say(f"That could be: {'; '.join(move.name for move in named)}.")
        else:
            _say(f"There are moves 1 to {len(moves)}. {_COMMANDS}")
    return False


def play(human: HumanGame) -> None:
    _say(f"You are {internals(known_state(human.view())).seat_name(human.seat)}. {_COMMANDS}")
    told = 0
    while True:
        halt = human.halts[0] if human.halts else None
        end = halt.log_length if halt else len(human.log)
        for entry in human.log[told:end]:
            _say(f"  {entry.text}")
        told = end
        if halt:
            _say_recap(human, halt.table, halt.recap)
            # Piped input holds moves, and has no line to spare.
            if sys.stdin.isatty() and fold(_ask("Press Enter to go on. ")) == "quit":
                return
            human.resume()
        elif human.waiting:
            human.let_others_move()
        elif ending := human.ending():
            _say_recap(human, known_state(human.view()), ending)
            break
        elif not _decide(human):
            return
    if fold(_ask("Save the replay? [y/N] ")) in ("y", "yes", "save"):
        _save(human)
