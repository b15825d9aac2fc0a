"""The instances of one entrant. A policy with a memory needs one for each seat that it holds."""

from __future__ import annotations

import warnings
from typing import Any

from ..engine.rules.core import MAX_PLAYERS
from ..policies.base import remembers
from ..policies.names import Entrant, UncopyableError


class Instances:
    """Made on first use, by number. `sample` shows what the policy can do before it has a seat."""

    def __init__(self, entrant: Entrant, seed: int = 0) -> None:
        self._entrant, self.seed = entrant, seed
        self._made: dict[int, Any] = {}
        self.sample = entrant.instance(seed)
        self.batched = hasattr(self.sample, "act_batch")
        self.hears = hasattr(self.sample, "hear") and not self.batched

    def get(self, number: int, seed: int) -> Any:
        if number not in self._made:
            unused = not self._made and seed == self.seed
            first = not self._made
            self._made[number] = self.sample if unused else self._entrant.instance(seed, first)
        return self._made[number]

    def number_for(self, repeat: Any, place: Any) -> Any:
        """In a match: the instance for a policy's `place`-th seat in a deal's `repeat`-th game.

        One that could remember a deal never meets it again, since it has seen cards of it.
        """
        return place * (not self.batched) + repeat * MAX_PLAYERS * remembers(self.sample)

    def make(self, number: int) -> None:
        """For a match, ahead of play, so that the games do not depend on who is asked first."""
        try:
            self.get(number, self.seed + number)
        except UncopyableError as error:
            if number < MAX_PLAYERS:
                raise
            message = f"{error} Until then, one instance plays every side of each deal."
            warnings.warn(message, stacklevel=1)
            place = number % MAX_PLAYERS
            self._made[number] = self.get(place, self.seed + place)
