"""The TorchRL example and adapter. Needs requirements-others.txt."""

import gymnasium
import numpy as np
import pytest
import torch
from tensordict.nn import TensorDictModule
from torchrl.envs import check_env_specs
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, QValueActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

import tablezoo
import torchrl_training
from integration.training_runs import GAMES, check_training
from tablezoo_training import ActionNetwork, evaluate
from tablezoo_training.learn.torchrl import as_policy, make_env
from tests.learn.everywhere import check_plays_everywhere
from tests.pages import ROOT, run_samples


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


def test_rows_that_are_not_stepped_stay_as_they_are():
    env, whole = (make_env("lowball", 3, seed=1, observation="actions") for _ in range(2))
    step = env.rand_action(env.reset())
    expected = whole.step(whole.reset().set("action", step["action"].clone()))["next"]
    actions, step["action"][1] = step["action"].clone(), -1
    after = env.step(step.set("_step", torch.tensor([True, False, True])))["next"]
    assert (after["observation"][1] == step["observation"][1]).all()
    assert (after[[0, 2]] == expected[[0, 2]]).all()
    late = after.exclude("reward").update({"action": actions, "_step": torch.tensor([0, 1, 0]) > 0})
    assert (env.step(late)["next"][1] == expected[1]).all()


def test_it_starts_from_positions_and_replaces_illegal_actions():
    state = tablezoo.load("lowball").new(seed=4)
    expected = torch.from_numpy(state.observe(state.player))
    env = make_env("lowball", 2, seed=1, reward="score", on_illegal="random")
    step = env.reset(options={"position": [None, state]})
    assert [seen.equal(expected) for seen in step["observation"]] == [False, True]
    step["action"] = torch.stack([step["action_mask"][0], ~step["action_mask"][1]]).int().argmax(1)
    assert env.step(step)["next", "illegal_actions"].tolist() == [[0], [1]]
    env.set_mix([state])
    assert (env.reset()["observation"] == expected).all()
    with pytest.raises(ValueError, match="roil"):
        env.reset(options={"position": tablezoo.load("roil").new(seed=1)})


@pytest.mark.parametrize("device", ["cpu", *["cuda:0"] * torch.cuda.is_available()])
def test_it_takes_a_device(device):
    env = make_env("lowball", 2, observation="actions", device=device)
    check_env_specs(env)
    assert env.device == env.rollout(2)["observation", "position"].device == torch.device(device)


@pytest.mark.parametrize("observation", ["actions", "entities"])
def test_dict_observations_mixes_and_scores_are_those_of_gymnasium(observation):
    options = {"observation": observation, "mix": [{"players": 2}, {"players": 3}]}
    check_env_specs(make_env("lowball", 3, **options))
    rollout = make_env("lowball", 3, seed=1, **options).rollout(20, break_when_any_done=False)
    peer = gymnasium.make_vec("tablezoo/Lowball-v0", 3, autoreset_mode="SameStep", **options)
    observations, infos = peer.reset(seed=1)
    for step in rollout.unbind(1):
        np.testing.assert_equal(step["observation"].numpy(), observations)
        assert np.array_equal(step["score"][:, 0], infos["score"])
        observations, *_, infos = peer.step(step["action"].numpy())
    assert rollout["score"].any()


def test_an_action_network_learns(tmp_path):
    torch.manual_seed(0)
    env = make_env("lowball", 256, seed=1, observation="entities")
    network = ActionNetwork.for_game("lowball")
    actor = ProbabilisticActor(
        TensorDictModule(network, ["observation"], ["logits"]),
        in_keys={"logits": "logits", "mask": "action_mask"},
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )
    critic = ValueOperator(network.critic, [("observation", "position")])
    ppo = ClipPPOLoss(actor, critic, normalize_advantage=True)
    advantage = GAE(gamma=1.0, lmbda=0.9, value_network=critic)
    optimizer = torch.optim.Adam(network.parameters(), lr=2e-3)
    for _ in range(15):
        with torch.no_grad():
            rollout = advantage(env.rollout(16, actor, break_when_any_done=False)).reshape(-1)
        for rows in torch.randperm(len(rollout)).split(512):
            parts = ppo(rollout[rows])
            optimizer.zero_grad()
            (parts["loss_objective"] + parts["loss_critic"] + parts["loss_entropy"]).backward()
            optimizer.step()
    assert network.row.count > 0 and network.critic[0].count > 0
    check_plays_everywhere(as_policy(actor), tmp_path, workers=2)


def test_the_manuals_sample_runs():
    names = run_samples(ROOT / "docs" / "libraries.md", "torchrl")
    assert names["rollout"].shape == (64, 20)
