import importlib.util
import json
from pathlib import Path

import pytest

from tablezoo_training import evaluate
from tests.cli.runner import invoke


def run(command, *more):
    return invoke(*command.split(), *more)


def test_evaluate_prints_the_result_alone_as_json(expect_file):
    policy = "tests.arena.bots:highest"
    result = run(f"evaluate lowball {policy} --against random --games 20 --seed 7 --json")
    assert "a policy may print" in result.stderr
    expected = evaluate("lowball", policy, against="random", games=20, seed=7)
    assert json.loads(result.stdout) == expected.to_dict()
    expect_file(Path(__file__).parents[1] / "arena/samples/evaluation.json", result.stdout)


def test_evaluate_shows_partners_and_roles():
    text = run("evaluate holy_roller scripted --with random --seat 1 --games 8 -o players=3").stdout
    assert text.startswith("scripted with random in holy_roller: wins ") and "Saint" in text


def test_tournament_names_a_forfeiting_policy_and_guards_its_folder(tmp_path):
    command = "tournament lowball scripted tests.arena.bots:broken --games 4 --move-limit 0"
    command += " --workers 1 --out"
    first = run(command, tmp_path)
    assert "Head to head" in first.stdout and "broken forfeited 4 games" in first.stdout
    assert "already exists" in run(command, tmp_path).stderr
    resumed = run(command, tmp_path, "--resume", "--json")
    assert json.loads(resumed.stdout) == json.loads((tmp_path / "results.json").read_text())


def test_balance_prints_its_tables():
    text = run("balance lowball --games 20 --versus default").stdout
    assert all(part in text for part in ("Nothing changed", "4 players, seat 3", "Guinea"))
    assert "Difference" not in text


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("evaluate lowball", "name a game and a policy"),
        ("evaluate lowbal random", "Did you mean 'lowball'"),
        ("evaluate lowball random --task roil-2", "--task works only with --suite"),
        ("evaluate lowball random -o games=3", "has no option 'games'"),
        ("tournament lowball random", "two or more"),
        ("balance lowball --versus missing.toml", "cannot read this card set"),
    ],
)
def test_mistakes_are_explained_without_a_traceback(command, message):
    result = run(command)
    assert isinstance(result.exception, SystemExit) and message in result.stderr


@pytest.mark.skipif(importlib.util.find_spec("ray") is not None, reason="Ray is installed")
def test_ray_names_its_extra():
    assert "pip install '.[ray]'" in run("evaluate lowball random --ray auto").stderr
