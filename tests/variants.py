"""Every game, and every set of options that the contract suite plays."""

import pytest

import lowball  # noqa: F401
import tablezoo
from tablezoo.engine import registry

GAMES = tablezoo.list_editions()
BUNDLED = [name for name in GAMES if name in tablezoo.games.BUNDLED]


def _label(name, options):
    values = ("+".join(v) if isinstance(v, list | tuple) else v for v in options.values())
    return "-".join([name, *(f"{k}={v}" for k, v in zip(options, values, strict=True))])


VARIANTS = [
    pytest.param(name, options, id=_label(name, options))
    for name in GAMES
    for options in registry.find(name).spec().variants
]
