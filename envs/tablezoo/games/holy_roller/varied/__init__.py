"""The family of card sets `varied-SEED`.

A seed gives the same set in every release, so nothing in this folder may change what it makes. It
imports nothing from the rest of the game for that reason. Other sets need another family's name.
"""

import json
from functools import lru_cache
from typing import Any

from .balance import balance
from .draft import Draft, draft

SPLITS = {
    "train": [f"varied-{seed}" for seed in range(100, 600)],
    "test": [f"varied-{seed}" for seed in range(100)],
}

_HEADER = """\
# Holy Roller's card set varied-{seed}. The comments in `tablezoo cards export holy_roller-v1`
# explain every key.

format = 1
game = "holy_roller-v1"
name = "Varied {seed}"
reshuffle_evil = true
empty_deck_loses = true
artifacts_in_summon = true
dice_defeat_several = true
foothold = 5
"""


@lru_cache(maxsize=32)
def varied_set(seed: int) -> str:
    cards = draft(seed)
    balance(cards)
    return as_toml(cards, seed)


def as_toml(cards: Draft, seed: int) -> str:
    lines = [_HEADER.format(seed=seed)]
    for table in ("dice", "saints", "artifacts", "evil"):
        for card in getattr(cards, table):
            lines += [f"[[{table}]]", *_pairs(card), ""]
    return "\n".join(lines)


def _pairs(table: dict[str, Any]) -> list[str]:
    return [
        f"{key} = {{ {', '.join(_pairs(value))} }}"
        if isinstance(value, dict)
        else f"{key} = {json.dumps(value)}"
        for key, value in table.items()
    ]
