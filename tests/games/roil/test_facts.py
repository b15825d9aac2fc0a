"""What the observations `actions` and `entities` say, and that it comes true."""

import numpy as np
import pytest

import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.declare.layout import Layout
from tablezoo.games.roil import SPEC
from tablezoo.games.roil.observations.card_facts import CardFacts
from tablezoo.games.roil.observations.facts import MAX_ACTIONS
from tablezoo.games.roil.observations.knowledge import Knowledge, work_out
from tablezoo.games.roil.observations.position import CourtFacts
from tablezoo.games.roil.rules.grid import find_fits
from tablezoo.games.roil.rules.state import ACCORD, KING, QUEEN, TIERS, Colour, Court
from tablezoo.testing import Table
from tests.games.roil.tables import RoilTable

ROYALS_AND_A_3 = "B-Tower B-Prince B-Queen B-King\nB/G-3"
HANGING = "G-Tower G-King *-Queen\nG/R-5 . G/B-5\nR/Y-4\nY/B-3"
STANDARD = SPEC.card_file.read_text(encoding="utf-8")


def count(value, half):
    """The count that a column holds, if it is half at `half`."""
    return round(float(half * value / (1 - abs(value))))


def card_column(row, name):
    return row["card"][Layout(CardFacts)[name]]


def court_column(court, name):
    return court[Layout(CourtFacts)[name]].squeeze()


def test_a_plan_sees_a_win_several_cards_ahead():
    facts = RoilTable(ROYALS_AND_A_3, hand=["Green/Red 2", "Red/Yellow 1"]).facts()
    assert (count(facts.position["plan_points"], 10), facts.position["plan_wins"]) == (3, 1)
    assert count(facts.position["plan_lead"], 20) == 33 + 3 + 10
    assert facts.actions["play Green/Red 2"]["plan_wins"] == 1
    assert facts.actions["end turn"]["plan_wins"] == 0
    assert count(facts.actions["end turn"]["plan_points"], 10) == -3


def test_a_strike_can_turn_a_losing_completion_into_a_win():
    richer = "G-Tower G-Prince G-Queen G-King *-King *-Queen\nG/R-5"
    table = RoilTable(f"{ROYALS_AND_A_3}\nG/R-2", richer, hand=["Red/Yellow 1", "Regicide"])
    lay, strike = (table.facts().actions[f"play {name}"] for name in ("Red/Yellow 1", "Regicide"))
    assert (lay["completes"], lay["plan_loses"], lay["plan_wins"]) == (1, 1, 0)
    assert (strike["plan_loses"], strike["plan_wins"]) == (0, 1)


def test_a_steal_counts_on_its_prey_and_not_on_its_shadow():
    rival = "R/Y-1 Y/B-1 B/G-1"
    table = RoilTable(f"{ROYALS_AND_A_3}\nG/R-2", rival, hand=["Shadow 4"])
    steal = table.facts().actions["steal with Shadow 4"]
    assert (steal["plan_wins"], count(steal["plan_lead"], 20)) == (1, 35 + 1 + 10)
    table.do("steal with Shadow 4")
    wins = {name.split(" (")[0]: row["plan_wins"] for name, row in table.facts().actions.items()}
    assert wins == {"steal Red/Yellow 1": 1, "steal Blue/Yellow 1": 0, "steal Blue/Green 1": 0}


def test_places_differ_by_what_can_follow():
    table = RoilTable("B/G-4 G/R-4 R/Y-4", hand=["Blue/Green 5", "Green King"])
    table.do("play Blue/Green 5")
    rows = table.facts().actions
    lost = {name: count(row["plan_points"], 10) for name, row in rows.items()}
    assert lost == {"column 1 as green/blue": 0, "column 2 as blue/green": -9}
    colours = card_column(rows["column 1 as green/blue"], "colours")
    assert (colours[Colour.GREEN], colours[Colour.BLUE]) == (1, -1)


def test_a_row_tells_of_skipped_rows_and_a_blocked_court():
    table = RoilTable("B-Tower B-Queen B-King", hand=["Blue/Red 1", "Blue/Red 3"])
    one, three = (table.facts().actions[f"play Blue/Red {rank}"] for rank in (1, 3))
    assert (one["skips"], one["blocks"], three["skips"], three["blocks"]) == (1, 1, 0.5, 0)


def test_a_strike_counts_what_falls_off():
    table = RoilTable("", HANGING, hand=["Disgrace"])
    assert count(table.facts().actions["play Disgrace"]["harm_returned"], 20) == 7
    table.do("play Disgrace")
    rows = table.facts().actions.values()
    assert sorted(count(row["harm_returned"], 20) for row in rows) == [0, 7]


def test_armageddon_costs_both_courts_and_an_aegis_saves_as_much():
    own = "B-Tower B-Queen B-King\n. . B/R-5"
    table = RoilTable(own, HANGING, hand=["Catastrophe"], others={1: ["Aegis"]}, expansion=True)
    row = table.facts().actions["play Catastrophe"]
    assert [count(row[name], 10) for name in ("loss_points", "harm_points")] == [6, 6]
    assert [count(row[name], 20) for name in ("loss_returned", "harm_returned")] == [0, 12]
    table.do("play Catastrophe")
    facts = table.facts()
    assert count(facts.actions["shield own court"]["loss_returned"], 20) == 12
    assert count(court_column(facts.position["own"], "at_stake"), 20) == 18


def test_openings_count_the_unseen_cards_that_fit():
    table = RoilTable("B-Tower B-Queen B-King")
    position = table.facts().position
    unseen = round(float(position["unseen"]) * 112)
    assert unseen == 70 - 4
    # The Blue Prince and the four Shadow Royals.
    assert count(court_column(position["own"], "open_royals"), unseen / 10) == 5


def test_the_leader_and_the_nearest_court_may_differ():
    table = RoilTable("", "G-Queen G-King *-King", "B-Tower\nB/G-3\nG/R-2\nR/Y-1")
    position = table.facts().position
    points = [court_column(position[name], "points") for name in ("leader", "nearest")]
    assert [count(each, 20) for each in points] == [26, 12]


def test_cards_in_a_court_have_coordinates():
    table = RoilTable("B-Queen B-King\n. B/G-3", hand=["Green/Red 2"])
    cards = table.facts().entities["cards"]
    laid = np.flatnonzero(cards["in_court"])
    cells = [(round(cards["x"][row] * 25), round(cards["y"][row] * 7)) for row in laid]
    assert cells == [(1, 2), (2, 2), (2, 1)]
    assert [np.argmax(cards["card"][row][:11]) for row in laid] == [QUEEN, KING, 3]


def test_targets_are_the_card_the_place_and_the_court():
    table = RoilTable("B/G-4 G/R-4 R/Y-4", hand=["Blue/Green 5"])
    table.do("play Blue/Green 5")
    facts = table.facts()
    card, place, court = facts.targets["column 2 as blue/green"]
    places, cards = facts.entities["places"], facts.entities["cards"]
    assert (card[0], place[0], court) == ("cards", "places", ("seats", 0))
    assert cards["card"][card[1]][5] == 1
    assert (round(places["x"][place[1]] * 25), round(places["y"][place[1]] * 7)) == (2, 2)
    assert list(np.flatnonzero(places["lower"][place[1]]) + 1) == [Colour.GREEN]


def positions(games, seed=3, **options):
    """Positions of games in which the script makes two moves in three."""
    game, random = (
        tablezoo.load("roil", observation="entities", **options),
        np.random.default_rng(seed),
    )
    script = tablezoo.policy("scripted", game)
    for deal in range(games):
        state = game.new(seed=deal)
        while not state.done:
            yield state
            lucky = random.choice(state.legal_actions())
            state.apply(lucky if random.random() < 1 / 3 else script.act(state.view(state.player)))


def rows_of(state):
    seen = state.observe(state.player)
    rows = state.game.observation_layouts["actions"].split(seen["actions"])
    return [
        (action, {name: column[index] for name, column in rows.items()})
        for index, action in enumerate(state.legal_actions())
    ]


def test_a_chosen_card_costs_its_court_what_the_row_says():
    checked = 0
    for state in positions(25, players=3):
        for action, row in rows_of(state):
            if state.action_name(action).split()[0] in ("strike", "steal") and row["column"]:
                owner = (state.player + round(row["rival"] * 5)) % 3
                outcomes = [state.clone()]
                outcomes[0].apply(action)
                if outcomes[0].action_name(outcomes[0].legal_actions()[0]).startswith("keep"):
                    split = outcomes.pop()
                    for group in split.legal_actions():
                        outcomes.append(split.clone())
                        outcomes[-1].apply(group)
                kind = "loss" if owner == state.player else "harm"
                lost = count(row[f"{kind}_points"], 10) + count(row[f"{kind}_returned"], 20)
                if not outcomes[0].done:
                    assert state.scores()[owner] - max(o.scores()[owner] for o in outcomes) == lost
                    checked += 1
    assert checked > 200


def can_win_this_turn(state, seat):
    """By laying cards alone."""
    if state.done or state.player != seat:
        return state.done and state.returns()[seat] == 1
    for action in state.legal_actions():
        name, after = state.action_name(action), state.clone()
        if name == "end turn" or name.startswith("column") or dict(rows_of(state))[action]["lays"]:
            after.apply(action)
            if (after.done or name != "end turn") and can_win_this_turn(after, seat):
                return True
    return False


def test_a_win_that_a_plan_promises_can_be_played():
    promised = 0
    for state in positions(25):
        for action, row in rows_of(state):
            if row["plan_wins"] and (row["lays"] or row["places"] or row["passes"]):
                after = state.clone()
                after.apply(action)
                assert can_win_this_turn(after, state.player), state.text(None)
                promised += 1
    assert promised > 50


@pytest.mark.parametrize("options", [{}, {"players": 4, "expansion": True, "house_rule": True}])
def test_no_two_actions_share_a_row(options):
    for state in positions(6, **options):
        actions = state.legal_actions()
        rows = state.observe(state.player)["actions"][: len(actions)]
        assert len(np.unique(rows, axis=0)) == len(actions), state.text(None)


def test_a_plan_knows_the_places_of_its_court():
    table, laid = Table(tablezoo.load("roil", expansion=True), seed=2), 0
    for _ in range(60):
        known, fits = kit.scratch(Knowledge), kit.scratch(Court).fits
        work_out(table.state, table.cards, table.player, known)
        find_fits(known.plan.grid, fits)
        if known.plan.laid:
            assert list(known.plan.fits)[ACCORD + 1 : TIERS] == list(fits)[ACCORD + 1 :]
        laid += known.plan.laid
        table.do(table.scripted())
    assert laid > 40


@pytest.mark.parametrize(
    ("old", "new", "action"),
    [
        ('"blue/green", core = 1 }', '"blue/green", core = 1, points = 30 }', "play Blue/Green 5"),
        ("targets = [5]", "targets = [4, 5]", "play Disgrace"),
    ],
)
def test_an_edited_card_changes_its_row_and_its_entity(tmp_path, old, new, action):
    assert old in STANDARD
    (tmp_path / "cards.toml").write_text(STANDARD.replace(old, new), encoding="utf-8")
    courts, hand = ["B-Tower B-Queen B-King", "R/Y-5 Y/G-5 G/R-5"], ["Blue/Green 5", "Disgrace"]
    before = RoilTable(*courts, hand=hand).facts()
    after = RoilTable(*courts, hand=hand, cards=tmp_path / "cards.toml").facts()
    row = before.targets[action][0][1]
    assert (before.actions[action]["card"] != after.actions[action]["card"]).any()
    assert (before.entities["cards"]["card"][row] != after.entities["cards"]["card"][row]).any()


def test_the_largest_hand_has_a_row_for_every_action(tmp_path):
    ranks = ["2", "3", "4", "5", "tower", "prince", "queen", "king", "duke"]
    shadows = [
        f'{{ name = "Shadow {r}", rank = "{r}", colours = "grey", core = 1 }}' for r in ranks
    ]
    pawns = [f'{{ name = "Pawn {n}", rank = 1, colours = "red", core = 1 }}' for n in range(80)]
    pawns.append('{ name = "Pawn", rank = 1, colours = "red", core = 7 }')
    fates = [f'{{ name = "Fate {n}", targets = "any", core = 1 }}' for n in range(9)]
    fates.append('{ name = "Betrayal", targets = "any", core = 7 }')
    path = tmp_path / "cards.toml"
    path.write_text(
        f'format = 1\ngame = "roil"\nname = "Large"\n'
        f"court = [{', '.join(pawns[::-1] + shadows)}]\nfate = [{', '.join(fates)}]\n"
    )
    names = [card.split('"')[1] for card in pawns + shadows + fates]
    table = RoilTable("R-1 R-1 R-1", "R-1 R-1 R-1", hand=names, cards=path)
    facts = table.facts()
    assert len(facts.actions) == len(table.legal()) == MAX_ACTIONS
    assert all(
        facts.entities["cards"]["present"][card[1]]
        for card, _, _ in list(facts.targets.values())[1:]
    )


def test_progress_is_the_lead_in_points():
    table = RoilTable("B-Tower B-Queen B-King", "R/Y-1 Y/B-1 B/G-1")
    assert table.progress(0) == pytest.approx(-table.progress(1))
    assert (
        RoilTable("B-Tower B-Prince B-Queen B-King", "R/Y-1 Y/B-1 B/G-1").progress(0)
        > table.progress(0)
        > 0
    )
