"""Pins the public surface. Adding to api.txt is fine; changing or removing a line breaks users."""

import ast
import importlib
import inspect
from importlib.util import find_spec
from pathlib import Path

import click

import tablezoo
from tablezoo.engine import registry
from tablezoo.engine.runtime.internals import internals
from tablezoo_training.cli import main

HERE = Path(__file__).parent
MODULES = [
    "tablezoo",
    "tablezoo.adapters.ismcts",
    "tablezoo.adapters.open_spiel",
    "tablezoo.adapters.text",
    "tablezoo.viewer.export",
    "tablezoo.viewer.render",
    "tablezoo.viewer.replay",
    "tablezoo_training",
    "tablezoo_training.learn.torch_policy",
]
# Their libraries live in the integration tests' environments, so only their source is read.
SOURCES = [f"tablezoo_training.learn.{name}" for name in ("rllib", "tianshou", "torchrl")]
# Keywords, flags and options that a released name has gained. Each gets a line of its own.
ADDED = {
    "$ tablezoo cards check": ["--game"],
    "$ tablezoo cards export": ["cards"],
    "$ tablezoo speed": ["--train"],
    "$ tablezoo train": ["--ray", "--recipe", "--seeds", "--workers"],
    "tablezoo.Game.batch": ["skip_forced"],
    "tablezoo_training.make_vec_env": ["mix", "render_mode"],
    "tablezoo_training.balance": ["second_policy", "second_games"],
    "$ tablezoo balance": ["--second-games", "--second-policy"],
    "tablezoo.adapters.text.make_prompt": ["explain"],
    "tablezoo.viewer.replay.record": ["forfeit"],
    "options": ["observation"],
}


def function_lines(name, function):
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    bare = [p.replace(default=...) if " at 0x" in repr(p.default) else p for p in bare]
    added = [p for p in bare if p.name in ADDED.get(name, ())]
    assert all(p.kind is p.KEYWORD_ONLY and p.default is not p.empty for p in added), name
    first = inspect.Signature([p for p in bare if p not in added])
    return [f"{name}{first}", *(f"{name}(..., {p})" for p in added)]


def describe(name, thing):
    if not inspect.isclass(thing):
        return function_lines(name, thing)
    lines = [name]
    for key, value in vars(thing).items():
        if not key.startswith(("_", "model_")):
            member = f"{name}.{key}"
            lines += function_lines(member, value) if inspect.isfunction(value) else [member]
    return lines


def names_in_source(module):
    tree = ast.parse(Path(find_spec(module).origin).read_text(encoding="utf-8"))
    (names,) = [n for n in tree.body if ast.unparse(n).startswith("__all__ =")]
    return ast.literal_eval(names.value)


def commands(name, command):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from commands(f"{name} {child}", command.get_command(context, child))
    flags = sorted(flag for p in command.params for flag in p.opts)
    added = [flag for flag in flags if flag in ADDED.get(name, ())]
    yield " ".join([name, *(flag for flag in flags if flag not in added)])
    yield from (f"{name} ... {flag}" for flag in added)


def game_lines(name):
    game, env_id = tablezoo.load(name), registry.find(name).env_id
    sizes = f"{game.observation_size} numbers, {game.num_actions} actions"
    hashes = f"layout {internals(game).layout_digest}, cards {internals(game).cards_digest}"
    options = game.options
    added = {key: options.pop(key) for key in ADDED["options"] if key in options}
    yield f"{env_id}: {sizes}, {hashes}, {options}"
    yield from (f"{env_id}: {key}={value!r}" for key, value in added.items())


def test_the_public_surface_is_unchanged(expect_file):
    lines = []
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            lines += describe(f"{module.__name__}.{name}", getattr(module, name))
    lines += [f"{module}.{name}" for module in SOURCES for name in names_in_source(module)]
    lines += commands("$ tablezoo", main)
    for name in [*tablezoo.games.BUNDLED, *tablezoo.games.EDITIONS]:
        lines += game_lines(name)
    expect_file(HERE / "api.txt", "\n".join(lines) + "\n")


def test_the_docs_list_every_public_name():
    page = (HERE.parent / "docs" / "api.md").read_text(encoding="utf-8")
    for module in MODULES + SOURCES:
        assert f"`{module}`" in page
        assert not [name for name in names_in_source(module) if f"`{name}" not in page]
    state = tablezoo.load("lowball").new(1)
    for thing in (state, state.game, state.view(0), state.game.batch(1)):
        public = [name for name in dir(thing) if not name.startswith("_")]
        assert not [name for name in public if f"`{name}" not in page]
