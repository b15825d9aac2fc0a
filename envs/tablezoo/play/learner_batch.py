"""Many games as one learner meets them: other seats, and its own forced moves, play themselves.

Every single-agent adapter stands on this.
"""

import struct
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.compiler.machine_code import (
    Bytes,
    ByteTable,
    FlagTable,
    Floats,
    FloatTable,
    Ints,
    IntTable,
    kernel,
)
from ..engine.compiler.primitives import as_record, enter, local_floats, mix, scratch
from ..engine.compiler.records import Int64, Record, describe, fields_of, size_of
from ..engine.compiler.rules import rule
from ..engine.rules.chance import below, episode_seed, reseed, seed_from, uniform
from ..engine.rules.core import MAX_PLAYERS, Core, Random, win_share
from ..engine.runtime.batch import action_array, first_illegal, whole_number
from ..engine.runtime.game import Game
from ..engine.runtime.moves import (
    copy_bytes,
    play,
    play_or_forfeit,
    start,
    write_baseline,
    write_earnings,
    write_mask,
)
from ..engine.runtime.program import Entry
from ..engine.runtime.state import State, warn_of_forfeit
from ..engine.runtime.threads import over_rows
from .history import Story
from .lineup import RANDOM_WORDS, play_brains, seed_players
from .others import ANY, parse_others, parse_seat

LEARNER = -2
_SEATING_STREAM = -11
_MAX_DEALS = 2000


class Status(IntEnum):
    TO_DEAL = 0
    LEARNERS_TURN = 1
    IN_PYTHON = 2
    OVER = 3


class Setting(Record):
    seed: Int64
    seat: Int64
    role: Int64
    restart: bool
    observe: bool


class Slot(Record):
    """Mirrored by `SLOT`, so that Python reads each field of all slots as one array."""

    status: Int64
    deals: Int64
    seed: Int64
    seat: Int64
    mover: Int64
    length: Int64
    final_length: Int64
    final_seat: Int64
    baseline: float
    reward: float
    total: float
    final_total: float
    final_win: float
    owed: bool
    terminated: bool
    truncated: bool


SLOT = np.dtype(
    [(name, describe(field.kind)) for name, field in fields_of(Slot).items()], align=True
)
assert SLOT.itemsize == size_of(Slot)


@rule
def _seat_others(slot: Slot, chances: FloatTable, offsets: Ints, who: Ints, brains: Ints) -> None:
    """Draw each seat's entrant into `who`, and its brain's offset into `brains`."""
    random = scratch(Random)
    reseed(random, mix(slot.seed, _SEATING_STREAM - 1))
    for seat in range(len(who)):
        who[seat] = LEARNER
        brains[seat] = LEARNER
        if seat != slot.seat and len(offsets) > 0:
            row = seat - 1 if len(chances) < len(who) and seat > slot.seat else seat
            draw, entrant = uniform(random), 0
            while entrant + 1 < len(offsets) and chances[row, entrant] <= draw:
                entrant += 1
            who[seat] = entrant
            brains[seat] = offsets[entrant]


@rule
def _learners_seat(core: Core, setting: Setting, seed: int) -> int:
    """A random seat among those that the learner would take, or ANY if this deal has none."""
    random, chosen, fitting = scratch(Random), ANY, 0
    reseed(random, mix(seed, _SEATING_STREAM))
    for seat in range(core.players):
        if setting.seat in (ANY, seat) and setting.role in (ANY, core.roles[seat]):
            fitting += 1
            if below(random, fitting) == 0:
                chosen = seat
    return chosen


@rule
def _settle(program: Bytes, state: Bytes, slot: Slot) -> None:
    """Pay for the learner's last move, and note where the next payment starts from."""
    values = local_floats(MAX_PLAYERS)
    if slot.owed:
        write_earnings(program, state, values)
        slot.reward = values[slot.mover] - slot.baseline
        slot.total += slot.reward
        slot.owed = False
    write_baseline(program, state, values)
    slot.baseline = values[slot.mover]


@kernel
def _advance(
    program: Bytes,
    settings: Bytes,
    states: ByteTable,
    slots: ByteTable,
    actions: Ints,
    new_step: bool,
    brains: Floats,
    offsets: Ints,
    chances: FloatTable,
    who: IntTable,
    seat_brains: IntTable,
    randoms: IntTable,
    observations: FloatTable,
    masks: FlagTable,
    final_states: ByteTable,
    final_observations: FloatTable,
    first: int,
    stop: int,
) -> None:
    """Take the actions, then play each game on to the learner's next choice or a Python seat."""
    setting = as_record(Setting, settings)
    for row in range(first, stop):
        state, slot = states[row], as_record(Slot, slots[row])
        core = as_record(Core, state)
        if new_step:
            slot.reward = 0
            slot.terminated = slot.truncated = False
        if slot.status == Status.LEARNERS_TURN and new_step:
            slot.owed = True
            slot.length += 1
            play_or_forfeit(program, state, actions[row])
        elif slot.status == Status.IN_PYTHON:
            play(program, state, actions[row])
        elif slot.status != Status.TO_DEAL:
            continue
        deals_before = slot.deals
        while True:
            if slot.status == Status.TO_DEAL:
                if slot.deals - deals_before == _MAX_DEALS:
                    raise ValueError(
                        "the learner never gets a choice. Check that its seat or role is in this "
                        "game, and that max_steps is not tiny."
                    )
                slot.seed = episode_seed(setting.seed, row, slot.deals)
                slot.deals += 1
                slot.length = 0
                slot.total = 0
                start(program, state, slot.seed)
                slot.seat = _learners_seat(core, setting, slot.seed)
                if slot.seat == ANY:
                    continue
                seed_players(randoms[row], slot.seed)
                _seat_others(slot, chances, offsets, who[row], seat_brains[row])
            slot.status = Status.LEARNERS_TURN
            play_brains(program, state, brains, seat_brains[row], randoms[row])
            if core.done:
                slot.status = Status.TO_DEAL
                if not slot.owed:
                    continue
                _settle(program, state, slot)
                slot.truncated = core.truncated
                slot.terminated = not core.truncated
                slot.final_length = slot.length
                slot.final_total = slot.total
                slot.final_seat = slot.mover
                slot.final_win = win_share(core, slot.mover)
                copy_bytes(final_states[row], state)
                if setting.observe:
                    enter(program, Entry.OBSERVE, state, final_observations[row], slot.mover)
                if setting.restart:
                    continue
                slot.status = Status.OVER
            elif who[row, core.player] != LEARNER:
                slot.status = Status.IN_PYTHON
                break
            elif core.legal.count == 1:
                play(program, state, core.legal.actions[0])
                continue
            else:
                slot.mover = core.player
                _settle(program, state, slot)
            if setting.observe:
                enter(program, Entry.OBSERVE, state, observations[row], slot.mover)
                write_mask(state, masks[row])
            break


@kernel
def _seat_all(
    slots: ByteTable, chances: FloatTable, offsets: Ints, who: IntTable, seat_brains: IntTable
) -> None:
    for row in range(len(slots)):
        _seat_others(as_record(Slot, slots[row]), chances, offsets, who[row], seat_brains[row])


class SoloBatch:
    """`slots[name]` holds each game's `Slot` field. The arrays are reused from step to step.

    With `restart`, a finished game is dealt again within the step, and `final_observations`, the
    `final_` fields and `final_state` tell how it ended. Without, it waits for `deal_again`.
    """

    def __init__(
        self,
        game: Game,
        size: int,
        others: Any = None,
        seat: int | str | None = None,
        *,
        threads: int = 1,
        restart: bool = True,
        observe: bool = True,
        forfeit: bool = True,
        narrating: bool = False,
    ) -> None:
        self.game = game
        self._narrating = narrating
        self.size = size = whole_number(size, "the number of environments")
        self.threads = whole_number(threads, "threads")
        self.forfeits = (game._options.on_illegal or ("raise", "forfeit")[forfeit]) == "forfeit"
        self._setting = np.zeros(size_of(Setting), np.uint8)
        setting = Setting.over(self._setting)
        setting.seat, setting.role = parse_seat(game, seat)
        setting.restart, setting.observe = restart, observe
        shown = size if observe else 0
        self.observations = np.zeros((shown, game.observation_size), np.float32)
        self.final_observations = np.zeros((shown, game.observation_size), np.float32)
        self.masks = np.zeros((shown, game.num_actions), np.bool_)
        self.states = np.zeros((size, game._state_size), np.uint8)
        self.final_states = np.zeros((size, game._state_size), np.uint8)
        self._slots = np.zeros((size, SLOT.itemsize), np.uint8)
        self._who = np.zeros((size, game.players), np.int64)
        self._seat_brains = np.zeros((size, game.players), np.int64)
        self._randoms = np.zeros((size, RANDOM_WORDS), np.int64)
        self._seeded = self._ready = False
        self.set_others(others)

    @property
    def slots(self) -> NDArray[Any]:
        return self._slots.view(SLOT)[:, 0]

    def set_others(self, others: Any) -> None:
        """Change the other seats' policies, at once and in running games too."""
        self._lineup, self._chances = parse_others(self.game, others, self._narrating)
        self._all_compiled = bool((self._lineup.offsets >= 0).all())
        _seat_all(self._slots, self._chances, self._lineup.offsets, self._who, self._seat_brains)

    def reset(self, seed: int | None = None) -> None:
        """Deal every game. Without a seed, the episodes carry on from the last seed given."""
        deals = self.slots["deals"].copy()
        self._slots[:] = 0
        if seed is None and self._seeded:
            self.slots["deals"] = deals
        else:
            Setting.over(self._setting).seed = seed_from(seed)
            self._lineup.forget_games()
            self._seeded = True
        self._run(np.zeros(self.size, np.int64))

    def deal_again(self, rows: NDArray[np.bool_], at_once: bool = False) -> None:
        """Deal these games afresh: now, or in the next step, which then ignores their actions."""
        self.need_reset()
        slots = self.slots
        slots["status"][rows] = Status.TO_DEAL
        slots["owed"][rows] = False
        if at_once:
            self._run(np.zeros(self.size, np.int64), new_step=False)

    def step(self, actions: ArrayLike) -> None:
        self.step_checked(action_array(actions, self.size))

    def step_checked(self, actions: Ints) -> None:
        """Like `step`, for an array that is known to have the right type and length."""
        if not self._ready:
            self.need_reset()
        if (row := first_illegal.compiled(self.states, actions)) >= 0:
            if not self.forfeits:
                refusal = self.state(row)._refusal(actions[row])
                raise refusal if self.size == 1 else ValueError(f"game {row}: {refusal}")
            warn_of_forfeit()
        if self._lineup.narrating:
            for row in np.flatnonzero(self.slots["status"] == Status.LEARNERS_TURN).tolist():
                self.story(row).note(self.state(row), int(actions[row]))
        self._run(actions)

    def first_result(self) -> tuple[int, float, bool, bool]:
        """The first game's mover, reward, terminated and truncated, quicker than from `slots`."""
        return _RESULT.unpack_from(self._slots.data)

    def need_reset(self) -> None:
        if not self._ready:
            raise ValueError("call reset() first, and again after an error in another policy")

    def _run(self, actions: Ints, new_step: bool = True) -> None:
        # If a policy raises, games are left halfway, with no learner to move.
        self._ready = False
        self._advance(actions, new_step)
        while not self._all_compiled:
            slots = self.slots
            waiting = np.flatnonzero(slots["status"] == Status.IN_PYTHON)
            if not len(waiting):
                break
            movers = self.states[waiting, _PLAYER_BYTE]
            entrants, actions = self._who[waiting, movers], np.zeros(self.size, np.int64)
            for entrant in sorted(set(entrants.tolist())):
                rows = waiting[entrants == entrant]
                actions[rows] = self._lineup.ask(entrant, self.states, rows, slots["seed"])
            self._advance(actions, False)
        self._ready = True

    def _advance(self, actions: Ints, new_step: bool) -> None:
        over_rows(
            _advance.compiled, self.size, self.threads,
            self.game._program, self._setting, self.states, self._slots, actions, new_step,
            self._lineup.brains, self._lineup.offsets, self._chances, self._who,
            self._seat_brains, self._randoms, self.observations, self.masks, self.final_states,
            self.final_observations,
        )  # fmt: skip

    def state(self, row: int) -> State:
        return State(self.game, self.states[row].copy())

    def story(self, row: int) -> Story:
        """What has happened in a running game. It is whole only with `narrating`."""
        return self._lineup.story(row, int(self.slots["seed"][row]))

    def final_state(self, row: int) -> State:
        return State(self.game, self.final_states[row].copy())


_PLAYER_BYTE = fields_of(Core)["player"].offset


def _reader(*names: str) -> struct.Struct:
    """Unpacks some fields of a `Slot`, which must be named in their order."""
    layout = "="
    for name in names:
        field = fields_of(Slot)[name]
        layout += f"{field.offset - struct.calcsize(layout)}x{describe(field.kind)}"
    return struct.Struct(layout)


_RESULT = _reader("mover", "reward", "terminated", "truncated")
