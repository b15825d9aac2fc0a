"""A few positions from end to end, which also show how `tables` is used."""

from tests.games.root.tables import empty_table, new_table


def test_the_learning_game_sets_up():
    table = new_table("marquise,eyrie")
    table.do("start in 1", "build sawmill in 1", "build workshop in 5", "build recruiter in 9")
    table.do("choose Despot")
    assert table.at(3) == {"eyrie": 6, "roost": 1}
    assert table.at(9) == {"marquise": 1, "recruiter": 1}
    table.check()


def test_the_marquise_builds_with_connected_wood():
    table = empty_table()
    table.put(1, marquise=1, sawmill=1, wood=1)
    table.put(5, marquise=1)
    table.begin("marquise")
    table.do("build sawmill in 5")
    assert table.at(1) == {"marquise": 1, "sawmill": 1}
    assert table.points("marquise") == 1
    table.check()


def test_an_ambush_can_end_a_battle():
    table = empty_table()
    table.put(5, eyrie=2, marquise=1)
    table.give("marquise", "Ambush! (rabbit)")
    table.battle("eyrie", "marquise", 5)
    table.do("play Ambush! (rabbit)")
    assert table.at(5) == {"marquise": 1}
    assert table.discards() == ["Ambush! (rabbit)"]


def test_a_vagabond_who_fells_a_warrior_makes_an_enemy():
    table = empty_table("vagabond,eyrie")
    table.character("arbiter")
    table.put(5, vagabond=1, eyrie=2)
    table.battle("vagabond", "eyrie", 5, rolls=[2, 1])
    table.do("damage boot")
    assert table.items() == ["damaged boot", "sword", "sword", "torch"]
    assert (table.relationship("eyrie"), table.points("vagabond")) == ("hostile", 1)
    table.check()
