"""The script's judgement, the features, and the balance of the bundled cards."""

import numpy as np
import pytest

import tablezoo
from tablezoo.testing.soak import soak
from tests.games.quest_for_colors.tables import pair_table, quest_table


def win_rate(games, randomness=0.0, **options):
    game = tablezoo.load("quest_for_colors", **options)
    finals = soak(game, games, seed=7, randomness=randomness, checked=False)
    assert not any(final.truncated for final in finals)
    return np.mean([final.returns()[0] for final in finals])


@pytest.mark.parametrize("heroes", [{"hero": "alec"}, {"hero": "mia"}, {"players": 2}], ids=str)
def test_balance(heroes):
    easy, medium, expert = (
        win_rate(500, difficulty=difficulty, **heroes)
        for difficulty in ("easy", "medium", "expert")
    )
    assert 0.3 < medium < 0.65
    assert easy > medium > expert
    assert win_rate(500, randomness=1.0, **heroes) < 0.02


def test_the_kingdoms_get_harder_in_order():
    finals = soak(tablezoo.load("quest_for_colors", difficulty="expert"), 2000, 7, 0, checked=False)
    fragments = np.array([final.scores()[0] for final in finals])
    fatal = [np.mean(fragments[fragments >= kingdom] == kingdom) for kingdom in range(4)]
    assert fatal == sorted(fatal)


def scripted_move(table):
    table.moves()
    return table.scripted()


def test_it_goes_back_for_the_nine_once_it_has_the_key():
    assert quest_table("0 9 / 7", at="7").scripted() == "explore"
    assert quest_table("0 9 / 6", at="6", items=["Rose Key"]).scripted() == "skip exploring"


def test_it_takes_the_cheaper_route():
    table = quest_table("0 10 / 7 9", items=["Rose Key"])
    assert scripted_move(table) == "move down"


def test_it_heals_only_when_the_objective_would_kill_it():
    for hearts, move in ((2, "move down"), (10, "move right")):
        table = quest_table("0 Ace / 8 / 2 / 9", cleared=True, hearts=hearts)
        assert scripted_move(table) == move


def test_it_puts_a_ladder_below():
    table = quest_table(top=["4", "2"])
    table.do("explore")
    assert table.scripted() == "place Cherry Orchard right"


def test_it_follows_its_ally():
    table = pair_table("0 7 / 2")
    table.go("move right")
    assert table.scripted() == "move right"


def test_it_fetches_a_fallen_ally_and_shares_its_hearts():
    table = pair_table("0 7 / 8", at=("0", "7"), hearts=(7, 0))
    assert scripted_move(table) == "move right"
    table.do("move right")
    assert scripted_move(table) == "give 3 Hearts"


def test_it_does_not_wait_on_an_ace_that_is_still_closed():
    table = pair_table("0 Ace / 9", kingdom="diamonds", at="Ace", items=["Prism"])
    assert scripted_move(table) == "leave play for 0"


def test_the_plan_sees_loot_beyond_the_next_card():
    table = quest_table("0 Ace / 7 / Queen / 2 / 9", cleared=True)
    assert scripted_move(table) == "move right"
    features = table.game.feature_layout.split(table.position.view(0).action_features)
    assert table.legal()[features["plan"].argmax()] == "move down"
    assert features["loss"].tolist() == [2 / 4, 1 / 4, 1 / 4]
