"""The `tablezoo` command. Each subcommand is the `command` of the module with its name."""

from __future__ import annotations

import importlib
import os
import sys
import warnings
from typing import Any

import click

_COMMANDS = {
    "list": "Show the games, or one game's options and policies.",
    "train": "Train a policy, and compare it with the baselines.",
    "curves": "Compare learning curves, with intervals over seeds.",
    "evaluate": "Measure one policy, with error bars.",
    "tournament": "Rate several policies against each other, or as partners.",
    "balance": "Report how a card set plays.",
    "record": "Save games as replays or as a dataset.",
    "replay": "Show, export or verify a replay.",
    "play": "Sit down at a table, in the browser or the terminal.",
    "cards": "List, export or check card sets.",
    "compile": "Fill the cache of compiled code, on all cores.",
    "speed": "Measure steps per second beside other libraries.",
}


class _Commands(click.Group):
    """Imports only the subcommand that runs, so that `--help` is quick and extras stay optional."""

    def list_commands(self, context: click.Context) -> list[str]:
        # Not list(...): once that subcommand is imported, the name is its module.
        return [*_COMMANDS]

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{name}").command
        return command

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([*_COMMANDS.items()])

    def invoke(self, context: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                return super().invoke(context)
        except BrokenPipeError:
            raise
        except (ValueError, OSError, MemoryError) as error:
            if os.environ.get("TABLEZOO_DEBUG"):
                raise
            if isinstance(error, MemoryError):
                raise click.ClickException(f"out of memory. Ask for fewer games. {error}") from None
            raise click.ClickException(str(error)) from None


def _show_warning(message: Warning | str, *details: Any, **more: Any) -> None:
    print(f"Warning: {message}", file=sys.stderr)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tablezoo")
@click.option(
    "--import",
    "modules",
    multiple=True,
    metavar="MODULE",
    help="First import a module that registers your own game.",
)
def main(modules: tuple[str, ...]) -> None:
    """Five tabletop games as reinforcement-learning environments."""
    for module in modules:
        sys.path.append(os.getcwd())
        try:
            importlib.import_module(module)
        except (ImportError, TypeError) as error:
            raise click.UsageError(
                f"cannot import {module!r} ({error}). Give a module's name, not a path, and run "
                "the command in its folder."
            ) from None
