"""Many games that step together."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..compiler.machine_code import Bytes, ByteTable, Flags, FlagTable, FloatTable, Ints, kernel
from ..compiler.primitives import as_record, enter
from ..compiler.rules import rule
from ..rules.chance import episode_seed, seed_from
from ..rules.core import Core, is_legal
from .moves import copy_bytes, play_or_forfeit, start, write_baseline, write_earnings, write_mask
from .program import Entry
from .state import State, warn_of_forfeit
from .threads import over_rows

if TYPE_CHECKING:
    from .game import Game


@rule
def _show(program: Bytes, state: Bytes, slot: int, seat: int, observations: FloatTable) -> None:
    enter(program, Entry.OBSERVE, state, observations[slot], seat)


@kernel
def _start_all(
    program: Bytes,
    states: ByteTable,
    seed: int,
    seeds: Ints,
    players: Ints,
    observations: FloatTable,
    masks: FlagTable,
    first: int,
    stop: int,
) -> None:
    for slot in range(first, stop):
        state = states[slot]
        seeds[slot] = episode_seed(seed, slot, 0)
        start(program, state, seeds[slot])
        players[slot] = as_record(Core, state).player
        _show(program, state, slot, max(players[slot], 0), observations)
        write_mask(state, masks[slot])


@kernel
def first_illegal(states: ByteTable, actions: Ints) -> int:
    """The first running game whose action is illegal, or -1."""
    for slot in range(len(states)):
        core = as_record(Core, states[slot])
        if not core.done and not is_legal(core.legal, actions[slot]):
            return slot
    return -1


@kernel
def _step_all(
    program: Bytes,
    states: ByteTable,
    actions: Ints,
    autoreset: bool,
    seed: int,
    seeds: Ints,
    episodes: Ints,
    players: Ints,
    observations: FloatTable,
    masks: FlagTable,
    baselines: FloatTable,
    rewards: FloatTable,
    terminated: Flags,
    truncated: Flags,
    final_states: ByteTable,
    final_observations: FloatTable,
    first: int,
    stop: int,
) -> None:
    for slot in range(first, stop):
        state = states[slot]
        core = as_record(Core, state)
        mover, running = core.player, not core.done
        write_baseline(program, state, baselines[slot])
        play_or_forfeit(program, state, actions[slot])
        write_earnings(program, state, rewards[slot])
        for seat in range(core.players):
            rewards[slot, seat] -= baselines[slot, seat]
        terminated[slot] = core.done and not core.truncated
        truncated[slot] = core.truncated
        if core.done and running:
            copy_bytes(final_states[slot], state)
            _show(program, state, slot, mover, final_observations)
            if autoreset:
                episodes[slot] += 1
                seeds[slot] = episode_seed(seed, slot, episodes[slot])
                start(program, state, seeds[slot])
        players[slot] = core.player
        if running:
            _show(program, state, slot, mover if core.done else core.player, observations)
            write_mask(state, masks[slot])


def whole_number(value: Any, what: str, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{what} must be a whole number from {least} up, not {value!r}")
    return int(value)


def action_array(actions: ArrayLike, size: int) -> Ints:
    array = np.asarray(actions)
    if array.shape != (size,) or array.dtype.kind not in "iu":
        raise ValueError(
            f"expected {size} integer actions, one per game, not {array.dtype} of shape "
            f"{array.shape}"
        )
    return np.require(array, np.int64, ["C", "W"])


class Batch:
    """Make one with `Game.batch`. Its arrays are reused: copy what you keep past the next step.

    Row i of `observations` and `masks` is for seat `players[i]`, and `game.new(seeds[i])` deals
    that row's game again. When a game ends, `final_observations` keeps what the seat that moved
    last would see, and `final_state(i)` the position.
    """

    def __init__(
        self, game: Game, size: int, seed: int | None, threads: int, autoreset: bool
    ) -> None:
        self.game = game
        self.size = size = whole_number(size, "a batch's size")
        self.threads = whole_number(threads, "threads")
        self.autoreset = bool(autoreset)
        self.observations = np.zeros((size, game.observation_size), np.float32)
        self.final_observations = np.zeros((size, game.observation_size), np.float32)
        self.masks = np.zeros((size, game.num_actions), np.bool_)
        self.players = np.zeros(size, np.int64)
        self.seeds = np.zeros(size, np.int64)
        self._states = np.zeros((size, game._state_size), np.uint8)
        self._final_states = np.zeros((size, game._state_size), np.uint8)
        self._episodes = np.zeros(size, np.int64)
        self._baselines = np.zeros((size, game.players), np.float32)
        self._rewards = np.zeros((size, game.players), np.float32)
        self._terminated = np.zeros(size, np.bool_)
        self._truncated = np.zeros(size, np.bool_)
        self.reset(seed)

    def __len__(self) -> int:
        return self.size

    def reset(self, seed: int | None = None) -> None:
        """Deal every game again."""
        self._seed = seed_from(seed)
        self._episodes[:] = 0
        self._final_states[:] = 0
        self._choosers: dict[Any, Any] = {}
        over_rows(
            _start_all.compiled, self.size, self.threads,
            self.game._program, self._states, self._seed, self.seeds, self.players,
            self.observations, self.masks,
        )  # fmt: skip

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Take one action in each game. Returns rewards [size, players], terminated, truncated.

        Without `autoreset`, a finished game ignores its action, keeps its flag and pays nothing.
        """
        chosen = action_array(actions, self.size)
        if (slot := first_illegal.compiled(self._states, chosen)) >= 0:
            if self.game._options.on_illegal != "forfeit":
                raise ValueError(f"game {slot}: {self.state(slot)._refusal(chosen[slot])}")
            warn_of_forfeit()
        over_rows(
            _step_all.compiled, self.size, self.threads,
            self.game._program, self._states, chosen, self.autoreset, self._seed, self.seeds,
            self._episodes, self.players, self.observations, self.masks, self._baselines,
            self._rewards, self._terminated, self._truncated, self._final_states,
            self.final_observations,
        )  # fmt: skip
        return self._rewards, self._terminated, self._truncated

    def actions(self, policy: Any) -> NDArray[np.int64]:
        """What a policy, or its name, would do in each game. Finished games get 0."""
        key = policy if isinstance(policy, str) else id(policy)
        if key not in self._choosers:
            # Policies are built on the engine, so they are looked up late.
            chooser = importlib.import_module("tablezoo.play.batch_actions").BatchChooser
            self._choosers[key] = chooser(self, policy)
        chosen: NDArray[np.int64] = self._choosers[key].actions()
        return chosen

    def state(self, slot: int) -> State:
        """A copy of one game's position."""
        return State(self.game, self._states[slot].copy())

    def final_state(self, slot: int) -> State:
        """A copy of the last position of the latest game to end in a slot."""
        state = State(self.game, self._final_states[slot].copy())
        if not state.done:
            raise ValueError(f"no game has ended in slot {slot} yet")
        return state
