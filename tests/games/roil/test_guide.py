"""What a newcomer is told."""

from tablezoo.engine.runtime.endings import ending_of
from tablezoo.engine.runtime.internals import internals
from tests.games.roil.tables import RoilTable

SMALL = "B-Tower B-Prince B-Queen"
COMPLETE = """
B-Tower B-Prince B-Queen B-King
*-3
*-2
*-1
"""


def told(table, words):
    (action,) = [
        a for a in table.position.legal_actions() if words in table.position.action_name(a)
    ]
    return table.position.view(table.player).explain(action)


def test_a_fate_card_that_can_hit_only_one_s_own_court_warns_of_the_collapse():
    exile = told(RoilTable(SMALL, hand=["Exile"]), "play Exile")
    assert exile.cost == "Exile" and exile.warning == "Only your own court can be hit."
    assert "Your court collapses: it loses all 21 points" in exile.effect


def test_with_a_rival_in_reach_only_the_aim_at_one_s_own_court_warns():
    table = RoilTable(SMALL, "R-Tower R-Prince R-King R-Queen", hand=["Exile"])
    assert told(table, "play Exile").warning == ""
    table.do("play Exile")
    assert told(table, "Blue Queen").warning and not told(table, "Red Queen").warning
    assert "player_1 goes from 30 to 22 points" in told(table, "Red Queen").effect


def test_ending_the_turn_names_the_discards():
    hand = ["Exile", "Duel", "Siege", "Debt", "Flood", "Red King"]
    end = told(RoilTable(SMALL, hand=hand), "end turn")
    assert end.cost == "2 cards" and end.ends_turn and not end.may_end_game


def test_a_row_that_makes_the_court_impossible_to_complete_warns():
    table = RoilTable(SMALL, hand=["Shadow 1"])
    table.do("play Shadow 1")
    place = told(table, "column 1")
    assert "skips 4 ranks" in place.effect and "never be completed" in place.warning


def test_the_question_says_why_a_card_has_to_follow():
    table = RoilTable(hand=["Blue Tower", "Blue Prince", "Blue Queen"])
    table.do("play Blue Tower")
    assert internals(table.position).question().endswith("needs 3 at once, and has 1")


def test_the_ending_names_the_complete_court_and_its_bonus():
    table = RoilTable(COMPLETE, "R-Tower R-Prince R-Queen")
    assert str(told(table, "end turn")).endswith("It ends the game, and you win.")
    table.do("end turn")
    ending = ending_of(table.position, table.events)
    assert ending.reason.startswith("player_0 completed a court.")
    assert ending.parts == (("Cards in court", (36, 21)), ("Complete court", (10, 0)))
