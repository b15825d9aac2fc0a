"""The Mechanical Marquise and spy cards (R14 and R15)."""

import pytest

from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import (
    BIRD,
    FOX,
    FOXES,
    MM,
    MOUSE,
    RABBIT,
    empty_table,
    new_table,
    vagabond_table,
)

RIVALS = f"{MM},eyrie,alliance"


def automaton(*orders, factions=RIVALS, **warriors):
    """A competitive game. `at5=3` puts three of its warriors in clearing 5."""
    table = empty_table(factions)
    table.schedule(*orders)
    for clearing, count in warriors.items():
        table.put(int(clearing.removeprefix("at")), **{MM: count})
    return table


def battles(table):
    return [line.split(" attacks ")[1] for line in table.log if " attacks " in line]


def spying(spy, *orders):
    table = automaton(*orders)
    table.set_points(alliance=10)
    table.give("alliance", f"Spy ({spy})", "Anvil")
    table.only("alliance")
    table.do(f"activate {spy} spy")
    return table


def test_r14_1_it_takes_a_random_place_in_turn_order_but_no_seat():
    before = set()
    for seed in range(8):
        table = new_table(RIVALS, seed)
        before.add(table.state.boards[table.board(MM).next].seat)
        assert sorted(table.position.roles()) == ["alliance", "eyrie"]
    assert before == {0, 1}
    with pytest.raises(ValueError, match="same pieces"):
        new_table(f"{RIVALS},marquise")


@pytest.mark.parametrize(("keep", "facing"), [(1, 3), (2, 4), (3, 1), (4, 2)])
def test_r14_2_it_garrisons_the_map_from_a_random_corner_and_builds_nothing(keep, facing):
    tables = (new_table(RIVALS, seed) for seed in range(30))
    table = next(table for table in tables if table.where("keep") == {keep: 1})
    assert table.where(MM) == {number: 1 for number in range(1, 13) if number != facing}
    assert (table.supply(MM), table.where("roost")) == (14, {facing: 1})
    assert not any(table.where(building) for building in ("sawmill", "workshop", "recruiter"))


def test_r14_2_its_keep_bars_placing_but_has_no_hospitals():
    table = automaton(at5=1)
    table.put(1, keep=1)
    table.put(5, eyrie=1)
    table.battle("eyrie", MM, 5, rolls=[1, 0])
    assert (table.over, table.where(MM)) == (True, {})
    table.support(FOX)
    table.only("alliance", "birdsong")
    assert table.offers("spread sympathy in") == {6, 8, 12}


def test_r14_3_spies_replace_dominance_and_five_orders_are_dealt():
    table = new_table(RIVALS)
    cards = table.deck() + table.orders() + table.hand("eyrie") + table.hand("alliance")
    assert (len(cards), len(table.orders())) == (54, 5)
    assert sum("Spy" in card for card in cards) == 4
    assert not any("Dominance" in card for card in cards)


def test_r14_4_four_items_leave_the_supply_to_be_sold():
    table = new_table(RIVALS)
    on_sale = dict.fromkeys(["bag", "boot", "sword", "tea"], 1)
    assert table.item_box(MM) == on_sale
    assert table.item_supply() == {**on_sale, "crossbow": 1, "hammer": 1, "coins": 2}


def test_r14_4_r14_5_r14_6_aid_is_discarded_for_a_point_and_buys_an_item():
    table = vagabond_table(5, "boot", factions=f"vagabond,{RIVALS}")
    table.put(5, **{MM: 1})
    table.stock(MM, "tea")
    table.give("vagabond", RABBIT)
    table.only("vagabond")
    table.do("aid Mechanical Marquise", f"give {RABBIT}", "take tea")
    assert (table.discards(), table.points(MM), table.hand(MM)) == ([RABBIT], 1, [])
    assert (table.relationship(MM), table.points("vagabond")) == ("level 1", 1)
    assert table.items() == ["exhausted boot", "tea"]


def test_r14_5_a_card_taken_from_it_comes_from_the_deck():
    table = vagabond_table(5, factions=f"vagabond,{RIVALS}")
    table.character("thief")
    table.put(5, **{MM: 1})
    table.schedule(MOUSE)
    table.stack_deck(FOX)
    table.only("vagabond")
    table.do("steal")
    assert (table.hand("vagabond"), table.orders(), table.points(MM)) == ([FOX], [MOUSE], 0)


def test_r14_6_its_outrage_gives_the_top_card_of_the_deck():
    table = automaton(FOX, at1=4)
    table.put(9, sympathy=1)
    table.stack_deck(MOUSE)
    table.only(MM)
    assert (table.at(9)[MM], table.supporters()) == (1, [MOUSE])


def test_r14_6_the_burrow_bank_and_stand_and_deliver_each_give_it_a_point():
    table = automaton(BIRD)
    table.crafted("alliance", "Better Burrow Bank", "Stand and Deliver!", "Codebreakers")
    table.stack_deck(FOX, RABBIT, MOUSE)
    table.begin("alliance", "turn")
    table.do("share with Mechanical Marquise")
    assert (table.discards(), table.points(MM)) == ([RABBIT], 1)
    table.do("use Stand and Deliver")
    assert (table.hand("alliance"), table.points(MM)) == ([FOX, MOUSE], 2)
    assert (table.moment[1], table.offers("use")) == ("daylight", set())


def test_r14_6_it_neither_buys_nor_ambushes_nor_enlists():
    table = vagabond_table(5, factions=f"{MM},riverfolk,vagabond")
    table.character("arbiter")
    table.put(5, riverfolk=1, **{MM: 2})
    table.schedule(FOX, "Ambush! (bird)")
    table.battle("riverfolk", MM, 5, rolls=[0, 0])
    assert (table.over, table.points("vagabond")) == (True, 0)
    table.begin(MM, "turn")
    assert (table.moment[0], table.box("funds")) == ("riverfolk", {"riverfolk": 2})


def test_r14_7_it_cannot_be_ambushed_and_scores_for_what_it_removes():
    table = automaton(FOX, at1=2)
    table.put(1, eyrie=1, roost=1)
    table.give("eyrie", "Ambush! (fox)")
    table.rolls += [3, 1]
    table.only(MM)
    assert (table.over, table.where("roost"), table.points(MM)) == (True, {}, 1)


def test_r14_8_it_scores_two_for_each_clearing_that_it_rules_with_three_warriors():
    table = automaton(at1=3, at2=7, at3=2, at4=3)
    table.put(4, eyrie=3)
    table.only(MM, "birdsong")
    assert table.points(MM) == 4


def test_r14_9_the_leftmost_order_battles_moves_recruits_and_is_discarded():
    table = automaton("Anvil", MOUSE, at1=5, at2=5)
    table.put(1, eyrie=1)
    table.put(2, eyrie=1)
    table.rolls += [1, 1]
    table.only(MM)
    assert (table.where(MM), table.where("eyrie")) == ({1: 4, 2: 5, 5: 1}, {2: 1})
    assert (table.orders(), table.discards()) == ([MOUSE], ["Anvil"])


def test_r14_9_a_finished_order_may_become_a_lost_soul_or_an_available_spy():
    for rival, souls, available in (
        ("cult", ["Anvil", "Spy (fox)"], []),
        ("alliance", [], ["Spy (fox)"]),
    ):
        table = automaton("Spy (fox)", "Anvil", factions=f"{MM},eyrie,{rival}")
        table.only(MM)
        assert (table.lost_souls(), table.available()) == (souls, available)


def test_r14_9_r14_10_r14_11_a_bird_order_battles_once_everywhere_by_number():
    table = automaton(BIRD, at12=1, at2=1, at5=1, at7=1)
    for clearing in (12, 5, 2, 3):
        table.put(clearing, eyrie=2)
    table.rolls += [1, 0] * 3
    table.only(MM)
    assert battles(table) == ["Eyrie in 2", "Eyrie in 5", "Eyrie in 12"]


def test_r14_10_warriors_move_on_from_a_later_clearing_but_not_from_an_earlier_one():
    table = automaton("Royal Claim", at1=5, at5=3)
    table.only(MM)
    assert table.where(MM) == {1: 5, 5: 3}
    moves = [line.split(" moves ")[1] for line in table.log if " moves " in line]
    assert moves == ["2 warriors from 1 to 5", "2 warriors from 5 to 1"]


@pytest.mark.parametrize(
    ("pieces", "points", "defender"),
    [
        ({"eyrie": 1, "alliance": 1, "sympathy": 1}, {"eyrie": 9}, "Alliance"),
        ({"roost": 1, "alliance": 1}, {"alliance": 1}, "Alliance"),
        ({"roost": 1, "alliance": 1, "vagabond": 1}, {}, "Eyrie"),
        ({"roost": 1, "vagabond": 1}, {"vagabond": 1}, "Vagabond"),
    ],
)
def test_r14_11_it_attacks_the_most_pieces_then_points_then_first_to_set_up(
    pieces, points, defender
):
    table = automaton(FOX, factions=f"{MM},vagabond,alliance,eyrie", at1=1)
    table.put(1, **pieces)
    table.set_points(**points)
    table.only(MM)
    assert battles(table) == [f"{defender} in 1"]


@pytest.mark.parametrize(
    ("enemies", "destination"),
    [
        ({}, 5),
        ({9: {"eyrie": 1}, 10: {"eyrie": 1}}, 9),
        ({5: {"eyrie": 2}, 10: {"roost": 1, "alliance": 1, "vagabond": 1}}, 10),
    ],
)
def test_r14_12_all_but_three_move_towards_the_most_enemy_pieces(enemies, destination):
    table = automaton("Ambush! (fox)", factions=f"{RIVALS},vagabond", at1=5, at8=3, at3=4)
    for clearing, pieces in enemies.items():
        table.put(clearing, **pieces)
    table.only(MM)
    assert table.where(MM) == {1: 3, destination: 2, 8: 3, 3: 4}


def test_r14_12_it_moves_only_from_where_it_rules_and_never_into_scorched_earth():
    table = automaton("Ambush! (fox)", factions=f"{RIVALS},vagabond", at1=4, at8=4)
    table.put(8, eyrie=4)
    table.put(5, vagabond=1)
    table.character("scoundrel")
    table.only("vagabond")
    table.do("scorched earth")
    table.rolls += [0, 0]
    table.only(MM)
    assert table.where(MM) == {1: 3, 9: 1, 8: 4}


@pytest.mark.parametrize(
    ("order", "recruits"),
    [
        ("Root Tea (fox)", {2: 1}),
        ("Sword", {1: 2, 6: 2}),
        ("Favor of the Rabbits", {5: 3}),
        ("Tax Collector", {1: 1, 2: 1, 5: 1, 6: 1}),
        ("Royal Claim", {3: 4}),
    ],
)
def test_r14_13_it_recruits_by_the_orders_cost_where_it_rules(order, recruits):
    table = automaton(order, at1=1, at2=1, at5=1, at6=1)
    table.put(3, keep=1)
    before = table.where(MM)
    table.only(MM)
    added = {number: count - before.get(number, 0) for number, count in table.where(MM).items()}
    assert {number: count for number, count in added.items() if count} == recruits


def test_r14_13_a_short_supply_goes_by_number_and_no_keep_means_no_four():
    table = automaton("Royal Claim", "Sword", at1=1, at6=1, at8=1)
    table.only(MM)
    assert table.supply(MM) == 22
    table.put(3, **{MM: 19})
    table.only(MM)
    assert table.where(MM) == {1: 3, 6: 2, 8: 1, 3: 19}


@pytest.mark.parametrize("rest", [[], ["Root Tea (fox)", MOUSE]])
def test_r14_14_an_order_without_a_cost_acts_and_then_turns_up_the_next(rest):
    table = automaton("Ambush! (fox)", "Spy (fox)", *rest, at1=1)
    table.put(1, eyrie=5)
    table.rolls += [1, 0] * 3
    table.only(MM)
    assert (len(battles(table)), table.where(MM)) == (3 if rest else 2, {1: 1})
    assert (table.over, table.orders()) == (True, rest[1:])


def test_r14_15_evening_refills_the_schedule_face_down_from_the_right():
    table = automaton(MOUSE, RABBIT)
    table.stack_deck(*FOXES)
    table.only(MM, "evening")
    assert table.orders() == [MOUSE, RABBIT, *FOXES[:3]]
    assert table.known("eyrie", table.state.mechanical.orders) == []


def test_r15_1_a_spy_takes_ten_points_and_leaves_the_way_to_win_alone():
    table = automaton(MOUSE)
    table.set_points(alliance=9)
    table.give("alliance", "Spy (fox)")
    table.only("alliance")
    assert not table.offers("activate")

    table = spying("fox", MOUSE)
    assert (table.play_area("alliance"), table.offers("use")) == (["Spy (fox)"], {"Spy"})
    for clearing in (1, 6, 8):
        table.put(clearing, alliance=1, sympathy=1)
    table.give("alliance", "Spy (bird)")
    table.begin("alliance", "turn")
    assert (table.position.done, table.offers("activate")) == (False, set())
    table.do("craft Anvil")
    assert table.points("alliance") == 12


def test_r15_1_a_vagabonds_spy_forms_no_coalition():
    table = vagabond_table(5, factions=f"vagabond,{RIVALS},cult")
    table.set_points(vagabond=10)
    table.give("vagabond", "Spy (fox)")
    table.only("vagabond")
    table.do("activate fox spy")
    assert (table.over, table.points("vagabond")) == (True, 10)


def test_r15_1_r15_2_a_spy_who_meets_its_own_suit_is_discarded_and_can_be_retaken():
    table = spying("fox", MOUSE, FOX)
    table.do("use Spy", "reveal order 2")
    assert (table.play_area("alliance"), table.available()) == ([], ["Spy (fox)"])
    table.do("take fox spy", "spend Anvil")
    assert (table.hand("alliance"), table.orders()) == (["Spy (fox)"], [MOUSE, FOX])


@pytest.mark.parametrize(("spy", "order"), [("fox", BIRD), ("bird", FOX), ("fox", "Cobbler")])
def test_r15_2_otherwise_any_two_orders_may_be_swapped_and_birds_are_not_wild(spy, order):
    table = spying(spy, order, MOUSE, RABBIT)
    table.do("use Spy", "reveal order 1")
    assert "pass" in table.legal()
    table.do("swap order 2", "with order 3")
    assert table.orders() == [order, RABBIT, MOUSE]
    assert table.play_area("alliance") == [f"Spy ({spy})"]


def test_r15_2_the_swap_is_optional():
    table = spying("fox", MOUSE, RABBIT)
    table.do("use Spy", "reveal order 1", "pass")
    assert (table.step, table.orders()) == (Step.ALLIANCE_DAYLIGHT, [MOUSE, RABBIT])


def test_r15_3_a_spy_works_once_a_turn_and_everyone_follows_the_revealed_order():
    table = spying("fox", MOUSE, RABBIT, BIRD)
    table.do("use Spy", "reveal order 1", "swap order 1", "with order 3")
    assert (table.step, table.offers("use")) == (Step.ALLIANCE_DAYLIGHT, set())
    orders = table.state.mechanical.orders
    assert (table.known("eyrie", orders), table.orders()[2]) == ([MOUSE], MOUSE)
    assert MOUSE in table.told("eyrie") and BIRD not in table.told("alliance")
    table.begin("alliance", "turn")
    assert table.offers("use") == {"Spy"}
