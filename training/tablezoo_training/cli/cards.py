"""`tablezoo cards`: export a game's card set to edit, and check the result."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ._shared import force_flag, game_options, json_flag, print_json, refuse_to_overwrite


@click.group("cards")
def command() -> None:
    """Export a card set to edit, or check one that you have edited."""


@command.command()
@click.argument("name", metavar="GAME")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="The file to write.")
@force_flag
def export(name: str, out: Path | None, force: bool) -> None:
    """Print a game's own card set, whose comments explain every key, or write it to a file."""
    from tablezoo.engine import registry
    from tablezoo.engine.declare.card_sets import read_card_file
    from tablezoo.engine.support.files import write_atomically

    text = read_card_file(registry.find(name).spec().card_file).text
    if out is None:
        # As bytes, so that a redirect gives UTF-8 whatever the console's encoding.
        click.echo(text.encode(), nl=False)
        return
    refuse_to_overwrite(out, force)
    write_atomically(out, text)
    click.echo(f"Wrote {out}. Edit it, and then run: tablezoo cards check {out}")


@command.command()
@click.argument("path", metavar="FILE")
@game_options
@json_flag
def check(path: str, options: dict[str, Any], as_json: bool) -> None:
    """Check a card set, and list its mistakes. With -o, see that it suits those options too."""
    import tablezoo
    from tablezoo.engine import registry
    from tablezoo.engine.declare.card_sets import game_of, read_card_file
    from tablezoo.engine.runtime.internals import internals

    if "cards" in options:
        raise click.UsageError("FILE is the card set, so leave out -o cards")
    file = read_card_file(path)
    name = game_of(file)
    try:
        registry.find(name)
    except ValueError as error:
        raise ValueError(f"{file.origin}: {error}") from None
    game = tablezoo.load(name, cards=file, **options)
    described = game.describe()
    result = {
        "game": game.name,
        "cards": described["cards"],
        "cards_hash": described["cards_hash"],
        "same_as_shipped": described["cards_hash"] == _shipped_hash(game.name, options),
        "entries": {
            key: len(part) for key, part in internals(game).card_set if isinstance(part, tuple)
        },
    }
    if as_json:
        print_json(result)
        return
    entries = ", ".join(f"{key}: {count}" for key, count in result["entries"].items())
    likeness = "the same as" if result["same_as_shipped"] else "different from"
    click.echo(f"{result['cards']} is a valid card set for {game.name} ({entries}).")
    click.echo(f"Its hash is {result['cards_hash']}, {likeness} the shipped set's.")


def _shipped_hash(name: str, options: dict[str, Any]) -> str | None:
    import tablezoo

    try:
        return str(tablezoo.load(name, **options).describe()["cards_hash"])
    except ValueError:
        # The options name a card that only the user's set has.
        return None
