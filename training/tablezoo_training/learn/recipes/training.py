"""`train`: what `tablezoo train` does, from Python."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tablezoo.engine.support.arguments import switch, whole_number

from .request import Request
from .run_folder import Point
from .trainer import Trainer, check_device

__all__ = ["train"]


@dataclass(frozen=True)
class Run:
    """What `train` returns. It is a path too, so it goes wherever a policy does."""

    path: Path
    history: list[Point]
    finished: bool
    """False if the callback stopped it."""

    def __fspath__(self) -> str:
        return os.fspath(self.path)


class _StoppedError(Exception):
    pass


def train(
    game: str,
    /,
    recipe: str | None = None,
    *,
    steps: int | None = None,
    seed: int | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    others: str | os.PathLike[str] | None = None,
    seat: int | str | None = None,
    settings: Mapping[str, Any] | None = None,
    settings_file: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    device: str = "cpu",
    callback: Callable[[Point], bool | None] | None = None,
    **options: Any,
) -> Run:
    """Train a policy into a run folder, with the recipe "guided" (the default), "zero" or "flat".

    `callback(point)` is called once each interval is measured and saved. A point has `steps`,
    `seconds`, `cpu_seconds`, `win_rate`, `mean_return` and `scripted_win_rate`. The run stops if
    the callback returns False or raises, and `resume=True` carries the run in `out` on. Other
    keywords are the game's options.
    """
    if not isinstance(game, str):
        raise ValueError(f'name the game, as in train("roil", players=3), not {game!r:.80}')
    if not (callback is None or callable(callback)):
        raise ValueError(f"callback takes a function of one point, not {callback!r:.80}")
    if not isinstance(others, str | os.PathLike | None):
        raise ValueError(
            f"a run stores `others`, so give a name, a path or module:factory, not {others!r:.80}"
        )
    if not isinstance(settings, Mapping | None):
        raise ValueError("settings is a dict, such as {'n_envs': 64}. A file is settings_file.")
    if switch(resume, "resume") and out is None:
        raise ValueError("say which run to carry on: give its folder as `out`")
    request = Request(
        game=game,
        options=options,
        recipe=recipe,
        steps=None if steps is None else whole_number(steps, "steps"),
        seed=None if seed is None else whole_number(seed, "seed", 0),
        others=None if others is None else os.fspath(others),
        seat=seat,
        settings_file=None if settings_file is None else Path(settings_file),
        overrides=dict(settings or {}),
        command="tablezoo_training.train",
    )
    threads = None if threads is None else whole_number(threads, "threads")
    check_device(device, recipe)
    path = None if out is None else Path(out)
    folder = request.reopen(path) if resume and path else request.create(path)
    trainer = Trainer(folder, device, threads)

    def tell(steps: int, point: Point | None) -> None:
        answer = callback(point.model_copy()) if point and callback else None
        # Not `is False`, since NumPy's comparisons give a False of their own.
        if answer is not None and not answer:
            raise _StoppedError

    with suppress(_StoppedError):
        trainer.train(tell)
    return Run(folder.path, trainer.history, trainer.history[-1].steps >= trainer.total_steps)
