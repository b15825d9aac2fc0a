import pytest

from tablezoo.engine.drawing.parts import Group
from tablezoo.viewer.pictures import table_picture
from tablezoo.viewer.proofs import faults
from tests.games.two_heirs.tables import GREY, heirs_table


@pytest.mark.parametrize("side", ["N", "E"])
def test_the_longest_landscape_fits_with_every_troop_on_one_tile(side):
    line, crowd = {f"{side}{steps}": GREY for steps in range(1, 20)}, [f"{side}19"] * 3
    table = heirs_table(turn=20, mine=line, troops=crowd, rival_troops=crowd)
    assert faults(table.position, None) == []


def clicks_on(table, tip):
    """The legal actions of the things whose tooltip starts with these words."""
    groups, actions = [table_picture(table.position, table.player).root], set()
    for group in groups:
        groups += [part for part in group.parts if isinstance(part, Group)]
        if group.setting.tip.startswith(tip):
            actions |= set(group.setting.actions)
    return [table.position.action_name(a) for a in table.position.legal_actions() if a in actions]


def test_actions_are_clicked_where_they_happen():
    table = heirs_table(
        advisers=["Crossbowman", "Knight"], rival_troops=["E1"], hand=["Siege Tower"],
        mine={"E1": GREY, "E2": "Trail"}, rivals={"N1E1": "Inn"}, ring=["Trail", GREY] * 3,
    )  # fmt: skip
    assert clicks_on(table, "E2 ") == ["jump retinue east"]
    assert clicks_on(table, "player_1's retinue") == ["swap retinue with rival retinue"]
    assert clicks_on(table, "Siege Tower") == ["build Siege Tower"]
    table.do("build Siege Tower")
    assert clicks_on(table, "W1") == ["place at W1"]
    table.do("place at N1")
    assert clicks_on(table, "N1E1") == ["destroy Inn at N1E1"]
