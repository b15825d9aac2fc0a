"""The rulebook's variant for two, and the rulings on it."""

import pytest

import tablezoo
from tests.games.quest_for_colors.tables import QuestTable, pair_table


@pytest.mark.parametrize("heroes", [["Alec", "Mia"], ["Mia", "Alec"]])
def test_both_heroes_start_on_the_zero(heroes):
    table = QuestTable(tablezoo.load("quest_for_colors", players=2, hero=heroes[0]))
    assert table.position.roles() == heroes
    assert (table.at(), table.hearts()) == (("0", "0"), (3, 3))
    assert table.items(0) & table.items(1) == {"Royal Message"}


def test_heroes_on_different_cards_each_explore():
    table = pair_table("0 2 / 8 . / 7", at=("2", "7"), top=["3", "4", "5", "6"])
    table.do("explore", "place Stray Dogs right")
    assert table.player == 1
    table.do("explore", "place Royal Patrol right")
    assert len(table.layout()) == 8


def test_heroes_on_one_card_explore_once_between_them():
    table = pair_table(top=["2", "3"])
    table.do("skip exploring", "explore", "place Stray Dogs right")
    assert table.player == 0
    assert "move right" in table.legal()
    table = pair_table(top=["2", "3"])
    table.do("explore", "place Stray Dogs right")
    assert "move right" in table.legal()


@pytest.mark.parametrize("card", ["0", "1", "9", "Ace", "2", "King"])
def test_a_hero_may_wait_only_on_a_start_or_an_objective(card):
    table = pair_table("0 1 9 Ace 2 King", at=(card, "0"))
    assert ("wait" in table.moves()) == (card in ("0", "1", "9", "Ace"))


def test_waiting_does_not_resolve_the_card_again():
    table = pair_table("0 9 / 6", kingdom="spades", at=("9", "0"), cleared=True)
    table.go("wait", "wait")
    assert table.hearts() == (10, 10)


def test_heroes_on_different_cards_each_resolve_their_own():
    table = pair_table("0 7 / 2")
    table.go("move right", "move down")
    assert (table.at(), table.hearts()) == (("7", "2"), (9, 12))


def test_each_pays_for_leaving_play():
    table = pair_table("0 7 2", at="7")
    table.go("leave play for 0", "leave play for 0")
    assert table.hearts() == (9, 9)


def test_a_shared_card_applies_once_and_its_damage_is_split_freely():
    table = pair_table("0 10")
    table.go("move right", "move right")
    assert table.legal() == [f"take {share} damage" for share in range(4)]
    table.do("take 1 damage")
    assert table.hearts() == (8, 9)
    assert table.legal() == ["reward Mia", "reward Alec"]
    table.do("reward Alec")
    assert [hero.xp for hero in table.state.heroes] == [1, 0]
    assert table.hearts() == (9, 9)


def test_nobody_takes_more_damage_than_they_have_hearts():
    table = pair_table("0 10", hearts=(2, 2))
    table.go("move right", "move right")
    assert table.legal() == ["take 1 damage", "take 2 damage"]


def test_landing_beside_a_waiting_ally_applies_the_card_and_they_may_share_it():
    table = pair_table("0 9", kingdom="spades", at=("0", "9"), cleared=True)
    table.go("move right", "wait", "take 0 damage")
    assert table.hearts() == (10, 8)


def test_a_shared_card_counts_the_items_of_both():
    table = pair_table("0 9", items=["Rose Key"])
    table.go("move right", "move right")
    assert (table.at(), table.state.nine_cleared) == (("9", "9"), True)


def test_an_item_is_no_use_from_another_card():
    table = pair_table("0 9", items=["Rose Key"])
    table.go("wait", "move right")
    assert (table.at(), table.state.nine_cleared) == (("0", "0"), False)


def test_a_cleared_nine_stays_open_to_the_ally():
    table = pair_table("0 9", items=["Rose Key"])
    table.go("move right", "wait", "wait", "move right")
    assert table.at() == ("9", "9")


def test_each_hero_backtracks_to_their_own_last_card():
    table = pair_table("0 2 / 8 9", at=("2", "8"))
    table.go("move down", "move right")
    assert table.at() == ("2", "8")


def test_items_are_exchanged_freely_on_one_card_even_after_the_ally_chose_a_move():
    table = pair_table("0 2 / 8")
    table.go("give Sword", "move right", "give Rope", "move down")
    assert table.items(0) == {"Royal Message", "Rope"}
    assert table.items(1) == {"Royal Message", "Sword"}
    assert table.at() == ("2", "8")
    assert not any(move.startswith("give") for move in table.moves())


def test_hearts_go_only_to_an_ally_who_has_none():
    assert not any("Heart" in move for move in pair_table("0 2", hearts=(5, 1)).moves())
    gifts = [move for move in pair_table("0 2", hearts=(4, 0)).moves() if "Heart" in move]
    assert gifts == ["give 1 Heart", "give 2 Hearts", "give 3 Hearts"]


def test_a_fallen_hero_stays_put_until_the_ally_comes_and_gives_hearts():
    table = pair_table("0 7 2 / 8", hearts=(1, 6))
    table.go("move right", "move down")
    assert (table.hearts(), table.position.done, table.player) == ((0, 6), False, 1)
    assert not any("Heart" in move for move in table.moves())
    table.go("tunnel to Bramble Hedge")
    assert (table.at(), table.hearts()) == (("7", "7"), (0, 4))
    assert table.moves() == ["wait", "give Sword"]
    table.go("wait", "give 2 Hearts")
    assert (table.hearts(), table.player) == ((2, 2), 0)
    table.go("move right", "move right")
    assert table.at() == ("2", "2")


def test_a_hero_who_falls_on_a_card_takes_nothing_from_it():
    table = pair_table("0 Jack", hearts=(2, 6))
    table.go("move right", "wait")
    assert "Fur Cloak" not in table.items()
    table.go("move right")
    assert "Fur Cloak" in table.items(1)


def test_defeat_needs_both_out_of_hearts_and_a_retry_restores_both():
    table = pair_table("0 10", hearts=(1, 2))
    table.go("move right", "move right")
    assert (table.hearts(), table.at(), table.state.retries) == ((3, 3), ("0", "0"), 0)
    table = pair_table("0 10", hearts=(1, 2), difficulty="expert")
    table.go("move right", "move right")
    assert (table.position.done, table.position.returns()) == (True, [0, 0])


def test_both_must_stand_on_the_ace_and_both_win():
    table = pair_table("0 Ace / 9", cleared=True, kingdoms=1)
    table.go("move right", "wait")
    assert (table.hearts(), table.state.fragments) == ((8, 10), 0)
    table.go("wait", "move right", "take 2 damage")
    assert table.position.returns() == [1, 1]


def test_a_hero_who_falls_on_the_ace_comes_along_to_the_next_kingdom():
    table = pair_table("0 Ace / 9", cleared=True, hearts=(2, 5))
    table.go("move right", "move right", "take 0 damage")
    assert (table.state.kingdom, table.at(), table.hearts()) == (1, ("0", "0"), (0, 6))


def test_waiting_allows_endless_play_which_the_step_limit_ends():
    table = pair_table(max_steps=8)
    table.go("wait", "wait", "wait", "wait")
    assert table.position.truncated
    assert table.position.returns() == [0, 0]
