"""A game's terms, and which of them a text uses."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..support.phrases import sentence
from .game import Game
from .internals import internals


class Term(NamedTuple):
    name: str
    meaning: str
    pattern: str
    """Matches any of its forms, whatever the case. Python and JavaScript read it alike."""


def terms_of(game: Game) -> list[Term]:
    terms = []
    for forms, meaning in internals(game).spec.guide.terms(internals(game).blank_scene).items():
        names = [form.strip() for form in forms.split(",")]
        choices = "|".join(re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", name) for name in names)
        pattern = rf"(?<!\w)(?:{choices})(?:e?s|e?d|ing)?(?!\w)"
        terms.append(Term(names[0], sentence(meaning), pattern))
    return sorted(terms, key=lambda term: term.name.casefold())


def terms_in(text: str, game: Game) -> list[Term]:
    return [term for term in terms_of(game) if re.search(term.pattern, text, re.IGNORECASE)]
