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


def arguments(function):
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    bare = [p.replace(default=...) if " at 0x" in repr(p.default) else p for p in bare]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def describe(name, thing):
    if not inspect.isclass(thing):
        return [name + arguments(thing)]
    members = {k: v for k, v in vars(thing).items() if not k.startswith("_")}
    return [name] + [
        f"{name}.{key}{arguments(value) if inspect.isfunction(value) else ''}"
        for key, value in members.items()
        if not key.startswith("model_")
    ]


def names_in_source(module):
    tree = ast.parse(Path(find_spec(module).origin).read_text(encoding="utf-8"))
    (names,) = [n for n in tree.body if ast.unparse(n).startswith("__all__ =")]
    return ast.literal_eval(names.value)


def commands(name, command):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from commands(f"{name} {child}", command.get_command(context, child))
    yield " ".join([name, *sorted(flag for p in command.params for flag in p.opts)])


def test_the_public_surface_is_unchanged(expect_file):
    lines = []
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            lines += describe(f"{module.__name__}.{name}", getattr(module, name))
    lines += [f"{module}.{name}" for module in SOURCES for name in names_in_source(module)]
    lines += commands("$ tablezoo", main)
    for name in tablezoo.games.BUNDLED:
        game = tablezoo.load(name)
        sizes = f"{game.observation_size} numbers, {game.num_actions} actions"
        hashes = f"layout {internals(game).layout_digest}, cards {internals(game).cards_digest}"
        lines.append(f"{registry.find(name).env_id}: {sizes}, {hashes}, {game.options}")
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
