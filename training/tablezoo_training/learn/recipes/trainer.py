"""Train a run with its recipe's learner, measuring and saving at every interval."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from filelock import FileLock, Timeout
from stable_baselines3.common.logger import configure

from tablezoo.policies.checkpoint import save_checkpoint
from tablezoo.policies.names import from_weights
from tablezoo.policies.network import Weights

from ...arena import evaluate
from ...arena.run.machine import core_count
from .curve import Line, Panel, save_curves
from .flat.learner import FlatLearner
from .guided.learner import GuidedLearner
from .learner import DivergedError, Learner, Setup
from .mixes import variants
from .run_folder import Point, RunFolder, are_finite
from .zero.learner import ZeroLearner

# Far from any seed that a person would type, so checkpoints are never chosen on reported deals.
SELECTION_SEED = 0x5E1EC7_0000_0000
_REPORT_SEED = 7

_LEARNERS: dict[str, Callable[[Setup], Learner]] = {
    "guided": GuidedLearner,
    "zero": ZeroLearner,
    "flat": FlatLearner,
}
# The selection games are dealt to the variants in so many lots.
_LOTS = 60
_MOST_THREADS_UNASKED = 4


def check_device(name: str, recipe: str | None) -> None:
    if recipe == "zero" and name not in ("cpu", "auto"):
        raise ValueError("the recipe zero is compiled for the CPU. Leave the device out.")
    try:
        if name != "auto":
            torch.zeros(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).splitlines()[0][:200]
        raise ValueError(f"torch cannot use the device {name!r} ({cause}). Try cpu.") from None


class Trainer:
    """Picks a run up from its folder, wherever it stands."""

    def __init__(self, folder: RunFolder, device: str = "cpu", threads: int | None = 1) -> None:
        self.folder = folder
        self.plan = plan = folder.read_plan()
        self.settings = plan.settings
        check_device(device, plan.recipe)
        threads = min(threads or _MOST_THREADS_UNASKED, core_count())
        self.game = folder.load_game(plan)
        self.variants = variants(self.game, plan.settings, plan.others, plan.seat)
        setup = Setup(plan, self.game, self.variants, device, threads)
        self.total_steps = setup.total_steps
        self.history: list[Point] = []
        self.learner = _LEARNERS[plan.recipe](setup)
        if saved := folder.read_trainer():
            tensors, self.history = saved
            try:
                self.learner.restore(tensors, self.history[-1].steps)
            except (RuntimeError, ValueError, LookupError):
                raise ValueError(
                    f"the saved trainer in {folder.path} does not fit its run.json. "
                    "Undo any edit to that file, or start a new run."
                ) from None
            folder.check_best()

    def train(self, on_progress: Callable[[int, Point | None], None] = lambda *_: None) -> None:
        """`on_progress` hears of every rollout, and of every interval once that is saved."""
        try:
            with FileLock(self.folder.lock, timeout=0):
                self._train(on_progress)
        except Timeout:
            raise ValueError(
                f"another process is training {self.folder.path}. Let it finish first."
            ) from None
        except DivergedError:
            kept = (
                f"its files from step {self.history[-1].steps:,}" if self.history else "no weights"
            )
            raise ValueError(
                f"training diverged, so it has stopped. {self.folder.path} keeps {kept}. "
                "Start a new run with a lower learning_rate, or other settings nearer the defaults."
            ) from None

    def _train(self, on_progress: Callable[[int, Point | None], None]) -> None:
        learner, earlier = self.learner, self.history[-1] if self.history else None
        started = time.monotonic() - (earlier.seconds if earlier else 0)
        cpu_started = time.process_time() - ((earlier and earlier.cpu_seconds) or 0)
        scripted = self._measure("scripted")[0]
        logger = configure(str(self.folder.tensorboard), ["tensorboard"])

        def finish_interval() -> None:
            weights, recipe = learner.weights(), self.plan.recipe
            if not are_finite(learner.tensors() | {k: torch.tensor(w) for k, w in weights.items()}):
                raise DivergedError
            entrant = from_weights("network", self.game, recipe, weights, learner.shortlist)
            win_rate, mean_return = self._measure(entrant)
            point = Point(
                steps=learner.steps,
                seconds=round(time.monotonic() - started, 1),
                win_rate=win_rate,
                mean_return=mean_return,
                cpu_seconds=round(time.process_time() - cpu_started, 1),
                scripted_win_rate=scripted,
            )
            self._save(point, weights)
            self.folder.save_progress(self.history)
            line = Line([p.steps for p in self.history], [p.win_rate for p in self.history])
            save_curves(self.folder.curve, [Panel(self.game.name, {recipe: line}, scripted)])
            logger.record("selection/win_rate", win_rate)
            logger.dump(learner.steps)
            on_progress(learner.steps, point)

        try:
            if not self.history:
                learner.begin()
                finish_interval()
            for end in self.settings.interval_ends():
                if end > learner.steps:
                    learner.learn(end, logger, lambda: on_progress(learner.steps, None))
                    finish_interval()
        finally:
            logger.close()

    def seating(self) -> dict[str, Any]:
        """How `evaluate` should seat a policy to test what this run trains."""
        others = self.plan.others
        role = "partners" if self.game.cooperative else "against"
        return {"seat": self.plan.seat, **({role: others} if others else {})}

    def compare(self, games: int) -> dict[str, Any]:
        """The best checkpoint beside the baselines, on other deals. It is kept as result.json."""
        policies = {"trained": str(self.folder.best), "scripted": "scripted", "random": "random"}
        common = {"games": games, "seed": _REPORT_SEED, "workers": 1, **self.seating()}
        report: dict[str, Any] = {"run": str(self.folder.path), "steps": self.total_steps}
        for name, policy in policies.items():
            report[name] = evaluate(self.variants[0].game, policy, **common).to_dict()
        return self.folder.save_result(report)

    def _measure(self, policy: Any) -> tuple[float, float]:
        """Win rate and mean return on the selection deals, over the variants as they are mixed."""
        totals = np.cumsum([variant.share for variant in self.variants])
        lots = Counter(np.searchsorted(totals, (np.arange(_LOTS) + 0.5) / _LOTS).tolist())
        common = {"seed": SELECTION_SEED, "workers": 1, **self.seating()}
        per_lot = self.settings.selection_games / _LOTS
        results = [
            evaluate(self.variants[n].game, policy, games=max(1, round(per_lot * count)), **common)
            for n, count in lots.items()
        ]
        figures = [(result.win_rate, result.mean_return) for result in results]
        win_rate, mean_return = np.average(figures, 0, list(lots.values()))
        return round(float(win_rate), 4), round(float(mean_return), 4)

    def _save(self, point: Point, weights: Weights) -> None:
        training = {
            **self.plan.model_dump(mode="json", include={"command", "seed", "settings"}),
            **point.model_dump(include={"steps", "win_rate", "cpu_seconds"}),
        }
        best = all(point.mean_return >= earlier.mean_return for earlier in self.history)
        games, learner = [variant.game for variant in self.variants], self.learner
        kind = self.plan.recipe, learner.progress_weight
        for path in [self.folder.last, *([self.folder.best] if best else [])]:
            save_checkpoint(path, games, weights, learner.shortlist, training, *kind)
        self.history.append(point)
        self.learner.end_interval(weights)
        self.folder.save_trainer(self.learner.tensors(), self.history)
