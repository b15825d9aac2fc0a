import json

import pytest
from click.testing import CliRunner

from tablezoo.viewer import replay
from tablezoo_training import evaluate
from tablezoo_training.cli import main


@pytest.mark.parametrize("policy", ["random", "search:4", "tests.arena.bots:seeded"])
def test_record_plays_the_games_that_evaluate_does(policy, tmp_path):
    arguments = ["--against", "random", "--seat", "1", "--games", "5", "--seed", "7"]
    done = CliRunner().invoke(
        main, ["record", "lowball", policy, *arguments, "--out", str(tmp_path / "record"), "--json"]
    )
    assert done.exit_code == 0, done.output
    recorded = [replay.load(each["path"]) for each in json.loads(done.stdout)["replays"]]
    arena = {"seat": 1, "games": 5, "seed": 7, "workers": 1}
    evaluate("lowball", policy, "random", **arena, replays=tmp_path / "evaluate")
    evaluated = [replay.load(path) for path in sorted((tmp_path / "evaluate").iterdir())]
    assert [(r.seed, r.actions) for r in recorded] == [(r.seed, r.actions) for r in evaluated]
    # Without replays, bots play inside the kernels, and must still play those games.
    quick = evaluate("lowball", policy, "random", **arena)
    assert quick.mean_score == pytest.approx(sum(r.scores[1] for r in recorded) / 5)
