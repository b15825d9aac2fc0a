"""The turn, the end of a hand, and the rulings that no figure shows."""

import pytest

import tablezoo
from tablezoo.engine import kit
from tablezoo.games.roil.rules.state import discard
from tablezoo.games.roil.rules.steps import Step
from tablezoo.testing import Table
from tests.games.roil.tables import RoilTable

ROYALS = "B-Tower B-Prince B-Queen B-King"
COMPLETE = ROYALS + "\nB/G-3\nG/R-2\nR/Y-1"


def test_five_are_dealt_three_drawn_and_the_hand_is_discarded_to_five():
    table = Table(tablezoo.load("roil", players=3))
    assert [hand.size for hand in table.state.hands] == [8, 5, 5, 0, 0, 0]
    table.do("end turn")
    for _ in range(3):
        assert (table.player, table.step) == (0, Step.DISCARD)
        table.do(table.legal()[0])
    assert (table.player, [hand.size for hand in table.state.hands][:3]) == (1, [5, 8, 5])


def test_a_new_court_is_offered_only_cards_and_ways_that_a_third_card_can_follow():
    table = RoilTable(hand=["Blue/Green 5", "Green/Red 4", "Red/Yellow 3", "Blue/Yellow 1"])
    table.do("play Green/Red 4", "column 1 as green/red")
    assert table.legal() == ["play Red/Yellow 3", "play Blue/Green 5"]
    table = RoilTable(hand=["Blue King", "Blue/Green 5", "Green/Red 4"])
    assert table.places("Blue/Green 5") == ["column 1 as blue/green"]


def test_a_grey_region_cannot_carry_two_colours_round_a_corner():
    table = RoilTable("*-3\n*-2\n*-1 */P-1", hand=["Blue/Red 2", "Orange/Grey 2"], expansion=True)
    assert table.places("Blue/Red 2") == ["column 0 as blue/red", "column 0 as red/blue"]
    assert {"column 2 as orange/grey", "column 2 as grey/orange"} < {*table.places("Orange/Grey 2")}


def test_an_accord_that_loses_a_neighbour_returns_before_groups_are_counted():
    table = RoilTable("", "B-Queen B-Prince B/G-Accord G-King", hand=["Regicide"])
    table.do("play Regicide")
    assert table.court(1) == []
    assert table.hand(1) == ["Blue Prince", "Blue Queen", "Blue/Green/Red Accord"]


def test_an_emptied_outer_row_loses_its_rank():
    table = RoilTable(ROYALS + "\nB/G-1", hand=["Fever", "Blue/Red 5"])
    assert table.places("Blue/Red 5") == []
    table.do("play Fever")
    assert len(table.places("Blue/Red 5")) == 4


def test_a_fate_card_needs_a_target():
    assert RoilTable("", ROYALS, hand=["Flood", "Siege"]).legal() == ["end turn", "play Siege"]


def test_only_plain_shadows_steal_and_neither_accords_nor_their_own_cards():
    hand = ["Shadow Tower", "Purple/Grey 5", "Blind Duke"]
    table = RoilTable("B/G-1 G/R-1 R/Y-1", "B-Tower B/G-Accord G-Tower", hand=hand, expansion=True)
    assert not [name for name in table.legal() if name.startswith("steal")]


def test_an_expansion_shadow_takes_the_place_and_rank_of_its_prey_and_scores_nothing():
    table = RoilTable("", ROYALS, hand=["Shadow King", "Siege", "Regicide"], expansion=True)
    table.play("steal with Shadow King", "Blue Tower")
    assert table.court(1) == ["*-King B-Prince B-Queen B-King"]
    assert (table.position.scores(), table.discards()) == ([0, 24], [])
    table.do("play Siege")
    table.nobody_answers()
    assert table.discards() == ["Shadow King", "Siege"]


def test_steals_compare_printed_ranks():
    hand = ["Shadow 5", "Shadow 4", "Shadow Tower"]
    table = RoilTable("", ROYALS + "\nB/G-1", hand=hand, expansion=True)
    table.do("steal with Shadow 5")
    assert [name for name in table.legal() if "steal" in name] == ["steal with Shadow Tower"]


def test_a_replacement_may_not_join_two_colours():
    table = RoilTable("", ROYALS + "\nB/G-3\nG/R-2\nR/Y-1", hand=["Shadow 4"], expansion=True)
    table.do("steal with Shadow 4")
    assert table.hand(0) == ["Red/Yellow 1"]
    # The Shadow 1 has its red from the 2 alone, so a Shadow may stand there after all.
    table = RoilTable("", ROYALS + "\nB/R-2\n*-1", hand=["Shadow 4"], expansion=True)
    table.play("steal with Shadow 4", "Blue/Red 2")
    assert table.court(1)[1:] == ["*-4", "*-1"]


@pytest.mark.parametrize(
    "court",
    [
        "B-Tower B-Prince B-Queen\nB/G-3\nG/R-2\nR/Y-1",
        ROYALS + "\nB/G-4\nG/R-3\nR/Y-2",
        ROYALS + "\nB/G-2\nG/R-1",
        "B-Tower B-Prince B/G-Accord G-King\nB/G-3\nG/R-2\nR/Y-1",
    ],
)
def test_these_courts_are_not_complete(court):
    table = RoilTable(court)
    table.do("end turn")
    assert table.player == 1


def test_every_complete_court_earns_the_bonus_and_the_highest_total_wins():
    rival = "G-King *-King G-Queen *-Queen\nG/B-5\nB/R-4\nR/G-1"
    table = RoilTable(COMPLETE, rival, "R-Tower R-Queen R-King")
    assert not table.position.done
    table.do("end turn")
    assert table.position.scores() == [46, 54, 23]
    assert table.position.returns() == [-0.5, 1, -0.5]


def test_a_tie_shares_the_win():
    table = RoilTable(COMPLETE, "G-Tower G-Prince G-Queen G-King\nG/R-3\nR/B-2\nB/Y-1", "")
    table.do("end turn")
    assert table.position.returns() == [0.5, 0.5, -1]


def test_points_carry_over_and_the_first_seat_rotates():
    table = RoilTable(COMPLETE, "R-Tower R-Queen R-King", hands=2)
    table.do("end turn")
    table.check()
    assert (table.position.done, table.player, table.position.scores()) == (False, 1, [46, 23])
    assert (table.court(0), table.state.deck.size) == ([], 70 - 13)


@pytest.mark.parametrize("reshuffles", [3, 4])
def test_the_hand_ends_without_a_bonus_when_the_pile_runs_out_after_four_reshuffles(reshuffles):
    table = RoilTable("", ROYALS)
    table.state.reshuffles = reshuffles
    while table.state.deck.size:
        discard(table.state, kit.take_top(table.state.deck))
    table.do("end turn")
    table.check()
    assert (table.position.done, table.state.reshuffles) == (reshuffles == 4, 4)
    assert table.position.scores() == [0, 30]


def test_the_house_rule_is_for_grey_cards_and_existing_courts():
    hand = ["Shadow 1", "Blue/Red 5"]
    table = RoilTable("R-Tower R-Queen R-King", ROYALS, "", hand=hand, house_rule=True)
    table.lay("Blue/Red 5", "column 1 as red/blue")
    table.do("play Shadow 1")
    assert table.legal() == ["lay in own court", "lay in the court of player_1"]


def test_a_resample_leaves_the_builder_a_way_to_finish():
    table = RoilTable(hand=["Blue King", "Blue/Green/Red Accord", "Red Queen"])
    table.do("play Blue King", "play Blue/Green/Red Accord", "column 2 as blue/red")
    followers = set()
    for seed in range(30):
        twin = table.position.resample(1, seed)
        followers |= {twin.action_name(action).split()[1] for action in twin.legal_actions()}
        assert twin.legal_actions()
    assert followers == {"Red", "Shadow"}


def test_the_text_shows_the_grid_and_only_the_cards_that_a_seat_knows():
    table = RoilTable("B-King *-Prince\nB/G-4", hand=["Flood"], others={1: ["Red King"]})
    text = table.position.text(0)
    assert [line.split() for line in text.splitlines()[3:5]] == [
        ["Royal", "B", "King", "b", "Prince"],
        ["4", "B/G", "4", "."],
    ]
    assert "Flood (Fate: discards one 2 card from any court)" in text
    assert "Red King" not in text and "Red King" in table.position.text(1)
