import pytest

from tablezoo.engine import kit
from tablezoo.games.two_heirs.rules.state import Adviser
from tablezoo.games.two_heirs.rules.steps import Step
from tests.games.two_heirs.tables import GREEN, GREY, YELLOW, HeirsTable, heirs_game, heirs_table

COLOUR_OF = {
    **dict.fromkeys(["Scribe", "Archer", "Crossbowman"], GREEN),
    **dict.fromkeys(["Monk", "Shepherd", "Peasant"], YELLOW),
    **dict.fromkeys(["Bishop", "Soldier", "Knight"], GREY),
}

# Each test of an effect runs with the support of its adviser, without it, and against it.
each_stance = pytest.mark.parametrize("supporter", [0, None, 1])


def court(adviser, supporter=0, road=(), **position):
    """The adviser's majority stands at S1. `road` has rival tiles of another colour."""
    other = GREY if COLOUR_OF[adviser] != GREY else YELLOW
    buildings = [position.pop("mine", {}), dict.fromkeys(road, other) | position.pop("rivals", {})]
    buildings[supporter or 0]["S1"] = other if supporter is None else COLOUR_OF[adviser]
    table = heirs_table(advisers=[adviser], mine=buildings[0], rivals=buildings[1], **position)
    assert table.supporter(adviser) == supporter
    return table


def test_one_adviser_of_each_colour_is_drawn_and_starts_neutral():
    drawn = set()
    for seed in range(12):
        state = HeirsTable(heirs_game(), seed).state
        assert [adviser // 3 for adviser in state.advisers] == [0, 1, 2]
        assert list(state.support) == [kit.NOBODY] * 3
        drawn |= set(state.advisers)
    assert drawn == set(Adviser)


def test_advisers_may_be_named_or_left_out():
    named = HeirsTable(heirs_game(advisers="Knight, monk,ARCHER")).state
    assert list(named.advisers) == [Adviser.ARCHER, Adviser.MONK, Adviser.KNIGHT]
    table = HeirsTable(heirs_game(advisers=False))
    assert not table.observe(0)["advisers"].any()
    assert heirs_table(mine={"S1": "Gatehouse"}).scores() == [4, 0]


@pytest.mark.parametrize(("rivals", "before", "after"), [(0, None, 0), (1, 1, None), (2, 1, 1)])
def test_support_goes_to_the_player_with_more_buildings_of_the_colour(rivals, before, after):
    table = heirs_table(
        advisers=["Scribe", "Monk"],
        rivals=dict.fromkeys(["E1", "E2"][:rivals], GREEN),
        hand=[GREEN],
    )
    assert table.supporter("Scribe") == before
    table.do("build Trail", "place at N1")
    assert (table.supporter("Scribe"), table.supporter("Monk")) == (after, None)


def test_an_effect_can_be_used_as_soon_as_its_support_is_gained():
    table = heirs_table(
        advisers=["Archer"], rivals={"E1": GREY}, rival_troops=["E1"], hand=["Trail", "Market"]
    )
    table.do("build Trail")
    assert "place at E2" not in table.legal()
    table.do("place at N1", "build Market", "place at E2")
    assert "The Archer now supports player_0" in table.log


@pytest.mark.parametrize(("mine", "after"), [({}, None), ({"W1": YELLOW}, 0)])
def test_support_shifts_when_a_building_is_destroyed(mine, after):
    table = heirs_table(
        advisers=["Monk"], mine=mine, rivals={"E1": GREY, "N1E1": YELLOW}, hand=["Siege Tower"]
    )
    assert table.supporter("Monk") != after
    table.do("build Siege Tower", "place at N1", "destroy Inn at N1E1")
    assert table.supporter("Monk") == after


@each_stance
@pytest.mark.parametrize("adviser", ["Monk", "Scribe", "Bishop"])
def test_monk_scribe_and_bishop_give_three_points_at_the_end(adviser, supporter):
    table = court(adviser, supporter, turn=20)
    table.finish_turn()
    extra = [
        score - own for score, own in zip(table.scores(), table.state.land.points, strict=True)
    ]
    assert table.position.done and extra == [3 * (supporter == seat) for seat in range(2)]


def test_an_advisers_points_can_decide_the_game():
    table = heirs_table(advisers=["Scribe"], mine={"W1": GREEN}, rivals={"E1": "Inn"}, turn=20)
    table.finish_turn()
    assert table.scores() == [3, 2] and table.position.returns() == [1, -1]


@each_stance
def test_the_soldier_gives_the_retinue_a_second_step(supporter):
    table = court("Soldier", supporter, road=["E1", "E2", "E3"])
    table.do("move retinue east")
    assert ("move retinue east" in table.legal()) == (supporter == 0)


def test_the_soldier_helps_once_per_turn_and_no_ordinary_troop():
    table = court("Soldier", road=["E1", "E2", "E3", "E4"], troops=["start", "start"])
    table.do("move troop 1 east")
    assert not table.offered("move troop")
    table.do("move retinue east", "move retinue east")
    assert not table.offered("move")
    table.finish_turn()
    table.finish_turn()
    table.do("move retinue east", "move retinue east")
    assert table.troops(0)[0] == "E4"


@each_stance
def test_the_knight_swaps_with_an_adjacent_rival_troop(supporter):
    table = court("Knight", supporter, road=["E1", "E2"], rival_troops=["E2", "E1", "start"])
    assert table.offered("swap") == ["swap retinue with rival troop 1"] * (supporter == 0)


def test_the_knight_swaps_once_per_turn_and_uses_no_move():
    table = court("Knight", road=["E1", "E2"], rival_troops=["E1", "E1"])
    table.do("swap retinue with rival retinue")
    assert (table.troops(0)[0], table.troops(1)[:2]) == ("E1", ["start", "E1"])
    assert not table.offered("swap") and "move retinue east" in table.legal()
    table.finish_turn()
    table.finish_turn()
    assert table.offered("swap") == ["swap retinue with rival retinue"]


def test_a_swap_ends_the_building_but_not_the_moving():
    table = court("Knight", road=["E1", "E2"], rival_troops=["E1"], hand=["Trail", "Trail"])
    table.do("deploy troop 1", "swap retinue with rival retinue")
    assert "move retinue east" in table.legal() and table.offered("build")
    table = court("Knight", road=["E1"], rival_troops=["E1"], hand=["Trail"] * 2, ring=[GREEN] * 6)
    table.do("build Trail", "place at N1", "swap retinue with rival retinue")
    assert table.spendable()[0] > 0 and not table.offered("build")


def test_no_swap_puts_a_troop_on_a_rival_gatehouse():
    assert not court("Knight", rivals={"E1": "Gatehouse"}, rival_troops=["E1"]).offered("swap")
    assert not court("Knight", mine={"E1": "Gatehouse"}, troops=["E1"]).offered("swap")


@each_stance
def test_the_crossbowman_jumps_over_a_rival_troop_in_a_straight_line(supporter):
    table = court("Crossbowman", supporter, road=["E1", "E2", "N1E1"], rival_troops=["E1"])
    assert table.offered("jump") == ["jump retinue east"] * (supporter == 0)


@pytest.mark.parametrize(
    "position",
    [
        {"road": ["E1"], "rival_troops": ["E1"]},
        {"road": ["E1", "E2"], "rival_troops": ["E1", "E2"]},
        {"road": ["E1", "E2"], "troops": ["start", "E1"]},
        {"road": ["E1"], "rivals": {"E2": "Gatehouse"}, "rival_troops": ["E1"]},
    ],
    ids=["no tile behind", "rival behind", "own troop between", "gatehouse behind"],
)
def test_a_jump_needs_a_rival_to_clear_and_a_tile_to_enter(position):
    assert not court("Crossbowman", **position).offered("jump")


def test_a_jump_is_the_troops_move_and_comes_once_per_turn():
    table = court("Crossbowman", road=["E1", "E2", "E3"], troops=["start"] * 2, rival_troops=["E1"])
    table.do("jump troop 1 east")
    assert table.troops(0)[1] == "E2"
    assert not table.offered("jump") + table.offered("move troop 1")


def test_the_soldiers_step_may_be_the_crossbowmans_jump():
    table = heirs_table(
        advisers=["Soldier", "Crossbowman"], mine={"E1": GREY, "E2": GREEN, "E3": GREY},
        rival_troops=["E2"],
    )  # fmt: skip
    table.do("move retinue east", "jump retinue east")
    assert table.troops(0)[0] == "E3"


@each_stance
def test_the_archer_builds_next_to_rival_troops_as_well(supporter):
    table = court("Archer", supporter, road=["E1", "E2"], rival_troops=["E2"], hand=["Market"])
    table.do("build Market")
    beside_rival = ["place at N1E2", "place at E3", "place at S1E2"] * (supporter == 0)
    assert table.legal() == ["place at N1", "place at W1", *beside_rival]


@each_stance
def test_the_peasant_gives_the_resource_of_the_supplys_top_tile(supporter):
    assert court("Peasant", supporter, top=GREY, hand=["Abbey"]).offered("build") == [
        "build Abbey"
    ] * (supporter == 0)
    assert not court("Peasant", supporter, top=GREEN, hand=["Abbey"]).offered("build")


def test_the_supplys_top_tile_pays_once_and_stays():
    table = court("Peasant", top=GREY, hand=["Abbey", "Lodge"])
    table.do("build Abbey", "place at N1")
    assert table.spendable() == (2, 1, 0) and table.state.top.slots[0].card == table.kind(GREY)


def test_regained_support_does_not_renew_a_used_effect():
    table = heirs_table(
        advisers=["Peasant"], mine={"E1": GREY, "N1E1": YELLOW}, top=GREEN,
        hand=["Siege Tower", "Inn", "Trail"], ring=[GREEN, GREEN, GREY] * 2,
    )  # fmt: skip
    assert table.spendable() == (4, 0, 1)
    table.do("build Siege Tower", "place at N1", "destroy Inn at N1E1")
    assert (table.supporter("Peasant"), table.spendable()) == (None, (2, 0, 0))
    table.do("build Inn", "place at S1")
    assert (table.supporter("Peasant"), table.spendable()) == (0, (0, 0, 0))


@pytest.mark.parametrize("adviser", ["Peasant", "Shepherd"])
def test_an_empty_supply_has_nothing_for_peasant_or_shepherd(adviser):
    table = court(adviser, turn=20)
    assert table.spendable() == (2, 1, 1) and not [
        name for name in table.legal() if "supply" in name
    ]


@each_stance
def test_the_shepherd_offers_the_supplys_top_tile(supporter):
    offers = [name for name in court("Shepherd", supporter).legal() if "supply" in name]
    assert offers == ["take from the supply", "look at the supply"] * (supporter == 0)


def test_the_shepherds_look_is_secret_and_comes_once_just_before_the_take():
    table = court("Shepherd", top="Camp")
    table.do("look at the supply")
    assert table.step == Step.TAKE_AFTER_LOOK and table.legal() == table.offered("take")
    assert table.observe(0)["top_kind"][table.kind("Camp")] == 1
    assert not table.observe(1)["top_kind"].any()
    assert [event.seats for event in table.events if "Camp" in event.text] == [(0,)]


def test_a_tile_that_the_shepherd_leaves_returns_to_the_top_and_refills_the_ring():
    table = court("Shepherd", top="Camp")
    table.do("look at the supply", "take 1: Lodge")
    assert table.ring()[-1] == "Camp" and "look at the supply" not in table.legal()


@pytest.mark.parametrize("look", [["look at the supply"], []])
def test_the_shepherds_tile_replaces_the_take_and_stays_secret(look):
    table = court("Shepherd", top="Camp")
    ring = table.ring()
    table.do(*look, "take from the supply")
    assert (table.hand(0), table.ring(), table.offered("take")) == (["Camp"], ring, [])
    seen = table.observe(1)
    assert not seen["hands"].any() and seen["secrets"][1].tolist() == [0, 0.25, 0]
    assert "hand: a secret yellow tile" in table.position.text(1)
    table.do("end turn")
    assert table.player == 1
    table.check()


def test_a_seat_with_a_secret_tile_is_asked_even_if_it_cannot_pay():
    table = court("Shepherd", top="Castle")
    table.do("deploy troop 1", "take from the supply")
    assert (table.player, table.legal()) == (0, ["end turn"])


def test_an_open_tile_is_built_before_its_secret_twin():
    table = court("Shepherd", top="Trail", hand=["Trail"])
    table.do("take from the supply", "build Trail", "place at N1")
    assert kit.cards_in(table.state.hands[0], 1) == [] and table.hand(0) == ["Trail"]
    table.do("build Trail")
    assert table.named(kit.cards_in(table.state.hands[0], 1)) == ["Trail"]
