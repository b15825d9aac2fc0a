import copy
import json
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from click.testing import CliRunner
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecFrameStack

import tablezoo
from tablezoo_training import ActionPolicy, evaluate, make_vec_env, ppo_settings
from tablezoo_training.learn.packed_buffer import PackedRolloutBuffer
from tablezoo_training.learn.torch_policy import TorchPolicy
from tests.learn.everywhere import check_plays_everywhere

SMALL = {"n_steps": 8, "batch_size": 64, "seed": 0}


def new_model(n_envs=16, observation="actions", options=None, **changes):
    env = make_vec_env("lowball", n_envs, observation=observation, **(options or {}))
    return MaskablePPO(ActionPolicy, env, **ppo_settings("lowball", **SMALL | changes))


@pytest.fixture(scope="module")
def model():
    return new_model(256, batch_size=512).learn(60_000)


@pytest.fixture
def decisions(model):
    env = make_vec_env("lowball", 32, observation="actions", seed=5)
    return env.reset(), env.action_masks()


def chances(model, observations, masks=None):
    model.policy.set_training_mode(False)
    tensors = model.policy.obs_to_tensor(observations)[0]
    return model.policy.get_distribution(tensors, masks).distribution.probs.detach()


@pytest.mark.parametrize("form", ["model", "zip", "policy", "network"])
def test_it_learns_to_beat_the_script_and_plays_everywhere(model, form, tmp_path):
    model.save(tmp_path / "model.zip")
    forms = {"model": model, "zip": f"sb3:{tmp_path}/model.zip", "policy": model.policy}
    before = copy.deepcopy(model.policy.state_dict())
    model.policy.set_training_mode(True)
    check_plays_everywhere(forms.get(form, model.policy.network), tmp_path)
    torch.testing.assert_close(model.policy.state_dict(), before, atol=0, rtol=0)


def test_a_network_of_ones_own_is_shown_the_observation_that_it_names(model):
    class Own(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.layer = torch.nn.Linear(1, 1)

        def forward(self, seen):
            assert "action_targets" in seen
            return model.policy.network(seen)

    own = TorchPolicy(Own(), observation="entities")
    results = [evaluate("lowball", each, games=50, workers=1) for each in (own, model)]
    assert results[0].win_rate == results[1].win_rate and results[0].forfeits == 0
    with pytest.raises(ValueError, match="entities"):
        TorchPolicy(Own(), observation="entites")


def test_the_packed_rows_give_the_distribution_over_all_actions(model, decisions):
    observations, masks = decisions
    policy, tensors = model.policy, model.policy.obs_to_tensor(observations)[0]
    policy.set_training_mode(False)
    dense = policy.get_distribution(tensors, masks)
    actions, values, logs = policy(tensors, action_masks=masks)
    torch.testing.assert_close(logs, dense.log_prob(actions))
    torch.testing.assert_close(
        policy.evaluate_actions(tensors, actions), (values, logs, dense.entropy())
    )
    assert np.array_equal(model.predict(observations, deterministic=True)[0], dense.mode())


def test_samples_follow_the_chances(model, decisions):
    expected = chances(model, decisions[0])
    row = int(expected.amax(1).argmin())
    many = {part: array[[row] * 4000] for part, array in decisions[0].items()}
    torch.manual_seed(0)
    counts = np.bincount(model.predict(many)[0], minlength=expected.shape[1])
    assert counts / 4000 == pytest.approx(expected[row].numpy(), abs=0.03)


def test_a_narrower_mask_is_obeyed(model, decisions):
    observations, masks = decisions
    masks[np.arange(32), model.predict(observations, deterministic=True)[0]] = False
    second_best = model.predict(observations, deterministic=True, action_masks=masks)[0]
    assert masks[np.arange(32), second_best].all()
    assert np.array_equal(second_best, chances(model, observations, masks).argmax(1))


def test_a_model_and_its_policy_are_saved_and_loaded(model, decisions, tmp_path):
    model.save(tmp_path / "model.zip")
    loaded = MaskablePPO.load(
        tmp_path / "model.zip", make_vec_env("lowball", 8, observation="actions")
    )
    assert torch.equal(chances(loaded, *decisions), chances(model, *decisions))
    assert isinstance(loaded.learn(1).rollout_buffer, PackedRolloutBuffer)
    narrow = new_model(width=6).learn(256)
    narrow.policy.save(tmp_path / "policy.pt")
    alone = ActionPolicy.load(tmp_path / "policy.pt", "cpu")
    torch.testing.assert_close(alone.state_dict(), narrow.policy.state_dict(), atol=0, rtol=0)


@pytest.mark.parametrize("buffer", [None, MaskableDictRolloutBuffer])
def test_an_update_sees_the_policy_that_played_the_rollout(buffer):
    model = new_model(rollout_buffer_class=buffer).learn(512)
    assert type(model.rollout_buffer) is (buffer or PackedRolloutBuffer)
    model.collect_rollouts(model.env, model._init_callback(None), model.rollout_buffer, 8)
    model.policy.set_training_mode(True)
    mean, returns = model.policy.network.row.mean.clone(), []
    for part in model.rollout_buffer.get(50):
        values, logs, _ = model.policy.evaluate_actions(part.observations, part.actions.long())
        torch.testing.assert_close((values[:, 0], logs), (part.old_values, part.old_log_prob))
        torch.testing.assert_close(part.returns, part.old_values + part.advantages)
        returns += part.returns.tolist()
    assert sorted(returns) == sorted(model.rollout_buffer.returns.ravel().tolist())
    assert not torch.equal(model.policy.network.row.mean, mean)


def test_entities_train_the_same_network_as_actions_do():
    # Some games are cut short, so final observations, which have no rows, are valued too.
    first, second = (
        new_model(16, name, {"max_steps": 5}).learn(256) for name in ("actions", "entities")
    )
    torch.testing.assert_close(first.policy.state_dict(), second.policy.state_dict())


def test_it_trains_on_one_gymnasium_environment_with_no_settings():
    env = gymnasium.make("tablezoo/Lowball-v0", observation="actions", on_illegal="raise")
    model = MaskablePPO(ActionPolicy, env, n_steps=64, n_epochs=1).learn(64)
    assert isinstance(model.rollout_buffer, PackedRolloutBuffer)
    observation, info = env.reset(seed=1)
    assert info["action_mask"][model.predict(observation)[0]]


def test_mistakes_are_explained():
    with pytest.raises(ValueError, match='observation="actions"'):
        new_model(observation="flat")
    with pytest.raises(ValueError, match="has no net_arch"):
        new_model(policy_kwargs={"net_arch": [8]})
    with pytest.raises(ValueError, match="MaskablePPO alone"):
        PPO(ActionPolicy, make_vec_env("lowball", 2, observation="actions"))
    with pytest.raises(ValueError, match="learning_rate"):
        ppo_settings("lowball", learning_rat=1)
    with pytest.raises(ValueError, match="holy_roller"):
        ppo_settings("holy_rollr")
    with pytest.raises(ValueError, match=r"learning_rate is a number.*not '3e-4'"):
        ppo_settings("lowball", learning_rate="3e-4")
    with pytest.raises(ValueError, match="width is also in policy_kwargs"):
        ppo_settings("lowball", width=8, policy_kwargs={"width": 16})
    with pytest.raises(ValueError, match="Leave out VecFrameStack"):
        MaskablePPO(ActionPolicy, VecFrameStack(new_model().get_env(), 2))
    with pytest.raises(ValueError, match='observation="actions"'):
        new_model().policy.network(torch.zeros(2, 28))


def test_a_network_that_has_diverged_does_not_seem_to_play(decisions):
    model = new_model()
    model.policy.network.row.bias.data[0] = torch.nan
    with pytest.raises(ValueError, match="scores are not numbers"):
        model.predict(decisions[0], deterministic=True)
    with pytest.warns(UserWarning, match="scores are not numbers"):
        assert evaluate("lowball", model.policy.network, games=4).forfeits == 4


def test_a_network_must_score_every_action():
    game = tablezoo.load("lowball")
    critic = TorchPolicy(torch.nn.Linear(game.observation_size, 1))
    with pytest.raises(ValueError, match=r"shape \(1, 1\).*each action.*\(1, 8\)"):
        critic.act(game.new(1).view(0))


@pytest.mark.parametrize("name", tablezoo.list_games())
def test_every_game_has_settings_that_maskable_ppo_takes(name):
    env = make_vec_env("lowball", observation="actions")
    model = MaskablePPO(ActionPolicy, env, **ppo_settings(name))
    assert model.n_steps * env.num_envs % model.batch_size == 0
    assert model.lr_schedule(1) > model.lr_schedule(0.5) > model.lr_schedule(0) > 0


def test_the_learning_curve_stops_above_the_script_and_saves_its_model(tmp_path):
    tool = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "learning_curve.py"))
    out, saved = tmp_path / "curve.json", tmp_path / "model.zip"
    line = "lowball --steps 400000 --points 40 --confirm 200 --until-script --set n_steps=8"
    arguments = [*line.split(), "--out", str(out), "--save", str(saved)]
    assert CliRunner().invoke(tool["main"], arguments, catch_exceptions=False).exit_code == 0
    result = json.loads(out.read_text())
    last = result["curve"][-1]
    assert last["steps"] < 400_000 and last["win_rate_interval"][0] >= result["script"]["win_rate"]
    again = evaluate("lowball", f"sb3:{saved}", games=200, seed=tool["CONFIRMATION_SEED"])
    assert again.win_rate == result["confirmation"]["model"]["win_rate"]
    assert "already exists" in CliRunner().invoke(tool["main"], arguments).output


def test_observations_that_are_kept_or_changed_do_not_touch_later_ones():
    env, kept = make_vec_env("lowball", 8, observation="actions", seed=1), []
    env.reset()
    for step in range(40):
        rows = env.step(env.action_masks().argmax(1))[0]["actions"]
        assert np.array_equal(rows, env._batch.observations["actions"])
        if step % 5 == 0:
            kept.append((torch.from_numpy(rows[2:]), torch.tensor(rows[2:])))
        elif step % 7 == 0:
            rows[..., 1] -= 0.5
    assert all(torch.equal(*pair) for pair in kept)


@pytest.mark.parametrize(("anneal", "share"), [(False, 1.0), (True, 0.25)])
def test_the_entropy_bonus_can_fall_with_the_learning_rate(model, decisions, anneal, share):
    policy = ActionPolicy(
        model.observation_space, model.action_space, lambda _: 0.004, anneal_entropy=anneal
    )
    policy.load_state_dict(model.policy.state_dict())
    policy.eval()
    seen = policy.obs_to_tensor(decisions[0])[0]

    def entropy_and_gradient(rate):
        policy.optimizer.param_groups[0]["lr"] = rate
        policy.zero_grad()
        entropy = policy.evaluate_actions(seen, seen["action_ids"][:, 0].long())[2].sum()
        entropy.backward()
        return entropy, torch.cat(
            [p.grad.flatten() for p in policy.parameters() if p.grad is not None]
        )

    (first, full), (later, gradient) = entropy_and_gradient(0.004), entropy_and_gradient(0.001)
    assert first == later and full.any()
    torch.testing.assert_close(gradient, share * full)
