"""A training run's folder. Every file in it is replaced whole, and none holds code."""

from __future__ import annotations

import csv
import hashlib
import io
import json
import platform
import warnings
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from pydantic import BaseModel, SerializeAsAny, ValidationError, ValidationInfo, field_validator
from safetensors import SafetensorError
from torch import Tensor

import tablezoo
from tablezoo import Game
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.support.files import read_limited, write_atomically
from tablezoo.policies.checkpoint import RUN_CHECKPOINT, SUFFIX, metadata, read_checkpoint

from .settings import RECIPES, Settings

# Format 1 names no recipe, and is that of `guided`.
FORMAT = 2
_RESULT_FORMAT = 1
# Format 1 had no checksum.
TRAINER_FORMAT = 2
_LIBRARIES = ("tablezoo", "numba", "numpy", "torch", "stable-baselines3", "sb3-contrib")


class Plan(BaseModel):
    """run.json: all that is needed to make the run again, or to carry it on."""

    format: int = FORMAT
    recipe: str = "guided"
    command: str
    game: dict[str, Any]
    options: dict[str, Any]
    own_cards: bool
    others: str | None
    seat: int | str | None
    seed: int
    settings: SerializeAsAny[Settings]
    versions: dict[str, str]

    @field_validator("settings", mode="before")
    @classmethod
    def _of_the_recipe(cls, settings: Any, info: ValidationInfo) -> Settings:
        return RECIPES[info.data["recipe"]].model_validate(settings)


class Point(BaseModel):
    """One interval's row of progress.csv. The times count from the start of the run."""

    steps: int
    seconds: float
    win_rate: float
    mean_return: float
    cpu_seconds: float | None = None
    """Of all threads together. Release 1 recorded neither this nor the next."""
    scripted_win_rate: float | None = None


def are_finite(tensors: dict[str, Tensor]) -> bool:
    return all(tensor.isfinite().all() for tensor in tensors.values())


def _checksum(tensors: dict[str, Tensor], history: str) -> str:
    digest = hashlib.sha256(history.encode())
    for name, tensor in sorted(tensors.items()):
        digest.update(f"{name} {tensor.dtype} {list(tensor.shape)}".encode())
        digest.update(tensor.contiguous().view(-1).view(torch.uint8).numpy().tobytes())
    return digest.hexdigest()


def unused_path(path: Path | None, game: Game) -> Path:
    """A new or empty folder; by default the next free runs/GAME-N."""
    free = (Path("runs", f"{game.name}-{number}") for number in count(1))
    path = path or next(candidate for candidate in free if not candidate.exists())
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise ValueError(
            f"{path} already exists. Choose another --out, or carry that run on with "
            f"`tablezoo train --resume {path}`."
        )
    return path


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.best = path / RUN_CHECKPOINT
        self.last = path / f"last{SUFFIX}"
        self.curve = path / "curve.png"
        self.result = path / "result.json"
        self.tensorboard = path / "tensorboard"
        self.lock = path / ".lock"
        self.progress = path / "progress.csv"
        self._plan = path / "run.json"
        self._cards = path / "cards.toml"
        self._trainer = path / f"trainer{SUFFIX}"

    @classmethod
    def create(cls, path: Path | None, game: Game, **plan: Any) -> RunFolder:
        """Start a run."""
        folder = cls(unused_path(path, game))
        if internals(game).own_cards:
            write_atomically(folder._cards, internals(game).card_file.text)
        versions = {name: version(name) for name in _LIBRARIES}
        described = Plan(
            game=game.describe(),
            options=internals(game).given,
            own_cards=internals(game).own_cards,
            versions={"python": platform.python_version(), **versions},
            **plan,
        )
        write_atomically(folder._plan, described.model_dump_json(indent=2) + "\n")
        return folder

    def read_plan(self) -> Plan:
        if not self._plan.is_file():
            raise ValueError(f"{self.path} has no run.json. Give a folder that train has made.")
        try:
            fields = json.loads(read_limited(self._plan, 1_000_000, "run description"))
            if fields["format"] in (1, FORMAT):
                return Plan.model_validate(fields)
        except (ValidationError, json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
            raise ValueError(f"{self._plan} is damaged. Restore it, or start anew.") from None
        raise ValueError(f"{self._plan} has format {fields['format']!r}. Upgrade tablezoo.")

    def load_game(self, plan: Plan) -> Game:
        cards = self._cards if plan.own_cards else None
        game = tablezoo.load(plan.game["game"], cards=cards, **plan.options)
        for key in ("layout_hash", "cards_hash"):
            if game.describe()[key] != plan.game[key]:
                raise ValueError(
                    f"the {key.removesuffix('_hash')} of {game.name} changed after {self.path} "
                    "began, so it cannot carry on. Undo the change, or start a new run."
                )
        return game

    def save_trainer(self, tensors: dict[str, Tensor], history: list[Point]) -> None:
        """One file, so that weights, optimiser, pool and step count can never disagree."""
        points = json.dumps([point.model_dump() for point in history])
        on_cpu = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
        checksum = _checksum(on_cpu, points)
        header = {"format": str(TRAINER_FORMAT), "history": points, "checksum": checksum}
        write_atomically(self._trainer, safetensors.torch.save(on_cpu, header))

    def read_trainer(self) -> tuple[dict[str, Tensor], list[Point]] | None:
        """None if the run stopped before its first save."""
        if not self._trainer.exists():
            return None
        damaged = ValueError(f"{self._trainer} is damaged. Restore it, or start anew.")
        # Read, not mapped: Windows cannot replace a file while tensors are mapped onto it.
        content = read_limited(self._trainer, self._trainer.stat().st_size, "trainer")
        try:
            tensors, header = safetensors.torch.load(content), metadata(content)
            stored, points = int(header["format"]), header["history"]
            known = stored <= TRAINER_FORMAT
            history = [Point(**point) for point in json.loads(points)] if known else []
        except (SafetensorError, ValueError, KeyError, TypeError):
            raise damaged from None
        if not known:
            raise ValueError(f"{self._trainer} has format {stored}. Upgrade tablezoo.")
        unchecked = stored == 1 and "checksum" not in header
        if not (unchecked or header.get("checksum") == _checksum(tensors, points)):
            raise damaged
        if not are_finite(tensors):
            raise damaged
        if unchecked:
            message = f"{self._trainer} is older than its checksum, so damage to it may not show."
            warnings.warn(message, stacklevel=1)
        return tensors, history

    def check_best(self) -> None:
        """Before a run goes on: it would otherwise fail only in its closing comparison."""
        try:
            read_checkpoint(self.best)
        except ValueError:
            raise ValueError(
                f"{self.best} is damaged or missing. Restore it, or copy {self.last.name} to it."
            ) from None

    def save_progress(self, history: list[Point]) -> None:
        text = io.StringIO()
        writer = csv.DictWriter(text, list(Point.model_fields), lineterminator="\n")
        writer.writeheader()
        writer.writerows(point.model_dump() for point in history)
        write_atomically(self.progress, text.getvalue())

    def save_result(self, report: dict[str, Any]) -> dict[str, Any]:
        report = {"format": _RESULT_FORMAT, **report}
        write_atomically(self.result, json.dumps(report, indent=2) + "\n")
        return report
