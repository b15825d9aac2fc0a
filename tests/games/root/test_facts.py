"""The observations `actions` and `entities`, and the progress that `reward="score"` pays."""

import random
from itertools import product

import numpy as np
import pytest

import tablezoo
from tablezoo.games.root import SPEC
from tablezoo.games.root.observations.facts import FACTS
from tablezoo.games.root.rules.steps import Step
from tests.games.root.tables import (
    BIRD,
    FOX,
    MM,
    MOUSE,
    RABBIT,
    RootTable,
    empty_table,
    new_table,
    reach_thirty,
    vagabond_table,
)

FREE_MOVE, HOW_MANY = 3, 4  # in the position's `decision`
ALL_SIX = "marquise,eyrie,alliance,vagabond,cult,riverfolk"
STANDARD = SPEC.card_file.read_text(encoding="utf-8")
LAYOUTS = tablezoo.load("root", observation="entities").observation_layouts


def named(layout, parts):
    """Nested records by name too: `at_site.rule`."""
    found = dict(parts)
    for name, value in parts.items():
        if group := layout.group(name):
            found |= {f"{name}.{k}": v for k, v in named(group, group.split(value)).items()}
    return found


def rows(table):
    return {name: named(LAYOUTS["actions"], row) for name, row in table.facts().actions.items()}


def position(table, faction):
    return named(LAYOUTS["position"], table.facts(table.board(faction).seat).position)


def near(value):
    return pytest.approx(value, abs=1e-5)


def fork(table):
    other = RootTable(table.game)
    other.state._bytes[:] = table.state._bytes
    return other


def test_a_move_says_who_would_rule_at_both_ends():
    table = empty_table()
    table.put(1, marquise=4, eyrie=1)
    table.put(5, eyrie=2)
    table.begin("marquise")
    route = rows(table)["move 1 to 5"]
    assert (route["amount"] * 12, route["at_site.rule"], route["at_origin.rule"]) == near(
        (3, 1, -1)
    )
    table.do("move 1 to 5")
    changes = [
        (row["at_site.rule"], row["at_site.rival_rule"], row["at_origin.rule"])
        for row in rows(table).values()
    ]
    # The Eyrie keep a tie.
    assert changes == [(0, 0, 0), (0, 0, 0), (1, -1, -1), (1, -1, -1)]


def test_a_move_that_joins_wood_to_a_site_shows_the_building_that_it_allows():
    table = empty_table()
    table.put(1, marquise=2, sawmill=1, wood=1)
    table.begin("marquise")
    assert position(table, "marquise")["marquise.best_build"][0] == 0
    row = rows(table)["move 1 to 5"]
    assert (row["left"] * 12, row["next_points"] * 5, row["can_build"]) == near((1, 1, 1))


def test_a_building_shows_its_points_cost_and_what_it_lets_her_craft():
    table = empty_table()
    table.put(1, workshop=1)
    table.put(5, marquise=1, wood=3)
    table.put(9, recruiter=2)
    table.give("marquise", "A Visit to Friends")
    table.set_points(marquise=28)
    table.begin("marquise")
    facts = rows(table)
    workshop, recruiter = facts["build workshop in 5"], facts["build recruiter in 5"]
    assert (workshop["points"] * 10, workshop["paid"] * 4, workshop["wins"]) == near((2, 1, 1))
    assert (workshop["craft_points"] * 9, recruiter["craft_points"]) == near((1, 0))
    assert (workshop["draws"], recruiter["draws"]) == (0, 1)
    assert facts["build sawmill in 5"]["wins"] == 0


@pytest.mark.parametrize(
    ("attacker", "leader", "defender", "pieces"),
    [
        ("eyrie", "despot", "marquise", {"eyrie": 2, "marquise": 1, "sawmill": 1, "wood": 1}),
        ("eyrie", "commander", "marquise", {"eyrie": 3, "marquise": 3, "sawmill": 1}),
        ("marquise", "builder", "eyrie", {"marquise": 3, "eyrie": 2, "roost": 1}),
        ("marquise", "builder", "alliance", {"marquise": 2, "alliance": 2, "sympathy": 1}),
        ("marquise", "builder", "cult", {"marquise": 3, "cult": 1, "garden": 2}),
    ],
)
def test_the_odds_of_a_battle_are_the_mean_over_every_roll(attacker, leader, defender, pieces):
    table = empty_table("marquise,eyrie,alliance,cult")
    table.lead(leader)
    table.put(5, **pieces)
    table.crafted(attacker, "Command Warren")
    table.begin(attacker)
    row, outcomes = rows(table)["battle in 5"], []
    for dice in product(range(4), repeat=2):
        after = fork(table)
        after.battle(attacker, defender, 5, dice)
        while after.step == Step.LOSE_PIECE:
            after.do(after.legal()[-1])
        left = after.at(5)
        outcomes.append(
            [
                after.points(attacker) / 10,
                (pieces[defender] - left.get(defender, 0)) / 6,
                (pieces[attacker] - left.get(attacker, 0)) / 4,
                (after.ruler(5) == attacker) - (table.ruler(5) == attacker),
                (after.ruler(5) == defender) - (table.ruler(5) == defender),
                set(left) <= {attacker},
            ]
        )
    columns = "points casualties.enemy_warriors casualties.warriors at_site.rule at_site.rival_rule"
    assert [row[name] for name in [*columns.split(), "clears"]] == near(np.mean(outcomes, 0))


def test_the_chance_of_an_ambush_counts_the_cards_that_are_unseen():
    table = empty_table()
    table.put(1, marquise=2, eyrie=1)
    table.give("eyrie", RABBIT)
    table.discard("Ambush! (bird)")
    table.begin("marquise")
    # The fox ambush and one bird ambush are among the cards of the deck and that hand.
    assert rows(table)["battle in 1"]["ambush"] == near(2 / (len(table.deck()) + 1))


def test_an_addition_to_the_decree_says_whether_it_can_be_kept():
    table = empty_table()
    table.lead("builder")
    table.put(3, eyrie=3, roost=1)
    table.put(7, marquise=1)
    table.put(11, marquise=1)
    table.give("eyrie", MOUSE, FOX)
    table.begin("eyrie", "birdsong")
    facts = rows(table)
    blocked = {
        name: (row["decree.blocked"] * 4, row["decree.blocked_after_move"] * 4)
        for name, row in facts.items()
    }
    assert blocked["decree mouse recruit"] == (1, 1)
    # A mouse battle needs a move first, and no move reaches an enemy in a fox clearing.
    assert (blocked["decree mouse battle"], blocked["decree fox battle"]) == ((1, 0), (1, 1))


def test_the_eyrie_see_which_move_saves_their_build_and_the_marquise_which_spoils_it():
    table = empty_table()
    table.lead("despot")
    table.put(3, eyrie=3, roost=1)
    table.put(7, marquise=2)
    table.put(11, marquise=5)
    table.begin("eyrie")
    blocked = {name: row["decree.blocked"] > 0 for name, row in rows(table).items()}
    assert blocked == {"move 3 to 6": False, "move 3 to 7": False, "move 3 to 11": True}
    table.do("move 3 to 7")
    assert [row["decree.blocked"] > 0 for row in rows(table).values()] == [1, 0, 0]

    table = empty_table()
    table.lead("despot")
    table.put(6, eyrie=1)
    table.put(11, marquise=3)
    table.begin("marquise")
    facts = rows(table)
    assert facts["move 11 to 6"]["decree.blocked"] * 4 == 2  # neither the move nor the roost
    assert facts["move 11 to 12"]["decree.blocked"] == 0


def test_passing_into_turmoil_shows_the_points_lost():
    table = empty_table()
    table.lead("builder")
    table.decree("recruit", BIRD)
    table.set_points(eyrie=9)
    table.put(3, eyrie=1)
    table.crafted("eyrie", "Tax Collector")
    table.begin("eyrie")
    assert min(row["points"] for row in rows(table).values()) == near(-0.3)


def test_the_alliance_sees_martial_law_and_what_a_revolt_removes():
    table = empty_table("alliance,marquise")
    table.put(1, sympathy=1, marquise=2, sawmill=1, wood=2)
    table.put(5, marquise=3)
    table.support("Anvil", FOX, RABBIT, "Cobbler")
    table.begin("alliance", "birdsong")
    facts = rows(table)
    assert [facts[f"spread sympathy in {n}"]["paid"] * 4 for n in (5, 10)] == near([2, 1])
    revolt = facts["revolt in 1"]
    assert (revolt["points"] * 10, revolt["casualties.enemy_warriors"] * 6) == near((3, 2))


def test_a_vagabond_sees_what_he_could_do_where_he_slips():
    table = vagabond_table(1, "torch", "damaged boot")
    table.begin("vagabond", "birdsong")
    facts = rows(table)
    assert (facts["go to 10"]["next_points"], facts["go to 5"]["next_points"]) == near((0.2, 0))
    assert facts["go to north forest"]["items"] == near(1 / 6)


def test_the_cult_and_the_riverfolk_see_what_an_action_does_to_their_income():
    table = empty_table("cult,riverfolk")
    table.put(8, garden=1)
    table.give("cult", FOX)
    table.begin("cult")
    garden = rows(table)["build garden in 8"]
    assert (garden["income"] * 2, garden["draws"]) == (2, 1)
    table.trade_posts(5)
    table.funds(riverfolk=4)
    table.begin("riverfolk")
    assert rows(table)["draw"]["income"] * 2 == -1


def test_targets_name_the_places_the_card_and_the_faction():
    table = empty_table()
    table.put(1, marquise=1, workshop=1, eyrie=1)
    table.give("marquise", "Anvil")
    table.begin("marquise")
    facts = table.facts()
    assert facts.targets["move 1 to 5"] == [("places", 4), ("places", 0), None, None]
    assert facts.targets["battle in 1"] == [("places", 0), None, None, ("factions", 1)]
    assert facts.targets["craft Anvil"] == [None, None, ("cards", table.card("Anvil")), None]
    assert facts.entities["cards"]["in_hand"][table.card("Anvil")] == 0.25
    assert facts.entities["cards"]["unseen"].sum() * 4 == len(table.deck())


# Blocks of actions that finish at once, and whose effect no later step of the turn disturbs.
_SCORING = ("craft", "build", "spread", "organize", "revolt", "score", "aid", "establish")


@pytest.mark.parametrize(("factions", "steps"), [("marquise,eyrie", 170), (ALL_SIX, 330)])
def test_rows_foretell_points_and_rule_in_real_games(factions, steps):
    table, chance, scored, moved = new_table(factions, seed=4), random.Random(4), 0, 0
    for _ in range(steps):
        if table.position.done:
            break
        name = table.scripted() if chance.random() < 0.8 else chance.choice(table.legal())
        moving = table.step == Step.HOW_MANY
        if not moving and not name.startswith(_SCORING):
            table.do(name)
            continue
        facts, faction, seat = table.facts(), table.asked, table.player
        row, board = named(LAYOUTS["actions"], facts.actions[name]), table.board(faction)
        ask = table.state.core.pending[table.state.core.depth - 1]
        before, step = (board.points, board.ruled.bit_count()), SPEC.flow.takes[ask.step]
        # The action alone, without the steps that follow it by themselves.
        alone = fork(table)
        action = table.position.legal_actions()[table.legal().index(name)]
        alone.run(step, alone.state, alone.cards, ask, action)
        after = alone.state.boards[alone.state.setting.faction_at[seat]]
        assert row["points"] * 10 == near(min(after.points - before[0], 10)), name
        if moving:
            change = row["at_site.rule"] + row["at_origin.rule"]
            assert change == after.ruled.bit_count() - before[1], name
        scored, moved = scored + (after.points > before[0]), moved + moving
        table.do(name)
    assert min(scored, moved) >= 5


@pytest.mark.parametrize(
    "factions", ["marquise,eyrie", "marquise,eyrie,riverfolk", "marquise,eyrie,cult,vagabond"]
)
def test_the_row_of_a_move_agrees_with_the_position_that_follows(factions):
    """The rows take short cuts, where the position works everything out afresh."""
    batch = tablezoo.load("root", factions=factions, observation="actions").batch(64, seed=3)
    seen, column = LAYOUTS["position"], LAYOUTS["actions"]
    games, chance, compared, changed = np.arange(64), np.random.default_rng(3), 0, 0
    for _ in range(400):
        actions = np.where(chance.random(64) < 0.7, *map(batch.actions, ("scripted", "random")))
        now, seats = batch.observations, batch.players.copy()
        chosen = (now["action_ids"] == actions[:, None]).argmax(1)
        row = named(column, column.split(now["actions"][games, chosen]))
        before = named(seen, seen.split(now["position"].copy()))
        batch.step(actions)
        after = named(seen, seen.split(batch.observations["position"]))
        # The first move of a march is followed by the second, and by nothing automatic.
        moved = (before["decision"][:, HOW_MANY] * before["move_to_come"] > 0) & (
            (after["decision"][:, FREE_MOVE] > 0) & (batch.players == seats)
        )
        for foretold, found in [
            (row["decree"], after["eyrie.decree"]),
            (row["at_site.rule"] + row["at_origin.rule"], 12 * gain(before, after, "own.ruled")),
            (row["sites"], after["own.sites"]),
            (row["left"] * 12, after["marquise.joined"][:, 0] * 8),
            (row["next_points"], after["marquise.best_build"][:, 0]),
        ]:
            np.testing.assert_allclose(foretold[moved], found[moved], atol=1e-5)
        compared += moved.sum()
        changed += gain(before, after, "eyrie.decree")[moved].any(1).sum()
    assert compared > 200 and changed > 20


def gain(before, after, name):
    return after[name] - before[name]


def anvil_table(tmp_path, entry):
    anvil = next(line for line in STANDARD.splitlines() if '"Anvil"' in line)
    path = tmp_path / "cards.toml"
    edited = STANDARD.replace(anvil, f'{{ name = "Anvil", suit = "fox", {entry} }},')
    path.write_text(edited, encoding="utf-8")
    table = RootTable(tablezoo.load("root", cards=path))
    table.empty(["marquise", "eyrie"])
    table.put(8, workshop=2)
    table.give("marquise", "Anvil")
    table.begin("marquise")
    return table


def test_a_cards_cost_and_effect_change_both_observations(tmp_path):
    seen = set()
    for effect, cost in [("sappers", 1), ("sappers", 2), ("cobbler", 1)]:
        facts = anvil_table(tmp_path, f'effect = "{effect}", cost = {{ fox = {cost} }}').facts()
        seen.add(np.hstack(list(facts.actions["craft Anvil"].values())).tobytes())
        seen.add(
            facts.entities["cards"]["cost"].tobytes() + facts.entities["cards"]["effect"].tobytes()
        )
    assert len(seen) == 6


def test_the_longest_menu_that_the_pieces_allow_keeps_within_the_rows(tmp_path):
    card = 'suit = "bird", effect = "item", item = "tea", points = 1, cost = { any = 1 }'
    entries = "".join(f'{{ name = "Tea {n}", {card} }},\n' for n in range(48))
    path = tmp_path / "cards.toml"
    path.write_text(f'format = 1\ngame = "root"\nname = "Tea"\ncards = [\n{entries}]\n')
    table = RootTable(tablezoo.load("root", cards=path, factions="marquise,eyrie,alliance"))
    table.empty(["marquise", "eyrie", "alliance"])
    for clearing in range(1, 13):
        table.put(clearing, marquise=2, eyrie=1)
    for clearing in (2, 5, 7, 8):
        table.put(clearing, sawmill=1)
    table.put(9, workshop=1, wood=7, sympathy=1)
    table.put(11, recruiter=1)
    table.give("marquise", *(f"Tea {n}" for n in range(48)))
    table.begin("marquise")
    table.state.turn.riverboats = True
    table.carry_on()
    # Only the ruins' slots, and two sawmills, keep it below the bound.
    assert FACTS.max_actions - 5 <= len(table.facts().actions) == len(table.legal())
    assert len(table.legal()) <= FACTS.max_actions


def test_progress_is_the_lead_and_counts_dominance_by_the_clearings_held():
    table = empty_table("marquise,eyrie,alliance")
    table.set_points(marquise=20, eyrie=10, alliance=4)
    first, second, third = (table.progress(seat) for seat in range(3))
    assert first == near(-second) and third < second < 0
    table.give("eyrie", "Dominance (fox)")
    table.lead("builder")
    table.put(1, eyrie=1)
    table.put(8, eyrie=1)
    table.begin("eyrie")
    table.do("activate fox dominance")
    assert table.progress(1) == near(0)


def test_a_team_gains_a_tenth_for_each_point_and_keeps_it_through_a_campaign():
    table = empty_table(f"eyrie,{MM}", campaign=True)
    table.set_points(eyrie=12, mechanical_marquise=20)
    assert table.progress(0) == near(1.2)
    table.crafted("eyrie", "Cobbler", "Sappers")
    reach_thirty(table, "eyrie")
    assert (table.step, table.progress(0)) == (Step.CARRY_CARD, near(3))
    table.do(table.legal()[0])
    assert table.progress(0) == near(3)
