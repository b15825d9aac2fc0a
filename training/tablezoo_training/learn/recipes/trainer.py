"""Train a run: imitate the script, then MaskablePPO, measuring and saving at every interval."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger, configure
from torch import Tensor

from tablezoo import Game
from tablezoo.engine.compiler.primitives import mix
from tablezoo.engine.runtime.internals import internals
from tablezoo.play.learner_batch import LearnerBatch
from tablezoo.policies.bots import network_bot
from tablezoo.policies.checkpoint import save_checkpoint
from tablezoo.policies.names import Entrant

from ...arena import evaluate
from .curve import save_curve
from .imitation import imitate
from .model import DivergedError, ShortlistPolicy
from .run_folder import Point, RunFolder, are_finite
from .self_play import Pool
from .settings import Settings
from .shortlist_env import ShortlistVecEnv

# Far from any seed that a person would type, so checkpoints are never chosen on reported deals.
SELECTION_SEED = 0x5E1EC7_0000_0000


def variants(
    game: Game, settings: Settings, others: str | None = None, seat: int | str | None = None
) -> list[tuple[Game, int]]:
    """The games to train on, each with its number of rows: what fits of the settings' mix."""
    if any(name in internals(game).given for entry in settings.mix for name in entry):
        return [(game, settings.n_envs)]
    seats_needed = max(2 if others else 1, seat + 1 if isinstance(seat, int) else 1)
    fitting: dict[str, Game] = {}
    for entry in settings.mix:
        try:
            variant = game.with_options(**entry)
        except ValueError:
            # The user's own options may rule an entry out, as named saints fix the players.
            if not internals(game).given and not internals(game).own_cards:
                raise
        else:
            if variant.players >= seats_needed:
                fitting[repr(entry)] = variant
    turns = [repr(entry) for entry in settings.mix if repr(entry) in fitting]
    rows = Counter(islice(cycle(turns), settings.n_envs))
    return [(fitting[key], count) for key, count in rows.items()] or [(game, settings.n_envs)]


def check_device(name: str) -> None:
    try:
        if name != "auto":
            torch.zeros(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).splitlines()[0][:200]
        raise ValueError(f"torch cannot use the device {name!r} ({cause}). Try cpu.") from None


class _EachRollout(BaseCallback):
    def __init__(self, action: Callable[[], None]) -> None:
        super().__init__()
        self._action = action

    def _on_step(self) -> bool:
        return True

    def _on_rollout_end(self) -> None:
        self._action()


class Trainer:
    """Picks a run up from its folder, wherever it stands."""

    def __init__(self, folder: RunFolder, device: str = "cpu", threads: int = 1) -> None:
        self.folder = folder
        self.plan = plan = folder.read_plan()
        self.settings = settings = plan.settings
        self.game = folder.load_game(plan)
        self.variants = variants(self.game, settings, plan.others, plan.seat)
        self.total_steps = settings.interval_ends()[-1]
        self.history: list[Point] = []
        self.pool = Pool(self.game, settings)
        self._self_play = plan.others is None and not self.game.cooperative
        self._threads = threads
        torch.set_num_threads(threads)

        shaped = settings.shaped and plan.options.get("reward", "shaped") == "shaped"
        reward = {"reward": "shaped", "shaping_gamma": settings.gamma} if shaped else {}
        # The user's own options come before the settings.
        reward = {name: value for name, value in reward.items() if name not in plan.options}
        batches = [
            LearnerBatch(
                game.with_options(**reward), rows, plan.others, plan.seat,
                threads=threads, observe=False, bootstraps=False, on_illegal="raise",
            )
            for game, rows in self.variants
        ]  # fmt: skip
        self.env = ShortlistVecEnv(batches, settings.shortlist, plan.seed)
        sizes = {"summary_size": self.env.summary_size, "feature_size": self.env.feature_size}
        passed_on = {"n_steps", "batch_size", "n_epochs", "gamma", "gae_lambda", "clip_range"}
        self._remaining = 1.0
        self.model = MaskablePPO(
            ShortlistPolicy,
            self.env,
            learning_rate=lambda _: settings.learning_rate * self._remaining,
            vf_coef=settings.vf_coef,
            policy_kwargs={"settings": settings, **sizes},
            seed=mix(plan.seed, 0) % 2**32,
            device=device,
            **settings.model_dump(include=passed_on),
        )
        assert isinstance(self.model.policy, ShortlistPolicy)
        self.policy = self.model.policy
        if saved := folder.read_trainer():
            self._restore(*saved)
            folder.check_best()

    def train(self, on_progress: Callable[[int, Point | None], None] = lambda *_: None) -> None:
        try:
            self._train(on_progress)
        except DivergedError:
            kept = (
                f"its files from step {self.history[-1].steps:,}" if self.history else "no weights"
            )
            raise ValueError(
                f"training diverged, so it has stopped. {self.folder.path} keeps {kept}. "
                "Start a new run with a lower learning_rate, or other settings nearer the defaults."
            ) from None

    def _train(self, on_progress: Callable[[int, Point | None], None]) -> None:
        model, started = self.model, time.monotonic()
        earlier_seconds = self.history[-1].seconds if self.history else 0.0
        scripted = self._measure("scripted")[0]

        def finish_interval() -> None:
            weights = self.policy.export()
            if not are_finite(self._tensors() | {k: torch.tensor(w) for k, w in weights.items()}):
                raise DivergedError
            bot = network_bot(weights, self.settings.shortlist)
            win_rate, mean_return = self._measure(Entrant("network", self.game, bot))
            seconds = round(earlier_seconds + time.monotonic() - started, 1)
            steps = model.num_timesteps
            point = Point(steps=steps, seconds=seconds, win_rate=win_rate, mean_return=mean_return)
            self._save(point, weights)
            self.folder.save_progress(self.history)
            save_curve(self.folder.curve, self.game.name, self.history, scripted)
            model.logger.record("selection/win_rate", win_rate)
            model.logger.dump(steps)
            on_progress(steps, point)

        def after_rollout() -> None:
            # The schedules follow the run's own step count, whatever SB3 was last asked for.
            self._remaining = 1 - (model.num_timesteps - self.settings.rollout) / self.total_steps
            model.ent_coef = self.settings.ent_coef * self._remaining
            self.policy.pull = self._remaining
            on_progress(model.num_timesteps, None)

        if not self.history:
            model.set_logger(Logger(None, []))
            imitate(model, self.env, self.settings)
        model.set_logger(configure(str(self.folder.tensorboard), ["tensorboard"]))
        try:
            if not self.history:
                finish_interval()
            for end in self.settings.interval_ends():
                if end > model.num_timesteps:
                    if self._self_play:
                        self.env.set_others(self.pool.others())
                    steps, callback = end - model.num_timesteps, _EachRollout(after_rollout)
                    model.learn(steps, callback, reset_num_timesteps=False)
                    finish_interval()
        finally:
            model.logger.close()

    def seating(self) -> dict[str, Any]:
        """How `evaluate` should seat a policy to test what this run trains."""
        others = self.plan.others
        role = "partners" if self.game.cooperative else "against"
        return {"seat": self.plan.seat, **({role: others} if others else {})}

    def _measure(self, policy: Any) -> tuple[float, float]:
        """Win rate and mean return on the selection deals, over the variants as they are mixed."""
        common = {"seed": SELECTION_SEED, "workers": 1, **self.seating()}
        per_row = self.settings.selection_games / self.env.num_envs
        results = [
            evaluate(game, policy, games=max(1, round(per_row * rows)), **common)
            for game, rows in self.variants
        ]
        figures = [(result.win_rate, result.mean_return) for result in results]
        win_rate, mean_return = np.average(figures, 0, [rows for _, rows in self.variants])
        return round(float(win_rate), 4), round(float(mean_return), 4)

    def _save(self, point: Point, weights: Any) -> None:
        training = {
            **self.plan.model_dump(mode="json", include={"command", "seed", "settings"}),
            **point.model_dump(include={"steps", "win_rate"}),
        }
        best = all(point.mean_return >= earlier.mean_return for earlier in self.history)
        games = [game for game, _ in self.variants]
        for path in [self.folder.last, *([self.folder.best] if best else [])]:
            save_checkpoint(path, games, weights, self.settings.shortlist, training)
        self.history.append(point)
        if self._self_play:
            self.pool.add(weights)
        self.folder.save_trainer(self._tensors(), self.history)

    def _tensors(self) -> dict[str, Tensor]:
        moments = self.policy.optimizer.state_dict()["state"]
        groups = {
            "network": self.policy.state_dict(),
            "optimiser": {f"{i}.{k}": v for i, state in moments.items() for k, v in state.items()},
            "pool": self.pool.tensors(),
        }
        return {f"{group}/{k}": v for group, named in groups.items() for k, v in named.items()}

    def _restore(self, tensors: dict[str, Tensor], history: list[Point]) -> None:
        groups: dict[str, dict[str, Tensor]] = {"network": {}, "optimiser": {}, "pool": {}}
        optimiser = self.policy.optimizer.state_dict()
        try:
            for name, tensor in tensors.items():
                group, _, key = name.partition("/")
                groups[group][key] = tensor
            for key, tensor in groups["optimiser"].items():
                index, _, moment = key.partition(".")
                optimiser["state"].setdefault(int(index), {})[moment] = tensor
            self.policy.load_state_dict(groups["network"])
            self.policy.optimizer.load_state_dict(optimiser)
            self.pool.restore(groups["pool"], like=self.policy.export())
            self.model.num_timesteps = history[-1].steps
        except (RuntimeError, ValueError, LookupError):
            raise ValueError(
                f"the saved trainer in {self.folder.path} does not fit its run.json. "
                "Undo any edit to that file, or start a new run."
            ) from None
        self.history = history
        # Fresh deals and samples: the first interval's would otherwise come again.
        self.model.set_random_seed(mix(self.plan.seed, history[-1].steps + 1) % 2**32)
