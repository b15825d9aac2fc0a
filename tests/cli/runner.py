import inspect

from click.testing import CliRunner

from tablezoo_training.cli import main

# Click 8.1 keeps standard error apart only when asked to. Later versions always do.
APART = {"mix_stderr": False} if "mix_stderr" in inspect.signature(CliRunner).parameters else {}


def invoke(*arguments):
    return CliRunner(**APART).invoke(main, list(map(str, arguments)))
