import pickle
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest

import tablezoo
from tablezoo.engine import registry
from tests.adapters.opponents import highest
from tests.variants import GAMES

LOWBALL = "tablezoo/Lowball-v0"


def test_aec_text_tells_the_last_move_and_shows_only_the_movers_cards():
    env = tablezoo.env("lowball", render_mode="ansi")
    env.reset(seed=1)
    opening = env.render()
    assert "> player_0 draws" in opening and "player_1 draws" not in opening
    action = env.position.legal_actions()[0]
    card = env.position.action_name(action).removeprefix("bid ")
    env.step(action)
    assert env.render() == f"> player_0 bids {card}\n{env.position.text(1)}"


def test_the_learner_reads_what_its_opponents_did_in_the_same_game():
    told = gymnasium.make(LOWBALL, render_mode="ansi", others="random", players=3, seat=1)
    silent = gymnasium.make(LOWBALL, others="random", players=3, seat=1)
    told.reset(seed=2)
    silent.reset(seed=2)
    story = told.render()
    while not told.position.done:
        action = highest(told.action_masks())
        assert np.array_equal(told.step(action)[0], silent.step(action)[0])
        assert told.render().endswith(told.position.text(1))
        story += "\n" + told.render()
    assert [story.count(f"> player_{seat} bids") for seat in range(3)] == [6, 6, 6]
    assert "player_1 draws" in story and "player_0 draws" not in story


def test_a_vector_env_renders_each_game():
    envs = gymnasium.make_vec(LOWBALL, 2, render_mode="ansi", seat=1)
    envs.reset(seed=0)
    assert envs.render() == (envs.position(0).text(1), envs.position(1).text(1))


def test_rgb_array_is_a_picture():
    pytest.importorskip("tablezoo.viewer.render")
    env = gymnasium.make(LOWBALL, render_mode="rgb_array")
    env.reset(seed=0)
    picture = env.render()
    assert picture.dtype == np.uint8 and picture.shape[2] == 3 and picture.std() > 0


@pytest.mark.parametrize("api", ["aec", "gymnasium"])
def test_human_mode_shows_every_step_in_one_window(api, monkeypatch):
    calls = []

    def window():
        calls.append("open")
        return SimpleNamespace(
            show=lambda state, seat: calls.append(seat), close=lambda: calls.append("close")
        )

    monkeypatch.setattr("tablezoo.viewer.render.Window", window)
    if api == "aec":
        env, seats = tablezoo.env("lowball", render_mode="human"), [0, 1]
    else:
        env, seats = gymnasium.make(LOWBALL, render_mode="human", seat=1), [1, 1]
    env.reset(seed=0)
    env.step(env.position.legal_actions()[0])
    pickle.dumps(env)
    env.close()
    env.close()
    assert calls == ["open", *seats, "close"]


@pytest.mark.parametrize("name", GAMES)
def test_no_move_is_missing_from_any_games_text(name):
    env = gymnasium.make(registry.find(name).env_id, render_mode="ansi", others="scripted")
    env.reset(seed=1)
    env.action_space.seed(1)
    story = ""
    while env.position.steps < 30 and not env.position.done:
        env.step(env.action_space.sample(env.action_masks().view(np.int8)))
        story += env.render()
    assert "\n> " in story and "not recorded" not in story
