"""Read the `others` and `seat` arguments of the single-agent environments."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from ..engine.compiler.machine_code import FloatTable
from ..engine.runtime.game import Game
from ..engine.support.spelling import index_of
from .lineup import Lineup

ANY = -1


def parse_seat(game: Game, seat: int | str | None) -> tuple[int, int]:
    """The (seat, role) that a learner wants. Either may be ANY."""
    if seat is None:
        return ANY, ANY
    if isinstance(seat, str) and game.role_names:
        return ANY, index_of(seat, game.role_names, "role")
    if isinstance(seat, bool) or not isinstance(seat, int | np.integer) or seat < 0:
        seat = repr(seat)
    elif seat < game.players:
        return int(seat), ANY
    roles = f", or one of {', '.join(game.role_names)}" if game.role_names else ""
    raise ValueError(f"seat must be None, 0 to {game.players - 1}{roles}, not {seat}")


def _pool(others: Any) -> list[tuple[Any, float]] | None:
    pairs = list(others.items()) if isinstance(others, Mapping) else others
    if not isinstance(pairs, list | tuple):
        return None
    if not isinstance(others, Mapping) and not (pairs and all(type(p) is tuple for p in pairs)):
        return None
    weights = [pair[-1] for pair in pairs]
    sound = all(isinstance(w, Real) and 0 <= float(w) < np.inf for w in weights)
    if not sound or any(len(pair) != 2 for pair in pairs) or sum(weights) <= 0:
        raise ValueError(
            "a pool gives each policy a weight from 0 up, not all 0: {'scripted': 3, 'random': 1}"
        )
    return list(pairs)


def parse_others(game: Game, others: Any, narrating: bool = False) -> tuple[Lineup, FloatTable]:
    """The policies, and for each seat the running total of the chances that each one plays it.

    There is a row per seat, or one fewer if a list names only the seats that the learner leaves.
    There are no policies if the learner makes every seat's decisions.
    """
    if others is None and game.cooperative:
        return Lineup(game, [], narrating), np.zeros((game.players, 0), np.float32)
    if pool := _pool(others):
        policies, weights = zip(*pool, strict=True)
        chances = np.tile(np.array(weights) / sum(weights), (game.players, 1))
    elif isinstance(others, list | tuple):
        if len(others) not in (game.players - 1, game.players):
            raise ValueError(
                f"others lists {len(others)} policies for {game.players} seats. "
                "Give one for each seat, or one for each seat but the learner's."
            )
        policies = tuple("scripted" if policy is None else policy for policy in others)
        chances = np.eye(len(others))
    else:
        policies, chances = ("scripted" if others is None else others,), np.ones((game.players, 1))
    return Lineup(game, policies, narrating), chances.cumsum(axis=1).astype(np.float32)
