"""Random legal play through each interface, with an observation and a mask at every step."""

from __future__ import annotations

import random
from typing import Any

import numpy as np

import tablezoo_training
from tablezoo.adapters.single import TableEnv
from tablezoo.adapters.vector import TableVectorEnv
from tablezoo.engine.compiler.machine_code import FlagTable, Floats, Ints, kernel
from tablezoo.engine.runtime.game import Game

from .timing import Loop

BATCH_SIZE = 1024
SB3_SIZE = 256


@kernel
def _pick(masks: FlagTable, draws: Floats, actions: Ints) -> None:
    for row in range(len(masks)):
        mask, legal = masks[row], 0
        for action in range(len(mask)):
            legal += mask[action]
        left, chosen = min(int(draws[row] * legal), legal - 1), -1
        while left >= 0:
            chosen += 1
            left -= mask[chosen]
        actions[row] = chosen


def random_actions(masks: FlagTable, generator: np.random.Generator) -> Ints:
    """A legal action per row. NumPy alone would take longer over this than the games do."""
    actions = np.empty(len(masks), np.int64)
    _pick(masks, generator.random(len(masks), np.float32), actions)
    return actions


def batch_loop(game: Game, size: int = BATCH_SIZE, threads: int = 1) -> Loop:
    batch = game.batch(size, threads=threads)
    while True:
        batch.step(batch.actions("random"))
        yield size


def gymnasium_loop(name: str, options: dict[str, Any], others: str) -> Loop:
    env, draw = TableEnv(name, others=others, **options), random.Random(0).random
    _, info = env.reset(seed=0)
    while True:
        steps, terminated, truncated = 0, False, False
        while not (terminated or truncated):
            legal = info["action_mask"].astype(bool).nonzero()[0]
            _, _, terminated, truncated, info = env.step(legal.item(int(draw() * len(legal))))
            steps += 1
        _, info = env.reset()
        yield steps


def vector_loop(name: str, options: dict[str, Any], others: str) -> Loop:
    """A step that only deals a finished game again is not counted."""
    envs = TableVectorEnv(name, BATCH_SIZE, others=others, **options)
    generator, idle = np.random.default_rng(0), 0
    _, info = envs.reset(seed=0)
    while True:
        actions = random_actions(info["action_mask"].view(np.bool_), generator)
        _, _, terminated, truncated, info = envs.step(actions)
        yield BATCH_SIZE - idle
        idle = int(np.count_nonzero(terminated | truncated))


def sb3_loop(name: str, options: dict[str, Any], others: str) -> Loop:
    envs = tablezoo_training.make_vec_env(name, SB3_SIZE, others=others, seed=0, **options)
    generator = np.random.default_rng(0)
    envs.reset()
    while True:
        envs.step(random_actions(envs.action_masks(), generator))
        yield SB3_SIZE
