from collections import Counter

import pytest

from tablezoo.engine import kit
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.two_heirs.rules import landscape
from tablezoo.games.two_heirs.rules.state import Colour
from tablezoo.games.two_heirs.rules.steps import Step
from tests.games.two_heirs.tables import GREEN, GREY, YELLOW, HeirsTable, heirs_game, heirs_table


def test_there_are_six_sets_of_three_tiles_in_each_colour():
    sets = internals(heirs_game()).card_set.sets
    assert [tile_set.name for tile_set in sets] == [
        *("Travel", "Dominion", "Trade and Church", "Warfare", "Crafts", "Guard")
    ]
    for tile_set in sets:
        assert [(kind.colour, kind.copies) for kind in tile_set.buildings] == [
            (colour, 3) for colour in Colour
        ]


@pytest.mark.parametrize(
    ("sets", "kinds"),
    [(None, range(9)), ("guard, TRAVEL,Warfare", [0, 1, 2, 9, 10, 11, 15, 16, 17])],
)
def test_a_game_uses_the_tiles_of_three_sets(sets, kinds):
    state = HeirsTable(heirs_game(sets=sets)).state
    piles = (state.start, state.top, state.supply)
    tiles = [*list(state.ring)[1:], *(kind for pile in piles for kind in kit.cards_in(pile))]
    assert Counter(tiles) == dict.fromkeys(kinds, 3)


def test_set_up():
    table = HeirsTable(heirs_game())
    assert table.troops(0) == table.troops(1) == ["start", "the centre", "the centre"]
    assert (table.state.land.size, table.tile("start").owner) == (1, kit.NOBODY)
    assert table.state.top.size + table.state.supply.size == 20
    assert (table.player, table.hand(0), table.hand(1)) == (0, [], [])
    table.check()


def test_the_supply_shows_only_the_colour_of_its_top_tile():
    table = heirs_table(top="Inn")
    seen = table.observe(0)
    assert seen["top_colour"].tolist() == [0, 1, 0] and not seen["top_kind"].any()
    assert "the top one yellow\n" in table.position.text(0)


def test_a_turn_cannot_end_before_a_tile_is_taken_and_only_one_is():
    table = heirs_table()
    assert "end turn" not in table.legal()
    table.do("take 1: Lodge")
    assert "end turn" in table.legal() and not table.offered("take")
    table.do("end turn")
    assert table.player == 1


@pytest.mark.parametrize("deployed", [0, 1, 2])
def test_reach_is_one_plus_the_troops_in_the_centre(deployed):
    table = heirs_table(troops=["start"] * (1 + deployed))
    assert (
        table.offered("take")
        == ["take 1: Lodge", "take 2: Market", "take 3: Abbey"][: 3 - deployed]
    )


def test_the_shield_moves_into_the_gap_and_its_old_place_is_refilled():
    table = heirs_table(top="Inn")
    table.do("take 2: Market")
    assert table.hand(0) == ["Market"]
    assert table.ring() == ["Abbey", "Chapel", "Manor", "Castle", "Inn", "Lodge"]
    assert table.observe(1)["hands"][1][table.kind("Market")] > 0


def test_a_fourth_tile_forces_a_discard_at_the_end_of_the_turn():
    table = heirs_table(hand=["Castle", "Beacon", "Manor"])
    table.do("take 1: Lodge")
    assert not table.offered("discard")
    table.do("end turn")
    assert table.step == Step.DISCARD and len(table.legal()) == 4
    table.do("discard Beacon")
    assert (table.hand(0), table.player) == (["Castle", "Manor", "Lodge"], 1)
    table.check()


def test_building_the_fourth_tile_saves_the_discard():
    table = heirs_table(hand=["Castle", "Beacon", "Manor"])
    table.do("take 1: Lodge", "build Lodge", "place at N1", "end turn")
    assert (len(table.hand(0)), table.player) == (3, 1)


def test_a_building_shares_an_edge_with_a_tile_under_one_of_the_builders_troops():
    table = heirs_table(
        mine={"E1": GREY, "E2": GREY}, rivals={"W1": GREY, "N1": GREY},
        troops=["start", "E2"], rival_troops=["W1"], hand=["Trail"],
    )  # fmt: skip
    table.do("build Trail")
    assert table.legal() == ["place at S1", "place at N1E2", "place at E3", "place at S1E2"]
    table.do("place at E3")
    assert (table.tile("E3").owner, table.hand(0)) == (0, [])


def test_a_cell_next_to_two_troops_is_offered_once():
    table = heirs_table(mine={"E1": GREY, "N1": GREY}, troops=["E1", "N1"], hand=["Trail"])
    table.do("build Trail")
    assert len(table.legal()) == 5 and table.legal().count("place at N1E1") == 1


def test_an_enclosed_retinue_cannot_build():
    table = heirs_table(mine=dict.fromkeys(["N1", "E1", "S1", "W1"], GREY), hand=["Trail"])
    assert not table.offered("build")
    table.do("move retinue north")
    assert table.offered("build") == ["build Trail"]


def test_resources_come_from_the_ring_within_reach_and_from_under_troops():
    assert heirs_table(start=GREY).spendable() == (1, 1, 2)
    table = heirs_table(start=GREY, rivals={"E1": YELLOW}, troops=["start", "E1"])
    assert table.spendable() == (1, 2, 1)


def test_a_tile_under_two_troops_gives_one_resource():
    assert heirs_table(start=GREY, troops=["start"] * 3).spendable() == (1, 0, 1)


def test_any_number_of_tiles_may_be_built_but_each_resource_pays_once():
    table = heirs_table(hand=["Trail", "Market", "Inn"])
    assert table.offered("build") == ["build Trail", "build Inn", "build Market"]
    table.do("build Trail", "place at N1")
    assert table.offered("build") == ["build Market"]
    table.do("build Market", "place at S1")
    assert table.spendable() == (1, 0, 0) and not table.offered("build")


def test_nothing_is_stored_and_tiles_give_again_in_the_next_turn():
    table = heirs_table(hand=["Inn"], ring=[GREEN] * 6)
    table.do("build Inn", "place at N1")
    table.finish_turn()
    table.finish_turn()
    assert (table.player, table.spendable()) == (0, (4, 0, 0))


def test_taking_first_changes_the_resources():
    table = heirs_table(hand=["Manor"], ring=[GREEN, GREEN, YELLOW, YELLOW, GREY, GREY])
    assert not table.offered("build")
    table.do("take 1: Trail")
    assert "build Manor" in table.legal()


_PARTS = {
    "take": ["take 1: Trail"],
    "build": ["build Trail", "place at N1"],
    "move": ["deploy troop 1"],
}


@pytest.mark.parametrize("first", _PARTS)
@pytest.mark.parametrize("backwards", [False, True])
def test_the_three_actions_come_in_any_order(first, backwards):
    table = heirs_table(hand=["Trail"], ring=[GREEN] * 6)
    for part in [first, *sorted(set(_PARTS) - {first}, reverse=backwards)]:
        table.do(*_PARTS[part])
    assert table.hand(0) == ["Trail"] and table.tile("N1").owner == 0
    assert table.troops(0) == ["start", "start", "the centre"]


def test_an_action_is_over_once_another_begins():
    table = heirs_table(hand=["Trail", "Trail"], ring=[GREEN] * 6)
    table.do("deploy troop 1", "build Trail", "place at N1")
    assert table.offered("build") and not table.offered("move") + table.offered("deploy")
    table.do("take 1: Trail")
    assert table.player == 1 and table.hand(0) == ["Trail", "Trail"]


def test_each_troop_steps_once_to_an_adjacent_tile_with_no_rival_troop():
    table = heirs_table(
        mine={"N1": GREY, "N2": GREY, "N1E1": GREY}, rivals={"E1": GREY, "W1": GREY},
        troops=["start", "N2"], rival_troops=["W1"],
    )  # fmt: skip
    assert table.offered("move") == [
        "move retinue north",
        "move retinue east",
        "move troop 1 south",
    ]
    table.do("move retinue north")
    assert table.offered("move") == ["move troop 1 south"]
    table.do("move troop 1 south")
    assert table.troops(0) == ["N1", "N1", "the centre"] and not table.offered("move")


def test_deploying_to_the_retinue_is_a_troops_move():
    table = heirs_table(mine={"N1": GREY})
    table.do("move retinue north", "deploy troop 1")
    assert table.troops(0) == ["N1", "N1", "the centre"]
    assert table.legal() == ["take 1: Lodge", "take 2: Market", "deploy troop 2"]


def test_an_ordinary_troop_goes_back_from_anywhere_and_the_retinue_never():
    table = heirs_table(mine={"N1": GREY}, troops=["start", "N1"])
    assert table.offered("recall") == ["recall troop 1"]
    table.do("recall troop 1")
    assert len(table.offered("take")) == 3 and table.offered("deploy") == ["deploy troop 2"]


def test_the_game_ends_at_once_when_the_ring_cannot_be_refilled():
    table = heirs_table(turn=19, hand=["Trail"], rivals={"E1": "Inn"})
    table.finish_turn()
    assert not table.position.done and table.state.top.size == 0
    table.do("take 1: Market")
    assert table.position.done and table.position.returns() == [-1, 1]
    assert table.scores() == [0, 2]


def test_a_tie_goes_to_the_player_with_more_buildings():
    table = heirs_table(turn=20, mine={"W1": "Inn"}, rivals={"E1": "Trail", "E2": "Trail"})
    table.finish_turn()
    assert table.scores() == [2, 2] and table.position.returns() == [-1, 1]


def test_a_tie_in_buildings_too_is_a_draw():
    table = heirs_table(turn=20, mine={"W1": "Inn"}, rivals={"E1": "Inn"})
    table.finish_turn()
    assert table.position.done and table.position.returns() == [0, 0]


@pytest.mark.parametrize("way", ["north", "east", "south", "west"])
def test_the_landscape_has_room_for_every_tile_in_one_line(way):
    side = way[0].upper()
    line = {f"{side}{steps}": GREY for steps in range(1, 20)}
    table = heirs_table(turn=20, mine=line, troops=[f"{side}19"], hand=["Trail"])
    table.do("build Trail", f"place at {side}20")
    table.do(f"move retinue {way}")
    assert table.troops(0)[0] == f"{side}20"
    assert landscape.around(table.state.land, table.tile(f"{side}20").cell).bit_count() == 2
    assert table.scripted() and abs(table.observe(0)["landscape"]).max() == 1
    table.check()
