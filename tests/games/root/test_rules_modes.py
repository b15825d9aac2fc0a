"""Cooperative play, the campaign and the mixes of factions (R16 and R17)."""

import random

import pytest

from tests.games.root.tables import FOX, MM, empty_table, load, new_table, reach_thirty

TEAM = f"eyrie,alliance,{MM}"


def team(**options):
    return empty_table(TEAM, cooperative=True, **options)


def plays(factions, **options):
    """Set a mix up and play at random until everyone has had a turn."""
    table, choices = new_table(factions, **options), random.Random(0)
    while table.state.turns <= len(factions.split(",")):
        table.do(choices.choice(table.legal()))
    table.check()
    return sorted(table.position.roles()) == sorted(f for f in factions.split(",") if f != MM)


def test_r16_1_the_team_wins_once_all_have_reached_thirty_even_if_one_fell_back():
    table = team()
    table.lead("despot")
    table.begin("eyrie", "turn")
    reach_thirty(table, "eyrie")
    assert (table.position.done, table.asked) == (False, "eyrie")
    table.only("eyrie")
    table.do("fall into turmoil")
    assert table.points("eyrie") == 28
    reach_thirty(table, "alliance")
    assert (table.position.done, table.returns()) == (True, {"eyrie": 1, "alliance": 1})


@pytest.mark.parametrize(("cooperative", "outcome"), [(True, 0), (False, -1)])
def test_r16_1_everyone_loses_if_the_marquise_gets_there_first(cooperative, outcome):
    table = empty_table(TEAM, cooperative=cooperative)
    table.set_points(**{MM: 28})
    table.put(1, **{MM: 3})
    table.only(MM, "birdsong")
    assert (table.position.done, set(table.returns().values())) == (True, {outcome})


def test_r16_1_a_dead_heat_on_a_players_turn_goes_to_the_team():
    table = empty_table(f"eyrie,{MM}")
    table.set_points(eyrie=29, **{MM: 28})
    table.put(1, eyrie=1, roost=1, keep=1, **{MM: 2})
    table.lead("commander")
    table.crafted("eyrie", "Brutal Tactics")
    table.battle("eyrie", MM, 1, rolls=[2, 2])
    table.do("use Brutal Tactics")
    assert table.points("eyrie") == table.points(MM) == 30
    assert (table.position.done, table.returns()) == (True, {"eyrie": 1})


def test_r16_1_a_dead_heat_on_its_own_turn_goes_to_the_marquise():
    table = empty_table(f"eyrie,vagabond,{MM}", cooperative=True)
    table.set_points(eyrie=29, vagabond=29, **{MM: 29})
    table.character("arbiter")
    table.put(1, roost=1, vagabond=1, keep=1, **{MM: 1})
    table.battle(MM, "eyrie", 1, rolls=[2, 2])
    table.do("enlist Vagabond")
    assert table.points("eyrie") == table.points("vagabond") == table.points(MM) == 30
    assert (table.position.done, table.winners()) == (True, set())


def test_r16_1_a_team_has_at_most_four_players():
    assert load(f"{TEAM},cult,vagabond", cooperative=True).players == 4
    with pytest.raises(ValueError, match="at most 4"):
        load(f"{TEAM},cult,vagabond,riverfolk", cooperative=True)


@pytest.mark.parametrize(("factions", "points"), [(f"cult,{MM}", 3), (f"{TEAM},cult", 5)])
def test_r16_2_the_marquise_scores_one_more_for_each_player(factions, points):
    table = empty_table(factions, cooperative=True)
    table.put(1, **{MM: 3})
    table.only(MM, "birdsong")
    assert table.points(MM) == points


@pytest.mark.parametrize(
    ("order", "recruits"),
    [
        ("Sword", dict.fromkeys([1, 6, 8, 12], 2)),
        ("Tax Collector", dict.fromkeys(range(1, 13), 1)),
        ("Royal Claim", {3: 4}),
    ],
)
def test_r16_2_against_a_team_it_recruits_without_rule(order, recruits):
    table = team()
    table.put(3, keep=1)
    table.put(1, eyrie=5)
    table.schedule(order)
    table.only(MM)
    assert table.where(MM) == recruits


def test_r16_3_teammates_are_still_enemies_with_hidden_hands():
    table = team()
    table.put(1, eyrie=2, alliance=1, sympathy=1)
    table.give("eyrie", FOX)
    assert (table.ruler(1), table.known("alliance", table.board("eyrie").hand)) == ("eyrie", [])
    table.lead("commander")
    table.put(5, eyrie=1)
    table.rolls += [1, 1]
    table.only("eyrie")
    table.do("move 5 to 2", f"give {FOX}")
    assert (table.at(1), table.points("eyrie"), table.supporters()) == ({"eyrie": 1}, 1, [FOX])


@pytest.mark.parametrize(("factions", "favors"), [(f"cult,{MM}", 0), (TEAM, 3)])
def test_r16_4_only_solo_play_leaves_out_the_favors(factions, favors):
    deck = empty_table(factions, cooperative=True).deck()
    assert (len(deck), sum("Favor" in card for card in deck)) == (51 + favors, favors)


def test_r16_5_after_a_win_each_player_keeps_a_crafted_card_and_the_marquise_starts_ahead():
    table = team(campaign=True)
    table.crafted("eyrie", "Cobbler", "Sappers")
    table.crafted("alliance", "Armorers", "Codebreakers")
    reach_thirty(table, "eyrie", "alliance")
    assert (table.asked, table.legal()) == ("eyrie", ["keep Sappers", "keep Cobbler"])
    table.do("keep Cobbler", "keep Armorers")
    assert (table.play_area("eyrie"), table.play_area("alliance")) == (["Cobbler"], ["Armorers"])
    assert [table.points(faction) for faction in ("eyrie", "alliance", MM)] == [0, 0, 3]
    assert (table.position.done, table.returns()) == (False, {"eyrie": 1, "alliance": 1})


def test_r16_6_factions_stay_only_persistent_cards_carry_and_they_leave_the_deck():
    table = team(campaign=True)
    table.crafted("eyrie", "Royal Claim", "Spy (fox)")
    table.stock("alliance", "hammer")
    reach_thirty(table, "eyrie", "alliance")
    assert (table.moment[1], list(table.returns())) == ("setup", ["eyrie", "alliance"])
    assert (table.play_area("eyrie"), table.play_area("alliance")) == (["Royal Claim"], [])
    dealt = table.deck() + table.orders() + table.hand("eyrie") + table.hand("alliance")
    assert (len(dealt), "Royal Claim" in dealt, table.item_box("alliance")) == (53, False, {})


def test_r16_6_an_earlier_pick_that_has_left_play_is_lost():
    table = team(campaign=True)
    table.crafted("eyrie", "Royal Claim")
    reach_thirty(table, "eyrie", "alliance")
    table.begin("eyrie", "turn")
    table.do("use Royal Claim")
    reach_thirty(table, "eyrie", "alliance")
    assert (table.points(MM), table.play_area("eyrie")) == (6, [])


@pytest.mark.parametrize("wins", [0, 2, 10])
def test_r16_6_a_campaign_ends_at_the_first_loss_or_the_tenth_win(wins):
    table = empty_table(f"eyrie,{MM}", campaign=True)
    for won in range(wins):
        assert (table.position.done, table.points(MM)) == (False, 3 * won)
        reach_thirty(table, "eyrie")
    if wins < 10:
        reach_thirty(table, MM)
    assert (table.position.done, table.returns()) == (True, {"eyrie": wins})


@pytest.mark.parametrize("factions", ["cult,alliance", "vagabond,vagabond", "riverfolk,cult"])
def test_r17_1_a_mix_far_below_the_advised_reach_is_still_legal(factions):
    assert plays(factions)


@pytest.mark.parametrize(
    "factions",
    [
        "marquise,eyrie",
        "marquise,alliance",
        "eyrie,alliance",
        "eyrie,vagabond",
        "marquise,eyrie,alliance",
        "marquise,eyrie,vagabond",
        "marquise,alliance,vagabond",
        "eyrie,alliance,vagabond",
        "marquise,eyrie,alliance,vagabond",
    ],
)
def test_r17_2_the_base_mixes_play(factions):
    assert plays(factions)


@pytest.mark.parametrize(
    "others", ["eyrie,cult", "eyrie,riverfolk", "alliance,riverfolk", "vagabond,riverfolk"]
)
@pytest.mark.parametrize("marquise", ["marquise", MM])
def test_r17_3_r17_4_the_expansions_trios_play_with_either_marquise(marquise, others):
    assert plays(f"{marquise},{others}")


@pytest.mark.parametrize(
    ("factions", "cooperative"),
    [
        ("marquise,eyrie,cult,riverfolk", False),
        ("marquise,eyrie,cult,vagabond,vagabond", False),
        ("marquise,eyrie,cult,alliance,vagabond,riverfolk", False),
        (f"{MM},eyrie,cult,alliance", True),
        (f"{MM},vagabond,vagabond,riverfolk,cult", True),
    ],
)
def test_r17_4_larger_mixes_and_teams_play(factions, cooperative):
    assert plays(factions, cooperative=cooperative)


@pytest.mark.parametrize(
    "players",
    [
        *("eyrie", "alliance", "vagabond", "cult"),
        *(f"eyrie,{mate}" for mate in ("alliance", "vagabond", "cult", "riverfolk")),
        "vagabond,vagabond",
    ],
)
def test_r17_5_the_solo_factions_and_teams_of_two_play(players):
    assert plays(f"{players},{MM}", cooperative=True)
