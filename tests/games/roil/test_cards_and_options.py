"""The standard card set, edited and bad sets, and options."""

import pytest

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.roil import SPEC
from tablezoo.games.roil.rules.state import COLUMNS
from tablezoo.testing.soak import soak
from tests.games.roil.tables import RoilTable

STANDARD = SPEC.card_file.read_text(encoding="utf-8")
BLUE_KING = '{ name = "Blue King", rank = "king", colours = "blue", core = 1 }'
HEADER = 'format = 1\ngame = "roil"\nname = "Small"\n'


@pytest.fixture
def edited(tmp_path):
    def write(old="", new="", text=STANDARD):
        assert old in text
        path = tmp_path / "cards.toml"
        path.write_text(text.replace(old, new), encoding="utf-8")
        return path

    return write


def test_the_boxes_hold_70_and_36_cards():
    cards = internals(tablezoo.load("roil")).card_set.cards
    assert (sum(card.core for card in cards), sum(card.expansion for card in cards)) == (70, 36)


def test_an_edited_card_is_read_whatever_its_case_and_spacing(edited):
    king = '{ Name = "Blue King", Rank = "KING", colours = "Blue / red", Core = 1, points = 20 }'
    table = RoilTable("B-Tower B-Queen B/R-King", cards=edited(BLUE_KING, king))
    assert table.position.scores() == [34, 0]
    assert table.game.layout == tablezoo.load("roil").layout


def test_the_ending_comes_from_the_card_set(edited):
    table = RoilTable("B-King\nB/G-3\nG/R-2\nR/Y-1", cards=edited("royals = 4", "royals = 1"))
    table.do("end turn")
    assert (table.position.done, table.position.scores()) == (True, [25, 0])


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (BLUE_KING, BLUE_KING.replace('"blue"', '"bleu"'), "Blue King.*Did you mean 'blue'"),
        (BLUE_KING, BLUE_KING.replace('"king"', "9"), "Blue King.*unknown rank '9'"),
        (BLUE_KING, BLUE_KING.replace('"blue"', '"blue/red/green"'), "one or two colours"),
        (BLUE_KING, BLUE_KING.replace('"blue"', '"blue/blue"'), "appears twice"),
        (BLUE_KING, BLUE_KING.replace('"king"', '"accord"'), "two or three colours"),
        (BLUE_KING, BLUE_KING.replace('"blue"', '"grey"'), "Shadow cards of one rank"),
        (BLUE_KING, BLUE_KING.replace("Blue King", "red  king"), "appears twice"),
        (BLUE_KING, BLUE_KING.replace(", core = 1", ""), "Blue King.*no copies"),
        (BLUE_KING, BLUE_KING.replace("core = 1", "core = 13"), "97 court cards.*Remove 1"),
        (BLUE_KING, BLUE_KING.replace("core = 1", "core = 1, points = 200"), "Blue King.*50"),
        ("expansion = 4", "expansion = 11", "113 cards"),
        ('targets = ["king"]', 'targets = ["emperor"]', "Regicide.*unknown target"),
        ('targets = ["king"]', "targets = []", "Regicide"),
        ("passes_left = true,", "passes_left = true, count = 2,", "Revolucion.*count = 1"),
        ("minor_rows = 3", "minor_rows = 6", "minor_rows"),
    ],
)
def test_a_bad_set_is_refused_with_the_cause(edited, old, new, complaint):
    with pytest.raises(ValueError, match=complaint):
        tablezoo.load("roil", cards=edited(old, new))


def test_a_set_too_small_for_the_table_is_refused(edited):
    text = HEADER + 'court = [{ name = "Pawn", rank = 1, colours = "red", core = 20 }]'
    tablezoo.load("roil", cards=edited(text=text))
    with pytest.raises(ValueError, match="3 players need at least 24 cards"):
        tablezoo.load("roil", players=3, cards=edited(text=text))


WIDE = (
    HEADER
    + """
court = [
    { name = "Pawn", rank = 3, colours = "red", core = 60 },
    { name = "Lord", rank = "king", colours = "red", core = 20 },
    { name = "Pact", rank = "accord", colours = "red/grey", core = 10 },
    { name = "Ghost", rank = 5, colours = "grey", core = 6 },
]
fate = [{ name = "Betrayal", targets = "any", core = 6 }]
armageddon = [{ name = "Flood", targets = "minor", count = "all", expansion = 2 }]
"""
)


def test_a_court_stops_growing_sideways_at_the_bound(edited):
    cards = edited(text=WIDE)
    table = RoilTable(" ".join(["R-3"] * (COLUMNS - 1)), hand=["Pawn", "Pawn", "Lord"], cards=cards)
    table.lay("Pawn", "column 0")
    assert (table.places("Pawn"), len(table.places("Lord"))) == ([], COLUMNS)


@pytest.mark.parametrize("randomness", [0.0, 0.5])
def test_an_extreme_set_plays_to_the_end_with_every_invariant(edited, randomness):
    game = tablezoo.load("roil", cards=edited(text=WIDE), expansion=True, house_rule=True)
    finals = soak(game, 20, seed=1, randomness=randomness)
    assert not any(final.truncated for final in finals)
    assert max(internals(final).scene.state.widest for final in finals) > 12


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"players": 5}, "expansion=True"),
        ({"players": 7, "expansion": True}, "players"),
        ({"hands": 0}, "hands"),
    ],
)
def test_impossible_options_are_refused(options, complaint):
    with pytest.raises(ValueError, match=complaint):
        tablezoo.load("roil", **options)
