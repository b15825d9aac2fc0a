import json
import warnings
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from safetensors import safe_open

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.program import Entry
from tests.policies.networks import random_weights, write_checkpoint


@pytest.fixture
def game():
    return tablezoo.load("lowball")


@pytest.fixture
def checkpoint(tmp_path, game):
    return write_checkpoint(tmp_path / "net.safetensors", game)


def redescribe(path, **changes):
    with safe_open(path, "np") as file:
        description = {**json.loads(file.metadata()["tablezoo"]), **changes}
    weights = safetensors.numpy.load_file(path)
    safetensors.numpy.save_file(weights, path, {"tablezoo": json.dumps(description)})


def test_the_compiled_network_computes_the_documented_formula(game, checkpoint):
    weights, policy = random_weights(game), tablezoo.policy(checkpoint, game)

    def layer(name, inputs):
        return inputs @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    for seed in range(20):
        state = game.new(seed)
        view, summary = state.view(0), np.zeros(internals(game).summary_layout.size, np.float32)
        internals(state).call(Entry.SUMMARISE, 0, summary)
        context = layer("context_2", layer("context_1", summary).clip(0))
        hidden = (layer("action_1", view.action_features) + context).clip(0)
        scores = layer("out", layer("action_2", hidden).clip(0))
        scores = (scores + layer("skip", view.action_features))[:, 0]
        scores[np.argsort(-view.action_features[:, 0], kind="stable")[4:]] = -np.inf
        odds = np.exp(scores - scores.max())
        assert policy.probabilities(view) == pytest.approx(odds / odds.sum(), abs=1e-4)
        assert policy.act(view) == view.legal_actions[scores.argmax()]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"PK\x03\x04" + bytes(100),
        lambda data: data[: len(data) // 2],
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda data: data.replace(b"shortlist", b"shortlust"),
        lambda data: safetensors.numpy.save({"weight": np.zeros(3)}),
    ],
)
def test_a_damaged_checkpoint_is_refused(game, checkpoint, damage):
    checkpoint.write_bytes(damage(checkpoint.read_bytes()))
    with pytest.raises(ValueError, match=r"net\.safetensors is damaged"):
        tablezoo.policy(str(checkpoint), game)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "roil"}, "plays roil, not lowball"),
        ({"layout_hash": "0"}, "another layout"),
        ({"inputs_revision": 2}, "reads revision 2 of lowball's features"),
        ({"architecture": "transformer"}, "architecture 'transformer'.*Upgrade"),
        ({"format": 2}, "format 2.*Upgrade"),
        ({"shortlist": 500}, "damaged"),
    ],
)
def test_a_foreign_checkpoint_is_refused(game, checkpoint, change, message):
    redescribe(checkpoint, **change)
    with pytest.raises(ValueError, match=message):
        tablezoo.policy(checkpoint, game)


def test_weights_of_the_wrong_shape_never_reach_compiled_code(game, tmp_path):
    weights = {**random_weights(game), "action_1.weight": np.zeros((9, 1), np.float32)}
    with pytest.raises(ValueError, match="another layout"):
        tablezoo.policy(write_checkpoint(tmp_path / "net.safetensors", game, weights), game)


def test_other_cards_or_options_give_a_warning(game, checkpoint, tmp_path):
    cards = tmp_path / "cards.toml"
    cards.write_text(internals(game).card_file.text.replace("value = 6", "value = 9"))
    with pytest.warns(UserWarning, match="trained with other cards"):
        tablezoo.policy(checkpoint, game.with_options(cards=cards))
    with pytest.warns(UserWarning, match="without these options: players=4"):
        tablezoo.policy(checkpoint, game.with_options(players=4))
    with warnings.catch_warnings(action="error"):
        tablezoo.policy(checkpoint, game.with_options(max_steps=50, reward="shaped"))


def test_a_checkpoint_of_format_1_still_plays_the_same(game):
    policy = tablezoo.policy(Path(__file__).parents[1] / "samples" / "run-format-1", game)
    chosen = [policy.act(game.new(seed).view(0)) for seed in range(12)]
    assert chosen == [5, 5, 3, 4, 5, 4, 3, 5, 5, 3, 5, 4]
