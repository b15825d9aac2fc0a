import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import torch
from filelock import FileLock

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.policies.bots import network_bot
from tablezoo.policies.names import Entrant
from tablezoo_training.learn.recipes.guided.learner import rows_of
from tablezoo_training.learn.recipes.mixes import variants
from tablezoo_training.learn.recipes.run_folder import RunFolder
from tablezoo_training.learn.recipes.settings import load_settings
from tablezoo_training.learn.recipes.trainer import Trainer
from tests.cli.runner import invoke

ROOT = Path(__file__).parents[2]
SMALL = {"n_envs": 64, "n_steps": 12, "batch_size": 256, "warm_up_steps": 768, "intervals": 4}
SMALL |= {"selection_games": 50, "context_width": 8, "hidden_width": 8, "critic_width": 8}
FLAGS = [word for name, value in SMALL.items() for word in ("--set", f"{name}={value}")]
ROLLOUT = 64 * 12


def train(*arguments):
    return invoke("train", *arguments, "--threads", "1")


def new_run(path, steps, name="lowball"):
    settings = load_settings(name, steps=steps, **SMALL)
    plan = {"command": "", "others": None, "seat": None, "seed": 0, "settings": settings}
    return RunFolder.create(path, tablezoo.load(name), **plan)


def test_self_play_learns_to_beat_the_script_and_the_run_describes_itself(tmp_path):
    run = tmp_path / "run"
    flags = ["--set", "n_envs=256", "--set", "intervals=3", "--set", "warm_up_steps=8000"]
    result = train("lowball", "--out", run, "--steps", 200_000, *flags, "--games", 2000, "--json")
    assert result.exit_code == 0, result.output
    report = json.loads(result.stdout)
    assert report["trained"]["win_rate_interval"][0] > 0.6
    assert report["scripted"]["win_rate"] == 0.5
    assert json.loads((run / "result.json").read_text()) == report
    plan = json.loads((run / "run.json").read_text())
    assert (plan["game"]["game"], plan["settings"]["n_envs"]) == ("lowball", 256)
    assert len((run / "progress.csv").read_text().splitlines()) == 5
    assert (run / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert list((run / "tensorboard").glob("events.*"))


def test_a_cooperative_team_trains_on_every_player_count(tmp_path):
    result = train("holy_roller", "--out", tmp_path / "run", "--steps", 1500, *FLAGS, "--games", 50)
    assert result.exit_code == 0, result.output
    assert "95% interval" in result.stdout and "random" in result.stdout
    game, settings = tablezoo.load("holy_roller"), load_settings("holy_roller")
    mixed = rows_of(variants(game, settings), settings)
    assert sorted(variant.players for variant, _ in mixed) == [1, 2, 3, 4, 5]
    assert sum(rows for _, rows in mixed) == settings.n_envs
    assert [each.game.players for each in variants(game.with_options(players=3), settings)] == [3]


@pytest.mark.parametrize(
    ("options", "company", "players"),
    [
        ({}, {"others": "scripted"}, [2, 3, 4, 5]),
        ({}, {"seat": 3}, [4, 5]),
        ({"saints": "Saint Lucy,Cosmas and Damian"}, {}, [2]),
    ],
)
def test_the_mix_keeps_only_the_player_counts_that_fit(options, company, players):
    mixed = variants(
        tablezoo.load("holy_roller", **options), load_settings("holy_roller"), **company
    )
    assert [variant.game.players for variant in mixed] == players


def test_the_exported_network_chooses_as_the_torch_one(tmp_path):
    trainer = Trainer(new_run(tmp_path, 4 * ROLLOUT))
    trainer.train()
    with torch.no_grad():
        for parameter in trainer.learner.policy.layers.parameters():
            parameter.add_(torch.randn_like(parameter))
        inputs, masks = (
            torch.as_tensor(trainer.learner.env.reset()),
            trainer.learner.env.action_masks(),
        )
        expected = trainer.learner.policy._log_chances(inputs, masks).exp().numpy()
    bot = network_bot(trainer.learner.policy.export(), trainer.settings.shortlist)
    policy = Entrant("network", trainer.game, bot).instance(0)
    for row in range(20):
        state = trainer.learner.env._batch.state(row)
        view = state.view(state.player)
        chances = dict(zip(view.legal_actions, policy.probabilities(view), strict=True))
        found = [chances[action] for action in trainer.learner.env._choices[row] if action >= 0]
        assert found == pytest.approx(expected[row][masks[row]], abs=1e-3)


def test_a_resumed_run_keeps_its_steps_schedule_optimiser_and_pool(tmp_path):
    folder = new_run(tmp_path, 8 * ROLLOUT)
    first = Trainer(folder)

    def stop_half_way(steps, point):
        if point and steps == 4 * ROLLOUT:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        first.train(stop_half_way)
    second = Trainer(folder)
    assert second.learner.model.num_timesteps == 4 * ROLLOUT and second.history == first.history
    torch.testing.assert_close(
        second.learner.policy.state_dict(), first.learner.policy.state_dict()
    )
    moments = [
        trainer.learner.policy.optimizer.state_dict()["state"] for trainer in (first, second)
    ]
    torch.testing.assert_close(*moments)
    assert len(second.learner.pool._bots) == 3 and np.array_equal(
        second.learner.pool._bots, first.learner.pool._bots
    )

    rates = []
    second.train(lambda steps, point: point or rates.append(second.learner.model.lr_schedule(1)))
    assert rates == pytest.approx([second.settings.learning_rate * n / 8 for n in (4, 3, 2, 1)])
    assert [point.steps // ROLLOUT for point in second.history] == [0, 2, 4, 6, 8]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_killed_run_carries_on(tmp_path):
    run = tmp_path / "run"
    command = [sys.executable, "-m", "tablezoo_training.cli", "--import", "lowball", "train"]
    command += ["lowball", "--out", str(run), "--steps", str(32 * ROLLOUT), *FLAGS]
    with subprocess.Popen(command, cwd=ROOT / "examples", stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and len(saved_points(run)) < 2:
            time.sleep(0.02)
        process.send_signal(signal.SIGKILL)
    before = saved_points(run)
    assert 2 <= len(before) < 5
    assert train("--resume", run, "--games", 10).exit_code == 0
    assert saved_points(run)[: len(before)] == before and len(saved_points(run)) == 5


def saved_points(run):
    progress = run / "progress.csv"
    return progress.read_text().splitlines()[1:] if progress.exists() else []


def stored_run(folder, trainer_format):
    run = shutil.copytree(ROOT / "tests" / "samples" / "run-format-1", folder / "run")
    if trainer_format == 2:
        sample = ROOT / "tests" / "samples" / "trainer-format-2.safetensors"
        shutil.copy(sample, run / "trainer.safetensors")
    return run


@pytest.mark.parametrize(
    ("trainer_format", "file", "byte"),
    [(1, "trainer", 255), (2, "trainer", 255), (2, "trainer", 0), (2, "best", 0)],
)
def test_a_run_does_not_carry_on_from_damaged_weights(trainer_format, file, byte, tmp_path):
    path = stored_run(tmp_path, trainer_format) / f"{file}.safetensors"
    content = path.read_bytes()
    path.write_bytes(content[:-900] + bytes([byte]) * 800 + content[-100:])
    result = train("--resume", path.parent)
    assert result.exit_code == 1 and f"{file}.safetensors is damaged" in result.stderr


def test_a_resumed_trainer_holds_no_map_of_its_file(tmp_path):
    """Windows could not replace the file. Here, a map would show what is written to it."""
    path = stored_run(tmp_path, 2) / "trainer.safetensors"
    tensors = RunFolder(path.parent).read_trainer()[0]
    kept = {name: tensor.clone() for name, tensor in tensors.items()}
    with path.open("r+b") as file:
        file.write(bytes(path.stat().st_size))
    torch.testing.assert_close(tensors, kept)


@pytest.mark.parametrize("rollouts", [3, 4], ids=["within an interval", "at its end"])
def test_a_run_that_diverges_stops_and_keeps_its_last_good_files(rollouts, tmp_path):
    trainer, good = Trainer(new_run(tmp_path, 8 * ROLLOUT)), {}

    def spoil(steps, point):
        if point:
            good.update({path: path.read_bytes() for path in tmp_path.glob("*.safetensors")})
        elif steps == rollouts * ROLLOUT:
            trainer.learner.model.rollout_buffer.advantages[:] = np.inf

    with pytest.raises(ValueError, match=f"diverged.*step {2 * ROLLOUT:,}.*lower learning_rate"):
        trainer.train(spoil)
    assert len(good) == 3 and all(path.read_bytes() == good[path] for path in good)


def test_options_and_settings_take_effect_or_are_refused(tmp_path):
    plan = {"command": "", "others": None, "seat": None, "seed": 0}
    game, settings = tablezoo.load("lowball", reward="score"), load_settings("lowball", **SMALL)
    folder = RunFolder.create(tmp_path / "run", game, settings=settings, **plan)
    assert Trainer(folder).learner.env.game.options["reward"] == "score"
    cards = tmp_path / "other.toml"
    cards.write_text(internals(game).card_file.text.replace("value = 6", "value = 7"))
    assert "keeps its own cards" in train("--resume", folder.path, "-o", f"cards={cards}").stderr
    assert "its own settings" in train("--resume", folder.path, *FLAGS, "--set", "steps=5").stderr
    assert "leave observation out" in train("lowball", "-o", "observation=actions").stderr
    assert load_settings("quest_for_colors-v1").mix == load_settings("quest_for_colors").mix != ()


@pytest.mark.parametrize(
    "content",
    [
        "format = 1\n[roil]\nn_envs = 4\n".encode("utf-16"),
        b"format = 1\r[roil]\rn_envs = 4\r",
        "format\u00a0= 1\n[roil]\nn_envs =\u00a04\n".encode(),
        b"```toml\nformat = 1\n[roil]\nn_envs = 4\n```\n",
        b'Format = "1"\n[Roil]\nN-Envs = "4"\n',
    ],
)
def test_a_settings_file_is_read_as_people_type_it(content, tmp_path):
    (tmp_path / "mine.toml").write_bytes(content)
    assert load_settings("roil", tmp_path / "mine.toml").n_envs == 4


@pytest.mark.parametrize("trainer_format", [1, 2])
def test_a_stored_run_folder_carries_on(trainer_format, tmp_path):
    run = stored_run(tmp_path, trainer_format)
    before = saved_points(run)
    result = train("--resume", run, "--games", 10)
    assert result.exit_code == 0, result.output
    assert ("older than its checksum" in result.stderr) == (trainer_format == 1)
    # Release 1 had fewer columns.
    after = [row.rstrip(",") for row in saved_points(run)]
    assert after[: len(before)] == before and len(after) > len(before)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lowball", "--set", "lerning_rate=1"], "Did you mean 'learning_rate'"),
        (["lowball", "--set", "gamma=2"], "gamma: Input should be less than or equal to 1"),
        (["lowball", "--device", "abacus"], "cannot use the device 'abacus'"),
        (["lowball", "--others", "nobody"], "unknown policy 'nobody'"),
        (["lowball", "--seat", "5"], "seat must be"),
        (["lowball", "--settings", "absent.toml"], "cannot read this settings file"),
        (["--resume", "absent"], "has no run.json"),
        ([], "name a game"),
    ],
)
def test_a_mistake_is_explained_and_leaves_no_folder(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = train(*arguments)
    assert isinstance(result.exception, SystemExit) and message in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_run_is_never_overwritten_changed_or_trained_twice_at_once(tmp_path):
    folder = new_run(tmp_path, 4 * ROLLOUT)
    plan = (tmp_path / "run.json").read_text()
    assert "already exists" in train("lowball", "--out", tmp_path).stderr
    assert "keeps its own seed" in train("--resume", tmp_path, "--seed", 3).stderr
    with FileLock(folder.lock):
        assert "another process is training" in train("--resume", tmp_path).stderr
    assert (tmp_path / "run.json").read_text() == plan
    (tmp_path / "trainer.safetensors").write_bytes(b"torn")
    assert "is damaged" in train("--resume", tmp_path).stderr


def test_a_settings_file_overrides_the_bundled_one(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_bytes(
        b"\xef\xbb\xbfformat = 1\r\n[default]\r\nn_envs = 8\r\n[roil]\r\nn_envs = 4\r\n"
    )
    assert load_settings("roil", file).n_envs == 4
    assert load_settings("root", file).n_envs == 8
    assert load_settings("roil", file, n_envs=2).n_envs == 2
    file.write_text("format = 1\n[roll]\nn_envs = 4\n")
    with pytest.raises(ValueError, match="Did you mean 'roil'"):
        load_settings("roil", file)
