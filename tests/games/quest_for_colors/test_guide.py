import re

import pytest

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.quest_for_colors.display import guide, text
from tablezoo.games.quest_for_colors.rules.state import RANKS
from tablezoo.testing.positions import walk
from tablezoo.viewer.table.human_game import HumanGame
from tests.games.quest_for_colors.tables import V1, pair_table, quest_table
from tests.viewer.tables import play_until


def told(table, name):
    view = table.position.view(table.player)
    return view.explain(view.legal_actions[table.legal().index(name)])


def test_going_to_the_card_that_you_stand_on_costs_a_heart_and_asks_first():
    table = quest_table("0 1 / 2", hearts=3)
    table.moves()
    stay = told(table, "leave play for 0")
    assert stay.cost == "1 Heart, and you have 3" and "already" in stay.warning
    assert not told(table, "move right").cost and not told(table, "move right").warning


def test_skipping_names_the_heart_that_it_will_take():
    skip = told(quest_table("0", hearts=3), "skip exploring")
    assert skip.cost == "1 Heart, and you have 3" and skip.warning
    assert "at least 1 Heart" in told(quest_table("0 1 / 2", at="2"), "skip exploring").cost
    assert not told(quest_table("0 1"), "skip exploring").cost


def test_a_tunnel_names_its_fare_and_a_shared_card_its_toll():
    table = pair_table("0 1 / 9 Joker 3 / . 4", kingdom="diamonds", at="Joker")
    table.go("tunnel to Rockfall")
    assert re.search("Tunnel takes 1 Heart.*may share", told(table, "tunnel to Rockfall").effect)


@pytest.mark.parametrize("name", ["quest_for_colors", V1])
def test_a_moves_cost_is_what_the_hero_then_loses(name):
    checked = 0
    for seed in range(4):
        for state, action in list(walk(tablezoo.load(name), seed, 0.15))[:-1]:
            if not re.match("move|climb|leave|tunnel", state.action_name(action)):
                continue
            cost = re.match(r"\d*", state.view(0).explain(action).cost)[0]
            events = internals(state).narrate(action)
            losses = [
                e.values[1] for e in events if " loses " in e.text and e.turn == events[0].turn
            ]
            if not any("Defeat" in event.text for event in events):
                assert int(cost or 0) == sum(losses), state
                checked += bool(losses)
    assert checked > 10


def test_a_penalty_is_drawn_with_its_unit():
    scene = quest_table().scene
    drawn = " ".join(text.effects(scene, rank, units=True) for rank in range(RANKS))
    assert re.search(r"lose \d Heart", drawn) and not re.search(r"lose \d+\b(?! Heart)", drawn)


def test_the_ending_says_where_the_last_heart_went():
    table = quest_table("0", hearts=1, difficulty="expert")
    table.do("skip exploring")
    assert guide.why(table.scene, []).startswith("No Heart was left for Alec on Castle Gate (0)")


@pytest.mark.parametrize("name", ["quest_for_colors", V1])
def test_the_table_stands_still_before_a_retry(name):
    human = HumanGame(tablezoo.load(name), seed=9)
    play_until(human, lambda: any(halt.recap.title(0) == "Defeat" for halt in human.halts))
    (halt,) = human.halts
    assert "reshuffled for another try" in halt.recap.reason
    hearts = [
        internals(state).scene.state.heroes[0].hearts
        for state in (halt.table, human.view().sample())
    ]
    assert hearts[0] == 0 < hearts[1]
