"""The rulebook's figures, rebuilt from its words."""

from tablezoo.games.roil.rules.steps import Step
from tests.games.roil.tables import RoilTable

BLUE_THREE = "B-Tower B-Queen B-King"


def test_figure_1_a_perfect_court_has_every_rank():
    minors = "\nB/G-5\nG/R-4\nR/Y-3\nY/B-2\nB/G-1"
    perfect = RoilTable("B-King B-Queen B/G-Accord G-Prince G-Tower" + minors)
    perfect.do("end turn")
    assert perfect.position.scores() == [45 + 20, 0]
    two_queens = RoilTable("B-King B-Queen B/G-Accord G-Queen G-Tower" + minors)
    two_queens.do("end turn")
    assert two_queens.position.scores() == [46 + 10, 0]


def test_figure_2_skipped_ranks_cannot_be_slid_in():
    hand = ["Green/Red 4", "Green/Red 3", "Shadow 3", "Green/Red 5", "Blue King"]
    table = RoilTable("B/G-5\nG/R-2\nR/Y-1", hand=hand)
    assert table.places("Green/Red 4") == table.places("Green/Red 3") == []
    assert table.places("Shadow 3") == []
    assert table.places("Green/Red 5") == ["column 2 as green/red"]
    assert table.places("Blue King") == ["column 1"]


def test_figure_3a_a_chain_of_grey_takes_its_first_colour():
    hand = ["Green/Red 5", "Blue/Yellow 3", "Blue/Green 3", "Blue/Yellow 2"]
    table = RoilTable("*-5\n*-4\n*-3", hand=hand)
    assert len(table.places("Blue/Yellow 3")) == 4
    table.lay("Green/Red 5", "column 2 as green/red")
    assert table.places("Blue/Yellow 3") == table.places("Blue/Yellow 2") == []
    assert table.places("Blue/Green 3") == ["column 0 as blue/green", "column 2 as green/blue"]


def test_figure_3_grey_is_free_again_once_disconnected():
    table = RoilTable("*-5 G/R-5\n*-4\n*-3", hand=["Blue/Yellow 3", "Disgrace"])
    assert table.places("Blue/Yellow 3") == []
    table.play("play Disgrace", "Green/Red 5")
    assert len(table.places("Blue/Yellow 3")) == 4


def test_figure_3b_a_grey_2_under_blue_is_blue():
    table = RoilTable("R/G-3 G/B-3\n. *-2", hand=["Blue/Red 1", "Red/Yellow 1"])
    assert table.places("Blue/Red 1") == ["column 2 as blue/red"]
    assert table.places("Red/Yellow 1") == []


def test_figure_4_any_three_connected_cards_start_a_court():
    table = RoilTable(hand=["Blue King", "Blue/Green/Red Accord", "Red Queen", "Yellow Tower"])
    assert table.legal() == ["end turn", "play Blue King", "play Red Queen"]
    table.do("play Blue King")
    assert table.legal() == ["play Blue/Green/Red Accord"]
    table.do("play Blue/Green/Red Accord")
    assert table.legal() == ["column 0 as red/blue", "column 2 as blue/red"]
    table.do("column 2 as blue/red", "play Red Queen")
    assert table.court(0) == ["B-King B/R-Accord R-Queen"]


def test_figure_4_two_cards_and_a_fate_card_start_nothing():
    assert RoilTable(hand=["Blue King", "Blue Queen", "Red/Yellow 1", "Duel"]).legal() == [
        "end turn"
    ]


def test_figure_5a_the_owner_chooses_the_group_that_stays():
    court = "B-Tower B-Queen B-King\nB/G-5\nG/R-4 R/Y-4\nR/B-3"
    table = RoilTable("", court, hand=["Disgrace"])
    table.do("play Disgrace")
    assert (table.player, table.step, len(table.legal())) == (1, Step.KEEP, 2)
    table.choose("Green/Red 4")
    assert table.court(1) == ["G/R-4 R/Y-4", "R/B-3"]
    assert table.hand(1, seen_by=0) == ["Blue King", "Blue Queen", "Blue Tower"]
    assert table.discards() == ["Blue/Green 5", "Disgrace"]


def test_figure_5b_three_cards_that_no_longer_connect_all_return():
    table = RoilTable("", "B-Queen B-King\nB/G-5\nG/R-4", hand=["Disgrace"])
    table.do("play Disgrace")
    assert table.court(1) == []
    assert table.hand(1) == ["Blue King", "Blue Queen", "Green/Red 4"]


def test_figure_6ab_accords_join_major_houses_more_than_once():
    hand = ["Blue/Green/Red Accord", "Green/Red/Yellow Accord", "Green King", "Yellow Queen"]
    table = RoilTable("B-King\nB/G-5\nG/R-4", hand=hand)
    assert table.places("Green King") == table.places("Green/Red/Yellow Accord") == []
    table.lay("Blue/Green/Red Accord", "column 2 as blue/green")
    assert table.legal() == ["play Green King"]
    table.do("play Green King")
    table.lay("Green/Red/Yellow Accord", "column 4 as green/yellow")
    table.do("play Yellow Queen")
    assert table.court(0)[0] == "B-King B/G-Accord G-King G/Y-Accord Y-Queen"


def test_figure_6c_an_accord_never_joins_a_minor_card():
    hand = ["Blue/Green/Red Accord", "Green King", "Blue/Green 5"]
    assert RoilTable("B/R-5 R/G-5 G/Y-5", hand=hand).places(hand[0]) == []
    over_a_minor = RoilTable("B-King\nB/R-5 R/G-5", hand=hand)
    assert over_a_minor.places(hand[0]) == ["column 0 as green/blue"]
    under_an_accord = RoilTable("B-King B/R-Accord R-King", hand=["Shadow 5"])
    assert under_an_accord.places("Shadow 5") == ["column 1", "column 3"]


def test_figure_6d_an_accord_lies_between_exactly_two_cards():
    accords = ["Blue/Green/Red Accord", "Blue/Red/Yellow Accord"]
    assert RoilTable(BLUE_THREE, hand=[*accords, "Blue/Green 5"]).places(accords[0]) == []
    gap = RoilTable("B-King . R-King\nB/G-5 . R/Y-5\nG/B-4 B/Y-4 Y/R-4", hand=accords)
    assert gap.places(accords[0]) == ["column 2 as blue/red"]
    gap.lay(accords[0], "column 2 as blue/red")
    assert gap.step == Step.TURN


def test_figure_7a_a_shadow_prince_stands_in_for_the_blue_one():
    table = RoilTable(BLUE_THREE, hand=["Shadow Prince", "Red King", "Red/Yellow 5", "Blue/Red 5"])
    table.lay("Shadow Prince", "column 4")
    assert table.places("Red King") == table.places("Red/Yellow 5") == []
    assert "column 4 as blue/red" in table.places("Blue/Red 5")
    assert table.state.courts[0].royals == 4


def test_figure_7b_a_shadow_3_steals_a_2_and_is_discarded():
    table = RoilTable("", "B/G-4\nG/B-3 B/Y-3\n. Y/R-2", hand=["Shadow 3", "Shadow 2"])
    assert "steal with Shadow 2" not in table.legal()
    table.do("steal with Shadow 3")
    assert table.hand(0, seen_by=1) == ["Red/Yellow 2"]
    assert table.discards() == ["Shadow 3"]
    assert table.court(1) == ["B/G-4", "G/B-3 B/Y-3"]


def test_figure_7c_two_shadows_each_act_as_one_colour():
    hand = ["Green/Red 2", "Blue/Red 2", "Blue Queen", "Green Queen"]
    table = RoilTable("B-King *-Prince\nB/G-4\n*-3", hand=hand)
    assert table.places("Green/Red 2") == ["column 1 as green/red"]
    assert table.places("Blue/Red 2") == table.places("Green Queen") == []
    assert table.places("Blue Queen") == ["column 0", "column 3"]


def test_the_yellow_green_3_aligns_with_three_neighbours():
    hand = ["Green/Yellow 3", "Red/Yellow 3", "Blue/Green 3", "Shadow 3"]
    court = """
        B/Y-3 .     G/R-3 R/B-3
        Y/G-2 G/B-2 .     B/Y-2
        .     B/R-1 R/Y-1 Y/G-1
    """
    table = RoilTable(court, hand=hand)
    in_the_gap = {name: [p for p in table.places(name) if "column 2" in p] for name in hand}
    assert in_the_gap == {name: [] for name in hand} | {hand[0]: ["column 2 as yellow/green"]}


def test_figure_9_grey_halves_that_touch_both_turn_red():
    hand = ["Red/Yellow 5", "Blue/Red 3", "Blue/Green 3"]
    table = RoilTable("P-King\nP/*-5\n*/P-3", hand=hand, expansion=True)
    assert table.places("Blue/Green 3") == ["column 0 as blue/green", "column 0 as green/blue"]
    table.lay("Red/Yellow 5", "column 2 as red/yellow")
    assert table.places("Blue/Green 3") == []
    assert table.places("Blue/Red 3") == ["column 0 as blue/red"]


def test_figure_10a_the_blind_duke_joins_any_house_by_his_grey_side():
    table = RoilTable(BLUE_THREE, hand=["Blind Duke", "Assassin", "Blue Prince"], expansion=True)
    assert table.places("Blind Duke") == ["column 0 as orange/grey", "column 4 as grey/orange"]
    table.lay("Blind Duke", "column 4 as grey/orange")
    assert (table.state.courts[0].points, table.state.courts[0].royals) == (33, 4)
    assert table.places("Blue Prince") == ["column 0"]
    table.play("play Assassin", "Blind Duke")
    table.nobody_answers()
    assert table.court(0) == [BLUE_THREE]


def test_figure_10b_the_dukes_follower_fixes_the_row_under_the_queen():
    hand = ["Blue/Red 4", "Blue/Yellow 3"]
    table = RoilTable("B-Queen B-King */O-Duke\n. . O/*-3", hand=hand, expansion=True)
    assert table.places("Blue/Red 4") == []
    assert table.places("Blue/Yellow 3")[0] == "column 1 as blue/yellow"


def test_figure_10c_grey_next_to_the_followers_turns_orange():
    hand = ["Shadow 3", "Shadow 2", "Blue/Red 3", "Orange/Grey 3"]
    table = RoilTable("B-King */O-Duke\n. O/*-3\n. */O-2", hand=hand, expansion=True)
    table.lay("Shadow 3", "column 3")
    assert "column 4 as blue/red" in table.places("Blue/Red 3")
    table.lay("Shadow 2", "column 3")
    assert table.places("Blue/Red 3") == []
    assert "column 4 as orange/grey" in table.places("Orange/Grey 3")


def test_figure_12_an_aegis_saves_the_green_prince():
    court = "G-Prince G-King\nG/R-5"
    table = RoilTable("", court, hand=["Duel"], others={1: ["Aegis"]}, expansion=True)
    table.do("play Duel")
    assert (table.player, table.legal()) == (1, ["pass", "shield own court"])
    table.do("shield own court")
    assert table.court(1) == court.splitlines()
    assert (table.discards(), table.step) == (["Aegis", "Duel"], Step.TURN)


def test_figure_14_a_grey_2_in_another_court_shuts_out_3_4_and_5():
    minors = ["Blue/Red 3", "Blue/Red 4", "Blue/Red 5", "Blue/Red 2"]
    setting = {"hand": ["Orange/Grey 2"], "others": {1: minors}, "expansion": True}
    assert RoilTable("", BLUE_THREE, **setting).legal() == ["end turn"]
    table = RoilTable("", BLUE_THREE, house_rule=True, **setting)
    table.do("play Orange/Grey 2", "lay in the court of player_1", "column 1 as grey/orange")
    table.do("end turn")
    assert [bool(table.places(name)) for name in minors] == [False, False, False, True]
