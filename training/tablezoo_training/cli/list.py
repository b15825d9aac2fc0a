"""`tablezoo list`: the games, or one game's options and policies."""

from __future__ import annotations

from typing import Any

import click

from ._shared import game_options, json_flag, print_json


@click.command("list")
@click.argument("name", metavar="[GAME]", required=False)
@game_options
@json_flag
def command(name: str | None, options: dict[str, Any], as_json: bool) -> None:
    """Show the games, or one game's spaces, options and policies."""
    if name is None and options:
        raise click.UsageError("options belong to one game: tablezoo list GAME -o NAME=VALUE")
    if as_json:
        print_json(_games() if name is None else _details(name, options))
    elif name is None:
        rows = [row for game in _games() for row in (game, *game["editions"])]
        _show("Games", [(row["name"], f"{row['description']} ({row['id']})") for row in rows])
        click.echo("A name without -v1 is version 0.")
        click.echo("Run `tablezoo list GAME` for a game's options, card sets and policies.")
    else:
        _show_details(_details(name, options))


def _editions(name: str) -> list[dict[str, str]]:
    """Version 0 of a game, and then its later editions."""
    from tablezoo.engine import registry

    return [
        {"name": listing.name, "id": listing.env_id, "description": listing.description}
        for listing in sorted(registry.listings(), key=lambda listing: listing.is_later_edition)
        if listing.name.partition("-")[0] == name.partition("-")[0]
    ]


def _games() -> list[dict[str, Any]]:
    import tablezoo

    games = dict.fromkeys(name.partition("-")[0] for name in tablezoo.list_editions())
    return [{**first, "editions": later} for first, *later in map(_editions, games)]


def _details(name: str, options: dict[str, Any]) -> dict[str, Any]:
    import tablezoo
    from tablezoo.engine.runtime.internals import internals
    from tablezoo.policies.checkpoint import shipped_checkpoints
    from tablezoo.policies.names import built_in_names

    game = tablezoo.load(name, **options)
    policies = built_in_names(game)
    for architecture, names in (("guided", ["trained"]), ("zero", ["zero", "expert"])):
        if not shipped_checkpoints(game, architecture):
            policies = [policy for policy in policies if policy not in names]
    described = {
        option: {"value": game.options[option], "meaning": field.description or ""}
        for option, field in internals(game).spec.options.model_fields.items()
    }
    cards = {"value": options.get("cards"), "meaning": "the path or name of another card set"}
    return {
        "name": game.name,
        "id": internals(game).listing.env_id,
        "description": internals(game).listing.description,
        "players": game.players,
        "cooperative": game.cooperative,
        "num_actions": game.num_actions,
        "observation_size": game.observation_size,
        "cards": game.describe()["cards"],
        "card_sets": tablezoo.list_card_sets(name),
        "editions": [edition["name"] for edition in _editions(game.name)],
        "roles": [*game.role_names],
        "options": {**described, "cards": cards},
        "policies": policies,
    }


def _show_details(game: dict[str, Any]) -> None:
    facts = [
        ("id", game["id"]),
        ("other editions", ", ".join(name for name in game["editions"] if name != game["name"])),
        ("seats", f"{game['players']}, {'cooperative' if game['cooperative'] else 'competitive'}"),
        ("actions", str(game["num_actions"])),
        ("observation", f"{game['observation_size']} floats"),
        ("cards", game["cards"]),
        ("card sets", ", ".join(game["card_sets"])),
        ("roles", ", ".join(game["roles"])),
        ("policies", ", ".join(game["policies"])),
    ]
    _show(game["name"], [("about", game["description"]), *facts])
    options = game["options"].items()
    _show("Options, given as -o", [(f"{k}={_typed(o['value'])}", o["meaning"]) for k, o in options])


def _typed(value: Any) -> str:
    """A value as it is written after -o."""
    if isinstance(value, list):
        return ",".join(map(_typed, value))
    return value if isinstance(value, str) else str(value).lower()


def _show(title: str, rows: list[tuple[str, str]]) -> None:
    formatter = click.HelpFormatter(max_width=100)
    with formatter.section(title):
        formatter.write_dl([row for row in rows if row[1] or "=" in row[0]])
    click.echo(formatter.getvalue())
