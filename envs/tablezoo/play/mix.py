"""Read the `mix` argument: what each new game is drawn from."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ..engine.compiler.machine_code import Bytes, ByteTable, Floats, Ints
from ..engine.declare.options import LEARNER_OPTIONS
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.running import starting_position
from ..engine.runtime.state import State
from .others import weighted

_FORM = (
    "mix is a list of options or positions, each perhaps with a weight from 0 up: "
    "[({'players': 2}, 3), ({'cards': 'mine.toml'}, 1)]"
)


class Mix(NamedTuple):
    """For each entry: the running total of the chances, its variant, and its position or zeros."""

    chances: Floats
    variants: Ints
    positions: ByteTable


def _variant_for(options: Mapping[str, Any], variants: list[Game]) -> int:
    if fixed := sorted(LEARNER_OPTIONS & set(options)):
        raise ValueError(f"a mix cannot vary {fixed[0]}. Give it once, beside the mix.")
    if not all(isinstance(name, str) for name in options):
        raise ValueError(f"{_FORM}, not {options!r:.80}")
    game = variants[0].with_options(**options) if options else variants[0]
    inside = internals(game)
    for number, known in enumerate(map(internals, variants)):
        if known.card_file == inside.card_file and known.options == inside.options:
            return number
    variants.append(game)
    return len(variants) - 1


def placed(position: object, variants: list[Game]) -> tuple[int, Bytes]:
    """The variant that a position belongs to, and its bytes."""
    key = internals(position.game).rules_key if isinstance(position, State) else None
    number = next((n for n, game in enumerate(variants) if internals(game).rules_key == key), 0)
    return number, starting_position(variants[number], position)


def parse_mix(mix: Any, variants: list[Game]) -> Mix:
    """Options change those of `variants[0]`. Any variant that is new is added to the list."""
    if mix is None:
        mix = [{}]
    if not isinstance(mix, list | tuple) or not mix:
        raise ValueError(f"{_FORM}, not {mix!r:.80}")
    pairs = weighted([each if type(each) is tuple else (each, 1) for each in mix], _FORM) or []
    numbers = np.zeros(len(pairs), np.int64)
    positions = np.zeros((len(pairs), internals(variants[0]).state_size), np.uint8)
    # Options come first, because a position may belong to a variant that they add.
    for index, (entry, _) in sorted(enumerate(pairs), key=lambda e: isinstance(e[1][0], State)):
        if isinstance(entry, State):
            numbers[index], positions[index] = placed(entry, variants)
        elif isinstance(entry, Mapping):
            numbers[index] = _variant_for(entry, variants)
        else:
            raise ValueError(f"{_FORM}, not {entry!r:.80}")
    totals = np.cumsum([weight for _, weight in pairs], dtype=np.float64)
    return Mix((totals / totals[-1]).astype(np.float32), numbers, positions)
