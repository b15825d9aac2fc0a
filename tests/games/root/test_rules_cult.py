"""The Lizard Cult (R12), and what `rules="law"` changes about it (section 18)."""

import pytest

from tablezoo.engine import kit
from tablezoo.games.root.rules.components import Suit
from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import (
    BIRD,
    BIRDS,
    FOX,
    FOXES,
    MICE,
    MOUSE,
    RABBIT,
    empty_table,
    new_table,
)

MOUSE_SLOTS = (2, 2, 7, 7, 9)


@pytest.fixture(params=["booklet", "law"])
def table(request):
    """A test that takes this table must pass under both rule sets."""
    return cult_table(request.param)


def cult_table(rules):
    return empty_table("cult,marquise,eyrie,alliance", rules=rules)


def outcast(table):
    return kit.word(Suit(table.state.cult.outcast)), table.state.cult.hated


def conspire(table, acolytes):
    """Foxes are the Outcast. A single lost fox would make them Hated, so the suit turns now."""
    table.set_outcast("mouse")
    table.lose_souls("Anvil")
    table.acolytes(acolytes)
    table.only("cult", "birdsong")


def test_r12_1_it_starts_in_a_corner_with_a_warrior_on_each_side_and_picks_the_outcast():
    table = new_table("cult,riverfolk")
    table.do("start in 2")
    assert table.offers("outcast") == {"fox", "rabbit", "mouse"}
    table.do("outcast rabbit")
    assert (table.where("cult"), table.where("garden")) == ({2: 4, 5: 1, 6: 1, 10: 1}, {2: 1})
    assert (table.supply("cult"), outcast(table)) == (18, ("rabbit", False))


def test_r12_1_there_are_five_gardens_of_each_suit(table):
    for clearing in (*MOUSE_SLOTS, 5):
        table.put(clearing, garden=1)
    table.give("cult", MOUSE, RABBIT)
    table.only("cult")
    assert table.offers("build garden in") == {5}


def test_r12_2_one_garden_rules_against_any_number_even_of_the_eyrie(table):
    table.put(5, garden=1, eyrie=9, roost=1)
    assert table.ruler(5) == "cult"


def test_r12_3_everyones_spent_cards_are_lost_souls_and_dominance_waits_with_them(table):
    table.put(1, workshop=1)
    table.put(5, sawmill=1)
    table.give("marquise", "Anvil", "Dominance (rabbit)")
    table.only("marquise")
    table.do("craft Anvil", "overwork in 5", "spend Dominance (rabbit)")
    assert table.lost_souls() == ["Anvil", "Dominance (rabbit)"]
    assert table.discards() == table.available() == []
    table.only("cult", "birdsong")
    assert (table.discards(), table.available()) == (["Anvil"], ["Dominance (rabbit)"])


@pytest.mark.parametrize(("sides", "gained"), [(("eyrie", "cult"), 2), (("cult", "eyrie"), 0)])
def test_r12_4_only_warriors_who_fall_defending_become_acolytes(table, sides, gained):
    table.put(5, cult=3, eyrie=3)
    table.battle(*sides, 5, rolls=[2, 2])
    assert (table.state.cult.acolytes, table.supply("cult")) == (gained, 24 - gained)


def test_r12_4_warriors_lost_outside_a_battle_go_to_the_supply(table):
    table.put(1, cult=2, sympathy=1)
    table.support(FOX, BIRD)
    table.only("alliance", "birdsong")
    table.do("revolt in 1", f"spend {FOX}", f"spend {BIRD}")
    assert (table.state.cult.acolytes, table.supply("cult")) == (0, 25)


@pytest.mark.parametrize(("rolls", "kept"), [([0, 0], MOUSE), ([2, 1], FOX)])
def test_r12_5_each_lost_garden_discards_a_random_card(table, rolls, kept):
    table.put(5, garden=2, eyrie=1)
    table.give("cult", FOX, RABBIT, MOUSE)
    table.battle("eyrie", "cult", 5, rolls=[1, 0, *rolls])
    table.do("pass")
    assert (table.hand("cult"), len(table.lost_souls())) == ([kept], 2)


@pytest.mark.parametrize(
    ("hated", "souls", "after"),
    [
        (False, [MOUSE, *BIRDS], ("mouse", False)),
        (True, [FOX, *MICE[:2]], ("mouse", False)),
        (False, [*FOXES[:2], MOUSE, RABBIT], ("fox", True)),
        (True, [FOX], ("fox", True)),
    ],
)
def test_r12_6_the_leading_lost_suit_is_cast_out_or_else_hated(table, hated, souls, after):
    table.set_outcast("fox", hated)
    table.lose_souls(*souls)
    table.only("cult", "birdsong")
    assert outcast(table) == after


@pytest.mark.parametrize("souls", [[], [BIRD], [MOUSE, RABBIT], [FOX, MOUSE]])
@pytest.mark.parametrize("hated", [False, True])
@pytest.mark.parametrize("rules", ["booklet", "law"])
def test_r12_6_r18_1_no_leading_suit_changes_nothing_or_by_law_brings_hate(rules, hated, souls):
    table = cult_table(rules)
    table.set_outcast("fox", hated)
    table.lose_souls(*souls)
    table.only("cult", "birdsong")
    assert outcast(table) == ("fox", hated or rules == "law")


@pytest.mark.parametrize(("before", "discount"), [("mouse", 0), ("fox", 1)])
@pytest.mark.parametrize(
    ("conspiracy", "cost"), [("battle in 1", 2), ("convert in 1", 2), ("sanctify in 1", 3)]
)
def test_r12_7_conspiracies_cost_acolytes_and_one_less_under_hate(
    before, discount, conspiracy, cost
):
    for acolytes in (cost - discount - 1, cost - discount):
        table = cult_table("booklet")
        table.put(1, cult=1, eyrie=1, roost=1)
        table.set_outcast(before)
        table.lose_souls(FOX, BIRD)
        table.acolytes(acolytes)
        table.only("cult", "birdsong")
        assert (table.lost_souls(), table.discards()) == ([], [BIRD, FOX])
        assert (conspiracy in table.legal()) == (acolytes == cost - discount)
    table.rolls += [0, 0]
    table.do(conspiracy)
    assert (table.state.cult.acolytes, table.supply("cult") + table.at(1)["cult"]) == (0, 25)


def test_r12_8_a_crusade_battles_in_or_moves_out_of_an_outcast_clearing(table):
    table.put(1, cult=2, marquise=1)
    table.put(6, cult=1, marquise=2)
    table.put(5, cult=1, marquise=1)
    conspire(table, 2)
    assert table.offers("battle in") == {1, 6}
    assert table.offers("move") == {"1 to 5", "1 to 9", "1 to 10"}
    table.do("move 1 to 5", "move 1")
    assert table.legal() == ["pass", "battle in 5"]
    table.rolls += [1, 0]
    table.do("battle in 5")
    assert table.over
    assert table.at(5) == {"cult": 2}


def test_r12_9_converting_swaps_a_warrior_without_presence_but_never_at_the_keep(table):
    table.put(1, keep=1, marquise=1)
    table.put(6, marquise=2, eyrie=1)
    table.put(8, sawmill=1)
    table.put(5, marquise=1)
    table.give("marquise", FOX)
    conspire(table, 2)
    assert table.offers("convert in") == {6}
    table.do("convert in 6", "convert Marquise")
    assert table.at(6) == {"marquise": 1, "eyrie": 1, "cult": 1}
    assert (table.step, table.points("cult")) == (Step.FIELD_HOSPITALS, 0)


def test_r12_9_sanctifying_swaps_a_building_scores_and_sets_off_its_loss(table):
    table.put(1, keep=1, sawmill=1)
    table.put(6, wood=1, sympathy=1)
    table.put(8, base=1, roost=1, alliance=3)
    table.support(FOX, MOUSE)
    conspire(table, 3)
    assert table.offers("sanctify in") == {8}
    table.do("sanctify in 8", "sanctify base")
    assert table.at(8) == {"garden": 1, "roost": 1, "alliance": 3}
    assert (table.points("cult"), table.supporters()) == (1, [MOUSE])


def test_r12_9_sanctifying_needs_a_garden_to_place(table):
    for clearing in MOUSE_SLOTS:
        table.put(clearing, garden=1)
    table.put(11, roost=1, eyrie=1)
    table.set_outcast("mouse")
    table.acolytes(3)
    table.only("cult", "birdsong")
    assert (table.offers("convert in"), table.offers("sanctify in")) == ({11}, set())


def test_r12_10_each_ritual_takes_its_own_card_and_birds_are_not_wild(table):
    table.put(8, garden=1, cult=1)
    table.give("cult", FOX, FOXES[1], BIRD)
    table.only("cult")
    table.do("recruit in 1")
    assert table.offers("reveal") == {FOX, FOXES[1]}
    table.do(f"reveal {FOX}", "build garden in 1")
    assert table.offers("reveal") == {FOXES[1]}
    table.do(f"reveal {FOXES[1]}")
    assert table.legal() == ["pass", "sacrifice"]


def test_r12_11_gardens_need_rule_and_room_but_warriors_only_the_suit(table):
    table.put(1, cult=1)
    table.put(6, garden=1)
    table.put(8, cult=1, marquise=1)
    table.put(5, cult=1)
    table.give("cult", FOX)
    table.only("cult")
    assert (table.offers("build garden in"), table.offers("recruit in")) == ({1}, {1, 6, 8, 12})


@pytest.mark.parametrize(
    ("rules", "choices", "warriors"),
    [("booklet", ["sacrifice from 5"], {1: 1}), ("law", [], {1: 1, 5: 1})],
)
def test_r12_11_r18_2_a_sacrifice_comes_from_the_map_or_by_law_the_supply(rules, choices, warriors):
    table = cult_table(rules)
    table.give("cult", BIRD)
    table.only("cult")
    assert ("sacrifice" in table.legal()) == (rules == "law")
    table.put(1, cult=1)
    table.put(5, cult=1)
    table.carry_on()
    table.do("sacrifice", f"reveal {BIRD}", *choices)
    assert (table.state.cult.acolytes, table.where("cult")) == (1, warriors)


def test_r12_12_scoring_spends_an_unrevealed_card_of_a_suit_that_has_a_garden(table):
    table.put(2, garden=2)
    table.give("cult", *MICE[:2], FOX, BIRD)
    table.only("cult")
    assert table.offers("score") == {"mouse"}
    table.do("recruit in 7", f"reveal {MICE[1]}", "score mouse")
    assert table.offers("spend") == {MOUSE}
    table.do(f"spend {MOUSE}")
    assert (table.points("cult"), table.lost_souls()) == (2, [MOUSE])


@pytest.mark.parametrize(("rules", "suits"), [("booklet", {"fox", "mouse"}), ("law", {"fox"})])
def test_r12_12_r18_3_a_suit_scores_again_or_by_law_only_next_turn(rules, suits):
    table = cult_table(rules)
    table.put(2, garden=2)
    table.put(8, garden=2)
    table.give("cult", *MICE[:2], FOX)
    table.only("cult")
    table.do("score mouse", f"spend {MOUSE}")
    assert table.offers("score") == suits
    table.begin("cult", "turn")
    assert table.offers("score") == {"fox", "mouse"}


@pytest.mark.parametrize(("gardens", "points"), [(1, 0), (2, 2), (3, 2), (4, 3), (5, 4)])
def test_r12_13_a_suits_gardens_score_and_draw_by_their_track(table, gardens, points):
    for clearing in MOUSE_SLOTS[:gardens]:
        table.put(clearing, garden=1)
    table.give("cult", MOUSE)
    table.only("cult")
    table.do("score mouse", f"spend {MOUSE}")
    table.only("cult", "evening")
    assert (table.points("cult"), len(table.hand("cult"))) == (points, 1 + (gardens > 1))


def test_r12_14_revealed_cards_return_and_the_outcasts_gardens_craft_before_the_draw(table):
    table.put(8, garden=2)
    table.put(2, garden=2)
    table.put(5, garden=1)
    table.give("cult", "Anvil", "Sappers")
    table.only("cult")
    assert not table.offers("craft")
    table.do("recruit in 1", "reveal Anvil", "pass")
    table.only("cult", "evening")
    assert (table.offers("craft"), table.hand("cult")) == ({"Anvil"}, ["Anvil", "Sappers"])
    assert table.known("eyrie", table.board("cult").hand) == ["Anvil"]
    table.do("craft Anvil", "pass")
    assert (table.points("cult"), len(table.hand("cult"))) == (2, 4)
