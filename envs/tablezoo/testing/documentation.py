"""The tables on a game's page, generated from its declarations."""

from math import prod

from ..engine.declare.layout import Layout
from ..engine.declare.options import GameOptions
from ..engine.runtime.game import Game


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _span(start: int, stop: int) -> str:
    return str(start) if stop == start + 1 else f"{start}-{stop - 1}"


def _layout_rows(layout: Layout, group_name: str = "") -> list[list[str]]:
    rows = []
    for name, part in layout.items():
        place = ("+" if group_name else "") + _span(part.start, part.stop)
        shape = " x ".join(map(str, layout.shape(name)))
        rows.append([f"`{group_name}{name}`", place, shape, layout.meaning(name)])
        if group := layout.group(name):
            rows += _layout_rows(group, f"{group_name}{name}.")
    return rows


def generated_tables(game: Game) -> dict[str, str]:
    """Markdown for a page's `<!-- options -->`, `actions`, `observation` and `features` blocks."""
    shared = set(GameOptions.model_fields) - {"players", "max_steps"}
    options = [
        [f"`{name}`", f"`{game.options[name]!r}`", field.description or ""]
        for name, field in game._spec.options.model_fields.items()
        if name not in shared
    ]
    actions = [
        [_span(block.start, block.start + prod(block.shape)), f"`{block.wording}`"]
        for block in game._spec.actions.blocks
    ]
    columns = ["Name", "Index", "Shape", "Meaning"]
    return {
        "options": _table(["Option", "Default", "Meaning"], options),
        "actions": _table(["Actions", "Name"], actions),
        "observation": _table(columns, _layout_rows(game.layout)),
        "features": _table(columns, _layout_rows(game.feature_layout)),
    }
