import json
import tomllib

import pytest
from click.testing import CliRunner

import tablezoo
from tablezoo_training.cli import main
from tests.variants import GAMES


def run(*arguments):
    return CliRunner().invoke(main, ["cards", *map(str, arguments)])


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
