"""The picture: crowded tables stay legible, and actions are clicked where they happen."""

import pytest

import tablezoo
from tablezoo.engine.drawing.parts import Group, Text, targets
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.holy_roller.display.draw.pieces import lay_dice
from tablezoo.games.holy_roller.rules.state import ATTACK
from tablezoo.games.holy_roller.rules.vocabulary import Face, Target
from tablezoo.testing import Table
from tablezoo.viewer.pictures import table_picture
from tablezoo.viewer.proofs import faults
from tests.games.holy_roller.tables import HolyTable

CARDS = internals(tablezoo.load("holy_roller")).card_set
FIVE = ("Cosmas and Damian", "Saint Christopher", "Saint Dymphna", "Saint George", "Saint Martin")


def groups_in(table, seat):
    groups = [table_picture(table.position, seat).root]
    for group in groups:
        groups += [part for part in group.parts if isinstance(part, Group)]
    return groups


def words_in(table, seat):
    parts = (part for group in groups_in(table, seat) for part in group.parts)
    return [part.words for part in parts if isinstance(part, Text)]


def clicks_on(table, words):
    """The legal actions in the things whose tooltip holds these words."""
    things = [group for group in groups_in(table, table.player) if words in group.setting.tip]
    actions, position = {action for thing in things for action in targets(thing)}, table.position
    return [position.action_name(a) for a in position.legal_actions() if a in actions]


def flooded_table():
    return HolyTable(
        FIVE,
        evil=[card.name for card in CARDS.evil for _ in range(card.copies[-1])],
        hands=[
            [card.name for card in CARDS.artifacts],
            ["Trumpet", "Trumpet", "Holy Water", "Miracle"],
            ["Armor of God", "Scripture", "Fasting", "Gain 1 Die"],
        ],
        held=[["iron Mental attack", "gold blank"]],
        locked={
            "Gluttony": ["ivory Song"] * 6,
            "Legion": ["iron Sword", "iron Garment", "gold Metaphysical attack"],
            "Doubt": ["ivory Prayer"],
        },
    ).deploy()


def test_a_flooded_table_of_five_is_legible():
    table = flooded_table()
    assert faults(table.position, None) == []
    assert {card.name for card in (*CARDS.evil, *CARDS.artifacts)} <= set(words_in(table, None))


@pytest.mark.parametrize(("seat", "sees"), [(0, False), (1, True), (None, True)])
def test_a_closed_hand_lies_face_down(seat, sees):
    table = HolyTable(evil=["Doubt"], hands=[[], ["Miracle"]], open_hands=False).deploy()
    words = words_in(table, seat)
    assert ("Miracle" in words, "1 unseen" in words) == (sees, not sees)


def test_an_attack_lies_on_the_symbol_that_no_die_matches():
    atheist = next(card for card in CARDS.evil if card.name == "Atheist")
    mental, physical = ATTACK + Target.MENTAL, ATTACK + Target.PHYSICAL
    paying, strays = lay_dice(atheist, (mental, Face.PRAYER, Face.PRAYER, physical))
    assert (paying, strays) == ([Face.PRAYER, mental, None], [Face.PRAYER, physical])


def test_actions_are_clicked_where_they_happen():
    table = HolyTable(
        evil=["Theft", "Murder", "Legion"],
        hands=[["Armor of God"]],
        held=[["iron Sword"]],
        locked={"Legion": ["ivory Song", "ivory Prayer"]},
    ).deploy()
    assert clicks_on(table, "Murder: a stack") == ["place Sword on Murder"]
    assert clicks_on(table, "Armor of God") == ["play Armor of God"]
    table.do("play Armor of God", "defeat Theft")
    # Both cards have left the table, and are shown until their benefits are claimed.
    assert clicks_on(table, "Murder: a stack") == ["choose Murder"]
    table.do("choose Theft")
    assert clicks_on(table, "Legion: a stack") == ["choose ivory Song", "choose ivory Prayer"]


def test_the_limit_shown_while_setting_up_is_the_saints_own():
    table = Table(tablezoo.load("holy_roller", players=1, saints=["Cosmas and Damian"]))
    assert words_in(table, 0)[words_in(table, 0).index("limit") + 1] == "4"
