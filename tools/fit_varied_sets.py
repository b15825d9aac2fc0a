"""Fit the estimate by which Holy Roller's varied card sets are balanced, and print its weights.

The weights of `varied` are fixed, because a seed must give the same set for good. They came from
repeated rounds of this fit, and a new family would start here. It plays no set of either split.

python tools/fit_varied_sets.py --sets 400
"""

import random
from statistics import NormalDist

import click
import numpy as np

import tablezoo
from tablezoo.engine.declare.card_sets import CardFile
from tablezoo.games.holy_roller.varied import as_toml
from tablezoo.games.holy_roller.varied.balance import TARGET, balance, count_terms
from tablezoo.games.holy_roller.varied.draft import PLAYER_COUNTS, draft
from tablezoo.testing.soak import soak

FIRST_SEED = 1_000_000
# The ridge penalties on the three parts of a weight.
SHARED, SLOPE, OWN = 0.5, 3, 50
# A probit beyond this means that nearly every game ended the same way.
BOUND = 2.0

Sample = tuple[int, dict[str, float], float]


def play(seed: int, games: int) -> list[Sample]:
    """For each player count: a set's terms, and the probit of the script's win rate."""
    cards, chance = draft(seed), random.Random(seed)
    # Aiming a little off the target shows what the numbers that `balance` sets are worth.
    balance(cards, lambda: chance.gauss(TARGET, 0.3))
    file, samples = CardFile(as_toml(cards, seed), "draft"), []
    for players in PLAYER_COUNTS:
        game = tablezoo.load("holy_roller-v1", cards=file, players=players)
        wins = sum(state.returns()[0] for state in soak(game, games, seed, 0, checked=False))
        probit = NormalDist().inv_cdf((wins + 0.5) / (games + 1))
        samples.append((players, count_terms(cards, players), probit))
    return samples


def fit(samples: list[Sample]) -> tuple[dict[str, list[float]], float]:
    """Each term's weights for 1 to 5 players, and the error left on samples held out in turn."""
    names = sorted({name for _, terms, _ in samples for name in terms})
    counts = np.array([[terms.get(name, 0) for name in names] for _, terms, _ in samples])
    centre, spread = counts.mean(axis=0), counts.std(axis=0)
    constant = names.index("constant")
    centre[constant], spread[constant] = 0, 0.01
    # A weight is a part for all player counts, a slope over them, and a part of its own.
    parts = np.c_[np.ones(5), np.linspace(-1, 1, 5), np.eye(5)]
    rows = parts[[players - 1 for players, _, _ in samples]]
    design = (rows[:, :, None] * ((counts - centre) / spread)[:, None, :]).reshape(len(rows), -1)
    penalties = np.repeat([SHARED, SLOPE, *[OWN] * 5], len(names))
    inverse = np.linalg.inv(design.T @ design + np.diag(penalties))
    probits = np.array([probit for _, _, probit in samples])
    # A set that the script always wins or always loses is only known to lie beyond the bound.
    beyond, measured = np.abs(probits) > BOUND, probits
    for _ in range(20):
        solution = inverse @ (design.T @ probits)
        fitted = design @ solution
        probits = np.where(beyond & (fitted / (measured + 1e-9) > 1), fitted, measured)
    held_out = (probits - design @ solution) / (1 - ((design @ inverse) * design).sum(axis=1))
    weights = parts @ solution.reshape(7, -1) / spread
    weights[:, constant] -= weights @ centre
    return dict(zip(names, weights.T.round(3).tolist(), strict=True)), float(held_out.std())


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--sets", default=400, type=click.IntRange(50))
@click.option("--games", default=80, type=click.IntRange(10), help="For each player count.")
def main(sets: int, games: int) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + sets)
    weights, error = fit([sample for seed in seeds for sample in play(seed, games)])
    for name, row in weights.items():
        click.echo(f'    "{name}": {tuple(row)},')
    click.echo(f"Error on held-out samples, with the games' own noise: {error:.2f}", err=True)


if __name__ == "__main__":
    main()
