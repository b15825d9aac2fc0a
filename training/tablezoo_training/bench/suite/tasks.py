"""The benchmark's named tasks."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from tablezoo.engine.support.spelling import choices

BASELINES = ("random", "scripted", "search", "trained", "zero", "expert")


class Task(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    game: str
    options: dict[str, Any] = {}
    against: str | None = None
    partners: str | None = None
    seat: str | None = None
    split: str | None = None
    """Its games are shared out over the card sets of this split."""
    seed: int

    def setting(self) -> str:
        """Its options and company, in a few words."""
        words = [
            f"{name}={','.join(value) if isinstance(value, list) else value}"
            for name, value in self.options.items()
        ]
        words += [f"the {self.split} card sets"] if self.split else []
        words += [f"as {self.seat}"] if self.seat else []
        words += [f"against {self.against}"] if self.against else []
        words += [f"with {self.partners}"] if self.partners else []
        return "; ".join(words)


class Suite(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1]
    version: int
    games: int
    search_games: int
    expert_games: int
    tasks: list[Task]

    def select(self, patterns: Sequence[str]) -> list[Task]:
        """The tasks that match a name, a game or a wildcard. Without patterns, all of them."""

        def matches(task: Task, pattern: str) -> bool:
            return task.game == pattern or fnmatchcase(task.name, pattern)

        for pattern in patterns:
            if not any(matches(task, pattern) for task in self.tasks):
                names = [task.name for task in self.tasks]
                raise ValueError(f"no task matches {pattern!r}. {choices(pattern, names)}")
        return [t for t in self.tasks if not patterns or any(matches(t, p) for p in patterns)]


def load_suite() -> Suite:
    text = Path(__file__).with_name("tasks.toml").read_text(encoding="utf-8")
    return Suite.model_validate(tomllib.loads(text))
