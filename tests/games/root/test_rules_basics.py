"""Components, setup, turns, cards, rule and movement (R1 to R3)."""

from collections import Counter

import pytest

from tablezoo.engine import kit
from tablezoo.games.root.rules.components import Faction, Suit
from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import (
    BIRD,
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

# Suit, slots free at the start, paths and rivers.
MAP = {
    1: ("fox", 1, {5, 9, 10}, set()),
    2: ("mouse", 2, {5, 6, 10}, set()),
    3: ("rabbit", 1, {6, 7, 11}, set()),
    4: ("rabbit", 1, {8, 9, 12}, {7}),
    5: ("rabbit", 2, {1, 2}, {10}),
    6: ("fox", 1, {2, 3, 11}, set()),
    7: ("mouse", 2, {3, 8, 12}, {4, 11}),
    8: ("fox", 2, {4, 7}, set()),
    9: ("mouse", 2, {1, 4, 12}, set()),
    10: ("rabbit", 1, {1, 2, 12}, {5, 11}),
    11: ("mouse", 2, {3, 6, 12}, {7, 10}),
    12: ("fox", 1, {4, 7, 9, 10, 11}, set()),
}
FORESTS = {
    "north": ({1, 2, 5, 10}, {"northwest", "centre"}),
    "northwest": ({1, 9, 10, 12}, {"north", "centre", "west"}),
    "centre": ({2, 6, 10, 11, 12}, {"north", "northwest", "south", "east"}),
    "west": ({4, 9, 12}, {"northwest", "southwest"}),
    "southwest": ({4, 7, 8, 12}, {"west", "south"}),
    "south": ({3, 7, 11, 12}, {"centre", "southwest", "east"}),
    "east": ({3, 6, 11}, {"centre", "south"}),
}
EVERYONE = "marquise,eyrie,alliance,vagabond,cult,riverfolk"


def all_cards(table):
    hands = [card for faction in Faction for card in table.hand(kit.word(faction))]
    return table.deck() + hands + table.supporters()


def finish_setup(table):
    """Returns the factions in the order that they made their choices."""
    asked = []
    while table.moment[1] == "setup":
        asked.append(table.asked)
        table.do(table.legal()[0])
    return list(dict.fromkeys(asked))


@pytest.mark.parametrize("clearing", MAP)
def test_r1_1_each_clearing_has_its_suit_slots_paths_and_rivers(clearing):
    suit, slots, paths, rivers = MAP[clearing]
    table = empty_table("cult,riverfolk,marquise")
    table.put(clearing, marquise=1)
    table.only("marquise")
    assert table.offers(f"move {clearing} to") == paths

    table.put(clearing, riverfolk=2, marquise=-1)
    table.funds(riverfolk=1)
    table.only("riverfolk")
    assert table.offers(f"move {clearing} to") == paths | rivers

    table.put(clearing, riverfolk=-2, cult=1)
    cards = {"fox": FOXES, "rabbit": RABBITS, "mouse": MICE}[suit]
    table.give("cult", *cards)
    table.only("cult")
    for card in cards[:slots]:
        table.do(f"build garden in {clearing}", f"reveal {card}")
    assert clearing in table.offers("recruit in")
    assert not table.offers("build garden in")


@pytest.mark.parametrize("forest", FORESTS)
def test_r1_2_a_forest_touches_its_border_and_the_forests_across_a_path(forest):
    clearings, forests = FORESTS[forest]
    table = vagabond_table(forest)
    table.only("vagabond", "birdsong")
    assert table.offers("go to") == clearings | {f"{name} forest" for name in forests}


def test_r1_2_a_clearing_touches_its_forests_but_not_across_a_river():
    table = vagabond_table(10)
    table.only("vagabond", "birdsong")
    assert table.offers("go to") == {1, 2, 12, "north forest", "northwest forest", "centre forest"}


def test_r1_3_the_deck_has_54_cards_of_which_nine_cannot_be_crafted():
    table = empty_table("marquise,eyrie,alliance")
    kinds = [table.cards.kinds[table.card(name)] for name in table.deck()]
    suits = Counter(kit.word(Suit(kind.suit)) for kind in kinds)
    assert suits == {"bird": 14, "fox": 14, "rabbit": 13, "mouse": 13}
    costless = [name for name, kind in zip(table.deck(), kinds, strict=True) if not kind.symbols]
    assert costless == [
        "Ambush! (bird)",
        *(f"{name} ({suit})" for name in ("Ambush!", "Dominance") for suit in sorted(suits)),
    ]
    table.put(8, workshop=2)
    table.give("marquise", "Ambush! (fox)", "Dominance (fox)", "Anvil")
    table.only("marquise")
    assert table.offers("craft") == {"Anvil"}


def test_r1_4_a_ruin_blocks_its_slot_and_tokens_need_none():
    table = empty_table()
    table.put(6, sawmill=1, wood=3)
    table.put(3, marquise=1, wood=2, keep=1)
    table.only("marquise")
    assert table.offers("build workshop in") == {3}


def test_r1_5_when_warriors_run_short_their_owner_picks_where_they_go():
    table = empty_table()
    table.put(1, marquise=23, recruiter=1)
    table.put(5, recruiter=1)
    table.put(9, recruiter=1)
    table.only("marquise")
    table.do("recruit")
    assert table.offers("place in") == {1, 5, 9}
    table.do("place in 9", "place in 5")
    assert table.where("marquise") == {1: 23, 5: 1, 9: 1}


def test_r1_5_when_wood_runs_short_she_picks_the_sawmills():
    table = empty_table()
    table.put(1, sawmill=1, wood=7)
    table.put(5, sawmill=1)
    table.only("marquise", "birdsong")
    table.do("place in 5")
    assert table.over
    assert table.where("wood") == {1: 7, 5: 1}


@pytest.mark.parametrize(
    ("faction", "phase", "warriors"),
    [("alliance", "evening", 9), ("cult", "daylight", 25), ("riverfolk", "daylight", 15)],
)
def test_r1_5_nobody_recruits_from_an_empty_supply(faction, phase, warriors):
    table = empty_table(EVERYONE)
    table.officers(1)
    table.funds(marquise=1)
    table.give("cult", RABBIT)
    table.put(5, base=1, **{faction: warriors - 1})
    table.only(faction, phase)
    assert 5 in table.offers("recruit in")
    table.put(5, **{faction: 1})
    table.carry_on()
    assert not table.offers("recruit in")


def test_r1_5_a_cost_is_met_in_full_or_not_at_all():
    table = empty_table()
    table.put(2, sawmill=2, wood=1)
    table.put(5, workshop=1)
    table.only("marquise")
    assert table.offers("build") == {"workshop in 5", "recruiter in 5"}


def test_r1_6_a_lost_piece_goes_back_to_its_track_and_costs_no_points():
    table = empty_table()
    table.set_points(eyrie=5)
    table.put(1, roost=1)
    table.put(2, roost=1)
    table.put(5, roost=1, eyrie=1, marquise=2)
    table.battle("marquise", "eyrie", 5, rolls=[2, 0])
    assert (table.points("eyrie"), table.supply("eyrie")) == (5, 20)
    table.only("eyrie", "evening")
    assert (table.points("eyrie"), len(table.hand("eyrie"))) == (6, 1)


def test_r1_7_placing_is_not_moving_and_cannot_beats_may():
    table = empty_table("cult,marquise,alliance")
    table.put(4, keep=1)
    table.put(5, sympathy=1)
    table.give("cult", RABBIT, RABBITS[1])
    table.only("cult")
    assert table.offers("recruit in") == {3, 5, 10}
    table.do("recruit in 5", f"reveal {RABBIT}")
    assert (table.step, table.supporters()) == (Step.RITUALS, [])


def test_r1_8_all_pieces_come_off_before_the_triggers_run_in_a_fixed_order():
    table = empty_table("eyrie,marquise,alliance,cult,riverfolk")
    table.put(1, roost=1, marquise=1)
    table.put(6, roost=1, sympathy=1)
    table.put(8, roost=1, base=1)
    table.put(12, garden=1)
    table.trade_posts(12)
    table.put(2, keep=1)
    table.funds(marquise=1, cult=1)
    table.give("eyrie", "Favor of the Foxes", FOX)
    table.give("marquise", BIRD)
    table.give("cult", MOUSE)
    table.support(FOXES[1])
    table.only("eyrie")
    table.do("craft Favor of the Foxes")
    assert [table.at(fox) for fox in (1, 6, 8, 12)] == [*[{"roost": 1}] * 3, {}]
    assert (table.points("eyrie"), table.supporters(), table.hand("cult")) == (4, [], [MOUSE])
    table.do(f"give {FOX}")
    assert (table.asked, table.supporters(), table.hand("cult")) == ("riverfolk", [FOX], [])
    table.do("give back Cult")
    assert (table.asked, table.step) == ("marquise", Step.FIELD_HOSPITALS)


def test_r1_9_every_other_player_is_an_enemy_and_is_not_asked_for_consent():
    table = empty_table(EVERYONE)
    table.put(5, marquise=1, eyrie=1, alliance=1, vagabond=1, cult=1, riverfolk=1)
    table.only("marquise")
    table.do("battle in 5")
    assert table.offers("attack") == {"Eyrie", "Alliance", "Vagabond", "Cult", "Riverfolk"}
    table.rolls += [1, 0]
    table.do("attack Cult")
    assert (table.asked, table.where("cult")) == ("marquise", {})


def test_r1_10_hands_supporters_decks_ruins_and_orders_are_hidden():
    table = new_table("mechanical_marquise,eyrie,alliance,vagabond,riverfolk")
    finish_setup(table)
    state = table.state
    hidden = [state.shared.deck, state.shared.quests, state.mechanical.orders]
    for pile in [*hidden, *state.shared.ruin_items, table.board("alliance").hand]:
        assert pile.size > 0 and table.known("eyrie", pile) == []
    assert table.known("eyrie", state.alliance.supporters) == []
    assert table.known("alliance", state.alliance.supporters) == table.supporters()
    for owner in ("eyrie", "riverfolk"):
        assert table.known("eyrie", table.board(owner).hand) == table.hand(owner)


def test_r1_10_a_draw_is_told_only_to_its_owner_and_a_discard_to_all():
    table = empty_table()
    table.give("marquise", *FOXES, RABBIT)
    table.stack_deck(MOUSE)
    table.only("marquise", "evening")
    table.do(f"discard {RABBIT}")
    assert MOUSE in table.told("marquise") and MOUSE not in table.told("eyrie")
    assert RABBIT in table.told("eyrie")


def test_r1_11_both_dice_are_uniform_on_zero_to_three():
    table, results = empty_table(), Counter()
    table.put(5, marquise=3, eyrie=3)
    for _ in range(400):
        table.battle("marquise", "eyrie", 5)
        high, low = (3 - table.at(5).get(side, 0) for side in ("eyrie", "marquise"))
        results[high, low] += 1
        table.put(5, eyrie=high, marquise=low)
    expected = {
        (high, low): 25 * (1 + (high > low)) for high in range(4) for low in range(high + 1)
    }
    assert set(results) == set(expected)
    # Chi-squared, with 9 degrees of freedom: 27.9 is passed once in a thousand.
    assert sum((results[roll] - n) ** 2 / n for roll, n in expected.items()) < 27.9


def test_r2_1_seating_and_the_first_player_are_random_and_scores_start_at_zero():
    seatings, openers = set(), set()
    for seed in range(30):
        table = new_table("marquise,eyrie,alliance", seed)
        seatings.add(tuple(table.position.roles()))
        openers.add(next(line for line in table.log if line.endswith("will play first")))
        assert [table.points(faction) for faction in table.returns()] == [0, 0, 0]
    assert (len(seatings), len(openers)) == (6, 3)


@pytest.mark.parametrize("factions", ["eyrie", "eyrie,eyrie", f"{EVERYONE},vagabond"])
def test_r2_1_two_to_six_players_take_different_factions(factions):
    with pytest.raises(ValueError, match="faction"):
        new_table(factions)


@pytest.mark.parametrize(("factions", "dominance"), [("marquise,eyrie", 0), (EVERYONE, 4)])
def test_r2_2_three_cards_each_and_no_dominance_between_two(factions, dominance):
    table = new_table(factions)
    assert {len(table.hand(faction)) for faction in table.returns()} == {3}
    assert sum("Dominance" in card for card in all_cards(table)) == dominance
    assert len(all_cards(table)) == 50 + dominance


def test_r2_3_ruins_and_the_item_supply_are_laid_out_even_without_a_vagabond():
    table = new_table("marquise,eyrie")
    assert [number for number in MAP if table.state.map.ruins >> number - 1 & 1] == [6, 10, 11, 12]
    pairs = dict.fromkeys(["boot", "bag", "sword", "tea", "coins"], 2)
    assert table.item_supply() == {**pairs, "crossbow": 1, "hammer": 1}


@pytest.mark.parametrize("seed", range(3))
def test_r2_4_factions_set_up_in_letter_order_whatever_the_seating(seed):
    table = new_table("riverfolk,cult,vagabond,vagabond,eyrie,marquise", seed)
    order = ["marquise", "eyrie", "vagabond", "second_vagabond", "cult", "riverfolk"]
    assert finish_setup(table) == order


@pytest.mark.parametrize(("keep", "facing"), [(1, 3), (2, 4), (3, 1), (4, 2)])
def test_r2_5_a_newcomer_faces_a_starting_corner_or_else_takes_a_free_one(keep, facing):
    table = new_table("marquise,eyrie,cult")
    table.do(f"start in {keep}")
    while table.asked != "cult":
        table.do(table.legal()[0])
    assert table.where("roost") == {facing: 1}
    assert table.offers("start in") == {1, 2, 3, 4} - {keep, facing}


def test_r2_5_the_first_to_settle_takes_any_corner():
    table = new_table("eyrie,cult")
    assert table.offers("start in") == {1, 2, 3, 4}
    table.do("start in 2", "choose Despot")
    assert table.where("garden") == {4: 1}


def test_r3_1_a_turn_is_birdsong_daylight_and_evening_and_then_the_next_seat_plays():
    table = empty_table("alliance,marquise,eyrie")
    table.support(FOX)
    table.give("alliance", MOUSE)
    table.give("marquise", RABBIT)
    table.put(5, alliance=1)
    table.officers(1)
    table.begin("alliance", "turn")
    for phase in ("birdsong", "daylight", "evening"):
        assert table.moment == ("alliance", phase)
        table.do("pass")
    assert table.moment[0] == "marquise"


def test_r3_1_real_games_go_round_the_table_by_seat():
    table = new_table("marquise,eyrie,cult,riverfolk", 3)
    finish_setup(table)
    seats = []
    while len(seats) < 5:
        seat = table.board(table.moment[0]).seat
        seats += [seat] if seats[-1:] != [seat] else []
        table.do(table.legal()[0])
    assert seats == [(seats[0] + turns) % 4 for turns in range(5)]


def test_r3_1_the_burrow_bank_comes_before_buying_and_both_before_other_birdsong():
    table = empty_table("marquise,riverfolk")
    table.crafted("marquise", "Better Burrow Bank")
    table.put(1, sawmill=1)
    table.stack_deck(FOX, MOUSE)
    table.begin("marquise", "turn")
    assert table.at(1) == {"sawmill": 1}
    table.do("buy Hand Card")
    assert (table.hand("marquise"), table.at(1)["wood"]) == ([FOX, MOUSE], 1)


def test_r3_2_daylight_options_fit_around_actions_for_free_but_never_inside_one():
    table = empty_table()
    table.crafted("marquise", "Tax Collector", "Codebreakers")
    table.give("eyrie", FOX)
    table.put(1, marquise=3)
    table.only("marquise")
    table.do("use Codebreakers", "move 1 to 5", "move 1")
    assert not table.offers("use")
    table.do("pass", "move 5 to 2", "pass", "move 2 to 6", "pass")
    assert not table.offers("move")
    table.do("use Tax Collector", "remove from 6")
    assert table.where("marquise") == {1: 2}


def test_r3_3_the_discards_are_shuffled_the_moment_the_last_card_is_drawn():
    table = empty_table()
    table.discard(FOX, RABBIT)
    table.thin_deck(MOUSE)
    table.only("marquise", "evening")
    assert (table.hand("marquise"), table.deck(), table.discards()) == ([MOUSE], [RABBIT, FOX], [])


def test_r3_3_with_no_deck_and_no_discards_nothing_is_drawn_until_there_are_some():
    table = empty_table("marquise,cult")
    table.lose_souls(FOX)
    table.thin_deck()
    table.only("marquise", "evening")
    assert (table.hand("marquise"), table.lost_souls()) == ([], [FOX])
    table.only("cult", "birdsong")
    table.only("marquise", "evening")
    assert table.hand("marquise") == [FOX]


def test_r3_4_spent_and_discarded_cards_go_to_the_discard_pile():
    table = empty_table()
    table.put(1, sawmill=1)
    table.give("marquise", *FOXES, RABBIT, MOUSE)
    table.begin("marquise")
    table.do("overwork in 1", f"spend {FOX}", "pass", f"discard {RABBIT}")
    assert table.discards() == [RABBIT, FOX]


def test_r3_5_a_bird_matches_any_suit_but_only_a_bird_is_a_bird():
    table = empty_table()
    table.put(1, sawmill=1, marquise=1)
    table.give("marquise", BIRD, FOX, MOUSE)
    table.only("marquise")
    table.do("overwork in 1")
    assert table.offers("spend") == {BIRD, FOX}
    table.do(f"spend {BIRD}", "move 1 to 5", "pass", "move 5 to 2", "pass")
    assert table.legal() == ["pass"]


def test_r3_5_a_bird_must_be_given_when_a_suit_is_demanded():
    table = empty_table("marquise,alliance")
    table.put(1, marquise=1)
    table.put(5, sympathy=1)
    table.give("marquise", BIRD, FOX)
    table.only("marquise")
    table.do("move 1 to 5")
    assert table.legal() == [f"give {BIRD}"]


def test_r3_6_the_hand_limit_applies_only_after_the_evening_draw():
    table = empty_table()
    table.give("marquise", *FOXES, *RABBITS[:3])
    table.stack_deck(MOUSE)
    table.begin("marquise", "turn")
    assert len(table.hand("marquise")) == 7
    table.do("pass")
    assert table.offers("discard") == {*FOXES, *RABBITS[:3], MOUSE}
    table.do(*(f"discard {card}" for card in RABBITS[:3]))
    assert (table.asked, table.hand("marquise")) == ("eyrie", sorted([*FOXES, MOUSE]))


@pytest.mark.parametrize(
    ("pieces", "ruler"),
    [
        ({}, None),
        ({"marquise": 2, "alliance": 1, "cult": 1}, "marquise"),
        ({"marquise": 1, "sawmill": 1, "cult": 1}, "marquise"),
        ({"marquise": 1, "cult": 1}, None),
        ({"marquise": 1, "wood": 3, "alliance": 1, "sympathy": 1}, None),
        ({"wood": 1, "vagabond": 1}, None),
        ({"marquise": 2, "cult": 2, "eyrie": 1}, None),
        ({"marquise": 2, "cult": 2, "riverfolk": 3}, "riverfolk"),
        ({"marquise": 2, "eyrie": 2}, "eyrie"),
        ({"eyrie": 1, "garden": 1}, "cult"),
    ],
)
def test_r3_7_the_most_warriors_and_buildings_rule(pieces, ruler):
    table = empty_table(EVERYONE)
    table.put(5, **pieces)
    assert table.ruler(5) == ruler


def test_r3_8_a_move_needs_rule_at_one_end():
    table = empty_table()
    table.put(1, marquise=2, eyrie=3)
    table.put(9, sawmill=1)
    table.only("marquise")
    assert table.offers("move") == {"1 to 9"}
    table.do("move 1 to 9")
    assert table.offers("move") == {1, 2}
    table.do("move 2", "move 9 to 12", "move 2")
    assert table.where("marquise") == {12: 2}
