"""The Marquise de Cat (R7)."""

import pytest

from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import BIRD, BIRDS, FOX, MOUSE, RABBIT, empty_table, new_table

SITES = (2, 2, 5, 5, 7, 7)


def with_buildings(building, count):
    table = empty_table()
    for clearing in SITES[:count]:
        table.put(clearing, **{building: 1})
    return table


def test_r7_1_she_has_25_warriors_8_wood_and_6_of_each_building():
    table = with_buildings("sawmill", 6)
    assert table.supply("marquise") == 25
    table.put(1, marquise=25, recruiter=1, wood=8)
    table.put(9, workshop=1)
    table.give("marquise", BIRD)
    table.only("marquise")
    assert table.offers("build") == {"workshop in 9", "recruiter in 9"}
    assert "recruit" not in table.legal() and not table.offers("overwork")


def test_r7_1_only_workshops_craft():
    table = empty_table()
    table.put(8, sawmill=1, recruiter=1)
    table.put(2, workshop=1)
    table.give("marquise", "Anvil", "Sappers")
    table.only("marquise")
    assert table.offers("craft") == {"Sappers"}


def test_r7_2_she_garrisons_all_but_the_facing_corner_and_builds_around_the_keep():
    table = new_table()
    assert table.offers("start in") == {1, 2, 3, 4}
    table.do("start in 4")
    assert table.where("keep") == {4: 1}
    assert table.where("marquise") == {number: 1 for number in range(1, 13) if number != 2}
    assert table.offers("build sawmill in") == {4, 8, 9, 12}
    table.do("build sawmill in 12")
    assert table.offers("build workshop in") == {4, 8, 9}
    table.do("build workshop in 8", "build recruiter in 8")
    assert table.at(8) == {"marquise": 1, "workshop": 1, "recruiter": 1}
    assert table.points("marquise") == 0


def test_r7_3_others_may_move_in_on_the_keep_but_place_nothing_until_it_falls():
    table = empty_table()
    table.put(1, keep=1)
    table.put(5, eyrie=2)
    table.lead("despot")
    table.only("eyrie")
    table.do("move 5 to 1", "move 1")
    assert (table.at(1), table.where("roost")) == ({"eyrie": 1, "keep": 1}, {5: 1})
    table.battle("eyrie", "marquise", 1, rolls=[0, 0])
    table.only("eyrie")
    table.do("move 5 to 2")
    assert table.offers("build roost in") == {1, 2}
    table.only("marquise", "birdsong")
    assert table.where("keep") == {}


def test_r7_4_one_matching_card_brings_all_the_fallen_to_the_keep():
    table = empty_table()
    table.put(1, keep=1)
    table.put(5, marquise=3, eyrie=3)
    table.give("marquise", RABBIT, BIRD, FOX)
    table.battle("eyrie", "marquise", 5, rolls=[2, 0])
    table.do("pass")
    assert table.legal() == ["pass", f"spend {BIRD}", f"spend {RABBIT}"]
    table.do(f"spend {RABBIT}")
    assert (table.where("marquise"), table.discards()) == ({1: 2, 5: 1}, [RABBIT])


def test_r7_4_there_are_no_hospitals_once_the_keep_falls_with_the_warriors():
    table = empty_table()
    table.put(1, keep=1, marquise=1, eyrie=2)
    table.give("marquise", FOX)
    table.battle("eyrie", "marquise", 1, rolls=[2, 0])
    table.do("pass")
    assert table.over
    assert table.where("marquise") == {}


def test_r7_4_warriors_ambushed_at_the_keep_return_in_time_to_fight():
    table = empty_table()
    table.put(1, keep=1, marquise=2, eyrie=2)
    table.give("marquise", FOX)
    table.give("eyrie", "Ambush! (fox)")
    table.battle("marquise", "eyrie", 1, rolls=[2, 0])
    table.do("play Ambush! (fox)", "pass", f"spend {FOX}")
    assert table.at(1) == {"marquise": 2, "keep": 1}


def test_r7_4_hospitals_serve_any_cause_and_each_clearing_takes_its_own_card():
    table = empty_table()
    table.put(2, keep=1)
    for clearing in (1, 6, 8):
        table.put(clearing, roost=1, marquise=2)
    table.give("eyrie", "Favor of the Foxes")
    table.give("marquise", FOX, BIRD, MOUSE)
    table.only("eyrie")
    table.do("craft Favor of the Foxes", f"spend {FOX}", "pass", f"spend {BIRD}")
    assert table.where("marquise") == {2: 4}


def test_r7_4_she_is_asked_without_a_matching_card_so_that_nothing_shows():
    table = empty_table()
    table.put(2, keep=1)
    table.put(1, marquise=1)
    table.crafted("marquise", "Tax Collector")
    table.give("marquise", MOUSE)
    table.only("marquise")
    table.do("use Tax Collector")
    assert (table.step, table.legal()) == (Step.FIELD_HOSPITALS, ["pass"])


def test_r7_5_each_sawmill_gets_a_wood_in_birdsong():
    table = with_buildings("sawmill", 3)
    table.put(5, eyrie=4)
    table.only("marquise", "birdsong")
    assert table.where("wood") == {2: 2, 5: 1}


def test_r7_6_crafting_comes_before_the_actions():
    table = empty_table()
    table.put(8, workshop=1)
    table.give("marquise", "Anvil")
    table.only("marquise")
    assert table.offers("craft") == {"Anvil"}
    table.do("build sawmill in 8")
    assert not table.offers("craft")


def test_r7_6_she_takes_three_actions_and_one_more_for_each_bird():
    table = empty_table()
    table.put(5, marquise=1, eyrie=6)
    table.give("marquise", *BIRDS[:2], FOX)
    table.rolls += [1, 0] * 5
    table.only("marquise")
    table.do(*["battle in 5"] * 3)
    for bird in BIRDS[:2]:
        assert table.legal() == ["pass", "gain an action"]
        table.do("gain an action", f"spend {bird}", "battle in 5")
    assert (table.legal(), table.at(5)["eyrie"]) == (["pass"], 1)


def test_r7_6_she_may_spend_a_bird_before_outrage_takes_it():
    table = empty_table("marquise,alliance")
    table.put(1, marquise=1)
    table.put(5, sympathy=1)
    table.give("marquise", BIRD)
    table.only("marquise")
    table.do("gain an action", f"spend {BIRD}", "move 1 to 5", "pass")
    table.do("move 5 to 2", "pass", "move 2 to 6", "pass", "move 6 to 3", "pass")
    assert table.over
    assert table.discards() == [BIRD]


def test_r7_7_a_march_is_up_to_two_moves():
    table = empty_table()
    table.put(1, marquise=1)
    table.only("marquise")
    table.do("move 1 to 5", "move 5 to 2", "move 2 to 6", "pass", "move 6 to 3", "move 3 to 7")
    assert table.over
    assert table.where("marquise") == {7: 1}


def test_r7_7_recruiting_fills_every_recruiter_once_a_turn():
    table = with_buildings("recruiter", 3)
    table.put(5, eyrie=4)
    table.only("marquise")
    table.do("recruit")
    assert table.where("marquise") == {2: 2, 5: 1}
    assert table.offers("move") and "recruit" not in table.legal()


def test_r7_7_overwork_spends_a_matching_card_for_a_wood_at_a_sawmill():
    table = with_buildings("sawmill", 3)
    table.put(7, workshop=1)
    table.give("marquise", MOUSE)
    table.only("marquise")
    assert table.offers("overwork in") == {2}
    table.do("overwork in 2", f"spend {MOUSE}")
    assert (table.where("wood"), table.hand("marquise")) == ({2: 1}, [])


@pytest.mark.parametrize(
    ("building", "points"),
    [
        ("sawmill", [0, 1, 2, 3, 4, 5]),
        ("workshop", [0, 2, 2, 3, 4, 5]),
        ("recruiter", [0, 1, 2, 3, 3, 4]),
    ],
)
def test_r7_8_each_building_costs_and_scores_by_its_track(building, points):
    for built, cost in enumerate([0, 1, 2, 3, 3, 4]):
        table = with_buildings(building, built)
        table.put(8, marquise=1, wood=5)
        table.only("marquise")
        table.do(f"build {building} in 8")
        assert table.at(8) == {"marquise": 1, building: 1, "wood": 5 - cost}
        assert table.points("marquise") == points[built]


def test_r7_8_she_picks_wood_along_an_unbroken_chain_of_ruled_clearings():
    table = empty_table()
    table.put(1, sawmill=1, wood=1)
    table.put(5, marquise=1)
    table.put(2, marquise=1, wood=1)
    table.put(6, marquise=1, eyrie=1, wood=1)
    table.put(3, marquise=1, wood=1)
    table.put(8, marquise=1)
    table.only("marquise")
    assert table.offers("build sawmill in") == {2, 3, 5}
    assert table.offers("build workshop in") == {2, 3, 5, 8}
    table.do("build sawmill in 2")
    assert table.offers("pay wood from") == {1, 2}
    table.do("pay wood from 1")
    assert table.where("wood") == {2: 1, 3: 1, 6: 1}


def test_r7_8_rebuilding_scores_again():
    table = empty_table()
    table.put(1, workshop=1, wood=2)
    for total in (2, 4):
        table.put(5, marquise=1)
        table.only("marquise")
        table.do("build workshop in 5")
        assert table.points("marquise") == total
        table.put(5, eyrie=2)
        table.battle("eyrie", "marquise", 5, rolls=[2, 0])
        table.put(5, eyrie=-2)


@pytest.mark.parametrize(("recruiters", "cards"), list(enumerate([1, 1, 1, 2, 2, 3, 3])))
def test_r7_9_recruiters_add_to_her_draw(recruiters, cards):
    table = with_buildings("recruiter", recruiters)
    table.only("marquise", "evening")
    assert len(table.hand("marquise")) == cards
