"""The tables on a game's page, generated from its declarations."""

import random
from math import prod

from ..engine.declare.layout import Layout
from ..engine.declare.options import GameOptions
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.running import observing

_COLUMNS = ["Name", "Index", "Shape", "Meaning"]
_GAMES = 30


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


def _fact_tables(game: Game) -> dict[str, str]:
    facts, game = internals(game).spec.facts, observing(game, "entities")
    assert facts
    shapes, layouts, meanings = (
        game.observation_parts,
        game.observation_layouts,
        Layout(facts.entities),
    )

    def part(name: str, meaning: str) -> str:
        shape = " x ".join(map(str, shapes[name]))
        return f"`{name}`, {shape}: {meaning}.\n\n{_table(_COLUMNS, _layout_rows(layouts[name]))}"

    tables = [part(name, meanings.meaning(name) or "a row for each") for name in meanings]
    return {
        "position": part("position", "the position as the seat knows it"),
        "action-rows": part("actions", "a row for each legal action"),
        "entities": "\n\n".join(tables),
    }


def _names_in_play(game: Game) -> list[tuple[int, str]]:
    """Actions with names that random games give them. A name may depend on the position."""
    names, draw = {}, random.Random(0).random
    for options in internals(game).spec.variants:
        variant = game.with_options(**options)
        for seed in range(_GAMES):
            state = variant.new(seed)
            while not state.done:
                legal = state.legal_actions()
                for action in legal:
                    if action not in names:
                        names[action] = state.action_name(action)
                state.apply(legal[int(draw() * len(legal))])
    return sorted(names.items())


def _action_rows(game: Game) -> list[list[str]]:
    named, rows, start = _names_in_play(game), [], game.new(0)
    for block in internals(game).spec.actions.blocks:
        stop = block.start + prod(block.shape)
        seen = [name for action, name in named if block.start <= action < stop]
        seen = seen or [start.action_name(block.start)]
        examples = dict.fromkeys([seen[0], seen[len(seen) // 2], seen[-1]])
        rows.append([_span(block.start, stop), ", ".join(f"`{name}`" for name in examples)])
    return rows


def generated_tables(game: Game) -> dict[str, str]:
    """Markdown for each of a page's blocks, such as `<!-- options -->`."""
    shared = set(GameOptions.model_fields) - {"players", "max_steps"}
    options = [
        [f"`{name}`", f"`{game.options[name]!r}`", field.description or ""]
        for name, field in internals(game).spec.options.model_fields.items()
        if name not in shared
    ]
    return {
        "options": _table(["Option", "Default", "Meaning"], options),
        "actions": _table(["Actions", "For example"], _action_rows(game)),
        "observation": _table(_COLUMNS, _layout_rows(game.layout)),
        "features": _table(_COLUMNS, _layout_rows(game.feature_layout)),
    } | (_fact_tables(game) if internals(game).spec.facts else {})
