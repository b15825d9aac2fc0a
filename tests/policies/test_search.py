import numpy as np
import pytest

import tablezoo
from tablezoo.testing.positions import walk
from tablezoo_training import evaluate
from tests.variants import BUNDLED


@pytest.mark.parametrize("name", BUNDLED)
def test_search_is_seeded_legal_and_more_than_the_script(name):
    game = tablezoo.load(name)
    script = tablezoo.policy("scripted", game)
    views = [
        state.view(state.player)
        for seed in range(2)
        for state, _ in list(walk(game, seed))[:-1][::2][:100]
    ]

    def moves():
        search = tablezoo.policy("search:24", game, seed=1)
        return [search.act(view) for view in views]

    chosen = moves()
    assert chosen == moves()
    assert all(action in view.legal_actions for action, view in zip(chosen, views, strict=True))
    agreement = np.mean([a == script.act(view) for a, view in zip(chosen, views, strict=True)])
    assert 0.3 < agreement < 1


# Enough games for the benchmark's margin over the script to be two standard errors or more.
@pytest.mark.parametrize(
    ("name", "policy", "games"),
    [
        ("holy_roller", "search:24", 120),
        ("roil", "search:12", 200),
        ("quest_for_colors", "search", 50),
        ("two_heirs", "search:8", 30),
        ("root", "search:12", 30),
    ],
)
def test_search_beats_the_script(name, policy, games):
    searched, scripted = (evaluate(name, p, games=games, workers=1) for p in (policy, "scripted"))
    assert searched.win_rate > scripted.win_rate
