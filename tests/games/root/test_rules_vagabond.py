"""The Vagabond (R10)."""

import pytest

from tablezoo.engine import kit
from tablezoo.games.root.rules.components import Item
from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import (
    BIRD,
    BIRDS,
    FOX,
    FOXES,
    MOUSE,
    RABBIT,
    RABBITS,
    new_table,
    vagabond_table,
)

GIFTS = [*RABBITS, *BIRDS]


def generous(relationship="indifferent"):
    """Seven boots and seven matching cards, beside the Marquise and the Eyrie."""
    table = vagabond_table(5, *["boot"] * 7)
    table.put(5, marquise=1, eyrie=1)
    table.give("vagabond", *GIFTS)
    table.relate("marquise", relationship)
    table.only("vagabond")
    return table


def aid(table, faction="Marquise"):
    table.do(f"aid {faction}", f"give {table.hand('vagabond')[0]}")


def with_allies(*items, cats=3):
    table = vagabond_table(5, *items)
    table.put(5, marquise=cats, eyrie=4)
    table.relate("marquise", "allied")
    return table


def test_r10_1_he_picks_a_character_and_a_forest_and_quests_and_ruins_are_dealt():
    deals = set()
    for seed in range(4):
        table = new_table("vagabond,riverfolk", seed)
        supply, shared = table.item_supply(), table.state.shared
        assert len(table.offers("choose")) == 6
        table.do("choose Ranger")
        assert len(table.offers("start in")) == len(table.legal()) == 7
        table.do("start in east forest")
        assert (table.pawn(), table.item_supply()) == ("east", supply)
        assert table.items() == ["boot", "crossbow", "sword", "torch"]
        assert table.relationship("riverfolk") == "indifferent"
        assert sorted([*shared.open_quests, *kit.cards_in(shared.quests)]) == list(range(15))
        hidden = tuple(kit.word(Item(*kit.cards_in(ruin))) for ruin in shared.ruin_items)
        assert sorted(hidden) == ["bag", "boot", "hammer", "sword"]
        deals |= {hidden, tuple(shared.open_quests)}
    assert len(deals) > 5


def test_r10_2_the_pawn_never_rules_needs_no_rule_and_survives_any_battle():
    table = vagabond_table(5, "boot")
    assert table.ruler(5) is None
    table.put(5, marquise=3)
    table.put(1, marquise=3)
    table.only("vagabond")
    table.do("go to 1")
    table.battle("marquise", "vagabond", 1, rolls=[3, 3])
    assert (table.pawn(), table.points("marquise")) == (1, 0)


@pytest.mark.parametrize("sweep", ["revolt", "favor", "scorched earth"])
def test_r10_3_a_sweep_leaves_him_standing_with_three_items_damaged(sweep):
    table = vagabond_table(1, *["boot"] * 3, "tea", factions="vagabond,alliance,vagabond")
    for clearing in (1, 6, 8):
        table.put(clearing, sympathy=sweep != "scorched earth")
    table.support(FOX, BIRD)
    table.give("alliance", "Favor of the Foxes")
    if sweep == "revolt":
        table.only("alliance", "birdsong")
        table.do("revolt in 1", f"spend {FOX}", f"spend {BIRD}")
    elif sweep == "favor":
        table.only("alliance")
        table.do("craft Favor of the Foxes")
    else:
        table.character("scoundrel", "second_vagabond")
        table.put(1, second_vagabond=1)
        table.only("second_vagabond")
        table.do("scorched earth")
    assert table.asked == "vagabond"
    table.do("damage boot", "damage boot", "damage tea")
    assert (table.pawn(), table.items()) == (1, ["boot", *["damaged boot"] * 2, "damaged tea"])


@pytest.mark.parametrize("boot", ["exhausted boot", "damaged boot", "damaged exhausted boot"])
def test_r10_4_only_a_ready_undamaged_item_pays(boot):
    table = vagabond_table(5, boot, "boot")
    table.only("vagabond")
    table.do("go to 1")
    assert table.over
    assert table.items() == sorted([boot, "exhausted boot"])


def test_r10_4_an_exhausted_item_can_be_damaged_and_stays_exhausted():
    table = vagabond_table(5, "exhausted sword", "boot")
    table.put(5, eyrie=2)
    table.battle("eyrie", "vagabond", 5, rolls=[1, 0])
    table.do("damage exhausted sword")
    assert table.items() == ["boot", "damaged exhausted sword"]


@pytest.mark.parametrize(
    ("coins", "cards"),
    [(["coins"], 2), (["coins"] * 4, 4), (["exhausted coins", "damaged coins"], 1)],
)
def test_r10_5_only_up_to_three_ready_undamaged_items_sit_on_a_track(coins, cards):
    table = vagabond_table(5, *coins)
    table.only("vagabond", "evening")
    assert len(table.hand("vagabond")) == cards


def test_r10_6_undamaged_swords_cap_his_hits_whether_ready_or_not():
    table = vagabond_table(5, "sword", "exhausted sword", "damaged sword")
    table.put(5, eyrie=5)
    table.battle("vagabond", "eyrie", 5, rolls=[3, 0])
    assert table.at(5) == {"eyrie": 3}


@pytest.mark.parametrize(("sword", "hits"), [("exhausted sword", 1), ("damaged sword", 2)])
def test_r10_6_without_an_undamaged_sword_he_is_defenseless(sword, hits):
    table = vagabond_table(5, sword, "boot", "boot", "tea")
    table.put(5, eyrie=1)
    table.battle("eyrie", "vagabond", 5, rolls=[1, 0])
    table.do(*["damage boot"] * hits)
    assert table.over


def test_r10_7_one_two_and_three_aids_make_an_ally_and_each_further_one_scores_two():
    table, progress = generous(), []
    for _ in range(7):
        aid(table)
        progress.append((table.relationship("marquise"), table.points("vagabond")))
    assert progress == [
        *[("level 1", 1)] * 2,
        *[("level 2", 3)] * 3,
        ("allied", 5),
        ("allied", 7),
    ]


def test_r10_7_aids_count_for_one_faction_and_one_turn():
    table = generous("level 1")
    aid(table)
    aid(table, "Eyrie")
    table.begin("vagabond", "turn")
    table.do("pass")
    aid(table)
    assert table.relationship("marquise") == "level 1"
    aid(table)
    assert table.relationship("marquise") == "level 2"


def test_r10_8_he_may_bring_one_allys_warriors_where_their_own_rule_allows():
    table = with_allies("boot")
    table.relate("eyrie", "allied")
    table.only("vagabond")
    table.do("go to 1")
    assert table.legal() == ["pass", "bring Eyrie"]
    table.do("bring Eyrie", "move 3")
    assert table.over
    assert (table.at(1), table.at(5)) == ({"eyrie": 3}, {"marquise": 3, "eyrie": 1})


@pytest.mark.parametrize(("ally", "supporters"), [("Marquise", [FOX]), ("Alliance", [])])
def test_r10_8_the_ally_owes_the_outrage(ally, supporters):
    table = vagabond_table(5, "boot", factions="vagabond,marquise,alliance")
    table.put(5, **{ally.lower(): 1})
    table.put(1, sympathy=1)
    table.relate(ally, "allied")
    table.give("marquise", FOX)
    table.only("vagabond")
    table.do("go to 1", f"bring {ally}", *(f"give {card}" for card in supporters))
    assert table.over
    assert table.supporters() == supporters


@pytest.mark.parametrize(("choice", "birds"), [("fight alongside Marquise", 1), ("pass", 3)])
def test_r10_9_an_allys_warriors_add_to_his_cap_in_attack(choice, birds):
    table = with_allies("sword")
    table.battle("vagabond", "eyrie", 5, rolls=[3, 0])
    table.do(choice)
    assert table.at(5)["eyrie"] == birds


@pytest.mark.parametrize(
    ("hits", "relationship"),
    [(["Marquise", "boot"], "allied"), (["Marquise", "boot", "Marquise"], "hostile")],
)
def test_r10_9_the_ally_turns_hostile_if_it_takes_more_hits_than_his_items(hits, relationship):
    table = with_allies("sword", "boot")
    table.battle("vagabond", "eyrie", 5, rolls=[3, len(hits)])
    table.do("fight alongside Marquise", *(f"damage {hit}" for hit in hits))
    assert table.at(5)["marquise"] == 3 - hits.count("Marquise")
    assert table.relationship("marquise") == relationship


@pytest.mark.parametrize("sides", [("eyrie", "vagabond"), ("vagabond", "marquise")])
def test_r10_9_allies_help_neither_in_defence_nor_against_themselves(sides):
    table = with_allies("sword")
    table.battle(*sides, 5, rolls=[3, 3])
    assert table.over
    assert sum(table.at(5).values()) == 6


@pytest.mark.parametrize("way", ["attack", "defence", "ambush", "strike", "favor"])
def test_r10_10_removing_a_warrior_makes_even_an_ally_hostile(way):
    table = vagabond_table(5, "sword", "crossbow", *["hammer"] * 3)
    table.put(5, eyrie=1)
    table.relate("eyrie", "allied")
    if way == "attack":
        table.battle("vagabond", "eyrie", 5, rolls=[1, 0])
    elif way == "defence":
        table.battle("eyrie", "vagabond", 5, rolls=[1, 1])
        table.do("damage sword")
    elif way == "ambush":
        table.give("vagabond", "Ambush! (bird)")
        table.battle("eyrie", "vagabond", 5)
        table.do("play Ambush! (bird)")
    else:
        table.give("vagabond", "Favor of the Rabbits")
        table.only("vagabond")
        table.do("strike" if way == "strike" else "craft Favor of the Rabbits")
    assert (table.at(5), table.relationship("eyrie")) == ({}, "hostile")
    assert table.points("vagabond") == 0


def test_r10_10_buildings_and_tokens_alone_cause_no_hostility():
    table = vagabond_table(5, "sword")
    table.put(5, sawmill=1, wood=1)
    table.battle("vagabond", "marquise", 5, rolls=[1, 0])
    assert (table.relationship("marquise"), table.points("vagabond")) == ("indifferent", 2)


def test_r10_10_aid_to_the_hostile_is_legal_and_changes_nothing():
    table = generous("hostile")
    for _ in range(3):
        aid(table)
    assert (table.relationship("marquise"), table.points("vagabond")) == ("hostile", 0)
    assert len(table.hand("marquise")) == 3


@pytest.mark.parametrize(("relationship", "points"), [("hostile", 4), ("indifferent", 3)])
def test_r10_11_infamy_scores_each_hostile_piece_after_the_first_offence(relationship, points):
    table = vagabond_table(5, *["sword"] * 3)
    table.put(5, marquise=2, sawmill=1)
    table.relate("marquise", relationship)
    table.battle("vagabond", "marquise", 5, rolls=[3, 0])
    assert table.points("vagabond") == points


def test_r10_11_there_is_no_infamy_in_defence_or_for_a_strike():
    table = vagabond_table(5, "sword", "crossbow")
    table.put(5, marquise=2)
    table.relate("marquise", "hostile")
    table.battle("marquise", "vagabond", 5, rolls=[1, 1])
    table.do("damage sword")
    table.only("vagabond")
    table.do("strike")
    assert (table.at(5), table.points("vagabond")) == ({}, 0)


def test_r10_11_hostile_warriors_cost_a_second_boot():
    table = vagabond_table(1, "boot")
    table.put(5, marquise=1)
    table.put(9, sawmill=1, eyrie=1)
    table.relate("marquise", "hostile")
    table.only("vagabond")
    assert table.offers("go to") == {9, 10}
    table.equip("boot")
    table.carry_on()
    table.do("go to 5")
    assert table.items() == ["exhausted boot"] * 2


@pytest.mark.parametrize(("tea", "refreshes"), [("tea", 5), ("damaged tea", 3)])
def test_r10_12_he_refreshes_three_items_and_two_for_each_tea(tea, refreshes):
    table = vagabond_table(
        5, tea, *["exhausted boot"] * 5, "exhausted tea", "damaged exhausted bag"
    )
    table.only("vagabond", "birdsong")
    table.do("refresh exhausted tea", "refresh damaged exhausted bag")
    assert table.step == Step.SLIP
    assert table.items().count("boot") == refreshes - 2
    assert "damaged bag" in table.items()


@pytest.mark.parametrize("place", [1, "north forest"])
def test_r10_12_slipping_is_free_even_among_the_hostile_and_reaches_forests(place):
    table = vagabond_table(5, "boot")
    table.put(1, marquise=1)
    table.relate("marquise", "hostile")
    table.only("vagabond", "birdsong")
    table.do(f"go to {place}")
    assert table.over
    assert (table.pawn(), table.items()) == (1 if place == 1 else "north", ["boot"])


def test_r10_13_he_acts_in_any_order_for_as_long_as_he_can_pay():
    table = vagabond_table(1, "boot", "boot", "boot", "torch")
    table.hide(10, "boot")
    table.only("vagabond")
    table.do("go to 10", "explore", "go to 12", "go to 4", "go to 8")
    assert table.over
    assert table.items() == [*["exhausted boot"] * 4, "exhausted torch"]


def test_r10_13_r10_14_from_a_forest_he_can_only_repair_or_walk_to_a_clearing():
    table = vagabond_table("east", "boot", "torch", "sword", "crossbow", "hammer", "damaged tea")
    table.put(6, marquise=1)
    table.give("vagabond", "Anvil", BIRD)
    table.only("vagabond")
    assert table.legal() == ["pass", "go to 3", "go to 6", "go to 11", "repair"]


def test_r10_14_a_boot_moves_him_to_a_clearing_and_a_sword_starts_a_battle():
    table = vagabond_table(5, "boot", "sword")
    table.put(1, eyrie=2)
    table.rolls += [1, 0]
    table.only("vagabond")
    assert table.legal() == ["pass", "go to 1", "go to 2"]
    table.do("go to 1", "battle in 1")
    assert (table.items(), table.at(1)) == (["exhausted boot", "exhausted sword"], {"eyrie": 1})


@pytest.mark.parametrize("item", ["tea", "exhausted bag"])
def test_r10_14_a_hammer_repairs_one_item_without_refreshing_it(item):
    table = vagabond_table(5, "hammer", "damaged tea", "damaged exhausted bag")
    table.only("vagabond")
    table.do("repair", f"repair damaged {item}")
    assert {item, "exhausted hammer"} < set(table.items())


def test_r10_15_exploring_shows_and_takes_the_item_scores_and_frees_the_slot():
    table = vagabond_table(6, "torch", "torch")
    table.hide(6, "hammer")
    table.put(6, sawmill=1)
    table.only("vagabond")
    table.do("explore")
    assert table.items() == ["exhausted torch", "hammer", "torch"]
    assert (table.points("vagabond"), "explore" in table.legal()) == (1, False)
    assert "hammer" in table.told("eyrie")
    table.only("marquise")
    assert table.offers("build workshop in") == {6}


@pytest.mark.parametrize(("choice", "gained"), [("take coins", ["coins"]), ("pass", [])])
def test_r10_16_aid_gives_a_matching_card_and_may_take_a_crafted_item(choice, gained):
    table = vagabond_table(5, "tea", "bag")
    table.put(5, wood=1)
    table.stock("marquise", "coins", "sword")
    table.give("vagabond", RABBIT, BIRD, MOUSE)
    table.only("vagabond")
    assert table.offers("aid") == {"Marquise"}
    table.do("aid Marquise")
    assert table.offers("give") == {RABBIT, BIRD}
    table.do(f"give {RABBIT}", "exhaust tea", choice)
    assert (table.hand("marquise"), table.items()) == ([RABBIT], ["bag", *gained, "exhausted tea"])
    assert len(table.item_box("marquise")) == 2 - len(gained)
    assert RABBIT not in table.told("eyrie")


@pytest.mark.parametrize(
    ("clearing", "quest", "items"),
    [
        (1, "Fundraising (fox)", "tea coins"),
        (1, "Errand (fox)", "tea boot"),
        (1, "Logistics Help (fox)", "boot bag"),
        (1, "Repair a Shed (fox)", "torch hammer"),
        (1, "Give a Speech (fox)", "torch tea"),
        (3, "Guard Duty (rabbit)", "torch sword"),
        (3, "Errand (rabbit)", "tea boot"),
        (3, "Give a Speech (rabbit)", "torch tea"),
        (3, "Fend off a Bear (rabbit)", "torch crossbow"),
        (3, "Expel Bandits (rabbit)", "sword sword"),
        (2, "Expel Bandits (mouse)", "sword sword"),
        (2, "Guard Duty (mouse)", "torch sword"),
        (2, "Fend off a Bear (mouse)", "torch crossbow"),
        (2, "Escort (mouse)", "boot boot"),
        (2, "Logistics Help (mouse)", "boot bag"),
    ],
)
def test_r10_17_a_quest_exhausts_both_its_items_and_may_draw_two_cards(clearing, quest, items):
    table = vagabond_table(clearing, items.split()[0])
    elsewhere = ["Errand (rabbit)", "Escort (mouse)", "Errand (fox)"]
    table.open_quests(quest, *(other for other in elsewhere if other[-4:] != quest[-4:]))
    table.only("vagabond")
    assert not table.offers("quest")
    table.equip(items.split()[1])
    table.only("vagabond")
    table.do(f"quest {quest.split(' (')[0]}", "draw")
    assert table.items() == sorted(f"exhausted {item}" for item in items.split())
    assert (len(table.hand("vagabond")), table.points("vagabond")) == (2, 0)
    assert table.state.shared.quests.size == 11


def test_r10_17_a_quest_scores_a_point_for_each_one_done_in_its_suit():
    table = vagabond_table(1, *["boot"] * 3, *["tea"] * 3, "coins")
    table.open_quests("Errand (fox)", "Fundraising (fox)", "Errand (rabbit)")
    table.only("vagabond")
    table.do("quest Errand", "draw", "quest Fundraising", "take points")
    assert table.points("vagabond") == 2
    table.do("go to 5", "quest Errand", "take points")
    assert table.points("vagabond") == 3


def test_r10_17_once_the_quests_run_out_none_is_replaced():
    table = vagabond_table(1, "boot", "boot", "tea", "tea")
    table.open_quests("Errand (fox)", "Escort (mouse)", "Errand (rabbit)")
    kit.clear(table.state.shared.quests)
    table.vagabond().quests_done[2] = 12
    table.only("vagabond")
    table.do("quest Errand", "take points")
    assert (table.asked, table.offers("quest")) == ("vagabond", set())


def test_r10_18_a_strike_takes_a_warrior_or_an_unguarded_piece_without_a_battle():
    table = vagabond_table(5, "crossbow")
    table.put(5, eyrie=1, roost=1, sawmill=1, wood=1)
    table.give("marquise", "Ambush! (bird)")
    table.only("vagabond")
    table.do("strike")
    assert table.offers("strike") == {"Eyrie", "sawmill", "wood"}
    table.do("strike sawmill")
    assert table.over
    assert (table.points("vagabond"), table.items()) == (1, ["exhausted crossbow"])


def test_r10_18_he_crafts_with_a_hammer_per_symbol_in_his_clearings_suit():
    table = vagabond_table(5, *["hammer"] * 4)
    table.give("vagabond", "Investments", "Royal Claim", "Anvil", "Tax Collector")
    table.only("vagabond")
    assert table.offers("craft") == {"Investments", "Royal Claim"}
    table.do("craft Investments")
    assert table.items() == ["coins", *["exhausted hammer"] * 2, *["hammer"] * 2]
    assert (table.points("vagabond"), table.offers("craft")) == (3, set())


@pytest.mark.parametrize("place", ["north", 5])
def test_r10_19_an_evening_in_a_forest_mends_the_damaged_items_before_the_draw(place):
    items = ["damaged exhausted coins", "damaged sword", "exhausted boot"]
    table = vagabond_table(place, *items)
    table.only("vagabond", "evening")
    expected = (["coins", "exhausted boot", "sword"], 2) if place == "north" else (items, 1)
    assert (table.items(), len(table.hand("vagabond"))) == expected


@pytest.mark.parametrize(("bag", "excess"), [("bag", 1), ("exhausted bag", 4)])
def test_r10_19_after_drawing_he_drops_items_down_to_six_and_two_per_bag(bag, excess):
    table = vagabond_table(5, bag, "tea", *["boot"] * 5, *["damaged sword"] * 4)
    table.give("vagabond", *FOXES, RABBIT)
    table.only("vagabond", "evening")
    table.do(f"discard {FOX}")
    assert table.offers("remove") == {"boot", "damaged sword", bag} - {"bag"}
    table.do(*["remove boot"] * excess)
    assert table.over
    assert (len(table.items()), table.item_supply()["boot"]) == (11 - excess, 2)
