"""An argument takes effect or is refused, in every adapter, by its library's conventions."""

import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from stable_baselines3.common.vec_env import VecNormalize, VecVideoRecorder

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.program import Entry
from tablezoo_training import evaluate, make_vec_env
from tests.adapters.opponents import Lowest, highest

LOWBALL = "tablezoo/Lowball-v0"


def by_gymnasium(**options):
    env = gymnasium.make(LOWBALL, **options)
    env.reset(seed=1)
    return env.step, lambda: env.position


def by_aec(**options):
    env = tablezoo.env("lowball", **options)
    env.reset(seed=1)
    return env.step, lambda: env.position


def by_parallel(**options):
    env = tablezoo.parallel_env("lowball", **options)
    env.reset(seed=1)
    return lambda action: env.step(dict.fromkeys(env.agents, action)), lambda: env.position


def by_state(**options):
    state = tablezoo.load("lowball", **options).new(1)
    return state.apply, state.clone


STEPPERS = [by_gymnasium, by_aec, by_parallel, by_state]


@pytest.mark.parametrize("make", STEPPERS)
def test_an_array_of_one_action_is_that_action(make):
    (step, position), (plain_step, plain_position) = make(), make()
    action = position().legal_actions()[-1]
    step(np.array([action]))
    plain_step(action)
    assert position().to_bytes() == plain_position().to_bytes()


@pytest.mark.parametrize("on_illegal", ["raise", "forfeit", "random"])
@pytest.mark.parametrize("make", STEPPERS)
def test_what_is_no_integer_is_an_error_about_its_type_and_never_a_forfeit(make, on_illegal):
    step, position = make(on_illegal=on_illegal)
    before, action = position().to_bytes(), position().legal_actions()[0]
    for wrong in (float(action), [action], np.array([action] * 2), np.array([1.0]), "0", None):
        with pytest.raises(ValueError, match=f"one integer, and this is a {type(wrong).__name__}"):
            step(wrong)
    assert position().to_bytes() == before


def test_a_policy_may_answer_with_an_array_of_one():
    class Wrapped(Lowest):
        def act(self, view):
            return np.array([super().act(view)])

    wrapped, plain = (evaluate("lowball", policy, games=6) for policy in (Wrapped(), Lowest()))
    assert (wrapped.forfeits, wrapped.mean_score) == (0, plain.mean_score)


def sb3_envs():
    envs = VecNormalize(make_vec_env("lowball", 2, seed=0))
    envs.reset()
    return envs, lambda: np.stack(envs.env_method("action_masks"))


def sync_envs():
    envs = gymnasium.make_vec(
        LOWBALL, 2, "sync", wrappers=[gymnasium.wrappers.RecordEpisodeStatistics]
    )
    envs.reset(seed=0)
    return envs, lambda: np.stack(envs.call("action_masks"))


@pytest.mark.parametrize("make", [sb3_envs, sync_envs])
def test_set_attr_takes_effect_or_is_refused(make):
    (envs, masks), opponent = make(), Lowest()
    envs.set_attr("others", opponent)
    envs.set_attr("mix", ({"players": 4},) * 2 if make is sb3_envs else [[{"players": 4}]] * 2)
    for _ in range(20):
        envs.step(highest(masks()))
    assert max(opponent.seats) == 3 and list(envs.get_attr("others")) == [opponent] * 2
    for name in ("seat", "players", "cards"):
        with pytest.raises(ValueError, match=f"{name} is fixed.*make a new one"):
            envs.set_attr(name, 1)
    envs.set_attr("label", "mine")
    assert list(envs.get_attr("label")) == ["mine"] * 2


@pytest.mark.parametrize(
    ("name", "idle", "useful", "message"),
    [
        ("lowball", {"shaping_gamma": 0.9}, {"reward": "shaped"}, 'Add reward="shaped"'),
        ("holy_roller", {"players": 1, "others": "random"}, {"mix": [{"players": 2}]}, "one seat"),
        ("holy_roller", {"seat": 1}, {"others": "random"}, "whole team.*name partners"),
    ],
)
def test_an_argument_that_has_no_effect_warns(name, idle, useful, message):
    with pytest.warns(UserWarning, match=message):
        make_vec_env(name, 1, **idle)
    with warnings.catch_warnings(action="error"):
        make_vec_env(name, 1, **idle, **useful)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: tablezoo.load("holy_roller", level=2), "Load holy_roller-v1 for it"),
        (lambda game: make_vec_env(game), "a game's name, and its options as keywords"),
        (lambda game: game.batch(1, skip_forced="false"), "skip_forced is True or False"),
        (lambda game: setattr(game.batch(1), "skip_forced", True), "make a new one"),
        (lambda game: make_vec_env("lowball", 1).central_states, r"call reset\(\)"),
        (lambda game: make_vec_env("lowball", 1).set_attr("np_random", None), r"seed\(\)"),
        (lambda game: make_vec_env("lowball", 1, mix=[({}, 1e308)] * 2), "a weight from 0 up"),
        (lambda game: evaluate(game, "random", progress=True), "progress takes a function"),
        (lambda game: evaluate(game, "random", replays=True), "replays takes a path"),
    ],
)
def test_an_argument_that_cannot_take_effect_is_refused_with_the_fix(call, message):
    with pytest.raises(ValueError, match=message):
        call(tablezoo.load("lowball"))


def test_editing_a_pool_after_giving_it_changes_nothing():
    kept, pool = Lowest(), {"random": 0}
    pool[kept] = 1
    envs = gymnasium.make_vec(LOWBALL, 4, others=pool)
    envs.reset(seed=0)
    del pool[kept]
    pool["random"] = 1
    envs.set_mix([{"players": 3}])
    kept.seats.clear()
    for _ in range(3):
        envs.step(highest(envs.action_masks()))
    assert len(kept.seats) >= 8


GYMNASIUM = [lambda: gymnasium.make(LOWBALL), lambda: gymnasium.make_vec(LOWBALL, 3)]


def first_observations(env, **first):
    return np.array([env.reset(**first)[0], *(env.reset()[0] for _ in range(3))])


@pytest.mark.parametrize("make", GYMNASIUM)
def test_an_assigned_generator_fixes_the_deals(make):
    def deals(seed, env):
        env.np_random = np.random.default_rng(seed)
        return first_observations(env)

    env = make()
    assert (deals(1, env) == deals(1, make())).all() and (deals(1, env) != deals(2, env)).any()


@pytest.mark.parametrize("make", GYMNASIUM)
def test_np_random_seed_repeats_the_deals(make):
    env = make()
    deals = first_observations(env)
    assert (first_observations(make(), seed=env.np_random_seed) == deals).all()


def test_a_list_of_seeds_deals_as_gymnasiums_own_vector_env():
    ours, theirs = (gymnasium.make_vec(LOWBALL, 3, mode) for mode in (None, "sync"))
    some = np.array([True, False, True])
    for seed, mask in [([5, 9, 5], None), ([None, 2, None], None), ([7, 8, None], some)]:
        seen = [
            envs.reset(seed=seed, options=None if mask is None else {"reset_mask": mask})[0]
            for envs in (ours, theirs)
        ]
        np.testing.assert_equal(*seen)
        for _ in range(9):
            actions = highest(ours.action_masks())
            np.testing.assert_equal(ours.step(actions)[:4], theirs.step(actions)[:4])
    with pytest.raises(ValueError, match="one seed, or a list of 3"):
        ours.reset(seed=[1, 2])


@pytest.mark.parametrize(
    "make", [*GYMNASIUM, lambda: tablezoo.env("lowball"), lambda: tablezoo.parallel_env("lowball")]
)
def test_an_unknown_option_of_reset_warns_and_no_render_mode_gives_none(make):
    env = make()
    with pytest.warns(UserWarning, match="ignores 'players', and reads only 'position'"):
        env.reset(options={"players": 3})
    with pytest.warns(UserWarning, match="render_mode"):
        assert env.render() in (None, (None,) * 3)


def test_stable_baselines3_records_a_video(tmp_path):
    pytest.importorskip("moviepy")
    envs = make_vec_env("lowball", 2, seed=0, render_mode="rgb_array")
    recorder = VecVideoRecorder(envs, str(tmp_path), lambda step: step == 0, video_length=1)
    recorder.reset()
    first = envs.render()
    recorder.step(highest(envs.action_masks()))
    recorder.close()
    assert (envs.render() != first).any() and next(tmp_path.glob("*.mp4")).stat().st_size > 1000


def potential(state, seat):
    value = np.zeros(1, np.float32)
    internals(state).call(Entry.POTENTIAL, seat, value)
    return float(value[0])


CUT_SHORT = {"reward": "shaped", "max_steps": 20}


def test_a_truncated_learner_keeps_its_potential():
    env = gymnasium.make("tablezoo/Roil-v0", seat=0, **CUT_SHORT)
    envs = make_vec_env("roil", 1, seat=0, seed=3, **CUT_SHORT)
    env.reset(seed=3)
    envs.reset()
    start, total, truncated = potential(env.position, 0), 0.0, False
    while not truncated:
        action = highest(env.action_masks())
        _, reward, _, truncated, _ = env.step(action)
        _, rewards, _, infos = envs.step(np.array([action]))
        assert rewards[0] == reward
        total += reward
    assert infos[0]["TimeLimit.truncated"] and potential(env.position, 0) != 0
    assert total == pytest.approx(potential(env.position, 0) - start, abs=1e-6)


def test_truncated_seats_keep_their_potentials():
    batch = tablezoo.load("roil", **CUT_SHORT).batch(1, autoreset=False)
    env, start, totals = tablezoo.env("roil", **CUT_SHORT), batch.state(0), np.zeros(2)
    env.reset(options={"position": start})
    for _ in range(20):
        actions = highest(batch.masks)
        totals += (rewards := batch.step(actions)[0][0])
        env.step(actions[0])
        assert list(env.rewards.values()) == rewards.tolist()
    gains = [potential(batch.state(0), seat) - potential(start, seat) for seat in range(2)]
    assert batch.state(0).truncated and any(gains) and totals == pytest.approx(gains, abs=1e-6)


def test_pettingzoo_needs_no_registry():
    code = "import pettingzoo; vars(pettingzoo).pop('register', 0); import tablezoo"
    subprocess.run([sys.executable, "-c", code], check=True)
