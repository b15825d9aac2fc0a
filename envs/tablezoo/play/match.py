"""The one loop that plays games out: for the arena, for recordings and at the table."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import CancelledError
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..engine.compiler.machine_code import Flags, Ints
from ..engine.runtime.game import Game
from ..engine.runtime.running import RunningGames
from ..engine.runtime.state import State
from ..engine.runtime.threads import interruptibly
from ..policies.names import Entrant, kept_apart, resolve
from .faults import FAILED_TO_LOAD, Fault, fault_from
from .instances import Instances
from .lineup import Lineup
from .seat import Odds
from .seating import FORFEIT, OUTSIDE, deal_all, play_all_bots, take_actions
from .seeds import policy_seed


def dealt(game: Game, seeds: ArrayLike) -> RunningGames:
    seeds = np.array(seeds, np.int64)
    running = RunningGames(game, len(seeds))
    deal_all.unchecked(running.rows, seeds)
    return running


class Match:
    """A game for each seed. `seating[game, seat]` is the index of a policy, or OUTSIDE.

    `repeats[game]` counts the earlier games on the same deal. With `forfeiting`, a policy that
    fails loses its game, and `faults` says why. `actions` and `odds` are kept on request.
    Another thread may set `halt[0]` to abandon the games.
    """

    def __init__(
        self,
        game: Game,
        policies: Sequence[Any],
        seeds: ArrayLike,
        seating: ArrayLike,
        repeats: ArrayLike = 0,
        *,
        forfeiting: bool = False,
        keep_actions: bool = False,
        keep_odds: bool = False,
        narrating: bool = False,
        halt: Flags | None = None,
    ) -> None:
        self.running = running = dealt(game, seeds)
        self.lineup = lineup = Lineup(
            running, narrating=narrating, stepwise=keep_actions, halt=halt
        )
        self.faults: dict[int, tuple[int, Fault]] = {}
        self.actions: list[list[int]] = [[] for _ in range(len(running)) if keep_actions]
        self.odds: list[list[Odds]] = [[] for _ in range(len(running)) if keep_odds]
        lineup.faults = self.faults if forfeiting else None
        lineup.odds = {} if keep_odds else None
        lineup.entrants[:, : game.players] = seating
        assert lineup.entrants.min() >= OUTSIDE and lineup.entrants.max() < len(policies)
        lineup.numbers = np.zeros_like(lineup.entrants)
        entrants = kept_apart([resolve(policy, game) for policy in policies])
        self._instances = {
            index: self._load(index, entrant, np.reshape(repeats, (-1, 1)))
            for index, entrant in enumerate(entrants)
            if entrant.bot is None and (lineup.entrants == index).any()
        }
        lineup.enter(entrants, self._instances)

    def _load(self, index: int, entrant: Entrant, repeats: Ints) -> Instances | Fault:
        lineup, held = self.lineup, self.lineup.entrants == index
        assert lineup.numbers is not None
        try:
            instances = Instances(entrant, policy_seed(int(self.running.seeds[0]), -1 - index))
            numbers = instances.number_for(repeats, held.cumsum(axis=1) - 1)[held]
            for number in sorted({0, *numbers.tolist()}):
                instances.make(number)
        except (Exception, SystemExit) as error:
            if lineup.faults is None:
                raise
            return fault_from(error, FAILED_TO_LOAD)
        lineup.numbers[held] = numbers
        return instances

    def play(self) -> Self:
        """Play every game to its end, or until a seat from outside is to move."""
        count, loaded = len(self.running), self._instances.values()
        # A policy without act_batch may remember its game, so it gets one game at a time.
        singly = any(isinstance(each, Instances) and not each.batched for each in loaded)
        for first in range(0, count, 1 if singly else count):
            while self.step(first, first + 1 if singly else count):
                pass
            if singly and self.running.movers[first] < 0:
                self.lineup.forget(first)
        return self

    def step(self, first: int = 0, stop: int = 1) -> bool:
        """In some games: let the bots play on, and take one other decision. Was there any?"""
        running, lineup = self.running, self.lineup
        play = partial(play_all_bots.unchecked, running.rows, lineup.seating, first, stop)
        # Left to themselves, bots may walk in circles up to the step limit.
        if lineup.all_compiled or stop - first >= lineup.slow_from:
            interruptibly(lineup.halt, play)
        else:
            play()
        if lineup.halt[0]:
            raise CancelledError
        rows = first + np.flatnonzero(running.movers[first:stop] >= 0)
        rows = rows[lineup.entrants[rows, running.movers[rows]] != OUTSIDE]
        if len(rows):
            self._take(rows, lineup.ask(rows))
        return bool(len(rows))

    def move(self, action: int, row: int = 0) -> None:
        """Take a legal action for a seat from outside."""
        assert action in self.state(row).legal_actions()
        rows, actions = np.array([row], np.int64), np.array([action], np.int64)
        self.lineup.note(rows, actions)
        self._take(rows, actions)

    def _take(self, rows: Ints, actions: Ints) -> None:
        take_actions.unchecked(self.running.rows, rows, actions)
        if self.actions:
            for row, action in zip(rows.tolist(), actions.tolist(), strict=True):
                if action != FORFEIT:
                    self.actions[row].append(action)
                    if self.lineup.odds is not None:
                        self.odds[row].append(self.lineup.odds.pop(row, None))

    def state(self, row: int = 0) -> State:
        """A copy of one game's position."""
        return self.running.state(row)

    def states(self) -> list[State]:
        return [self.state(row) for row in range(len(self.running))]
