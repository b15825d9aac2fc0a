"""The scripted player's judgement, what features say, and the balance of the game."""

import numpy as np
import pytest

import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.roil.agents.summary import Summary, summarise
from tablezoo.games.roil.rules.state import COLUMNS
from tablezoo.play.match import Match
from tablezoo.testing.soak import soak
from tests.games.roil.tables import RoilTable

ALL_BUT_THE_1 = "B-Tower B-Prince B-Queen B-King\nB/G-3\nG/R-2"


def test_it_lays_rows_in_order_and_never_shuts_out_completion():
    table = RoilTable("B-Tower B-Queen B-King", hand=["Blue/Red 1", "Blue/Red 3", "Blue/Green 5"])
    assert table.scripted() == "play Blue/Green 5"
    assert RoilTable("B-Tower B-Queen B-King", hand=["Blue/Red 1"]).scripted() == "end turn"


def test_it_turns_a_card_so_that_the_next_one_fits():
    table = RoilTable("B/G-4 G/R-4 R/Y-4", hand=["Blue/Green 5", "Green King"])
    table.do("play Blue/Green 5")
    assert table.scripted() == "column 1 as green/blue"


def test_it_completes_its_court_only_to_win():
    assert RoilTable(ALL_BUT_THE_1, hand=["Red/Yellow 1"]).scripted() == "play Red/Yellow 1"
    richer = "G-Tower G-Prince G-Queen G-King *-King *-Queen\nG/R-5"
    assert RoilTable(ALL_BUT_THE_1, richer, hand=["Red/Yellow 1"]).scripted() == "end turn"


def test_it_strikes_the_card_that_holds_a_court_together():
    table = RoilTable("", "G-Tower G-King *-Queen\nG/R-5 . G/B-5\nR/Y-4\nY/B-3", hand=["Disgrace"])
    table.do(table.scripted())
    assert table.scripted().startswith("strike Green/Red 5")


def test_features_see_a_win_several_cards_ahead():
    court = "B-Tower B-Prince B-Queen B-King\nB/G-3"
    table = RoilTable(court, hand=["Green/Red 2", "Red/Yellow 1"])
    view = table.position.view(0)
    column = view.action_features[:, table.game.feature_layout["plan_completes"]].ravel()
    assert dict(zip(table.legal(), column, strict=True)) == {"end turn": 0, "play Green/Red 2": 1}


def test_a_plan_that_runs_far_to_the_left_stays_on_the_grid():
    hand = [f"Shadow {rank}" for rank in ("Tower", "Prince", "Queen", "King")]
    table = RoilTable("B-King\nB/G-5\nG/R-4", hand=[*hand, "Blue Tower", "Blue Queen"])
    out = kit.scratch(Summary)
    table.run(summarise, table.state, table.cards, 0, out)
    assert (out.plan_points, out.plan_missing) == (1, pytest.approx(1 / 7))


@pytest.mark.parametrize(
    "options", [{"players": 2}, {"players": 4}, {"players": 6, "expansion": True}], ids=str
)
def test_most_hands_are_completed_and_no_seat_is_favoured(options):
    game = tablezoo.load("roil", **options)
    finals = soak(game, 1000, seed=7, randomness=0, checked=False)
    states = [internals(final).scene.state for final in finals]
    assert np.mean([any(state.banked) for state in states]) >= 0.7
    assert np.mean([final.win_shares() for final in finals], axis=0).max() <= 1.3 / game.players
    assert max(state.widest for state in states) < COLUMNS


@pytest.mark.parametrize("seat", [0, 1])
def test_it_beats_a_random_player(seat):
    randomness = [float(other != seat) for other in range(2)]
    finals = soak(tablezoo.load("roil"), 500, seed=7, randomness=randomness, checked=False)
    assert np.mean([final.win_shares()[seat] for final in finals]) >= 0.9


@pytest.mark.parametrize(
    ("options", "games"), [({}, 30), ({"players": 6, "expansion": True}, 3)], ids=str
)
def test_search_does_not_reach_the_widest_court(options, games):
    game = tablezoo.load("roil", **options)
    seating = np.zeros((games, game.players), int)
    finals = Match(game, ["search:16"], np.arange(games), seating).play().states()
    assert max(internals(final).scene.state.widest for final in finals) < COLUMNS
