"""Every game, and every set of options that the contract suite plays."""

import importlib.util

import pytest

import lowball  # noqa: F401
import tablezoo
from tablezoo.engine import registry


def _importable(listing):
    if importlib.util.find_spec(listing.location.partition(":")[0]) is None:
        return False
    try:
        listing.spec()
    except Exception:
        return False
    return True


GAMES = [name for name in tablezoo.list_games() if _importable(registry.find(name))]
BUNDLED = [name for name in GAMES if name != "lowball"]


def _label(name, options):
    values = ("+".join(v) if isinstance(v, list | tuple) else v for v in options.values())
    return "-".join([name, *(f"{k}={v}" for k, v in zip(options, values, strict=True))])


VARIANTS = [
    pytest.param(name, options, id=_label(name, options))
    for name in GAMES
    for options in registry.find(name).spec().variants
]
