"""Turn a loop that plays into steps per second."""

from __future__ import annotations

import random
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

# Plays a little more each time it is advanced, and yields how many steps that was.
Loop = Iterator[int]

_ROUNDS = 3


def rate(loop: Loop, seconds: float, clock: Callable[[], float] = time.process_time) -> float:
    """The median of a few rounds, after a warm-up. CPU time discounts other programs' load."""
    next(loop)
    rates = []
    for _ in range(_ROUNDS):
        steps, elapsed, start = 0, 0.0, clock()
        while elapsed < seconds / _ROUNDS:
            steps += next(loop)
            elapsed = clock() - start
        rates.append(steps / elapsed)
    return statistics.median(rates)


def aec_loop(env: Any) -> Loop:
    """Whole games of any PettingZoo environment. The idle steps after the end are not counted."""
    draw = random.Random(0).random
    env.reset(seed=0)
    while True:
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                legal = observation["action_mask"].astype(bool).nonzero()[0]
                env.step(legal.item(int(draw() * len(legal))))
                steps += 1
        env.reset()
        yield steps
