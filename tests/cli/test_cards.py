import json
import tomllib

import pytest

import tablezoo
from tests.cli.runner import invoke
from tests.variants import GAMES


def run(*arguments):
    return invoke("cards", *arguments)


@pytest.mark.parametrize("name", GAMES)
def test_an_exported_set_checks_as_the_shipped_one(name, tmp_path):
    path = tmp_path / "cards.toml"
    assert run("export", name, "--out", path).exit_code == 0
    assert path.read_bytes() == run("export", name).stdout_bytes
    checked = json.loads(run("check", path, "--json").stdout)
    assert checked["game"] == tomllib.loads(path.read_text("utf-8"))["game"]
    assert checked["same_as_shipped"]
    assert checked["cards_hash"] == tablezoo.load(name).describe()["cards_hash"]


def test_export_overwrites_only_when_forced(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("hours of typing")
    assert "--force" in run("export", "lowball", "--out", path).stderr
    assert path.read_text() == "hours of typing"
    run("export", "lowball", "--out", path, "--force")
    assert "Guinea" in path.read_text()


def test_an_edited_set_is_valid_and_different(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(run("export", "lowball").stdout.replace("value = 6", "value = 9"))
    printed = run("check", path).stdout
    assert "valid card set for lowball (bids: 6)" in printed and "different from" in printed


def test_mistakes_fail_with_a_message_and_no_traceback(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(run("export", "lowball").stdout.replace("value = 6", "valeu = 6"))
    result = run("check", path, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{path}: bids 'Guinea': unknown key 'valeu'. Did you mean 'value'?" in result.stderr
    assert "cannot read" in run("check", tmp_path / "absent.toml").stderr
    assert "Choose from" in run("export", "chess").stderr


def test_a_set_for_an_unknown_game_names_the_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('format = 1\ngame = "royl"')
    assert f"{path}: unknown game 'royl'. Did you mean 'roil'?" in run("check", path).stderr


@pytest.mark.parametrize("suffix", [".csv", ".XLSX", ".json"])
def test_export_refuses_a_name_that_promises_another_format(tmp_path, suffix):
    result = run("export", "lowball", "--out", tmp_path / f"mine{suffix}")
    assert result.exit_code == 1 and f"Use --out {tmp_path / 'mine.toml'}" in result.stderr
    assert not list(tmp_path.iterdir())
    assert run("export", "lowball", "--out", tmp_path / "mine.txt").exit_code == 0


def test_sets_and_splits_are_listed():
    shown = run("list", "holy_roller-v1").stdout
    assert "rising-tide (the default)" in shown and "varied-0 to varied-99" in shown
    test = tablezoo.list_card_sets("holy_roller-v1", "test")
    assert run("list", "holy_roller-v1", "--split", "test").stdout.split() == test
    assert json.loads(run("list", "holy_roller-v1", "--split", "test", "--json").stdout) == test
    assert "Did you mean 'test'" in run("list", "holy_roller", "--split", "tests").stderr
    assert "only its own card set" in run("list", "lowball").stdout
    assert "has no splits" in run("list", "lowball", "--split", "test").stderr


def test_a_named_set_is_exported_and_checked_by_its_name(tmp_path):
    path = tmp_path / "mine.toml"
    assert run("export", "holy_roller-v1", "varied-7", "--out", path).exit_code == 0
    by_name, by_path = (json.loads(run("check", s, "--json").stdout) for s in ("varied-7", path))
    assert by_name == by_path and by_name["game"] == "holy_roller-v1"
    assert "cards list holy_roller" in run("export", "holy_roller", "varied").stderr
    assert "Did you mean 'rising-tide'" in run("check", "rising-tied").stderr


def test_a_set_is_checked_with_the_edition_that_it_names_unless_another_is_given():
    assert "no option 'level'" in run("check", "reconstruction", "-o", "level=1").stderr
    checked = run("check", "reconstruction", "--game", "holy_roller-v1", "-o", "level=1").stdout
    assert "valid card set for holy_roller-v1" in checked and "different from" in checked
