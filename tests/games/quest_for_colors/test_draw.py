import pytest

from tablezoo.engine.drawing.parts import targets
from tablezoo.viewer.pictures import table_picture
from tablezoo.viewer.proofs import faults
from tests.games.quest_for_colors.tables import pair_table

WIDE = "0 1 2 3 4 5 6 7 Queen Ace / 8 9 10 11 12 Jack King Joker"
TALL = "0 1 / 2 3 / 4 5 / 6 7 / 8 9 / 10 11 / 12 Jack / King Joker / Queen / Ace"
STAIRS = "0 1 / 2 3 4 / . 5 6 7 / . . 8 9 10 / . . . 11 12 Jack / . . . . King Queen Joker"
ITEMS = ["Rope", "Lantern", "Fur Cloak", "Antidote", "Pickaxe", "Mirror", "Flute", "Shield"]
KEYS = ["Rose Key", "Golden Sickle", "Rough Gem", "Prism", "Tinder", "Ember"]


def crowded_table(layout, kingdom):
    return pair_table(layout, kingdom=kingdom, at="Queen", items=ITEMS + KEYS, xp=2)


@pytest.mark.parametrize("kingdom", ["diamonds", "spades"])
@pytest.mark.parametrize("layout", [WIDE, TALL, STAIRS], ids=["wide", "tall", "stairs"])
def test_a_crowded_table_stays_legible(layout, kingdom):
    assert faults(crowded_table(layout, kingdom).position, None) == []


def test_every_move_and_gift_can_be_clicked():
    table = pair_table("0 1 / 9 Joker 3 / . 4", kingdom="diamonds", at="Joker", hearts=(5, 0))
    assert {"tunnel to Rockfall", "give Sword", "give 4 Hearts"} < set(table.moves())
    drawn = set(targets(table_picture(table.position, 0).root))
    assert drawn >= set(table.position.legal_actions())
