"""The policies at the tables of some running games, and the asking of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any

import numpy as np

from ..engine.compiler.machine_code import Flags, Ints, IntTable
from ..engine.rules.core import MAX_PLAYERS
from ..engine.runtime.running import RunningGames
from ..engine.runtime.threads import interruptibly, over_rows
from ..policies.bots import program_for, slow_from
from ..policies.names import Entrant, kept_apart
from ..policies.processes import one_torch_thread_if_forked
from .faults import Fault, fault_from
from .history import History
from .instances import Instances
from .seat import BatchSeat, Odds, Seat, odds_of
from .seating import FORFEIT, IN_PYTHON, OUTSIDE, Seating, choose_for_bots
from .seeds import RANDOM_WORDS, policy_seed


class Lineup:
    """`entrants[row, seat]` says who sits where. Bots play inside kernels, and `ask` asks the rest.

    With `stepwise`, kernels stop for bots too, so that every move passes through Python. That is
    so whenever histories are kept. The games are the same either way.
    """

    def __init__(
        self,
        running: RunningGames,
        *,
        narrating: bool = False,
        stepwise: bool = False,
        halt: Flags | None = None,
    ) -> None:
        self._running = running
        self._asked_for = narrating, stepwise
        self.entrants: IntTable = np.full((len(running), MAX_PLAYERS), OUTSIDE, np.int64)
        self._randoms = np.zeros((len(running), RANDOM_WORDS), np.int64)
        self._seeded = np.zeros(len(running), np.int64)
        self.halt = np.zeros(1, np.bool_) if halt is None else halt
        self._histories: dict[int, tuple[int, History]] = {}
        self.numbers: IntTable | None = None
        """Which instance takes each seat. Left out, every seat of every row has its own."""
        self.faults: dict[int, tuple[int, Fault]] | None = None
        """If it is a dict, a failing policy forfeits, and its row's seat and fault are noted."""
        self.odds: dict[int, Odds] | None = None
        """If it is a dict, it gets the probabilities behind each row's latest answer."""

    def enter(
        self, entrants: Sequence[Entrant], instances: dict[int, Instances | Fault] | None = None
    ) -> None:
        """Name the policies that `entrants` counts. It may be called again while games run."""
        entrants = kept_apart(entrants) if instances is None else entrants
        if instances is None:
            instances = {i: Instances(e) for i, e in enumerate(entrants) if e.bot is None}
        self.names = [entrant.name for entrant in entrants]
        self._instances = instances
        self._seats: dict[tuple[int, int], tuple[int, Seat]] = {}
        self._batch_seats: dict[tuple[int, int], BatchSeat] = {}
        bots, offsets = [np.zeros(0, np.float32)], []
        for entrant in entrants:
            offsets.append(IN_PYTHON if entrant.bot is None else sum(map(len, bots)))
            bots += [] if entrant.bot is None else [entrant.bot]
        arrays = np.concatenate(bots), np.array(offsets, np.int64), self._randoms, self._seeded
        self._with_bots = Seating(self.entrants, *arrays, self.halt)
        self._link()
        bounds = [slow_from(e.bot, e.game) for e in entrants if e.bot is not None]
        self.slow_from = min(bounds, default=inf)
        self.over_rows: Callable[..., None] = over_rows
        """For kernels in which the bots move, so that Ctrl-C can end a long search."""
        if len(self._running) >= self.slow_from:
            self.over_rows = partial(interruptibly, self.halt, over_rows)
        loaded = [each for each in instances.values() if isinstance(each, Instances)]
        self.narrating = self._asked_for[0] or any(each.hears for each in loaded)
        self.stepwise = self._asked_for[1] or self.narrating
        self.all_compiled = not instances and not self.stepwise
        no_bots = self._with_bots._replace(offsets=np.full(len(offsets), IN_PYTHON, np.int64))
        self.seating = no_bots if self.stepwise else self._with_bots

    def _link(self) -> None:
        seating = self._with_bots
        for offset in seating.offsets[seating.offsets != IN_PYTHON].tolist():
            program_for(seating.bots[offset:], self._running.games[0])

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Another process has yet to link what the bots call."""
        vars(self).update(state)
        self._link()

    def begin_again(self) -> None:
        """After a new seed: policies with `act_batch` are reset once more."""
        self._batch_seats.clear()

    def history(self, row: int) -> History:
        """What has happened in a row's game. Note in it any choice that `ask` does not make."""
        running = self._running
        serial = int(running.serials[row])
        if self._histories.get(row, (None,))[0] != serial:
            self._histories[row] = serial, History(running.state(row), int(running.seeds[row]))
        return self._histories[row][1]

    def forget(self, row: int) -> None:
        """Free what was kept for a finished game."""
        self._histories.pop(row, None)
        for seat in range(MAX_PLAYERS):
            self._seats.pop((row, seat), None)

    def note(self, rows: Ints, actions: Ints) -> None:
        """Say that these actions are about to be taken."""
        if self.narrating:
            for row, action in zip(rows.tolist(), actions.tolist(), strict=True):
                self.history(row).note(self._running.state(row), action)

    def ask(self, rows: Ints, threads: int = 1) -> Ints:
        """The action of the entrant that is to move in each of `rows`."""
        running, actions = self._running, np.full(len(rows), FORFEIT, np.int64)
        if len(self._with_bots.bots):
            arrays = running.rows, self._with_bots, rows, actions
            self.over_rows(choose_for_bots.unchecked, len(rows), threads, *arrays)
        if self._instances:
            one_torch_thread_if_forked()
            movers = self.entrants[rows, running.movers[rows]]
            for index in self._instances:
                if (asked := movers == index).any():
                    actions[asked] = self._ask_entrant(index, rows[asked])
        self.note(rows, actions)
        return actions

    def _ask_entrant(self, index: int, rows: Ints) -> list[int]:
        instances, seats = self._instances[index], self._running.movers[rows]
        answers: dict[int, int | Fault] = {}
        if isinstance(instances, Fault):
            answers = dict.fromkeys(rows.tolist(), instances)
        elif instances.batched:
            numbers = rows * 0 if self.numbers is None else self.numbers[rows, seats]
            for number in np.unique(numbers).tolist():
                own = rows[numbers == number]
                moves = self._ask_batch(index, instances, number, own)
                answers.update(zip(own.tolist(), moves, strict=True))
        else:
            answers = {row: self._ask_seat(index, instances, row) for row in rows.tolist()}
        actions = []
        for row, seat in zip(rows.tolist(), seats.tolist(), strict=True):
            if isinstance(answer := answers[row], Fault):
                if self.faults is None:
                    raise answer
                self.faults[row] = seat, answer
            actions.append(FORFEIT if isinstance(answer, Fault) else answer)
        return actions

    def _ask_seat(self, index: int, instances: Instances, row: int) -> int | Fault:
        running = self._running
        state, serial = running.state(row), int(running.serials[row])
        place = row, state.player
        try:
            if self._seats.get(place, (None,))[0] != serial:
                seed = int(running.seeds[row])
                number = (
                    row * MAX_PLAYERS + place[1] if self.numbers is None else self.numbers[place]
                )
                policy = instances.get(int(number), policy_seed(seed, state.player))
                history = self.history(row) if instances.hears else None
                self._seats[place] = (
                    serial,
                    Seat(self.names[index], policy, place[1], seed, history),
                )
            seat = self._seats[place][1]
            action = seat.choose(state)
            if self.odds is not None:
                self.odds[row] = odds_of(seat.policy, state)
        except (Exception, SystemExit) as error:
            if self.faults is None:
                raise
            return fault_from(error)
        return action

    def _ask_batch(
        self, index: int, instances: Instances, number: int, rows: Ints
    ) -> list[int | Fault]:
        try:
            if (index, number) not in self._batch_seats:
                seed = instances.seed + number
                if self.numbers is None:
                    seed = policy_seed(int(self._running.seeds[rows[0]]), 0)
                policy = instances.get(number, instances.seed)
                seat = BatchSeat(self.names[index], policy, seed, self._running)
                self._batch_seats[index, number] = seat
            seat = self._batch_seats[index, number]
            answers = seat.choose(rows)
            if self.odds is not None:
                for row in rows.tolist():
                    self.odds[row] = odds_of(seat.policy, self._running.state(row))
        except (Exception, SystemExit) as error:
            if self.faults is None:
                raise
            if len(rows) == 1:
                return [fault_from(error)]
            # Only the games that it cannot answer on their own are forfeited.
            return [self._ask_batch(index, instances, number, row)[0] for row in rows[:, None]]
        return answers
