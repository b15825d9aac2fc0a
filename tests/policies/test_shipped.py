import subprocess
import sys
import tomllib
import warnings
from pathlib import Path

import numpy as np
import pytest

import tablezoo
import tablezoo_checkpoints
from tablezoo.engine.runtime.internals import internals
from tablezoo.policies.bots import _choose_one, program_for
from tablezoo.policies.checkpoint import read_checkpoint
from tablezoo.policies.names import built_in_names
from tablezoo.testing.positions import sample_positions
from tablezoo_training import evaluate
from tests.variants import BUNDLED

FOLDER = Path(tablezoo_checkpoints.__file__).parent
SHIPPED = sorted(FOLDER.rglob("*.safetensors"))


@pytest.mark.parametrize("name", BUNDLED)
def test_no_shipped_policy_changes_its_move_when_only_hidden_facts_change(name):
    game = tablezoo.load(name)
    bots = {policy: tablezoo.policy(policy, game).bot for policy in built_in_names(game)}
    for state in sample_positions(game, seed=11, games=1, per_game=20):
        if state.done:
            continue
        twin = state.resample(state.player, seed=state.steps)
        for policy, bot in bots.items():
            # Batches hand bots the true state, so that is what must make no difference.
            program, halt = program_for(bot, game), np.zeros(1, bool)
            true, redrawn = (
                _choose_one(program, internals(position).data, bot, np.array([5, 0]), halt)
                for position in (state, twin)
            )
            assert true == redrawn, f"{policy} peeks in\n{state}"


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_shipped_checkpoint_fits_all_that_it_was_trained_for(path):
    description = read_checkpoint(path).description
    assert path.stat().st_size < 3_000_000
    assert description.training["command"].startswith(f"tablezoo train {description.game}")
    name = "trained" if path.parent == FOLDER else "zero"
    for options in description.trained_for:
        game = tablezoo.load(description.game, **options)
        with warnings.catch_warnings(action="error"):
            by_name, by_path = (tablezoo.policy(policy, game) for policy in (name, path))
        assert np.array_equal(by_name.bot, by_path.bot)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("zero/*.safetensors")), ids=lambda p: p.stem)
def test_zero_never_met_the_script_and_was_trained_with_its_published_settings(path):
    description = read_checkpoint(path).description
    file = Path(__file__).parents[2] / "checkpoints" / "settings" / f"{path.stem}.toml"
    published = tomllib.loads(file.read_text(encoding="utf-8"))["default"]
    settings = description.training["settings"]
    assert {name: settings[name] for name in published} == published
    assert description.training["steps"] >= settings["steps"]
    assert settings["script_share"] == 0 and "--others" not in description.training["command"]


@pytest.mark.parametrize("network", ["trained", "zero"])
@pytest.mark.parametrize("name", BUNDLED)
def test_a_shipped_network_beats_the_script(name, network):
    ours, scripted = (
        evaluate(name, policy, games=600, seed=1, workers=1) for policy in (network, "scripted")
    )
    assert ours.win_rate > scripted.win_rate


def test_trained_takes_the_nearest_checkpoint_and_names_the_difference():
    game = tablezoo.load("roil", players=6, expansion=True, house_rule=True)
    with pytest.warns(UserWarning, match=r"roil-expansion.*these options: house_rule=True\."):
        tablezoo.policy("trained", game)


def test_the_shipped_networks_play_without_torch():
    code = """
import sys
sys.modules["torch"] = None
import tablezoo
game = tablezoo.load("holy_roller")
state = game.new(1)
for name in ("trained", "zero", "expert"):
    state.apply(tablezoo.policy(name, game).act(state.view(state.player)))
"""
    subprocess.run([sys.executable, "-c", code], check=True)
