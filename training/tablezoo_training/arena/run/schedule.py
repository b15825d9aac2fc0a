"""Which deals are played, and who sits where."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from tablezoo.engine.compiler.machine_code import Ints, IntTable, kernel
from tablezoo.engine.rules.chance import episode_seed
from tablezoo.engine.runtime.game import Game
from tablezoo.play.match import dealt

from .outcomes import core_field

# Batches count episodes from 0, so no seed gives the arena a deal that training has met.
_ARENA_EPISODE = -1
_DEALS_TO_SEARCH = 2048


@dataclass(frozen=True)
class Schedule:
    """A game for each of `seeds`. `seating[game, seat]` is the index of an entrant.

    `repeats[game]` counts the earlier games on the same deal, in any part of the whole schedule.
    """

    seeds: Ints
    seating: IntTable
    repeats: Ints

    def __len__(self) -> int:
        return len(self.seeds)

    def __getitem__(self, games: slice) -> Schedule:
        return Schedule(self.seeds[games], self.seating[games], self.repeats[games])


@kernel
def _write_seeds(seed: int, first: int, seeds: Ints) -> None:
    for index in range(len(seeds)):
        seeds[index] = episode_seed(seed, first + index, _ARENA_EPISODE)


def deal_seeds(seed: int, count: int, first: int = 0) -> Ints:
    """The seeds for `game.new`. A longer list starts with the shorter one."""
    seeds = np.empty(count, np.int64)
    _write_seeds(seed, first, seeds)
    return seeds


def _seated(
    seeds: Ints, first_seats: Ints, order: Sequence[int], repeats: Ints | None = None
) -> Schedule:
    """`order[0]` takes `first_seats`, and the others follow it round the table."""
    places = (np.arange(len(order)) - first_seats[:, None]) % len(order)
    repeats = np.zeros_like(seeds) if repeats is None else repeats
    return Schedule(seeds, np.array(order, np.int64)[places], repeats)


def fixed(seed: int, games: int, order: Sequence[int], seat: int = 0) -> Schedule:
    """A new deal for each game."""
    return _seated(deal_seeds(seed, games), np.full(games, seat), order)


def in_turn(seed: int, games: int, order: Sequence[int]) -> Schedule:
    """A new deal for each game, with `order[0]` one seat further on."""
    return _seated(deal_seeds(seed, games), np.arange(games) % len(order), order)


def rotated(seed: int, games: int, order: Sequence[int]) -> Schedule:
    """Each deal is played once from every seat, the last one as far as `games` goes."""
    deals, seats = np.divmod(np.arange(games), len(order))
    return _seated(deal_seeds(seed, int(deals[-1]) + 1)[deals], seats, order, seats)


def in_role(game: Game, seed: int, games: int, order: Sequence[int], role: int) -> Schedule:
    """`order[0]` plays a role, and deals without that role are passed over."""
    seeds: list[Ints] = []
    seats: list[Ints] = []
    while sum(map(len, seeds)) < games:
        block = deal_seeds(seed, _DEALS_TO_SEARCH, _DEALS_TO_SEARCH * len(seeds))
        fits = core_field(dealt(game, block).states, "roles", np.int8, game.players) == role
        if not fits.any():
            raise ValueError(
                f"no seat plays {game.role_names[role]} in {game!r}. "
                "Choose another seat, or options that bring it into the game."
            )
        seeds.append(block[fits.any(axis=1)])
        seats.append(fits.argmax(axis=1)[fits.any(axis=1)])
    return _seated(np.concatenate(seeds)[:games], np.concatenate(seats)[:games], order)


def head_to_head(seed: int, deals: int, players: int, one: int, other: int) -> Schedule:
    """Two policies split the seats, and play each deal again with every seat swapped."""
    splits = list(combinations(range(players), players // 2))
    halves = np.array([[seat in split for seat in range(players)] for split in splits])
    taken = halves[np.arange(deals) % len(splits)]
    both_ways = np.stack([taken, ~taken], axis=1).reshape(-1, players)
    seeds = np.repeat(deal_seeds(seed, deals), 2)
    return Schedule(seeds, np.where(both_ways, one, other), np.arange(len(seeds)) % 2)
