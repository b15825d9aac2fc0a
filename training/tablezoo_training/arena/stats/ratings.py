"""Bradley-Terry ratings on the Elo scale, fitted by choix, with intervals by resampling deals."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .intervals import Estimate

_ELO_SCALE = 400 / math.log(10)
_RESAMPLES = 500
# Imagined wins each way in every pairing, which keep an unbeaten policy's rating finite.
_PRIOR_WINS = 0.5


def rate_policies(
    scores: Mapping[tuple[int, int], NDArray[Any]], count: int, anchor: int
) -> list[Estimate]:
    """`scores[i, j][deal, game]` is i's share against j. All pairs met the same deals."""
    import choix

    ones, others = np.array(list(scores)).T
    shares = np.array(list(scores.values()), np.float64)
    won, lost = shares.sum(axis=2), (1 - shares).sum(axis=2)

    def fit(weights: Any, prior: Any, start: Any = None) -> NDArray[np.float64]:
        wins = np.zeros((count, count))
        wins[ones, others], wins[others, ones] = won @ weights + prior[0], lost @ weights + prior[1]
        strengths = choix.ilsr_pairwise_dense(wins, initial_params=start, max_iter=10**5, tol=1e-4)
        return np.asarray(strengths - strengths[anchor])

    # The Bayesian bootstrap: random weights on the deals, the imagined wins included.
    random, deals = np.random.default_rng(0), won.shape[1]
    best = fit(np.ones(deals), (_PRIOR_WINS, _PRIOR_WINS))
    draws = []
    for _ in range(_RESAMPLES):
        prior = random.gamma(_PRIOR_WINS, size=(2, len(scores))) + 1e-3
        draws.append(fit(random.exponential(size=deals), prior, best))
    bounds = _ELO_SCALE * np.vstack([best, np.quantile(draws, [0.025, 0.975], axis=0)])
    games = (count - 1) * shares[0].size
    return [Estimate(value, low, high, games) for value, low, high in bounds.round(1).T.tolist()]
