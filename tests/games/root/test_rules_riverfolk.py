"""The Riverfolk Company (R13)."""

import pytest

from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import (
    BIRD,
    FOX,
    FOXES,
    MICE,
    MOUSE,
    RABBIT,
    empty_table,
    new_table,
    vagabond_table,
)


def market(**funds):
    table = empty_table("marquise,eyrie,alliance,riverfolk")
    table.funds(**funds)
    return table


def hire(table, buyer="marquise"):
    table.begin(buyer, "turn")
    table.do("buy Mercenaries")


def test_r13_1_they_share_four_warriors_along_the_river_and_set_three_prices():
    table = new_table("marquise,riverfolk")
    table.do("start in 4", "build sawmill in 4", "build workshop in 8", "build recruiter in 8")
    assert table.offers("place in") == {5, 7, 10, 11}
    table.do("place in 5", "place in 5", "place in 7", "place in 11")
    assert (table.where("riverfolk"), table.supply("riverfolk")) == ({5: 2, 7: 1, 11: 1}, 8)
    assert (table.box("payments"), table.offers("price")) == ({"riverfolk": 3}, {1, 2, 3, 4})
    table.do("price 4", "price 1", "price 2")
    assert list(table.state.riverfolk.prices) == [4, 1, 2]


def test_r13_1_there_are_three_trade_posts_of_each_suit():
    table = market(marquise=2)
    table.trade_posts(1, 6, 8, 2, 7)
    table.put(12, marquise=1)
    table.put(9, marquise=1)
    table.only("riverfolk")
    assert table.offers("establish trade post in") == {9}


def test_r13_2_their_hand_is_public_and_they_swim_without_rule():
    table = market(riverfolk=2)
    table.put(10, riverfolk=1, marquise=2)
    table.stack_deck(FOX)
    table.only("riverfolk")
    table.do("draw")
    assert table.known("eyrie", table.board("riverfolk").hand) == [FOX]
    assert FOX in table.told("eyrie")
    assert table.offers("move") == {"10 to 5", "10 to 11"}


@pytest.mark.parametrize(("posts", "services"), [((), 1), ((2, 5), 2), ((1, 2, 5), 3)])
def test_r13_3_r13_5_a_player_buys_one_service_and_one_per_shared_trade_post(posts, services):
    table = market()
    table.put(1, wood=1)
    table.put(5, marquise=1)
    table.trade_posts(*posts)
    table.set_prices(2, 1, 1)
    table.give("riverfolk", *FOXES)
    table.begin("marquise", "turn")
    for card in FOXES[:services]:
        table.do("buy Hand Card", f"take {card}")
    assert (table.step, table.hand("marquise")) == (Step.MARQUISE_DAYLIGHT, FOXES[:services])
    assert table.box("payments") == {"marquise": 2 * services}
    assert table.supply("marquise") == 24 - 2 * services


def test_r13_3_the_whole_price_comes_from_the_supply_and_they_never_buy_from_themselves():
    table = market()
    table.put(1, marquise=22)
    table.set_prices(1, 4, 3)
    table.begin("marquise", "turn")
    assert table.legal() == ["pass", "buy Mercenaries"]
    table.begin("riverfolk", "turn")
    assert table.step == Step.RIVERFOLK_DAYLIGHT


@pytest.mark.parametrize(("warriors", "paid"), [(0, 2), (14, 1)])
def test_r13_4_a_vagabond_pays_with_items_before_refreshing_and_hires_nobody(warriors, paid):
    table = vagabond_table(
        5, "boot", "tea", "bag", "exhausted sword", factions="vagabond,riverfolk"
    )
    table.put(4, riverfolk=warriors)
    table.give("riverfolk", FOX)
    table.set_prices(4, 2, 1)
    table.begin("vagabond", "turn")
    assert table.legal() == ["pass", "buy Riverboats"]
    table.do("buy Riverboats", "exhaust boot", "exhaust tea")
    assert table.box("payments") == {"riverfolk": paid}
    assert (table.items(), table.step) == (["bag", "boot", "sword", "tea"], Step.SLIP)
    assert 10 in table.offers("go to")


def test_r13_6_riverboats_carry_moves_and_wood_for_a_turn_but_rule_is_still_needed():
    table = market()
    table.put(5, marquise=1)
    table.put(10, sawmill=1)
    table.put(7, marquise=1, eyrie=1)
    table.begin("marquise", "turn")
    table.do("buy Riverboats")
    assert (table.offers("move 5 to"), table.offers("move 7 to")) == ({1, 2, 10}, set())
    table.do("build sawmill in 5")
    table.begin("marquise", "turn")
    table.do("pass")
    assert table.offers("move 5 to") == {1, 2}


def test_r13_6_riverboats_carry_sympathy():
    table = market()
    table.put(5, sympathy=1)
    table.support(BIRD)
    table.begin("alliance", "turn")
    table.do("buy Riverboats")
    assert table.offers("spread sympathy in") == {1, 2, 10}


def test_r13_7_mercenaries_rule_in_daylight_and_evening_only_and_cannot_be_moved():
    table = market()
    table.put(5, riverfolk=3, eyrie=2)
    table.crafted("marquise", "Royal Claim", "Cobbler")
    table.put(1, marquise=1)
    hire(table)
    assert table.ruler(5) == "riverfolk"
    table.do("use Royal Claim")
    assert (table.points("marquise"), table.ruler(5)) == (1, "marquise")
    assert not table.offers("move 5 to")
    table.do("pass")
    assert (table.moment[1], table.ruler(5)) == ("evening", "marquise")
    table.do("pass")
    assert table.ruler(5) == "riverfolk"


def test_r13_7_mercenaries_battle_alone_and_get_no_hospitals():
    table = market()
    table.put(1, keep=1)
    table.put(5, riverfolk=2, eyrie=3)
    table.trade_posts(5)
    table.give("marquise", RABBIT)
    hire(table)
    table.rolls += [3, 1]
    table.do("battle in 5")
    assert table.at(5) == {"riverfolk": 1, "eyrie": 1, "trade_post": 1}
    assert table.step == Step.MARQUISE_DAYLIGHT


def test_r13_7_mercenaries_fight_for_their_own_company_against_the_buyer():
    table = market()
    table.put(5, marquise=1, riverfolk=3)
    hire(table)
    table.rolls += [3, 1]
    table.do("battle in 5")
    assert table.at(5) == {"riverfolk": 2}


def test_r13_7_the_buyers_favor_spares_the_mercenaries():
    table = market()
    for clearing in (1, 6, 8):
        table.put(clearing, workshop=1)
    table.put(12, riverfolk=1, eyrie=1)
    table.trade_posts(12)
    table.give("marquise", "Favor of the Foxes")
    hire(table)
    table.do("craft Favor of the Foxes")
    assert table.at(12) == {"riverfolk": 1}


def test_r13_7_mercenaries_do_not_count_for_dominance():
    table = market()
    table.put(1, marquise=1)
    table.put(3, riverfolk=1)
    table.set_points(marquise=10)
    table.give("marquise", "Dominance (bird)")
    hire(table)
    table.do("activate bird dominance", "pass")
    hire(table)
    assert (table.ruler(3), table.position.done) == ("marquise", False)


def test_r13_7_a_vagabond_who_fells_mercenaries_does_not_anger_the_company():
    table = vagabond_table(5, "sword", factions="marquise,vagabond,riverfolk")
    table.put(5, riverfolk=2)
    hire(table)
    table.rolls += [1, 1]
    table.do("battle in 5")
    assert (table.at(5), table.relationship("riverfolk")) == ({"riverfolk": 1}, "indifferent")


@pytest.mark.parametrize(
    ("own", "hired", "hits", "left"),
    [
        (2, 2, 1, {"marquise": 1, "riverfolk": 2, "workshop": 1}),
        (2, 2, 2, {"marquise": 1, "riverfolk": 1, "workshop": 1}),
        (2, 2, 3, {"riverfolk": 1, "workshop": 1}),
        (1, 3, 3, {"riverfolk": 1, "workshop": 1}),
        (4, 0, 3, {"marquise": 1, "workshop": 1}),
        (1, 1, 3, {}),
    ],
)
def test_r13_8_hits_alternate_from_the_buyers_own_and_buildings_go_last(own, hired, hits, left):
    table = market()
    table.put(5, marquise=own, riverfolk=hired, workshop=1, eyrie=9)
    hire(table)
    table.rolls += [3, hits]
    table.do("battle in 5", *["attack Eyrie"] * (hired > 0))
    assert {name: count for name, count in table.at(5).items() if name != "eyrie"} == left


@pytest.mark.parametrize(("payments", "gained"), [(0, {"riverfolk": 2}), (1, {"eyrie": 1})])
def test_r13_9_empty_payments_gain_two_and_then_everything_goes_to_funds(payments, gained):
    table = market(marquise=4)
    table.funds("payments", eyrie=payments)
    table.funds("committed", marquise=1)
    table.only("riverfolk", "birdsong")
    assert table.box("funds") == {"marquise": 5, **gained}
    assert (table.box("payments"), table.box("committed"), table.points("riverfolk")) == ({}, {}, 0)


def test_r13_9_with_a_trade_post_each_two_idle_funds_score_a_point():
    table = market(marquise=3, riverfolk=2)
    table.trade_posts(1)
    table.funds("payments", eyrie=3)
    table.funds("committed", marquise=3)
    table.only("riverfolk", "birdsong")
    assert table.points("riverfolk") == 2


def test_r13_10_a_committed_fund_stays_a_spent_one_goes_home_and_the_rest_wait():
    table = market(marquise=2, eyrie=2)
    table.only("riverfolk")
    table.do("draw")
    assert table.offers("commit") == {"Marquise", "Eyrie"}
    table.do("commit Marquise", "recruit in 4", "give back Eyrie", "pass")
    assert table.box("funds") == {"marquise": 1, "eyrie": 1}
    assert table.box("committed") == {"marquise": 1}
    assert (table.supply("marquise"), table.supply("eyrie")) == (23, 19)


def test_r13_11_one_fund_buys_a_recruit_on_the_river_a_move_a_battle_or_a_card():
    table = market(marquise=4)
    table.put(1, eyrie=1)
    table.rolls += [1, 0]
    table.only("riverfolk")
    assert table.offers("recruit in") == {4, 5, 7, 10, 11}
    table.do("recruit in 5", "move 5 to 1", "battle in 1", "draw")
    assert table.over
    assert (table.at(1), len(table.hand("riverfolk"))) == ({"riverfolk": 1}, 1)
    assert table.box("committed") == {"marquise": 3}


def test_r13_12_crafting_commits_a_fund_to_a_vacant_space_for_each_symbol():
    table = market(marquise=1)
    table.trade_posts(1, 6)
    table.put(6, trade_post=-1)
    table.give("riverfolk", "Sword", "Anvil", "Sappers")
    table.only("riverfolk")
    assert table.offers("craft") == {"Anvil"}
    table.funds(marquise=2)
    table.carry_on()
    table.do("craft Sword")
    assert (table.points("riverfolk"), table.item_box("riverfolk")) == (2, {"sword": 1})
    assert (table.box("funds"), table.offers("craft")) == ({"marquise": 1}, set())
    table.begin("riverfolk", "turn")
    assert table.offers("craft") == {"Anvil"}


def test_r13_12_funds_on_any_symbols_stay_put_when_a_new_space_opens():
    table = market(marquise=7)
    table.trade_posts(1, 6, 3, 4)
    table.put(2, marquise=1)
    table.give("riverfolk", "Royal Claim", "Anvil", "Sappers")
    table.only("riverfolk")
    table.do("craft Royal Claim", "establish trade post in 2")
    assert table.offers("craft") == {"Sappers"}


def test_r13_12_exporting_trades_a_craftable_card_for_a_warrior_in_payments():
    table = market(marquise=2)
    table.trade_posts(1, 6)
    table.stock("eyrie", "hammer")
    table.give("riverfolk", "Sword", "Armorers", "Anvil", "Sappers", "Ambush! (fox)")
    table.only("riverfolk")
    table.do("export")
    assert table.offers("export") == {"Sword", "Armorers"}
    table.do("export Sword")
    assert (table.box("payments"), table.box("committed")) == ({"riverfolk": 1}, {"marquise": 2})
    assert (table.points("riverfolk"), table.item_box("riverfolk")) == (0, {})
    assert table.discards() == ["Sword"]


def test_r13_13_a_trade_post_takes_two_funds_of_the_rulers_colour():
    table = market(marquise=2, riverfolk=2, eyrie=1)
    table.put(1, marquise=1, keep=1)
    table.put(2, marquise=1)
    table.put(3, marquise=1)
    table.trade_posts(3)
    table.put(4, riverfolk=1)
    table.put(5, eyrie=1)
    table.put(6, marquise=1, riverfolk=1)
    table.only("riverfolk")
    assert table.offers("establish trade post in") == {2, 4}
    table.do("establish trade post in 2", "establish trade post in 4")
    assert (table.at(4), table.points("riverfolk")) == ({"riverfolk": 2, "trade_post": 1}, 4)
    assert (table.box("funds"), table.supply("marquise")) == ({"eyrie": 1}, 21)


def test_r1_6_r13_14_a_removed_post_is_gone_and_they_give_back_half_their_funds():
    table = market(marquise=3, eyrie=2)
    table.funds("payments", eyrie=2)
    table.trade_posts(1, 6, 8)
    table.put(1, eyrie=1)
    table.battle("eyrie", "riverfolk", 1, rolls=[0, 0])
    assert table.asked == "riverfolk"
    table.do("give back Marquise", "give back Marquise", "give back Marquise")
    assert table.over
    assert (table.box("funds"), table.box("payments")) == ({"eyrie": 2}, {"eyrie": 2})
    table.put(2, eyrie=1)
    table.only("riverfolk")
    assert table.offers("establish trade post in") == {2}


def test_r13_14_each_post_halves_the_funds_again():
    table = market(eyrie=9)
    table.trade_posts(1, 6)
    for clearing in (1, 6, 8):
        table.put(clearing, workshop=1)
    table.give("marquise", "Favor of the Foxes")
    table.only("marquise")
    table.do("craft Favor of the Foxes")
    assert table.box("funds") == {"eyrie": 2}


def test_r13_15_in_evening_they_draw_nothing_discard_down_and_set_their_prices():
    table = market()
    table.give("riverfolk", *FOXES, *MICE[:2])
    table.only("riverfolk", "evening")
    table.do(f"discard {MOUSE}")
    assert table.offers("price") == {1, 2, 3, 4}
    table.do("price 2", "price 3", "price 4")
    assert table.over
    assert (len(table.hand("riverfolk")), list(table.state.riverfolk.prices)) == (5, [2, 3, 4])
