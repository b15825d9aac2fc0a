import numpy as np
import pytest

import tablezoo
from tablezoo_training import evaluate
from tablezoo_training.arena.stats.intervals import difference, mean, rate
from tablezoo_training.arena.stats.ratings import rate_policies


def coverage(estimates, truth):
    return np.mean([estimate.low <= truth <= estimate.high for estimate in estimates])


def luck_and_wins(random, truth, deals, seats):
    """Games on a deal share a chance of winning, whose mean over deals is `truth`."""
    chances = random.beta(truth, 1 - truth, (deals, 1))
    return (random.random((deals, seats)) < chances).ravel(), np.arange(deals).repeat(seats)


@pytest.mark.parametrize("seats", [1, 4])
@pytest.mark.parametrize("truth", [0.002, 0.02, 0.3, 0.5, 0.97, 0.999])
def test_rates_are_covered_about_95_times_in_100(truth, seats):
    random = np.random.default_rng(1)
    found = coverage([rate(*luck_and_wins(random, truth, 200, seats)) for _ in range(1000)], truth)
    assert 0.93 <= found <= (0.97 if 0.1 < truth < 0.9 else 1)


def test_counting_games_as_independent_would_cover_too_seldom():
    random = np.random.default_rng(1)
    samples = [luck_and_wins(random, 0.5, 200, 4)[0] for _ in range(500)]
    assert coverage([rate(wins, np.arange(len(wins))) for wins in samples], 0.5) < 0.85


def test_evaluate_covers_the_rate_of_a_far_longer_run():
    match = (tablezoo.load("lowball", players=3), "scripted", "random")
    truth = evaluate(*match, games=90_000, seed=1000, workers=1).win_rate
    runs = [evaluate(*match, games=300, seed=seed, workers=1) for seed in range(300)]
    covered = [low <= truth <= high for low, high in (run.win_rate_interval for run in runs)]
    assert 0.92 <= np.mean(covered) <= 0.98


@pytest.mark.parametrize("share", [0, 0.25, 1])
@pytest.mark.parametrize("games", [1, 100])
def test_an_interval_stays_open_when_all_deals_agree(share, games):
    found = rate(np.full(games, share), np.arange(games))
    assert 0 <= found.low <= share == found.value <= found.high <= 1
    assert found.high - found.low > 2.5 / (games + 4)


@pytest.mark.parametrize("gap", [0.005, 0.1])
def test_a_paired_difference_is_covered_and_tighter_than_an_unpaired_one(gap):
    random, deals = np.random.default_rng(2), np.arange(400)
    draws = random.random((1000, 400))
    paired = [difference(luck < 0.4 + gap, deals, luck < 0.4, deals) for luck in draws]
    assert coverage(paired, gap) >= 0.93
    unpaired = difference(draws[0] < 0.4 + gap, deals, draws[1] < 0.4, deals + 400)
    assert paired[0].high - paired[0].low < (unpaired.high - unpaired.low) / 1.8


def test_means_are_covered():
    lengths = np.random.default_rng(3).poisson(40, (1000, 100))
    assert 0.93 <= coverage([mean(row, np.arange(100)) for row in lengths], 40) <= 0.97


def test_ratings_recover_known_strengths():
    random, elo = np.random.default_rng(4), [0, 100, -300]
    scores = {
        (a, b): random.random((2000, 2)) < 1 / (1 + 10 ** ((elo[b] - elo[a]) / 400))
        for a, b in [(0, 1), (0, 2), (1, 2)]
    }
    for rating, truth in zip(rate_policies(scores, 3, anchor=0), elo, strict=True):
        assert rating.low <= truth <= rating.high < rating.low + 30


def test_an_unbeaten_policy_gets_a_finite_rating_and_a_wide_interval():
    best = rate_policies({(0, 1): np.zeros((50, 2))}, 2, anchor=0)[1]
    assert 400 < best.low < best.value < best.high - 400 < 3000
