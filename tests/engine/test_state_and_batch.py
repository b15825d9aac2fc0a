import copy
import pickle

import numpy as np
import pytest

import tablezoo


@pytest.fixture
def game():
    return tablezoo.load("lowball", players=3)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("rool", {}, "unknown game 'rool'. Did you mean .*Choose from: holy_roller, roil"),
        ("lowball", {"player": 3}, "no option 'player'. Did you mean 'players'"),
        ("lowball", {"players": 9}, "players: .*less than or equal to 4"),
        ("lowball", {"players": True}, "players takes a number"),
        ("lowball", {"reward": "dense"}, "'shaped' or 'score'"),
        ("lowball", {"cards": 3}, "takes a card set's path or name"),
        ("lowball", {"cards": "absent.toml"}, "absent.toml: cannot read"),
    ],
)
def test_bad_names_and_options_say_what_is_valid(name, options, message):
    with pytest.raises(ValueError, match=message):
        tablezoo.load(name, **options)


@pytest.mark.parametrize("action", [7, -1, 2**70, 1.0, "bid Penny", None])
def test_an_illegal_action_lists_the_legal_ones_and_changes_nothing(game, action):
    state = game.new(1)
    before = state.to_bytes()
    with pytest.raises(ValueError, match=r"illegal for player_0. Legal actions: 0 \(bid Penny\)"):
        state.apply(action)
    assert state.to_bytes() == before


def test_an_illegal_action_can_forfeit_instead(game):
    state = game.with_options(on_illegal="forfeit").new(1)
    with pytest.warns(UserWarning, match="mask"):
        state.apply(7)
    assert state.done and not state.truncated and state.returns() == [-1, 0.5, 0.5]
    assert "player_0 forfeits" in state.text()
    with pytest.raises(ValueError, match="game is over"):
        state.apply(0)


@pytest.mark.parametrize("seed", [-1, 1.5, "1"])
def test_a_bad_seed_is_refused(game, seed):
    with pytest.raises(ValueError, match="a seed is a whole number"):
        game.new(seed)


def test_huge_seeds_and_no_seed_deal_games(game):
    assert game.new(2**80).to_bytes() == game.new(2**80).to_bytes() != game.new(0).to_bytes()
    assert game.new().to_bytes() != game.new().to_bytes()


def test_damaged_or_foreign_bytes_are_refused(game):
    data = game.new(1).to_bytes()
    other = tablezoo.load("lowball", players=2).new(1).to_bytes()
    for wrong in (b"", data[:-1], bytes([data[0] ^ 1]) + data[1:], other):
        with pytest.raises(ValueError, match="not a position of"):
            game.from_bytes(wrong)


def test_a_view_holds_nothing_of_the_true_state(game):
    state = game.new(1)
    twin = state.resample(0, seed=5)
    assert twin.text() != state.text()
    assert pickle.dumps(state.view(0)) == pickle.dumps(twin.view(0))
    view = state.view(0)
    assert view.text == state.text(0) == view.sample(3).text(0)
    assert np.flatnonzero(view.mask).tolist() == view.legal_actions == state.legal_actions()
    assert view.action_features.shape == (len(view.legal_actions), game.feature_layout.size)
    assert state.view(1).legal_actions == [] and not state.view(1).mask.any()
    with pytest.raises(ValueError, match="a seat is a number from 0 to 2"):
        state.view(3)


def test_the_layout_names_every_number(game):
    observation = game.new(1).observe(0)
    assert sum(part.size for part in game.layout.split(observation).values()) == len(observation)
    assert observation[game.layout["hand"]].sum() == pytest.approx(1)


def test_a_batch_restarts_finished_games_and_keeps_how_they_ended(game):
    batch = game.batch(4, seed=3)
    first_seeds = batch.seeds.copy()
    for _ in range(18):
        movers = batch.players.copy()
        rewards, terminated, truncated = batch.step(batch.actions("random"))
    assert terminated.all() and not truncated.any()
    for slot in range(4):
        final = batch.final_state(slot)
        assert rewards[slot].tolist() == final.returns()
        assert np.array_equal(batch.final_observations[slot], final.observe(movers[slot]))
        assert batch.state(slot).to_bytes() == game.new(batch.seeds[slot]).to_bytes()
    neighbours = game.batch(4, seed=4).seeds
    assert len({*first_seeds, *batch.seeds, *neighbours}) == 12


def test_without_autoreset_a_finished_game_stays_and_pays_once(game):
    batch = game.batch(2, autoreset=False)
    total = sum(batch.step(batch.actions("scripted"))[0].copy() for _ in range(25))
    assert total.tolist() == [batch.state(slot).returns() for slot in range(2)]
    assert (batch.players == -1).all() and not batch.masks.any()


def test_one_illegal_action_leaves_the_whole_batch_unchanged(game):
    batch = game.batch(3)
    actions = batch.actions("random")
    actions[2] = 7
    with pytest.raises(ValueError, match="game 2: action 7 is illegal"):
        batch.step(actions)
    with pytest.raises(ValueError, match="expected 3 integer actions"):
        batch.step([0.0, 1.0, 2.0])
    assert [batch.state(slot).steps for slot in range(3)] == [0, 0, 0]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copied_batch_plays_on_alike(game, clone):
    batch = game.batch(3, threads=2)
    batch.step(batch.actions("random"))
    twin = clone(batch)
    for _ in range(30):
        batch.step(batch.actions("random"))
        twin.step(twin.actions("random"))
    assert np.array_equal(batch.observations, twin.observations)


def test_a_game_can_be_registered_only_once():
    tablezoo.register("lowball", "lowball:SPEC")
    with pytest.raises(ValueError, match="already called 'roil'"):
        tablezoo.register("roil", "lowball:SPEC")
