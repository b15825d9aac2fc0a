"""The kernels behind `LearnerBatch`."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from ..engine.compiler.machine_code import Bytes, ByteTable, Floats, Ints, kernel
from ..engine.compiler.primitives import as_record, enter, mix, scratch
from ..engine.compiler.records import Int64, Record
from ..engine.compiler.rules import rule
from ..engine.rules.chance import below, episode_seed, reseed, uniform
from ..engine.rules.core import MAX_PLAYERS, Core, Random, win_share
from ..engine.runtime.moves import play, play_any
from ..engine.runtime.program import Entry
from ..engine.runtime.rewards import Account, settle
from ..engine.runtime.running import (
    Outputs,
    Rows,
    deal,
    keep_ending,
    prefetch_row,
    set_position,
    show,
)
from ..engine.runtime.stepping import MAX_DEALS
from .mix import Mix
from .others import ANY, Listed, Others
from .seating import OUTSIDE, Seating, play_bots

# Each of these draws has a stream of its own from the game's seed.
_SEAT_STREAM, _OTHERS_STREAM, _MIX_STREAM = -11, -12, -14


class Status(IntEnum):
    TO_DEAL = 0
    LEARNERS_TURN = 1
    IN_PYTHON = 2
    OVER = 3
    PLACED = 4


class Setting(Record):
    seat: Int64
    restart: bool
    bootstraps: bool


class Slot(Record):
    """One row's books. The `final_` fields are those of its latest finished game."""

    seed: Int64
    stream: Annotated[Int64, "keeps apart the rows that share a seed"]
    deals: Int64
    status: Annotated[Int64, "a reset clears this field and those after it"]
    seat: Int64
    mover: Annotated[Int64, "the seat that the learner decides for, which varies in a team"]
    score: Int64
    length: Int64
    illegal_actions: Int64
    mix_entry: Int64
    final_seat: Int64
    final_score: Int64
    final_length: Int64
    final_illegal_actions: Int64
    final_mix_entry: Int64
    reward: float
    total: float
    final_total: float
    final_win: float
    account: Account
    owed: Annotated[bool, "whether the learner has moved since it was last paid"]
    paused: bool
    terminated: bool
    truncated: bool


class Books(NamedTuple):
    """`roles[variant]` is the role that the learner wants, since card sets number roles apart."""

    setting: Bytes
    slots: ByteTable
    roles: Ints


class Draws(NamedTuple):
    mix: Mix
    others: Others


@rule
def _pick(totals: Floats, random: Random) -> int:
    draw, index = uniform(random), 0
    while index + 1 < len(totals) and totals[index] <= draw:
        index += 1
    return index


@rule
def _seat_others(rows: Rows, row: int, slot: Slot, others: Others, seating: Seating) -> None:
    random, variant = scratch(Random), rows.variants[row]
    reseed(random, mix(rows.seeds[row], _OTHERS_STREAM))
    for seat in range(as_record(Core, rows.states[row]).players):
        seating.entrants[row, seat] = OUTSIDE
        if seat != slot.seat and others.listed[variant] != Listed.NOBODY:
            skips = others.listed[variant] == Listed.OTHER_SEATS and seat > slot.seat
            totals = others.chances[variant * MAX_PLAYERS + seat - skips]
            seating.entrants[row, seat] = _pick(totals, random)


@rule
def _learners_seat(rows: Rows, row: int, books: Books) -> int:
    """A random seat among those that the learner would take, or ANY if this game has none.

    In a given position it takes the seat to move, if that is among them.
    """
    core, seed = as_record(Core, rows.states[row]), rows.seeds[row]
    wanted, role = as_record(Setting, books.setting).seat, books.roles[rows.variants[row]]
    random, chosen, fitting = scratch(Random), ANY, 0
    reseed(random, mix(seed, _SEAT_STREAM))
    for seat in range(core.players):
        if wanted in (ANY, seat) and role in (ANY, core.roles[seat]):
            if seed < 0 and seat == core.player:
                return seat
            fitting += 1
            if below(random, fitting) == 0:
                chosen = seat
    return chosen


@rule
def _next_seed(books: Books, row: int) -> int:
    slot = as_record(Slot, books.slots[row])
    slot.deals += 1
    return episode_seed(slot.seed, slot.stream, slot.deals - 1)


@rule
def _draw_game(rows: Rows, row: int, books: Books, entries: Mix) -> None:
    seed, random = _next_seed(books, row), scratch(Random)
    reseed(random, mix(seed, _MIX_STREAM))
    entry = as_record(Slot, books.slots[row]).mix_entry = _pick(entries.chances, random)
    rows.variants[row] = entries.variants[entry]
    if as_record(Core, entries.positions[entry]).players > 0:
        set_position(rows, row, entries.positions[entry], seed)
    else:
        deal(rows, row, seed)


@rule
def begin_game(rows: Rows, row: int, books: Books, draws: Draws, seating: Seating) -> bool:
    """Deal, unless a position was placed, and seat everybody. Has the learner a seat in it?"""
    slot = as_record(Slot, books.slots[row])
    if slot.status == Status.TO_DEAL:
        _draw_game(rows, row, books, draws.mix)
    slot.length = slot.illegal_actions = 0
    slot.total = 0
    slot.owed = False
    slot.seat = _learners_seat(rows, row, books)
    if slot.seat == ANY:
        slot.status = Status.TO_DEAL
        return False
    _seat_others(rows, row, slot, draws.others, seating)
    return True


@rule
def play_on(rows: Rows, row: int, seating: Seating) -> Status:
    """Let bots move, and take the learner's forced moves. Says what stopped them."""
    state = rows.states[row]
    core = as_record(Core, state)
    while True:
        play_bots(rows, seating, row)
        if core.done:
            return Status.OVER
        if seating.entrants[row, core.player] != OUTSIDE:
            return Status.IN_PYTHON
        if core.legal.count > 1:
            return Status.LEARNERS_TURN
        play(rows.programs[rows.variants[row]], state, core.legal.actions[0])


@rule
def _pay(program: Bytes, state: Bytes, slot: Slot, setting: Setting) -> None:
    """What happens before the learner's first move only opens its account."""
    reward = settle(program, state, slot.mover, slot.account, setting.bootstraps)
    slot.score = enter(program, Entry.SCORE, state, state, slot.mover)
    if slot.owed:
        slot.reward = reward
        slot.total += slot.reward
        slot.owed = False


@rule
def _note_ending(core: Core, slot: Slot) -> None:
    slot.truncated = core.truncated
    slot.terminated = not core.truncated
    slot.final_seat = slot.mover
    slot.final_score = slot.score
    slot.final_length = slot.length
    slot.final_illegal_actions = slot.illegal_actions
    slot.final_mix_entry = slot.mix_entry
    slot.final_total = slot.total
    slot.final_win = win_share(core, slot.mover)


@rule
def _advance(
    rows: Rows, row: int, books: Books, draws: Draws, seating: Seating, outputs: Outputs
) -> None:
    """Play one row on to the learner's next choice, a seat that Python plays, or the end."""
    state, slot = rows.states[row], as_record(Slot, books.slots[row])
    core, setting = as_record(Core, state), as_record(Setting, books.setting)
    for _ in range(MAX_DEALS):
        is_new = slot.status == Status.TO_DEAL or slot.status == Status.PLACED
        if is_new and not begin_game(rows, row, books, draws, seating):
            continue
        slot.status = play_on(rows, row, seating)
        if slot.status == Status.IN_PYTHON:
            return
        if slot.status == Status.OVER and not slot.owed:
            slot.status = Status.TO_DEAL
            continue
        program = rows.programs[rows.variants[row]]
        if slot.status == Status.LEARNERS_TURN:
            slot.mover = core.player
        _pay(program, state, slot, setting)
        if slot.status == Status.OVER:
            _note_ending(core, slot)
            keep_ending(program, state, slot.mover, outputs, row)
            if setting.restart:
                slot.status = Status.TO_DEAL
                continue
        show(program, state, slot.mover, outputs, row)
        return
    raise ValueError(
        "the learner never gets a choice. Check that its seat or role is in this game, "
        "and that max_steps is not tiny."
    )


@kernel
def advance_all(
    rows: Rows,
    books: Books,
    draws: Draws,
    seating: Seating,
    outputs: Outputs,
    actions: Ints,
    new_step: bool,
    first: int,
    stop: int,
) -> None:
    """`actions` are the learner's in a new step, and otherwise those of seats that Python plays."""
    for row in range(first, stop):
        if row + 1 < stop:
            prefetch_row(rows, outputs, row + 1)
        program, state = rows.programs[rows.variants[row]], rows.states[row]
        slot = as_record(Slot, books.slots[row])
        if new_step:
            slot.reward = 0
            slot.terminated = slot.truncated = False
        if slot.status == Status.LEARNERS_TURN and new_step and not slot.paused:
            slot.owed = True
            slot.length += 1
            slot.illegal_actions += play_any(program, state, actions[row])
        elif slot.status == Status.IN_PYTHON:
            play_any(program, state, actions[row])
        elif slot.status != Status.TO_DEAL and slot.status != Status.PLACED:
            continue
        _advance(rows, row, books, draws, seating, outputs)


@kernel
def place(rows: Rows, books: Books, row: int, variant: int, position: Bytes) -> None:
    slot = as_record(Slot, books.slots[row])
    rows.variants[row] = variant
    set_position(rows, row, position, _next_seed(books, row))
    slot.status = Status.PLACED
    slot.mix_entry = -1


@kernel
def seat_all_others(rows: Rows, books: Books, others: Others, seating: Seating) -> None:
    for row in range(len(rows.states)):
        _seat_others(rows, row, as_record(Slot, books.slots[row]), others, seating)
