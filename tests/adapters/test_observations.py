"""Every adapter shows the observation that the game was loaded with, and reports the score."""

import gymnasium
import numpy as np
import pytest

import tablezoo
from tablezoo.engine import registry
from tablezoo_training import make_vec_env
from tests.adapters.opponents import highest
from tests.variants import GAMES

LOWBALL = "tablezoo/Lowball-v0"
WITH_ROWS = ["actions", "entities"]


def assert_same(shown, expected):
    assert shown.keys() == expected.keys()
    for part in expected:
        assert shown[part].dtype == expected[part].dtype, part
        assert np.array_equal(shown[part], expected[part]), part


def row_of(observations, row):
    return {part: rows[row] for part, rows in observations.items()}


@pytest.mark.parametrize("observation", WITH_ROWS)
@pytest.mark.parametrize("name", GAMES)
def test_gymnasium_shows_what_the_state_does(name, observation):
    env = gymnasium.make(registry.find(name).env_id, observation=observation)
    flat = gymnasium.make(registry.find(name).env_id)
    (seen, info), (_, flat_info) = env.reset(seed=1), flat.reset(seed=1)
    env.action_space.seed(1)
    assert env.action_space == flat.action_space
    for _ in range(40):
        state = env.position
        assert_same(seen, state.observe(state.player))
        assert_same(seen, env.view().observation)
        assert seen in env.observation_space
        assert info["score"] == state.scores()[state.player]
        assert np.array_equal(info["action_mask"], flat_info["action_mask"])
        action = env.action_space.sample(info["action_mask"])
        (seen, _, *ended, info), flat_info = env.step(action), flat.step(action)[-1]
        if any(ended):
            break


@pytest.mark.parametrize("observation", WITH_ROWS)
def test_pettingzoo_shows_each_seat_its_own_and_no_rows_off_turn(observation):
    turns = tablezoo.env("lowball", players=3, observation=observation)
    together = tablezoo.parallel_env("lowball", players=3, observation=observation)
    turns.reset(seed=1)
    seen, infos = together.reset(seed=1)
    while together.agents:
        state = turns.position
        for seat, agent in enumerate(turns.possible_agents):
            assert_same(turns.observe(agent)["observation"], state.observe(seat))
            assert_same(seen[agent]["observation"], state.observe(seat))
            assert (seen[agent]["observation"]["action_ids"] >= 0).any() == (seat == state.player)
            assert infos[agent]["score"] == turns.infos[agent]["score"] == state.scores()[seat]
        positions = [state.observe(seat)["position"] for seat in range(3)]
        assert np.array_equal(turns.state(), np.concatenate(positions))
        assert turns.state() in turns.state_space
        action = state.legal_actions()[-1]
        turns.step(action)
        seen, *_, infos = together.step(dict.fromkeys(together.agents, action))
    assert [info["score"] for info in infos.values()] == turns.position.scores()


@pytest.mark.parametrize("observation", WITH_ROWS)
def test_both_vector_envs_give_fresh_rows_and_the_last_of_each_game(observation):
    ours = gymnasium.make_vec(LOWBALL, 5, observation=observation, autoreset_mode="SameStep")
    sb3 = make_vec_env("lowball", 5, observation=observation, seed=2)
    seen, endings = ours.reset(seed=2)[0], 0
    assert_same(sb3.reset(), seen)
    for _ in range(15):
        before, kept = seen, {part: rows.copy() for part, rows in seen.items()}
        actions = highest(ours.action_masks())
        seen, _, terminated, _, infos = ours.step(actions)
        sb3_seen, _, _, sb3_infos = sb3.step(actions)
        assert_same(before, kept)
        assert_same(sb3_seen, seen)
        assert seen in ours.observation_space
        for row in range(5):
            state = ours.position(row)
            assert_same(row_of(seen, row), state.observe(state.player))
            assert infos["score"][row] == state.scores()[state.player]
            if terminated[row]:
                endings += 1
                assert_same(sb3_infos[row]["terminal_observation"], infos["final_obs"][row])
                assert (infos["final_obs"][row]["action_ids"] == -1).all()
                assert sb3_infos[row]["score"] == infos["final_info"]["score"][row]
    assert endings >= 5


def test_open_spiel_takes_the_observation_as_a_parameter():
    pyspiel = pytest.importorskip("pyspiel")
    from tablezoo.adapters.open_spiel import register_games

    register_games()
    game = pyspiel.load_game("tablezoo_lowball(observation=actions)")
    position = game.game.new(1)
    observer = game.make_py_observer()
    observer.set_from(game.state_at(position), position.player)
    expected = position.observe(position.player)
    assert observer.dict.keys() == expected.keys()
    assert all(np.array_equal(observer.dict[part], expected[part]) for part in expected)


@pytest.mark.parametrize("name", GAMES)
def test_the_score_reward_adds_up_alike_in_every_adapter(name):
    single = gymnasium.make(registry.find(name).env_id, reward="score", seat=0)
    single.reset(seed=3)
    script, start = tablezoo.policy("scripted", single.game), single.position
    rewards, over = [], False
    while not over:
        _, reward, *ended, _ = single.step(script.act(single.view()))
        rewards, over = [*rewards, reward], any(ended)
    assert np.count_nonzero(rewards[:-1]), "progress is paid along the way"

    turns, total = tablezoo.env(name, reward="score"), 0
    turns.reset(options={"position": start})
    for agent in turns.agent_iter():
        _, reward, *ended, _ = turns.last(observe=False)
        total += reward * (agent == "player_0")
        turns.step(None if any(ended) else script.act(turns.view(agent)))

    batch, batch_total = single.game.batch(1, autoreset=False), 0
    batch.set_state(0, start)
    while batch.players[0] >= 0:
        batch_total += batch.step(batch.actions("scripted"))[0][0, 0]
    assert turns.position.to_bytes() == single.position.to_bytes()
    assert [total, batch_total] == pytest.approx([sum(rewards)] * 2, abs=1e-4)
