"""A finished game as the Gymnasium environment would have shown it to one learner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tablezoo.adapters.spaces import PLACEHOLDER
from tablezoo.engine.compiler.machine_code import Bytes, FlagTable, Floats, FloatTable, Ints, kernel
from tablezoo.engine.compiler.primitives import as_record, enter, local_floats
from tablezoo.engine.rules.core import MAX_PLAYERS, Core
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.moves import (
    play_or_forfeit,
    write_baseline,
    write_earnings,
    write_mask,
)
from tablezoo.engine.runtime.program import Entry
from tablezoo.play.others import ANY


@dataclass(frozen=True)
class Episode:
    """`observations`, `masks` and `seats` have one more row than `actions`, for the end."""

    deal_seed: int
    observations: FloatTable
    masks: NDArray[np.int8]
    seats: Ints
    actions: Ints
    rewards: Floats
    truncated: bool
    win_share: float


@kernel
def _trace(
    program: Bytes,
    state: Bytes,
    played: Ints,
    learner: int,
    observations: FloatTable,
    masks: FlagTable,
    seats: Ints,
    actions: Ints,
    rewards: Floats,
) -> int:
    """Write a row for each of the learner's real choices and one for the end. Count the choices."""
    core, values = as_record(Core, state), local_floats(MAX_PLAYERS)
    steps, seat = 0, 0
    for index in range(len(played) + 1):
        over = index == len(played)
        if over or (core.legal.count > 1 and learner in (ANY, core.player)):
            if not over:
                seat = core.player
            if steps > 0:
                write_earnings(program, state, values)
                rewards[steps - 1] += values[seat]
            enter(program, Entry.OBSERVE, state, observations[steps], seat)
            seats[steps] = seat
            if over:
                break
            write_mask(state, masks[steps])
            write_baseline(program, state, values)
            rewards[steps] -= values[seat]
            actions[steps] = played[index]
            steps += 1
        play_or_forfeit(program, state, played[index])
    return steps


def trace(game: Game, seed: int, played: Sequence[int], learner: int) -> Episode | None:
    """`played` has every seat's actions. `learner` is a seat, or ANY if it decides for them all.

    None if the learner never had a choice.
    """
    state, rows = game.new(seed), len(played) + 1
    observations = np.empty((rows, game.observation_size), np.float32)
    masks = np.zeros((rows, game.num_actions), np.bool_)
    seats, actions = np.zeros((2, rows), np.int64)
    rewards = np.zeros(rows, np.float32)
    steps = _trace(
        game._program, state._data, np.array(played, np.int64), learner,
        observations, masks, seats, actions, rewards,
    )  # fmt: skip
    if not steps:
        return None
    masks[steps, PLACEHOLDER] = True
    return Episode(
        seed,
        observations[: steps + 1],
        masks[: steps + 1].view(np.int8),
        seats[: steps + 1],
        actions[:steps],
        rewards[:steps],
        state.truncated,
        state.win_shares()[seats[steps]],
    )
