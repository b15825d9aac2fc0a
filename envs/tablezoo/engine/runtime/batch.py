"""Many games that step together, each seat in its turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..compiler.records import size_of
from ..declare.observations import PackedActions
from ..rules.chance import seed_from
from ..support.arguments import switch, whole_number
from . import hooks
from .internals import internals
from .running import RunningGames, action_array, blank_outputs, starting_position
from .sealing import Sealed
from .state import State
from .stepping import Setting, blank_results, start_all, start_from, step_all
from .threads import Lock, over_rows

if TYPE_CHECKING:
    from .game import Game

_ARRAYS = (
    "observations", "final_observations", "masks", "players", "seeds",
    "seat_rewards", "final_rewards", "episode_starts", "illegal_actions",
)  # fmt: skip


class Batch(Sealed):
    """Make one with `Game.batch`. Its arrays are reused: copy what you keep past the next step.

    Row i of `observations` and `masks` is for seat `players[i]`, and `game.new(seeds[i])` deals
    that row's game again. When a game ends, `final_observations` keeps what the seat that moved
    last would see, and `final_state(i)` the position.

    For learners that follow each seat: `seat_rewards[i]` is what seat `players[i]` has earned since
    its own last decision, and `episode_starts[i]` says that this is its first of the game. In the
    step that ends a game, `final_rewards[i]` has what each seat earned after its last decision.
    """

    observations: Any
    final_observations: Any
    masks: NDArray[np.bool_]
    players: NDArray[np.int64]
    seeds: NDArray[np.int64]
    seat_rewards: NDArray[np.float32]
    final_rewards: NDArray[np.float32]
    episode_starts: NDArray[np.bool_]
    illegal_actions: NDArray[np.int64]

    def __init__(
        self,
        game: Game,
        size: int,
        seed: int | None,
        threads: int,
        autoreset: bool,
        skip_forced: bool = False,
    ) -> None:
        size = whole_number(size, "a batch's size")
        self.threads = whole_number(threads, "threads")
        self.autoreset = switch(autoreset, "autoreset")
        self._games = RunningGames(game, size)
        self._outputs = blank_outputs(game, size)
        self._results = blank_results(size, game.players)
        self._setting = np.zeros(size_of(Setting), np.uint8)
        Setting.over(self._setting).skip_forced = switch(skip_forced, "skip_forced")
        self._publish()
        self.reset(seed)

    def _publish(self) -> None:
        """Users get views, so nothing that they do to one changes the shape that kernels trust."""
        game = self._games.games[0]
        arrays = {**self._outputs._asdict(), **self._results._asdict(), "seeds": self._games.seeds}
        public = {name: arrays[name].view() for name in _ARRAYS}
        for name in ("observations", "final_observations"):
            public[name] = internals(game).encoding.unpack(public[name])
        self._returned = arrays["rewards"][:], arrays["terminated"][:], arrays["truncated"][:]
        vars(self).update(public, game=game, size=len(self._games))

    if TYPE_CHECKING:
        game: Game
        size: int

    def __setattr__(self, name: str, value: Any) -> None:
        # `batch.masks &= allowed` assigns the same array again.
        if name in (*_ARRAYS, "game", "size") and value is not vars(self)[name]:
            raise ValueError(
                f"a batch's {name} cannot be replaced. Copy what you need, or make a new batch."
            )
        if name == "skip_forced":
            raise ValueError("skip_forced is fixed when a batch is made, so make a new one.")
        super().__setattr__(name, value)

    def _at_rest(self) -> Lock:
        return self._games.lock

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name not in _ARRAYS}
        # In a copy, a policy's id could come to stand for another object.
        named = {key: player for key, player in self._players.items() if isinstance(key, str)}
        return state | {"_players": named}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._publish()

    def __len__(self) -> int:
        return self.size

    def _run(self, kernel: Any, *more: Any) -> None:
        arrays = self._games.rows, self._setting, self._outputs, self._results
        over_rows(kernel.unchecked, self.size, self.threads, *arrays, *more)

    def reset(self, seed: int | None = None) -> None:
        """Deal every game again."""
        with self._games.lock:
            Setting.over(self._setting).seed = seed_from(seed)
            self._outputs.final_states[:] = 0
            self._players: dict[Any, Any] = {}
            self._run(start_all)

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Take one action in each game. Returns rewards [size, players], terminated, truncated.

        Without `autoreset`, a finished game ignores its action, keeps its flag and pays nothing.
        """
        chosen, lock = action_array(actions, self.size), self._games.lock
        lock.acquire()
        try:
            self._games.check_actions(chosen, internals(self.game).options.on_illegal or "raise")
            self._run(step_all, chosen, bool(self.autoreset))
        finally:
            lock.release()
        return self._returned

    def actions(self, policy: Any) -> NDArray[np.int64]:
        """What a policy, or its name, would do in each game. Finished games get 0."""
        key = policy if isinstance(policy, str) else id(policy)
        with self._games.lock:
            if key not in self._players:
                self._players[key] = hooks.batch_player(self._games, policy)
            chosen: NDArray[np.int64] = self._players[key].actions(self.threads)
        return chosen

    def state(self, slot: int) -> State:
        """A copy of one game's position."""
        return self._games.state(slot)

    def final_state(self, slot: int) -> State:
        """A copy of the last position of the latest game to end in a slot."""
        with self._games.lock:
            data = self._outputs.final_states[self._games.checked_row(slot)].copy()
        if not (state := State(self.game, data)).done:
            raise ValueError(f"no game has ended in slot {slot} yet")
        return state

    def set_state(self, slot: int, state: State) -> None:
        """Begin a new episode in one slot, from a copy of a position. Its seed turns negative."""
        row, position = self._games.checked_row(slot), starting_position(self.game, state)
        with self._games.lock:
            arrays = self._games.rows, self._setting, self._outputs, self._results
            start_from.unchecked(*arrays, row, position)

    @property
    def central_states(self) -> NDArray[np.float32]:
        """For a centralised critic: each row's seats end to end, computed anew when read.

        A seat's part is its flat observation, or the `position` of a dict observation.
        """
        return self._games.central_states(self.threads)

    @property
    def packed_actions(self) -> PackedActions:
        """The rows of `observations["actions"]` without their padding, in new arrays."""
        with self._games.lock:
            return internals(self.game).encoding.packed(self._outputs.observations)
