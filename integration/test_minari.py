"""`tablezoo record --minari` and its example. Needs requirements-others.txt."""

import json
import re
import shutil
import tracemalloc
from pathlib import Path

import gymnasium
import minari
import numpy as np
import pytest
from click.testing import CliRunner

import minari_dataset
import tablezoo
from integration.training_runs import run_example
from tablezoo.play.others import ANY
from tablezoo.policies.checkpoint import shipped_checkpoint
from tablezoo_training import evaluate
from tablezoo_training.arena.record.episodes import trace
from tablezoo_training.cli import main

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "datasets"))
    return tmp_path / "datasets"


def record(line, code=0):
    result = CliRunner().invoke(main, f"record {line}", catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stdout if code == 0 else result.output


def check_episodes(dataset):
    assert sum(len(episode) for episode in dataset) == dataset.total_steps
    for episode in dataset:
        masks, steps = episode.infos["action_mask"], len(episode)
        assert len(masks) == len(episode.observations) == len(episode.infos["seat"]) == steps + 1
        assert all(map(dataset.observation_space.contains, episode.observations))
        assert masks[np.arange(steps), episode.actions].all()
        assert (masks[:-1].sum(1) > 1).all() and np.flatnonzero(masks[-1]).tolist() == [0]
        assert np.flatnonzero(episode.terminations ^ episode.truncations).tolist() == [steps - 1]


def test_a_dataset_holds_the_games_of_evaluate():
    line = "roil random --against random --seat 1 --games 12 --seed 7 -o players=3"
    printed = json.loads(record(f"{line} --minari roil/mixed-v0 --json"))
    dataset = minari.load_dataset("roil/mixed-v0")
    check_episodes(dataset)
    assert (printed["total_episodes"], printed["total_steps"]) == (12, dataset.total_steps)
    assert list(minari.list_local_datasets()) == ["roil/mixed-v0"]
    assert minari.namespace.list_local_namespaces() == ["roil"]

    measured = evaluate("roil", "random", against="random", seat=1, games=12, seed=7, players=3)
    about = list(dataset.storage.get_episode_metadata(range(12)))
    assert np.mean([each.rewards.sum() for each in dataset]) == pytest.approx(measured.mean_return)
    assert 0 < np.mean([each["win_share"] for each in about]) == pytest.approx(measured.win_rate)
    ours = dataset.storage.metadata["tablezoo"]
    assert (ours["kind"], ours["format"], ours["policy"]) == ("tablezoo dataset", 2, "random")
    assert measured.game.items() <= ours.items()

    env = dataset.recover_environment()
    assert env.game.describe() == measured.game and env.reset(seed=0)[1]["seat"] == 1
    assert env.observation_space == dataset.observation_space


def test_a_team_is_one_learner_unless_partners_are_named():
    record("holy_roller --games 2 --minari team-v0")
    record("holy_roller --with random --games 4 --minari partner-v0")
    team, partner = map(minari.load_dataset, ["team-v0", "partner-v0"])
    check_episodes(team)
    check_episodes(partner)
    assert [set(episode.infos["seat"]) for episode in team] == [{0, 1}] * 2
    assert [set(episode.infos["seat"]) for episode in partner] == [{0}, {1}] * 2
    (about,) = team.storage.get_episode_metadata([0])
    state = tablezoo.load("holy_roller").new(about["deal_seed"])
    while len(state.legal_actions()) == 1:
        state.apply(state.legal_actions()[0])
    assert np.array_equal(state.observe(state.player), team[0].observations[0])


class FirstLegal:
    def act(self, view):
        return view.legal_actions[0]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("HolyRoller", {}),
        ("Roil", {"others": FirstLegal(), "seat": 1}),
        ("Roil", {"others": FirstLegal(), "seat": 0, "max_steps": 20}),
    ],
)
def test_an_episode_is_what_the_gymnasium_environment_shows(name, settings):
    env = gymnasium.make(f"tablezoo/{name}-v0", reward="shaped", shaping_gamma=0.9, **settings)
    observation, info = env.reset(seed=3)
    seed = int(env._batch.running.seeds[0])
    state, played = env.game.new(seed), []
    while not state.done:
        played.append(state.legal_actions()[0])
        state.apply(played[-1])

    episode = trace(env.game, seed, played, settings.get("seat", ANY))
    assert np.count_nonzero(episode.rewards) > 1
    for step, action in enumerate([*episode.actions, None]):
        assert np.array_equal(observation, episode.observations[step])
        assert np.array_equal(info["action_mask"], episode.masks[step])
        assert info["seat"] == episode.seats[step]
        if action is not None:
            observation, reward, terminated, truncated, info = env.step(action)
            assert reward == pytest.approx(episode.rewards[step], abs=1e-6)
    assert (terminated, truncated) == (not episode.truncated, "max_steps" in settings)


def test_workers_change_nothing():
    for workers in (1, 2):
        record(f"roil random --games 16 --minari a-v0 --workers {workers} --out {workers}")
    for name in ("main_data.hdf5", "metadata.json"):
        assert Path("1/a-v0/data", name).read_bytes() == Path("2/a-v0/data", name).read_bytes()


def test_episodes_are_not_held_in_memory():
    record("roil --minari warm-v0")
    tracemalloc.start()
    record("roil --games 160 --workers 1 --minari long-v0")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    dataset = minari.load_dataset("long-v0")
    assert peak < sum(episode.observations.nbytes for episode in dataset) / 4


def test_only_force_replaces_a_dataset_and_a_failure_leaves_it_whole(root, monkeypatch):
    Path("cheat_bot.py").write_text(
        "class Cheat:\n    def act(self, view): return -1\ndef make(game, seed): return Cheat()\n"
    )
    monkeypatch.syspath_prepend(".")
    record("roil --games 2 --minari kept-v0")
    assert "already exists" in record("roil --games 3 --minari kept-v0", code=1)
    assert "illegal move" in record("roil cheat_bot:make --minari kept-v0 --force", code=1)
    assert minari.load_dataset("kept-v0").total_episodes == 2
    record("roil --games 3 --minari kept-v0 --force")
    assert minari.load_dataset("kept-v0").total_episodes == 3
    assert [path.name for path in root.iterdir()] == ["kept-v0"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roil --minari unversioned", "not a Minari id"),
        ("roil --minari ../up-v0", "not a Minari id"),
        ("roil --minari a-v0 --out notes-v0/mine.txt", "is a file"),
        ("roil --minari notes-v0 --out . --force", "is not a dataset"),
        ("roil --minari a-v0 --seat 1 -o players=4 -o max_steps=1 --seed 1", "never had a choice"),
    ],
)
def test_mistakes_get_a_message(line, message):
    Path("notes-v0").mkdir()
    Path("notes-v0/mine.txt").write_text("mine")
    assert message in record(line, code=1)
    assert Path("notes-v0/mine.txt").read_text() == "mine"


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_of_each_format_loads(version, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(SAMPLES))
    dataset = minari.load_dataset(f"dataset-format-{version}-v0")
    check_episodes(dataset)
    ours = dataset.storage.metadata["tablezoo"]
    assert (ours["format"], ours["game"], dataset.total_episodes) == (version, "roil", 2)
    assert dataset.recover_environment().game.describe()["cards_hash"] == ours["cards_hash"]
    record("roil --minari today-v0 --out .")
    today = minari.MinariDataset("today-v0/data").storage
    assert today.metadata["tablezoo"].keys() - ours.keys() == (
        {"observation"} if version == 1 else set()
    )
    (old,), (new,) = (each.get_episode_metadata([0]) for each in (dataset.storage, today))
    assert old.keys() == new.keys()


def test_the_example_learns_from_a_dataset(monkeypatch, capsys):
    record("roil --games 8 --minari roil/scripted-v0")
    line = "roil/scripted-v0 --updates 20 --games 8"
    _, result, printed = run_example(minari_dataset, line, monkeypatch, capsys)
    first, last = map(float, re.findall(r"loss ([\d.]+)", printed))
    assert last < first / 2
    assert (result.games, result.forfeits, result.truncations) == (8, 0, 0)


def test_a_dataset_with_its_own_files_is_recovered_in_another_folder(tmp_path, monkeypatch):
    game = tablezoo.load("roil")
    assert CliRunner().invoke(main, "cards export roil --out mine.toml").exit_code == 0
    cards = Path("mine.toml").read_text(encoding="utf-8")
    Path("mine.toml").write_text(cards.replace(game.describe()["cards"], "Mine"), encoding="utf-8")
    shutil.copy(shipped_checkpoint(game), "rival.safetensors")
    record("roil random --against rival.safetensors -o cards=mine.toml --minari own-v0")
    Path("mine.toml").unlink()
    monkeypatch.chdir(tmp_path / "datasets")
    env = minari.load_dataset("own-v0").recover_environment()
    env.reset(seed=0)
    assert env.game.describe()["cards"] == "Mine"
