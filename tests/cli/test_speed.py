import itertools
import json

import numpy as np
import pytest

import tablezoo
from tablezoo_training.bench.speed import costs, loops, measure, peers, report, timing
from tablezoo_training.learn.recipes.settings import load_settings
from tests.cli.runner import invoke


def run(*arguments):
    return invoke("speed", "lowball", "--seconds", "0.001", *arguments)


@pytest.fixture
def no_new_processes(monkeypatch):
    """A start takes seconds. Here it takes 1, or 99 with a compile."""
    monkeypatch.setattr(costs, "start_seconds", lambda *_, compiled: 1 if compiled else 99)


def test_json_holds_every_rate_and_ratio():
    pytest.importorskip("shimmy")
    pytest.importorskip("sb3_contrib")
    result = json.loads(run("--json", "-o", "players=3").stdout)
    (game,) = result["games"]
    rates = game["steps_per_second"]
    assert set(rates) == {"aec", "batch", "actions", "entities", "gymnasium", "vector", "sb3"}
    ratios = [game[f"{path}_ratio"] for path in ("aec", "batch", "actions")]
    assert all(value > 0 for value in (*rates.values(), *result["peers"].values(), *ratios))
    assert game["options"]["players"] == 3 and game["later_start_seconds"] > 0


def test_without_the_peers_there_are_rates_but_no_ratios(monkeypatch, no_new_processes):
    def absent():
        raise ImportError

    monkeypatch.setattr(peers, "_pettingzoo_loop", absent)
    monkeypatch.setattr(peers, "_open_spiel_loop", absent)
    printed = run().stdout
    assert "PettingZoo AEC" in printed and "not installed" in printed and "pip install" in printed
    assert "AEC over" not in printed
    assert "| Later start | 1.00 s |" in run("--markdown").stdout


def test_the_full_report_marks_what_misses_its_target(monkeypatch, no_new_processes):
    pytest.importorskip("sb3_contrib")
    monkeypatch.setattr(measure, "targets_for", lambda name, real=measure.targets_for: real("roil"))
    monkeypatch.setattr(measure, "SWEEP_SIZES", (1, 16))
    monkeypatch.setattr(costs, "PPO_SETTINGS", {"n_steps": 1, "batch_size": 256, "n_epochs": 1})
    plan = measure.Plan(0.001, limits=True, opponents=True, sweep=True, ppo=True, memory_steps=2048)
    result = measure.measure(["lowball"], {}, plan)
    text = report.markdown(result)
    assert ["First compile", "99.0 s (max 15, MISSED)"] in report.tables(result)[2].rows
    assert "| First compile | 99.0 s |" in text
    assert all(row in text for row in ("| 16 on 1 |", "| Gymnasium, scripted |", "2,048 steps"))
    assert 0 < result["games"][0]["ppo"]["environment_share"] < 1


def test_training_is_measured_against_the_settings_of_the_ppo_row(monkeypatch, no_new_processes):
    flat = load_settings("roil", None, "flat")
    assert flat.model_dump(include={*costs.PPO_SETTINGS}) == costs.PPO_SETTINGS
    assert ([flat.width] * 2, flat.n_envs) == (costs.PPO_LAYERS, loops.SB3_SIZE)
    monkeypatch.setattr(timing, "_PAIRS", 1)
    (game,) = json.loads(run("--train", "--json").stdout)["games"]
    assert len(game["training"]) == 4 and all(figure > 0 for figure in game["training"].values())


def test_a_rate_is_steps_over_time():
    ticks = itertools.count()
    assert timing.rate(itertools.repeat(50), 30, clock=lambda: next(ticks)) == 50


def test_a_ratio_is_not_misled_when_the_machine_slows_down():
    now = 0

    def loop(steps):
        nonlocal now
        while True:
            now += 1 if now < 50 else 5
            yield steps

    assert timing.ratio(loop(30), loop(10), 90, clock=lambda: now) == 3


def test_only_real_decisions_count_as_steps():
    assert next(timing.aec_loop(tablezoo.env("lowball", players=3))) == 18


def test_random_actions_are_legal_and_even():
    masks = np.tile([False, True, False, True, True], (3000, 1))
    counts = np.bincount(loops.random_actions(masks, np.random.default_rng(0)))
    assert counts[[0, 2]].sum() == 0 and counts[[1, 3, 4]].min() > 900


def test_the_memory_figure_shows_a_planted_leak(monkeypatch):
    game, hoard = tablezoo.load("lowball"), []
    if (honest := costs.memory_growth(game, 20_480)) is None:
        pytest.skip("this system does not report memory")
    step = tablezoo.Batch.step
    monkeypatch.setattr(
        tablezoo.Batch, "step", lambda *given: hoard.append(b"x" * 40_000_000) or step(*given)
    )
    assert honest < 1_000_000 < costs.memory_growth(game, 1024)


def test_mistakes_name_the_fix():
    assert "Choose from" in run("chess").stderr
    assert "one of --json and --markdown" in run("--json", "--markdown").stderr
