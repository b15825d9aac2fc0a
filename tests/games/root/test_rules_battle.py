"""Crafting, battle and the cards' effects (R4 and R5)."""

import pytest

from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import FOX, MOUSE, RABBIT, empty_table, vagabond_table

ITEM_CARDS = {
    ("bag", 1, "m"): [
        "Birdy Bindle",
        "Gently Used Knapsack",
        "Smuggler's Trail",
        "Mouse-in-a-Sack",
    ],
    ("boot", 1, "r"): [
        "Woodland Runners",
        "Travel Gear (fox)",
        "A Visit to Friends",
        "Travel Gear (mouse)",
    ],
    ("sword", 2, "ff"): ["Arms Trader", "Foxfolk Steel", "Sword"],
    ("crossbow", 1, "f"): ["Crossbow (bird)", "Crossbow (mouse)"],
    ("tea", 2, "m"): ["Root Tea (fox)", "Root Tea (rabbit)", "Root Tea (mouse)"],
    ("coins", 3, "rr"): ["Protection Racket", "Bake Sale", "Investments"],
    ("hammer", 2, "f"): ["Anvil"],
}
OTHER_COSTS = {
    "Armorers": "f",
    "Sappers": "m",
    "Brutal Tactics": "ff",
    "Scouting Party": "mm",
    "Royal Claim": "frmm",
    "Stand and Deliver!": "mmm",
    "Better Burrow Bank": "rr",
    "Command Warren": "rr",
    "Tax Collector": "frm",
    "Codebreakers": "m",
    "Cobbler": "rr",
    "Favor of the Foxes": "fff",
    "Favor of the Rabbits": "rrr",
    "Favor of the Mice": "mmm",
}
COSTS = OTHER_COSTS | {card: key[2] for key, cards in ITEM_CARDS.items() for card in cards}


def workshops(suits, *cards, factions="marquise,eyrie"):
    """The Marquise with these cards, and a workshop for each of the letters f, r and m."""
    table = empty_table(factions)
    sites = {"f": [8, 8, 1], "r": [5, 5, 3], "m": [2, 2, 7]}
    for suit in suits:
        table.put(sites[suit].pop(0), workshop=1)
    table.give("marquise", *cards)
    return table


def skirmish(marquise, eyrie, **others):
    table = empty_table()
    table.put(5, marquise=marquise, eyrie=eyrie, **others)
    return table


@pytest.mark.parametrize("card", COSTS)
def test_r4_1_a_card_needs_a_piece_in_the_suit_of_each_symbol(card):
    for suits, offered in ((COSTS[card], {card}), (COSTS[card][1:], set())):
        table = workshops(suits, card)
        table.only("marquise")
        assert table.offers("craft") == offered


def test_r4_1_a_piece_stays_put_and_works_once_a_turn():
    table = workshops("f", "Anvil", "Armorers", "Root Tea (fox)")
    table.only("marquise")
    assert table.offers("craft") == {"Anvil", "Armorers"}
    table.do("craft Anvil")
    assert (table.offers("craft"), table.at(8)) == (set(), {"workshop": 1})
    table.begin("marquise", "turn")
    assert table.offers("craft") == {"Armorers"}


def test_r4_1_any_symbols_use_up_pieces_of_the_crafters_choice():
    table = workshops("ffrmm", "Royal Claim", "Anvil", "Sappers", "Arms Trader")
    table.only("marquise")
    table.do("craft Royal Claim")
    assert table.offers("craft") == {"Anvil", "Sappers"}
    table.do("craft Sappers")
    assert not table.offers("craft")


@pytest.mark.parametrize(("item", "points", "cost"), ITEM_CARDS)
def test_r4_2_an_item_card_gives_its_item_and_points_and_is_discarded(item, points, cost):
    for card in ITEM_CARDS[item, points, cost]:
        table = workshops(cost, card)
        before = table.item_supply()[item]
        table.only("marquise")
        table.do(f"craft {card}")
        assert (table.item_box("marquise"), table.points("marquise")) == ({item: 1}, points)
        assert (table.item_supply().get(item, 0), table.discards()) == (before - 1, [card])


def test_r4_2_an_item_must_be_in_the_supply():
    table = workshops("f", "Anvil", "Crossbow (bird)")
    table.stock("eyrie", "hammer")
    table.only("marquise")
    assert table.offers("craft") == {"Crossbow (bird)"}


def test_r4_3_a_persistent_card_works_at_once_and_cannot_be_doubled():
    table = workshops("mm", "Codebreakers", "Codebreakers", "Sappers")
    table.give("eyrie", FOX)
    table.only("marquise")
    table.do("craft Codebreakers")
    assert (table.play_area("marquise"), table.discards()) == (["Codebreakers"], [])
    assert (table.offers("craft"), table.offers("use")) == ({"Sappers"}, {"Codebreakers"})


def test_r4_4_a_battle_needs_an_own_warrior_and_any_enemy_piece_but_no_rule():
    table = empty_table("marquise,eyrie,alliance,vagabond")
    table.put(1, marquise=1, eyrie=5)
    table.put(2, marquise=1, sympathy=1)
    table.put(3, marquise=1, vagabond=1)
    table.put(4, sawmill=1, eyrie=1)
    table.put(5, marquise=1)
    table.only("marquise")
    assert table.offers("battle in") == {1, 2, 3}


def test_r4_5_warriors_go_first_and_then_the_owner_picks():
    table = skirmish(1, 3, sawmill=1, workshop=1, wood=1)
    table.battle("eyrie", "marquise", 5, rolls=[3, 0])
    assert (table.asked, table.offers("lose")) == ("marquise", {"sawmill", "workshop", "wood"})
    table.do("lose wood", "lose workshop")
    assert (table.at(5), table.points("eyrie")) == ({"eyrie": 3, "sawmill": 1}, 2)


def test_r4_5_spare_hits_are_lost_and_the_defender_scores_too():
    table = skirmish(1, 3, sawmill=1)
    table.put(1, marquise=1)
    table.battle("marquise", "eyrie", 5, rolls=[3, 3])
    assert (table.at(5), table.at(1), table.points("eyrie")) == ({"eyrie": 2}, {"marquise": 1}, 1)


def test_r4_6_an_ambush_matches_the_clearing_and_deals_two_hits_before_the_roll():
    table = skirmish(3, 0, roost=1)
    table.give("eyrie", "Ambush! (rabbit)", "Ambush! (bird)", "Ambush! (fox)", RABBIT)
    table.battle("marquise", "eyrie", 5, rolls=[0, 0])
    assert table.offers("play") == {"Ambush! (rabbit)", "Ambush! (bird)"}
    table.do("play Ambush! (bird)")
    assert table.over
    assert (table.at(5), table.discards()) == ({"marquise": 1}, ["Ambush! (bird)"])


def test_r4_6_the_attacker_cancels_an_ambush_with_a_matching_one():
    table = skirmish(2, 2)
    table.give("eyrie", "Ambush! (bird)", "Ambush! (bird)")
    table.give("marquise", "Ambush! (rabbit)", "Ambush! (mouse)")
    table.battle("marquise", "eyrie", 5, rolls=[1, 0])
    table.do("play Ambush! (bird)")
    assert (table.asked, table.legal()) == ("marquise", ["pass", "play Ambush! (rabbit)"])
    table.do("play Ambush! (rabbit)")
    assert table.over
    assert table.at(5) == {"marquise": 2, "eyrie": 1}
    assert table.discards() == ["Ambush! (bird)", "Ambush! (rabbit)"]


def test_r4_6_with_no_attacking_warrior_left_there_is_no_roll():
    table = skirmish(1, 1, sawmill=2)
    table.give("eyrie", "Ambush! (rabbit)")
    table.battle("marquise", "eyrie", 5, rolls=[3, 3])
    table.do("play Ambush! (rabbit)")
    assert (table.at(5), table.points("eyrie")) == ({"eyrie": 1, "sawmill": 1}, 1)
    assert table.rolls == [3, 3]


def test_r4_6_an_ambushed_pawn_fights_on():
    table = vagabond_table(5, "boot", "boot")
    table.put(5, roost=1)
    table.give("eyrie", "Ambush! (rabbit)")
    table.battle("vagabond", "eyrie", 5, rolls=[0, 0])
    table.do("play Ambush! (rabbit)")
    assert (table.items(), table.at(5)) == (["damaged boot"] * 2, {})


def test_r4_6_players_without_an_ambush_are_asked_too_so_that_nothing_shows():
    table = skirmish(3, 1)
    table.give("eyrie", FOX)
    table.battle("marquise", "eyrie", 5)
    assert (table.asked, table.legal()) == ("eyrie", ["pass"])
    table.give("eyrie", "Ambush! (bird)")
    table.give("marquise", MOUSE)
    table.carry_on()
    table.do("play Ambush! (bird)")
    assert (table.step, table.legal()) == (Step.FOIL_AMBUSH, ["pass"])


def test_r4_7_the_arbiter_is_enlisted_after_the_ambush_and_before_the_roll():
    table = vagabond_table(5)
    table.character("arbiter")
    table.put(5, marquise=3, eyrie=1)
    table.give("eyrie", "Ambush! (bird)")
    table.battle("marquise", "eyrie", 5, rolls=[1, 1])
    table.do("play Ambush! (bird)")
    assert (table.asked, table.legal()) == ("eyrie", ["pass", "enlist Vagabond"])
    assert table.rolls == [1, 1]


@pytest.mark.parametrize(
    ("before", "rolls", "after"),
    [
        ((4, 4), [1, 3], (3, 1)),
        ((4, 4), [3, 1], (3, 1)),
        ((1, 4), [3, 0], (1, 3)),
        ((4, 1), [3, 3], (3, 0)),
    ],
)
def test_r4_8_the_attacker_has_the_higher_die_and_warriors_cap_both(before, rolls, after):
    table = skirmish(*before)
    table.battle("marquise", "eyrie", 5, rolls)
    assert (table.at(5).get("marquise", 0), table.at(5).get("eyrie", 0)) == after


def test_r4_8_the_cap_counts_only_those_who_survived_the_ambush():
    table = skirmish(3, 4)
    table.give("eyrie", "Ambush! (bird)")
    table.battle("marquise", "eyrie", 5, rolls=[3, 0])
    table.do("play Ambush! (bird)")
    assert table.at(5) == {"marquise": 1, "eyrie": 3}


def test_r4_9_the_defenseless_take_an_extra_hit_beyond_the_cap():
    table = skirmish(0, 1, wood=4)
    table.battle("eyrie", "marquise", 5, rolls=[3, 3])
    assert table.at(5) == {"eyrie": 1, "wood": 2}


def test_r4_9_battle_cards_come_after_the_roll_with_the_attacker_first():
    table = skirmish(2, 2)
    table.crafted("marquise", "Armorers", "Sappers", "Brutal Tactics")
    table.crafted("eyrie", "Armorers", "Sappers", "Brutal Tactics")
    table.battle("marquise", "eyrie", 5, rolls=[1, 1])
    assert not table.rolls
    assert (table.asked, table.offers("use")) == ("marquise", {"Armorers", "Brutal Tactics"})
    table.do("pass")
    assert (table.asked, table.offers("use")) == ("eyrie", {"Armorers", "Sappers"})


def test_r4_10_the_fallen_still_deal_their_hits():
    table = skirmish(2, 2)
    table.battle("marquise", "eyrie", 5, rolls=[2, 2])
    assert table.at(5) == {}


@pytest.mark.parametrize(
    ("card", "suit", "swept"),
    [
        ("Favor of the Foxes", "f", {1, 6, 8, 12}),
        ("Favor of the Rabbits", "r", {3, 4, 5, 10}),
        ("Favor of the Mice", "m", {2, 7, 9, 11}),
    ],
)
def test_r5_1_a_favor_removes_every_enemy_piece_from_the_clearings_of_its_suit(card, suit, swept):
    table = workshops(suit * 3, card, factions="marquise,eyrie,riverfolk")
    for clearing in range(1, 13):
        table.put(clearing, marquise=1, eyrie=1, riverfolk=1)
    table.put(max(swept), roost=1)
    table.trade_posts(min(swept))
    table.only("marquise")
    table.do(f"craft {card}")
    assert set(table.where("eyrie")) == set(table.where("riverfolk")) == set(range(1, 13)) - swept
    assert (len(table.where("marquise")), table.where("roost")) == (12, {})
    assert (table.points("marquise"), table.discards()) == (2, [card])


@pytest.mark.parametrize(("side", "left"), [("marquise", (3, 1)), ("eyrie", (1, 3))])
def test_r5_2_armorers_are_discarded_to_ignore_the_rolled_hits(side, left):
    table = skirmish(3, 3)
    table.crafted(side, "Armorers")
    table.battle("marquise", "eyrie", 5, rolls=[2, 2])
    table.do("use Armorers")
    assert (table.at(5)["marquise"], table.at(5)["eyrie"]) == left
    assert (table.play_area(side), table.discards()) == ([], ["Armorers"])


def test_r5_2_armorers_stop_neither_an_ambush_nor_extra_hits():
    table = skirmish(5, 3)
    table.crafted("marquise", "Armorers")
    table.crafted("eyrie", "Sappers")
    table.give("eyrie", "Ambush! (bird)")
    table.battle("marquise", "eyrie", 5, rolls=[2, 2])
    table.do("play Ambush! (bird)", "use Armorers", "use Sappers")
    assert table.at(5)["marquise"] == 2


def test_r5_3_sappers_are_discarded_for_an_extra_hit_in_defence():
    table = skirmish(3, 1)
    table.crafted("eyrie", "Sappers")
    table.battle("marquise", "eyrie", 5, rolls=[3, 3])
    table.do("use Sappers")
    assert (table.at(5), table.discards()) == ({"marquise": 1}, ["Sappers"])


@pytest.mark.parametrize(("choice", "extra"), [("use Brutal Tactics", 1), ("pass", 0)])
def test_r5_4_brutal_tactics_trade_a_point_for_a_hit_once_a_battle(choice, extra):
    table = skirmish(1, 5)
    table.crafted("marquise", "Brutal Tactics")
    for battles in (1, 2):
        table.battle("marquise", "eyrie", 5, rolls=[3, 0])
        table.do(choice)
        assert table.over
        assert table.at(5)["eyrie"] == 5 - battles * (1 + extra)
        assert table.points("eyrie") == battles * extra


def test_r5_5_a_scouting_party_cannot_be_ambushed():
    table = skirmish(2, 2)
    table.crafted("marquise", "Scouting Party")
    table.give("eyrie", "Ambush! (bird)")
    table.battle("marquise", "eyrie", 5, rolls=[0, 0])
    assert table.over
    assert (table.at(5)["marquise"], table.hand("eyrie")) == (2, ["Ambush! (bird)"])


def test_r5_6_royal_claim_is_discarded_in_birdsong_for_a_point_per_ruled_clearing():
    table = skirmish(1, 1)
    table.put(1, marquise=1)
    table.put(2, sawmill=1)
    table.crafted("marquise", "Royal Claim")
    table.begin("marquise", "turn")
    table.do("pass")
    assert (table.moment, table.offers("use")) == (("marquise", "daylight"), set())
    table.begin("marquise", "turn")
    table.do("use Royal Claim")
    assert (table.points("marquise"), table.discards()) == (2, ["Royal Claim"])


def test_r5_6_royal_claim_may_wait_for_the_factions_own_birdsong():
    table = empty_table("alliance,marquise")
    table.crafted("alliance", "Royal Claim")
    table.put(8, sympathy=1)
    table.support(FOX, "Anvil")
    table.begin("alliance", "turn")
    table.do("pass", "revolt in 8", f"spend {FOX}", "spend Anvil", "use Royal Claim")
    assert table.points("alliance") == 1


@pytest.mark.parametrize(("roll", "taken"), [(0, FOX), (1, MOUSE)])
def test_r5_7_stand_and_deliver_takes_a_random_card_for_a_point_once_a_turn(roll, taken):
    table = empty_table("marquise,eyrie,cult,alliance")
    table.crafted("marquise", "Stand and Deliver!")
    table.give("eyrie", FOX, MOUSE)
    table.give("cult", RABBIT)
    table.begin("marquise", "turn")
    table.do("use Stand and Deliver")
    assert table.offers("take from") == {"Eyrie", "Cult"}
    table.rolls += [roll]
    table.do("take from Eyrie")
    assert (table.hand("marquise"), table.points("eyrie")) == ([taken], 1)
    assert (table.moment[1], table.offers("use")) == ("daylight", set())
    assert taken not in table.told("cult")


def test_r5_7_the_eyrie_may_rob_between_their_emergency_draw_and_the_decree():
    table = empty_table()
    table.crafted("eyrie", "Stand and Deliver!")
    table.give("marquise", MOUSE)
    table.stack_deck(FOX)
    table.begin("eyrie", "turn")
    table.do("pass", "use Stand and Deliver")
    assert (table.step, table.hand("eyrie")) == (Step.ADD_TO_DECREE, [FOX, MOUSE])


def test_r5_8_the_burrow_bank_makes_its_owner_and_a_chosen_player_draw():
    table = empty_table("marquise,eyrie,cult")
    table.crafted("marquise", "Better Burrow Bank")
    table.stack_deck(FOX, MOUSE)
    table.begin("marquise", "turn")
    assert table.legal() == ["share with Eyrie", "share with Cult"]
    table.do("share with Cult")
    assert [table.hand(name) for name in ("marquise", "eyrie", "cult")] == [[FOX], [], [MOUSE]]


def test_r5_9_command_warren_gives_one_free_battle_as_daylight_starts():
    table = skirmish(1, 5)
    table.crafted("marquise", "Command Warren")
    table.rolls += [1, 0] * 5
    table.begin("marquise")
    assert table.legal() == ["pass", "battle in 5"]
    table.do(*["battle in 5"] * 4)
    assert (table.at(5)["eyrie"], table.asked) == (1, "eyrie")


def test_r5_9_a_declined_warren_battle_is_not_saved_for_later():
    table = skirmish(1, 5)
    table.crafted("marquise", "Command Warren")
    table.rolls += [1, 0] * 3
    table.begin("marquise")
    table.do("pass", *["battle in 5"] * 3)
    assert (table.at(5)["eyrie"], table.asked) == (2, "eyrie")


def test_r5_9_the_warrens_battle_costs_a_vagabond_no_sword():
    table = vagabond_table(5, "sword")
    table.put(5, eyrie=2)
    table.crafted("vagabond", "Command Warren")
    table.rolls += [1, 0]
    table.begin("vagabond")
    table.do("battle in 5")
    assert (table.at(5), table.items()) == ({"eyrie": 1}, ["sword"])


def test_r5_10_the_tax_collector_turns_a_warrior_into_a_card_once_a_turn():
    table = skirmish(2, 1)
    table.put(1, marquise=1)
    table.crafted("marquise", "Tax Collector")
    table.stack_deck(FOX)
    table.only("marquise")
    table.do("use Tax Collector", "remove from 1")
    assert (table.where("marquise"), table.hand("marquise")) == ({5: 2}, [FOX])
    assert (table.offers("use"), table.points("marquise")) == (set(), 0)


def test_r5_11_codebreakers_show_one_hand_to_their_owner_once_a_turn():
    table = empty_table("marquise,eyrie,cult")
    table.put(1, marquise=1)
    table.crafted("marquise", "Codebreakers")
    table.give("eyrie", FOX, MOUSE)
    table.give("cult", RABBIT)
    table.only("marquise")
    table.do("use Codebreakers", "look at Eyrie")
    assert table.known("marquise", table.board("eyrie").hand) == [FOX, MOUSE]
    assert table.known("marquise", table.board("cult").hand) == []
    assert table.known("cult", table.board("eyrie").hand) == []
    assert FOX not in table.told("cult")
    assert not table.offers("use")


def test_r5_12_the_cobbler_gives_one_move_as_evening_starts():
    table = skirmish(2, 0)
    table.crafted("marquise", "Cobbler")
    table.begin("marquise", "evening")
    assert (table.legal(), table.hand("marquise")) == (["pass", "move 5 to 1", "move 5 to 2"], [])
    table.do("move 5 to 1", "move 2")
    assert (table.where("marquise"), table.asked) == ({1: 2}, "eyrie")


@pytest.mark.parametrize(("place", "boot"), [(1, "boot"), (2, "exhausted boot")])
def test_r5_12_the_cobbler_costs_a_vagabond_only_the_hostile_boot(place, boot):
    table = vagabond_table(5, "boot", factions="vagabond,eyrie")
    table.put(2, eyrie=1)
    table.relate("eyrie", "hostile")
    table.crafted("vagabond", "Cobbler")
    table.begin("vagabond", "evening")
    assert table.offers("go to") == {1, 2}
    table.do(f"go to {place}")
    assert (table.pawn(), table.items()) == (place, [boot])
