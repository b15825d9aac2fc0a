"""Every place that takes a policy, for a model that has learned Lowball from its facts."""

from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest

import tablezoo
from tablezoo.viewer.replay import record
from tablezoo.viewer.table.human_game import HumanGame
from tablezoo_training import evaluate, tournament


def check_plays_everywhere(model, folder, workers=1):
    """Each game is loaded with the flat observation, so the model must find its own."""
    # A time limit would start another process, which takes seconds to import torch.
    here = {"workers": 1, "move_limit": None}
    result = evaluate(
        "lowball", model, games=1000, **here if workers == 1 else {"workers": workers}
    )
    assert result.forfeits == 0 and result.win_rate_interval[0] > 0.5

    field = {"model": model, "random": "random"}
    first, _ = tournament("lowball", field, games=40, **here).to_dict()["standings"]
    assert (first["policy"], first["forfeits"]) == ("model", 0)

    game = tablezoo.load("lowball")
    one_at_a_time = SimpleNamespace(act=tablezoo.policy(model, game).act)
    assert np.array_equal(_seen_against(model), _seen_against(one_at_a_time))

    table = HumanGame(game, others=[model], hint=model, seed=3, folder=folder)
    table.let_others_move()
    while not table.done:
        table.move(table.hint()[1])
        table.let_others_move()
    player = tablezoo.policy(model, game)
    replay = record(game, 3, table.actions, [player, player])
    for step, action in zip(replay.steps[:-1], table.actions, strict=True):
        assert step.odds[0][0] == action
        assert sum(chance for *_, chance in step.odds) == pytest.approx(1, abs=0.02)


def _seen_against(others):
    env = gymnasium.make("tablezoo/Lowball-v0", others=others, seat=0).unwrapped
    seen, done = [env.reset(seed=3)[0]], False
    while not done:
        observation, _, done, *_ = env.step(env.action_masks().argmax())
        seen.append(observation)
    return seen
