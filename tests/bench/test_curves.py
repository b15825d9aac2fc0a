import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tablezoo.games import BUNDLED
from tablezoo_training import train
from tablezoo_training.cli.curves import _cells
from tests.cli.runner import invoke

HEADER = "task,method,seed,steps,win_rate\n"
SAMPLES = Path(__file__).parents[1] / "samples"


def curves(*arguments):
    return invoke("curves", *arguments)


def table(path, rows):
    path.write_text(HEADER + "".join(",".join(map(str, row)) + "\n" for row in rows))
    return path


def test_the_interval_is_students_over_seeds_and_the_matrix_is_runs_by_tasks(tmp_path):
    last = {"a": [0.5, 0.6, 0.7], "b": [0.2, 0.2, 0.2]}
    rows = [
        (t, "file", s, n, r * (n > 0)) for t in last for s, r in enumerate(last[t]) for n in (0, 9)
    ]
    result = curves(table(tmp_path / "mine.csv", rows), "--out", tmp_path / "out", "--json")
    found = json.loads(result.stdout)
    margin = 4.302653 * 0.1 / 3**0.5
    first = found["table"][0]
    assert (first["low"], first["win_rate"], first["high"]) == pytest.approx(
        (0.6 - margin, 0.6, 0.6 + margin)
    )
    assert found["tasks"] == ["a", "b"]
    scores = dict(np.load(tmp_path / "out/scores.npz"))
    assert np.array_equal(scores["file"], np.array([*last.values()]).T)
    assert (tmp_path / "out/curves.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads(curves(tmp_path / "out/curves.csv", "--json").stdout) == found
    assert "already exists" in curves(tmp_path / "mine.csv", "--out", tmp_path / "out").stderr


def test_seeds_are_compared_at_the_same_steps_and_gaps_are_named(tmp_path):
    rows = [("a", "x", 0, 0, 0), ("a", "x", 0, 10, 0.4), ("a", "x", 1, 0, 0), ("a", "x", 1, 20, 1)]
    rows += [("b", "x", 0, 5, 0.1), ("a", "y", 0, 5, 0.3)]
    result = curves(table(tmp_path / "mine.csv", rows), "--json")
    found = json.loads(result.stdout)
    assert found["scores"] == {"x": [[0.4], [0.5]], "y": [[0.3]]}
    assert found["table"][1]["low"] is None and "leaves out b" in result.stderr


def test_run_folders_are_grouped_by_task_and_never_mixed_across_settings(tmp_path):
    settings = {"n_envs": 8, "n_steps": 8, "selection_games": 20, "intervals": 1}
    common = {"steps": 64, "threads": 1}
    runs = [
        train("lowball", "zero", seed=s, out=tmp_path / f"runs/{s}", settings=settings, **common)
        for s in (0, 1)
    ]
    train("lowball", "zero", out=tmp_path / "runs/vs", others="random", settings=settings, **common)
    wide = train(
        "lowball",
        "zero",
        seed=2,
        out=tmp_path / "wide",
        settings=settings | {"n_epochs": 2},
        **common,
    )
    assert "other settings" in curves(tmp_path / "runs", wide.path).stderr
    assert "repeats seed 0" in curves(tmp_path / "runs", runs[0].path).stderr
    found = json.loads(curves(tmp_path / "runs", f"wide={wide.path}", "--json").stdout)["table"]
    assert [(row["task"], row["method"], row["seeds"]) for row in found] == [
        ("lowball", "zero", 2), ("lowball", "wide", 1), ("lowball others=random", "zero", 1)
    ]  # fmt: skip
    assert found[0]["win_rate"] == pytest.approx(
        np.mean([run.history[-1].win_rate for run in runs])
    )


def test_stored_runs_and_tables_open(tmp_path):
    result = curves(shutil.copytree(SAMPLES / "run-format-1", tmp_path / "run"))
    assert "guided" in result.stdout and "has not finished" in result.stderr
    assert "zero" in curves(SAMPLES / "curves-format-1.csv").stdout


def test_the_published_table_is_that_of_the_installed_reference():
    page = (Path(__file__).parents[2] / "docs/curves.md").read_text(encoding="utf-8")
    found = json.loads(curves("reference", "--json").stdout)["table"]
    assert {row["task"] for row in found} == set(BUNDLED)
    for row in found:
        assert row["steps"] >= 5_000_000
        cells = _cells({**row, "method": row["method"].removesuffix(" (reference)")})
        assert f"| {' | '.join(map(str, cells))} |" in page


def test_names_stay_text_in_the_figure_and_the_sheets(tmp_path):
    rows = [("$\\nonsense$", name, 0, 5, 0.5) for name in ("=1+1", "_hidden $x^$")]
    result = curves(table(tmp_path / "mine.csv", rows), "--out", tmp_path)
    assert result.exit_code == 0, result.output
    assert (
        next(csv.DictReader((tmp_path / "table.csv").read_text().splitlines()))["method"] == "'=1+1"
    )
    assert "'" not in curves(tmp_path / "curves.csv").stdout


def test_a_spreadsheets_own_csv_is_read(tmp_path):
    text = "Task; Method;Seed;Steps;win_rate;note\r\nroil;mine;0;100;0,25;x\r\n;;;;;\r\n"
    (tmp_path / "mine.csv").write_bytes(text.encode("utf-8-sig"))
    assert "25.0%" in curves(tmp_path / "mine.csv").stdout


@pytest.mark.parametrize(
    ("content", "more", "message"),
    [
        (HEADER + "roil,mine,0,5,65\n", [], "line 2, win_rate"),
        (HEADER + "roil,mine,0,5,nan\n", [], "line 2, win_rate"),
        ("steps,win_rate\n5,0.5\n", [], "Give the columns task, method"),
        ("format," + HEADER + "2,roil,mine,0,5,0.5\n", [], "Upgrade tablezoo"),
        (HEADER, [], "no points"),
        (HEADER + "roil,mine,0,5,0.5\n", ["--task", "roll"], "Did you mean 'roil'"),
        (HEADER, ["absent"], "Check the path"),
    ],
)
def test_a_mistake_is_explained(content, more, message, tmp_path):
    (tmp_path / "mine.csv").write_text(content)
    result = curves(tmp_path / "mine.csv", *more, "--out", tmp_path / "out")
    assert isinstance(result.exception, SystemExit) and message in result.stderr
    assert not (tmp_path / "out").exists()
