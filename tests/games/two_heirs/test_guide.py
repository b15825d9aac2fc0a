import pytest

from tablezoo.engine.drawing.parts import Group, Text
from tablezoo.games.two_heirs.display import guide
from tablezoo.viewer.pictures import table_picture
from tablezoo.viewer.proofs import faults
from tests.games.two_heirs.tables import GREY, heirs_table


def told(table, name):
    view = table.position.view(table.player)
    return view.explain(view.legal_actions[table.legal().index(name)])


def test_the_last_take_ends_the_game_and_names_the_build_that_it_loses():
    table = heirs_table(turn=20, hand=["Trail"])
    assert "build and move first" in guide.question(table.scene)
    take = told(table, "take 1: Lodge")
    assert take.ends_game and take.warning == "You could first build Trail."
    table.do("build Trail", "place at N1")
    take = told(table, "take 1: Lodge")
    assert (take.ends_game, take.result, take.warning) == (True, "win", "")


def test_a_take_says_what_can_be_spent_afterwards():
    table = heirs_table(hand=["Trail"], ring=["Trail", "Inn", "Inn", "Inn", GREY, GREY])
    assert "You can then spend 1 wood + 3 grain." in told(table, "take 1: Trail").effect
    assert "You can then spend 1 wood + 1 grain + 2 stone." in told(table, "take 3: Inn").effect
    table.do("take 3: Inn")
    assert table.spendable() == (1, 1, 2)


def test_beginning_one_part_says_which_other_it_closes():
    table = heirs_table(hand=["Trail", "Trail"])
    assert told(table, "build Trail").cost == "1 wood"
    table.do("build Trail", "place at N1")
    assert "cannot build again" in told(table, "move retinue north").effect
    assert "your reach shrinks to 2" in told(table, "deploy troop 1").effect


def test_only_destroying_your_own_building_is_warned_of():
    table = heirs_table(
        hand=["Siege Tower"], ring=["Trail", GREY] * 3,
        mine={"W1": GREY, "N1W1": "Inn"}, rivals={"E1": GREY, "N1E1": "Inn"},
    )  # fmt: skip
    table.do("build Siege Tower", "place at N1")
    own, rivals = told(table, "destroy Inn at N1W1"), told(table, "destroy Inn at N1E1")
    assert own.warning and "You lose" in own.effect
    assert not rivals.warning and "Your rival loses" in rivals.effect


def test_ending_a_turn_with_four_tiles_costs_one():
    table = heirs_table(hand=["Trail", "Inn", "Castle"])
    table.do("take 1: Lodge")
    end = told(table, "end turn")
    assert end.ends_turn and end.cost.startswith("1 tile") and "still build Trail" in end.effect


def words_in(group):
    for part in group.parts:
        if isinstance(part, Group):
            yield from words_in(part)
        elif isinstance(part, Text):
            yield part.words


@pytest.mark.parametrize(("north", "east"), [(19, 0), (15, 4), (10, 9), (4, 15), (0, 19)])
def test_tiles_keep_their_names_however_far_the_landscape_spreads(north, east):
    cells = [f"N{n}" for n in range(1, north + 1)] + [f"E{n}" for n in range(1, east + 1)]
    ends = [cells[north - 1], cells[-1]]
    table = heirs_table(
        turn=20,
        mine=dict.fromkeys(cells, "Siege Tower"),
        troops=["start", *ends],
        rival_troops=ends,
    )
    assert faults(table.position, None) == []
    shown = " ".join(words_in(table_picture(table.position, None).root))
    assert shown.count("Siege Tower") == 19
