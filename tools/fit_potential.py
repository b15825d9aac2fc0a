"""Fit the weights of a game's potential to the outcomes of seeded games.

python tools/fit_potential.py roil --games 4000 --out weights.toml
"""

import importlib
import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

import tablezoo
from tablezoo.engine.compiler.machine_code import Bytes, ByteTable, FloatTable, kernel
from tablezoo.engine.compiler.primitives import as_record
from tablezoo.engine.declare.weights import weights_from
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.support.files import write_atomically
from tablezoo_training.cli import _shared as flags

Numbers = NDArray[np.float64]

HELD_OUT_EVERY = 4
# Moving a weight by its own size costs as much as missing one game's outcome by 1. That settles
# the weights that the games leave open, such as those of a faction that did not play.
PULL = 1.0
# Potentials come back as float32, so the steps of the finite differences cannot be smaller.
STEP = 1e-3
WEIGHT_LINE = re.compile(r"^([\w.]+ *= *)([^\s#]+)", re.MULTILINE)


@dataclass(frozen=True)
class Sample:
    """Positions from games with the same options, and how each of those games ended."""

    cards: Bytes
    states: ByteTable
    deals: NDArray[np.int64]
    returns: Numbers


def play(game: tablezoo.Game, games: int, seed: int, positions: int, randomness: float) -> Sample:
    """Keep some positions of each game, drawn evenly from all its decisions."""
    batch, chance = game.batch(games, seed=seed, autoreset=False), np.random.default_rng(seed)
    states = np.zeros((games, positions, internals(game).state_size), np.uint8)
    live, lengths = np.ones(games, np.bool_), np.zeros(games, np.int64)
    step = 0
    while live.any():
        # Reservoir sampling, since a game's length is not known in advance.
        places = np.full(games, step) if step < positions else chance.integers(step + 1, size=games)
        for slot in np.flatnonzero(live & (places < positions)):
            states[slot, places[slot]] = internals(batch.state(slot)).data
        at_random = chance.random(games) < randomness
        actions = np.where(at_random, batch.actions("random"), batch.actions("scripted"))
        _, terminated, truncated = batch.step(actions)
        lengths += live
        live &= ~(terminated | truncated)
        step += 1
    finals = [batch.state(slot) for slot in range(games)]
    has_outcome = np.array([not final.truncated for final in finals])
    deals, places = np.nonzero((np.arange(positions) < lengths[:, None]) & has_outcome[:, None])
    returns = np.array([final.returns() for final in finals])
    cards = np.frombuffer(internals(game).cards._bytes, np.uint8).copy()
    return Sample(cards, states[deals, places], deals, returns[deals])


def part_of(sample: Sample, held_out: bool) -> Sample:
    """Whole games are held out, because the positions of one game share its outcome."""
    rows = (sample.deals % HELD_OUT_EVERY == 0) == held_out
    return Sample(sample.cards, sample.states[rows], sample.deals[rows], sample.returns[rows])


def potential_module(game: tablezoo.Game) -> ModuleType:
    module = importlib.import_module(internals(game).spec.potential.__module__)
    if not all(hasattr(module, name) for name in ("Weights", "WEIGHTS_FILE", "estimate")):
        raise ValueError(
            f"the potential of {game.name} has no weights to fit. "
            "Give its module Weights, WEIGHTS_FILE and estimate, as tools/README.md says."
        )
    return module


def estimator(game: tablezoo.Game) -> Callable[[Sample, Any], Numbers]:
    """A function that gives each seat's potential in each position, under any weights."""
    module, spec = potential_module(game), internals(game).spec
    State, Cards, estimate = spec.state, spec.cards, module.estimate
    Weights: Any = module.Weights

    @kernel
    def estimate_all(states: ByteTable, cards: Bytes, weights: Weights, out: FloatTable) -> None:
        for row in range(len(states)):
            state = as_record(State, states[row])
            for seat in range(out.shape[1]):
                out[row, seat] = estimate(state, as_record(Cards, cards), seat, weights)

    def potentials(sample: Sample, weights: Any) -> Numbers:
        out = np.zeros(sample.returns.shape, np.float32)
        estimate_all(sample.states, sample.cards, weights, out)
        return out.astype(np.float64)

    return potentials


def rewritten(text: str, values: Sequence[float] | Numbers) -> str:
    """A weights file with other numbers, in the file's order, and the same comments."""
    numbers = iter(values)
    return WEIGHT_LINE.sub(lambda line: f"{line[1]}{float(next(numbers))!r}", text)


def fit(
    games: Sequence[tablezoo.Game], count: int, seed: int, positions: int, randomness: float
) -> tuple[str, dict[str, Any]]:
    """Returns the new weights file, and the losses of the old and the new weights."""
    module, potentials = potential_module(games[0]), estimator(games[0])
    text = module.WEIGHTS_FILE.read_text(encoding="utf-8")
    old = np.array([float(number) for _, number in WEIGHT_LINE.findall(text)])
    sizes = np.maximum(np.abs(old), np.median(np.abs(old)))
    samples = [play(game, count, seed + at, positions, randomness) for at, game in enumerate(games)]
    training = [part_of(sample, held_out=False) for sample in samples]
    held_out = [part_of(sample, held_out=True) for sample in samples]
    if min(deal_count(training), deal_count(held_out)) < 2:
        raise ValueError("too few games reached an outcome. Play more, or raise max_steps.")

    def errors(values: Numbers, parts: Sequence[Sample]) -> list[Numbers]:
        weights = weights_from(module.Weights, tomllib.loads(rewritten(text, values)))
        return [potentials(part, weights) - part.returns for part in parts]

    def residuals(moves: Numbers) -> Numbers:
        # Each game counts once, however many seats and positions it has.
        missed = errors(old + sizes * moves, training)
        scaled = [each.ravel() / np.sqrt(positions * each.shape[1]) for each in missed]
        return np.concatenate([*scaled, PULL * moves])

    def jacobian(moves: Numbers) -> Numbers:
        here = residuals(moves)
        steps = STEP * np.eye(len(moves))
        return np.stack([(residuals(moves + step) - here) / STEP for step in steps], axis=1)

    found = least_squares(residuals, np.zeros(len(old)), jacobian, ftol=1e-4, max_nfev=30)
    new = np.array([float(f"{value:.4g}") for value in old + sizes * found.x])

    def losses(values: Numbers, parts: Sequence[Sample]) -> Numbers:
        """The mean squared error in each game."""
        by_game = []
        for part, missed in zip(parts, errors(values, parts), strict=True):
            _, deals, counts = np.unique(part.deals, return_inverse=True, return_counts=True)
            by_game.append(np.bincount(deals, np.square(missed).mean(axis=1)) / counts)
        return np.concatenate(by_game)

    report = {}
    for name, parts in (("training", training), ("held out", held_out)):
        before, after = losses(old, parts), losses(new, parts)
        error = (after - before).std(ddof=1) / np.sqrt(len(before))
        report[name] = {
            "games": len(before),
            "old": before.mean(),
            "new": after.mean(),
            "error": error,
        }
    return rewritten(text, new), report


def deal_count(parts: Sequence[Sample]) -> int:
    return sum(len(np.unique(part.deals)) for part in parts)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("name", metavar="GAME")
@click.option("--games", default=2000, type=click.IntRange(8), help="A quarter are held out.")
@click.option("--positions", default=8, type=click.IntRange(1), help="Kept from each game.")
@click.option("--randomness", default=0.02, type=click.FloatRange(0, 1), help="Share of moves.")
@click.option("--seed", default=0, type=click.IntRange(0, 2**32 - 1))
@click.option("--variants", is_flag=True, help="Play --games under each of the game's variants.")
@flags.game_options
@click.option("--out", type=click.Path(path_type=Path), help="Write the weights here.")
@flags.force_flag
def main(
    name: str,
    games: int,
    variants: bool,
    options: dict[str, Any],
    out: Path | None,
    force: bool,
    **sampling: Any,
) -> None:
    try:
        if out:
            flags.refuse_to_overwrite(out, force)
        chosen = internals(tablezoo.load(name)).spec.variants if variants else [{}]
        loaded = [tablezoo.load(name, **{**variant, **options}) for variant in chosen]
        text, report = fit(loaded, games, **sampling)
        if out:
            write_atomically(out, text)
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    if not out:
        click.echo(text, nl=False)
    for part, loss in report.items():
        line = f"{part}, {loss['games']:,} games: old {loss['old']:.4f}, new {loss['new']:.4f}"
        change = f"change {loss['new'] - loss['old']:+.4f}, standard error {loss['error']:.4f}"
        click.echo(f"Mean squared error, {line} ({change})", err=True)


if __name__ == "__main__":
    main()
