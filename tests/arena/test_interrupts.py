"""Ctrl-C works within moments, and leaves nothing running."""

import os
import signal
import subprocess
import sys
import threading
import time

import gymnasium
import numpy as np
import pytest

import tablezoo
from tablezoo.engine.runtime.threads import over_rows
from tablezoo_training import evaluate
from tablezoo_training.arena.run.executors import executor

ENDLESS = "search:10000000"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def interrupt(call, after=0.1):
    """Press Ctrl-C once `call` has worked for a while. A failure here is a hang."""
    began = time.process_time()

    def press():
        while time.process_time() < began + after:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Thread(target=press, daemon=True).start()
            call()
    finally:
        signal.signal(signal.SIGINT, handler)


def falls_idle():
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.05)
        if time.process_time() - before < 0.002:
            return True
    return False


@posix_only
@pytest.mark.parametrize("workers", [1, 2])
def test_an_evaluation_in_circles_can_be_stopped(workers):
    evaluate("quest_for_colors", "trained", games=1)
    interrupt(lambda: evaluate("quest_for_colors", "trained", workers=workers, max_steps=10**9))
    assert falls_idle()


@posix_only
def test_a_partner_that_walks_in_circles_alone_can_be_stopped():
    def play(max_steps):
        envs = gymnasium.make_vec(
            "tablezoo/QuestForColors-v0", 64, players=2, others="trained", max_steps=max_steps
        )
        envs.reset(seed=0)
        generator, truncated = np.random.default_rng(0), np.zeros(1, bool)
        while not truncated.any():
            masks = envs.action_masks()
            truncated = envs.step((masks * generator.random(masks.shape)).argmax(axis=1))[3]

    began = time.process_time()
    play(2000)
    interrupt(lambda: play(10**9), after=2 * (time.process_time() - began))
    assert falls_idle()


@posix_only
def test_a_long_search_can_be_stopped_by_every_route():
    game = tablezoo.load("roil")
    batch, state = game.batch(64, threads=2), game.new(1)
    envs = gymnasium.make_vec("tablezoo/Roil-v0", 64, seat=1, others="search:2")
    envs.reset(seed=0), batch.actions("search:2"), evaluate(game, "search:2", games=1)
    tablezoo.policy("search:2", game).act(state.view(state.player))
    envs.set_others(ENDLESS)
    for call in (
        lambda: tablezoo.policy(ENDLESS, game).act(state.view(state.player)),
        lambda: batch.actions(ENDLESS),
        lambda: evaluate(game, ENDLESS, workers=1),
        envs.reset,
    ):
        interrupt(call)
        assert falls_idle()
    with pytest.raises(ValueError, match=r"call reset\(\)"):
        envs.step(np.zeros(64, int))
    envs.set_others("random")
    assert envs.reset(seed=0)[1]["action_mask"].any(axis=1).all()


def test_no_thread_is_still_writing_when_an_interrupt_leaves_a_step():
    finished = []

    def kernel(first, stop):
        if first == 0:
            raise KeyboardInterrupt
        time.sleep(0.05)
        finished.append(first)

    with pytest.raises(KeyboardInterrupt):
        over_rows(kernel, 30, 3)
    assert len(finished) == 2


def test_there_are_never_more_workers_than_tasks():
    hired = []
    results = executor(10**6, threads=True).map(lambda: hired.append(1) or abs, [-1, -2, -3])
    assert list(results) == [1, 2, 3] and len(hired) == 3
    many, one = (evaluate("lowball", "random", games=10, workers=n) for n in (10**6, 1))
    assert many == one


def test_a_factory_in_a_notebook_plays_in_other_processes():
    notebook = """
import functools, lowball
from tablezoo_training import tournament
class Highest:
    def act(self, view): return view.legal_actions[-1]
@functools.cache
def load(): return Highest()
def make(game, seed): return load()
result = tournament("lowball", ["__main__:make", "random"], games=4, workers=1)
assert not result.forfeited_games, result.forfeited_games
"""
    examples = os.path.dirname(sys.modules["lowball"].__file__)
    subprocess.run([sys.executable, "-c", notebook], check=True, cwd=examples)
