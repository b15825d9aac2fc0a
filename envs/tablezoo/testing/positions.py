"""Positions to test on."""

from collections.abc import Iterator

import numpy as np

from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.state import State


def walk(game: Game, seed: int, randomness: float = 0.3) -> Iterator[tuple[State, int | None]]:
    """Each position of one game with the action taken there, which is None at the end.

    Mostly scripted play reaches the late game, and the random moves reach its corners.
    """
    random = np.random.default_rng(seed)
    state = game.new(seed)
    while not state.done:
        legal = state.legal_actions()
        at_random = random.random() < randomness
        action = (
            legal[random.integers(len(legal))] if at_random else internals(state).scripted_action()
        )
        yield state.clone(), action
        state.apply(action)
    yield state, None


def sample_positions(game: Game, seed: int, games: int, per_game: int) -> Iterator[State]:
    """The first and last position of some games, and others that cover the kinds of decision."""
    random = np.random.default_rng(seed)
    for number in range(games):
        states = [state for state, _ in walk(game, seed + number, (0.1, 1.0, 0.4)[number % 3])]
        steps = np.array(
            [internals(s).core.pending[internals(s).core.depth - 1].step for s in states[:-1]]
        )
        rarity = 1 / np.bincount(steps)[steps]
        chosen = random.choice(len(steps), min(per_game, len(steps)), False, rarity / rarity.sum())
        yield from (states[index] for index in sorted({0, *chosen, len(steps)}))
