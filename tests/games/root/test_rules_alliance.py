"""The Woodland Alliance (R9)."""

import pytest

from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import (
    BIRD,
    BIRDS,
    FOX,
    FOXES,
    MICE,
    MOUSE,
    RABBIT,
    RABBITS,
    empty_table,
    new_table,
    vagabond_table,
)


def rebels(*supporters):
    table = empty_table("alliance,marquise,eyrie")
    table.support(*supporters)
    return table


def spend(table, *cards):
    table.do(*(f"spend {card}" for card in cards))


def test_r9_1_they_start_with_three_supporters_and_nothing_on_the_map():
    table = new_table("alliance,vagabond")
    assert (len(table.supporters()), len(table.hand("alliance"))) == (3, 3)
    assert table.supply("alliance") == 10
    assert not any(table.at(clearing) for clearing in range(1, 13))


def test_r9_1_sympathy_crafts_and_there_are_ten_tokens_one_to_a_clearing():
    table = rebels(*BIRDS, "Armorers")
    table.put(12, base=1, alliance=1)
    for clearing in range(1, 10):
        table.put(clearing, sympathy=1)
    table.only("alliance", "birdsong")
    assert table.offers("spread sympathy in") == {10, 11, 12}
    table.put(10, sympathy=1)
    table.carry_on()
    assert not table.offers("spread sympathy in")
    table.give("alliance", "Favor of the Mice")
    table.only("alliance")
    assert table.offers("craft") == {"Favor of the Mice"}


@pytest.mark.parametrize("sides", [("marquise", "alliance"), ("alliance", "marquise")])
def test_r9_2_they_have_the_higher_die_in_defence_as_in_attack(sides):
    table = rebels()
    table.put(5, alliance=4, marquise=4)
    table.battle(*sides, 5, rolls=[3, 1])
    assert table.at(5) == {"marquise": 1, "alliance": 3}


@pytest.mark.parametrize(("bases", "discarded"), [(0, [MOUSE]), (1, [])])
def test_r9_3_without_a_base_a_sixth_supporter_is_discarded(bases, discarded):
    table = rebels(*FOXES, RABBIT)
    table.put(5, base=bases)
    table.give("alliance", MOUSE)
    table.only("alliance")
    table.do(f"mobilize {MOUSE}")
    assert (len(table.supporters()), table.discards()) == (5 + bases, discarded)


def test_r9_3_supporters_are_not_a_hand_and_the_hand_gives_no_support():
    table = rebels("Anvil", "Ambush! (bird)")
    table.put(1, sympathy=1, alliance=1, marquise=1)
    table.give("alliance", RABBIT)
    table.only("alliance")
    assert not table.offers("craft")
    table.battle("marquise", "alliance", 1)
    assert table.legal() == ["pass"]
    table.only("alliance", "birdsong")
    table.do("spread sympathy in 5")
    assert table.offers("spend") == {"Ambush! (bird)"}


def test_r9_4_each_move_into_sympathy_costs_a_matching_card_of_the_movers_choice():
    table = rebels()
    table.put(1, marquise=3)
    table.put(5, sympathy=1)
    table.give("marquise", RABBIT, BIRD, FOX)
    table.only("marquise")
    table.do("move 1 to 5", "move 2")
    assert (table.asked, table.legal()) == ("marquise", [f"give {BIRD}", f"give {RABBIT}"])
    table.do(f"give {RABBIT}", "move 1 to 5", f"give {BIRD}")
    assert (table.supporters(), table.hand("marquise")) == ([BIRD, RABBIT], [FOX])
    assert RABBIT not in table.told("eyrie")


def test_r9_4_without_a_match_the_hand_is_shown_and_the_deck_gives_a_supporter():
    table = rebels()
    table.put(5, sympathy=1, marquise=1)
    table.give("marquise", FOX)
    table.stack_deck(MOUSE)
    table.battle("marquise", "alliance", 5, rolls=[0, 0])
    table.do("show hand")
    assert (table.supporters(), table.hand("marquise")) == ([MOUSE], [FOX])
    hand = table.board("marquise").hand
    assert (table.known("alliance", hand), table.known("eyrie", hand)) == ([FOX], [])
    assert MOUSE not in table.told("marquise")


def test_r9_4_each_removed_token_causes_outrage():
    table = rebels()
    for clearing in (1, 6, 8):
        table.put(clearing, workshop=1, sympathy=1)
    table.give("marquise", "Favor of the Foxes")
    table.only("marquise")
    table.do("craft Favor of the Foxes")
    assert (len(table.supporters()), table.points("marquise")) == (3, 3)


def test_r9_4_a_pawn_a_placed_warrior_and_their_own_move_cause_none():
    table = vagabond_table(1, "boot", factions="vagabond,marquise,alliance")
    table.put(5, sympathy=1, recruiter=1)
    table.put(2, alliance=1)
    table.officers(1)
    table.only("vagabond")
    table.do("go to 5")
    table.only("marquise")
    table.do("recruit")
    table.only("alliance", "evening")
    table.do("move 2 to 5")
    assert (table.pawn(), table.at(5)["marquise"], table.at(5)["alliance"]) == (5, 1, 1)
    assert table.supporters() == []


@pytest.mark.parametrize(("officers", "left"), [(0, 0), (1, 0), (3, 1), (4, 2)])
def test_r9_5_a_lost_base_takes_its_supporters_and_half_the_officers(officers, left):
    table = rebels(RABBIT, BIRD, FOX)
    table.put(5, base=1, marquise=1)
    table.officers(officers)
    table.battle("marquise", "alliance", 5, rolls=[0, 0])
    assert (table.supporters(), table.discards()) == ([FOX], [BIRD, RABBIT])
    assert (table.state.alliance.officers, table.supply("alliance")) == (left, 10 - left)


def test_r9_5_after_the_last_base_they_choose_five_supporters_to_keep():
    table = rebels(*FOXES, *MICE[:3])
    table.put(5, base=1, marquise=1)
    table.put(2, base=1, marquise=1)
    table.support("Anvil", "Tax Collector")
    table.battle("marquise", "alliance", 5, rolls=[0, 0])
    assert table.over
    table.battle("marquise", "alliance", 2, rolls=[0, 0])
    assert (table.asked, table.offers("discard")) == ("alliance", {*FOXES, "Anvil"})
    table.do("discard Anvil")
    assert table.over
    assert len(table.supporters()) == 5


def test_r9_6_revolts_come_before_spreading_and_both_may_repeat():
    table = rebels(*FOXES[:2], *RABBITS, *MICE[:2])
    table.put(1, sympathy=1)
    table.put(2, sympathy=1)
    table.put(5, sympathy=1)
    table.only("alliance", "birdsong")
    table.do("revolt in 1")
    spend(table, *FOXES[:2])
    table.do("revolt in 5")
    spend(table, *RABBITS[:2])
    assert table.offers("revolt in") == {2}
    table.do("spread sympathy in 10")
    spend(table, *RABBITS[2:])
    assert (table.offers("revolt in"), table.offers("spread sympathy in")) == (set(), {9})


def test_r9_7_a_revolt_needs_sympathy_two_supporters_and_its_base():
    table = rebels(FOX, BIRD, RABBIT)
    for clearing in (1, 2, 5):
        table.put(clearing, sympathy=1)
    table.put(3, base=1)
    table.only("alliance", "birdsong")
    assert table.offers("revolt in") == {1}


def test_r9_7_a_revolt_sweeps_the_clearing_and_raises_a_base_warriors_and_an_officer():
    table = rebels(FOX, BIRD, MOUSE)
    table.put(1, sympathy=1, marquise=3, sawmill=1, wood=1, eyrie=2)
    table.put(6, sympathy=1)
    table.put(5, sympathy=1)
    table.only("alliance", "birdsong")
    table.do("revolt in 1")
    spend(table, FOX, BIRD)
    assert table.at(1) == {"alliance": 2, "base": 1, "sympathy": 1}
    assert (table.state.alliance.officers, table.points("alliance")) == (1, 2)
    assert table.supporters() == [MOUSE]


@pytest.mark.parametrize(("choice", "officers"), [("recruit in 1", 9), ("train", 10)])
def test_r9_7_the_last_warrior_goes_to_the_base_or_the_officers_as_they_like(choice, officers):
    table = rebels(FOX, BIRD)
    table.put(1, sympathy=1)
    table.officers(9)
    table.only("alliance", "birdsong")
    table.do("revolt in 1", f"spend {FOX}", f"spend {BIRD}", choice)
    assert (table.state.alliance.officers, table.supply("alliance")) == (officers, 0)


def test_r9_8_sympathy_starts_anywhere_but_the_keep_and_then_spreads_next_door():
    table = rebels(BIRD, BIRDS[1])
    table.put(1, keep=1)
    table.only("alliance", "birdsong")
    assert table.offers("spread sympathy in") == set(range(2, 13))
    table.do("spread sympathy in 10", f"spend {BIRD}")
    assert table.offers("spread sympathy in") == {2, 12}


@pytest.mark.parametrize("placed", range(10))
def test_r9_8_each_token_costs_and_scores_by_the_track(placed):
    table = rebels(*FOXES)
    for clearing in (10, 1, 2, 3, 4, 5, 6, 7, 8)[:placed]:
        table.put(clearing, sympathy=1)
    table.only("alliance", "birdsong")
    table.do("spread sympathy in 12")
    spend(table, *FOXES[: [1, 1, 1, 2, 2, 2, 3, 3, 3, 3][placed]])
    assert table.step == Step.ALLIANCE_BIRDSONG
    assert table.points("alliance") == [0, 1, 1, 1, 2, 2, 3, 4, 4, 4][placed]


def test_r9_8_martial_law_adds_a_supporter_where_one_enemy_has_three_warriors():
    table = rebels(FOX)
    table.put(1, marquise=3, eyrie=3)
    table.put(6, marquise=2, eyrie=2, sawmill=1)
    table.put(8, alliance=3)
    table.only("alliance", "birdsong")
    assert table.offers("spread sympathy in") == {6, 8, 12}
    table.support(BIRD)
    table.carry_on()
    table.do("spread sympathy in 1")
    spend(table, FOX, BIRD)
    assert table.over


def test_r9_9_they_craft_mobilize_and_train_in_any_order():
    table = rebels()
    table.put(5, base=1)
    table.put(1, sympathy=1)
    table.give("alliance", "Anvil", RABBIT, BIRD, MOUSE, FOX)
    table.only("alliance")
    table.do(f"mobilize {MOUSE}", "train")
    assert table.offers("spend") == {RABBIT, BIRD}
    table.do(f"spend {RABBIT}", "craft Anvil", f"mobilize {BIRD}")
    assert table.legal() == ["pass", f"mobilize {FOX}"]
    assert (table.state.alliance.officers, table.supply("alliance")) == (1, 9)
    assert (table.supporters(), table.points("alliance")) == ([BIRD, MOUSE], 2)
    assert MOUSE not in table.told("marquise")


def test_r9_10_each_officer_gives_one_operation():
    table = rebels()
    table.put(5, base=1, sympathy=1)
    table.put(2, marquise=1)
    table.put(7, alliance=1)
    table.officers(4)
    table.rolls += [1, 0]
    table.only("alliance", "evening")
    assert table.offers("recruit in") == {5}
    table.do("recruit in 5", "move 5 to 2", "battle in 2", "organize in 2")
    assert table.over
    assert (table.at(2), table.points("alliance")) == ({"sympathy": 1}, 1)


def test_r9_10_organizing_needs_no_neighbour_or_supporter_but_respects_the_keep():
    table = rebels()
    table.put(1, alliance=1, keep=1)
    table.put(2, alliance=1, sympathy=1)
    table.put(8, alliance=1, marquise=5)
    table.officers(1)
    table.only("alliance", "evening")
    assert table.offers("organize in") == {8}


@pytest.mark.parametrize("bases", range(4))
def test_r9_10_each_base_adds_a_card_to_the_draw(bases):
    table = rebels()
    for clearing in range(bases):
        table.put(clearing + 1, base=1)
    table.only("alliance", "evening")
    assert len(table.hand("alliance")) == 1 + bases
