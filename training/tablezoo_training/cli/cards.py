"""`tablezoo cards`: list a game's card sets, export one to edit, and check the result."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ._shared import (
    force_flag,
    game_options,
    json_flag,
    print_json,
    refuse_other_format,
    refuse_to_overwrite,
)

if TYPE_CHECKING:
    from tablezoo.engine.declare.card_sets import CardFile


@click.group("cards")
def command() -> None:
    """List a game's card sets, export one to edit, or check one that you have edited."""


@command.command("list")
@click.argument("name", metavar="GAME")
@click.option("--split", help="Print the sets of `train` or of `test`, one to a line.")
@json_flag
def list_sets(name: str, split: str | None, as_json: bool) -> None:
    """Show the names that -o cards= takes for a game."""
    import tablezoo
    from tablezoo.engine import registry

    names, spec = tablezoo.list_card_sets(name, split), registry.find(name).spec()
    if as_json:
        print_json(names)
    elif split is not None:
        click.echo("\n".join(names))
    elif not names:
        click.echo(f"{spec.name} has only its own card set: tablezoo cards export {spec.name}")
    else:
        for shown, source in zip(names, spec.card_sets.values(), strict=True):
            family = " (a set for every whole number)" * callable(source)
            click.echo(shown + family + " (the default)" * (source == spec.card_file))
        for label, sets in spec.card_splits.items():
            click.echo(f"--split {label} lists {len(sets)} sets, {sets[0]} to {sets[-1]}.")


@command.command()
@click.argument("name", metavar="GAME")
@click.argument("cards", metavar="[SET]", required=False)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="The file to write.")
@force_flag
def export(name: str, cards: str | None, out: Path | None, force: bool) -> None:
    """Print a game's own card set, whose comments explain every key, or write it to a file.

    SET names another of those that `tablezoo cards list GAME` shows.
    """
    from tablezoo.engine import registry
    from tablezoo.engine.declare.card_sets import named_card_file, read_card_file
    from tablezoo.engine.support.files import write_atomically

    refuse_other_format(out, "--out", ".toml")
    spec = registry.find(name).spec()
    file = (
        named_card_file(cards, spec.card_sets)
        if cards is not None
        else read_card_file(spec.card_file)
    )
    if file is None:
        raise ValueError(
            f"{spec.name} has no card set {cards!r}. `tablezoo cards list {spec.name}` shows them."
        )
    if out is None:
        # As bytes, so that a redirect gives UTF-8 whatever the console's encoding.
        click.echo(file.text.encode(), nl=False)
        return
    refuse_to_overwrite(out, force)
    write_atomically(out, file.text)
    click.echo(f"Wrote {out}. Edit it, and then run: tablezoo cards check {out}")


@command.command()
@click.argument("path", metavar="FILE")
@click.option("--game", "name", help="The edition to check it with, if not the one that it names.")
@game_options
@json_flag
def check(path: str, name: str | None, options: dict[str, Any], as_json: bool) -> None:
    """Check a card set, and list its mistakes. With -o, see that it suits those options too.

    FILE may also be the name of a set, such as varied-17.
    """
    import tablezoo
    from tablezoo.engine import registry
    from tablezoo.engine.declare.card_sets import game_of
    from tablezoo.engine.runtime.internals import internals

    if "cards" in options:
        raise click.UsageError("FILE is the card set, so leave out -o cards")
    file = _find(path, [name] if name else tablezoo.list_editions())
    if not name:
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


def _find(cards: str, games: list[str]) -> CardFile:
    """A file, or a set that one of these games knows by name."""
    from tablezoo.engine import registry
    from tablezoo.engine.declare.card_sets import find_card_file, may_be_name

    specs = [registry.find(game).spec() for game in games if may_be_name(cards)]
    return find_card_file(cards, {k: v for spec in specs for k, v in spec.card_sets.items()})


def _shipped_hash(name: str, options: dict[str, Any]) -> str | None:
    import tablezoo

    try:
        return str(tablezoo.load(name, **options).describe()["cards_hash"])
    except ValueError:
        # The options name a card that only the user's set has.
        return None
