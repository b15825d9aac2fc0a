"""A finished game as the Gymnasium environment would have shown it to one learner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablezoo.adapters.spaces import PLACEHOLDER
from tablezoo.engine.compiler.machine_code import Bytes, FlagTable, Floats, FloatTable, Ints, kernel
from tablezoo.engine.compiler.primitives import as_record, enter, scratch
from tablezoo.engine.declare.observations import Observation
from tablezoo.engine.rules.core import Core
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.moves import play_any, write_mask
from tablezoo.engine.runtime.program import Entry
from tablezoo.engine.runtime.rewards import Account, settle
from tablezoo.play.others import ANY


@dataclass(frozen=True)
class Episode:
    """`observations`, `masks` and `seats` have one more row than `actions`, for the end."""

    deal_seed: int
    observations: Observation
    masks: NDArray[np.int8]
    seats: Ints
    actions: Ints
    rewards: Floats
    truncated: bool
    win_share: float


class _Steps(NamedTuple):
    observations: FloatTable
    masks: FlagTable
    seats: Ints
    actions: Ints
    rewards: Floats


@kernel
def _trace(program: Bytes, state: Bytes, played: Ints, learner: int, out: _Steps) -> int:
    """Write a row for each of the learner's real choices and one for the end. Count the choices."""
    core, account = as_record(Core, state), scratch(Account)
    steps, seat = 0, 0
    for index in range(len(played) + 1):
        over = index == len(played)
        if over or (core.legal.count > 1 and learner in (ANY, core.player)):
            if not over:
                seat = core.player
            reward = settle(program, state, seat, account)
            if steps > 0:
                out.rewards[steps - 1] = reward
            enter(program, Entry.OBSERVE, state, out.observations[steps], seat)
            out.seats[steps] = seat
            if over:
                break
            write_mask(state, out.masks[steps])
            out.actions[steps] = played[index]
            steps += 1
        play_any(program, state, played[index])
    return steps


def trace(game: Game, seed: int, played: Sequence[int], learner: int) -> Episode | None:
    """`played` has every seat's actions. `learner` is a seat, or ANY if it decides for them all.

    None if the learner never had a choice.
    """
    state, rows, inside = game.new(seed), len(played) + 1, internals(game)
    seats, actions = np.zeros((2, rows), np.int64)
    masks = np.zeros((rows, game.num_actions), np.bool_)
    out = _Steps(inside.encoding.blank(rows), masks, seats, actions, np.zeros(rows, np.float32))
    steps = _trace(inside.program, internals(state).data, np.array(played, np.int64), learner, out)
    if not steps:
        return None
    masks[steps, PLACEHOLDER] = True
    return Episode(
        seed,
        inside.encoding.unpack(out.observations[: steps + 1]),
        masks[: steps + 1].view(np.int8),
        seats[: steps + 1],
        actions[:steps],
        out.rewards[:steps],
        state.truncated,
        state.win_shares()[seats[steps]],
    )
