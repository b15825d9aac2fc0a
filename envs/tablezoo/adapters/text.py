"""Let a language model play: a prompt from a seat's view, and a move from its reply."""

from __future__ import annotations

import copy
import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals, known_state
from ..engine.runtime.state import View
from ..engine.runtime.terms import terms_in
from ..engine.support.arguments import whole_number
from ..engine.support.spelling import fold
from ..policies.base import Policy
from ..policies.names import make_policy

__all__ = ["ReplyCounts", "TextPolicy", "make_prompt", "parse_move", "rules_summary"]

_LABEL = re.compile(r"\W*(?:(?:my|the|final) )*(?:move|answer|action)(?: is\W|\W*?:)", re.I)
_LEAD_IN = re.compile(r"\W*I(?:'ll| will| would)?(?: choose| pick)?(?: to)? ", re.I)
_MINUS = re.compile(r"(?<!\w)[-\u2212](?=\d)")
_QUOTED_REPLY = 80
_MAX_LINE = 500


def rules_summary(game: Game) -> str:
    """The game's rules in a few paragraphs."""
    return inspect.cleandoc(internals(game).spec.rules_summary)


def _move_list(view: View) -> str:
    return "\n".join(view.action_name(action) for action in view.legal_actions)


def make_prompt(view: View, history: Sequence[str] = (), *, explain: bool = True) -> str:
    """The rules, what the seat has seen happen, the table as it sees it, and its legal moves.

    With `explain`, also what each move does and the meanings of the terms that appear.
    """
    explained = [a for a in view.legal_actions if explain]
    effects = "\n".join(f"- {view.action_name(a)}: {view.explain(a)}" for a in explained)
    if explained:
        effects = f"You are asked: {internals(known_state(view)).question()}\n{effects}"
    terms = terms_in(f"{view.text}\n{effects}", view.game) if explain else []
    aim = "All seats win or lose together." if view.game.cooperative else "Play to win."
    you = internals(known_state(view)).seat_name(view.seat)
    sections = {
        "Rules": rules_summary(view.game),
        "Terms": "\n".join(f"- {term.name}: {term.meaning}" for term in terms),
        "What you have seen happen": "\n".join(history),
        "The table": view.text,
        "What each move does": effects,
        "Your legal moves": _move_list(view),
    }
    return "\n\n".join(
        [
            f"You are {you} in a game of {view.game.name.replace('_', ' ').title()}. {aim}",
            *(f"## {title}\n{body}" for title, body in sections.items() if body),
            "Which of your legal moves do you make? End your reply with its name, on a line alone.",
        ]
    )


def _key(name: str) -> str:
    """Only letters and numbers count, and the gaps and signs that tell numbers apart."""
    words = re.findall(r"\d+|[^\W\d_]+", fold(_MINUS.sub("minus", name)))
    return "".join(f"{word} " if word.isdecimal() else word for word in words)


def parse_move(reply: str, view: View) -> int | None:
    """The legal action that a reply names, or None if it names none or leaves a doubt.

    The last line like "Move: NAME" decides. Without one, some line must be just a move's name,
    and no line another's. A name inside a longer sentence is not taken: it may be a move rejected.
    """
    names = {action: view.action_name(action) for action in view.legal_actions}
    keys = {action: _key(name) for action, name in names.items()}

    def named_by(line: str) -> set[int]:
        for text in (line, line[lead.end() :] if (lead := _LEAD_IN.match(line)) else line):
            exact = {action for action, name in names.items() if name == text.strip()}
            key = _key(text)
            if found := exact or {action for action in keys if keys[action] == key}:
                return found
        return set()

    lines = [line for line in reply.splitlines() if line.strip() and len(line) <= _MAX_LINE]
    for index in reversed(range(len(lines))):
        if label := _LABEL.match(lines[index]):
            rest = lines[index][label.end() :]
            below = lines[index + 1 : index + 2]
            # A move's own name may start like a label.
            lines = [lines[index], *([rest] if _key(rest) else below)]
            break
    found = set().union(*map(named_by, lines))
    return found.pop() if len(found) == 1 else None


@dataclass
class ReplyCounts:
    """How well a model keeps to the form. A decision with one legal move is not put to it."""

    decisions: int = 0
    replies: int = 0
    bad_replies: int = 0
    fallbacks: int = 0

    def __str__(self) -> str:
        return (
            f"{self.decisions} decisions took {self.replies} replies, of which {self.bad_replies} "
            f"named no legal move; the fallback made {self.fallbacks} of the decisions"
        )


class TextPolicy:
    """Plays by asking `complete`, any function from a prompt to a reply.

    After a bad reply it asks again, up to `retries` times, and then lets the policy `fallback`
    move. The prompt holds the last `history` events. Copies for other seats share `complete` and
    `counts`.
    """

    def __init__(
        self,
        complete: Callable[[str], str],
        *,
        retries: int = 2,
        history: int = 40,
        fallback: Any = "random",
        name: str = "language model",
        explain: bool = True,
    ) -> None:
        if not callable(complete):
            raise ValueError(f"give a function from a prompt to a reply, not {complete!r:.80}")
        self.name = name
        self.counts = ReplyCounts()
        self._complete = complete
        self._retries = whole_number(retries, "retries", least=0)
        self._history = whole_number(history, "history", least=0)
        self._fallback = fallback
        self._explain = explain
        self.reset(0, 0)

    def reset(self, seat: int, seed: int | None) -> None:
        self._seed = seed
        self._heard: list[str] = []
        self._fallback_policy: Policy | None = None

    def hear(self, lines: Sequence[str]) -> None:
        self._heard = [*self._heard, *lines][-self._history :] if self._history else []

    def act(self, view: View) -> int:
        if not view.legal_actions:
            raise ValueError(f"seat {view.seat} is not to move: use state.view(state.player)")
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        if self._fallback_policy is None:
            self._fallback_policy = make_policy(self._fallback, view.game, self._seed)
        self.counts.decisions += 1
        prompt = question = make_prompt(view, self._heard, explain=self._explain)
        for _ in range(1 + self._retries):
            reply = self._complete(prompt)
            if not isinstance(reply, str):
                raise ValueError(f"{self.name} must reply with a string, not {reply!r:.80}")
            self.counts.replies += 1
            if (action := parse_move(reply, view)) is not None:
                return action
            self.counts.bad_replies += 1
            prompt = (
                f"{question}\n\nYour reply {reply.strip()[-_QUOTED_REPLY:]!r} did not name one "
                f"legal move. Reply with only one of these:\n{_move_list(view)}"
            )
        self.counts.fallbacks += 1
        return int(self._fallback_policy.act(view))

    def __deepcopy__(self, memo: Any) -> TextPolicy:
        twin = copy.copy(self)
        twin._fallback_policy = copy.deepcopy(self._fallback_policy, memo)
        return twin
