"""95% intervals. Games on one deal share their luck, so the deal is the unit of evidence."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Z = 1.959964


@dataclass(frozen=True)
class Estimate:
    """A mean over `games`, and its 95% interval."""

    value: float
    low: float
    high: float
    games: int

    @property
    def interval(self) -> tuple[float, float]:
        return self.low, self.high

    def to_dict(self, name: str = "win_rate") -> dict[str, Any]:
        return {"games": self.games, name: self.value, f"{name}_interval": [self.low, self.high]}

    def percent(self) -> str:
        return f"{self.value:.1%} ({100 * self.low:.1f} to {100 * self.high:.1f})"

    def points(self) -> str:
        return f"{100 * self.value:+.1f} ({100 * self.low:+.1f} to {100 * self.high:+.1f})"

    def plain(self) -> str:
        return f"{self.value:.1f} ({self.low:.1f} to {self.high:.1f})"


def _by_deal(values: ArrayLike, deals: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each deal's total and its number of values."""
    groups = np.unique(np.asarray(deals), return_inverse=True)[1]
    return np.bincount(groups, np.asarray(values, np.float64)), np.bincount(groups)


def _bounded(
    values: ArrayLike, deals: ArrayLike, least: float, most: float, imagined: float
) -> Estimate:
    totals, sizes = _by_deal(values, deals)
    games = int(sizes.sum())
    value = float(totals.sum() / games)
    # Imagined deals at both extremes keep the interval open when every real deal went one way.
    size = games / len(sizes)
    weights = np.append(np.ones(len(sizes)), [imagined, imagined])
    totals = np.append(totals, [least * size, most * size])
    weighted_sizes = np.append(sizes, [size, size])
    count = float(weights @ weighted_sizes)
    centre = float(weights @ totals) / count
    margin = Z * math.sqrt(weights @ (totals - centre * weighted_sizes) ** 2) / count
    low, high = min(value, centre - margin), max(value, centre + margin)
    return Estimate(value, max(least, low), min(most, high), games)


def rate(wins: ArrayLike, deals: ArrayLike) -> Estimate:
    """The mean of shares from 0 to 1. With one game a deal, this is the Agresti-Coull interval."""
    return _bounded(wins, deals, 0.0, 1.0, Z * Z / 2)


def paired_difference(differences: ArrayLike, deals: ArrayLike) -> Estimate:
    """The mean of differences between two shares on the same deal: the Bonett-Price interval."""
    return _bounded(differences, deals, -1.0, 1.0, 1.0)


def mean(values: ArrayLike, deals: ArrayLike) -> Estimate:
    """The mean of unbounded values such as lengths, by the normal approximation."""
    totals, sizes = _by_deal(values, deals)
    games, count = int(sizes.sum()), len(sizes)
    value = float(totals.sum() / games)
    spread = float(((totals - value * sizes) ** 2).sum()) * count / max(count - 1, 1)
    margin = Z * math.sqrt(spread) / games
    return Estimate(value, value - margin, value + margin, games)
