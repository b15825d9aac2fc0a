"""Games in progress, a row of bytes each. Every kind of batch keeps its states here."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..compiler.machine_code import Bytes, ByteTable, FlagTable, FloatTable, Ints, kernel
from ..compiler.primitives import as_record, enter, prefetch
from ..compiler.records import fields_of
from ..compiler.rules import rule
from ..declare.observations import POSITION_ONLY, Observation
from ..rules.core import Core, is_legal
from ..support.arguments import index_below
from .internals import internals
from .moves import copy_bytes, start, write_mask
from .program import Entry
from .state import State, warn_of_forfeit
from .threads import Lock, over_rows

if TYPE_CHECKING:
    from .game import Game

# Beyond about this many bytes, a row of action facts is padding.
_BYTES_IN_USE = 3072
_PLAYER_BYTE = fields_of(Core)["player"].offset


class Rows(NamedTuple):
    """`RunningGames` as kernels take it."""

    programs: ByteTable
    variants: Ints
    states: ByteTable
    seeds: Ints
    serials: Ints


class Outputs(NamedTuple):
    """What a learner is shown of each row, now and at the end of its latest game."""

    observations: FloatTable
    masks: FlagTable
    final_observations: FloatTable
    final_states: ByteTable


def blank_outputs(game: Game, size: int, observed: bool = True) -> Outputs:
    inside, shown = internals(game), size if observed else 0
    masks = np.zeros((shown, game.num_actions), np.bool_)
    final_states = np.zeros((size, inside.state_size), np.uint8)
    return Outputs(inside.encoding.blank(shown), masks, inside.encoding.blank(shown), final_states)


@rule
def deal(rows: Rows, row: int, seed: int) -> None:
    rows.seeds[row] = seed
    rows.serials[row] += 1
    start(rows.programs[rows.variants[row]], rows.states[row], seed)


@rule
def set_position(rows: Rows, row: int, position: Bytes, seed: int) -> None:
    """No seed deals a given position, so the row's is made negative. It still seeds policies."""
    rows.seeds[row] = ~seed
    rows.serials[row] += 1
    copy_bytes(rows.states[row], position)


@rule
def prefetch_row(rows: Rows, outputs: Outputs, row: int) -> None:
    """A large batch does not fit the CPU's cache, so a row is fetched while the last one plays."""
    prefetch(rows.states[row], rows.states.shape[1])
    if len(outputs.observations) > 0:
        prefetch(outputs.observations[row], min(4 * outputs.observations.shape[1], _BYTES_IN_USE))
        prefetch(outputs.masks[row], outputs.masks.shape[1])


@rule
def show(program: Bytes, state: Bytes, seat: int, outputs: Outputs, row: int) -> None:
    if len(outputs.observations) > 0:
        enter(program, Entry.OBSERVE, state, outputs.observations[row], seat)
        write_mask(state, outputs.masks[row])


@rule
def keep_ending(program: Bytes, state: Bytes, seat: int, outputs: Outputs, row: int) -> None:
    copy_bytes(outputs.final_states[row], state)
    if len(outputs.observations) > 0:
        enter(program, Entry.OBSERVE, state, outputs.final_observations[row], seat)


@kernel
def _first_illegal(states: ByteTable, actions: Ints) -> int:
    """The first running game whose action is illegal, or -1."""
    for row in range(len(states)):
        core = as_record(Core, states[row])
        if not core.done and not is_legal(core.legal, actions[row]):
            return row
    return -1


@kernel
def _look(rows: Rows, chosen: Ints, observations: FloatTable, masks: FlagTable) -> None:
    for index in range(len(chosen)):
        state = rows.states[chosen[index]]
        seat = as_record(Core, state).player
        enter(
            rows.programs[rows.variants[chosen[index]]],
            Entry.OBSERVE,
            state,
            observations[index],
            seat,
        )
        write_mask(state, masks[index])


@kernel
def _write_central_states(rows: Rows, width: int, out: FloatTable, first: int, stop: int) -> None:
    for row in range(first, stop):
        program, state = rows.programs[rows.variants[row]], rows.states[row]
        for seat in range(as_record(Core, state).players):
            enter(program, Entry.OBSERVE, state, out[row][seat * width :], seat + POSITION_ONLY)


def action_array(actions: ArrayLike, size: int) -> Ints:
    array = np.asarray(actions)
    if array.shape != (size,) or array.dtype.kind not in "iu":
        raise ValueError(
            f"expected {size} integer actions, one per game, not {array.dtype} of shape "
            f"{array.shape}"
        )
    return np.require(array, np.int64, ["C", "W", "A"])


def starting_position(game: Game, position: object) -> Bytes:
    """A copy of a state's bytes from which `game` can play on."""
    if not isinstance(position, State):
        raise ValueError(f"a position is a State, such as game.new(1), not {position!r:.80}")
    if internals(position.game).rules_key != internals(game).rules_key:
        raise ValueError(
            f"this position is of {position.game!r}, and cannot be played in {game!r}. "
            "Make it with the same game, options and cards."
        )
    data, limit = internals(position).data.copy(), internals(game).options.max_steps
    core = Core.over(data)
    if core.done:
        raise ValueError("this position is a finished game. Start from an earlier one.")
    if core.steps >= limit:
        raise ValueError(f"this position is {core.steps} steps in. Raise max_steps from {limit}.")
    core.max_steps = limit
    return data


class RunningGames:
    """Row i plays `games[variants[i]]`: one game, perhaps under several options or card sets.

    `serials[i]` counts the games that row i has begun. Hold `lock` around every kernel that
    reads or writes the states, since compiled code trusts a state to be whole.
    """

    def __init__(self, game: Game, size: int) -> None:
        self.games = [game]
        self.states: ByteTable = np.zeros((size, internals(game).state_size), np.uint8)
        self.variants: Ints = np.zeros(size, np.int64)
        self.seeds: Ints = np.zeros(size, np.int64)
        self.serials: Ints = np.zeros(size, np.int64)
        self.lock = Lock()
        self._observing: dict[str, Rows] = {}

    def __len__(self) -> int:
        return len(self.states)

    def add_variant(self, game: Game) -> int:
        self.games.append(game)
        self._observing.clear()
        vars(self).pop("rows", None)
        return len(self.games) - 1

    @cached_property
    def rows(self) -> Rows:
        return self._rows_for(self.games[0].observation)

    def _rows_for(self, observation: str) -> Rows:
        if observation not in self._observing:
            programs = [internals(observing(game, observation)).program for game in self.games]
            arrays = self.variants, self.states, self.seeds, self.serials
            self._observing[observation] = Rows(np.stack(programs), *arrays)
        return self._observing[observation]

    def __getstate__(self) -> dict[str, Any]:
        """Programs hold addresses, which mean nothing in another process."""
        return {name: v for name, v in vars(self).items() if name != "rows"} | {"_observing": {}}

    @property
    def movers(self) -> Any:
        """The seat to move in each row, or -1."""
        return self.states[:, _PLAYER_BYTE].view(np.int8)

    def checked_row(self, row: int) -> int:
        return index_below(row, len(self), "a game's slot")

    def state(self, row: int) -> State:
        """A copy of one game's position."""
        row = self.checked_row(row)
        with self.lock:
            return State(self.games[self.variants[row]], self.states[row].copy())

    def check_actions(self, actions: Ints, on_illegal: str) -> None:
        """Raise, or warn of a forfeit, if any running game's action is illegal."""
        if on_illegal != "random" and (row := _first_illegal.unchecked(self.states, actions)) >= 0:
            if on_illegal == "raise":
                refusal = internals(self.state(row)).refusal(actions[row])
                raise refusal if len(self) == 1 else ValueError(f"game {row}: {refusal}")
            warn_of_forfeit()

    def look(self, rows: Ints, observation: str) -> tuple[Observation, FlagTable]:
        """What the seat to move sees in each of `rows`, and its mask."""
        game = observing(self.games[0], observation)
        encoding = internals(game).encoding
        seen, masks = encoding.blank(len(rows)), np.empty((len(rows), game.num_actions), np.bool_)
        _look.unchecked(self._rows_for(observation), rows, seen, masks)
        return encoding.unpack(seen), masks

    def central_states(self, threads: int = 1) -> FloatTable:
        """Each seat's position, or flat observation, end to end. Absent seats are zero."""
        width = internals(self.games[0]).encoding.position_size
        with self.lock:
            seats = max(game.players for game in self.games)
            out = np.zeros((len(self), seats * width), np.float32)
            over_rows(_write_central_states.unchecked, len(self), threads, self.rows, width, out)
        return out


def observing(game: Game, observation: str) -> Game:
    """The same game with another observation. The two share their states."""
    if observation == game.observation:
        return game
    twins = internals(game).twins
    if observation not in twins:
        twins[observation] = game.with_options(observation=observation)
    return twins[observation]
