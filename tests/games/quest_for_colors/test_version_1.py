"""What version 1 changes: the Hearts of a retry, the cost of going in circles, and the levels."""

import numpy as np
import pytest

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.quest_for_colors.rules import turn
from tablezoo.games.quest_for_colors.rules.actions import MOVE_RIGHT, WAIT
from tablezoo.testing.soak import soak
from tests.games.quest_for_colors.tables import (
    V1,
    QuestTable,
    pair_table,
    quest_table,
)

V0 = "quest_for_colors"
HASHES = ("d81c7f94320e412d", "d48325bf6daad331")


def win_rate(games, randomness=0.0, **options):
    finals = soak(tablezoo.load(V1, **options), games, 7, randomness, checked=False)
    return np.mean([final.returns()[0] for final in finals])


@pytest.mark.parametrize(("game", "restored"), [(V0, 3), (V1, 9)])
def test_a_retry_restores_the_hearts_with_which_the_chapter_began(game, restored):
    table = quest_table("0 Ace / 9", cleared=True, hearts=10, game=game)
    table.go("move right")
    assert (table.state.kingdom, table.hearts()) == (1, 9)
    table.state.heroes[0].hearts = 1
    table.do("skip exploring")
    assert (table.state.kingdom, table.state.retries, table.hearts()) == (1, 0, restored)


def test_a_hero_who_began_the_chapter_fallen_begins_its_retry_fallen():
    table = pair_table("0 Ace / 9", at=("0", "Ace"), cleared=True, hearts=(6, 0), game=V1)
    table.go("move right")
    assert (table.state.kingdom, table.hearts()) == (1, (5, 0))
    assert [hero.retry_hearts for hero in table.state.heroes] == [5, 0]


@pytest.mark.parametrize(("game", "hearts"), [(V0, 12), (V1, 11)])
def test_going_round_a_ladder_costs_a_heart_once_nothing_changes(game, hearts):
    table = quest_table("0 / 2", kingdom="clovers", game=game)
    table.go("move down", "climb up")
    assert table.hearts() == 12
    table.go("move down")
    assert table.hearts() == hearts


def test_bouncing_off_a_closed_card_repeats_the_position():
    table = quest_table("0 9", game=V1)
    table.go("move right")
    assert (table.at(), table.hearts()) == ("0", 9)


def test_a_repeat_can_be_the_defeat():
    table = quest_table("0 9", hearts=1, difficulty="expert", game=V1)
    table.go("move right")
    assert table.position.done and not table.position.truncated


def test_one_hero_may_wait_for_as_long_as_the_other_gets_somewhere():
    table = pair_table("0 8 6 2", game=V1)
    table.state.rewards_taken = -1
    for _ in range(3):
        table.go("wait", "move right")
    assert (table.at(), table.hearts()) == (("0", "2"), (10, 10))


def test_handing_an_item_to_and_fro_is_no_change():
    table = pair_table(game=V1)
    table.go("give Sword", "wait", "give Sword", "wait")
    assert table.hearts() == (9, 9)


def test_fetching_an_item_and_going_back_is_free():
    table = pair_table("0 / 2", kingdom="clovers", at=("2", "0"), game=V1)
    table.state.rewards_taken = -1
    table.go("climb up", "wait")
    table.go("move down", "give Rope", "wait")
    assert (table.at(), table.hearts()) == (("2", "0"), (10, 10))
    assert "Rope" in table.items(0)


def prolong(state, random):
    """Survive as the script does, but take every free gift and detour first, and never win."""
    seen, layouts = state.observe(state.player), state.game.observation_layouts
    legal = seen["action_ids"][seen["action_ids"] >= 0]
    rows, position = seen["actions"][: len(legal)], seen["position"]
    row = {name: rows[:, layouts["actions"][name].start] for name in layouts["actions"]}
    # The first column of `onward` is the cost of the route to the goal.
    no_worse = row["onward"] <= position[layouts["position"]["onward"].start]
    moves = (legal >= MOVE_RIGHT) & (legal <= WAIT)
    detours = moves & (row["loss"] == 0) & (row["open_ace"] == 0) & no_worse
    last_kingdom = not position[layouts["position"]["later_kingdoms"]].any()
    wish = 4 * row["give"] + 2 * detours + (legal == internals(state).scripted_action())
    wish -= 8 * row["open_ace"] * last_kingdom + row["loss"]
    return legal[np.argmax(wish + 0.01 * random.random(len(legal)))]


ADVERSARIES = {
    "prolonging": prolong,
    "first": lambda state, random: state.legal_actions()[0],
    "last": lambda state, random: state.legal_actions()[-1],
    "random": lambda state, random: random.choice(state.legal_actions()),
}


def play_out(game, policy, seed):
    state, random = game.new(seed), np.random.default_rng(seed)
    while not state.done:
        # Far below the default limit, so that a game without end fails soon.
        assert state.steps < 20_000
        state.apply(int(policy(state, random)))
    return state


@pytest.mark.parametrize("policy", ADVERSARIES)
@pytest.mark.parametrize("players", [1, 2])
def test_every_policy_comes_to_an_end_by_the_rules(policy, players, ladders_everywhere):
    for options in ({}, {"level": 5}, {"cards": ladders_everywhere}):
        game = tablezoo.load(
            V1, players=players, difficulty="easy", observation="actions", **options
        )
        assert not any(
            play_out(game, ADVERSARIES[policy], seed).truncated for seed in range(3 - players)
        )


@pytest.mark.parametrize("players", [1, 2])
def test_in_version_0_the_prolonging_policy_reaches_the_step_limit(players):
    game = tablezoo.load(V0, players=players, difficulty="easy", observation="actions")
    assert any(play_out(game, prolong, seed).truncated for seed in range(30))


def snapshot(state):
    """All that the rules can tell apart at the start of a turn."""
    first, second = state.heroes
    shared = first.card == second.card
    items = (first.items | second.items, first.items & second.items)
    return (
        [(hero.card, hero.hearts, hero.xp) for hero in state.heroes],
        items if shared else (first.items, second.items),
        (state.kingdom, state.retries, state.nine_cleared),
        (state.tableau.placed, state.rewards_taken),
    )


@pytest.mark.parametrize("players", [1, 2])
def test_only_a_position_seen_before_counts_as_a_repeat(players, ladders_everywhere, monkeypatch):
    """So no useful move is charged. Version 0 counts the same turns, and lets play go on."""
    seen, repeats, begin_turn = [], [0], turn.begin_turn.function

    def watch(state):
        if state.repeats > repeats[-1]:
            assert snapshot(state) in seen
            repeats.append(state.repeats)
        elif state.heroes[0].card == state.heroes[players - 1].card:
            assert snapshot(state) not in seen, "a circle went unnoticed"
        seen.append(snapshot(state))
        begin_turn(state)

    monkeypatch.setattr(turn, "begin_turn", watch)
    table = QuestTable(tablezoo.load(V0, players=players, cards=ladders_everywhere), seed=1)
    random = np.random.default_rng(1)
    while not table.position.done and table.position.steps < 600:
        legal = table.legal()
        free = [name for name in legal if not name.startswith(("leave", "tunnel"))] or legal
        table.do(free[random.integers(len(free))])
    assert len(repeats) > 5


@pytest.mark.parametrize("players", [1, 2])
def test_until_a_retry_or_a_repeat_both_versions_play_alike(players):
    options = {"players": players, "difficulty": "expert"}
    old, new = (soak(tablezoo.load(g, **options), 300, 7, 0, checked=False) for g in (V0, V1))
    same = [(a.steps, a.returns()) == (b.steps, b.returns()) for a, b in zip(old, new, strict=True)]
    assert all(same)


@pytest.mark.parametrize("heroes", [{"hero": "alec"}, {"hero": "mia"}, {"players": 2}], ids=str)
def test_easy_is_ten_points_above_expert(heroes):
    easy, medium, expert = (
        win_rate(2000, difficulty=difficulty, **heroes)
        for difficulty in ("easy", "medium", "expert")
    )
    assert easy > medium > expert
    assert easy - expert >= 0.1


def test_each_level_is_harder_than_the_one_below():
    rates = [win_rate(1000, randomness=0.1, level=level) for level in range(1, 7)]
    assert rates == sorted(set(rates), reverse=True)
    assert win_rate(1000, randomness=1.0, level=1) < 0.1


def test_a_level_sets_the_hearts_and_caps_the_kingdoms():
    for options, hearts, kingdoms in (
        ({"level": 1}, 20, 1),
        ({"level": 4}, 9, 3),
        ({"level": 4, "kingdoms": 2}, 9, 2),
        ({}, 3, 4),
    ):
        table = QuestTable(tablezoo.load(V1, **options))
        assert (table.hearts(), table.state.kingdoms) == (hearts, kingdoms)


def test_only_version_1_has_levels():
    with pytest.raises(ValueError, match="no option 'level'"):
        tablezoo.load(V0, level=1)
    with pytest.raises(ValueError, match=r"level.*6"):
        tablezoo.load(V1, level=7)


def test_the_text_and_the_facts_show_both_rules():
    table = quest_table("0 / 2", kingdom="clovers", game=V1)
    table.go("move down", "climb up")
    assert "cost a Heart to repeat: 0, 2." in table.position.text(0)
    assert "A retry restores 3 Hearts." in table.position.text(0)
    table.moves()
    facts = table.facts()
    assert facts.position["retry_hearts"] == pytest.approx(3 / 40)
    assert facts.actions["move down"]["loss"] == pytest.approx(1 / 12)


def test_the_editions_share_their_layout_and_cards():
    """So a network of one can play the other. The hashes are those of release 1."""
    for name in (V0, V1):
        described = tablezoo.load(name).describe()
        assert (described["layout_hash"], described["cards_hash"]) == HASHES
