"""Turn a loop that plays into steps per second."""

from __future__ import annotations

import random
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

# Plays a little more each time it is advanced, and yields how many steps that was.
Loop = Iterator[int]

Clock = Callable[[], float]

_ROUNDS = 3
_PAIRS = 9


def _round(loop: Loop, seconds: float, clock: Clock) -> float:
    steps, elapsed, start = 0, 0.0, clock()
    while elapsed < seconds:
        steps += next(loop)
        elapsed = clock() - start
    return steps / elapsed


def rate(loop: Loop, seconds: float, clock: Clock = time.process_time) -> float:
    """The median of a few rounds, after a warm-up. CPU time discounts other programs' load."""
    next(loop)
    return statistics.median(_round(loop, seconds / _ROUNDS, clock) for _ in range(_ROUNDS))


def ratio(ours: Loop, theirs: Loop, seconds: float, clock: Clock = time.process_time) -> float:
    """The median over short pairs of rounds, since a shared machine's speed keeps changing."""
    next(ours), next(theirs)
    each = seconds / _PAIRS
    return statistics.median(
        _round(ours, each, clock) / _round(theirs, each, clock) for _ in range(_PAIRS)
    )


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
