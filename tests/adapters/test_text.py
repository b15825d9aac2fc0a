import re
from types import SimpleNamespace

import gymnasium
import pytest

import language_model
import tablezoo
from tablezoo.adapters.text import ReplyCounts, TextPolicy, make_prompt, parse_move, rules_summary
from tablezoo.engine.runtime.internals import internals
from tablezoo.play.history import History
from tablezoo.testing.positions import sample_positions
from tablezoo_training import evaluate
from tests.adapters.opponents import Listener, Lowest, highest
from tests.variants import GAMES

NAMES = ["bid Crown", "pass", "build at (-1, 2)", "build at (1, 12)", "move: Épée to row 2"]
VIEW = SimpleNamespace(legal_actions=range(len(NAMES)), action_name=NAMES.__getitem__)


def first_listed(prompt):
    return "Move: " + prompt.partition("## Your legal moves\n")[2].splitlines()[0]


@pytest.mark.parametrize(
    ("reply", "action"),
    [
        ("bid Crown", 0),
        ("  BID   crown.\r\n", 0),
        ("bidcrown", 0),
        ("I will bid Crown!", 0),
        ("I could pass.\npass\n**Final move:** `bid crown`", 0),
        ("Move: pass\nOn second thoughts:\nMove:\nbid Crown", 0),
        ('My answer is "Pass"', 1),
        ("- build at -1,2", 2),
        ("build at 1 12", 3),
        ("move: epee to row 2", 4),
        ("Move: move: Épée to row 2", 4),
        ("", None),
        ("0", None),
        ("bid", None),
        ("I must not pass", None),
        ("bid Crown\npass", None),
        ("pass\nMove: bid Guinea", None),
        ("build at (1, 2)", None),
        ("build at (11, 2)", None),
    ],
)
def test_a_reply_is_read_kindly_but_never_guessed(reply, action):
    assert parse_move(reply, VIEW) == action


@pytest.mark.parametrize("name", GAMES)
def test_every_listed_move_reads_back_as_itself(name):
    game = tablezoo.load(name)
    assert len(rules_summary(game).split()) > 25
    for state in sample_positions(game, seed=1, games=1, per_game=12):
        if not state.done:
            view = state.view(state.player)
            prompt = make_prompt(view)
            assert rules_summary(game) in prompt and view.text in prompt
            for action in view.legal_actions[:: len(view.legal_actions) // 6 + 1]:
                assert f"\n{view.action_name(action)}\n" in prompt
                assert parse_move(f"move:  {view.action_name(action).upper()} ", view) == action


def test_a_bad_reply_is_asked_again_and_counted():
    view, prompts = tablezoo.load("lowball").new(1).view(0), []

    def second_time_lucky(prompt):
        prompts.append(prompt)
        return first_listed(prompt) if len(prompts) > 1 else "resign"

    policy = TextPolicy(second_time_lucky)
    assert policy.act(view) == view.legal_actions[0]
    assert "'resign' did not name" in prompts[1]
    assert policy.counts == ReplyCounts(decisions=1, replies=2, bad_replies=1, fallbacks=0)


def test_retries_are_bounded_and_then_the_fallback_moves():
    game = tablezoo.load("lowball")
    view, policy = game.new(1).view(0), TextPolicy(lambda _: "?", retries=3, fallback="scripted")
    assert policy.act(view) == tablezoo.policy("scripted", game).act(view)
    assert policy.counts == ReplyCounts(decisions=1, replies=4, bad_replies=4, fallbacks=1)
    with pytest.raises(ValueError, match="string"):
        TextPolicy(lambda _: None).act(view)


def test_in_the_arena_prompts_hold_only_this_games_history_as_the_seat_saw_it():
    prompts = []
    policy = TextPolicy(lambda prompt: prompts.append(prompt) or first_listed(prompt), history=99)
    result = evaluate("lowball", policy, "random", games=4, workers=1)
    assert result.win_rate == evaluate("lowball", Lowest(), "random", games=4, workers=1).win_rate
    assert policy.counts.replies == len(prompts) >= 12
    for prompt in prompts:
        you, left = re.search(r"You are (\w+).*(\d) prizes left", prompt, re.DOTALL).groups()
        assert set(re.findall(r"(player_\d) draws", prompt)) == {you}
        assert prompt.count(f"{you} bids") == 6 - int(left)
        assert prompt.count("The prize is") == 7 - int(left)


def test_an_opponent_hears_the_learner_and_its_forced_moves():
    listener = Listener()
    env = gymnasium.make("tablezoo/Lowball-v0", others=listener, seat=0)
    env.reset(seed=3)
    while not env.position.done:
        env.step(highest(env.action_masks()))
    assert sum(line.startswith("player_0 bids") for line in listener.heard) >= 5
    assert not any("not recorded" in line or "player_0 draws" in line for line in listener.heard)


def test_a_story_admits_moves_that_it_was_not_told():
    game = tablezoo.load("lowball")
    story, state = History(game.new(1), 1), game.new(1)
    story.note(state, state.legal_actions()[0])
    state.apply(state.legal_actions()[1])
    assert story.lines(state, 0, since=1) == ["(Some moves were not recorded.)"]


def test_the_example_reports_its_counts(capsys):
    language_model.play(first_listed, "lowball", games=2, max_steps=None)
    assert "of which 0 named no legal move" in capsys.readouterr().out


def test_a_prompt_explains_the_moves_and_the_terms_that_it_uses():
    view = tablezoo.load("roil").new(3).view(0)
    prompt, plain = make_prompt(view), make_prompt(view, explain=False)
    for action in view.legal_actions:
        assert f"\n- {view.action_name(action)}: {view.explain(action)}\n" in prompt
    assert "\n- court: " in prompt and "\n- banked: " not in prompt
    assert "\n- " not in plain and plain.endswith(prompt.partition("## Your legal moves")[2])


@pytest.mark.parametrize("name", GAMES)
def test_every_games_prompt_says_what_its_moves_do(name):
    state = tablezoo.load(name).new(3)
    view = state.view(state.player)
    said = make_prompt(view).partition("## What each move does")[2]
    assert all(view.explain(action).effect in said for action in view.legal_actions)
    assert f"You are asked: {internals(state).question()}\n" in said
    assert "## Terms" in make_prompt(view)
