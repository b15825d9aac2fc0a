"""The variants of a game that a run trains on: what fits of its settings' `mix`."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from tablezoo import Game
from tablezoo.engine.runtime.internals import internals

from .settings import Settings


class Variant(NamedTuple):
    game: Game
    options: dict[str, Any]
    """How it differs from the run's own game."""
    share: float


def _with_each_card_set(game: Game, entry: dict[str, Any]) -> list[dict[str, Any]]:
    """`cards` may name a split, such as "train", which stands for all of its sets."""
    sets = internals(game).spec.card_splits.get(str(entry.get("cards")))
    return [{**entry, "cards": name} for name in sets] if sets else [entry]


def is_mixed(settings: Settings, given: set[str]) -> bool:
    """A mix gives way altogether if the user has chosen any option that it would vary."""
    return bool(settings.mix) and not any(name in given for entry in settings.mix for name in entry)


def variants(
    game: Game, settings: Settings, others: str | None = None, seat: int | str | None = None
) -> list[Variant]:
    """An entry that is listed twice has twice the share."""
    inside = internals(game)
    given = {*inside.given, *["cards"] * inside.own_cards}
    alone = [Variant(game, {}, 1.0)]
    if not is_mixed(settings, given):
        return alone
    seats_needed = max(2 if others else 1, seat + 1 if isinstance(seat, int) else 1)
    entries, fitting = {repr(entry): entry for entry in settings.mix}, []
    for key, count in Counter(map(repr, settings.mix)).items():
        expanded = _with_each_card_set(game, entries[key])
        for options in expanded:
            try:
                variant = game.with_options(**options)
            except ValueError:
                # The user's own options may rule an entry out, as named saints fix the players.
                if not given:
                    raise
            else:
                if variant.players >= seats_needed:
                    fitting.append(Variant(variant, options, count / len(expanded)))
    total = sum(variant.share for variant in fitting)
    return [variant._replace(share=variant.share / total) for variant in fitting] or alone
