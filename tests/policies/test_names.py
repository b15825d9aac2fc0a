import numpy as np
import pytest

import tablezoo
from tablezoo.play.match import Match
from tablezoo_training import evaluate


class Lowest:
    def __init__(self):
        self.resets = []

    def reset(self, seat, seed):
        self.resets.append((seat, seed))

    def act(self, view):
        return view.legal_actions[0]


class Batched:
    def act(self, view):
        raise AssertionError("act_batch should be used")

    def act_batch(self, observations, masks):
        return masks.argmax(axis=1)


@pytest.fixture
def game():
    return tablezoo.load("lowball")


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("scriptd", "Did you mean 'scripted'"),
        ("scripted:bold", "unknown policy"),
        ("search:0", "needs 1 to"),
        ("search:many", "needs 1 to"),
        ("trained", "no checkpoint ships for lowball"),
        ("runs/absent", "cannot read this checkpoint"),
        ("sb3:absent.zip", "not a readable Stable-Baselines3 zip"),
        ("no_such_module:make", "cannot load the policy no_such_module:make"),
        ("math:pi", "not a function"),
        ("uuid:uuid4", r"takes \(game, seed\)"),
        ("./bots/my_bot.py:Bot", "not its file: my_bot:Bot"),
        (Lowest, "Pass an instance"),
        (3, "is not a policy"),
    ],
)
def test_a_bad_policy_says_what_is_wrong(game, policy, message):
    with pytest.raises(ValueError, match=message):
        tablezoo.policy(policy, game)


def test_a_factory_is_found_in_the_working_folder(game, tmp_path, monkeypatch):
    (tmp_path / "my_bot.py").write_text(
        "class Bot:\n"
        "    def __init__(self, game, seed): self.made_with = game.name, seed\n"
        "    def act(self, view): return view.legal_actions[-1]\n"
    )
    monkeypatch.chdir(tmp_path)
    assert tablezoo.policy("my_bot:Bot", game, seed=5).made_with == ("lowball", 5)


def test_a_policy_refuses_a_state_or_a_view_off_turn(game):
    policy, state = tablezoo.policy("scripted", game), game.new(1)
    with pytest.raises(ValueError, match="acts on a view"):
        policy.act(state)
    with pytest.raises(ValueError, match="seat 1 is not to move"):
        policy.act(state.view(1))


def test_random_follows_its_own_seed_and_tries_every_action(game):
    view = game.new(1).view(0)

    def moves(seed):
        policy = tablezoo.policy("random", game, seed)
        return [policy.act(view) for _ in range(60)]

    assert moves(1) == moves(1) != moves(2)
    assert set(moves(1)) == set(view.legal_actions)


def test_users_policies_play_in_a_batch_and_never_learn_the_deal(game):
    batch, lowest = game.batch(3), Lowest()
    for _ in range(14):
        actions = batch.actions(lowest)
        assert actions.tolist() == batch.masks.argmax(axis=1).tolist()
        assert batch.actions(Batched()).tolist() == actions.tolist()
        batch.step(actions)
    assert [seat for seat, _ in lowest.resets] == [0, 0]
    assert not {seed for _, seed in lowest.resets} & {*batch.seeds, *game.batch(3).seeds}


def test_more_simulations_make_search_stronger(game):
    seeds = np.arange(3000) // 2
    seating = np.array([[0, 1], [1, 0]] * 1500)

    def win_rate(policy):
        finals = Match(game, [policy, "scripted"], seeds, seating).play().states()
        return np.mean([final.win_shares()[row % 2] for row, final in enumerate(finals)])

    assert win_rate("scripted") == 0.5
    assert win_rate("search:128") > win_rate("search:8") + 0.05 > 0.6


class Listener:
    def __init__(self):
        self.heard = []

    def hear(self, lines):
        self.heard += lines

    def act(self, view):
        drawers = {line.split()[0] for line in self.heard if " draws " in line}
        assert drawers == {f"player_{view.seat}"}
        return view.legal_actions[0]


@pytest.mark.parametrize("entries", [1, 2])
def test_one_object_in_several_seats_never_hears_two_seats_secrets(entries):
    against = [Listener()] * entries
    result = evaluate("lowball", "random", against, players=3, seat=0, games=1)
    assert not result.forfeited_games and against[0].heard


def test_a_batched_policy_is_reset_before_its_first_move(game):
    class Seeded(Batched, Lowest):
        pass

    batch, policy = game.batch(2), Seeded()
    batch.step(batch.actions(policy))
    batch.step(batch.actions(policy))
    assert len(policy.resets) == 1


def test_editing_the_legal_actions_leaves_the_view_whole(game):
    view = game.new(1).view(0)
    view.legal_actions.clear()
    assert len(view.action_features) == len(view.legal_actions) == view.mask.sum() > 0
