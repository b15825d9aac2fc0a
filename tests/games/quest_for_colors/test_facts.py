"""The observations `actions` and `entities`, and what `reward="score"` pays."""

import itertools
import re

import numpy as np
import pytest

import tablezoo
from tablezoo.engine.declare.layout import Layout
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.quest_for_colors.observations.facts import MAX_ACTIONS
from tablezoo.games.quest_for_colors.observations.onward import Onward
from tablezoo.games.quest_for_colors.rules.actions import MOVE_RIGHT, WAIT
from tests.games.quest_for_colors.tables import (
    CARD_TEXT,
    V1,
    QuestTable,
    edited_cards,
    pair_table,
    quest_table,
)

approx = pytest.approx


def moves(table):
    table.moves()
    return table.facts().actions


def onward(row):
    return Layout(Onward).split(row["onward"])


def test_a_move_states_what_the_card_takes_and_gives():
    rows = moves(quest_table("0 10 / 4", hearts=3))
    boar, mill = rows["move right"], rows["move down"]
    assert (boar["loss"], boar["defeat"], boar["xp"]) == (approx(3 / 12), 1, 0)
    assert (mill["loss"], mill["item"], mill["life"]) == (approx(1 / 12), 1, approx(2 / 40))
    # The Rope is asked for by the Millrace; then by the Ravine, the Lift Shaft and the Crevasse.
    assert (mill["saves_now"], mill["saves_later"]) == (approx(2 / 20), approx((2 + 3 + 4) / 30))


def test_xp_counts_as_the_hearts_of_its_box():
    assert moves(quest_table("0 3", xp=1))["move right"]["hearts"] == approx(2 / 20)


def test_routes_lead_to_the_next_objective():
    rows = moves(quest_table("0 10 9 / 7 2 3 / . 4", items=["Rose Key"], hearts=10))
    right, down = onward(rows["move right"]), onward(rows["move down"])
    assert (right["to_goal"], right["moves"]) == (0, approx(1 / 12))
    # Nothing leads up to the 9, so the way is out of play and past the Wild Boar.
    assert (down["to_goal"], down["moves"]) == (approx(4 / 20), approx(3 / 12))
    assert down["spare"] == approx((10 - 1 - 4) / 40)


def test_the_healthiest_route_sees_beyond_the_next_card():
    rows = moves(quest_table("0 Ace / 7 / Queen / 2 / 9", cleared=True))
    down = onward(rows["move down"])
    assert down["gathering"] == approx(5 / 40)
    assert down["healthiest"] == approx((5 - 1 - 2) / 20)
    assert rows["move down"]["healthiest_gap"] == 0 > rows["move right"]["healthiest_gap"]


def test_placing_a_ladder_below_lets_a_route_take_both_cards():
    table = quest_table(kingdom="clovers", top=["2", "Queen"])
    table.do("explore")
    rows = table.facts().actions
    assert onward(rows["place Dryad's Spring right"])["healthiest"] == approx(6 / 20)
    assert onward(rows["place Berry Thicket right"])["healthiest"] == approx(4 / 20)


def test_the_way_back_to_an_early_nine_is_counted():
    position = quest_table("0 10 9 / 7 6", at="7").facts().position
    assert onward(position)["beyond"] == approx((1 + 3) / 30)


def test_the_chances_of_a_draw_are_exact():
    table = quest_table("0 1 2 3 4 5 8 / 11 12 Jack King Joker", at="8", hearts=1)
    row = table.facts().actions["explore"]
    # The Shed, the Hedge, the Gate, the Boar with its XP, and the Nurse lie above the Ace.
    pairs = list(itertools.combinations([0, -1, 0, -3 + 1, 3], 2))
    assert row["draw_net"] == approx(np.mean([max(pair) for pair in pairs]) / 10)
    assert (row["draw_objective"], row["draw_deadly"]) == (approx(4 / 10), approx(1 / 10))


def test_a_gift_is_worth_what_it_saves_the_ally():
    table = pair_table()
    rows = moves(table)
    assert rows["give Sword"]["saves_later"] == approx((2 + 2) / 30)
    assert table.facts().targets["give Sword"] == [("cards", 0), ("items", 1), ("heroes", 1)]


@pytest.mark.parametrize("players", [1, 2])
def test_what_a_move_predicts_is_what_happens(players):
    """The last hero to choose knows everything about the turn."""
    game = tablezoo.load("quest_for_colors", players=players, difficulty="expert")
    random, checked = np.random.default_rng(3), 0
    for seed in range(4):
        table = QuestTable(game, seed)
        state, hero = table.state, table.state.heroes[players - 1]
        while not table.position.done and table.position.steps < 90:
            name = table.scripted() if random.random() < 0.8 else random.choice(table.legal())
            last = table.step.name == "MOVE" and table.player == players - 1
            if not last or name.startswith("give") or not 0 < hero.hearts < 12:
                table.do(name)
                continue
            row, turn, kingdom = table.facts().actions[name], state.core.turns, state.kingdom
            before = (sum(each.hearts for each in state.heroes), state.repeats)
            table.do(name)
            choices = 0
            while not table.position.done and state.core.turns == turn:
                choices += table.step.name != "SPLIT_DAMAGE"
                table.do(table.scripted())
            if players == 2 and not row["with_ally"]:
                continue
            checked += 1
            assert row["defeat"] == (table.position.done and not table.position.returns()[0])
            assert row["repeat"] == state.repeats - before[1]
            if not (row["defeat"] or (row["xp"] and (choices or players == 2))):
                change = sum(each.hearts for each in state.heroes) - before[0]
                assert change == round(20 * row["hearts"] - 12 * row["loss"])
            assert state.kingdom == kingdom or row["open_ace"]
    assert checked > 30


@pytest.mark.parametrize("players", [1, 2])
def test_a_row_says_whether_the_turn_repeats_and_ends_the_game(players, ladders_everywhere):
    options = {"players": players, "difficulty": "expert", "observation": "actions"}
    game, random = tablezoo.load(V1, cards=ladders_everywhere, **options), np.random.default_rng(5)
    columns, repeats = game.observation_layouts["actions"], 0
    for seed in range(60):
        state = game.new(seed)
        inside = internals(state).scene.state
        while not state.done:
            legal = state.legal_actions()
            free = [action for action in legal if action <= WAIT] or legal
            action = free[random.integers(len(free))]
            row = columns.split(state.observe(state.player)["actions"][legal.index(action)])
            last = state.player == players - 1 and MOVE_RIGHT <= action <= WAIT
            turn, before = inside.core.turns, inside.repeats
            state.apply(action)
            # Forced moves may have played further turns.
            if last and inside.core.turns + state.done == turn + 1:
                assert row["repeat"] == inside.repeats - before
                assert not row["repeat"] or row["defeat"] == state.done
                repeats += row["repeat"]
    assert repeats > 30


def test_a_move_back_to_an_earlier_position_is_marked():
    table = quest_table("0 9 / 2", kingdom="clovers", items=["Golden Sickle"])
    table.go("move down")
    assert moves(table)["climb up"]["repeat"] == 0
    table.do("climb up")
    assert [name for name, row in moves(table).items() if row["repeat"]] == ["move down"]
    assert [name for name, row in moves(pair_table("0 8")).items() if row["repeat"]] == ["wait"]


@pytest.mark.parametrize(
    "edit",
    [
        ('"Wild Boar", damage = 3', '"Wild Boar", damage = 2'),
        ('"Wild Boar", damage = 3', '"Wild Boar", hearts = 5, damage = 3'),
    ],
    ids=["cost", "effect"],
)
def test_an_edited_card_changes_both_observations(tmp_path, edit):
    old, new = quest_table("0 10"), quest_table("0 10", cards=edited_cards(tmp_path, edit))
    before, after = moves(old)["move right"], moves(new)["move right"]
    assert before["life"] != after["life"]
    before, after = old.facts().entities["cards"], new.facts().entities["cards"]
    assert [before[key][10] for key in ("damage", "hearts")] != [
        after[key][10] for key in ("damage", "hearts")
    ]


def test_the_largest_decision_fills_every_row(tmp_path):
    gems = [f"Gem {n}" for n in range(8)]
    names = re.findall(r'\{ name = "([^"]+)"', CARD_TEXT) + gems
    cards = edited_cards(
        tmp_path,
        ('{ name = "Ember" },', "".join(f'{{ name = "{n}" }},' for n in ["Ember", *gems])),
        ('"Crossroads Inn"', '"Crossroads Inn", ladder = true, tunnel = true'),
        ('["Royal Message", "Rope"]', "[]"),
    )
    layout = "0 2 3 4 5 6 7 8 / 1 9 10 11 12 Jack Queen King Joker / Ace"
    table = pair_table(layout, at="1", hearts=(20, 0), items=names, cards=cards)
    assert len(table.facts().actions) == len(table.legal()) == MAX_ACTIONS


def test_each_objective_pays_a_tenth():
    table = quest_table("0 6 9 Ace")
    paid = [table.progress(0)]
    for _ in range(3):
        table.go("move right")
        paid.append(table.progress(0))
    assert paid == approx([0, 0.1, 0.2, 0.3])


def test_circling_costs_but_never_as_much_as_a_win_pays():
    table = quest_table("0 9")
    table.go("move right")
    assert table.progress(0) == approx(-0.02)
    table.state.repeats = 10**9
    assert table.progress(0) >= -0.5


def test_giving_up_saves_nothing():
    table = quest_table("0 6 / 8", hearts=1, difficulty="expert", game=V1)
    table.go("move right")
    reached = table.progress(0)
    table.do("skip exploring")
    assert table.position.done and table.progress(0) == reached == approx(0.1)
