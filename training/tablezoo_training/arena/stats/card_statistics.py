"""What a card set's games at one player count say about it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals

from ..run.outcomes import Rows
from .intervals import Estimate, difference, mean, mean_difference, rate

Wins = tuple[NDArray[Any], NDArray[Any]]
"""Shares of a win, and the deal of each."""

_PERCENTILES = (5, 25, 50, 75, 95)


@dataclass(frozen=True)
class CardUse:
    """A rate is None where there are no games to base it on."""

    card: str
    plays_per_game: float
    share_of_games: float
    win_rate: Estimate | None
    """Of the seats, or teams, that played it."""
    lift: Estimate | None
    """That, less the win rate of those that did not."""

    def to_dict(self) -> dict[str, Any]:
        rates = {k: v.to_dict(k) for k, v in vars(self).items() if isinstance(v, Estimate)}
        return {**vars(self), **rates.get("win_rate", {}), **rates.get("lift", {})}


@dataclass(frozen=True, kw_only=True)
class Figures:
    """Estimates for one player count: of a card set, or of its difference from another."""

    win_rate: Estimate
    """The team's. In a competitive game, how often any seat wins."""
    by_seat: dict[int, Estimate]
    by_role: dict[str, Estimate]
    turns: Estimate
    steps: Estimate

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.win_rate.to_dict(),
            **self.turns.to_dict("turns"),
            **self.steps.to_dict("steps"),
            "by_seat": [{"seat": seat, **won.to_dict()} for seat, won in self.by_seat.items()],
            "by_role": [{"role": role, **won.to_dict()} for role, won in self.by_role.items()],
        }


@dataclass(frozen=True)
class Sample:
    """A game for each deal, in the order of the deals."""

    game: Game
    rows: Rows

    @property
    def deals(self) -> NDArray[np.int64]:
        return np.arange(len(self.rows))

    def _wins(self, seats: NDArray[np.bool_]) -> Wins:
        """The results of the marked seats. A team counts once."""
        if self.game.cooperative:
            deals = np.flatnonzero(seats.any(axis=1))
            return self.rows["wins"][deals, 0], deals
        return self.rows["wins"][seats], np.nonzero(seats)[0]

    def overall(self) -> Wins:
        return self.rows["wins"].max(axis=1) > 0, self.deals

    def seats(self) -> dict[int, Wins]:
        rivals = 0 if self.game.cooperative or self.game.players == 1 else self.game.players
        return {seat: (self.rows["wins"][:, seat], self.deals) for seat in range(rivals)}

    def roles(self) -> dict[str, Wins]:
        held = {name: self.rows["roles"] == role for role, name in enumerate(self.game.role_names)}
        return {name: self._wins(seats) for name, seats in held.items() if seats.any()}

    def figures(self) -> Figures:
        return Figures(
            win_rate=rate(*self.overall()),
            by_seat={seat: rate(*wins) for seat, wins in self.seats().items()},
            by_role={role: rate(*wins) for role, wins in self.roles().items()},
            turns=mean(self.rows["turns"], self.deals),
            steps=mean(self.rows["steps"], self.deals),
        )

    def less(self, other: Sample, names: Mapping[str, str]) -> Figures:
        """This card set's figures less another's on the same deals.

        Roles are matched by name, and `names` has this set's name for each that was renamed.
        """
        seats = other.seats()
        roles = {names.get(role, role): wins for role, wins in other.roles().items()}
        return Figures(
            win_rate=difference(*self.overall(), *other.overall()),
            by_seat={k: difference(*wins, *seats[k]) for k, wins in self.seats().items()},
            by_role={k: difference(*w, *roles[k]) for k, w in self.roles().items() if k in roles},
            turns=mean_difference(self.rows["turns"], other.rows["turns"], self.deals),
            steps=mean_difference(self.rows["steps"], other.rows["steps"], self.deals),
        )

    def turn_percentiles(self) -> dict[int, int]:
        turns = np.percentile(self.rows["turns"], _PERCENTILES, method="nearest")
        return dict(zip(_PERCENTILES, turns.tolist(), strict=True))

    def cards(self) -> list[CardUse]:
        return [self._card(*numbered) for numbered in enumerate(card_names(self.game))]

    def _card(self, kind: int, name: str) -> CardUse:
        plays = self.rows["plays"][:, kind]
        seats = self.rows["played_by"][:, kind, None] >> np.arange(self.game.players) & 1 == 1
        if self.game.cooperative:
            seats[:] = plays[:, None] > 0
        won = rate(*self._wins(seats)) if seats.any() else None
        lift = (
            difference(*self._wins(seats), *self._wins(~seats)) if won and not seats.all() else None
        )
        return CardUse(name, float(plays.mean()), float((plays > 0).mean()), won, lift)


def card_names(game: Game) -> list[str]:
    return list(internals(game).spec.card_names(internals(game).card_set))
