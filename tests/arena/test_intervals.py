import numpy as np
import pytest

import tablezoo
from tablezoo_training import evaluate
from tablezoo_training.arena.stats.intervals import (
    bounded_mean,
    difference,
    mean,
    mean_difference,
    rate,
)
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


@pytest.mark.parametrize(("loss", "least"), [(0, 0), (-1, -1), (-1 / 3, -1)])
@pytest.mark.parametrize("chance", [0.005, 0.02, 0.5, 0.98, 0.995])
def test_returns_are_covered_at_the_edges(chance, loss, least):
    returns = np.where(np.random.default_rng(5).random((500, 200)) < chance, 1, loss)
    found = [bounded_mean(row, np.arange(200), least, 1) for row in returns]
    assert coverage(found, chance + (1 - chance) * loss) >= 0.925


def test_a_team_that_never_wins_still_has_an_open_interval_for_its_return():
    result = evaluate("holy_roller", "random", games=200)
    assert result.mean_return == 0
    assert result.mean_return_interval == result.win_rate_interval != (0, 0)


def test_a_few_lengths_are_covered():
    lengths = np.random.default_rng(6).poisson(40, (500, 5))
    assert coverage([mean(row, np.arange(5)) for row in lengths], 40) >= 0.93


@pytest.mark.parametrize("share", [0.002, 0.01, 0.1])
def test_lengths_that_seldom_differ_are_covered(share):
    random, deals = np.random.default_rng(7), np.arange(200)
    before, longer = random.poisson(40, (500, 200)), random.poisson(50, (500, 200))
    after = np.where(random.random((500, 200)) < share, longer, before)
    found = [mean_difference(*pair, deals) for pair in zip(after, before, strict=True)]
    assert coverage(found, 10 * share) >= 0.93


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
