"""Read card sets: TOML files that people type by hand."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from ..support.spelling import choices, fold
from ..support.typed_toml import parse_toml, read_text
from .models import Model, Name, explain

FORMAT = 1
_MAX_PROBLEMS = 10
_AS_JSON = {"text": str, "origin": str}


class CardSetModel(Model):
    """A game subclasses this with its lists of cards."""

    format: int
    game: str
    name: Name


@dataclass(frozen=True)
class CardFile:
    """A card set's text, which travels with a game to other processes and into replays."""

    text: str
    origin: str


def read_card_file(path: str | os.PathLike[str]) -> CardFile:
    return CardFile(read_text(path, "card set"), os.fspath(path))


NamedSets = Mapping[str, Path | Callable[[int], str]]


def card_set_names(named: NamedSets) -> list[str]:
    return [f"{name}-SEED" if callable(source) else name for name, source in named.items()]


def may_be_name(cards: str) -> bool:
    """A name has no dot or slash, as nearly every path has."""
    return bool(re.fullmatch(r"[\w-]+", cards))


def named_card_file(name: str, named: NamedSets) -> CardFile | None:
    name = name.lower().replace("_", "-")
    family, _, seed = name.rpartition("-")
    if isinstance(path := named.get(name), Path):
        return CardFile(read_card_file(path).text, name)
    if callable(make := named.get(family)) and re.fullmatch("[0-9]{1,18}", seed):
        return CardFile(make(int(seed)), f"{family}-{int(seed)}")
    return None


def find_card_file(cards: object, named: NamedSets) -> CardFile:
    """A set by its name or its path. A name wins, so that it means one set in every folder."""
    if isinstance(cards, CardFile):
        return cards
    # A `CardFile` as JSON, which is how a dataset keeps its cards.
    if isinstance(cards, dict) and {k: type(v) for k, v in cards.items()} == _AS_JSON:
        return CardFile(**cards)
    if not isinstance(cards, str | os.PathLike):
        raise ValueError(f"the option cards takes a card set's path or name, not {cards!r:.80}")
    if isinstance(cards, str) and named and may_be_name(cards):
        if file := named_card_file(cards, named):
            return file
        if not os.path.exists(cards):
            names = card_set_names(named)
            seed = " SEED is a whole number from 0 up." * any(map(callable, named.values()))
            raise ValueError(
                f"there is no card set {cards!r}. {choices(cards, names)}{seed} "
                "Or give a file's path."
            )
    return read_card_file(cards)


Cards = TypeVar("Cards", bound=CardSetModel)


def game_of(file: CardFile) -> str:
    """The game, or the edition, that a card set says it is for."""
    return _header(file, parse_toml(file.text, file.origin))


def _header(file: CardFile, data: dict[str, object]) -> str:
    header = {fold(key): value for key, value in data.items()}
    if not isinstance(header.get("game"), str) or "format" not in header:
        raise ValueError(
            f'{file.origin}: a card set starts with format = {FORMAT} and game = "NAME". '
            "`tablezoo cards export GAME` writes one to start from."
        )
    if header["format"] != FORMAT and str(header["format"]).strip() != str(FORMAT):
        raise ValueError(
            f"{file.origin}: this release reads card sets of format {FORMAT}, not "
            f"{header['format']!r}. Correct the number, or upgrade tablezoo."
        )
    return re.sub(r"_(v\d+)$", r"-\1", fold(str(header["game"])).replace(" ", "_"))


def parse_card_set(file: CardFile, game: str, model: type[Cards]) -> Cards:
    data = parse_toml(file.text, file.origin)
    # Every edition of a game plays every set of that game.
    if (written_for := _header(file, data)).partition("-")[0] != game:
        raise ValueError(
            f"{file.origin}: these cards are for {written_for}, not {game}. "
            f"`tablezoo cards export {game}` writes a set to start from."
        )
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = explain(error, data)[:_MAX_PROBLEMS]
        raise ValueError("\n".join(f"{file.origin}: {problem}" for problem in problems)) from None
