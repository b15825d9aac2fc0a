"""What the picture shows, and what a click on it does."""

import numpy as np

import tablezoo
from tablezoo.engine.drawing.parts import Group, targets
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.roil.display.draw import court
from tablezoo.games.roil.rules.state import COLUMNS, Colour
from tablezoo.games.roil.rules.steps import Step
from tablezoo.viewer.pictures import table_picture
from tablezoo.viewer.proofs import faults
from tests.games.roil.tables import RoilTable

CROWD = """format = 1
game = "roil"
name = "Crowd"
court = [{ name = "Pawn", rank = 3, colours = "red", core = 96 }]
fate = [{ name = "Betrayal", targets = ["accord"], core = 1 }]
"""


def groups_in(group):
    yield group
    for part in group.parts:
        if isinstance(part, Group):
            yield from groups_in(part)


def clicks(table, seat):
    """The name in the tip of everything that can be clicked, with the actions that it offers."""
    position = table.position
    names = dict(zip(position.legal_actions(), table.legal(), strict=True))
    settings = (group.setting for group in groups_in(table_picture(position, seat).root))
    found = ((s.tip, [names[a] for a in s.actions if a in names]) for s in settings)
    return {tip.partition(":")[0]: actions for tip, actions in found if actions}


def test_ghosts_lie_where_the_card_may_go_and_only_its_player_sees_them():
    table = RoilTable("B/G-4 G/R-4 *-4", hand=["Green/Red 3"])
    table.do("play Green/Red 3")
    assert clicks(table, 0) == {
        "Column 1": ["column 1 as green/red"],
        "Column 2": ["column 2 as red/green"],
        "Column 3": ["column 3 as red/green"],
    }
    assert clicks(table, 1) == {}


def test_grey_fields_show_the_colour_that_they_have_taken():
    table = RoilTable("*-4 P/*-4 R/Y-4", expansion=True)
    faces = court._faces(court._laid(table.scene, 0), table.state.courts[0].rows)
    assert [face.taken for face in faces] == [
        (Colour.PURPLE, Colour.PURPLE),
        (Colour.PURPLE, Colour.RED),
        (Colour.RED, Colour.YELLOW),
    ]


def test_any_card_of_a_group_keeps_that_group():
    table = RoilTable("B-Tower B-Prince B-Queen\nB/G-5\nG/R-4 R/Y-4 Y/B-4", hand=["Disgrace"])
    table.do("play Disgrace")
    assert table.step == Step.KEEP
    kept = {name: action for name, (action,) in clicks(table, 0).items()}
    assert kept["Blue Tower"] == kept["Blue Prince"] == kept["Blue Queen"]
    assert kept["Blue Tower"] != kept["Green/Red 4"] == kept["Blue/Yellow 4"]


def test_the_widest_court_and_a_huge_hand_are_legible_at_six_seats(tmp_path):
    cards = tmp_path / "cards.toml"
    cards.write_text(CROWD, encoding="utf-8")
    row = " ".join(["R-3"] * (COLUMNS - 1))
    table = RoilTable(row, hand=["Pawn"] * 60, players=6, expansion=True, cards=cards)
    table.do("play Pawn")
    assert faults(table.position, None) == []


def test_every_kind_of_decision_can_be_made_on_the_table():
    game = tablezoo.load("roil", players=6, expansion=True, house_rule=True)
    random, seen = np.random.default_rng(0), set()
    for seed in range(3):
        state = game.new(seed)
        while not state.done:
            core = internals(state).scene.state.core
            if (step := core.pending[core.depth - 1].step) not in seen:
                seen.add(step)
                drawn = set(targets(table_picture(state, state.player).root))
                assert set(state.legal_actions()) <= drawn, Step(step).name
            state.apply(random.choice(state.legal_actions()))
    assert seen == set(range(Step.DISCARD + 1))
