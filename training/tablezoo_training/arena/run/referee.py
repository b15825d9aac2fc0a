"""Play a short schedule to the end."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np

from tablezoo.engine.compiler.machine_code import Bytes, ByteTable, Floats, Ints, IntTable, kernel
from tablezoo.engine.compiler.primitives import as_record
from tablezoo.engine.rules.core import Core
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.moves import play_or_forfeit
from tablezoo.engine.runtime.state import State
from tablezoo.play.history import Story
from tablezoo.play.lineup import Lineup, look_at, play_all, policy_seed, seat_choice
from tablezoo.policies.names import Entrant

from .outcomes import Forfeit, Outcomes, core_field, read_rows
from .packing import Parcel
from .schedule import Schedule, deal
from .time_limits import Fault, GuardedGuest, Guest, Manner, Request, globals_kept

_NO_ACTION = -1


@dataclass(frozen=True)
class Terms:
    """What a referee needs besides a schedule. Entrants that must travel are parcels."""

    game: Game
    description: dict[str, Any]
    entrants: Sequence[Entrant | Parcel]
    move_limit: float | None = None
    copy_policies: bool = False
    keep_actions: bool = False
    cards: int = 0


@kernel
def _choose_compiled(
    program: Bytes,
    states: ByteTable,
    brains: Floats,
    offsets: IntTable,
    randoms: IntTable,
    rows: Ints,
    actions: Ints,
) -> None:
    for index in range(len(rows)):
        row = rows[index]
        offset = offsets[row, as_record(Core, states[row]).player]
        if offset >= 0:
            actions[index] = seat_choice(program, states[row], brains[offset:], randoms[row])


@kernel
def _take(program: Bytes, states: ByteTable, rows: Ints, actions: Ints) -> None:
    for index in range(len(rows)):
        play_or_forfeit(program, states[rows[index]], actions[index])


def load_kernels(terms: Terms) -> None:
    """Compile in the calling thread, once, what several workers would race to compile."""
    read_rows(terms.game, deal(terms.game, np.zeros(0, np.int64))[0])
    stepwise = terms.keep_actions or any(getattr(e, "brain", None) is None for e in terms.entrants)
    needed: list[Any] = [play_all, look_at, _take, _choose_compiled] if stepwise else [play_all]
    for each in needed:
        each.compiled  # noqa: B018


class Referee:
    """Call it with a schedule. The outcomes do not depend on what it has played before."""

    def __init__(self, terms: Terms) -> None:
        here = terms.game.describe()
        if differing := [key for key, value in terms.description.items() if here[key] != value]:
            raise ValueError(
                f"a worker's {terms.game.name} differs in its {', '.join(differing)}. "
                "Install the same release of tablezoo on every machine."
            )
        self.terms = terms
        self.guests: dict[int, Guest | GuardedGuest] = {}
        entrants: list[Entrant | Parcel] = []
        for index, entrant in enumerate(terms.entrants):
            if isinstance(entrant, Parcel) and terms.move_limit:
                self.guests[index] = GuardedGuest(entrant, terms.move_limit)
            elif isinstance(entrant, Parcel):
                self.guests[index] = Guest(entrant.open(), terms.copy_policies)
            elif entrant.brain is None:
                self.guests[index] = Guest(entrant, terms.copy_policies)
            # The lineup gets only a guest's name, so that no user's code runs unwatched.
            entrants.append(Entrant(entrant.name, terms.game) if index in self.guests else entrant)
        self.lineup = Lineup(terms.game, entrants)

    def __call__(self, schedule: Schedule) -> Outcomes:
        in_this_process = self.guests and not self.terms.move_limit
        with globals_kept() if in_this_process else nullcontext():
            return _Tables(self, schedule).play()

    def close(self) -> None:
        for guest in self.guests.values():
            guest.close()


class _Tables:
    """The games of one schedule, while they run."""

    def __init__(self, referee: Referee, schedule: Schedule) -> None:
        self.terms, self.lineup, self.guests = referee.terms, referee.lineup, referee.guests
        self.game, self.schedule = referee.terms.game, schedule
        self.states, self.randoms = deal(self.game, schedule.seeds)
        self.offsets = np.ascontiguousarray(self.lineup.offsets[schedule.seating])
        self.forfeits: dict[int, Forfeit] = {}
        self.actions: list[list[int]] = [[] for _ in schedule.seeds if self.terms.keep_actions]
        self.story: Story | None = None
        # How far each seat that has moved in the running game has heard its story.
        self.bookmarks: dict[int, int] = {}
        self.ready: dict[int, Manner | Fault] = {}
        for index, guest in self.guests.items():
            if seats := int((schedule.seating == index).sum(axis=1).max()):
                seed = policy_seed(int(schedule.seeds[0]), -1 - index)
                self.ready[index] = guest.sit_down(seats, seed)

    def play(self) -> Outcomes:
        count = len(self.schedule)
        # A policy without act_batch may remember its game, so it gets one game at a time.
        width = 1 if {Manner.SINGLY, Manner.LISTENING} & {*self.ready.values()} else count
        for first in range(0, count, width):
            self.bookmarks = {}
            if Manner.LISTENING in self.ready.values():
                self.story = Story(self.game, int(self.schedule.seeds[first]))
            self._finish(first, first + width)
        rows = read_rows(self.game, self.states, self.terms.cards)
        return Outcomes(rows, [self.forfeits[row] for row in sorted(self.forfeits)], self.actions)

    def _finish(self, first: int, stop: int) -> None:
        table = (self.game._program, self.states, self.lineup.brains, self.offsets, self.randoms)
        stepwise = self.terms.keep_actions or self.story
        while True:
            if not stepwise:
                play_all(*table, first, stop)
            movers = core_field(self.states[first:stop], "player", np.int8)[:, 0]
            rows, seats = first + np.flatnonzero(movers >= 0), movers[movers >= 0]
            if not len(rows):
                return
            actions = np.full(len(rows), _NO_ACTION, np.int64)
            if stepwise:
                _choose_compiled(*table, rows, actions)
            for index in self.ready:
                if (asked := self.schedule.seating[rows, seats] == index).any():
                    actions[asked] = self._ask(index, rows[asked], seats[asked].tolist())
            if self.story:
                self.story.note(State(self.game, self.states[first]), int(actions[0]))
            _take(self.game._program, self.states, rows, actions)
            if self.terms.keep_actions:
                for row, action in zip(rows.tolist(), actions.tolist(), strict=True):
                    self.actions[row] += [action] * (action != _NO_ACTION)

    def _ask(self, index: int, rows: Ints, seats: list[int]) -> list[int]:
        ready = self.ready[index]
        answers: list[int | Fault]
        if isinstance(ready, Fault):
            answers = [ready] * len(rows)
        elif ready is Manner.BATCHED:
            answers = self._ask_batch(index, rows)
        else:
            answers = [self._ask_one(index, int(rows[0]), seats[0])]
        name = self.lineup.entrants[index].name
        for row, seat, answer in zip(rows.tolist(), seats, answers, strict=True):
            if isinstance(answer, Fault):
                seed = int(self.schedule.seeds[row])
                self.forfeits[row] = Forfeit(name, seed, seat, answer.cause, answer.detail)
        return [_NO_ACTION if isinstance(answer, Fault) else answer for answer in answers]

    def _ask_one(self, index: int, row: int, seat: int) -> int | Fault:
        instance = int((self.schedule.seating[row, :seat] == index).sum())
        seed, news = None, None
        if seat not in self.bookmarks:
            self.bookmarks[seat] = 0
            seed = policy_seed(int(self.schedule.seeds[row]), seat)
        if self.story and self.ready[index] is Manner.LISTENING:
            state = State(self.game, self.states[row])
            news = self.story.lines(state, seat, since=self.bookmarks[seat])
            self.bookmarks[seat] = self.story.length_at(state)
        return self.guests[index].act(Request(instance, self.states[row], seed, news))

    def _ask_batch(self, index: int, rows: Ints) -> list[int | Fault]:
        observations = np.empty((len(rows), self.game.observation_size), np.float32)
        masks = np.empty((len(rows), self.game.num_actions), np.bool_)
        look_at(self.game._program, self.states, rows, observations, masks)
        answers = self.guests[index].act_batch(observations, masks)
        if not isinstance(answers, Fault):
            return answers
        if len(rows) == 1:
            return [answers]
        # Only the games that it cannot answer on their own are forfeited.
        return [self._ask_batch(index, rows[at : at + 1])[0] for at in range(len(rows))]
