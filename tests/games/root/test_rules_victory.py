"""Victory, dominance and coalitions (R6)."""

import pytest

from tablezoo.games.root.rules.scoring import score
from tests.games.root.tables import BIRD, FOX, MOUSE, empty_table, vagabond_table

THREE, FOUR = "marquise,eyrie,alliance", "vagabond,marquise,eyrie,alliance"


def dominance(suit, *ruled):
    table = empty_table(THREE)
    table.set_points(marquise=10)
    table.give("marquise", f"Dominance ({suit})")
    for clearing in ruled:
        table.put(clearing, marquise=1)
    table.begin("marquise")
    table.do(f"activate {suit} dominance")
    return table


def suitor(factions=FOUR, **points):
    """A Vagabond in clearing 5 who holds a dominance card and has 10 points."""
    table = vagabond_table(5, "sword", factions=factions)
    table.set_points(vagabond=10, **points)
    table.give("vagabond", "Dominance (fox)")
    return table


def coalition():
    """The Vagabond has joined the hostile Marquise."""
    table = suitor(eyrie=1, alliance=1)
    table.put(5, marquise=1, eyrie=1)
    table.relate("marquise", "hostile")
    table.only("vagabond")
    table.do("activate fox dominance")
    return table


def test_r6_1_thirty_points_win_at_once_even_on_another_players_turn():
    table = empty_table()
    table.set_points(eyrie=29)
    table.put(5, marquise=1, eyrie=1)
    table.crafted("marquise", "Brutal Tactics")
    table.battle("marquise", "eyrie", 5, rolls=[1, 1])
    assert not table.position.done
    table.do("use Brutal Tactics")
    assert (table.position.done, table.returns()) == (True, {"marquise": -1, "eyrie": 1})
    assert table.at(5) == {"marquise": 1, "eyrie": 1}


@pytest.mark.parametrize("sides", [("marquise", "eyrie"), ("eyrie", "marquise")])
def test_r6_1_of_two_who_reach_thirty_together_the_one_taking_the_turn_wins(sides):
    table = empty_table(THREE)
    table.set_points(**{sides[0]: 29, sides[1]: 28})
    table.put(5, marquise=1, sawmill=1, eyrie=1, roost=1)
    table.crafted(sides[0], "Brutal Tactics")
    table.crafted(sides[1], "Sappers")
    table.battle(*sides, 5, rolls=[1, 1])
    table.do("use Brutal Tactics", "use Sappers")
    assert (table.points("marquise"), table.points("eyrie")) == (30, 30)
    assert table.returns() == {sides[0]: 1, sides[1]: -0.5, "alliance": -0.5}


def test_r6_1_nothing_more_happens_after_the_thirtieth_point():
    table = empty_table()
    table.set_points(eyrie=29)
    table.put(1, roost=1)
    table.put(2, roost=1)
    table.begin("eyrie", "evening")
    assert (table.winners(), table.hand("eyrie")) == ({"eyrie"}, [])


def test_r6_1_points_never_fall_below_zero():
    table = empty_table()
    table.lead("despot")
    table.set_points(eyrie=1)
    table.only("eyrie")
    assert (len(table.offers("choose")), table.points("eyrie")) == (3, 0)


def test_r6_2_each_enemy_building_and_token_scores_a_point_and_warriors_none():
    table = empty_table()
    table.put(5, eyrie=3, marquise=1, sawmill=1, wood=1)
    table.battle("eyrie", "marquise", 5, rolls=[3, 0])
    assert (table.at(5), table.points("eyrie"), table.points("marquise")) == ({"eyrie": 3}, 2, 0)


def test_r6_2_spending_ones_own_token_scores_nothing():
    table = empty_table()
    table.put(5, sawmill=1, wood=1)
    table.only("marquise")
    table.do("build sawmill in 5")
    assert (table.at(5), table.points("marquise")) == ({"sawmill": 2}, 1)


@pytest.mark.parametrize(("points", "offered"), [(9, set()), (10, {"fox dominance"})])
def test_r6_3_activating_dominance_takes_ten_points(points, offered):
    table = empty_table(THREE)
    table.set_points(marquise=points)
    table.give("marquise", "Dominance (fox)")
    table.only("marquise")
    assert table.offers("activate") == offered


def test_r6_3_each_seat_reports_its_own_score_and_none_after_dominance():
    table = dominance("fox")
    table.set_points(eyrie=7, alliance=4)
    assert [score(table.state, table.cards, seat) for seat in range(3)] == [0, 7, 4]


def test_r6_3_an_activated_card_stays_for_good_and_ends_scoring():
    table = dominance("fox", 5)
    table.put(5, sawmill=1, wood=1)
    table.give("marquise", "Dominance (mouse)")
    table.carry_on()
    table.do("build sawmill in 5")
    assert (table.play_area("marquise"), table.points("marquise")) == (["Dominance (fox)"], 0)
    assert (table.asked, table.offers("activate")) == ("marquise", set())


@pytest.mark.parametrize(
    ("suit", "ruled", "wins"),
    [
        ("fox", (1, 6, 8), True),
        ("fox", (1, 6, 2, 3), False),
        ("rabbit", (3, 4, 5, 10), True),
        ("mouse", (2, 7, 11), True),
        ("bird", (1, 3), True),
        ("bird", (2, 4), True),
        ("bird", (1, 2, 6, 8, 12), False),
    ],
)
def test_r6_4_dominance_wins_only_as_the_owners_birdsong_starts(suit, ruled, wins):
    table = dominance(suit, *ruled)
    table.do("pass")
    assert (table.asked, table.position.done) == ("eyrie", False)
    table.begin("marquise", "turn")
    assert table.winners() == ({"marquise"} if wins else set())


@pytest.mark.parametrize(("suit", "payments"), [("fox", {FOX, BIRD}), ("bird", {BIRD})])
def test_r6_5_a_spent_dominance_card_is_available_to_anyone_for_a_matching_card(suit, payments):
    card = f"Dominance ({suit})"
    table = empty_table(THREE)
    table.put(1, sawmill=1)
    table.give("marquise", card, MOUSE)
    table.only("marquise")
    table.do("overwork in 1", f"spend {card}")
    assert (table.available(), table.discards(), table.offers("take")) == ([card], [], set())
    table.give("alliance", FOX, BIRD, "Sword")
    table.only("alliance")
    table.do(f"take {suit} dominance")
    assert table.offers("spend") == payments
    table.do(f"spend {BIRD}")
    assert card in table.hand("alliance")
    assert (table.available(), table.discards()) == ([], [BIRD])


def test_r6_6_a_coalition_needs_four_players():
    table = suitor("vagabond,marquise,eyrie")
    table.put(5, marquise=1)
    table.only("vagabond")
    assert (table.asked, table.offers("activate")) == ("vagabond", set())


def test_r6_6_the_vagabond_picks_among_those_with_the_fewest_points():
    table = suitor(marquise=3, eyrie=4, alliance=3)
    table.only("vagabond")
    table.do("activate fox dominance")
    assert table.offers("join") == {"Marquise", "Alliance"}


def test_r6_6_a_partner_still_has_a_score_and_no_other_coalition():
    table = suitor(f"{FOUR},vagabond,cult", marquise=10, eyrie=4, alliance=4, cult=4)
    table.set_points(second_vagabond=10)
    table.give("marquise", "Dominance (bird)")
    table.give("second_vagabond", "Dominance (mouse)")
    table.only("marquise")
    table.do("activate bird dominance")
    table.only("second_vagabond")
    table.do("activate mouse dominance", "join Eyrie")
    table.only("vagabond")
    table.do("activate fox dominance")
    assert table.offers("join") == {"Alliance", "Cult"}


def test_r6_7_partners_stop_being_hostile_and_cannot_battle_each_other():
    table = coalition()
    assert table.relationship("marquise") == "indifferent"
    table.rolls += [0, 0, 0, 0]
    table.do("battle in 5")
    table.only("marquise")
    table.do("battle in 5")
    attacks = [line for line in table.log if "attacks" in line]
    assert attacks == ["Vagabond attacks Eyrie in 5", "Marquise attacks Eyrie in 5"]


def test_r6_7_the_vagabond_stops_scoring_and_shares_his_partners_win():
    table = coalition()
    table.put(5, eyrie=-1, roost=1, sawmill=1, wood=1)
    table.battle("vagabond", "eyrie", 5, rolls=[0, 0])
    assert (table.where("roost"), table.points("vagabond")) == ({}, 0)
    table.set_points(marquise=29)
    table.only("marquise")
    table.do("build sawmill in 5")
    assert table.returns() == {"vagabond": 0.5, "marquise": 0.5, "eyrie": -0.5, "alliance": -0.5}


def test_r6_7_the_partner_may_go_on_to_win_by_dominance():
    table = coalition()
    table.set_points(marquise=10)
    table.give("marquise", "Dominance (bird)")
    table.put(1, marquise=1)
    table.put(3, marquise=1)
    table.only("marquise")
    table.do("activate bird dominance")
    table.begin("marquise", "turn")
    assert table.winners() == {"marquise", "vagabond"}


def test_r6_7_aid_given_while_hostile_does_not_hold_up_the_fresh_start():
    table = suitor(eyrie=1, alliance=1)
    table.equip("sword")
    table.put(5, marquise=1)
    table.relate("marquise", "hostile")
    table.give("vagabond", BIRD, "Armorers")
    table.only("vagabond")
    table.do("aid Marquise", f"give {BIRD}", "activate fox dominance")
    table.do("aid Marquise", "give Armorers")
    assert table.relationship("marquise") == "level 1"
