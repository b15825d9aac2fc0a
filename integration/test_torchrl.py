"""The TorchRL example and adapter. Needs requirements-others.txt."""

import gymnasium
import numpy as np
import pytest
import torch
from torchrl.envs import check_env_specs
from torchrl.modules import MLP, QValueActor

import torchrl_training
from integration.training_runs import GAMES, check_training
from tablezoo_training import evaluate
from tablezoo_training.learn.torchrl import as_policy, make_env


@pytest.mark.parametrize("game", GAMES)
def test_the_example_trains_through_whole_games(game, monkeypatch, capsys):
    check_training(torchrl_training, game, monkeypatch, capsys)


@pytest.mark.parametrize("num_envs", [1, 3])
def test_torchrl_accepts_the_specs(num_envs):
    check_env_specs(make_env("roil", num_envs, seed=1))


def test_a_rollout_is_what_the_gymnasium_environment_gives():
    options = {"reward": "shaped", "max_steps": 75}
    rollout = make_env("roil", 3, seed=1, **options).rollout(150, break_when_any_done=False)
    peer = gymnasium.make_vec("tablezoo/Roil-v0", 3, autoreset_mode="SameStep", **options)
    observations, infos = peer.reset(seed=1)
    for step in rollout.unbind(1):
        assert np.array_equal(step["observation"], observations)
        assert np.array_equal(step["action_mask"], infos["action_mask"])
        observations, *results, infos = peer.step(step["action"].numpy())
        for key, expected in zip(("reward", "terminated", "truncated"), results, strict=True):
            assert np.array_equal(step["next", key][:, 0], expected)
    assert rollout["next", "terminated"].any() and rollout["next", "truncated"].any()
    assert rollout["next", "action_mask"].any(-1).all()


def test_a_rollout_can_wait_for_every_game():
    env = make_env("roil", 3, seed=1)
    rollout = env.rollout(500, break_when_any_done=False, break_when_all_done=True)
    assert rollout["next", "done"][:, -1].all() and rollout.shape[1] < 500
    first_ends = rollout["next", "done"].int().argmax(1).ravel().tolist()
    assert len(set(first_ends)) > 1 and max(first_ends) == rollout.shape[1] - 1


def test_an_illegal_action_raises():
    env = make_env("roil", 2, seed=1)
    step = env.reset()
    step["action"] = step["action_mask"].int().argmin(-1)
    with pytest.raises(ValueError, match="is illegal"):
        env.step(step)


def test_a_q_value_actor_plays_as_it_does_in_torchrl():
    torch.manual_seed(0)
    env = make_env("roil", 4, seed=1)
    network = MLP(env.game.observation_size, env.game.num_actions, num_cells=[8])
    actor = QValueActor(network, action_space="categorical", action_mask_key="action_mask")
    steps = env.rollout(10, actor).reshape(-1)
    chosen = as_policy(actor).act_batch(steps["observation"].numpy(), steps["action_mask"].numpy())
    assert np.array_equal(chosen, steps["action"])
    assert evaluate("roil", as_policy(actor), games=4).forfeits == 0
