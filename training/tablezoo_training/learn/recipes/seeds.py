"""Train one request with several seeds, a process for each, here or on a Ray cluster."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tablezoo.engine import registry
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.support.files import write_atomically

from ...arena.run.executors import executor
from ...arena.run.machine import core_count
from .request import Request
from .run_folder import RunFolder, unused_path
from .trainer import Trainer

Files = dict[str, bytes]


def _files_of(path: Path) -> Files:
    found = [file for file in path.rglob("*") if file.is_file() and file.name[0] != "."]
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in found}


def _write(path: Path, files: Files) -> None:
    # Last, because the trainer's file says how far the run has come.
    for name in sorted(files, key=lambda name: name.startswith("trainer")):
        write_atomically(path / name, files[name])


@dataclass(frozen=True)
class _Worker:
    listing: registry.Listing
    device: str
    threads: int
    games: int

    def _train(self, path: Path) -> dict[str, Any]:
        registry.add(self.listing)
        trainer = Trainer(RunFolder(path), self.device, self.threads)
        trainer.train()
        return trainer.compare(self.games)

    def __call__(self, run: Path | Files) -> tuple[dict[str, Any], Files]:
        """A node of a cluster may not see this machine's disk, so there a run travels whole."""
        if isinstance(run, Path):
            return self._train(run), {}
        with tempfile.TemporaryDirectory() as folder:
            _write(Path(folder), run)
            return self._train(Path(folder)), _files_of(Path(folder))


def seed_folders(
    request: Request, seeds: Sequence[int], path: Path | None, resume: bool
) -> list[RunFolder]:
    """PATH/seed-N for each. On resuming, a seed that has no folder yet is begun."""
    if resume and path is not None:
        paths = {seed: path / f"seed-{seed}" for seed in seeds}
        kept = {s: replace(request, seed=s).reopen(p) for s, p in paths.items() if p.exists()}
    else:
        kept = {}
    if len(kept) < len(seeds):
        game, plan = request.checked()
        path = path if resume and path else unused_path(path, game)
        for seed in seeds:
            if seed not in kept:
                kept[seed] = RunFolder.create(path / f"seed-{seed}", game, **plan | {"seed": seed})
    return [kept[seed] for seed in seeds]


def seeds_in(path: Path) -> list[int]:
    names = [folder.name.removeprefix("seed-") for folder in path.glob("seed-*")]
    return sorted(int(name) for name in names if name.isdecimal())


def train_seeds(
    folders: Sequence[RunFolder],
    *,
    device: str,
    threads: int | None,
    games: int,
    workers: int | None,
    ray: str | None,
) -> Iterator[dict[str, Any]]:
    """Each run's closing comparison, in order. A run takes one thread unless it is given more."""
    threads = threads or 1
    if ray is None:
        workers = min(workers or max(core_count() // threads, 1), len(folders))
    listing = internals(folders[0].load_game(folders[0].read_plan())).listing
    worker = _Worker(listing, device, threads, games)
    runs = (folder.path if ray is None else _files_of(folder.path) for folder in folders)
    with closing(executor(workers, ray).map(lambda: worker, runs)) as results:
        for folder, (report, files) in zip(folders, results, strict=True):
            _write(folder.path, files)
            yield folder.save_result(report | {"run": str(folder.path)})
