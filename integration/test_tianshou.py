"""The Tianshou example and adapter. Needs requirements-others.txt."""

import numpy as np
import pytest
import torch
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.utils.net.common import Net

import tablezoo
import tianshou_training
from integration.training_runs import GAMES, check_training
from tablezoo_training.learn.tianshou import as_policy, make_envs


@pytest.mark.parametrize("game", GAMES)
def test_the_example_trains_through_whole_games(game, monkeypatch, capsys):
    policy = check_training(tianshou_training, game, monkeypatch, capsys)
    state = tablezoo.load(game).new(seed=1)
    view = state.view(state.player)
    chances = policy.probabilities(view)
    assert chances.sum() == pytest.approx(1)
    assert policy.act(view) == view.legal_actions[chances.argmax()]


def test_dqn_reads_the_masks_and_plays_as_it_does_in_tianshou():
    torch.manual_seed(0)
    envs = make_envs("roil", 2, seed=1)
    actions = envs.action_space[0]
    network = Net(state_shape=envs.observation_space[0]["obs"].shape, action_shape=actions.n)
    dqn = DiscreteQLearningPolicy(model=network, action_space=actions)
    collector = Collector(dqn, envs, VectorReplayBuffer(400, 2))
    assert collector.collect(n_episode=2, reset_before_collect=True).n_collected_episodes == 2
    steps, _ = collector.buffer.sample(0)
    assert np.array_equal(as_policy(dqn).act_batch(steps.obs.obs, steps.obs.mask), steps.act)


def test_a_seed_fixes_the_games_and_the_next_seed_shares_none():
    def openings(seed):
        return [seen["obs"].tobytes() for seen in make_envs("roil", 4, seed=seed).reset()[0]]

    assert openings(1) == openings(1)
    assert len({*openings(1), *openings(2)}) == 8


def test_an_illegal_action_raises():
    envs = make_envs("roil", seed=1)
    (seen,), _ = envs.reset()
    with pytest.raises(ValueError, match="is illegal"):
        envs.step(np.array([seen["mask"].argmin()]))
