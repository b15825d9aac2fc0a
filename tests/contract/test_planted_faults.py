"""The contract suite must fail on a game with a planted fault."""

import dataclasses
import sys

import pytest

import lowball
import tablezoo
from lowball import BidFacts, Cards, Entities, Observation, Position, State
from tablezoo.engine import kit, registry
from tablezoo.engine.kit import Array, Int32, rule
from tablezoo.testing import contract, facts


@rule
def observe_the_top_card(state: State, cards: Cards, seat: int, out: Observation) -> None:
    lowball.observe(state, cards, seat, out)
    out.best_bid = kit.top_of(state.deck).card / 9


@rule
def play_by_the_top_card(state: State, cards: Cards, style: int) -> int:
    return state.core.legal.actions[kit.top_of(state.deck).card % state.core.legal.count]


@rule
def play_by_future_rolls(state: State, cards: Cards, style: int) -> int:
    return state.core.legal.actions[state.core.random.key % state.core.legal.count]


@rule
def resample_only_the_deck(state: State, cards: Cards, seat: int) -> None:
    unseen = kit.scratch(kit.Unseen)
    kit.gather(unseen, state.deck, seat)
    kit.redeal_deck(unseen, state.deck, state.core.random)


@rule
def resample_from_the_true_order(state: State, cards: Cards, seat: int) -> None:
    top = kit.top_of(state.deck).card
    lowball.resample(state, cards, seat)
    for _ in range(top):
        kit.shuffle(state.deck, state.core.random)


@rule
def set_up_and_lose_a_card(state: State, cards: Cards) -> None:
    lowball.set_up(state, cards)
    kit.take_top(state.deck)


@rule
def rows_with_the_next_draw(
    state: State, cards: Cards, seat: int, position: Position, rows: Array[BidFacts], count: int
) -> None:
    lowball.observe_facts(state, cards, seat, position, rows, count)
    for index in range(count):
        rows[index].value = kit.top_of(state.deck).card / 9


@rule
def entities_of_the_next_seat(state: State, cards: Cards, seat: int, out: Entities) -> None:
    lowball.observe_entities(state, cards, (seat + 1) % state.core.players, out)


@rule
def target_beyond_the_tables(state: State, cards: Cards, action: int, out: Array[Int32]) -> None:
    out[0] = lowball.HAND


@rule
def progress_by_the_top_card(state: State, cards: Cards, seat: int) -> float:
    return kit.top_of(state.deck).card / 100


@rule
def progress_that_outweighs_a_win(state: State, cards: Cards, seat: int) -> float:
    return -1.0 * state.points[seat]


def with_facts(**changes):
    return {"facts": dataclasses.replace(lowball.SPEC.facts, **changes)}


def text_with_every_hand(scene, seat):
    return lowball.text(scene, None)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"observe": observe_the_top_card}, "observation best_bid"),
        ({"text": text_with_every_hand}, "hidden facts change seat .'s text"),
        ({"scripted": play_by_the_top_card}, "scripted move"),
        ({"scripted": play_by_future_rolls}, "scripted move"),
        ({"resample": resample_only_the_deck}, "never redraws state.hands"),
        ({"resample": resample_from_the_true_order}, "keeps a hidden fact"),
        ({"set_up": set_up_and_lose_a_card}, "a card was lost or made"),
        (with_facts(observe=rows_with_the_next_draw), "actions value"),
        (with_facts(observe_entities=entities_of_the_next_seat), "hand value"),
        (with_facts(find_targets=target_beyond_the_tables), "no such target"),
        ({"progress": progress_by_the_top_card}, "seat .'s progress"),
        ({"progress": progress_that_outweighs_a_win}, "a win totals"),
    ],
)
def test_a_planted_fault_is_caught(fault, message, monkeypatch):
    faulty = dataclasses.replace(lowball.SPEC, **fault)
    monkeypatch.setattr(sys.modules["lowball"], "SPEC", faulty)
    assert registry.find("lowball").spec() is faulty
    game = tablezoo.load("lowball")
    with pytest.raises(AssertionError, match=message):
        contract.check_invariants_and_outcomes(game)
        contract.check_nothing_leaks(game)
        facts.check_facts(game)
        facts.check_score_reward(game)


def test_a_secret_told_to_everyone_is_caught(monkeypatch):
    game = tablezoo.load("lowball")
    contract.check_narration_keeps_secrets(game)
    # Only narration runs as Python, so the compiled rules stay as they are.
    monkeypatch.setattr(kit, "tell_only", lambda seats, *event: kit.tell(*event))
    with pytest.raises(AssertionError, match="is told a secret"):
        contract.check_narration_keeps_secrets(game)


def test_the_importable_suite_passes_a_sound_game():
    tablezoo.testing.check_game("lowball", players=3)
