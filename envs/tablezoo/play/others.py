"""Read the `others` and `seat` arguments of the single-agent environments."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ..engine.compiler.machine_code import FloatTable, Ints
from ..engine.rules.core import MAX_PLAYERS
from ..engine.runtime.game import Game
from ..engine.support.arguments import is_whole
from ..engine.support.spelling import index_of
from ..policies.names import Entrant, default_rival, resolve

ANY = -1


class Listed(IntEnum):
    """What the rows of a variant's chances stand for."""

    NOBODY = 0
    EVERY_SEAT = 1
    OTHER_SEATS = 2


class Others(NamedTuple):
    """Row `variant * MAX_PLAYERS + seat` has the running total of each entrant's chance to sit."""

    listed: Ints
    chances: FloatTable


def parse_seat(game: Game, seat: Any) -> tuple[int, int]:
    """The (seat, role) that a learner wants. Either may be ANY."""
    if seat is None:
        return ANY, ANY
    if isinstance(seat, str) and game.role_names:
        return ANY, index_of(seat, game.role_names, "role")
    if is_whole(seat) and 0 <= seat < game.players:
        return int(seat), ANY
    roles = f", or one of {', '.join(game.role_names)}" if game.role_names else ""
    shown = seat if is_whole(seat) else repr(seat)
    raise ValueError(f"seat must be None, 0 to {game.players - 1}{roles}, not {shown}")


def weighted(given: Any, form: str) -> list[tuple[Any, float]] | None:
    """The pairs of a mapping to weights, or of a list of pairs. None for anything else."""
    pairs = list(given.items()) if isinstance(given, Mapping) else given
    if not isinstance(pairs, list | tuple):
        return None
    if not isinstance(given, Mapping) and not (pairs and all(type(p) is tuple for p in pairs)):
        return None
    weights: list[Any] = [pair[-1] if len(pair) == 2 else None for pair in pairs]
    sound = all(isinstance(w, Real) and 0 <= float(w) < np.inf for w in weights)
    if not sound or not 0 < sum(map(float, weights)) < np.inf:
        raise ValueError(form)
    return list(pairs)


def _chances(game: Game, others: Any) -> tuple[Sequence[Any], FloatTable]:
    """The policies, and a row of their chances for each seat, or for each but the learner's."""
    if others is None and game.cooperative:
        return (), np.zeros((0, 0), np.float32)
    form = "a pool gives each policy a weight from 0 up, not all 0: {'scripted': 3, 'random': 1}"
    if pool := weighted(others, form):
        policies, weights = zip(*pool, strict=True)
        return policies, np.tile(np.array(weights) / sum(weights), (game.players, 1))
    listed = others if isinstance(others, list | tuple) else [others]
    policies = tuple(default_rival(game) if policy is None else policy for policy in listed)
    if listed is not others:
        return policies, np.ones((game.players, 1), np.float32)
    if len(others) not in (game.players - 1, game.players):
        raise ValueError(
            f"others lists {len(others)} policies for {game.players} seats. "
            "Give one for each seat, or one for each seat but the learner's."
        )
    return policies, np.eye(len(others), dtype=np.float32)


def parse_others(variants: Sequence[Game], others: Any) -> tuple[list[Entrant], Others]:
    """Nobody is listed for a variant in which the learner makes every seat's decisions."""
    entrants: list[Entrant] = []
    groups: dict[str, tuple[int, FloatTable]] = {}
    # Variants that differ only in their cards share their policies.
    for game in variants:
        if repr(game.options) not in groups:
            policies, chances = _chances(game, others)
            groups[repr(game.options)] = len(entrants), chances
            entrants += [resolve(policy, game) for policy in policies]
    listed = np.zeros(len(variants), np.int64)
    totals = np.zeros((len(variants), MAX_PLAYERS, len(entrants)), np.float32)
    for variant, game in enumerate(variants):
        first, chances = groups[repr(game.options)]
        if chances.size:
            rows, stop = len(chances), first + chances.shape[1]
            listed[variant] = Listed.EVERY_SEAT if rows == game.players else Listed.OTHER_SEATS
            totals[variant, :rows, first:stop] = chances.cumsum(axis=1)
            totals[variant, :, stop - 1 :] = 1
    return entrants, Others(listed, totals.reshape(len(variants) * MAX_PLAYERS, len(entrants)))
