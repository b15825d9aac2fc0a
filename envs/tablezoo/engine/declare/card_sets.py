"""Read card sets: TOML files that people type by hand."""

from __future__ import annotations

import codecs
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from ..support.files import read_limited
from ..support.spelling import choices, fold
from .models import Model, Name, explain

FORMAT = 1
MAX_BYTES = 1_000_000
_MAX_PROBLEMS = 10

# What comes along with text that is copied from a web page or a chat.
_ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f\u3000]")
_CODE_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")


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
    raw = read_limited(path, MAX_BYTES, "card set")
    utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw[: error.start].count(b"\n") + 1
        raise ValueError(f"{path}: line {line} is not UTF-8. Save the file as UTF-8.") from None
    # Some editors add a second byte-order mark to a file that has one.
    text = text.lstrip("\ufeff")
    return CardFile(text.replace("\r\n", "\n").replace("\r", "\n"), os.fspath(path))


def card_set_names(named: Mapping[str, Path | Callable[[int], str]]) -> list[str]:
    return [f"{name}-SEED" if callable(source) else name for name, source in named.items()]


def find_card_file(
    cards: str | os.PathLike[str] | CardFile, named: Mapping[str, Path | Callable[[int], str]]
) -> CardFile:
    """A set by its name or its path. A name wins, so that it means one set in every folder."""
    if isinstance(cards, CardFile):
        return cards
    if isinstance(cards, str) and named:
        family, _, seed = cards.rpartition("-")
        if isinstance(path := named.get(cards), Path):
            return CardFile(read_card_file(path).text, cards)
        if callable(make := named.get(family)) and re.fullmatch("[0-9]{1,18}", seed):
            return CardFile(make(int(seed)), cards)
        if re.fullmatch(r"[\w-]+", cards) and not os.path.exists(cards):
            fix = choices(cards, card_set_names(named))
            raise ValueError(f"there is no card set {cards!r}. {fix} Or give a file's path.")
    return read_card_file(cards)


Cards = TypeVar("Cards", bound=CardSetModel)


def _parse_toml(file: CardFile) -> dict[str, object]:
    try:
        return tomllib.loads(_CODE_FENCE.sub("", _ODD_SPACES.sub(" ", file.text)))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = file.text.split("\n")[int(place[1]) - 1].strip() if place else ""
        if any(quote in line for quote in "\u201c\u201d\u2018"):
            fix = f'Use straight quotes (") around text in {line!r:.120}'
        elif line:
            fix = f"Correct this line, or the end of the one before: {line!r:.120}"
        else:
            fix = "Look for a bracket or a quote that is never closed."
        raise ValueError(f"{file.origin}: not valid TOML: {error}. {fix}") from None
    except RecursionError:
        raise ValueError(f"{file.origin}: lists are nested too deeply for a card set.") from None


def game_of(file: CardFile) -> str:
    """The name of the game that a card set says it is for."""
    return _header(file, _parse_toml(file))


def _header(file: CardFile, data: dict[str, object]) -> str:
    header = {fold(key): value for key, value in data.items()}
    if not isinstance(header.get("game"), str) or "format" not in header:
        raise ValueError(
            f'{file.origin}: a card set starts with format = {FORMAT} and game = "NAME". '
            "`tablezoo cards export GAME` writes one to start from."
        )
    if header["format"] not in (FORMAT, str(FORMAT)):
        raise ValueError(
            f"{file.origin}: this release reads card sets of format {FORMAT}, not "
            f"{header['format']!r}. Correct the number, or upgrade tablezoo."
        )
    return fold(str(header["game"])).replace(" ", "_")


def parse_card_set(file: CardFile, game: str, model: type[Cards]) -> Cards:
    data = _parse_toml(file)
    if (written_for := _header(file, data)) != game:
        raise ValueError(
            f"{file.origin}: these cards are for {written_for}, not {game}. "
            f"`tablezoo cards export {game}` writes a set to start from."
        )
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = explain(error, data)[:_MAX_PROBLEMS]
        raise ValueError("\n".join(f"{file.origin}: {problem}" for problem in problems)) from None
