"""examples/benchmarl_training.py, in the environment of requirements-benchmarl.txt."""

import pickle

import numpy as np
import pytest
import torch
from torchrl.envs.utils import check_env_specs

import benchmarl_training as example
import tablezoo
from tablezoo_training import evaluate


@pytest.mark.parametrize("name", ["holy_roller", "roil"])
def test_every_agent_is_shown_its_own_seat_and_paid_its_own_reward(name):
    game = tablezoo.load(name, players=3, reward="score")
    env = example.Tables(game, 2, 1)
    check_env_specs(env, seed=1)
    shown, ended = env.reset(), 0
    while ended < 2:
        seats, actions = shown["agents"], env.batch.actions("random")
        given = torch.zeros(2, 3, dtype=torch.int64)
        for row, state in enumerate(map(env.batch.state, range(2))):
            given[row, state.player] = actions[row]
            for seat in range(3):
                np.testing.assert_array_equal(seats["observation"][row, seat], state.observe(seat))
                legal = state.legal_actions() if seat == state.player else [0]
                assert seats["action_mask"][row, seat].nonzero()[:, 0].tolist() == sorted(legal)
        expected = pickle.loads(pickle.dumps(env.batch)).step(actions)
        step, shown = env.step_and_maybe_reset(shown.set(("agents", "action"), given))
        np.testing.assert_array_equal(step["next", "agents", "reward"][..., 0], expected[0])
        np.testing.assert_array_equal(step["next", "done"][:, 0], expected[1])
        ended += expected[1].sum()


def test_mappo_learns_by_self_play(tmp_path):
    policy = example.train("roil", 81_920, tmp_path)
    result = evaluate("roil", policy, "random", games=200, workers=1)
    print(result)
    assert result.forfeits == 0 and result.win_rate > 0.75


def test_the_command_trains_a_team(tmp_path, capsys):
    example.main(["holy_roller", "--steps", "4096", "--games", "2", "--out", str(tmp_path)])
    assert "benchmarl in holy_roller: wins" in capsys.readouterr().out
    assert list(tmp_path.glob("mappo_holy_roller_*/*/scalars/*.csv"))
