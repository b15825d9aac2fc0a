"""A flag takes effect, or is refused before anything is written."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablezoo_training.cli import main


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("replay game.json --gif game.mp4", "Use --gif game.gif"),
        ("replay game.json --html game.PDF", "Use --html game.html"),
        ("replay game.json --html game.html --fps 5", "--fps works only with --gif"),
        ("evaluate --suite random --results mine.csv", "Use --results mine.json"),
        ("cards export holy_roller '' --out mine.toml", "tablezoo cards list holy_roller"),
    ],
)
def test_a_flag_that_cannot_take_effect_is_refused_with_the_fix(line, fix, tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[1] / "viewer/replay-format-1.json", tmp_path / "game.json")
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, line, catch_exceptions=False)
    assert result.exit_code != 0 and fix in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]
