"""A game may be over as it is dealt. No environment stops at one."""

import dataclasses
from unittest.mock import patch

import pytest

import lowball
import tablezoo
from tablezoo.adapters.single import TableEnv
from tablezoo.engine import kit, registry
from tablezoo.engine.kit import rule
from tablezoo_training import evaluate


@rule
def set_up(state: lowball.State, cards: lowball.Cards) -> None:
    """Half of all games end at once, and with three players every one."""
    lowball.set_up(state, cards)
    if state.core.players == 3 or kit.roll(state.core.random, 2) == 0:
        kit.end_with_winners(state.core, 1)


SPEC = dataclasses.replace(lowball.SPEC, name="lowball-v3", set_up=set_up)


@pytest.fixture(autouse=True)
def listed():
    with patch.dict(registry._listings):
        registry.add(registry.Listing(SPEC.name, f"{__name__}:SPEC", ""))
        yield


def test_finished_deals_are_passed_over_but_count_in_the_arena():
    game = tablezoo.load(SPEC.name)
    assert {game.new(seed).done for seed in range(20)} == {True, False}
    batch = game.batch(16)
    for _ in range(30):
        assert batch.masks.any(axis=1).all()
        batch.step(batch.actions("random"))
    for env in (tablezoo.env(SPEC.name), tablezoo.parallel_env(SPEC.name), TableEnv(SPEC.name)):
        for seed in range(20):
            env.reset(seed=seed)
            assert not env.position.done
    assert 0 < evaluate(game, "random", games=40).mean_steps < 12


def test_a_game_that_never_has_a_choice_is_refused():
    game, env = tablezoo.load(SPEC.name, players=3), tablezoo.env(SPEC.name, players=3)
    for start in (lambda: game.batch(2), env.reset, TableEnv(SPEC.name, players=3).reset):
        with pytest.raises(ValueError, match=r"first choice|never gets a choice"):
            start()
