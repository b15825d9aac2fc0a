"""What differs between two card sets of one game."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.support.spelling import fold

_HEADER = ("format", "game", "name")


@dataclass(frozen=True)
class Change:
    """`place` leads from a list, through a card's name, to a key. None is for what a set lacks."""

    place: tuple[str, ...]
    other: Any
    this: Any

    def to_dict(self) -> dict[str, Any]:
        return {"place": list(self.place), "other": self.other, "this": self.this}


def changes_from(other: Game, this: Game) -> list[Change]:
    """Defaults are filled in first, so two ways to write one set do not differ."""
    both = (
        internals(game).card_set.model_dump(mode="json", by_alias=True, exclude=set(_HEADER))
        for game in (other, this)
    )
    return list(_differences((), *both))


def new_names(changes: list[Change]) -> dict[str, str]:
    """For each name that only the other set has: what this set calls the same card."""
    return {change.other: change.this for change in changes if change.place[-1] == "name"}


def _are_cards(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(v, dict) and "name" in v for v in value)


def _differences(place: tuple[str, ...], other: Any, this: Any) -> Iterator[Change]:
    if other == this:
        return
    if isinstance(other, dict) and isinstance(this, dict):
        for key in {**other, **this}:
            yield from _differences((*place, key), other.get(key), this.get(key))
    elif _are_cards(other) and _are_cards(this):
        pairs = _paired(other, this)
        for index, card in enumerate(this):
            was = other[pairs[index]] if index in pairs else None
            yield from _differences((*place, card["name"]), was, card)
        for index, card in enumerate(other):
            if index not in pairs.values():
                yield Change((*place, card["name"]), card, None)
        order = [pairs[index] for index in sorted(pairs)]
        # The same seed deals another game from a list in another order.
        if order != sorted(order):
            names = ([card["name"] for card in cards] for cards in (other, this))
            yield Change((*place, "order"), *names)
    else:
        yield Change(place, other, this)


def _paired(other: list[Any], this: list[Any]) -> dict[int, int]:
    """For each card of this set, its place in the other. The surest signs of a match go first."""
    signs: list[Callable[[int, int], bool]] = [
        lambda i, j: this[i] == other[j],
        lambda i, j: fold(this[i]["name"]) == fold(other[j]["name"]),
        lambda i, j: this[i] | {"name": ""} == other[j] | {"name": ""},
        lambda i, j: i == j,
    ]
    pairs: dict[int, int] = {}
    for matches in signs:
        for i in range(len(this)):
            for j in range(len(other)):
                if i not in pairs and j not in pairs.values() and matches(i, j):
                    pairs[i] = j
    return pairs
