"""The kernels behind `Batch`."""

from typing import Annotated, NamedTuple

import numpy as np

from ..compiler.machine_code import Bytes, ByteTable, Flags, Floats, FloatTable, Ints, kernel
from ..compiler.primitives import as_record, fill, local_bytes
from ..compiler.records import Array, Int64, Record, size_of
from ..compiler.rules import rule
from ..rules.chance import episode_seed
from ..rules.core import MAX_PLAYERS, MAX_STATE_BYTES, Core
from .moves import copy_bytes, play_any, play_forced
from .rewards import Accounts, open_accounts, settle_all
from .running import Outputs, Rows, deal, keep_ending, prefetch_row, set_position, show

MAX_DEALS = 2000
NO_GAME = "every game ends before its first choice. Check max_steps and the cards."


class Setting(Record):
    seed: Int64
    skip_forced: bool


class Slot(Record):
    episodes: Annotated[Int64, "begun since the last reset"]
    illegal_actions: Int64
    seats_seen: Annotated[Int64, "a bit for each seat that has had a decision in this game"]
    accounts: Accounts
    unreported: Annotated[Array[float], MAX_PLAYERS, "earned since the seat's last decision"]


class Results(NamedTuple):
    slots: ByteTable
    players: Ints
    rewards: FloatTable
    terminated: Flags
    truncated: Flags
    seat_rewards: Floats
    final_rewards: FloatTable
    episode_starts: Flags
    illegal_actions: Ints


def blank_results(size: int, players: int) -> Results:
    return Results(
        slots=np.zeros((size, size_of(Slot)), np.uint8),
        players=np.zeros(size, np.int64),
        rewards=np.zeros((size, players), np.float32),
        terminated=np.zeros(size, np.bool_),
        truncated=np.zeros(size, np.bool_),
        seat_rewards=np.zeros(size, np.float32),
        final_rewards=np.zeros((size, players), np.float32),
        episode_starts=np.zeros(size, np.bool_),
        illegal_actions=np.zeros(size, np.int64),
    )


@rule
def _next_seed(setting: Setting, slot: Slot, row: int) -> int:
    slot.episodes += 1
    return episode_seed(setting.seed, row, slot.episodes - 1)


@rule
def _begin(program: Bytes, state: Bytes, slot: Slot) -> None:
    slot.illegal_actions = slot.seats_seen = 0
    fill(slot.unreported, 0)
    open_accounts(program, state, slot.accounts)


@rule
def _deal(rows: Rows, setting: Setting, slot: Slot, row: int) -> None:
    program, state = rows.programs[0], rows.states[row]
    for _ in range(MAX_DEALS):
        deal(rows, row, _next_seed(setting, slot, row))
        if setting.skip_forced:
            play_forced(program, state)
        if not as_record(Core, state).done:
            _begin(program, state, slot)
            return
    raise ValueError(NO_GAME)


@rule
def _report(rows: Rows, outputs: Outputs, results: Results, row: int, last_mover: int) -> None:
    """Write what the seat to move is told."""
    state, slot = rows.states[row], as_record(Slot, results.slots[row])
    core = as_record(Core, state)
    seat = last_mover if core.done else core.player
    results.players[row] = core.player
    results.seat_rewards[row] = slot.unreported[seat]
    results.episode_starts[row] = slot.seats_seen >> seat & 1 == 0
    slot.unreported[seat] = 0
    slot.seats_seen |= 1 << seat
    show(rows.programs[0], state, seat, outputs, row)


@kernel
def start_all(
    rows: Rows, setting: Bytes, outputs: Outputs, results: Results, first: int, stop: int
) -> None:
    for row in range(first, stop):
        slot = as_record(Slot, results.slots[row])
        slot.episodes = results.illegal_actions[row] = 0
        _deal(rows, as_record(Setting, setting), slot, row)
        _report(rows, outputs, results, row, 0)


@kernel
def start_from(
    rows: Rows, settings: Bytes, outputs: Outputs, results: Results, row: int, position: Bytes
) -> None:
    setting, slot = as_record(Setting, settings), as_record(Slot, results.slots[row])
    program, state = rows.programs[0], local_bytes(MAX_STATE_BYTES)[: len(position)]
    copy_bytes(state, position)
    if setting.skip_forced:
        play_forced(program, state)
    if as_record(Core, state).done:
        raise ValueError("only forced moves are left in this position. Start from an earlier one.")
    set_position(rows, row, state, _next_seed(setting, slot, row))
    _begin(program, state, slot)
    results.illegal_actions[row] = 0
    _report(rows, outputs, results, row, 0)


@kernel
def step_all(
    rows: Rows,
    settings: Bytes,
    outputs: Outputs,
    results: Results,
    actions: Ints,
    autoreset: bool,
    first: int,
    stop: int,
) -> None:
    program, setting = rows.programs[0], as_record(Setting, settings)
    for row in range(first, stop):
        if row + 1 < stop:
            prefetch_row(rows, outputs, row + 1)
        state, slot = rows.states[row], as_record(Slot, results.slots[row])
        core, rewards = as_record(Core, state), results.rewards[row]
        mover, running = core.player, not core.done
        if running:
            slot.illegal_actions += play_any(program, state, actions[row])
            if setting.skip_forced:
                play_forced(program, state)
            settle_all(program, state, slot.accounts, rewards)
        for seat in range(core.players):
            if not running:
                rewards[seat] = 0
            slot.unreported[seat] += rewards[seat]
            results.final_rewards[row, seat] = slot.unreported[seat] if core.done else 0.0
        results.terminated[row] = core.done and not core.truncated
        results.truncated[row] = core.truncated
        results.illegal_actions[row] = slot.illegal_actions
        if running:
            if core.done:
                fill(slot.unreported, 0)
                keep_ending(program, state, mover, outputs, row)
                if autoreset:
                    _deal(rows, setting, slot, row)
            _report(rows, outputs, results, row, mover)
