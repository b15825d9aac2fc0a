"""Flags and output that several subcommands have in common."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

# A file with such a name opens in a program that reads only that format.
_FORMATS = {
    ".csv", ".tsv", ".xls", ".xlsx", ".ods", ".json", ".jsonl", ".yaml", ".yml", ".toml", ".xml",
    ".html", ".pdf", ".doc", ".docx", ".gif", ".png", ".jpg", ".jpeg", ".svg", ".webp", ".mp4",
    ".webm", ".mov", ".avi",
}  # fmt: skip

game_options = click.option(
    "-o",
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=lambda context, parameter, pairs: parse_options(pairs),
    help="A game option, such as players=3 or cards=my.toml. Repeat it for more.",
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print only the result, as JSON.")
force_flag = click.option("--force", is_flag=True, help="Replace the output if it exists.")


def parse_options(pairs: Iterable[str]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for pair in pairs:
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals or not name:
            raise click.BadParameter(f"write NAME=VALUE, as in -o players=3, not {pair!r}")
        if name in options:
            raise click.BadParameter(f"{name} is given twice")
        options[name] = text if name == "cards" else _value(text)
    return options


def _value(text: str) -> Any:
    try:
        return json.loads(text.lower() if text.isalpha() else text)
    except ValueError:
        return None if text.lower() == "none" else text


def parse_seat(text: str | None) -> int | str | None:
    """A `--seat` is a number, a name like "player_1 (Eyrie)", or a role such as a faction."""
    named = re.fullmatch(r"(?:player[_ ]?)?(\d+)(?: \(.*\))?", text or "", re.IGNORECASE)
    return int(named[1]) if named else text


def print_json(result: Any) -> None:
    click.echo(json.dumps(result, indent=2, allow_nan=False))


def refuse_to_overwrite(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise ValueError(f"{path} already exists. Choose another path, or pass --force.")


def refuse_other_format(path: Path | None, flag: str, suffix: str) -> None:
    if path is not None and path.suffix.lower() in _FORMATS - {suffix}:
        raise ValueError(
            f"{flag} writes {suffix[1:].upper()}, and cannot write {path.suffix}. "
            f"Use {flag} {path.with_suffix(suffix)}."
        )
