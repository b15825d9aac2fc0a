"""tools/fit_potential.py, and the files of weights that it reads and writes."""

import re
import tomllib

import numpy as np
import pytest
from click.testing import CliRunner

import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.declare.weights import weights_from
from tablezoo.games import BUNDLED
from tablezoo.games.two_heirs.agents import potential
from tools import fit_potential

RELEASED = potential.WEIGHTS_FILE.read_text(encoding="utf-8")


def run(*arguments):
    return CliRunner().invoke(fit_potential.main, [str(argument) for argument in arguments])


def numbers_in(weights):
    return [weights] if isinstance(weights, float) else [n for w in weights for n in numbers_in(w)]


def test_a_fit_mends_a_spoiled_weight(tmp_path, monkeypatch):
    spoiled, out = tmp_path / "spoiled.toml", tmp_path / "new.toml"
    spoiled.write_text(RELEASED.replace("land = 1.0", "land = -0.2"), encoding="utf-8")
    monkeypatch.setattr(potential, "WEIGHTS_FILE", spoiled)
    result = run("two_heirs", "--games", 400, "--out", out)
    assert result.exit_code == 0, result.output
    fitted = kit.read_weights(potential.Weights, out)
    assert fitted.land / fitted.to_come == pytest.approx(1, abs=0.4)
    old, new = re.search(r"held out, 100 games: old (\S+), new (\S+) ", result.output).groups()
    assert float(new) < 0.8 * float(old)
    assert out.read_text(encoding="utf-8").startswith("# The weights of the potential")


def test_the_tool_fits_the_very_potential_that_shaping_uses():
    game = tablezoo.load("two_heirs", reward="shaped", shaping_gamma=1)
    sample = fit_potential.play(game, games=1, seed=3, positions=1000, randomness=0)
    estimates = fit_potential.estimator(game)(sample, potential.WEIGHTS)
    batch = game.batch(1, seed=3, autoreset=False)
    rewards = [batch.step(batch.actions("scripted"))[0][0].copy() for _ in estimates]
    assert np.abs(estimates).max() > 0.5
    assert np.diff(estimates, axis=0)[1:] == pytest.approx(np.array(rewards[1:-1]), abs=1e-5)


@pytest.mark.parametrize("name", BUNDLED)
def test_every_weight_of_a_game_has_a_line_that_the_tool_rewrites(name):
    module = fit_potential.potential_module(tablezoo.load(name))
    others = list(range(len(numbers_in(module.WEIGHTS))))
    text = fit_potential.rewritten(module.WEIGHTS_FILE.read_text(encoding="utf-8"), others)
    assert sorted(numbers_in(weights_from(module.Weights, tomllib.loads(text)))) == others


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lowball"], "has no weights to fit"),
        (["two_heirs", "--games", 8, "-o", "max_steps=5"], "too few games reached an outcome"),
    ],
)
def test_a_fit_that_cannot_be_made_says_why(arguments, message):
    result = run(*arguments)
    assert result.exit_code in (1, 2) and message in result.output


def test_a_file_is_not_replaced_unasked(tmp_path):
    (tmp_path / "mine.toml").write_text("mine")
    assert "--force" in run("two_heirs", "--out", tmp_path / "mine.toml").output
    assert (tmp_path / "mine.toml").read_text() == "mine"


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("lands = 1.0", "must have exactly these keys: land, advisers"),
        ('land = "one"', "land must be a number, not 'one'"),
        ("land = nan", "land must be a number, not nan"),
    ],
)
def test_a_wrong_file_of_weights_is_refused(tmp_path, new, message):
    path = tmp_path / "weights.toml"
    path.write_text(RELEASED.replace("land = 1.0", new), encoding="utf-8")
    with pytest.raises(ValueError, match=f"weights.toml: .*{message}"):
        kit.read_weights(potential.Weights, path)
