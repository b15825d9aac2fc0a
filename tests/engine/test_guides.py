"""Explanations, terms and endings, with a game's own words and without."""

import dataclasses

import pytest

import lowball
import tablezoo
from tablezoo.engine import kit
from tablezoo.engine.runtime.endings import ending_of, result_titles
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.terms import terms_in
from tablezoo.testing import guides
from tablezoo.testing.positions import walk


def guided(name="lowball", **parts):
    game = tablezoo.load(name)
    game.new(0)
    internals(game).spec = dataclasses.replace(internals(game).spec, guide=kit.Guide(**parts))
    return game


def test_without_a_guide_an_explanation_stops_where_hidden_cards_begin():
    view = guided().new(1).view(0)
    action = view.legal_actions[0]
    told = view.explain(action)
    card = view.action_name(action).removeprefix("bid ")
    assert str(told) == f"player_0 bids {card}. What follows depends on chance or on hidden cards."
    assert told.reveals and not (told.ends_turn or told.may_end_game or told.cost or told.warning)


def test_the_last_move_tells_the_result():
    *_, (last, action), (final, _) = walk(tablezoo.load("lowball"), seed=2)
    told = last.view(last.player).explain(action)
    result = {1: "win", 0.5: "shared win", 0: "loss"}[final.win_shares()[last.player]]
    assert told.ends_game and told.ends_turn and told.result == result
    assert "It ends the game, and you" in str(told)


def test_without_a_guide_losing_only_one_s_own_points_is_a_warning():
    warned = 0
    for state, _ in walk(guided("roil"), seed=1, randomness=0.5):
        if state.steps > 150:
            break
        view, seat = state.view(max(state.player, 0)), state.player
        for action in view.legal_actions:
            after = state.clone()
            after.apply(action)
            if after.scores()[seat] < state.scores()[seat] and not warned:
                warned += view.explain(action).warning == "It lowers your score and nobody else's."
    assert warned


def test_only_a_legal_action_of_one_s_own_is_explained():
    state = tablezoo.load("lowball").new(1)
    with pytest.raises(ValueError, match="seat 1 is not to move"):
        state.view(1).explain(state.legal_actions()[0])
    for action in (99, "bid", None):
        with pytest.raises(ValueError, match="is illegal for player_0"):
            state.view(0).explain(action)


@pytest.mark.parametrize(
    ("names", "winners", "cooperative", "titles"),
    [
        ("ab", [1], False, ("You lose: b wins", "You win", "b wins")),
        ("a", [], True, ("You lose", "a loses")),
        ("ab", [0, 1], True, ("Your team wins", "Your team wins", "The team wins")),
        ("ab", [], False, ("You lose: no seat wins", "You lose: no seat wins", "No seat wins")),
        (
            "ab",
            [0, 1],
            False,
            ("You share the win with b", "You share the win with a", "a and b share the win"),
        ),
    ],
)
def test_an_ending_speaks_to_each_seat(names, winners, cooperative, titles):
    assert result_titles(names, winners, cooperative) == titles


def test_without_a_guide_an_ending_has_its_last_events_and_the_totals():
    *_, (last, action), (final, _) = walk(guided(), seed=2)
    events = internals(last).narrate(action)
    ending = ending_of(final, events)
    assert ending.reason.endswith(f"{events[-1].text}.") and ending.parts == ()
    assert list(ending.scores) == final.scores()


def test_a_term_is_found_in_any_form_but_not_inside_a_word():
    game = guided(terms=lambda scene: {"art": "A", "spy, spies": "B", "+1 (bonus)": "C"})
    assert [term.name for term in terms_in("ARTS, Spies, +1 (bonus)", game)] == [
        "+1 (bonus)",
        "art",
        "spy",
    ]
    assert terms_in("a heart, an artist", game) == []


def top_card(scene):
    return kit.top_of(scene.state.deck).card


@pytest.mark.parametrize(
    ("parts", "check", "message"),
    [
        (
            {"explain": lambda trial: kit.Meaning(effect=f"You draw {top_card(trial.before)}")},
            guides.check_explanations,
            "hidden facts change the words",
        ),
        ({"question": lambda s: f"beat {top_card(s)}"}, guides.check_explanations, "a secret"),
        (
            {"why": lambda scene, story: f"Left: {kit.cards_in(scene.state.deck)}"},
            guides.check_endings,
            "hidden facts change the ending",
        ),
        ({"score_parts": lambda *_: {"Prizes": 99}}, guides.check_endings, "do not add up"),
        (
            {"pause": lambda scene, event: kit.Pause("Wait", f"Next is {top_card(scene)}")},
            guides.check_endings,
            "hidden facts change the pause",
        ),
        (
            {"terms": lambda scene: {"a": "b"}, "question": lambda s: "ante"},
            guides.check_terms,
            "ante",
        ),
    ],
)
def test_a_fault_in_a_guide_is_caught(parts, check, message):
    check(tablezoo.load(lowball.SPEC.name))
    with pytest.raises(AssertionError, match=message):
        check(guided(**parts))
