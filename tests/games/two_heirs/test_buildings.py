import pytest

from tablezoo.engine import kit
from tablezoo.games.two_heirs.rules import building
from tests.games.two_heirs.tables import GREEN, GREY, YELLOW, heirs_game, heirs_table
from tests.games.two_heirs.test_cards_and_options import edited, load

# The building under test goes to E2, east of player_0's yellow one. The start tile is green.
#
#        start   E1      E2      E3      E4
#   N1   .       grey 0  grey 1  green 1 grey 0
#   0    start   yellow0 ?       .       yellow 0
#   S1   .       .       green 0 .       .
MINE = {"E1": YELLOW, "N1E1": GREY, "S1E2": GREEN, "N1E4": GREY, "E4": YELLOW}
RIVALS = {"N1E2": GREY, "N1E3": GREEN}


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("Trail", 3),  # E1, N1E1 and S1E2; the two in the east are not joined to it
        ("Inn", 1 + 2),
        ("Beacon", 5),  # start, E1, E4 across the gap, N1E2 and S1E2
        ("Lodge", 1 + 2 * 1),
        ("Manor", 1 + 2 * 2),
        ("Castle", 1 + 5),
        ("Chapel", 1 + 2 * 2),  # itself makes the second green
        ("Market", 2 * 3),
        ("Abbey", 2 + 2),
        ("Siege Tower", 0),
        ("Camp", 2 * 2),  # the troops at E1 and on itself
        ("Barracks", 2 + 2 * 1),
        ("Sawmill", 1 + 2),
        ("Windmill", 1 + 1),
        ("Masonry", 2),
        ("Palisade", 1 + 3),
        ("Gatehouse", 4),
        ("Watchtower", 1 + 1),
    ],
)
def test_each_kind_scores_by_its_rule(name, points):
    table = heirs_table(
        mine={**MINE, "E2": name}, rivals=RIVALS, troops=["E1", "E2", "N1E1"], rival_troops=["N1E2"]
    )
    assert table.tile("E2").points == points


def test_a_count_stops_at_its_limit():
    table = heirs_table(mine={f"E{steps}": "Inn" for steps in range(1, 8)})
    assert [table.tile(place).points for place in ("E5", "E6", "E7")] == [6, 7, 7]


def test_twins_are_the_owners_other_buildings_of_the_kind():
    table = heirs_table(mine={"E1": "Masonry", "W1": "Masonry"}, rivals={"N1": "Masonry"})
    assert table.scores() == [8, 2]


def test_a_later_tile_changes_what_a_rivals_building_scores():
    table = heirs_table(rivals={"E1": "Lodge"}, troops=["E1"], hand=["Trail"])
    assert table.scores()[1] == 7
    table.do("build Trail", "place at E2")
    assert table.scores()[1] == 5


def test_a_camp_follows_the_troops():
    table = heirs_table(mine={"E1": "Camp", "W1": "Trail"})
    table.do("deploy troop 1")
    assert table.scores()[0] == 4
    table.do("move retinue west")
    assert table.scores()[0] == 2


def siege(**position):
    table = heirs_table(hand=["Siege Tower"], **position)
    table.do("build Siege Tower", "place at N1")
    return table


def test_a_siege_tower_turns_an_adjacent_building_into_a_ruin():
    table = siege(rivals={"E1": "Inn", "N1E1": "Gatehouse"}, mine={"W1": GREY, "N1W1": "Abbey"})
    assert table.legal() == [
        "destroy Gatehouse at N1E1",
        "destroy Abbey at N1W1",
        "destroy nothing",
    ]
    table.do("destroy Gatehouse at N1E1")
    assert table.tile("N1E1").owner == kit.NOBODY
    assert (table.scores()[1], table.tile("N1").points) == (2, 1)
    table.check()


def test_a_siege_tower_may_spare_its_neighbours():
    table = siege(rivals={"E1": "Inn", "N1E1": "Gatehouse"})
    table.do("destroy nothing")
    assert table.scores() == [0, 6]


def test_a_ruin_has_no_effect_and_still_gives_its_resource():
    table = heirs_table(
        rivals={"E1": "Inn", "N1E1": "Gatehouse"},
        troops=["E1"],
        hand=["Siege Tower"],
        ring=[GREEN, GREEN, GREY] * 2,
    )
    assert "move retinue north" not in table.legal()
    table.do("build Siege Tower", "place at E2", "destroy Inn at E1")
    assert table.spendable() == (0, 1, 0)
    table = siege(
        rivals={"E1": "Inn", "N1E1": "Gatehouse"}, troops=["start", "E1"], ring=[GREEN, GREY] * 3
    )
    table.do("destroy Gatehouse at N1E1")
    assert "move troop 1 north" in table.legal()


def test_a_palisade_protects_itself_and_its_owners_adjacent_buildings():
    table = siege(
        rivals={"E1": "Inn", "N1E1": "Palisade", "N2E1": "Inn", "N2W1": "Palisade", "N2": "Manor"},
        mine={"N1W1": "Abbey"},
    )
    assert table.legal() == ["destroy Abbey at N1W1", "destroy nothing"]


def test_a_workshop_gives_its_owner_a_resource_from_the_turn_it_is_built():
    table = heirs_table(hand=["Sawmill"], rivals={"W1": "Masonry"})
    assert table.spendable() == (2, 1, 1)
    table.do("build Sawmill", "place at N1")
    assert table.spendable() == (3, 0, 0)


@pytest.fixture
def paying_first(tmp_path):
    return load(tmp_path, edited("pay_before_destroying = false", "pay_before_destroying = true"))


@pytest.mark.parametrize("pays", [False, True])
def test_a_set_says_whether_a_workshop_pays_for_the_tower_that_destroys_it(paying_first, pays):
    table = heirs_table(
        mine={"W1": YELLOW, "N1W1": "Sawmill"},
        hand=["Siege Tower", "Chapel"],
        game=paying_first if pays else None,
    )
    assert table.spendable() == (3, 1, 1)
    table.do("build Siege Tower", "place at N1")
    assert (table.facts().actions["destroy Sawmill at N1W1"]["build_points"] > 0) == pays
    table.do("destroy Sawmill at N1W1")
    assert table.spendable() == (int(pays), 1, 0)
    assert table.offered("build") == (["build Chapel"] if pays else [])


def test_the_ruling_changes_the_hash_of_the_cards_only_when_it_is_on(tmp_path, paying_first):
    left_out = load(tmp_path, edited("pay_before_destroying = false", ""))
    on, off, bundled = (g.describe()["cards_hash"] for g in (paying_first, left_out, heirs_game()))
    assert on != off == bundled


def test_a_workshop_pays_for_a_tile_that_could_not_have_been_built_first(paying_first):
    """There is one cell, until the Siege Tower wins the Archer."""
    table = heirs_table(
        mine={"W1": YELLOW, "N1W1": "Masonry", "S1": YELLOW},
        rivals={"E1": YELLOW},
        rival_troops=["E1"],
        hand=["Siege Tower", "Watchtower"],
        advisers=["archer"],
        game=paying_first,
    )
    assert building.count_spots(table.state, table.state.land, 0) == 1
    table.do("build Siege Tower", "destroy Masonry at N1W1", "build Watchtower", "place at E2")
    table.check()


def test_a_workshop_pays_in_place_of_the_peasants_tile(paying_first):
    table = heirs_table(
        mine={"W1": YELLOW, "N1W1": "Masonry"},
        hand=["Siege Tower"],
        advisers=["peasant"],
        top=GREY,
        game=paying_first,
    )
    assert table.spendable() == (2, 1, 3)
    table.do("build Siege Tower", "place at N1", "destroy Masonry at N1W1")
    assert table.spendable() == (0, 1, 2)


def test_a_destroyed_workshop_has_not_paid_for_what_was_built_before_it(paying_first):
    table = heirs_table(
        mine={"E1": YELLOW, "W1": GREY, "E2": "Sawmill", "W2": "Sawmill"},
        troops=["start", "E1", "W1"],
        hand=["Masonry", "Windmill", "Siege Tower"],
        game=paying_first,
    )
    table.do("build Masonry", "place at S1", "build Windmill", "place at N1E1")
    assert table.spendable() == (2, 1, 1)
    table.do("build Siege Tower", "place at N1", "destroy Windmill at N1E1")
    assert table.spendable() == (0, 0, 0)


def test_a_gatehouse_bars_only_the_rivals_troops():
    table = heirs_table(mine={"W1": "Gatehouse"}, rivals={"E1": "Gatehouse"})
    assert table.offered("move") == ["move retinue west"]


def test_only_the_rival_cannot_build_next_to_a_watchtower():
    table = heirs_table(
        rivals={"E1": GREY, "N1E1": "Watchtower"}, mine={"S1E1": "Watchtower"}, hand=["Trail"]
    )
    table.do("build Trail")
    assert table.legal() == ["place at S1", "place at W1"]
