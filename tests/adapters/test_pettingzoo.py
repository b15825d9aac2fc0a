import copy
import pickle

import numpy as np
import pytest

import tablezoo
from tests.variants import GAMES


def first_legal(observation):
    return int(observation["action_mask"].argmax())


def first_illegal(observation):
    return int(observation["action_mask"].argmin())


def play_on(env, limit=2**63):
    """What every agent is shown, turn by turn."""
    shown = []
    for agent in env.agent_iter(limit):
        observation, reward, terminated, truncated, _ = env.last()
        shown.append((agent, observation["observation"].tobytes(), reward, terminated, truncated))
        env.step(None if terminated or truncated else first_legal(observation))
    return shown


def dealt(seed=1, **options):
    env = tablezoo.env("lowball", **options)
    env.reset(seed=seed)
    return env


@pytest.mark.parametrize("name", GAMES)
def test_aec_plays_the_engines_game_and_pays_every_seat(name):
    env, state = tablezoo.env(name), tablezoo.load(name).new(seed=3)
    env.reset(seed=3)
    totals, random = dict.fromkeys(env.agents, 0.0), np.random.default_rng(0)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        totals[agent] += reward
        assert (terminated or truncated) == state.done
        assert np.array_equal(observation["observation"], state.observe(int(agent[-1])))
        assert np.flatnonzero(observation["action_mask"]).tolist() == state.legal_actions()
        action = None if state.done else random.choice(state.legal_actions())
        env.step(action)
        if action is not None:
            assert agent == f"player_{state.player}"
            state.apply(action)
    assert list(totals.values()) == pytest.approx(state.returns())


def test_aec_masks_are_empty_off_turn_and_arrays_are_fresh():
    env = dealt()
    env.step(first_legal(env.last()[0]))
    assert not env.observe("player_0")["action_mask"].any()
    first = env.observe("player_1")
    kept = copy.deepcopy(first)
    first["observation"][:] = first["action_mask"][:] = 0
    again = env.observe("player_1")
    assert all(np.array_equal(again[key], kept[key]) for key in kept)
    assert again["action_mask"].dtype == np.int8


def test_a_seed_fixes_the_later_episodes_too():
    one, other = dealt(), dealt()
    first = play_on(one)
    one.reset()
    other.reset()
    assert play_on(one) == play_on(other) != first


def test_shaped_rewards_match_the_batchs():
    options = {"reward": "shaped", "shaping_gamma": 0.9, "players": 3}
    batch = tablezoo.load("lowball", **options).batch(1, autoreset=False)
    env, parallel = dealt(batch.seeds[0], **options), tablezoo.parallel_env("lowball", **options)
    parallel.reset(seed=batch.seeds[0])
    paid = 0
    while parallel.agents:
        actions = batch.actions("random")
        expected = batch.step(actions)[0][0].tolist()
        env.step(actions[0])
        rewards = parallel.step(dict.fromkeys(parallel.agents, actions[0]))[1]
        assert list(env.rewards.values()) == list(rewards.values()) == expected
        paid += any(expected)
    assert paid > 3


@pytest.mark.parametrize("action", ["masked", -1, 10**30, 0.0, None, "bid Penny"])
def test_aec_raises_on_an_illegal_action_and_changes_nothing(action):
    env = dealt()
    with pytest.raises(ValueError, match=r"illegal for player_0. Legal actions: \d \(bid "):
        env.step(first_illegal(env.last()[0]) if action == "masked" else action)
    assert play_on(env) == play_on(dealt())


def test_aec_can_forfeit_instead():
    env = dealt(on_illegal="forfeit")
    with pytest.warns(UserWarning, match="action_mask"):
        env.step(first_illegal(env.last()[0]))
    assert [turn[2:] for turn in play_on(env)] == [(-1, True, False), (1, True, False)]


def test_the_step_limit_truncates_and_pays_nobody():
    assert [turn[2:] for turn in play_on(dealt(max_steps=3))[3:]] == [(0, False, True)] * 2


def test_calls_out_of_order_say_what_to_do():
    env = tablezoo.env("lowball", render_mode="ansi")
    for call in (lambda: env.step(0), env.last, env.render, lambda: env.observe("player_0")):
        with pytest.raises(ValueError, match=r"reset\(\)"):
            call()
    env.reset(seed=0)
    with pytest.raises(ValueError, match="player_0, player_1"):
        env.observe("player_2")
    play_on(env, 12)
    with pytest.raises(ValueError, match="step with None"):
        env.step(0)


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_made_mid_turn_play_on_alike(twin_of):
    env = dealt(reward="shaped", render_mode="ansi")
    play_on(env, 5)
    twin = twin_of(env)
    assert twin.render() == env.render()
    assert play_on(twin) == play_on(env)

    env = tablezoo.parallel_env("lowball")
    action = first_legal(env.reset(seed=1)[0]["player_0"])
    twin = twin_of(env)
    for each in (env, twin):
        each.step({"player_0": action})
    assert twin.position.steps == 1 and twin.position.to_bytes() == env.position.to_bytes()


def test_shipped_policies_play_through_views():
    env = dealt()
    script = tablezoo.policy("scripted", env.game)
    while not env.position.done:
        env.step(script.act(env.view(env.agent_selection)))
    assert env.state_space.contains(env.state())
    assert list(env.rewards.values()) == env.position.returns()


def test_parallel_gives_idle_seats_one_placeholder_and_ignores_it():
    env = tablezoo.parallel_env("lowball", players=3)
    observations, infos = env.reset(seed=2)
    state = env.game.new(seed=2)
    while env.agents:
        mover = f"player_{state.player}"
        for seat, agent in enumerate(env.agents):
            legal = state.legal_actions() if agent == mover else [0]
            assert np.flatnonzero(observations[agent]["action_mask"]).tolist() == legal
            assert np.array_equal(observations[agent]["observation"], state.observe(seat))
            assert infos[agent] == {"to_move": agent == mover, "score": state.scores()[seat]}
        action = first_legal(observations[mover])
        state.apply(action)
        observations, rewards, terminated, _, infos = env.step(
            {**dict.fromkeys(env.agents, 99), mover: action}
        )
    assert list(rewards.values()) == state.returns() and all(terminated.values())


def test_parallel_forfeits_unless_told_to_raise():
    env = tablezoo.parallel_env("lowball")
    action = first_illegal(env.reset(seed=1)[0]["player_0"])
    with pytest.raises(ValueError, match="player_0 is to move"):
        env.step({"player_1": 0})
    with pytest.warns(UserWarning, match="forfeit"):
        assert env.step({"player_0": action})[1] == {"player_0": -1, "player_1": 1}
    strict = tablezoo.parallel_env("lowball", on_illegal="raise")
    strict.reset(seed=1)
    with pytest.raises(ValueError, match="Legal actions"):
        strict.step({"player_0": action})
