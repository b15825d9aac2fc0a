"""The RLlib example and adapter, and `record --ray`. Needs requirements-rllib.txt."""

import copy
import os
import shutil

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from ray.rllib.core.rl_module import RLModule

import rllib_training
import tablezoo
from integration.training_runs import GAMES, check_training, weights
from tablezoo.engine.runtime.internals import internals
from tablezoo.policies.checkpoint import save_checkpoint
from tablezoo.policies.network import layer_shapes
from tablezoo_training import ActionNetwork, evaluate
from tablezoo_training.cli import main
from tablezoo_training.learn.rllib import as_policy, masked_ppo
from tests.learn.everywhere import check_plays_everywhere
from tests.pages import ROOT, run_samples

pytestmark = pytest.mark.usefixtures("loopback_ray")


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save_random_network(path, game):
    shapes = layer_shapes(internals(game).summary_layout.size, game.feature_layout.size, 4, 4, 4)
    random = np.random.default_rng(0)
    tensors = {f"{layer}.weight": random.normal(size=shape) for layer, shape in shapes.items()}
    tensors |= {f"{layer}.bias": np.zeros(shape[0]) for layer, shape in shapes.items()}
    save_checkpoint(path, [game], tensors, 4, {})


@pytest.mark.parametrize("line", [*GAMES, "roil --self-play"])
def test_the_example_trains_through_whole_games(line, monkeypatch, capsys):
    check_training(rllib_training, line, monkeypatch, capsys)


def test_remote_env_runners_need_none_of_the_files(tmp_path):
    shipped, folder = tablezoo.load("roil"), tmp_path / "files"
    folder.mkdir()
    cards = internals(shipped).card_file.text.replace(
        f'"{internals(shipped).card_set.name}"', '"Travelling"', 1
    )
    (folder / "cards.toml").write_text(cards)
    save_random_network(folder / "net.safetensors", shipped)
    others = {folder / "net.safetensors": 1, "scripted": 1}
    config = masked_ppo("roil", cards=folder / "cards.toml", others=others)
    shutil.rmtree(folder)
    config.env_runners(num_env_runners=2).debugging(seed=0)
    config.training(train_batch_size_per_learner=512, minibatch_size=256, num_epochs=1)

    algorithm = config.build_algo()
    untrained = as_policy(algorithm)
    assert algorithm.train()["env_runners"]["num_episodes"] >= 4

    def report(runner):
        described = runner.env.unwrapped.envs[0].unwrapped.game.describe()
        return os.getpid(), described["cards"], runner.module.pi.state_dict()

    reports = algorithm.env_runner_group.foreach_env_runner(report, local_env_runner=False)
    policy = as_policy(algorithm)
    algorithm.get_module().save_to_path(tmp_path / "module")
    algorithm.stop()
    assert len({os.getpid(), *(process for process, _, _ in reports)}) == 3
    for _, name, head in reports:
        assert name == "Travelling"
        torch.testing.assert_close(head, policy.network.pi.state_dict())
    assert not torch.equal(weights(policy), weights(untrained))

    loaded = as_policy(RLModule.from_checkpoint(tmp_path / "module"))
    assert evaluate("roil", loaded, games=4) == evaluate("roil", policy, games=4)


def test_self_play_trains_on_the_flat_observation():
    config = masked_ppo("lowball", self_play=True).env_runners(num_env_runners=0)
    algorithm = config.training(train_batch_size_per_learner=256, num_epochs=1).build_algo()
    untrained = as_policy(algorithm)
    algorithm.train()
    assert not torch.equal(weights(as_policy(algorithm)), weights(untrained))
    algorithm.stop()


def test_the_environment_takes_positions_and_replaces_illegal_actions():
    state = tablezoo.load("lowball").new(seed=4)
    config = masked_ppo("lowball", mix=[state], reward="score", on_illegal="random")
    env = config.env(config.env_config)
    seen, _ = env.reset(seed=1)
    assert np.array_equal(seen["observation"], state.observe(state.player))
    info = env.step(seen["action_mask"].argmin())[-1]
    assert info["illegal_actions"] == 1 and "score" in info


def test_mistakes_are_refused_before_any_runner_starts():
    for mistake, message in [
        ({"others": "nobody"}, "unknown policy"),
        ({"seat": 9}, "seat must be"),
        ({"self_play": True, "others": "random"}, "takes every seat"),
    ]:
        with pytest.raises(ValueError, match=message):
            masked_ppo("roil", **mistake)


@pytest.mark.parametrize(
    ("kept", "files"), [("--games 2 -o max_steps=12", 2), ("--games 16 --minari same-v0", 2)]
)
def test_record_writes_the_same_bytes_on_ray(kept, files, loopback_ray, tmp_path, monkeypatch):
    save_random_network(tmp_path / "net.safetensors", tablezoo.load("roil"))
    (tmp_path / "dice_bot.py").write_text(
        "import random\n"
        "class Dice:\n"
        "    def act(self, view): return random.choice(view.legal_actions)\n"
        "def make(game, seed): return Dice()\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    written = []
    for out, where in [("local", ""), ("remote", f"--ray {loopback_ray}")]:
        line = f"record roil net.safetensors --against dice_bot:make {kept} --out {out} {where}"
        result = CliRunner().invoke(main, line)
        assert result.exit_code == 0, result.output
        paths = sorted(path for path in (tmp_path / out).rglob("*") if path.is_file())
        written.append({path.name: path.read_bytes() for path in paths})
    assert len(written[0]) == files and written[0] == written[1]


def test_an_action_network_learns(tmp_path):
    config = masked_ppo("lowball", observation="entities", mix=[{"players": 2}]).debugging(seed=0)
    config.env_runners(num_env_runners=0, num_envs_per_env_runner=16)
    config.training(train_batch_size_per_learner=2048, minibatch_size=256, num_epochs=4)
    algorithm = config.training(lr=2e-3, gamma=1.0, lambda_=0.9).build_algo()
    for _ in range(6):
        algorithm.train()
    policy = as_policy(algorithm)
    algorithm.stop()
    assert policy.network.network.row.count > 0
    check_plays_everywhere(policy, tmp_path, workers=2)


def test_a_given_network_is_copied_trained_and_kept_in_a_checkpoint(tmp_path):
    network = ActionNetwork.for_game("roil", width=6)
    start = copy.deepcopy(network.state_dict())
    config = masked_ppo("roil", observation="actions", network=network)
    config.env_runners(num_env_runners=1).training(train_batch_size_per_learner=256, num_epochs=1)
    algorithm = config.build_algo()
    torch.testing.assert_close(as_policy(algorithm).network.network.state_dict(), start)
    algorithm.train()
    policy = as_policy(algorithm)
    algorithm.get_module().save_to_path(tmp_path / "module")
    algorithm.stop()
    torch.testing.assert_close(network.state_dict(), start)
    assert not torch.equal(policy.network.network.row.weight, network.row.weight)
    loaded = as_policy(RLModule.from_checkpoint(tmp_path / "module"))
    torch.testing.assert_close(loaded.network.state_dict(), policy.network.state_dict())
    with pytest.raises(ValueError, match='needs observation="actions"'):
        masked_ppo("roil", network=network)
    with pytest.raises(ValueError, match="its own game"):
        masked_ppo("roil", observation="actions", network=ActionNetwork(3, 3, 3))


def test_the_manuals_sample_runs():
    names = run_samples(ROOT / "docs" / "libraries.md", "rllib")
    assert names["policy"].observation == "actions"
