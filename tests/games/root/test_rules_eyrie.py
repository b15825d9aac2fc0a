"""The Eyrie Dynasties (R8)."""

import pytest

from tablezoo.games.root.rules.components import Column, Suit
from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import (
    BIRD,
    BIRDS,
    FOX,
    FOXES,
    MOUSE,
    RABBIT,
    empty_table,
    new_table,
)

LEADERS = {"Builder", "Charismatic", "Commander", "Despot"}


def decree(table):
    counts = table.state.eyrie.decree
    columns = {
        c.name.lower(): [s.name.lower() for s in Suit for _ in range(counts[c][s])] for c in Column
    }
    return {column: suits for column, suits in columns.items() if suits}


def without_viziers(**columns):
    """A Despot's Decree, emptied, so that a test meets only its own cards."""
    table = empty_table()
    table.lead("despot")
    table.state.eyrie.decree[Column.MOVE][Suit.BIRD] = 0
    table.state.eyrie.decree[Column.BUILD][Suit.BIRD] = 0
    table.checked = False
    for column, cards in columns.items():
        table.decree(column, *cards)
    return table


def in_turmoil(table):
    return table.step == Step.LEADER


@pytest.mark.parametrize(
    ("leader", "columns"),
    [
        ("Builder", ("recruit", "move")),
        ("Charismatic", ("recruit", "battle")),
        ("Commander", ("move", "battle")),
        ("Despot", ("move", "build")),
    ],
)
def test_r8_1_they_start_with_a_roost_six_warriors_and_a_leaders_viziers(leader, columns):
    table = new_table("eyrie,cult")
    table.do("start in 1")
    assert table.offers("choose") == LEADERS
    table.do(f"choose {leader}")
    assert (table.at(1), table.supply("eyrie")) == ({"eyrie": 6, "roost": 1}, 14)
    assert decree(table) == {column: ["bird"] for column in columns}
    assert len(table.deck()) == 50 - 6


def test_r8_1_there_are_seven_roosts():
    table = without_viziers(build=[BIRD, BIRDS[1]])
    for clearing in range(1, 7):
        table.put(clearing, roost=1)
    table.put(7, eyrie=1)
    table.put(8, eyrie=1)
    table.only("eyrie")
    table.do("build roost in 7")
    assert in_turmoil(table)


@pytest.mark.parametrize(
    ("pieces", "ruler"),
    [
        ({"eyrie": 1, "roost": 1, "marquise": 2}, "eyrie"),
        ({"roost": 1, "sawmill": 1}, "eyrie"),
        ({"eyrie": 1, "marquise": 2}, "marquise"),
        ({"wood": 1}, None),
    ],
)
def test_r8_2_they_win_ties_where_they_have_a_piece(pieces, ruler):
    table = empty_table()
    table.put(5, **pieces)
    assert table.ruler(5) == ruler


@pytest.mark.parametrize(("leader", "points"), [("despot", 1), ("commander", 1), ("builder", 3)])
def test_r8_3_r8_10_an_item_scores_one_point_except_under_the_builder(leader, points):
    table = empty_table()
    table.lead(leader)
    table.put(3, roost=1, eyrie=2)
    table.put(5, roost=1)
    table.give("eyrie", "Bake Sale")
    table.only("eyrie")
    table.do("craft Bake Sale")
    assert (table.points("eyrie"), table.item_box("eyrie")) == (points, {"coins": 1})


@pytest.mark.parametrize(("hand", "held"), [([], FOX), ([MOUSE], MOUSE)])
def test_r8_4_only_an_empty_hand_draws_and_a_card_must_be_added(hand, held):
    table = empty_table()
    table.give("eyrie", *hand)
    table.stack_deck(FOX)
    table.only("eyrie", "birdsong")
    assert table.hand("eyrie") == [held]
    assert len(table.offers("decree")) == len(table.legal()) == 4


def test_r8_4_they_add_up_to_two_cards_and_at_most_one_bird():
    table = empty_table()
    table.put(1, roost=1)
    table.give("eyrie", *BIRDS[:2], *FOXES[:2])
    table.only("eyrie", "birdsong")
    table.do("decree bird battle", f"add {BIRD}")
    assert "pass" in table.legal() and not table.offers("decree bird")
    table.do("decree fox battle")
    assert table.offers("add") == set(FOXES[:2])
    table.do(f"add {FOX}")
    assert table.over
    assert (decree(table), len(table.hand("eyrie"))) == ({"battle": ["fox", "bird"]}, 2)


def test_r8_4_a_new_roost_goes_where_it_fits_among_the_fewest_warriors():
    table = empty_table("eyrie,marquise,cult")
    table.put(1, keep=1)
    table.put(3, sawmill=1)
    table.put(2, marquise=1, cult=1)
    table.put(4, eyrie=1)
    table.put(5, cult=1, workshop=1)
    for clearing in range(6, 13):
        table.put(clearing, marquise=2)
    table.give("eyrie", FOX)
    table.only("eyrie", "birdsong")
    table.do("decree fox move", f"add {FOX}")
    assert table.offers("place in") == {4, 5}
    table.do("place in 5")
    assert table.at(5) == {"eyrie": 3, "cult": 1, "workshop": 1, "roost": 1}


def test_r8_5_the_columns_are_resolved_in_order_after_crafting_and_the_cards_stay():
    table = empty_table()
    table.lead("despot")
    table.decree("recruit", FOX, MOUSE)
    table.decree("battle", RABBIT)
    table.put(1, roost=1)
    table.put(2, roost=1)
    table.put(5, marquise=1)
    table.give("eyrie", "Anvil")
    table.rolls += [1, 0]
    table.only("eyrie")
    assert table.legal() == ["craft Anvil", "recruit in 1", "recruit in 2"]
    table.do("recruit in 2")
    assert table.where("eyrie") == {1: 1, 2: 1}
    assert table.offers("move") and len(table.offers("move")) == len(table.legal())
    table.do("move 1 to 5")
    assert table.over
    assert table.at(5) == {"eyrie": 1, "roost": 1}
    assert sum(map(len, decree(table).values())) == 5


@pytest.mark.parametrize(("first", "left"), [("fox", {1, 2, 8}), ("bird", {1, 8})])
def test_r8_5_they_choose_which_card_an_action_resolves(first, left):
    table = without_viziers(recruit=[FOX, BIRD])
    for clearing in (1, 2, 8):
        table.put(clearing, roost=1)
    table.only("eyrie")
    table.do("recruit in 1", f"resolve {first}")
    assert table.offers("recruit in") == left


@pytest.mark.parametrize(
    ("column", "offered"),
    [
        ("recruit", ["recruit in 3", "recruit in 5"]),
        ("battle", ["battle in 4", "battle in 5"]),
        ("move", ["move 5 to 1", "move 5 to 2", "move 10 to 1", "move 10 to 2", "move 10 to 12"]),
    ],
)
def test_r8_6_each_card_acts_in_or_from_a_clearing_of_its_suit(column, offered):
    table = without_viziers(**{column: [RABBIT]})
    table.put(1, roost=1, eyrie=1, marquise=1)
    table.put(3, roost=1)
    table.put(4, eyrie=1, marquise=2)
    table.put(5, roost=1, eyrie=1, marquise=1)
    table.put(10, eyrie=1)
    table.only("eyrie")
    assert table.legal() == offered


def test_r8_6_a_roost_needs_rule_a_free_slot_and_no_other_roost():
    table = without_viziers(build=[BIRD])
    table.put(1, eyrie=2, sawmill=1)
    table.put(2, eyrie=1, roost=1)
    table.put(3, eyrie=1, marquise=2)
    table.put(4, eyrie=1, marquise=1)
    table.put(5, eyrie=1)
    table.only("eyrie")
    assert table.legal() == ["build roost in 4", "build roost in 5"]


def test_r8_7_turmoil_comes_only_when_no_card_of_the_column_can_be_done():
    table = without_viziers(recruit=[FOX, MOUSE], move=[BIRD])
    table.put(1, roost=1)
    table.put(8, roost=1)
    table.only("eyrie")
    assert table.legal() == ["recruit in 1", "recruit in 8"]
    table.do("recruit in 8")
    assert in_turmoil(table)
    assert table.where("eyrie") == {8: 1}


def test_r8_7_an_empty_supply_brings_turmoil():
    table = empty_table()
    table.lead("builder")
    table.put(1, roost=1, eyrie=20)
    table.only("eyrie")
    assert in_turmoil(table)


def test_r8_8_turmoil_costs_points_the_decree_the_leader_and_the_rest_of_daylight():
    table = empty_table("eyrie,marquise")
    table.lead("builder")
    table.decree("recruit", FOX)
    table.decree("build", BIRD)
    table.set_points(eyrie=10)
    table.put(2, roost=1)
    table.put(3, roost=1)
    table.begin("eyrie")
    table.do("recruit in 2")
    assert (table.points("eyrie"), table.discards()) == (7, [BIRD, FOX])
    assert table.offers("choose") == LEADERS - {"Builder"}
    table.give("marquise", MOUSE)
    table.do("choose Commander")
    assert decree(table) == {"move": ["bird"], "battle": ["bird"]}
    assert (table.asked, table.where("eyrie"), table.points("eyrie")) == ("marquise", {2: 1}, 8)


def test_r8_8_when_all_four_leaders_have_fallen_all_four_return():
    table = empty_table()
    table.lead("builder")
    for leader in ("Despot", "Commander"):
        table.only("eyrie")
        table.do(f"choose {leader}")
    table.only("eyrie")
    assert table.over
    assert decree(table) == {"recruit": ["bird"], "battle": ["bird"]}
    table.only("eyrie")
    assert table.offers("choose") == LEADERS


@pytest.mark.parametrize("roosts", range(8))
def test_r8_9_roosts_score_and_draw_by_their_track(roosts):
    table = empty_table()
    for clearing in range(roosts):
        table.put(clearing + 1, roost=1)
    table.only("eyrie", "evening")
    assert table.points("eyrie") == [0, 0, 1, 2, 3, 4, 4, 5][roosts]
    assert len(table.hand("eyrie")) == [1, 1, 1, 2, 2, 2, 3, 3][roosts]


@pytest.mark.parametrize(
    ("sides", "cats"), [(("eyrie", "marquise"), 2), (("marquise", "eyrie"), 3)]
)
def test_r8_10_the_commander_deals_an_extra_hit_only_in_attack(sides, cats):
    table = empty_table()
    table.lead("commander")
    table.put(5, eyrie=1, marquise=4)
    table.battle(*sides, 5, rolls=[1, 1])
    assert table.at(5) == {"marquise": cats}


@pytest.mark.parametrize(("warriors", "turmoil"), [(18, False), (19, True)])
def test_r8_11_the_charismatic_recruits_two_or_places_the_last_and_falls(warriors, turmoil):
    table = empty_table()
    table.lead("charismatic")
    table.put(1, roost=1, eyrie=warriors, marquise=1)
    table.only("eyrie")
    assert (table.supply("eyrie") + table.at(1)["eyrie"], in_turmoil(table)) == (20, turmoil)
    assert f"Eyrie places {20 - warriors} warrior" in "\n".join(table.log)


def test_r8_11_the_despot_scores_one_more_for_a_battle_that_removes_any_piece():
    table = empty_table()
    table.lead("despot")
    table.put(5, eyrie=3, marquise=1, wood=4)
    for roll, total in ((1, 0), (1, 3), (1, 6)):
        table.battle("eyrie", "marquise", 5, rolls=[roll, 0])
        assert table.points("eyrie") == total


def test_r8_11_the_despot_scores_in_defence_too_but_not_for_a_favor():
    table = empty_table()
    table.lead("despot")
    table.put(5, eyrie=3, marquise=1, wood=1)
    table.battle("marquise", "eyrie", 5, rolls=[2, 2])
    assert table.points("eyrie") == 2
    for clearing in (1, 6, 8):
        table.put(clearing, roost=1, wood=1)
    table.give("eyrie", "Favor of the Foxes")
    table.only("eyrie")
    table.do("craft Favor of the Foxes")
    assert table.points("eyrie") == 5
