"""What a game costs apart from its steps: time to start, memory, and a share of PPO's time."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tablezoo_training
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals

from .loops import BATCH_SIZE, SB3_SIZE

_START = """
import json, sys, time
import tablezoo
name, location, options = json.loads(sys.argv[1])
tablezoo.register(name, location)
env = tablezoo.env(name, **options)
env.reset(seed=0)
env.step(env.last()[0]["action_mask"].argmax())
print(time.process_time())
"""

PPO_SETTINGS: dict[str, Any] = {"n_steps": 32, "batch_size": 2048, "n_epochs": 4}
PPO_LAYERS = [256, 256]


def start_seconds(game: Game, options: dict[str, Any], *, compiled: bool) -> float:
    """CPU time of a new Python process up to its first step, with or without code on disk."""
    request = json.dumps([game.name, internals(game).listing.location, options])
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    with tempfile.TemporaryDirectory() as empty:
        if not compiled:
            environment["TABLEZOO_CACHE"] = empty
        command = [sys.executable, "-c", _START, request]
        child = subprocess.run(command, env=environment, capture_output=True, text=True)
    if child.returncode:
        raise ValueError(f"{game.name} does not start in a new process:\n{child.stderr.strip()}")
    return float(child.stdout.split()[-1])


def _resident_bytes() -> int | None:
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        pass
    try:
        return 1024 * int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())]))
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None


def memory_growth(game: Game, steps: int) -> int | None:
    """Bytes that the process gains over `steps` of a batch. None if the system will not say."""
    batch = game.batch(BATCH_SIZE)
    # The system hands out a buffer's pages only as they are written, which is not growth.
    batch.final_observations[:] = 0
    batch.step(batch.actions("random"))
    before = _resident_bytes()
    for _ in range(-(-steps // BATCH_SIZE)):
        batch.step(batch.actions("random"))
    after = _resident_bytes()
    return None if before is None or after is None else after - before


def ppo_share(name: str, options: dict[str, Any], rollouts: int = 3) -> dict[str, float]:
    """MaskablePPO's steps per second, and the part of its CPU time that the environment takes."""
    envs = tablezoo_training.make_vec_env(name, SB3_SIZE, seed=0, **options)
    in_env = 0.0

    def timed(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            nonlocal in_env
            start = time.process_time()
            result = method(*args, **kwargs)
            in_env += time.process_time() - start
            return result

        return call

    for method in ("step", "env_method"):
        setattr(envs, method, timed(getattr(envs, method)))
    # Only this measurement needs the train extra.
    import torch
    from sb3_contrib import MaskablePPO

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        network = {"net_arch": PPO_LAYERS}
        model = MaskablePPO(
            "MlpPolicy", envs, policy_kwargs=network, device="cpu", seed=0, **PPO_SETTINGS
        )
        rollout = SB3_SIZE * PPO_SETTINGS["n_steps"]
        model.learn(rollout)
        in_env, start = 0.0, time.process_time()
        model.learn(rollouts * rollout, reset_num_timesteps=False)
        total = time.process_time() - start
    finally:
        torch.set_num_threads(threads)
    return {"steps_per_second": rollouts * rollout / total, "environment_share": in_env / total}
