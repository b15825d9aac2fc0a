"""A Stable-Baselines3 model plays as it was trained, by every route."""

import multiprocessing
import pickle
import sys

import gymnasium
import numpy as np
import pytest
import torch
from click.testing import CliRunner
from sb3_contrib import ARS, QRDQN, TRPO, MaskablePPO, RecurrentPPO
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize

import tablezoo
from tablezoo.policies.names import resolve
from tablezoo_training import evaluate, make_vec_env
from tablezoo_training.arena.run.packing import fingerprint, pack
from tablezoo_training.cli import main

GAME = "lowball"
SHORT = {"n_steps": 16, "batch_size": 64, "n_epochs": 1, "seed": 0}
WRAPPERS = {
    "normalised": VecNormalize,
    "stacked": lambda envs: VecFrameStack(envs, 3),
    "normalised, then stacked": lambda envs: VecFrameStack(VecNormalize(envs), 3),
    "stacked, then normalised": lambda envs: VecNormalize(VecFrameStack(envs, 3)),
}


def environments(name=GAME, **options):
    return make_vec_env(name, 4, seed=0, on_illegal="random", **options)


def trained(envs, algorithm=MaskablePPO, policy="MlpPolicy", **settings):
    """Large weights make every input count, so a wrong observation gives other moves."""
    model = algorithm(policy, envs, **(settings or SHORT)).learn(64)
    with torch.no_grad():
        for parameter in model.policy.parameters():
            parameter.normal_(0, 0.5)
    return model


def assert_plays_as_trained(policy, model):
    """One game's slot of the training environment is shadowed by the policy, move for move."""
    envs = model.get_env()
    if wrapper := model.get_vec_normalize_env():
        wrapper.training = False
    masked = isinstance(model, MaskablePPO)
    seen, state, starts, moves = envs.reset(), None, np.ones(4, bool), set()
    for _ in range(40):
        masks = {"action_masks": envs.unwrapped.action_masks()} if masked else {}
        actions, state = model.predict(seen, state, starts, deterministic=True, **masks)
        position = envs.unwrapped._batch.state(0)
        if starts[0] and hasattr(policy, "reset"):
            policy.reset(position.player, 0)
        assert policy.act(position.view(position.player)) == actions[0]
        moves.add(actions[0])
        seen, _, starts, _ = envs.step(actions)
    assert len(moves) > 1 or not masked


def saved(model, folder):
    model.save(folder / "model.zip")
    if (wrapper := model.get_vec_normalize_env()) is None:
        return f"sb3:{folder}/model.zip"
    wrapper.save(folder / "stats.pkl")
    return f"sb3:{folder}/model.zip+{folder}/stats.pkl"


@pytest.mark.parametrize("wrappers", WRAPPERS)
def test_a_model_under_wrappers_plays_as_trained_by_every_route(wrappers, tmp_path):
    game, model = tablezoo.load(GAME), trained(WRAPPERS[wrappers](environments()))
    results = []
    for given in (model, saved(model, tmp_path)):
        policy = tablezoo.policy(given, game)
        for route in (policy, pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(policy))))):
            assert_plays_as_trained(route, model)
        for entrant in (resolve(given, game), pack(resolve(given, game)).open()):
            results.append(evaluate(game, entrant, games=40).mean_score)
    assert len(set(results)) == 1


def test_a_normalised_model_plays_alike_on_dict_observations():
    envs = VecNormalize(environments("roil", observation="actions"), norm_obs_keys=["position"])
    small = {"policy_kwargs": {"net_arch": [4]}, **SHORT}
    model = trained(VecFrameStack(envs, 2), policy="MultiInputPolicy", **small)
    assert_plays_as_trained(tablezoo.policy(model, tablezoo.load("roil")), model)


@pytest.mark.parametrize("recurrent", [False, True])
def test_a_memory_is_the_same_in_a_batch_as_in_single_games(recurrent):
    class OneAtATime:
        def __init__(self, policy):
            self.policy = policy

        def reset(self, seat, seed):
            self.policy.reset(seat, seed)

        def act(self, view):
            return self.policy.act(view)

    game = tablezoo.load(GAME, players=3, on_illegal="random")
    if recurrent:
        small = {"policy_kwargs": {"lstm_hidden_size": 8}, **SHORT}
        model = trained(environments(), RecurrentPPO, "MlpLstmPolicy", **small)
    else:
        model = trained(VecFrameStack(environments(), 3))
    batch, single = game.batch(3), [OneAtATime(tablezoo.policy(model, game)) for _ in range(3)]
    for _ in range(45):
        for row in np.flatnonzero([batch.state(row).steps == 0 for row in range(3)]):
            single[row].reset(0, 0)
        views = [batch.state(row).view(batch.players[row]) for row in range(3)]
        wanted = np.array([policy.act(view) for policy, view in zip(single, views, strict=True)])
        actions, legal = batch.actions(model), batch.masks[range(3), wanted]
        assert (actions == wanted)[legal].all()
        batch.step(actions)


def test_a_model_without_its_statistics_is_refused_with_the_fix(tmp_path):
    game, model = tablezoo.load(GAME), trained(VecNormalize(environments()))
    name = saved(model, tmp_path)
    for given in (name.partition("+")[0], MaskablePPO.load(tmp_path / "model.zip")):
        with pytest.raises(ValueError, match=r"rescaled observations.*model.zip\+stats.pkl"):
            evaluate(game, given)
    with pytest.warns(UserWarning, match="now gets raw observations"):
        tablezoo.policy(MaskablePPO.load(tmp_path / "model.zip", environments()), game)
    before = fingerprint(resolve(name, game))
    model.get_env().obs_rms.mean += 1
    assert fingerprint(resolve(saved(model, tmp_path), game)) != before
    VecNormalize(environments("roil")).save(tmp_path / "stats.pkl")
    with pytest.raises(ValueError, match="for other observations"):
        evaluate(game, name)


def test_scaled_rewards_need_no_statistics(tmp_path):
    model = trained(VecNormalize(environments(), norm_obs=False))
    name = saved(model, tmp_path).partition("+")[0]
    assert_plays_as_trained(tablezoo.policy(name, tablezoo.load(GAME)), model)


def test_other_wrappers_are_refused_with_a_route():
    env = gymnasium.wrappers.FrameStackObservation(gymnasium.make("tablezoo/Lowball-v0"), 2)
    with pytest.raises(ValueError, match=r"VecFrameStack.*act\(view\)"):
        evaluate(GAME, PPO("MlpPolicy", env))


class OwnPolicy(ActorCriticPolicy):
    pass


@pytest.mark.parametrize(
    ("algorithm", "policy", "settings"),
    [
        (PPO, OwnPolicy, SHORT),
        (A2C, "MlpPolicy", {"seed": 0}),
        (DQN, "MlpPolicy", {"buffer_size": 100}),
        (QRDQN, "MlpPolicy", {"buffer_size": 100, "policy_kwargs": {"n_quantiles": 5}}),
        (TRPO, "MlpPolicy", {"n_steps": 16, "batch_size": 64}),
        (RecurrentPPO, "MlpLstmPolicy", {"policy_kwargs": {"lstm_hidden_size": 8}, **SHORT}),
    ],
)
def test_a_zip_of_any_algorithm_plays(algorithm, policy, settings, tmp_path):
    model = trained(environments(), algorithm, policy, **settings)
    assert_plays_as_trained(tablezoo.policy(saved(model, tmp_path), tablezoo.load(GAME)), model)


def test_a_policy_without_a_learning_rate_loads_too(tmp_path):
    model = ARS("LinearPolicy", environments(), zero_policy=False)
    assert_plays_as_trained(tablezoo.policy(saved(model, tmp_path), tablezoo.load(GAME)), model)


def test_a_model_without_masks_never_fails_a_forced_move():
    policy = tablezoo.policy(PPO("MlpPolicy", environments()), game := tablezoo.load(GAME))
    masks = np.eye(game.num_actions, dtype=bool)
    seen = np.zeros((len(masks), game.observation_size), np.float32)
    assert policy.act_batch(seen, masks).tolist() == list(range(len(masks)))


def test_a_zips_own_code_is_found_in_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "my_extractor.py").write_text(
        "from stable_baselines3.common.torch_layers import FlattenExtractor\n"
        "class Mine(FlattenExtractor): pass\n"
    )
    with monkeypatch.context() as patch:
        patch.syspath_prepend(tmp_path)
        own = {"features_extractor_class": __import__("my_extractor").Mine}
        name = saved(MaskablePPO("MlpPolicy", environments(), policy_kwargs=own), tmp_path)
    del sys.modules["my_extractor"]
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path not in ("", ".")])
    command = ["record", GAME, name, "--out", str(tmp_path / "game.json")]
    elsewhere = CliRunner().invoke(main, command)
    assert isinstance(elsewhere.exception, SystemExit)
    assert "my_extractor" in elsewhere.stderr and "in the folder of that" in elsewhere.stderr
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(main, command).exit_code == 0


def test_a_damaged_zip_is_refused(tmp_path):
    name = saved(MaskablePPO("MlpPolicy", environments()), tmp_path)
    content = bytearray((tmp_path / "model.zip").read_bytes())
    weights = content.index(b"policy.pth")
    content[weights + 5000 : weights + 9096] = bytes(4096)
    (tmp_path / "model.zip").write_bytes(content)
    with pytest.raises(ValueError, match="not a readable Stable-Baselines3 zip"):
        evaluate(GAME, name)


@pytest.mark.parametrize("schedule", [3e-4, lambda remaining: 3e-4], ids=["plain", "lambda"])
def test_a_model_that_has_learnt_can_be_sent_to_other_processes(schedule):
    model = trained(VecNormalize(environments()), learning_rate=schedule, **SHORT)
    arrived = pickle.loads(multiprocessing.reduction.ForkingPickler.dumps(model))
    assert_plays_as_trained(tablezoo.policy(arrived, tablezoo.load(GAME)), model)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_forked_environments_play_a_model_after_torch_has_used_threads():
    wide, threads = {"net_arch": {"pi": [512, 512], "vf": []}}, torch.get_num_threads()
    torch.set_num_threads(2)
    try:
        model = MaskablePPO("MlpPolicy", environments(), policy_kwargs=wide, **SHORT).learn(64)
        forked = {"vectorization_mode": "async", "vector_kwargs": {"context": "fork"}}
        envs = gymnasium.make_vec("tablezoo/Lowball-v0", 1, others=model, seat=1, **forked)
    finally:
        torch.set_num_threads(threads)
    try:
        for _ in range(2):
            envs.reset_async(seed=0)
            envs.reset_wait(timeout=60)
            envs.call("set_others", model)
    finally:
        envs.close(terminate=True)


def test_a_model_that_has_diverged_is_refused(tmp_path):
    model = DQN("MlpPolicy", environments(), buffer_size=8)
    next(model.policy.parameters()).data[0, 0] = torch.nan
    model.save(tmp_path / "model.zip")
    for given in (model, f"sb3:{tmp_path}/model.zip"):
        with pytest.raises(ValueError, match="weights are not finite"):
            evaluate(GAME, given, games=2, on_illegal="random")
