"""Root's drawing, on uncompiled positions. tests/viewer checks every variant's."""

import re
from itertools import combinations

import pytest

from tablezoo.engine.drawing import Box
from tablezoo.engine.drawing.markup import to_svg
from tablezoo.engine.drawing.parts import Group, Text, targets
from tablezoo.games.root.rules.actions import SCORE
from tablezoo.games.root.rules.components import Effect
from tablezoo.viewer.pictures import table_picture
from tablezoo.viewer.proofs import _picture_faults
from tests.games.root.tables import FOX, empty_table, new_table

SIX = "marquise,eyrie,alliance,vagabond,cult,riverfolk"
FOUR = "marquise,eyrie,alliance,vagabond"


def picture(table, faction=None):
    return table_picture(table.position, faction and table.board(faction).seat)


def words(table, faction=None):
    """All the text and tooltips."""
    return " ".join(re.findall(r">([^<]+)<", to_svg(picture(table, faction))))


def groups(group):
    yield group
    for part in group.parts:
        if isinstance(part, Group):
            yield from groups(part)


def offered_by(table, faction, tip):
    """The legal actions of the things whose tooltip starts like this."""
    position = table.position
    return {
        position.action_name(action)
        for group in groups(picture(table, faction).root)
        if group.setting.tip.startswith(tip)
        for action in group.setting.actions
        if action in position.legal_actions()
    }


@pytest.mark.parametrize("factions", [SIX, "mechanical_marquise,vagabond,vagabond"])
def test_all_but_passing_and_exporting_is_clicked_on_the_table(factions):
    table = new_table(factions, seed=1)
    while not table.position.done and table.position.steps < 70:
        position = table.position
        drawn = set(targets(table_picture(position, table.player).root))
        buttons = {position.action_name(a) for a in set(position.legal_actions()) - drawn}
        assert buttons <= {"pass", "fall into turmoil", "show hand", "export"}, table.step
        table.do(table.scripted())


def test_clearings_paths_and_cards_carry_their_own_actions():
    table = empty_table()
    table.put(5, marquise=2, workshop=1, eyrie=1)
    table.give("marquise", "A Visit to Friends", "Anvil")
    table.begin("marquise")
    assert "battle in 5" in offered_by(table, "marquise", "rabbit clearing 5")
    assert offered_by(table, "marquise", "move 5 to 1") == {"move 5 to 1"}
    assert offered_by(table, "marquise", "A Visit") == {"craft A Visit to Friends"}
    assert offered_by(table, "marquise", "Anvil") == set()
    assert offered_by(table, "eyrie", "rabbit clearing 5") == set()


def test_the_payments_box_makes_no_move():
    table = empty_table("marquise,riverfolk")
    table.funds(marquise=2)
    table.trade_posts(1, 6)
    table.give("riverfolk", "Sword")
    table.only("riverfolk")
    assert "export" in table.legal() and "Payments: 0 warriors" in words(table)
    assert offered_by(table, "riverfolk", "Payments") == set()


def test_gardens_are_scored_by_what_a_card_is_worth_now_and_not_by_the_track():
    table = empty_table("cult,eyrie")
    table.put(1, garden=1)
    table.give("cult", FOX)
    table.only("cult")
    (target,) = [g for g in groups(picture(table, "cult").root) if SCORE in g.setting.actions]
    assert target.setting.tip == "With 1 fox garden, a fox card scores 0 VP"
    assert [part.words for part in target.parts if isinstance(part, Text)] == ["0 VP"]
    assert "It takes 2 to crusade or convert, 3 to sanctify" in words(table)


def test_the_marquises_board_counts_the_wood_that_she_can_spend():
    table = empty_table()
    table.put(5, wood=1)
    boxes = groups(picture(table).root)
    (box,) = [group for group in boxes if group.setting.tip.startswith("Wood on map")]
    assert [part.words for part in box.parts if isinstance(part, Text)] == ["Wood on map", "1"]


def test_no_arrow_hides_a_suit_a_ruler_or_another_arrow():
    table = empty_table()
    for clearing in range(1, 13):
        table.put(clearing, marquise=2)
    table.only("marquise")

    def boxes(group, origin=0):
        origin += complex(group.setting.x, group.setting.y)
        tip = group.setting.tip
        if tip.startswith("move "):
            yield tip, Box(origin.real, origin.imag, 20, 20).inset(3)
        elif re.fullmatch(r"\w+ clearing \d+", tip):
            yield tip, Box(origin.real - 2, origin.imag - 5, 46, 22)
        elif tip.startswith("ruled by"):
            yield tip, Box(origin.real - 10, origin.imag - 18, 20, 30)
        for part in group.parts:
            if isinstance(part, Group):
                yield from boxes(part, origin)

    placed = list(boxes(picture(table, "marquise").root))
    assert len(placed) == len(table.offers("move")) + 2 * 12
    for (name, one), (other_name, other) in combinations(placed, 2):
        across = one.x < other.right and other.x < one.right
        assert not (across and one.y < other.bottom and other.y < one.bottom), (name, other_name)


def test_hands_supporters_and_orders_show_only_to_those_who_know_them():
    table = empty_table("mechanical_marquise,eyrie,alliance")
    table.give("eyrie", "Anvil")
    table.support("Bake Sale")
    table.schedule("Cobbler")
    secrets = ("Anvil", "supporters that are known", "Cobbler")
    seen = {
        viewer: [secret in words(table, viewer) for secret in secrets]
        for viewer in ("eyrie", "alliance", None)
    }
    assert seen == {
        "eyrie": [True, False, False],
        "alliance": [False, True, False],
        None: [True, True, True],
    }


def test_what_lies_under_a_ruin_is_hidden():
    table = new_table("marquise,vagabond")
    while "ruin: " not in words(table):
        table.do(table.scripted())
    assert "ruin: " not in words(table, "vagabond")


def test_a_battle_shows_its_hits():
    table = empty_table()
    table.put(5, marquise=3, eyrie=2)
    table.crafted("marquise", "Armorers")
    table.battle("marquise", "eyrie", 5, rolls=[3, 1])
    shown = words(table, "eyrie")
    assert "Battle in 5" in shown
    assert "Marquise attacks: 3 rolled hits" in shown and "Eyrie defends: 1 rolled hit" in shown


@pytest.mark.parametrize("factions", ["marquise,eyrie", FOUR, SIX])
def test_any_number_of_cards_stays_legible(factions):
    table = empty_table(factions)
    cards = table.scene.card_set
    held = [n for n, card in zip(cards.labels, cards.cards, strict=True) if card.item is not None]
    kept = [card.name for card in cards.cards if card.effect < Effect.SPY]
    for index, name in enumerate(held):
        table.give("eyrie", name)
        table.crafted("marquise", *kept[index : index + 1])
        assert list(_picture_faults(picture(table, "eyrie"))) == []


def test_a_crowded_clearing_stays_legible():
    table = empty_table(SIX)
    table.put(11, marquise=12, eyrie=11, alliance=10, cult=12, riverfolk=10, vagabond=1)
    table.put(11, sawmill=1, roost=1, wood=8, keep=1, sympathy=1, trade_post=1)
    assert list(_picture_faults(picture(table))) == []
    assert "Marquise: 12 warriors" in words(table)
