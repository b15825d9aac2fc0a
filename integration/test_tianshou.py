"""The Tianshou example and adapter. Needs requirements-others.txt."""

import numpy as np
import pytest
import torch
from tianshou.algorithm import PPO
from tianshou.algorithm.modelfree.c51 import C51Policy
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.modelfree.fqf import FQFPolicy
from tianshou.algorithm.modelfree.qrdqn import QRDQNPolicy
from tianshou.algorithm.modelfree.reinforce import DiscreteActorPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.trainer import OnPolicyTrainerParams
from tianshou.utils.net.common import Net
from tianshou.utils.net.discrete import FractionProposalNetwork, FullQuantileFunction

import tablezoo
import tianshou_training
from integration.training_runs import GAMES, check_training, weights
from tablezoo_training import ActionNetwork
from tablezoo_training.learn.tianshou import (
    ActionActor,
    ActionCritic,
    Critic,
    MaskedActor,
    as_policy,
    make_envs,
)
from tests.learn.everywhere import check_plays_everywhere
from tests.pages import ROOT, run_samples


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


def test_random_collection_takes_every_legal_action_and_no_other():
    def collected():
        envs = make_envs("lowball", 2, seed=1)
        actions = envs.action_space[0]
        network = Net(state_shape=envs.observation_space[0]["obs"].shape, action_shape=actions.n)
        dqn = DiscreteQLearningPolicy(model=network, action_space=actions)
        collector = Collector(dqn, envs, VectorReplayBuffer(200, 2))
        collector.collect(n_step=200, random=True, reset_before_collect=True)
        return collector.buffer.sample(0)[0]

    steps = collected()
    assert steps.obs.mask[np.arange(200), steps.act].all() and not steps.obs.mask.all()
    assert set(steps.act) == set(steps.obs.mask.nonzero()[1])
    assert np.array_equal(collected().act, steps.act)


@pytest.mark.parametrize("kind", ["c51", "qrdqn", "fqf"])
def test_distributional_dqns_play_as_they_do_in_tianshou(kind):
    torch.manual_seed(0)
    envs = make_envs("lowball", 2, seed=1)
    inputs, actions = envs.observation_space[0]["obs"].shape, envs.action_space[0]
    if kind == "fqf":
        body = Net(state_shape=inputs, hidden_sizes=[16])
        network = FullQuantileFunction(preprocess_net=body, action_shape=actions.n)
        fractions = FractionProposalNetwork(5, 16)
        torch.nn.init.normal_(fractions.net.bias, std=3)
        policy = FQFPolicy(model=network, fraction_model=fractions, action_space=actions)
    else:
        atoms = {"num_atoms": 51, "softmax": kind == "c51"}
        network = Net(state_shape=inputs, action_shape=actions.n, **atoms)
        policy = {"c51": C51Policy, "qrdqn": QRDQNPolicy}[kind](model=network, action_space=actions)
    collector = Collector(policy, envs, VectorReplayBuffer(100, 2))
    collector.collect(n_step=100, reset_before_collect=True)
    steps, _ = collector.buffer.sample(0)
    assert np.array_equal(as_policy(policy).act_batch(steps.obs.obs, steps.obs.mask), steps.act)


def train(envs, actor, critic, rollouts):
    ppo = PPO(
        policy=DiscreteActorPolicy(actor=actor, action_space=envs.action_space[0]),
        critic=critic,
        optim=AdamOptimizerFactory(lr=2e-3),
        gamma=1.0,
    )
    settings = OnPolicyTrainerParams(
        training_collector=Collector(ppo, envs, VectorReplayBuffer(2048, len(envs))),
        max_epochs=1,
        epoch_num_steps=rollouts * 2048,
        collection_step_num_env_steps=2048,
        batch_size=256,
        update_step_num_repetitions=3,
    )
    ppo.run_training(settings)
    return as_policy(ppo)


def test_an_action_network_learns(tmp_path):
    torch.manual_seed(0)
    np.random.seed(0)
    envs = make_envs("lowball", 64, seed=1, observation="entities", mix=[{"players": 2}])
    network = ActionNetwork.for_game("lowball")
    policy = train(envs, ActionActor(network), ActionCritic(network), 8)
    assert network.row.count > 0 and network.critic[0].count > 0
    check_plays_everywhere(policy, tmp_path, workers=2)


def test_a_masked_actor_trains_on_the_flat_observation():
    envs = make_envs("lowball", 32, seed=1)
    inputs = envs.observation_space[0]["obs"].shape
    bodies = [Net(state_shape=inputs, hidden_sizes=[8]) for _ in range(2)]
    actor = MaskedActor(preprocess_net=bodies[0], action_shape=envs.action_space[0].n)
    before = torch.nn.utils.parameters_to_vector(actor.parameters())
    policy = train(envs, actor, Critic(preprocess_net=bodies[1]), 1)
    assert policy.observation == "flat" and not torch.equal(weights(policy), before)


def test_it_starts_from_positions_and_replaces_illegal_actions():
    state = tablezoo.load("lowball").new(seed=4)
    envs = make_envs("lowball", seed=1, reward="score", on_illegal="random")
    (seen,), _ = envs.reset(options={"position": state})
    assert np.array_equal(seen["obs"], state.observe(state.player))
    (info,) = envs.step(np.array([seen["mask"].argmin()]))[-1]
    assert info["illegal_actions"] == 1 and "score" in info


def test_the_manuals_sample_runs():
    names = run_samples(ROOT / "docs" / "libraries.md", "tianshou")
    assert len(names["envs"]) == 16
