"""What a recipe gives the trainer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from stable_baselines3.common.logger import Logger
from torch import Tensor

from tablezoo import Game
from tablezoo.engine.runtime.internals import internals
from tablezoo.policies.network import Weights

from .mixes import Variant
from .run_folder import Plan


class DivergedError(Exception):
    """The network's numbers are no longer finite."""


@dataclass(frozen=True)
class Setup:
    plan: Plan
    game: Game
    variants: list[Variant]
    device: str
    threads: int

    @property
    def total_steps(self) -> int:
        return self.plan.settings.interval_ends()[-1]

    def paying_score(self, observation: str) -> Game:
        """The game with `reward="score"`, if it has one and the user chose no other."""
        keep = "reward" in self.plan.options or not internals(self.game).spec.progress
        return self.game.with_options(
            observation=observation, **{} if keep else {"reward": "score"}
        )

    @property
    def mix(self) -> list[tuple[dict[str, object], float]]:
        return [(variant.options, variant.share) for variant in self.variants]


class Learner(ABC):
    shortlist: int | None = None
    """For its checkpoints, if it chooses among the script's favourite actions."""

    @property
    @abstractmethod
    def steps(self) -> int:
        """The decisions that it has learned from."""

    @property
    def progress_weight(self) -> float:
        """For its checkpoints, if they hold a critic: what that expects the progress to pay."""
        return 0.0

    def begin(self) -> None:  # noqa: B027
        """Before the first interval of a new run."""

    @abstractmethod
    def learn(self, until: int, logger: Logger, after_rollout: Callable[[], None]) -> None: ...

    @abstractmethod
    def weights(self) -> Weights:
        """What a checkpoint holds."""

    def end_interval(self, weights: Weights) -> None:  # noqa: B027
        """A chance to keep a snapshot as an opponent."""

    @abstractmethod
    def tensors(self) -> dict[str, Tensor]:
        """All that `restore` needs."""

    @abstractmethod
    def restore(self, tensors: dict[str, Tensor], steps: int) -> None:
        """Raises RuntimeError, ValueError or LookupError if they do not fit."""
