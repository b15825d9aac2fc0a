import pickle
import subprocess
import sys

import numpy as np
import pytest

import tablezoo
from tablezoo.policies.names import from_any_folder
from tablezoo.testing.positions import sample_positions
from tablezoo_training import evaluate
from tests.policies.networks import (
    random_zero_weights,
    write_checkpoint,
    write_zero_checkpoint,
    zero_outputs,
)
from tests.variants import BUNDLED


@pytest.mark.parametrize("name", BUNDLED)
def test_a_zero_checkpoint_plays_its_network_on_the_public_facts(name, tmp_path):
    game = tablezoo.load(name, observation="actions")
    weights = random_zero_weights(game)
    policy = tablezoo.policy(write_zero_checkpoint(tmp_path / "z.safetensors", game, weights), game)
    for state in sample_positions(game, seed=2, games=1, per_game=12):
        if not state.done:
            view = state.view(state.player)
            rows = view.observation["actions"][: len(view.legal_actions)]
            logits = zero_outputs(weights, view.observation["position"], rows)[0]
            chances = policy.probabilities(view)
            assert chances == pytest.approx(np.exp(logits - np.logaddexp.reduce(logits)), abs=1e-5)
            assert chances[view.legal_actions.index(policy.act(view))] == chances.max()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda weights: weights.pop("critic_2.weight"),
        lambda weights: weights.update({"row.weight": weights["row.weight"][:, 1:]}),
        lambda weights: weights.update(random_zero_weights(tablezoo.load("roil"), 0, [40] * 5)),
        lambda weights: weights.update(random_zero_weights(tablezoo.load("roil"), 0, [544] * 5)),
    ],
)
def test_weights_that_compiled_code_could_not_run_are_refused(spoil, tmp_path):
    game = tablezoo.load("roil")
    spoil(weights := random_zero_weights(game))
    with pytest.raises(ValueError, match="another layout"):
        tablezoo.policy(write_zero_checkpoint(tmp_path / "z.safetensors", game, weights), game)


def test_expert_improves_on_a_users_own_network(tmp_path):
    """This one is untrained, so only the points that search sees it score can help."""
    game = tablezoo.load("two_heirs")
    weights = random_zero_weights(game)
    weights["value.weight"][:] = 0
    path = write_zero_checkpoint(tmp_path / "z.safetensors", game, weights)
    result = evaluate(game, f"expert:16:{path}", against=path, games=60, workers=1)
    assert result.win_rate_interval[0] > 0.6


def test_a_pickled_batch_finds_its_bots_code_in_a_new_process(tmp_path):
    game = tablezoo.load("roil")
    batch, name = (
        game.batch(4),
        f"expert:8:{write_zero_checkpoint(tmp_path / 'z.safetensors', game)}",
    )
    batch.actions(name)
    code = f"import pickle, sys; print(pickle.load(sys.stdin.buffer).actions({name!r}))"
    content = pickle.dumps(batch)
    found = subprocess.run(
        [sys.executable, "-c", code], input=content, capture_output=True, check=True
    )
    assert found.stdout.decode().strip() == str(batch.actions(name))


def test_experts_names(tmp_path, monkeypatch):
    game = tablezoo.load("roil")
    monkeypatch.chdir(tmp_path)
    write_zero_checkpoint(tmp_path / "z.safetensors", game)
    assert (
        from_any_folder("expert:8:z.safetensors", game) == f"expert:8:{tmp_path / 'z.safetensors'}"
    )
    write_checkpoint(tmp_path / "guided.safetensors", game)
    for name, message in [
        ("expert:0", "needs 1 to"),
        ("expert:guided.safetensors", "needs a critic"),
        ("expert:absent", "Check the path"),
    ]:
        with pytest.raises(ValueError, match=message):
            tablezoo.policy(name, game)


def test_a_users_module_called_expert_is_still_a_factory(tmp_path, monkeypatch):
    code = "import tablezoo\ndef make(game, seed):\n    return tablezoo.policy('random', game)\n"
    (tmp_path / "expert.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    try:
        assert tablezoo.policy("expert:make", tablezoo.load("roil")).name == "random"
    finally:
        sys.modules.pop("expert", None)
