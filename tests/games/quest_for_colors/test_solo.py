"""The rulebook's solo game, and the rulings on it."""

import pytest

import tablezoo
from tablezoo.games.quest_for_colors.rules.state import RANK_NAMES
from tests.games.quest_for_colors.tables import QuestTable, quest_table, rank

# All but the 12 and the Ace of a kingdom.
NEARLY_ALL = "0 1 2 3 / 4 5 6 7 / 8 9 10 11 / Jack Queen King Joker"


def new_table(seed=0, **options):
    return QuestTable(tablezoo.load("quest_for_colors", **options), seed)


@pytest.mark.parametrize(("hero", "bonus"), [("alec", "Sword"), ("mia", "Rope")])
def test_a_hero_starts_on_the_zero_of_hearts_with_the_message_and_a_bonus(hero, bonus):
    table = new_table(hero=hero)
    assert table.items() == {"Royal Message", bonus}
    assert (table.state.kingdom, table.at(), table.layout()) == (0, "0", {"0": (0, 0)})
    assert table.position.roles() == [hero.title()]


def test_the_deck_is_shuffled_with_the_ace_at_the_bottom():
    decks = [new_table(seed).deck() for seed in range(4)]
    assert len({tuple(deck) for deck in decks}) == 4
    for deck in decks:
        assert deck[-1] == "Ace"
        assert sorted(deck) == sorted(RANK_NAMES[1:])


@pytest.mark.parametrize(
    ("choice", "right", "below"), [("Cherry Orchard", "2", "3"), ("Stray Dogs", "3", "2")]
)
def test_exploring_places_either_card_right_and_the_other_below(choice, right, below):
    table = quest_table(top=["2", "3"])
    table.do("explore")
    assert table.legal() == ["place Cherry Orchard right", "place Stray Dogs right"]
    table.do(f"place {choice} right")
    assert table.layout() == {"0": (0, 0), right: (0, 1), below: (1, 0)}
    assert len(table.deck()) == 15


def test_exploring_is_optional():
    table = quest_table("0 2")
    table.do("skip exploring")
    assert len(table.deck()) == 16
    assert "move right" in table.legal()


@pytest.mark.parametrize(("layout", "side"), [("0 8", "below"), ("0 / 8", "right")])
@pytest.mark.parametrize(
    ("placed", "returned"), [("Cherry Orchard", "3"), ("Stray Dogs", "2")], ids=["top", "second"]
)
def test_with_one_space_the_other_card_goes_back_face_up(layout, side, placed, returned):
    table = quest_table(layout, top=["2", "3"])
    table.do("explore", f"place {placed} {side}")
    assert table.deck()[0] == returned
    assert table.observe(0)["cards"][:, 1].nonzero()[0].tolist() == [rank(returned)]
    table.do("move right" if side == "below" else "move down", "explore")
    assert f"({returned}) and" in table.log[-1]


def test_with_no_space_or_no_cards_there_is_no_exploring():
    assert "explore" not in quest_table("0 2 / 3").legal()
    assert "explore" not in quest_table(NEARLY_ALL + " / 12 Ace", at="3").legal()


def test_the_last_card_goes_in_either_space():
    table = quest_table(NEARLY_ALL + " / 12", at="Joker")
    table.do("explore")
    assert table.legal() == ["place Red Fragment right", "place Red Fragment below"]
    table.do("place Red Fragment below")
    assert table.layout()["Ace"] == (4, 3)


def test_the_ace_may_be_placed_before_the_card_drawn_with_it():
    table = quest_table(NEARLY_ALL, at="3")
    table.do("explore", "place Red Fragment right")
    assert table.deck() == ["12"]


def test_a_move_is_mandatory_and_goes_only_right_or_down():
    table = quest_table("0 2 / 3 7 10 / . 11", at="7")
    assert table.moves() == ["move right", "move down", "leave play for 0"]
    assert "wait" not in quest_table("0 2").moves()


def test_other_cards_stay_in_place_for_later():
    table = quest_table("0 8 / 2")
    table.go("move right", "leave play for 0", "move down")
    assert (table.at(), table.hearts()) == ("2", 10 - 1 + 2)


def test_leaving_play_costs_a_heart_and_reaches_the_one_only_once_it_is_in_play():
    table = quest_table("0 7", at="7", top=["1", "2"])
    table.do("explore", "place Crossroads Inn right")
    assert table.legal()[-2:] == ["leave play for 0", "leave play for 1"]
    table.do("leave play for 0")
    assert (table.at(), table.hearts()) == ("0", 9)
    table.go("leave play for 1")
    assert (table.at(), table.hearts()) == ("1", 9 - 1 + 2)


def test_leaving_play_is_always_allowed_even_from_the_zero_with_the_last_heart():
    table = quest_table(hearts=1, difficulty="expert")
    table.do("skip exploring")
    assert table.position.done
    assert table.position.returns() == [0]


def test_a_ladder_climbs_from_the_card_that_has_it():
    table = quest_table("0 2 / 3 4", at="4")
    table.go("climb up")
    assert table.at() == "2"
    assert "climb up" not in quest_table("0 4 / 3 2", at="2").moves()
    assert "climb up" not in quest_table("0 4 2", at="4").moves()


def test_a_tunnel_leads_to_any_other_card_in_play_for_a_heart():
    table = quest_table("0 8 / 7 / 2", at="8")
    tunnels = [move for move in table.moves() if move.startswith("tunnel")]
    assert tunnels == [f"tunnel to {c}" for c in ("Castle Gate", "Cherry Orchard", "Bramble Hedge")]
    table.do("tunnel to Bramble Hedge")
    assert (table.at(), table.hearts()) == ("7", 8)
    assert not any(move.startswith("tunnel") for move in table.moves())


def test_a_fare_paid_with_the_last_heart_is_a_defeat_before_the_card_heals():
    table = quest_table("0 8 / 2", at="8", hearts=1, difficulty="expert")
    table.go("tunnel to Cherry Orchard")
    assert table.position.done


def test_damage_applies_on_every_landing_and_xp_once():
    table = quest_table("0 10 5 / 2")
    table.go("move right")
    assert (table.hearts(), table.state.heroes[0].xp) == (10 - 3 + 1, 1)
    table.go("leave play for 0", "move right")
    assert (table.hearts(), table.state.heroes[0].xp) == (8 - 1 - 3, 1)


def test_a_card_heals_once_and_never_past_the_maximum():
    table = quest_table("0 Queen 5 / 2", hearts=18)
    table.go("move right")
    assert table.hearts() == 20
    table.go("leave play for 0", "move right")
    assert table.hearts() == 19


def test_a_card_gives_its_item_once():
    table = quest_table("0 6 5 / 2")
    table.go("move right", "leave play for 0", "move right")
    assert "Rose Key" in table.items()
    assert sum("takes Rose Key" in line for line in table.log) == 1


def test_a_snowflake_costs_a_heart_on_every_landing():
    table = quest_table("0 6 5 / 2", kingdom="spades")
    table.go("move right")
    assert table.hearts() == 9
    table.go("leave play for 0", "move right")
    assert table.hearts() == 7


def test_losses_come_before_rewards():
    table = quest_table("0 8 / 2", kingdom="spades", hearts=1, difficulty="expert")
    table.go("move right")
    assert table.position.done


def test_a_failed_condition_costs_its_penalty_and_keeps_the_rewards_for_later():
    table = quest_table("0 11 5 / 4")
    table.go("move right")
    assert (table.at(), table.hearts()) == ("11", 9)
    table.go("leave play for 0", "move down", "climb up", "move right")
    assert table.hearts() == 9 - 1 - 1 + 1


def test_backtrack_returns_to_the_last_card_without_resolving_it():
    table = quest_table("0 7 9", at="7")
    table.go("move right")
    assert (table.at(), table.hearts(), table.state.nine_cleared) == ("7", 10, False)


def test_backtrack_after_a_tunnel_returns_to_the_tunnel():
    table = quest_table("0 8 / 7 / 9", at="8")
    table.go("tunnel to Rose Gate")
    assert (table.at(), table.hearts()) == ("8", 9)


def test_a_snowflake_bites_before_a_backtrack():
    table = quest_table("0 9", kingdom="spades")
    table.go("move right")
    assert (table.at(), table.hearts()) == ("0", 9)


def test_armour_lessens_damage_but_neither_cold_nor_penalties():
    table = quest_table("0 10 2 / 3", kingdom="spades", items=["Shield"], xp=16)
    table.go("move right")
    assert table.hearts() == 10 - 2
    table.go("move right")
    assert table.hearts() == 8 - 1 - 3


def test_the_ace_needs_the_nine_cleared_and_not_just_the_key():
    table = quest_table("0 Ace / 9", items=["Rose Key"])
    table.go("move right")
    assert (table.at(), table.state.fragments) == ("0", 0)
    table.go("move down", "leave play for 0", "move right")
    assert table.state.fragments == 1
    assert "Rose Key" in table.items()


def test_an_ace_may_cost_hearts_instead_of_sending_the_hero_back():
    table = quest_table("0 Ace", kingdom="diamonds")
    table.go("move right")
    assert (table.at(), table.hearts(), table.state.fragments) == ("Ace", 9, 2)


def test_xp_boxes_earn_bonuses_in_order_and_the_hero_chooses():
    table = quest_table("0 King", kingdom="clovers", xp=2)
    table.go("move right")
    assert table.legal() == [
        f"choose {bonus}" for bonus in ("Long Rest", "Climbing", "Swordplay", "Night Sight")
    ]
    table.do("choose Night Sight")
    assert "Lantern" in table.items()
    assert table.hearts() == 9


def test_two_xp_check_two_boxes():
    table = quest_table("0 King", kingdom="diamonds")
    table.go("move right")
    assert (table.hearts(), table.state.heroes[0].xp) == (10 - 5 + 1 + 2, 2)


@pytest.mark.parametrize(
    ("kingdom", "damage", "following"),
    [("hearts", 2, "Clovers"), ("clovers", 4, "Diamonds"), ("diamonds", 4, "Spades")],
)
def test_a_fragment_gives_xp_and_starts_the_next_chapter(kingdom, damage, following):
    table = quest_table("0 Ace / 9", kingdom=kingdom, cleared=True, items=["Flute"])
    table.go("move right")
    assert f"Kingdom of {following}" in table.position.text(0)
    assert (table.layout(), len(table.deck()), table.at()) == ({"0": (0, 0)}, 17, "0")
    assert (table.hearts(), table.state.heroes[0].xp) == (10 - damage + 1, 1)
    assert "Flute" in table.items()
    assert not table.state.nine_cleared
    assert not table.state.rewards_taken


def test_the_ace_of_spades_wins():
    table = quest_table("0 Ace / 9", kingdom="spades", cleared=True)
    table.go("move right")
    assert table.position.returns() == [1]
    assert table.state.fragments == 4


def test_the_ace_must_be_survived():
    table = quest_table("0 Ace / 9", kingdom="spades", cleared=True, hearts=5, difficulty="expert")
    table.go("move right")
    assert (table.position.done, table.position.returns(), table.state.fragments) == (True, [0], 3)


def test_a_short_game_ends_with_its_last_kingdom():
    table = quest_table("0 Ace / 9", cleared=True, kingdoms=1)
    table.go("move right")
    assert table.position.returns() == [1]


@pytest.mark.parametrize(("difficulty", "retries"), [("easy", 2), ("medium", 1), ("expert", 0)])
def test_difficulty_sets_the_retries(difficulty, retries):
    table = quest_table(hearts=1, difficulty=difficulty)
    while not table.position.done:
        table.do("skip exploring")
    assert sum("starts again" in line for line in table.log) == retries


def test_retries_are_for_the_whole_adventure():
    table = quest_table("0 Ace / 9", cleared=True)
    table.state.retries = 0
    table.go("move right")
    assert (table.state.kingdom, table.state.retries) == (1, 0)


def test_a_retry_reshuffles_the_chapter_and_keeps_what_was_taken():
    table = quest_table("0 7 9 10", kingdom="clovers", hearts=5)
    table.go("move right", "move right")
    assert table.state.nine_cleared
    deck = table.deck()
    table.go("move right")
    assert (table.state.kingdom, table.layout(), table.hearts()) == (1, {"0": (0, 0)}, 3)
    assert [card for card in table.deck() if card in deck] != deck
    assert "Golden Sickle" in table.items()
    assert table.state.rewards_taken == 1 << 7
    assert not table.state.nine_cleared


def test_ladders_allow_endless_play_which_the_step_limit_ends():
    table = quest_table("0 2 / 3 4", at="2", items=["Shield"], max_steps=12)
    while not table.position.done:
        table.do(next(a for a in table.legal() if a in ("skip exploring", "move down", "climb up")))
    assert table.position.truncated
    assert table.position.returns() == [0]


def test_the_observation_gives_the_layout_around_the_hero_and_the_deck():
    table = quest_table("0 2 / 3 7 10", at="7")
    seen = table.observe(0)
    in_deck, _, down, right = seen["cards"].T[:4]
    assert [card for card in range(18) if not in_deck[card]] == [0, 2, 3, 7, 10]
    assert (round(down[0] * 17), round(right[0] * 17), round(right[10] * 17)) == (-1, -1, 1)
    assert [row.nonzero()[0].tolist() for row in seen["neighbours"]] == [[10], [], [2]]
