"""The Vagabond's characters, and two Vagabonds (R11)."""

import pytest

from tablezoo.engine import kit
from tablezoo.games.root.rules.components import VAGABOND, Item
from tablezoo.games.root.rules.factions.ruins import may_find_item
from tests.games.root.tables import BIRD, FOX, MOUSE, RABBIT, new_table, vagabond_table

TWO = "vagabond,vagabond,marquise"


def playing(character, place=5, factions="vagabond,marquise,eyrie,alliance"):
    table = vagabond_table(place, factions=factions)
    table.character(character)
    return table


@pytest.mark.parametrize(
    ("character", "items"),
    [
        ("Thief", "boot torch tea sword"),
        ("Tinker", "boot torch bag hammer"),
        ("Ranger", "boot torch crossbow sword"),
        ("Vagrant", "coins torch boot"),
        ("Arbiter", "boot torch sword sword"),
        ("Scoundrel", "boot boot torch crossbow"),
    ],
)
def test_r11_1_r11_2_r11_3_r11_4_r11_5_r11_6_each_character_has_its_items(character, items):
    table = new_table("vagabond,riverfolk")
    table.do(f"choose {character}")
    assert table.items() == sorted(items.split())


@pytest.mark.parametrize(("roll", "stolen"), [(0, FOX), (1, MOUSE)])
def test_r11_1_the_thief_steals_a_random_card_from_a_player_in_his_clearing(roll, stolen):
    table = playing("thief")
    table.put(5, wood=1, eyrie=1)
    table.give("marquise", FOX, MOUSE)
    table.give("eyrie", RABBIT)
    table.give("alliance", BIRD)
    table.only("vagabond")
    table.do("steal")
    assert table.offers("steal from") == {"Marquise", "Eyrie"}
    table.rolls += [roll]
    table.do("steal from Marquise")
    assert (table.hand("vagabond"), table.points("marquise")) == ([stolen], 0)
    assert "exhausted torch" in table.items() and stolen not in table.told("eyrie")


def test_r11_2_the_tinker_takes_a_matching_discard_but_no_lost_soul():
    table = playing("tinker", factions="vagabond,cult")
    table.discard(RABBIT, BIRD, FOX)
    table.lose_souls("Cobbler")
    table.only("vagabond")
    table.do("day labor")
    assert table.offers("take") == {RABBIT, BIRD}
    table.do(f"take {BIRD}")
    assert (table.hand("vagabond"), table.discards()) == ([BIRD], [RABBIT, FOX])
    assert "exhausted torch" in table.items()


def test_r11_3_the_ranger_repairs_three_items_and_ends_his_daylight():
    table = playing("ranger")
    table.equip("damaged bag", "damaged exhausted tea", "damaged coins", "damaged coins")
    table.only("vagabond")
    table.do("hideout", "repair damaged bag", "repair damaged exhausted tea")
    assert table.over
    assert {"bag", "exhausted tea", "coins", "damaged coins", "exhausted torch"} < {*table.items()}


def test_r11_4_the_vagrant_names_both_sides_and_they_make_their_own_choices():
    table = playing("vagrant")
    table.put(5, marquise=1, sawmill=1, wood=1, eyrie=2, sympathy=1)
    table.give("marquise", FOX)
    table.rolls += [2, 1]
    table.only("vagabond")
    table.do("instigate")
    assert table.offers("incite") == {"Marquise", "Eyrie", "Vagabond"}
    table.do("incite Eyrie")
    assert (table.asked, table.offers("attack")) == (
        "vagabond",
        {"Marquise", "Alliance", "Vagabond"},
    )
    table.do("attack Marquise")
    for choice in ("pass", "lose wood"):
        assert table.asked == "marquise"
        table.do(choice)
    assert table.at(5) == {"sawmill": 1, "eyrie": 1, "sympathy": 1}
    assert (table.points("vagabond"), table.points("eyrie")) == (1, 0)
    assert table.relationship("marquise") == table.relationship("eyrie") == "indifferent"


def test_r11_4_pieces_lost_in_his_battle_bring_him_infamy_and_outrage_but_warriors_do_not():
    table = playing("vagrant")
    table.put(5, marquise=2, alliance=1, sympathy=1)
    table.relate("alliance", "hostile")
    table.give("vagabond", RABBIT)
    table.rolls += [2, 2]
    table.only("vagabond")
    table.do("instigate", "incite Marquise", "attack Alliance")
    assert (table.asked, table.legal()) == ("vagabond", [f"give {RABBIT}"])
    assert (table.points("vagabond"), table.points("marquise")) == (2, 0)


def test_r11_4_as_a_side_he_answers_for_the_warriors_that_he_removes():
    table = playing("vagrant")
    table.equip("sword")
    table.put(5, eyrie=1)
    table.rolls += [1, 0]
    table.only("vagabond")
    table.do("instigate", "incite Vagabond")
    assert (table.at(5), table.relationship("eyrie")) == ({}, "hostile")
    assert table.items() == ["boot", "coins", "exhausted torch", "sword"]


@pytest.mark.parametrize(("choice", "cats", "points"), [("enlist Vagabond", 2, 1), ("pass", 4, 0)])
def test_r11_5_an_enlisted_arbiter_scores_and_lends_his_swords_unharmed(choice, cats, points):
    table = playing("arbiter")
    table.put(5, marquise=5, eyrie=1)
    table.battle("marquise", "eyrie", 5, rolls=[3, 3])
    table.do(choice)
    assert (table.at(5), table.points("vagabond")) == ({"marquise": cats}, points)
    assert table.items() == ["boot", "sword", "sword", "torch"]
    assert table.relationship("marquise") == "indifferent"


def test_r11_5_the_arbiters_client_is_still_defenseless():
    table = playing("arbiter")
    table.put(5, eyrie=3, wood=4)
    table.battle("eyrie", "marquise", 5, rolls=[2, 2])
    table.do("enlist Vagabond")
    assert table.at(5) == {"eyrie": 1, "wood": 1}


@pytest.mark.parametrize(("place", "attacker"), [(1, "marquise"), (5, "vagabond")])
def test_r11_5_the_arbiter_must_be_there_and_on_neither_side(place, attacker):
    table = playing("arbiter", place)
    table.put(5, marquise=1, eyrie=1)
    table.battle(attacker, "eyrie", 5, rolls=[0, 0])
    assert table.over


def test_r11_6_scorched_earth_costs_the_torch_and_closes_the_clearing_for_good():
    table = playing("scoundrel", factions="vagabond,marquise,cult")
    table.put(5, marquise=2, sawmill=1, wood=1)
    table.put(1, marquise=1)
    table.give("cult", RABBIT)
    table.only("vagabond")
    table.do("scorched earth")
    assert (table.at(5), table.pawn(), table.points("vagabond")) == ({}, 5, 2)
    assert table.items() == ["boot", "boot", "crossbow"]
    table.do("go to 2")
    assert table.offers("go to") == {6, 10}
    table.only("vagabond", "birdsong")
    assert 6 in table.offers("go to") and 5 not in table.offers("go to")
    table.only("marquise")
    assert table.offers("move 1 to") == {9, 10}
    table.only("cult")
    assert table.offers("recruit in") == {3, 4, 10}


def test_r11_7_two_vagabonds_differ_and_set_up_in_random_order():
    first = set()
    for seed in range(8):
        table = new_table("vagabond,vagabond", seed)
        first.add(table.player)
        table.do("choose Thief", "start in north forest")
        assert len(table.offers("choose")) == 5 and "Thief" not in table.offers("choose")
    assert first == {0, 1}


def test_r11_7_they_share_the_quests_but_count_their_own():
    table = vagabond_table(1, "tea", "boot", factions=TWO)
    table.put(6, second_vagabond=1)
    table.equip("tea", "boot", "coins", faction="second_vagabond")
    table.open_quests("Errand (fox)", "Fundraising (fox)", "Escort (mouse)")
    table.only("vagabond")
    table.do("quest Errand", "take points")
    table.only("second_vagabond")
    assert "Errand" not in table.offers("quest")
    table.do("quest Fundraising", "take points")
    assert table.points("second_vagabond") == 1


def test_r11_7_each_has_his_own_relationships_and_none_with_the_other():
    table = vagabond_table(5, "boot", "boot", "sword", "sword", factions=TWO)
    table.put(5, second_vagabond=1, marquise=1)
    table.equip("tea", faction="second_vagabond")
    table.give("vagabond", RABBIT, BIRD)
    table.only("vagabond")
    table.do("aid Second Vagabond", f"give {RABBIT}", "exhaust boot")
    assert (table.points("vagabond"), table.hand("second_vagabond")) == (0, [RABBIT])
    table.do("aid Marquise", f"give {BIRD}", "exhaust boot")
    assert table.relationship("marquise") == "level 1"
    assert table.relationship("marquise", "second_vagabond") == "indifferent"
    table.battle("vagabond", "second_vagabond", 5, rolls=[1, 0])
    table.do("pass")
    assert (table.items("second_vagabond"), table.points("vagabond")) == (["damaged tea"], 1)


def test_r11_8_with_two_vagabonds_two_items_lie_under_each_ruin():
    ruins = [kit.cards_in(ruin) for ruin in new_table(TWO).state.shared.ruin_items]
    assert [len(ruin) for ruin in ruins] == [2, 2, 2, 2]
    items = sorted(kit.word(Item(item)) for ruin in ruins for item in ruin)
    assert items == sorted(["bag", "boot", "hammer", "sword"] * 2)


def test_r11_8_an_explorer_takes_one_item_and_never_a_second_of_a_type():
    table = vagabond_table(10, "boot", "sword", *["torch"] * 3, factions=TWO)
    table.hide(10, "sword", "hammer")
    table.hide(12, "sword", "sword")
    table.only("vagabond")
    table.do("explore")
    assert table.offers("take") == {"sword", "hammer"}
    table.do("take sword")
    assert "explore" in table.legal() and "hammer" not in table.told("second_vagabond")
    assert may_find_item(table.state, VAGABOND, 12 - 1)  # he has not seen the swords yet
    table.do("go to 12", "explore")
    assert [may_find_item(table.state, VAGABOND, n - 1) for n in (10, 12, 5)] == [1, 0, 0]
    assert table.legal() == ["pass"]
    table.do("pass")
    assert (table.points("vagabond"), table.items().count("exhausted torch")) == (1, 2)
