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
        _show("Games", [(g["name"], f"{g['description']} ({g['id']})") for g in _games()])
        click.echo("Run `tablezoo list GAME` for a game's options and policies.")
    else:
        _show_details(_details(name, options))


def _games() -> list[dict[str, str]]:
    from tablezoo.engine import registry

    return [
        {"name": listing.name, "id": listing.env_id, "description": listing.description}
        for listing in registry.listings()
    ]


def _details(name: str, options: dict[str, Any]) -> dict[str, Any]:
    import tablezoo
    from tablezoo.engine.runtime.internals import internals
    from tablezoo.policies.checkpoint import shipped_checkpoint
    from tablezoo.policies.names import built_in_names

    game = tablezoo.load(name, **options)
    policies = built_in_names(game)
    try:
        shipped_checkpoint(game)
    except ValueError:
        policies.remove("trained")
    described = {
        option: {"value": game.options[option], "meaning": field.description or ""}
        for option, field in internals(game).spec.options.model_fields.items()
    }
    cards = {"value": options.get("cards"), "meaning": "the path of another card set"}
    return {
        "name": game.name,
        "id": internals(game).listing.env_id,
        "description": internals(game).listing.description,
        "players": game.players,
        "cooperative": game.cooperative,
        "num_actions": game.num_actions,
        "observation_size": game.observation_size,
        "cards": game.describe()["cards"],
        "roles": [*game.role_names],
        "options": {**described, "cards": cards},
        "policies": policies,
    }


def _show_details(game: dict[str, Any]) -> None:
    facts = [
        ("id", game["id"]),
        ("seats", f"{game['players']}, {'cooperative' if game['cooperative'] else 'competitive'}"),
        ("actions", str(game["num_actions"])),
        ("observation", f"{game['observation_size']} floats"),
        ("cards", game["cards"]),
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
