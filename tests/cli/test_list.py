import json

import pytest

import tablezoo
from tests.cli.runner import invoke
from tests.variants import GAMES


def run(*arguments):
    return invoke("list", *arguments)


def test_every_game_is_listed_with_its_id():
    assert [game["name"] for game in json.loads(run("--json").stdout)] == tablezoo.list_games()
    assert "tablezoo/HolyRoller-v0" in run().stdout


def test_editions_and_card_sets_are_shown_with_their_game():
    holy_roller = json.loads(run("--json").stdout)[0]
    assert [edition["id"] for edition in holy_roller["editions"]] == ["tablezoo/HolyRoller-v1"]
    assert all(f"  {name} " in run().stdout for name in GAMES)
    shown = " ".join(run("holy_roller").stdout.split())
    assert "other editions holy_roller-v1" in shown and "rising-tide, varied-SEED" in shown


@pytest.mark.parametrize("name", GAMES)
def test_a_games_page_shows_options_and_policies_that_work(name):
    shown, game = json.loads(run(name, "--json").stdout), tablezoo.load(name)
    assert shown["num_actions"] == game.num_actions
    assert set(shown["options"]) == {*game.options, "cards"}
    assert all(f"  {option}=" in run(name).stdout for option in ("max_steps", "cards"))
    assert all(hasattr(tablezoo.policy(policy, game), "act") for policy in shown["policies"])


def test_options_apply():
    assert "3, competitive" in run("lowball", "-o", "players=3").stdout


def test_mistakes_name_the_fix():
    assert "Did you mean 'roil'" in run("royl").stderr
    assert "tablezoo list GAME" in run("-o", "players=2").stderr
