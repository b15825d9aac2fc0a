"""Train MaskablePPO from nothing, as docs/learning.md says, and measure it along the way.

python tools/learning_curve.py holy_roller --seed 1 --threads 2
"""

import json
import platform
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback

import tablezoo
from tablezoo.engine.support.files import replacing, write_atomically
from tablezoo_training import ActionPolicy, evaluate, make_vec_env, ppo_settings
from tablezoo_training.cli import _shared as flags
from tablezoo_training.learn.ppo import tuned

# Training never meets a deal of `evaluate`, whatever the seeds. The curve decides when to stop,
# so the last measurement is on other deals again.
CURVE_SEED, CONFIRMATION_SEED = 1001, 2002
HEADING = "      steps    CPU s   wall s  peak MB   return  entropy     wins  (95% interval)"

Figures = dict[str, Any]


def peak_megabytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6)


def clocks() -> Any:
    return np.array([time.process_time(), time.monotonic()])


def percent(figures: Figures) -> str:
    low, high = figures["win_rate_interval"]
    return f"{figures['win_rate']:6.1%}  ({low:.1%} to {high:.1%})"


class Curve(BaseCallback):
    """Measures the model every so many steps. The clocks stop while it does."""

    def __init__(
        self,
        measure: Callable[[Any], Figures],
        every: int,
        stop_at: float | None,
        say: Callable[[str], None],
    ) -> None:
        super().__init__()
        self.points: list[Figures] = []
        self._measure, self._every, self._stop_at, self._say = measure, every, stop_at, say
        self._going = True

    def _on_training_start(self) -> None:
        self._started = clocks()

    def _on_rollout_start(self) -> None:
        if self.model.num_timesteps >= self._every * (len(self.points) + 1):
            self._add_point()

    def _on_step(self) -> bool:
        return self._going

    def _on_training_end(self) -> None:
        if self._going:
            self._add_point()

    def _add_point(self) -> None:
        paused = clocks()
        cpu, wall = (paused - self._started).round(1).tolist()
        episodes = [episode["r"] for episode in self.model.ep_info_buffer]
        point = {
            "steps": self.model.num_timesteps,
            "cpu_seconds": cpu,
            "wall_seconds": wall,
            "training_return": float(np.mean(episodes)) if episodes else 0.0,
            "entropy": -float(self.logger.name_to_value["train/entropy_loss"]),
            **self._measure(self.model),
            "peak_megabytes": peak_megabytes(),
        }
        self.points.append(point)
        self._say(
            f"{point['steps']:11,} {cpu:8.0f} {wall:8.0f} {point['peak_megabytes']:8} "
            f"{point['training_return']:8.2f} {point['entropy']:8.2f}   {percent(point)}"
        )
        self._going = self._stop_at is None or point["win_rate_interval"][0] < self._stop_at
        self._started += clocks() - paused


def learning_curve(
    name: str,
    options: Figures,
    changes: Figures,
    *,
    seed: int,
    steps: int | None,
    threads: int,
    device: str,
    points: int,
    games: int,
    confirm: int,
    until_script: bool,
    say: Callable[[str], None],
) -> tuple[MaskablePPO, Figures]:
    torch.set_num_threads(threads)
    game = tablezoo.load(name, **options)
    steps = steps or tuned(game)["steps"]
    for_env = {key: changes[key] for key in ("n_envs", "others") if key in changes}
    for_ppo = {key: value for key, value in changes.items() if key not in for_env}
    training = {"observation": "actions", "reward": "score", **options, **for_env}
    env = make_vec_env(name, threads=threads, **training)
    settings = ppo_settings(name, seed=seed, device=device, **for_ppo)
    model = MaskablePPO(ActionPolicy, env, **settings)

    def measure(policy: Any, games: int = games, seed: int = CURVE_SEED) -> Figures:
        result = evaluate(game, policy, games=games, seed=seed, workers=1).to_dict()
        return {key: result[key] for key in ("games", "win_rate", "win_rate_interval")}

    script = measure("scripted")
    say(f"{game!r}, seed {seed}. On the same {games:,} games the script wins {percent(script)}.")
    say(HEADING)
    curve = Curve(measure, -(-steps // points), script["win_rate"] if until_script else None, say)
    model.learn(steps, curve)
    reached = [point for point in curve.points if point["win_rate"] >= script["win_rate"]]
    result = {
        "game": game.name,
        "options": options,
        "seed": seed,
        "settings": {**tuned(game), "steps": steps, "n_envs": env.num_envs, **changes},
        "threads": threads,
        "device": str(model.device),
        "machine": f"{platform.platform()}, torch {torch.__version__}",
        "script": script,
        "curve": curve.points,
        "first_at_script": reached[0] if reached else None,
    }
    if confirm:
        both = {"model": model, "script": "scripted"}
        found = {key: measure(policy, confirm, CONFIRMATION_SEED) for key, policy in both.items()}
        result["confirmation"] = found
        for key, figures in found.items():
            say(f"On {confirm:,} other games the {key:6} wins {percent(figures)}.")
    return model, result


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("name", metavar="GAME")
@click.option("--seed", default=1, type=click.IntRange(0, 2**32 - 1))
@click.option("--steps", type=click.IntRange(1), help="By default, those tuned for the game.")
@click.option("--threads", default=1, type=click.IntRange(1))
@click.option("--device", default="cpu")
@click.option("--points", default=10, type=click.IntRange(1), help="How often to measure.")
@click.option("--games", default=1000, type=click.IntRange(1), help="For each point.")
@click.option("--confirm", default=4000, type=click.IntRange(0), help="Games at the end, or 0.")
@click.option("--until-script", is_flag=True, help="Stop once the whole interval is above it.")
@click.option(
    "--set", "changes", multiple=True, metavar="NAME=VALUE",
    callback=lambda context, parameter, pairs: flags.parse_options(pairs),
    help="A change to ppo_settings, or the environment's n_envs or others.",
)  # fmt: skip
@flags.game_options
@flags.json_flag
@click.option("--out", type=click.Path(path_type=Path), help="Write the result here, as JSON.")
@click.option("--save", type=click.Path(path_type=Path), help="Write the model here, as a zip.")
@flags.force_flag
def main(as_json: bool, out: Path | None, save: Path | None, force: bool, **run: Any) -> None:
    try:
        for path in filter(None, (out, save)):
            flags.refuse_to_overwrite(path, force)
        model, result = learning_curve(**run, say=lambda line: click.echo(line, err=as_json))
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    if out:
        write_atomically(out, json.dumps(result, indent=2) + "\n")
    if save:
        with replacing(save) as draft, open(draft, "wb") as file:
            model.save(file, exclude=["_last_obs"])
    if as_json:
        flags.print_json(result)


if __name__ == "__main__":
    main()
