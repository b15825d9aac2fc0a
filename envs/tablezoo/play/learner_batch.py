"""Many games as one learner meets them: other seats, and its own forced moves, play themselves.

Every single-agent adapter stands on this.
"""

import struct
import warnings
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.compiler.machine_code import Flags, FlagTable, Ints
from ..engine.compiler.records import Scalar, fields_of, numpy_dtype, size_of
from ..engine.declare.observations import Observation
from ..engine.rules.chance import seed_from
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.running import RunningGames, action_array, blank_outputs
from ..engine.runtime.state import State
from ..engine.support.arguments import whole_number
from ..policies.sb3_zips import let_models_through_pipes
from .copies import Copier
from .history import History
from .learner_steps import (
    Books,
    Draws,
    Setting,
    Slot,
    Status,
    advance_all,
    place,
    seat_all_others,
)
from .lineup import Lineup
from .mix import parse_mix, placed
from .others import parse_others, parse_seat

_SLOT = numpy_dtype(Slot)


def _reader(*names: str) -> struct.Struct:
    """Unpacks some fields of a `Slot`, which must be named in their order."""
    layout = "="
    for field in map(fields_of(Slot).__getitem__, names):
        assert isinstance(field.kind, Scalar)
        layout += f"{field.offset - struct.calcsize(layout)}x{field.kind.code}"
    return struct.Struct(layout)


def _kept(others: Any) -> Any:
    """A new mix reads `others` again, and running games count on finding the same policies."""
    if isinstance(others, Mapping):
        return dict(others)
    return list(others) if isinstance(others, list) else others


_RESULT = _reader("mover", "score", "reward", "terminated", "truncated")


@cache
def _info_fields(ended: bool, substitutes: bool, mixed: bool) -> dict[str, str]:
    keys = ["score"] + ["illegal_actions"] * substitutes
    if not ended:
        return {key: key for key in keys}
    keys += ["mix_entry"] * mixed
    return {key: f"final_{key}" for key in keys} | {"is_success": "final_win"}


class LearnerBatch:
    """`slots[name]` holds each game's `Slot` field. The arrays are reused from step to step.

    With `restart`, a finished game is dealt again within the step, and `final_observation` and
    the `final_` fields tell how it ended. Without, it waits for `deal_again`. `on_illegal` is the
    adapter's default, which the game's option overrules.
    """

    def __init__(
        self,
        game: Game,
        size: int,
        others: Any = None,
        seat: int | str | None = None,
        *,
        mix: Any = None,
        threads: int = 1,
        restart: bool = True,
        observe: bool = True,
        bootstraps: bool = True,
        on_illegal: str = "forfeit",
        narrating: bool = False,
    ) -> None:
        self.game = game
        self.size = size = whole_number(size, "the number of environments")
        self.threads = whole_number(threads, "threads")
        self.on_illegal = internals(game).options.on_illegal or on_illegal
        self.running = RunningGames(game, size)
        self._outputs = blank_outputs(game, size, observe)
        self._copier = Copier()
        self._lineup = Lineup(self.running, narrating=narrating)
        self._setting = np.zeros(size_of(Setting), np.uint8)
        setting = Setting.over(self._setting)
        setting.restart, setting.bootstraps = restart, bootstraps
        self._slots = np.zeros((size, _SLOT.itemsize), np.uint8)
        self._seat, self.others = seat, _kept(others)
        self.seeded = self._ready = False
        self.set_mix(mix)
        self._warn_of_idle_arguments()
        let_models_through_pipes()

    def _warn_of_idle_arguments(self) -> None:
        """Only a warning, since `set_others` or `set_mix` may yet give them a use."""
        games = [self.running.games[n] for n in self._draws.mix.variants]
        if all(game.players == 1 for game in games):
            if self.others is not None:
                message = "others is ignored, since this game has one seat. Add players."
                warnings.warn(message, stacklevel=1)
        elif self.others is None and self._seat is not None and all(g.cooperative for g in games):
            warnings.warn(
                f"the learner decides for the whole team, and not only for seat {self._seat!r}. "
                'To hold it to that seat, name partners: others="scripted".',
                stacklevel=1,
            )

    @cached_property
    def slots(self) -> NDArray[Any]:
        return self._slots.view(_SLOT)[:, 0]

    def __getstate__(self) -> dict[str, Any]:
        """A copy of a view would no longer share its memory."""
        return {name: value for name, value in vars(self).items() if name != "slots"}

    @property
    def masks(self) -> FlagTable:
        return self._outputs.masks

    @property
    def observations(self) -> Observation:
        return internals(self.game).encoding.unpack(self._outputs.observations)

    def copy_observations(self, row: int | None = None) -> Observation:
        observations = self._outputs.observations
        if self.game.observation == "flat":
            return (observations if row is None else observations[row]).copy()
        encoding = internals(self.game).encoding
        if row is None:
            return self._copier.copy(encoding, observations)
        return encoding.copy(observations[row])

    def final_observation(self, row: int) -> Observation:
        return internals(self.game).encoding.copy(self._outputs.final_observations[row])

    def set_mix(self, mix: Any) -> None:
        """Change what new games are drawn from. Running games go on as they are."""
        with self.running.lock:
            variants = self.running.games.copy()
            entries = parse_mix(mix, variants)
            wanted = {n: parse_seat(variants[n], self._seat) for n in entries.variants.tolist()}
            roles = np.array([wanted.get(n, (0, -1))[1] for n in range(len(variants))], np.int64)
            if len(variants) > len(self.running.games) or not hasattr(self, "_draws"):
                entrants, others = parse_others(variants, self.others)
                self._lineup.enter(entrants)
                for game in variants[len(self.running.games) :]:
                    self.running.add_variant(game)
            else:
                others = self._draws.others
            Setting.over(self._setting).seat = next(iter(wanted.values()))[0]
            self._books = Books(self._setting, self._slots, roles)
            self._draws: Draws = Draws(entries, others)
            self.mix = mix

    def set_others(self, others: Any) -> None:
        """Change the other seats' policies, at once and in running games too."""
        with self.running.lock:
            entrants, chances = parse_others(self.running.games, others)
            self._lineup.enter(entrants)
            self.others, self._draws = _kept(others), self._draws._replace(others=chances)
            seat_all_others.unchecked(self.running.rows, self._books, chances, self._lineup.seating)

    def reseed(self, seed: Any, rows: Flags | None = None) -> None:
        """Start the rows' episodes afresh, from one seed for all or from a list with one for each.

        A row with its own seed deals as a single game does, and one with None carries on.
        """
        listed = isinstance(seed, list | tuple) or (isinstance(seed, np.ndarray) and seed.ndim == 1)
        if listed and len(seed) != self.size:
            raise ValueError(f"give one seed, or a list of {self.size}, not of {len(seed)}")
        chosen = np.ones(self.size, np.bool_) if rows is None else rows.copy()
        if listed and self.seeded:
            chosen &= [each is not None for each in seed]
        seeds = np.array([seed_from(each) for each in seed] if listed else seed_from(seed))
        with self.running.lock:
            streams = 0 if listed else np.arange(self.size)
            for field, values in (("seed", seeds), ("stream", streams), ("deals", 0)):
                np.copyto(self.slots[field], values, where=chosen)
            if chosen.all():
                self._lineup.begin_again()
                self.seeded = True

    def reset(self, seed: Any = None, positions: Mapping[int, Any] | None = None) -> None:
        """Deal every game, or start some rows from `positions`.

        Without a seed, the episodes carry on from the last seed given.
        """
        with self.running.lock:
            starts = self._checked(positions)
            if seed is not None or not self.seeded:
                self.reseed(seed)
            self._slots[:, fields_of(Slot)["status"].offset :] = 0
            self._start(starts)

    def deal_again(
        self, rows: Flags, at_once: bool = False, positions: Mapping[int, Any] | None = None
    ) -> None:
        """Deal these games afresh: now, or in the next step, which then ignores their actions."""
        with self.running.lock:
            self.need_reset()
            starts = self._checked(positions)
            self.slots["status"][rows] = Status.TO_DEAL
            if at_once:
                self._start(starts)

    def set_state(self, row: int, position: State) -> None:
        """Begin a new episode in one row, from a copy of a position."""
        rows = np.arange(self.size) == self.running.checked_row(row)
        self.deal_again(rows, at_once=True, positions={int(rows.argmax()): position})

    def _checked(self, positions: Mapping[int, Any] | None) -> dict[int, Any]:
        return {row: placed(state, self.running.games) for row, state in (positions or {}).items()}

    def _start(self, starts: dict[int, Any]) -> None:
        running = self.running
        for row, (variant, position) in starts.items():
            place.compiled(running.rows, self._books, row, variant, position)
        serials = running.serials.copy() if starts else running.serials
        self._run(np.zeros(self.size, np.int64), new_step=False)
        if any(running.serials[row] != serials[row] for row in starts):
            self._ready = False
            raise ValueError(
                "the learner gets no choice after this position: its seat is not there, or the "
                "game ends first. Call reset() with an earlier position or another seat."
            )

    def step(self, actions: ArrayLike, paused: Flags | None = None) -> None:
        """A row that is `paused` ignores its action, and stays as it is."""
        chosen = action_array(actions, self.size)
        if paused is None:
            self.step_checked(chosen)
            return
        with self.running.lock:
            self.slots["paused"] = paused
            try:
                self.step_checked(np.where(paused, self.masks.argmax(axis=1), chosen))
            finally:
                self.slots["paused"] = False

    def step_checked(self, actions: Ints, are_legal: bool = False) -> None:
        """Like `step`, for an array that is known to have the right type and length."""
        lock = self.running.lock
        lock.acquire()
        try:
            if not self._ready:
                self.need_reset()
            if not are_legal:
                self.running.check_actions(actions, self.on_illegal)
            if self._lineup.narrating:
                rows = np.flatnonzero(self.slots["status"] == Status.LEARNERS_TURN)
                self._lineup.note(rows, actions[rows])
            self._run(actions)
        finally:
            lock.release()

    def first_result(self) -> tuple[int, int, float, bool, bool]:
        """The first game's mover, score, reward, terminated and truncated, quicker than `slots`."""
        return _RESULT.unpack_from(self._slots.data)

    def info_fields(self, ended: bool) -> dict[str, str]:
        """What adapters put in `info` beside the mask and the seat, and each key's `Slot` field."""
        return _info_fields(ended, self.on_illegal == "random", self.mix is not None)

    def need_reset(self) -> None:
        if not self._ready:
            raise ValueError("call reset() first, and again after an error in another policy")

    def _run(self, actions: Ints, new_step: bool = True) -> None:
        # If a policy raises, games are left halfway, with no learner to move.
        self._ready = False
        self.run(advance_all.unchecked, self.size, self._outputs, actions, new_step)
        while (answers := self.ask_waiting()) is not None:
            self.run(advance_all.unchecked, self.size, self._outputs, answers, False)
        self._ready = True

    def run(self, kernel: Any, parts: int, *arguments: Any) -> None:
        """Share out `kernel(rows, books, draws, seating, *arguments, first, stop)` over threads."""
        arrays = self.running.rows, self._books, self._draws, self._lineup.seating
        self._lineup.over_rows(kernel, parts, self.threads, *arrays, *arguments)

    def ask_waiting(self) -> Ints | None:
        """The actions of the seats that Python plays, in the rows that wait for one, if any do."""
        if self._lineup.all_compiled:
            return None
        if not len(waiting := np.flatnonzero(self.slots["status"] == Status.IN_PYTHON)):
            return None
        actions = np.zeros(self.size, np.int64)
        actions[waiting] = self._lineup.ask(waiting)
        return actions

    def state(self, row: int) -> State:
        return self.running.state(row)

    def history(self, row: int) -> History:
        """What has happened in a running game. It is whole only with `narrating`."""
        return self._lineup.history(row)
