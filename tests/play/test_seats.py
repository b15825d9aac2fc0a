"""What a policy is shown and told, by every route that seats it."""

import gymnasium
import numpy as np
import pytest

import tablezoo
from tablezoo_training import evaluate, make_vec_env
from tests.adapters.opponents import highest

LOWBALL = "tablezoo/Lowball-v0"
PRIZES_LEFT = tablezoo.load("lowball").layout["prizes_left"].start


class Counting:
    """Counts each seat's bids from what it is told, and checks that against the table."""

    checked = 0

    def __init__(self):
        self.bids = {}

    def act(self, view):
        raise AssertionError("act_batch should be preferred")

    def act_batch(self, observations, masks, *, games, seats, starts):
        for seen, game, seat, start in zip(observations, games, seats, starts, strict=True):
            prizes_left = round(6 * seen[PRIZES_LEFT])
            assert start == (prizes_left == 6)
            self.bids[game, seat] = 1 if start else self.bids[game, seat] + 1
            assert self.bids[game, seat] == 7 - prizes_left
            Counting.checked += 1
        return highest(masks)


def in_the_arena(policy):
    assert not evaluate("lowball", policy, policy, games=30, players=3, workers=1).forfeited_games


def as_others(policy):
    envs = make_vec_env("lowball", 8, players=3, others=policy, seed=1)
    envs.reset()
    for _ in range(20):
        envs.step(highest(envs.action_masks()))


def in_a_batch(policy):
    batch = tablezoo.load("lowball", players=3).batch(8, seed=1)
    for _ in range(40):
        batch.step(batch.actions(policy))


ROUTES = [in_the_arena, as_others, in_a_batch]


@pytest.mark.parametrize("route", ROUTES)
def test_a_batched_policy_with_memory_is_told_each_rows_game_seat_and_start(route, monkeypatch):
    monkeypatch.setattr(Counting, "checked", 0)
    route(Counting())
    assert Counting.checked > 200


class Dearest:
    """Takes the bid of the highest value, which only the rows of `actions` give."""

    observation = "actions"

    def act(self, view):
        seen = view.observation
        assert "hand" not in seen
        return seen["action_ids"][seen["actions"][:, 0].argmax()]


class DearestInBatches(Dearest):
    observation = "entities"

    def act_batch(self, observations, masks):
        targets = observations["action_targets"][:, :, 0]
        values = np.take_along_axis(observations["hand"][:, :, 1], targets, axis=1) * (targets >= 0)
        return observations["action_ids"][np.arange(len(masks)), values.argmax(axis=1)]


class DearestByVector:
    observation = "flat"

    def act(self, view):
        return np.flatnonzero(view.observation[view.game.layout["hand"]])[-1]


@pytest.mark.parametrize("observation", ["flat", "actions", "entities"])
def test_policies_with_different_observations_meet_in_one_game(observation):
    def result(policy, *rivals):
        options = {"players": 3, "observation": observation}
        found = evaluate("lowball", policy, rivals, games=60, workers=1, **options)
        assert not found.forfeited_games
        return found.mean_score, found.by_seat

    alike = result(DearestByVector(), DearestByVector(), DearestByVector())
    assert result(Dearest(), DearestInBatches(), DearestByVector()) == alike


def test_a_learners_opponents_read_their_own_observation():
    def rewards(others):
        envs = gymnasium.make_vec(LOWBALL, 8, others=others, observation="actions")
        envs.reset(seed=1)
        return [envs.step(envs.action_masks().argmax(axis=1))[1].tolist() for _ in range(20)]

    assert rewards(DearestByVector()) == rewards(DearestInBatches()) != rewards("random")
