import copy
import pickle

import numpy as np
import pytest

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo_training import evaluate
from tests.variants import GAMES, VARIANTS

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python import rl_environment  # noqa: E402
from open_spiel.python.algorithms import ismcts, mcts  # noqa: E402

import open_spiel_search  # noqa: E402
from tablezoo.adapters.ismcts import Search  # noqa: E402
from tablezoo.adapters.open_spiel import OpenSpielGame, register_games  # noqa: E402

register_games()


def dealt(game, seed):
    state = game.new_initial_state()
    for byte in seed.to_bytes(4):
        state.apply_action(byte)
    return state


@pytest.mark.parametrize("name", GAMES)
def test_open_spiels_own_check_passes(name):
    game = pyspiel.load_game(f"tablezoo_{name.replace('-', '_')}(max_steps=25)")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_a_games_string_loads_the_same_options(name, options):
    ours = tablezoo.load(name, **options)
    again = pyspiel.load_game(str(OpenSpielGame(ours)))
    assert again.num_players() == ours.players
    assert internals(again.game).rules_key == internals(ours).rules_key


def test_the_chance_nodes_spell_the_seed_of_the_same_game():
    state = dealt(pyspiel.load_game("tablezoo_lowball", {"players": 3}), 70_000)
    ours = tablezoo.load("lowball", players=3).new(70_000)
    while not state.is_terminal():
        seat, action = state.current_player(), state.legal_actions()[-1]
        assert (seat, state.legal_actions()) == (ours.player, ours.legal_actions())
        assert np.array_equal(state.observation_tensor(seat), ours.observe(seat))
        assert state.observation_string(seat) == ours.text(seat)
        assert state.action_to_string(action) == ours.action_name(action)
        state.apply_action(action)
        ours.apply(action)
    assert state.returns() == ours.returns()


def test_a_resample_keeps_the_seats_view_and_drops_the_seed():
    state = dealt(pyspiel.load_game("tablezoo_lowball"), 5)
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    worlds = [state.resample_from_infostate(0, sampler) for _ in range(5)]
    assert {world.observation_string(0) for world in worlds} == {state.observation_string(0)}
    assert len({world.observation_string(1) for world in worlds}) > 1
    assert worlds[0].history() == []


def test_the_stock_search_and_the_rl_environment_run():
    game, random = pyspiel.load_game("tablezoo_lowball"), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(random_state=random)
    bot = ismcts.ISMCTSBot(game, evaluator, 1.0, 20, use_observation_string=True)
    state = dealt(game, 1)
    assert bot.step(state) in state.legal_actions()

    env = rl_environment.Environment(game)
    step = env.reset()
    while not step.last():
        seen = step.observations
        step = env.step([seen["legal_actions"][seen["current_player"]][0]])
    assert sum(step.rewards) == 0 and env.get_state.position.steps == 12


def test_its_search_beats_random_play_in_our_arena():
    game = tablezoo.load("lowball")
    result = evaluate(game, Search(game, simulations=20), "random", games=40, workers=1)
    assert result.forfeits == 0 and result.win_rate_interval[0] > 0.5


def test_its_search_is_seeded_and_can_be_named_and_copied():
    game = tablezoo.load("lowball", players=3)
    views = [game.new(seed).view(0) for seed in range(6)]
    search = Search(game, seed=3, simulations=6, rollouts="random")
    twins = [copy.deepcopy(search), pickle.loads(pickle.dumps(search))]
    moves = [[policy.act(view) for view in views] for policy in (search, *twins)]
    assert moves[0] == moves[1] == moves[2]
    named = tablezoo.policy("tablezoo.adapters.ismcts:Search", game)
    assert named.act(views[0]) in views[0].legal_actions


def test_the_example_runs(capsys):
    open_spiel_search.main(["--game", "lowball", "--games", "2", "--search", "search:16"])
    assert "search:16 against ismcts" in capsys.readouterr().out


def test_a_game_pickles_and_says_that_it_has_no_information_state():
    game = pickle.loads(pickle.dumps(pyspiel.load_game("tablezoo_lowball(players=3)")))
    assert str(game) == "tablezoo_lowball(players=3)"
    with pytest.raises(ValueError, match="Use observation_tensor"):
        dealt(game, 0).information_state_string(0)


def test_players_cannot_contradict_the_factions():
    three = "tablezoo_root(factions=marquise+eyrie+alliance"
    with pytest.raises(ValueError, match="players=2 contradicts factions"):
        pyspiel.load_game(f"{three},players=2)")
    assert pyspiel.load_game(f"{three},players=3)").num_players() == 3
    kind = pyspiel.load_game(f"{three})").get_type()
    assert (kind.min_num_players, kind.max_num_players) == (1, 6)
