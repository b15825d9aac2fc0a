"""The docs' ways to train with Stable-Baselines3 in every seat, and without masks, do learn."""

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO

from tablezoo_training import ActionPolicy, evaluate, make_vec_env, ppo_settings
from tests.pages import ROOT, blocks


@pytest.fixture(autouse=True)
def one_thread():
    torch.set_num_threads(1)


def result_of(game, policy, games, **options):
    result = evaluate(game, policy, games=games, seed=1, workers=1, **options)
    assert result.forfeits == 0
    print(result, result.mean_score)
    return result


def test_one_model_learns_to_play_a_whole_team():
    envs = make_vec_env("holy_roller", observation="actions", reward="score")
    model = MaskablePPO(ActionPolicy, envs, **ppo_settings("holy_roller", n_steps=16, seed=0))
    assert result_of("holy_roller", model.learn(160_000), 16).mean_score > -55


def test_one_model_learns_against_itself():
    envs = make_vec_env("roil", observation="actions", reward="score")
    model = MaskablePPO(ActionPolicy, envs, **ppo_settings("roil", n_steps=16, seed=0))
    envs.set_others(model)
    assert result_of("roil", model.learn(120_000), 100).win_rate > 0.25
    # Its rival has learned as much. Against the untrained network it would win nearly every game.
    assert 0.3 < np.mean(model.ep_success_buffer) < 0.6


def test_the_documented_recurrent_ppo_learns_without_masks():
    (sample,), names = blocks(ROOT / "docs/without-masks.md", "python"), {}
    exec(sample, names)
    random = result_of("holy_roller", "random", 200, **names["options"])
    assert names["result"].forfeits == 0
    assert names["result"].mean_score > random.mean_score + 8
