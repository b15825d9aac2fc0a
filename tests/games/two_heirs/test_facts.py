"""The observations `actions` and `entities`, and the progress behind `reward="score"`."""

from itertools import product

import numpy as np
import pytest
from pytest import approx

import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.two_heirs.observations.cells import Cells, best_victim, find_cells, most_points
from tablezoo.games.two_heirs.observations.facts import MAX_ACTIONS
from tablezoo.games.two_heirs.observations.position import SeatFacts
from tablezoo.games.two_heirs.observations.tiles import Printed
from tablezoo.games.two_heirs.rules import actions, building
from tablezoo.games.two_heirs.rules.landscape import OFFSETS, group_at
from tablezoo.games.two_heirs.rules.scoring import points_at
from tablezoo.games.two_heirs.rules.state import KINDS, Effect
from tests.games.two_heirs.tables import GREEN, GREY, YELLOW, heirs_game, heirs_table
from tests.games.two_heirs.test_cards_and_options import SHIPPED, edited, load, tile_set

WAR = {"sets": "Warfare,Crafts,Guard", "advisers": "archer,monk,knight"}


def named(record, row):
    return record.over(np.array(row, np.float32))


def seat_facts(position, whose=0):
    return named(SeatFacts, position["seats"][whose])


def test_a_take_shows_the_tile_and_what_each_seat_can_then_build():
    table = heirs_table(
        hand=["Inn"], rival_hand=["Manor"], ring=["Lodge", GREY, GREEN] + [YELLOW] * 3, top=GREY
    )
    facts = table.facts()
    lodge, trail = facts.actions["take 1: Lodge"], facts.actions["take 3: Trail"]
    tile = named(Printed, lodge["tile"])
    assert list(tile.cost) == approx([1 / 6, 0, 1 / 6]) and tile.each == approx(2 / 5)
    # Three open sides make 7 points. The Inn, at 2, would need the same wood.
    assert (lodge["tile_points"], lodge["build_points"]) == approx((7 / 15, 7 / 30))
    assert (trail["build_points"], trail["tiles_gain"]) == (0, 0)
    assert (lodge["rival_build_tiles"], trail["rival_build_tiles"]) == approx((2 / 4, 1 / 4))
    mine = seat_facts(facts.position)
    assert (mine.build_points, mine.build_at_once) == approx((7 / 30, 2 / 30))


def test_a_move_shows_the_building_that_it_makes_possible():
    facts = heirs_table(turn=20, mine={"E1": GREY, "W1": GREEN}, hand=["Abbey"]).facts()
    east, west = facts.actions["move retinue east"], facts.actions["move retinue west"]
    assert list(east["land_income"]) == [-1, 0, 1]
    assert (east["build_gain"], west["build_gain"]) == approx((2 / 15, 0))
    assert seat_facts(facts.position).one_step_short == 1 / 4
    assert facts.targets["move retinue east"] == [None, ("troops", 0), ("landscape", 1), None]


def test_a_placement_shows_every_point_that_it_moves():
    table = heirs_table(rivals={"E1": "Lodge"}, troops=["E1"], hand=["Trail"], advisers=["scribe"])
    table.do("build Trail")
    facts = table.facts()
    row = facts.actions["place at E2"]
    # The Lodge loses an open side, and the Scribe turns neutral.
    assert (row["points"], row["rival_points"], row["support"]) == approx((0, -5 / 15, 1))
    assert facts.targets["place at E2"] == [("hands", 0), ("troops", 0), ("spots", 1), None]
    assert facts.entities["spots"]["cell"][1][:2] == approx([2 / 20, 0])


def test_a_swap_changes_what_a_siege_tower_could_destroy():
    table = heirs_table(
        mine={"E1": "Barracks", "N1E1": "Barracks"},
        rivals={"E2": "Camp"},
        troops=["start", "N1E1"],
        rival_troops=["E1"],
        hand=["Siege Tower"],
        advisers=["knight"],
    )
    # The Camp loses the troop beside it.
    row = table.facts().actions["swap retinue with rival retinue"]
    assert (row["rival_points"], row["hand_points"]) == approx((-2 / 15, -2 / 15))


def test_headroom_counts_the_cells_that_could_still_be_filled():
    facts = heirs_table(mine={"E1": "Castle", "W1": "Manor", "N1": "Lodge"}).facts()
    assert facts.entities["landscape"]["headroom"][1:4] * 20 == approx([6, 6, 0])
    assert seat_facts(facts.position).at_risk == approx(6 / 30)


def test_the_rival_sees_only_the_colour_of_a_tile_from_the_supply():
    table = heirs_table(mine={"E1": YELLOW}, advisers=["shepherd"], top="Castle")
    table.do("take from the supply")
    own, other = (
        table.facts(0).entities["hands"]["tile"][0],
        table.facts(1).entities["hands"]["tile"][4],
    )
    assert named(Printed, own).each > 0
    assert list(named(Printed, other).colour) == [0, 0, 1] and other.sum() == 1


@pytest.mark.parametrize("options", [{}, WAR], ids=["default", "war"])
def test_each_row_foretells_what_its_action_does(options):
    game, chance = heirs_game(observation="actions", **options), np.random.default_rng(0)
    script, layouts, checked = tablezoo.policy("scripted", game), game.observation_layouts, set()

    def look(state, seat):
        seen = state.observe(seat)
        position = layouts["position"].split(seen["position"])
        return seat_facts(position), seat_facts(position, 1), seen["actions"]

    for seed in range(6):
        state = game.new(seed)
        while not state.done:
            seat, legal, scores = state.player, state.legal_actions(), state.scores()
            mine, rival, rows = look(state, seat)
            packed = internals(state).scene.state
            for facts, whose in ((mine, seat), (rival, 1 - seat)):
                spots = building.count_spots(packed, packed.land, whose)
                assert facts.spots * 12 == approx(min(spots, 12))
            for action, values in zip(legal, rows, strict=False):
                row, after = layouts["actions"].split(values), state.clone()
                after.apply(action)
                verb, gains = (
                    state.action_name(action).split()[0],
                    np.subtract(after.scores(), scores),
                )
                mine_after, rival_after, _ = look(after, seat)
                if verb == "build":
                    continue  # With one open cell, the placement follows at once.
                checked.add(verb)
                assert (row["points"] * 20, row["rival_points"] * 15) == approx(
                    (gains[seat], gains[1 - seat]), abs=1e-4
                )
                if after.player != seat:
                    continue
                if actions.MOVE <= action < actions.END_TURN:
                    assert row["spots"] * 4 == approx(
                        (mine_after.spots - mine.spots) * 12, abs=1e-4
                    )
                    change = (rival_after.spots - rival.spots) * 12
                    assert row["rival_spots"] * 4 == approx(change, abs=1e-4)
                    assert row["build_points"] == mine_after.build_points
                elif action < actions.TAKE_TOP and options == WAR:
                    # Without the Peasant, the next tile of the supply changes neither figure.
                    assert row["build_points"] == mine_after.build_points
                    assert row["rival_build_points"] == rival_after.build_points
            at_random = chance.random() < 0.3
            state.apply(chance.choice(legal) if at_random else script.act(state.view(seat)))
    assert checked >= {"take", "move", "deploy", "recall", "place", "end"}
    assert options != WAR or checked >= {"swap", "destroy"}


@pytest.mark.parametrize("options", [{}, WAR], ids=["default", "war"])
def test_the_best_cell_is_found_as_the_rules_would_score_it(options):
    game = heirs_game(**options)
    state, script = game.new(1), tablezoo.policy("scripted", game)
    for _ in range(70):
        state.apply(script.act(state.view(state.player)))
    scene, found = internals(state).scene, kit.scratch(Cells)
    land, cards = scene.state.land, scene.cards
    find_cells(land, (1 << land.size) - 1, found)
    beside = {land.tiles[tile].cell + step for tile in range(land.size) for step in OFFSETS}
    empty = sorted(cell for cell in beside if not group_at(land, cell))
    assert land.size > 5 and sorted(found.at[index].cell for index in range(found.count)) == empty
    for kind, seat, stride in product(range(KINDS), (0, 1), (1, 5)):
        chosen = range(0, found.count, stride)
        destroys = cards.kinds[kind].effect == Effect.DESTROYS
        best = max(
            points_at(land, cards, seat, kind, cell) + destroys * best_victim(land, seat, cell)
            for cell in (found.at[index].cell for index in chosen)
        )
        spots = sum(1 << index for index in chosen)
        assert most_points(land, cards, found, spots, seat, kind) == best


@pytest.mark.parametrize(
    "change",
    [
        ('cost = ["wood", "stone"]', 'cost = ["wood", "grain"]'),
        ('cost = ["wood", "stone"]', 'cost = ["wood", "stone"]\neffect = "bars"'),
        ('each = 2, per = "open_side"', 'each = 2, per = "step_from_start"'),
    ],
    ids=["cost", "effect", "scoring"],
)
def test_an_edited_tile_looks_different(tmp_path, change):
    old, new = heirs_table().facts(), heirs_table(game=load(tmp_path, edited(*change))).facts()
    for name, differs in (("take 1: Lodge", True), ("take 2: Market", False)):
        assert (old.actions[name]["tile"] != new.actions[name]["tile"]).any() == differs
    changed = old.entities["reserve"]["tile"] != new.entities["reserve"]["tile"]
    assert changed.any(axis=1).nonzero()[0].tolist() == [1]


def test_a_crowded_turn_has_a_row_of_its_own_for_every_action():
    ring = ["N1", "E1", "S1", "W1", "N1E1", "N2", "N1W1", "N2E1", "E2", "S1E1"]
    table = heirs_table(
        mine=dict.fromkeys(ring, "Masonry") | {"W1": "Sawmill", "S1": "Windmill"},
        troops=["start", "start", "N1E1"],
        rival_troops=["N1", "N1", "E1"],
        hand=["Trail", "Market", "Abbey"],
        advisers=["crossbowman", "shepherd", "knight"],
    )
    rows = [np.hstack(list(row.values())) for row in table.facts().actions.values()]
    # The one cell that it can build on is one that no troop can step to.
    assert len(table.legal()) == len(np.unique(rows, axis=0)) == MAX_ACTIONS - 1


def test_the_largest_card_set_stays_within_the_bounds(tmp_path):
    free = 'cost = []\npoints = 20\nscores = { each = 5, per = "tile", where = "anywhere" }'
    sets = "".join(tile_set(name, f'{free}\neffect = "destroys"') for name in "ABCDEFGH")
    text = SHIPPED[: SHIPPED.index("[[sets]]")] + sets
    options = {"sets": "F,G,H", "advisers": "archer,shepherd,knight", "observation": "actions"}
    batch = load(tmp_path, text, **options).batch(64, seed=1)
    for _ in range(200):
        seen = batch.observations
        assert ((seen["action_ids"] >= 0).sum(axis=1) == batch.masks.sum(axis=1)).all()
        assert max(np.abs(seen["position"]).max(), np.abs(seen["actions"]).max()) <= 1
        batch.step(batch.actions("random"))


def test_progress_follows_the_lead_in_points():
    level, ahead = heirs_table(), heirs_table(mine={"E1": "Gatehouse"})
    further = heirs_table(mine={"E1": "Gatehouse", "W1": "Lodge"})
    assert 0 == level.progress(0) < ahead.progress(0) < further.progress(0) < 0.5
    assert ahead.progress(1) == -ahead.progress(0)
