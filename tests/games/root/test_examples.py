"""The worked examples of the Riverfolk booklet."""

import pytest

from tests.games.root.tables import MM, RABBIT, empty_table, reach_thirty


def test_four_acolytes_convert_a_warrior_and_then_crusade_with_him():
    table = empty_table("cult,marquise")
    table.set_outcast("rabbit")
    table.acolytes(4)
    table.put(5, marquise=1)
    table.put(2, marquise=1)
    table.only("cult", "birdsong")
    table.do("convert in 5")
    assert (table.at(5), table.state.cult.acolytes) == ({"cult": 1}, 2)
    table.rolls += [2, 0]
    table.do("move 5 to 2", "battle in 2")
    assert table.over
    assert (table.at(5), table.at(2), table.state.cult.acolytes) == ({}, {"cult": 1}, 0)


@pytest.mark.parametrize("hired", [True, False])
def test_the_eyrie_hire_mercenaries_for_three_warriors_and_can_build_a_roost(hired):
    table = empty_table("eyrie,marquise,riverfolk")
    table.lead("despot")
    table.set_prices(2, 2, 3)
    table.put(1, roost=1, eyrie=1)
    table.put(5, eyrie=1, marquise=2, riverfolk=2)
    table.trade_posts(5)
    table.give("eyrie", RABBIT)
    table.begin("eyrie", "turn")
    if hired:
        table.do("buy Mercenaries")
        assert (table.box("payments"), table.supply("eyrie")) == ({"eyrie": 3}, 15)
        assert table.offers("buy") == {"Riverboats"}, "the trade post allows a second service"
    table.do("pass", "decree rabbit build", f"add {RABBIT}", "move 1 to 9")
    assert table.offers("build roost in") == ({5, 9} if hired else set())
    if hired:
        table.do("build roost in 5", "resolve rabbit")
    assert table.where("roost") == {1: 1, 9: 1} | ({5: 1} if hired else {})


def test_a_trade_post_where_the_marquise_rules_takes_two_of_her_funds():
    table = empty_table("riverfolk,marquise,eyrie")
    table.put(8, marquise=2)
    table.funds(marquise=1, eyrie=2, riverfolk=2)
    table.only("riverfolk")
    assert not table.offers("establish trade post in")
    table.funds(marquise=1)
    table.carry_on()
    table.do("establish trade post in 8")
    assert table.at(8) == {"marquise": 2, "riverfolk": 1, "trade_post": 1}
    assert (table.points("riverfolk"), table.box("funds")) == (2, {"eyrie": 2, "riverfolk": 2})
    assert table.supply("marquise") == 23


def test_a_campaigns_third_game_starts_with_two_chosen_cards_against_six_points():
    table = empty_table(f"eyrie,{MM}", campaign=True)
    for card, passed_over in (("Brutal Tactics", "Cobbler"), ("Command Warren", "Tax Collector")):
        table.crafted("eyrie", card, passed_over)
        reach_thirty(table, "eyrie")
        assert table.offers("keep") == {card, passed_over}
        table.do(f"keep {card}")
    assert (table.play_area("eyrie"), table.points(MM)) == (["Brutal Tactics", "Command Warren"], 6)
