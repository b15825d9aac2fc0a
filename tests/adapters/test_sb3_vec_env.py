import numpy as np
import pytest

import tablezoo
import tablezoo_training
from tests.adapters.opponents import Lowest, LowestInBatches, highest
from tests.variants import GAMES

pytest.importorskip("sb3_contrib")


def started(name="lowball", n_envs=8, **arguments):
    envs = tablezoo_training.make_vec_env(name, n_envs, seed=0, **arguments)
    envs.reset()
    return envs


def run(envs, steps):
    return [envs.step(highest(np.stack(envs.env_method("action_masks")))) for _ in range(steps)]


def test_a_game_lost_on_the_opponents_move_costs_the_learner():
    envs, outcomes = started(n_envs=32), set()
    for _, rewards, dones, infos in run(envs, 14):
        assert not rewards[~dones].any()
        for row in np.flatnonzero(dones):
            assert infos[row]["episode"]["r"] == rewards[row]
            outcomes.add((float(rewards[row]), infos[row]["is_success"]))
    assert {(-1, 0), (1, 1)} <= outcomes <= {(-1, 0), (0, 0.5), (1, 1)}


def test_arrays_survive_the_next_step():
    envs = started()
    first = run(envs, 1)[0][:3]
    kept = [array.copy() for array in first]
    run(envs, 5)
    np.testing.assert_equal(list(first), kept)


@pytest.mark.parametrize("max_steps", [5, 5000])
def test_a_finished_game_leaves_its_last_observation_and_is_dealt_again(max_steps):
    envs = started(max_steps=max_steps)
    prizes_left, truncated, seen = envs.game.layout["prizes_left"], max_steps == 5, 0
    for observations, _, dones, infos in run(envs, 7):
        for row in np.flatnonzero(dones):
            assert observations[row, prizes_left] == 1
            last = infos[row]["terminal_observation"][prizes_left]
            assert last == pytest.approx(4 / 6 if truncated else 0)
            assert infos[row]["TimeLimit.truncated"] is truncated
            seen += 1
    assert seen >= 8


def test_python_opponents_play_alike_with_and_without_act_batch():
    batched = LowestInBatches()
    steps = zip(run(started(others=Lowest()), 9), run(started(others=batched), 9), strict=True)
    for one, other in steps:
        np.testing.assert_equal(one[:3], other[:3])
    assert max(batched.batch_sizes) > 4


def test_a_list_names_each_seat_or_each_other_seat():
    for others_of in (lambda a, b: [a, None, b], lambda a, b: [a, b]):
        first, last = Lowest(), Lowest()
        run(started(players=3, seat=1, others=others_of(first, last)), 2)
        assert (set(first.seats), set(last.seats)) == ({0}, {2})
    with pytest.raises(ValueError, match="1 policies for 3 seats"):
        started(players=3, others=["random"])


def test_a_pool_is_drawn_by_weight():
    often, seldom, never = Lowest(), Lowest(), Lowest()
    started(n_envs=400, seat=1, others={often: 3, seldom: 1, never: 0})
    assert 270 < len(often.seats) < 330 and not never.seats
    assert len(often.seats) + len(seldom.seats) == 400
    with pytest.raises(ValueError, match="weight from 0 up"):
        started(others={"random": -1})


def test_set_others_works_through_env_method():
    envs, opponent = started(), Lowest()
    envs.env_method("set_others", opponent)
    run(envs, 2)
    assert opponent.seats and envs.has_attr("action_masks") and not envs.has_attr("nonsense")


@pytest.mark.parametrize("name", GAMES)
def test_a_role_picks_the_seat(name):
    game = tablezoo.load(name)
    if not game.role_names:
        with pytest.raises(ValueError, match="seat must be"):
            started(name, seat="Queen")
        return
    role = game.new(seed=0).roles()[-1]
    batch = started(name, seat=role.upper(), others="random")._batch
    assert {batch.state(row).roles()[batch.state(row).player] for row in range(8)} == {role}


def test_maskable_ppo_trains_on_it_without_an_illegal_move():
    from sb3_contrib import MaskablePPO

    envs = started(on_illegal="raise")
    model = MaskablePPO("MlpPolicy", envs, n_steps=8, n_epochs=1, seed=0).learn(64)
    assert len(model.ep_info_buffer) >= 8
