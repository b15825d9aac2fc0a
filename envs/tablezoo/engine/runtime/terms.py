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
    forms: tuple[str, ...]

    def is_in(self, text: str) -> bool:
        """The pages' common.js finds terms in the same way."""
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, self.forms))})(?:e?s|e?d|ing)?(?!\w)"
        return bool(re.search(pattern, text, re.IGNORECASE))


def terms_of(game: Game) -> list[Term]:
    terms = []
    for listed, meaning in internals(game).spec.guide.terms(internals(game).blank_scene).items():
        forms = tuple(form.strip() for form in listed.split(","))
        terms.append(Term(forms[0], sentence(meaning), forms))
    return sorted(terms, key=lambda term: term.name.casefold())


def terms_in(text: str, game: Game) -> list[Term]:
    return [term for term in terms_of(game) if term.is_in(text)]
