"""examples/mappo.py and examples/attention.py learn, and their networks are what they claim.

The thresholds lie between what an untrained network reaches and what these seeded runs do.
"""

import copy

import numpy as np
import pytest
import torch

import attention
import mappo
import tablezoo
from tablezoo_training import evaluate


@pytest.fixture(autouse=True)
def seeded():
    torch.set_num_threads(1)
    torch.manual_seed(0)


def result_of(game, policy, games):
    result = evaluate(game, policy, games=games, seed=1, workers=1)
    assert result.forfeits == 0
    print(result, result.mean_score)
    return result


def test_mappo_learns_as_a_team():
    assert result_of("holy_roller", mappo.train("holy_roller", 300_000), 32).mean_score > -50


def test_mappo_learns_by_self_play():
    assert result_of("roil", mappo.train("roil", 200_000), 128).win_rate > 0.25


def test_the_attention_network_learns():
    assert result_of("holy_roller", attention.train("holy_roller", 50_000), 32).mean_score > -50


@pytest.mark.parametrize("example", [mappo, attention])
def test_the_command_compares_its_result_with_the_script(example, capsys):
    example.main(["roil", "--steps", "1", "--games", "2"])
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert names == [example.__name__, "scripted", "random"]


@pytest.fixture(scope="module")
def roil():
    return tablezoo.load("roil", players=3, observation="actions", reward="score")


@pytest.fixture(scope="module")
def networks(roil):
    torch.manual_seed(0)
    return mappo.make_networks(roil, 0)


def test_an_update_recalls_what_the_rollout_did(roil, networks, monkeypatch):
    monkeypatch.setattr(mappo, "MINIBATCH", 4)
    monkeypatch.setattr(mappo, "STEPS", 100)
    batch, memory = roil.batch(8, skip_forced=True), torch.zeros(8, 3, mappo.WIDTH)
    for _ in range(2):
        rollout, memory = mappo.collect(batch, *networks, memory)
    assert rollout.memory.any() and rollout.decisions.starts.any()
    for minibatch in mappo.minibatches(rollout):
        chances, _ = networks[0](minibatch.decisions, minibatch.memory)
        torch.testing.assert_close(chances.log_prob(minibatch.choices), minibatch.log_chances)


def test_a_seat_remembers_its_own_decisions_of_this_game_alone(roil, networks, monkeypatch):
    monkeypatch.setattr(mappo, "STEPS", 500)
    memory = torch.zeros(1, 3, mappo.WIDTH)
    decisions = mappo.collect(roil.batch(1, skip_forced=True), *networks, memory)[0].decisions
    chances, _ = networks[0](
        decisions._replace(positions=decisions.positions.requires_grad_()), memory
    )
    own, starts = decisions.seats[:, 0] == 0, decisions.starts[:, 0]
    second_game = (own & starts).nonzero()[1].item()
    recent = [step for step in own.nonzero()[:, 0].tolist() if step >= second_game][:8]
    assert recent[-1] - recent[0] > 7, "other seats must have moved in between"
    chances.logits[recent[-1], 0, 0].backward()
    assert decisions.positions.grad[:, 0].any(1).nonzero()[:, 0].tolist() == recent


def test_the_policy_plays_as_the_actor_did_in_training(roil, networks):
    """Training skips forced moves and keeps its memory in a tensor, and the policy does neither."""
    actor, policy = networks[0], mappo.RecurrentPolicy(networks[0])
    trained, played = roil.batch(1, 3, skip_forced=True), roil.batch(1, 3)
    memory, forced, games = torch.zeros(1, 3, mappo.WIDTH), 0, 0
    while games < 2:
        action = played.actions(policy)
        if played.masks.sum() == 1:
            forced += 1
        else:
            seen = trained.observations
            with torch.no_grad():
                decisions = mappo.Decisions.of(seen, trained.players, trained.episode_starts)
                chances, memory = actor(decisions, memory)
            assert action == seen["action_ids"][0, chances.mode.item()]
            seat = trained.players[0]
            np.testing.assert_allclose(policy.memories[0, seat][0], memory[0, seat], atol=1e-6)
            trained.step(action)
        games += played.step(action)[1].sum()
    assert forced


@pytest.fixture(scope="module")
def table():
    """An untrained attention network, and some positions of Holy Roller."""
    torch.manual_seed(0)
    game = tablezoo.load("holy_roller", observation="entities")
    batch = game.batch(32, skip_forced=True)
    for _ in range(30):
        batch.step(batch.actions("scripted"))
    return attention.AttentionNetwork(game), attention.tensors(batch.observations)


@torch.no_grad()
def test_the_order_of_entities_does_not_matter_if_the_targets_follow(table):
    network, seen = table
    turned, ends, first = copy.deepcopy(seen), seen["action_targets"], 0
    for name in network.tables:
        length = seen[name].shape[1]
        turned[name] = seen[name].flip(1)
        inside = (ends >= first) & (ends < first + length)
        turned["action_targets"][inside] = 2 * first + length - 1 - ends[inside]
        first += length
    torch.testing.assert_close(network(turned), network(seen))
    left_behind = turned | {"action_targets": ends}
    assert not torch.allclose(network(left_behind)[0], network(seen)[0], atol=1e-3)


def test_an_action_attends_to_every_present_entity_and_no_other(table):
    network, seen = copy.deepcopy(table)
    for name in network.tables:
        seen[name].requires_grad_()
    network(seen)[0][:, 0].sum().backward()
    for name in network.tables:
        assert torch.equal(seen[name].grad.any(2), seen[name][..., 0] > 0)
