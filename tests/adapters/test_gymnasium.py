import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import tablezoo
from tablezoo.engine import registry
from tests.adapters.opponents import Lowest, highest
from tests.variants import BUNDLED, GAMES

LOWBALL = "tablezoo/Lowball-v0"
TWINS = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


def finish(env):
    """Every observation and reward, to the end of the game."""
    steps, over = [], False
    while not over:
        observation, reward, terminated, truncated, _ = env.step(highest(env.action_masks()))
        steps.append((observation.tobytes(), reward, terminated, truncated))
        over = terminated or truncated
    return steps


def run(envs, steps):
    return [envs.step(highest(envs.action_masks())) for _ in range(steps)]


@pytest.mark.parametrize("name", GAMES)
def test_the_learner_gets_only_real_choices_and_its_own_outcome(name):
    env = gymnasium.make(registry.find(name).env_id)
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
    total, over = 0, False
    while not over:
        state = env.position
        assert state.player == info["seat"] and len(state.legal_actions()) > 1
        assert np.array_equal(observation, state.observe(state.player))
        assert np.flatnonzero(info["action_mask"]).tolist() == state.legal_actions()
        assert np.array_equal(env.action_masks(), info["action_mask"])
        observation, reward, *ended, info = env.step(env.action_space.sample(info["action_mask"]))
        total, over = total + reward, any(ended)
    assert total == pytest.approx(env.position.returns()[info["seat"]])
    assert info["is_success"] == pytest.approx(env.position.win_shares()[info["seat"]])


def test_the_seat_is_random_unless_it_is_given():
    def seats(**arguments):
        env = gymnasium.make(LOWBALL, players=3, **arguments)
        return {env.reset(seed=seed)[1]["seat"] for seed in range(20)}

    assert seats() == {0, 1, 2} and seats(seat=2) == {2}
    with pytest.raises(ValueError, match="0 to 2"):
        seats(seat=3)


@pytest.mark.skipif("holy_roller" not in BUNDLED, reason="needs a cooperative game")
def test_in_a_team_the_learner_plays_every_seat_unless_it_has_partners():
    def seats(**arguments):
        envs = gymnasium.make_vec("tablezoo/HolyRoller-v0", 8, players=3, **arguments)
        envs.reset(seed=0)
        return {seat for step in run(envs, 40) for seat in step[4]["seat"].tolist()}

    assert seats() == {0, 1, 2}
    assert seats(others="scripted", seat=1) == {1}


def test_an_illegal_action_forfeits_unless_told_to_raise():
    env = gymnasium.make(LOWBALL)
    action = env.reset(seed=0)[1]["action_mask"].argmin()
    with pytest.warns(UserWarning, match="MaskablePPO"):
        assert env.step(action)[1:4] == (-1, True, False)
    with pytest.raises(ValueError, match=r"reset\(\)"):
        env.step(0)
    strict = gymnasium.make(LOWBALL, on_illegal="raise")
    strict.reset(seed=0)
    before = strict.position.to_bytes()
    for bad in (action, 0.5):
        with pytest.raises(ValueError, match=f"action {bad} is illegal.*Legal actions"):
            strict.step(bad)
    assert strict.position.to_bytes() == before


def test_the_step_limit_truncates():
    env = gymnasium.make(LOWBALL, max_steps=5)
    env.reset(seed=0)
    assert finish(env)[-1][1:] == (0, False, True)


def test_shaping_pays_along_the_way_and_adds_up_to_the_outcome():
    env = gymnasium.make(LOWBALL, reward="shaped", seat=0)
    env.reset(seed=0)
    rewards = [step[1] for step in finish(env)]
    assert any(rewards[:-1]) and sum(rewards) == pytest.approx(env.position.returns()[0])


def test_an_opponent_that_fails_leaves_no_half_played_step():
    class Fails:
        def act(self, view):
            raise KeyError("oops")

    env = gymnasium.make(LOWBALL, others=Fails(), seat=0)
    env.reset(seed=0)
    with pytest.raises(KeyError):
        finish(env)
    with pytest.raises(ValueError, match=r"reset\(\)"):
        env.step(7)


@pytest.mark.parametrize("twin_of", TWINS)
@pytest.mark.parametrize("others", ["random", Lowest()], ids=["compiled", "python"])
def test_copies_made_mid_turn_play_on_alike(twin_of, others):
    env = gymnasium.make(LOWBALL, others=others)
    env.reset(seed=4)
    env.step(highest(env.action_masks()))
    assert finish(twin_of(env)) == finish(env)

    envs = gymnasium.make_vec(LOWBALL, 3, others=others)
    envs.reset(seed=4)
    run(envs, 2)
    for one, other in zip(run(twin_of(envs), 12), run(envs, 12), strict=True):
        assert np.array_equal(one[0], other[0]) and np.array_equal(one[1], other[1])


def test_next_step_reset_matches_gymnasiums_own_vector_env():
    native = gymnasium.make_vec(LOWBALL, 1)
    looped = gymnasium.make_vec(LOWBALL, 1, vectorization_mode="sync")
    assert native.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert_same_steps(native, looped)


def test_same_step_reset_matches_gymnasiums_own_vector_env():
    native = gymnasium.make_vec(LOWBALL, 1, autoreset_mode="same_step")
    mode = {"autoreset_mode": AutoresetMode.SAME_STEP}
    looped = gymnasium.make_vec(LOWBALL, 1, vectorization_mode="sync", vector_kwargs=mode)
    assert native.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    assert_same_steps(native, looped)


def assert_same_steps(native, looped):
    np.testing.assert_equal(native.reset(seed=5), looped.reset(seed=5))
    endings = 0
    for _ in range(30):
        actions = highest(native.action_masks())
        ours, theirs = native.step(actions), looped.step(actions)
        if "final_obs" in ours[4]:
            assert np.array_equal(ours[4].pop("final_obs")[0], theirs[4].pop("final_obs")[0])
            theirs[4]["final_info"].pop("action_mask")
            theirs[4]["final_info"].pop("_action_mask")
        np.testing.assert_equal(ours, theirs)
        endings += ours[2].sum()
    assert endings >= 3


def test_without_autoreset_chosen_games_are_dealt_again():
    envs = gymnasium.make_vec(LOWBALL, 6, autoreset_mode=AutoresetMode.DISABLED)
    envs.reset(seed=0)
    actions = highest(envs.action_masks())
    actions[2] = -1
    with pytest.warns(UserWarning, match="forfeit"):
        before, _, ended, _, _ = envs.step(actions)
    with pytest.raises(ValueError, match="reset_mask"):
        run(envs, 1)
    after, _ = envs.reset(options={"reset_mask": ended})
    assert ended.sum() == 1 and (after != before).any(axis=1).tolist() == ended.tolist()
    run(envs, 1)


def test_games_do_not_depend_on_batch_size_or_threads_and_arrays_are_fresh():
    small, large = gymnasium.make_vec(LOWBALL, 2), gymnasium.make_vec(LOWBALL, 7, threads=2)
    small.reset(seed=3)
    large.reset(seed=3)
    steps = run(large, 20)
    for few, many in zip(run(small, 20), steps, strict=True):
        assert np.array_equal(few[0], many[0][:2]) and np.array_equal(few[1], many[1][:2])
        assert large.observation_space.contains(many[0]) and many[4]["action_mask"].any(1).all()
    arrays = [[*step[:4], step[4]["action_mask"], step[4]["seat"]] for step in steps[:2]]
    assert not any(np.shares_memory(a, b) for a, b in zip(*arrays, strict=True))


def test_set_others_takes_effect_in_running_games_under_a_wrapper():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(LOWBALL, 4, seat=0))
    masks, opponent = envs.reset(seed=0)[1]["action_mask"], Lowest()
    envs.unwrapped.set_others(opponent)
    for _ in range(7):
        masks = envs.step(highest(masks))[4]["action_mask"]
    assert set(opponent.seats) == {1} and envs.episode_count == 4


def test_bad_arguments_name_the_fix():
    with pytest.raises(ValueError, match="NextStep, SameStep"):
        gymnasium.make_vec(LOWBALL, 2, autoreset_mode="never")
    with pytest.raises(ValueError, match="Did you mean 'players'"):
        gymnasium.make(LOWBALL, player=2)
    with pytest.raises(ValueError, match="ansi, rgb_array, human"):
        tablezoo.env("lowball", render_mode="svg")
    envs = gymnasium.make_vec(LOWBALL, 2)
    with pytest.raises(ValueError, match=r"reset\(\)"):
        envs.step([0, 0])
    envs.reset(seed=0)
    with pytest.raises(ValueError, match="2 integer actions"):
        envs.step([0, 0, 0])
