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


def rate(wins: ArrayLike, deals: ArrayLike) -> Estimate:
    """The mean of shares from 0 to 1. With one game a deal, this is the Agresti-Coull interval."""
    totals, sizes = _by_deal(wins, deals)
    games = int(sizes.sum())
    value = float(totals.sum() / games)
    # About two imagined deals won and two lost keep it open when every real one went one way.
    size, imagined = games / len(sizes), Z * Z / 2
    count = games + 2 * imagined * size
    centre = float(totals.sum() + imagined * size) / count
    squares = ((totals - centre * sizes) ** 2).sum()
    squares += imagined * size**2 * (centre**2 + (1 - centre) ** 2)
    margin = Z * math.sqrt(squares) / count
    return Estimate(value, max(0.0, centre - margin), min(1.0, centre + margin), games)


def bounded_mean(values: ArrayLike, deals: ArrayLike, least: float, most: float) -> Estimate:
    """The mean of values such as returns, as a `rate` between two bounds that they may widen."""
    values = np.asarray(values, np.float64)
    least, most = min(least, float(values.min())), max(most, float(values.max()))
    share = rate((values - least) / (most - least), deals)
    low, high = (least + end * (most - least) for end in share.interval)
    return Estimate(float(values.mean()), low, high, share.games)


def mean(values: ArrayLike, deals: ArrayLike, scale: float = 1.0) -> Estimate:
    """The mean of unbounded values such as lengths, by Student's t.

    One imagined deal keeps it open when few real ones stand out. It lies as far from the mean as
    the farthest of them, and at least `scale` from it.
    """
    from scipy.special import stdtrit

    totals, sizes = _by_deal(values, deals)
    games, freedom = int(sizes.sum()), max(len(sizes) - 1, 1)
    value = float(totals.sum() / games)
    squares = (totals - value * sizes) ** 2
    spread = float(squares.sum() * len(sizes) / freedom + max(squares.max(), scale**2))
    margin = float(stdtrit(freedom, 0.975)) * math.sqrt(spread) / games
    return Estimate(value, value - margin, value + margin, games)


def mean_difference(values: ArrayLike, others: ArrayLike, deals: ArrayLike) -> Estimate:
    """One mean less another on the same deals. A deal that differs at all may differ widely."""
    ours, theirs = np.asarray(values, np.float64), np.asarray(others, np.float64)
    farthest = max(np.abs(side - side.mean()).max() for side in (ours, theirs))
    return mean(ours - theirs, deals, max(float(farthest), 1.0))


def difference(
    wins: ArrayLike, deals: ArrayLike, other_wins: ArrayLike, other_deals: ArrayLike
) -> Estimate:
    """One rate less another. Luck cancels on the deals that they share."""
    ours, theirs = np.asarray(wins, np.float64), np.asarray(other_wins, np.float64)
    pulls = np.append((ours - ours.mean()) / len(ours), (theirs.mean() - theirs) / len(theirs))
    totals, _ = _by_deal(pulls, np.append(deals, other_deals))
    # One imagined deal for each side keeps it open when no real deal tells them apart.
    imagined = sum(len(np.unique(np.asarray(side))) ** -2.0 for side in (deals, other_deals))
    value, margin = float(ours.mean() - theirs.mean()), Z * math.sqrt(totals @ totals + imagined)
    return Estimate(value, max(-1.0, value - margin), min(1.0, value + margin), len(ours))
