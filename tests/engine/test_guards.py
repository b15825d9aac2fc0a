"""Compiled code checks no bounds, so nothing that a user holds may decide them."""

import copy
import pickle
import threading
from dataclasses import replace

import gymnasium
import numpy as np
import pytest

import lowball
import tablezoo
from tablezoo.engine.support.files import write_atomically
from tablezoo_training import make_vec_env
from tests.adapters.opponents import highest


@pytest.fixture
def game():
    return tablezoo.load("lowball")


def test_two_threads_step_one_batch_in_turn(game):
    def play(batch, steps):
        for _ in range(steps):
            batch.step(np.full(256, -1))

    shared, alone = (game.with_options(on_illegal="random").batch(256) for _ in range(2))
    threads = [threading.Thread(target=play, args=(shared, 100)) for _ in range(2)]
    for thread in threads:
        thread.start()
    play(alone, 200)
    for thread in threads:
        thread.join()
    np.testing.assert_equal(shared.observations, alone.observations)


def test_a_batchs_arrays_cannot_be_replaced_and_reshaping_them_does_no_harm(game):
    batch, twin = game.batch(4), game.batch(4)
    for name in ("masks", "observations", "players", "seeds", "final_observations"):
        with pytest.raises(ValueError, match=f"{name} cannot be replaced"):
            setattr(batch, name, getattr(batch, name)[:1].copy())
    batch.masks &= True
    batch.masks.shape = (-1,)
    for each in (batch, twin):
        each.step(each.actions("scripted"))
    np.testing.assert_equal(batch.masks, twin.masks.ravel())


def test_sizes_and_games_cannot_be_swapped(game):
    with pytest.raises(ValueError, match="num_actions cannot change"):
        game.num_actions = 1
    state = game.new(1)
    for thing in (state, state.view(0), tablezoo.policy("random", game), tablezoo.env("lowball")):
        with pytest.raises(AttributeError):
            thing.game = tablezoo.load("roil")


@pytest.mark.parametrize("slot", [4, -5, 1.0, "0", None])
def test_a_bad_slot_is_a_value_error(game, slot):
    batch, position = game.batch(4), game.new(1)
    vector, sb3 = gymnasium.make_vec("tablezoo/Lowball-v0", 4), make_vec_env("lowball", 4)
    vector.reset(), sb3.reset()
    starts = [lambda row, e=e: e.set_state(row, position) for e in (batch, vector, sb3)]
    for call in (batch.state, batch.final_state, vector.position, *starts):
        with pytest.raises(ValueError, match="slot is a number from 0 to 3"):
            call(slot)


def holders(game):
    aec, parallel = tablezoo.env("lowball"), tablezoo.parallel_env("lowball")
    single, vector = (
        gymnasium.make("tablezoo/Lowball-v0"),
        gymnasium.make_vec("tablezoo/Lowball-v0"),
    )
    environments = [aec, parallel, single, vector, make_vec_env("lowball", 1)]
    for env in environments:
        env.reset()
    return [game.batch(1), game.new(1).view(0), tablezoo.policy("search", game), *environments]


def test_a_damaged_or_outdated_pickle_is_refused(game, monkeypatch):
    pickles = list(map(pickle.dumps, holders(game)))
    for content in pickles:
        assert pickle.loads(content).game.name == "lowball"
        damaged = bytearray(content)
        damaged[len(content) // 2] ^= 1
        with pytest.raises(ValueError, match="pickle is damaged"):
            pickle.loads(damaged)
    monkeypatch.setattr(lowball, "SPEC", replace(lowball.SPEC, revision=2))
    for content in pickles:
        with pytest.raises(ValueError, match=r"(another|same) release"):
            pickle.loads(content)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_an_opponent_may_hold_its_own_environment(clone):
    class Insider:
        def act(self, view):
            return view.legal_actions[0]

    opponent = Insider()
    opponent.env = gymnasium.make("tablezoo/Lowball-v0", others=opponent)
    twin = clone(opponent.env)
    assert twin.others.env is twin is not opponent.env


def test_a_copied_batch_never_mistakes_a_new_policy_for_an_old_one(game):
    class Fixed:
        place = 0

        def act(self, view):
            return view.legal_actions[self.place]

    batch, policy = game.batch(4), Fixed()
    batch.actions(policy)
    twin = pickle.loads(pickle.dumps(batch))
    policy.place = -1
    assert (twin.actions(policy) == highest(twin.masks)).all()


def test_a_dotted_name_of_the_layout_gives_that_field_of_every_group():
    game = tablezoo.load("roil")
    layout, vector = game.layout, np.arange(game.observation_size)
    seats = layout.group("seats")
    points = layout.split(vector)["seats"][:, seats["points"].start]
    assert vector[layout["seats.points"]].tolist() == points.tolist()
    assert layout.shape("seats.points") == points.shape and "seats.points" in layout
    assert layout.meaning("seats.points") == seats.meaning("points")
    with pytest.raises(KeyError, match="Did you mean 'points'"):
        layout["seats.pionts"]


def test_a_write_error_names_the_file_and_the_fix(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "folder").mkdir()
    with pytest.raises(OSError, match=r"cannot write .*out\.json \(.*file is a file\)\. Choose"):
        write_atomically(tmp_path / "file" / "more" / "out.json", "")
    with pytest.raises(OSError, match=r"^cannot write [^']*folder \("):
        write_atomically(tmp_path / "folder", "")
    write_atomically(tmp_path / f"{'long' * 62}.json", "")
    assert len(list(tmp_path.iterdir())) == 3
