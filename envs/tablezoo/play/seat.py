"""A policy in a seat. This is the one place that calls a policy's methods and checks its move."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..engine.compiler.machine_code import Flags, Ints
from ..engine.runtime.internals import internals
from ..engine.runtime.moves import substitute
from ..engine.runtime.running import RunningGames
from ..engine.runtime.state import State
from ..engine.support.arguments import NO_NUMBER, action_number
from ..engine.support.spelling import tidy
from ..policies.base import memory_arguments, observation_of, view_for
from .faults import ILLEGAL_MOVE, Fault
from .history import History
from .seeds import policy_seed

Odds = Sequence[float] | None
"""A policy's probability for each legal action, if it gives them."""


def checked_move(name: str, answer: Any, state: State) -> int:
    """The action that a policy's answer stands for."""
    legal, action = state.legal_actions(), action_number(answer)
    if action in legal:
        return action
    if action != NO_NUMBER and internals(state.game).options.on_illegal == "random":
        return substitute(internals(state).core)
    detail = f"it chose {tidy(repr(answer)):.60}, and the legal actions were {legal}"
    raise Fault(ILLEGAL_MOVE, detail, f"{name}: {internals(state).refusal(answer)}")


def odds_of(policy: Any, state: State) -> Odds:
    if not hasattr(policy, "probabilities"):
        return None
    odds: Odds = policy.probabilities(view_for(policy, state.view(state.player)))
    return odds


class Seat:
    """One instance of a policy, in one seat of one game. A policy that hears needs the history."""

    def __init__(
        self, name: str, policy: Any, number: int, game_seed: int, history: History | None
    ) -> None:
        self.name, self.policy, self.number = name, policy, number
        self._history = history if hasattr(policy, "hear") else None
        self._heard = 0
        if hasattr(policy, "reset"):
            policy.reset(number, policy_seed(game_seed, number))

    def choose(self, state: State) -> int:
        if self._history:
            news = self._history.lines(state, self.number, since=self._heard)
            self._heard = self._history.length_at(state)
            self.policy.hear(news)
        answer = self.policy.act(view_for(self.policy, state.view(self.number)))
        return checked_move(self.name, answer, state)


class BatchSeat:
    """One instance of a policy with `act_batch`, in all the seats that it holds in many games."""

    def __init__(self, name: str, policy: Any, seed: int, running: RunningGames) -> None:
        self.name, self.policy, self._running = name, policy, running
        self._observation = observation_of(policy, running.games[0])
        self._told = memory_arguments(policy)
        # For each row and seat, the game in which it last decided.
        self._last_game: dict[int, Ints] = {}
        if hasattr(policy, "reset"):
            policy.reset(0, seed)

    def _starts(self, rows: Ints, seats: Ints) -> Flags:
        starts, serials = np.zeros(len(rows), np.bool_), self._running.serials
        for seat in np.unique(seats).tolist():
            last = self._last_game.setdefault(seat, np.zeros_like(serials))
            own = rows[seats == seat]
            starts[seats == seat] = last[own] != serials[own]
            last[own] = serials[own]
        return starts

    def choose(self, rows: Ints) -> list[int | Fault]:
        running, told = self._running, {}
        if self._told:
            seats = running.movers[rows].astype(np.int64)
            facts = {"games": rows.copy(), "seats": seats, "starts": self._starts(rows, seats)}
            told = {name: facts[name] for name in self._told}
        observations, masks = running.look(rows, self._observation)
        answers = np.asarray(self.policy.act_batch(observations, masks.copy(), **told))
        advice = f"{self.name}.act_batch must return one legal action per row"
        if answers.shape != rows.shape:
            detail = f"act_batch gave shape {answers.shape}, not one per row"
            raise Fault(ILLEGAL_MOVE, detail, f"{advice}, not {answers!r:.200}.")
        moves: list[int | Fault] = answers.tolist()
        doubtful = np.ones(len(rows), np.bool_)
        if answers.dtype.kind in "iu":
            within = answers.clip(0, masks.shape[1] - 1)
            doubtful = (answers != within) | ~masks[np.arange(len(rows)), within]
        for index in np.flatnonzero(doubtful).tolist():
            try:
                moves[index] = checked_move(advice, moves[index], running.state(rows[index]))
            except Fault as fault:
                moves[index] = fault
        return moves
