"""`--recipe zero` and `flat`, `train` from Python, and several seeds at once."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

import tablezoo
from tablezoo.policies.checkpoint import read_checkpoint
from tablezoo_training import evaluate, train
from tablezoo_training.learn.recipes.mixes import variants
from tablezoo_training.learn.recipes.run_folder import RunFolder
from tablezoo_training.learn.recipes.settings import load_settings
from tablezoo_training.learn.recipes.trainer import Trainer
from tests.cli.runner import invoke

SAMPLES = Path(__file__).parents[1] / "samples"
SMALL = {"n_envs": 32, "n_steps": 8, "batch_size": 128, "intervals": 4, "selection_games": 20}
FLAGS = [word for name, value in SMALL.items() for word in ("--set", f"{name}={value}")]
ROLLOUT = 32 * 8


def command(*arguments):
    return invoke("train", *arguments, "--games", "20")


def small(out, recipe="zero", game="lowball", settings=None, **more):
    settings = SMALL | (settings or {})
    return train(game, recipe, steps=8 * ROLLOUT, out=out, settings=settings, threads=1, **more)


@pytest.mark.parametrize(("game", "steps"), [("quest_for_colors", 800_000), ("two_heirs", 400_000)])
def test_zero_beats_the_script_after_playing_only_itself(game, steps, tmp_path):
    settings = {"intervals": 2, "selection_games": 200, "n_steps": 16}
    run = train(game, "zero", steps=steps, out=tmp_path, settings=settings, threads=2)
    assert run.finished and run.history[0].win_rate < 0.5
    assert evaluate(game, run, games=600, workers=1).win_rate_interval[0] > 0.55


def test_flat_learns_and_its_checkpoint_plays_as_the_model_does(tmp_path):
    settings = SMALL | {"width": 32, "learning_rate": 3e-3, "selection_games": 400}
    run = train("lowball", "flat", steps=20_000, out=tmp_path, settings=settings, threads=1)
    assert run.history[-1].win_rate > run.history[0].win_rate + 0.1
    trainer = Trainer(RunFolder(run.path))
    policy, batch = tablezoo.policy(trainer.folder.last, trainer.game), trainer.game.batch(50)
    wanted = trainer.learner.model.policy.get_distribution(
        torch.tensor(batch.observations), batch.masks
    ).distribution.probs.detach()
    assert np.array_equal(batch.actions(policy), wanted.argmax(1))
    view = (state := batch.state(0)).view(state.player)
    assert policy.probabilities(view) == pytest.approx(wanted[0, view.legal_actions], abs=1e-5)


def test_a_seed_fixes_a_zero_run(tmp_path):
    def weights(name, seed):
        run = small(tmp_path / name, seed=seed)
        return read_checkpoint(run.path / "last.safetensors").description.weights_hash

    assert weights("first", 1) == weights("again", 1) != weights("other", 2)


@pytest.mark.parametrize("recipe", ["zero", "flat"])
def test_a_callback_stops_a_run_that_then_carries_on(recipe, tmp_path):
    heard = []

    def callback(point):
        heard.append(point)
        return np.int64(point.steps) < 4 * ROLLOUT

    settings = {"pool_share": 0.3, "script_share": 0.2} if recipe == "zero" else {"width": 16}
    stopped = small(tmp_path, recipe, settings=settings, callback=callback)
    assert not stopped.finished and stopped.history == heard and len(heard) == 3
    folder = RunFolder(tmp_path)
    torch.testing.assert_close(Trainer(folder).learner.tensors(), folder.read_trainer()[0])
    if recipe == "zero":
        assert "pool/2" in folder.read_trainer()[0]
    finished = train("lowball", out=tmp_path, resume=True, callback=heard.append)
    assert finished.finished and finished.history == heard
    assert [point.steps // ROLLOUT for point in heard] == [0, 2, 4, 6, 8]


def test_an_error_in_the_callback_reaches_the_caller_and_the_run_is_kept(tmp_path):
    def prune(point):
        if point.steps:
            raise LookupError("pruned")

    with pytest.raises(LookupError, match="pruned"):
        small(tmp_path, callback=prune)
    assert small(tmp_path, resume=True).finished


def test_the_progress_fades_and_the_checkpoint_says_how_far(tmp_path):
    weights = []

    def note(point):
        weights.append(read_checkpoint(tmp_path / "last.safetensors").description.progress_weight)

    small(tmp_path, settings={"last_progress_weight": 0.2, "progress_share": 0.5}, callback=note)
    assert weights == pytest.approx([1, 0.6, 0.2, 0.2, 0.2])


@pytest.mark.parametrize("recipe", ["zero", "flat"])
def test_a_stored_run_carries_on(recipe, tmp_path):
    run = shutil.copytree(SAMPLES / f"run-format-2-{recipe}", tmp_path / "run")
    before = (run / "progress.csv").read_text()
    assert evaluate("lowball", run, games=10).forfeits == 0
    assert command("--resume", run).exit_code == 0
    after = (run / "progress.csv").read_text()
    assert after.startswith(before) and after != before


def test_a_split_in_a_mix_stands_for_its_card_sets(tmp_path, monkeypatch):
    game = tablezoo.load("holy_roller-v1")
    monkeypatch.setitem(game._internals.spec.card_splits, "train", ["varied-1", "varied-2"])
    mix = [{}, {"cards": "train", "players": 3}]
    mixed = variants(game, load_settings(game.name, None, "zero", mix=mix))
    found = [(each.game.describe()["cards"], each.game.players, each.share) for each in mixed]
    assert found[1:] == [("Varied 1", 3, 0.25), ("Varied 2", 3, 0.25)] and found[0][2] == 0.5
    run = small(tmp_path, game=game.name, settings={"mix": mix, "intervals": 1})
    assert read_checkpoint(run.path / "best.safetensors").description.card_sets == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"recipe": "zer"}, "Did you mean 'zero'"),
        ({"settings": {"shortlist": 4}}, "for the recipe zero.*shortlist"),
        ({"settings": {"hidden_width": 50}}, "multiple of 32"),
        ({"settings": {"script_share": 0.6, "pool_share": 0.6}}, "more than 1"),
        ({"settings": "mine.toml"}, "settings_file"),
        ({"reward": "shaped"}, "fitted to the script"),
        ({"device": "cuda"}, "compiled for the CPU"),
        ({"others": object()}, "give a name"),
        ({"callback": 3}, "function of one point"),
        ({"resume": True}, "give its folder"),
        ({"steps": 0}, "steps"),
    ],
)
def test_a_mistake_in_python_is_explained_and_leaves_no_folder(
    arguments, message, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=message):
        train("lowball", **{"recipe": "zero", **arguments})
    assert not list(tmp_path.iterdir())


def test_several_seeds_train_as_each_would_alone_and_more_can_be_added(tmp_path):
    common = [
        "lowball",
        "--recipe",
        "zero",
        "--steps",
        8 * ROLLOUT,
        *FLAGS,
        "--out",
        tmp_path / "all",
    ]
    result = command(*common, "--seeds", "3-4", "--workers", 2, "--json")
    assert result.exit_code == 0, result.output
    assert [Path(run["run"]).name for run in json.loads(result.stdout)["runs"]] == [
        "seed-3",
        "seed-4",
    ]
    alone = small(tmp_path / "alone", seed=4).path
    files = [folder / "last.safetensors" for folder in (alone, *sorted(tmp_path.glob("all/*")))]
    hashes = [read_checkpoint(file).description.weights_hash for file in files]
    assert hashes[0] == hashes[2] != hashes[1]

    before = files[2].read_bytes()
    assert "already exists" in command(*common, "--seeds", "5").stderr
    assert command(*common, "--seeds", "4, 5", "--resume", "--workers", 1).exit_code == 0
    assert files[2].read_bytes() == before and (tmp_path / "all/seed-5/result.json").exists()
    assert command("--resume", tmp_path / "all", "--workers", 1).stdout.count("wins") == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--seeds", "a"], "as in 0,1,2"),
        (["--seeds", "3-1"], "as in 0,1,2"),
        (["--seeds", "1,0-2"], "listed twice"),
        (["--seeds", "1,2", "--seed", "1"], "not both"),
        (["--workers", "2"], "Add --seeds"),
        (["--seeds", "1,2", "--others", "nobody"], "unknown policy"),
    ],
)
def test_a_mistake_with_seeds_is_explained(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = command("lowball", *arguments)
    assert isinstance(result.exception, SystemExit) and message in result.stderr
    assert not list(tmp_path.iterdir())
