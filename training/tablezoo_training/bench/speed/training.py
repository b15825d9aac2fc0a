"""How fast the recipe `zero` learns, beside stock MaskablePPO and with a second core."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import torch
from stable_baselines3.common.logger import Logger

from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals

from ...learn.recipes.request import Request
from ...learn.recipes.trainer import Trainer
from .timing import Loop, rate, ratio

# A rollout and its update take a good part of a second, so a round must be longer than others.
_LONGER = 8
_MEMORY_STEPS = 200_000
_PEAK = """
import json, resource, sys
import tablezoo, tablezoo_training
name, location, options, steps, out = json.loads(sys.argv[1])
tablezoo.register(name, location)
settings = {"intervals": 1}
tablezoo_training.train(name, "zero", steps=steps, out=out, threads=2, settings=settings, **options)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak if sys.platform == "darwin" else 1024 * peak)
"""


def _learning_loop(name: str, options: dict[str, Any], recipe: str, threads: int) -> Loop:
    """A new run with the recipe's own settings, without its measurements and files."""
    with tempfile.TemporaryDirectory() as folder:
        request = Request(game=name, options=options, recipe=recipe, steps=10**12)
        learner = Trainer(request.create(Path(folder)), threads=threads).learner
    while True:
        before = learner.steps
        learner.learn(before + 1, Logger(None, []), lambda: None)
        yield learner.steps - before


def _peak_bytes(game: Game, options: dict[str, Any]) -> int | None:
    """Of a new process that trains for a while. None where the system will not say."""
    with tempfile.TemporaryDirectory() as folder:
        request = [game.name, internals(game).listing.location, options, _MEMORY_STEPS, folder]
        command = [sys.executable, "-c", _PEAK, json.dumps(request)]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        child = subprocess.run(command, env=environment, capture_output=True, text=True)
    return None if child.returncode else int(child.stdout.split()[-1])


def training_speed(game: Game, options: dict[str, Any], seconds: float) -> dict[str, Any]:
    """By the wall clock. Both learners get two threads."""
    threads, clock = torch.get_num_threads(), time.perf_counter
    options = {name: value for name, value in options.items() if name != "observation"}
    alone, zero, stock = (
        _learning_loop(game.name, options, *each)
        for each in [("zero", 1), ("zero", 2), ("flat", 2)]
    )
    try:
        return {
            "steps_per_second": rate(zero, _LONGER * seconds, clock),
            "second_core_ratio": ratio(zero, alone, _LONGER * seconds, clock),
            "training_ratio": ratio(zero, stock, _LONGER * seconds, clock),
            "training_bytes": _peak_bytes(game, options),
        }
    finally:
        torch.set_num_threads(threads)
