"""Several policies, ready to take seats in many games at once."""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..engine.compiler.machine_code import (
    Bytes,
    ByteTable,
    FlagTable,
    Floats,
    FloatTable,
    Ints,
    IntTable,
    kernel,
)
from ..engine.compiler.primitives import as_record, enter, mix
from ..engine.compiler.rules import rule
from ..engine.rules.chance import reseed
from ..engine.rules.core import MAX_PLAYERS, Core, Random
from ..engine.runtime.game import Game
from ..engine.runtime.moves import play, start, write_mask
from ..engine.runtime.program import Entry
from ..engine.runtime.state import State
from ..engine.runtime.threads import over_rows
from ..policies.base import Policy
from ..policies.bots import choose
from ..policies.names import kept_apart, resolve
from .history import Story

# In place of a brain's offset: a seat that Python code plays.
IN_PYTHON = -1

# Two words for each seat's generator.
RANDOM_WORDS = 2 * MAX_PLAYERS
_POLICY_STREAM = -7


def policy_seed(game_seed: int, seat: int) -> int:
    """The seed for a user's `reset`. It is a one-way hash, since the game's seed fixes the deal."""
    return int.from_bytes(hashlib.sha256(f"{game_seed} {seat}".encode()).digest()[:4])


@rule
def seed_players(randoms: Ints, game_seed: int) -> None:
    for seat in range(MAX_PLAYERS):
        reseed(as_record(Random, randoms[2 * seat :]), mix(mix(game_seed, _POLICY_STREAM), seat))


@rule
def seat_choice(program: Bytes, state: Bytes, brain: Floats, randoms: Ints) -> int:
    """A brain's action, drawn from the generator of the seat to move."""
    random = as_record(Random, randoms[2 * as_record(Core, state).player :])
    return choose(program, state, brain, random)


@rule
def play_brains(program: Bytes, state: Bytes, brains: Floats, offsets: Ints, randoms: Ints) -> None:
    """Play on until the game ends or a seat with a negative offset is to move."""
    core = as_record(Core, state)
    while not core.done and offsets[core.player] >= 0:
        play(program, state, seat_choice(program, state, brains[offsets[core.player] :], randoms))


@kernel
def deal_all(program: Bytes, states: ByteTable, seeds: Ints, randoms: IntTable) -> None:
    for slot in range(len(states)):
        start(program, states[slot], seeds[slot])
        seed_players(randoms[slot], seeds[slot])


@kernel
def play_all(
    program: Bytes,
    states: ByteTable,
    brains: Floats,
    offsets: IntTable,
    randoms: IntTable,
    first: int,
    stop: int,
) -> None:
    for slot in range(first, stop):
        play_brains(program, states[slot], brains, offsets[slot], randoms[slot])


@kernel
def look_at(
    program: Bytes, states: ByteTable, slots: Ints, observations: FloatTable, masks: FlagTable
) -> None:
    """Write what the seat to move sees in each of `slots`, one row after another."""
    for row in range(len(slots)):
        state = states[slots[row]]
        enter(program, Entry.OBSERVE, state, observations[row], as_record(Core, state).player)
        write_mask(state, masks[row])


@kernel
def _brains_choice(program: Bytes, state: Bytes, brain: Floats, randoms: Ints) -> int:
    return seat_choice(program, state, brain, randoms)


class _FollowedGame:
    """A game whose every move passes through Python, so that it can be told."""

    def __init__(self, game: Game, seed: int) -> None:
        self.story = Story(game, seed)
        self.heard = [0] * game.players
        self.randoms = np.zeros(RANDOM_WORDS, np.int64)
        seed_players(self.randoms, seed)


class Lineup:
    """Entrants by index. `brains[offsets[i]:]` is entrant i's brain, unless Python plays it.

    With `narrating`, or if a policy has `hear`, Python plays every entrant and keeps each game's
    story. The games are the same either way.
    """

    def __init__(self, game: Game, policies: Sequence[Any], narrating: bool = False) -> None:
        self.game = game
        self.entrants = kept_apart([resolve(policy, game) for policy in policies])
        brains, offsets = [np.zeros(0, np.float32)], []
        for entrant in self.entrants:
            offsets.append(IN_PYTHON if entrant.brain is None else sum(map(len, brains)))
            brains += [] if entrant.brain is None else [entrant.brain]
        self.brains: Floats = np.concatenate(brains)
        self.offsets: Ints = np.array(offsets, np.int64)
        self._firsts: dict[int, Policy] = {}
        self._seated: dict[tuple[int, int, int], tuple[Policy, int]] = {}
        self._in_use: set[int] = set()
        self._batch_begun: set[int] = set()
        self._followed: dict[int, _FollowedGame] = {}
        in_python = [index for index, offset in enumerate(offsets) if offset == IN_PYTHON]
        self.narrating = narrating or any(hasattr(self._first(i), "hear") for i in in_python)
        if self.narrating:
            self.offsets[:] = IN_PYTHON

    def play_out(self, seeds: Ints, seating: IntTable, threads: int = 1) -> list[State]:
        """Final states of games between compiled entrants: `seating[game, seat]` is an index."""
        offsets = np.ascontiguousarray(self.offsets[seating])
        assert offsets.shape == (len(seeds), self.game.players) and (offsets >= 0).all()
        states = np.empty((len(seeds), self.game._state_size), np.uint8)
        randoms = np.empty((len(seeds), RANDOM_WORDS), np.int64)
        program = self.game._program
        deal_all(program, states, seeds, randoms)
        over_rows(play_all, len(seeds), threads, program, states, self.brains, offsets, randoms)
        return [State(self.game, state) for state in states]

    def _first(self, index: int) -> Policy:
        if index not in self._firsts:
            self._firsts[index] = self.entrants[index].instance(0)
        return self._firsts[index]

    def _policy_for(self, index: int, slot: int, seat: int, game_seed: int) -> Policy:
        """The instance that plays this seat, reset if the game is new to it."""
        policy, last_seed = self._seated.get((index, slot, seat), (None, None))
        if policy is None:
            seed, entrant = policy_seed(game_seed, seat), self.entrants[index]
            policy = entrant.instance(seed, first=index not in self._in_use)
            self._in_use.add(index)
        if last_seed != game_seed:
            self._seated[index, slot, seat] = policy, game_seed
            if hasattr(policy, "reset"):
                policy.reset(seat, policy_seed(game_seed, seat))
        return policy

    def forget_games(self) -> None:
        """Make every seated policy reset again, even if its next game has the same seed."""
        self._seated = {place: (policy, -1) for place, (policy, _) in self._seated.items()}
        self._followed.clear()
        self._batch_begun.clear()

    def _follow(self, slot: int, seed: int) -> _FollowedGame:
        if slot not in self._followed or self._followed[slot].story.seed != seed:
            self._followed[slot] = _FollowedGame(self.game, seed)
        return self._followed[slot]

    def story(self, slot: int, seed: int) -> Story:
        """The story of the game in a slot. Note in it any choice that `ask` does not make."""
        return self._follow(slot, seed).story

    def ask(self, index: int, states: ByteTable, slots: Ints, seeds: Ints) -> Ints:
        """A Python entrant's actions in `slots`. An illegal one raises a `ValueError`."""
        compiled = self.entrants[index].brain is not None
        if not compiled and hasattr(self._first(index), "act_batch"):
            actions = self._ask_together(index, states, slots, seeds)
        else:
            chosen = [self._ask_one(index, states[s], s, int(seeds[s])) for s in slots.tolist()]
            actions = np.array(chosen, np.int64)
        if self.narrating:
            for slot, action in zip(slots.tolist(), actions.tolist(), strict=True):
                self.story(slot, int(seeds[slot])).note(State(self.game, states[slot]), action)
        return actions

    def _ask_together(self, index: int, states: ByteTable, slots: Ints, seeds: Ints) -> Ints:
        game, policy = self.game, self._first(index)
        if index not in self._batch_begun and hasattr(policy, "reset"):
            policy.reset(0, policy_seed(int(seeds[slots[0]]), 0))
            self._batch_begun.add(index)
        observations = np.empty((len(slots), game.observation_size), np.float32)
        masks = np.empty((len(slots), game.num_actions), np.bool_)
        look_at(game._program, states, slots, observations, masks)
        actions = np.asarray(policy.act_batch(observations, masks.copy()))  # type: ignore[attr-defined]
        if actions.shape == slots.shape and actions.dtype.kind in "iu":
            in_range = ((actions >= 0) & (actions < game.num_actions)).all()
            if in_range and masks[np.arange(len(slots)), actions].all():
                return actions.astype(np.int64)
        raise ValueError(
            f"{self.entrants[index].name}.act_batch must return one legal action per row, "
            f"not {actions!r:.200}. Choose only what the masks allow."
        )

    def _ask_one(self, index: int, data: Bytes, slot: int, seed: int) -> int:
        entrant = self.entrants[index]
        if entrant.brain is not None:
            randoms = self._follow(slot, seed).randoms
            return _brains_choice(self.game._program, data, entrant.brain, randoms)
        state = State(self.game, data)
        seat = state.player
        policy = self._policy_for(index, slot, seat, seed)
        if hasattr(policy, "hear"):
            followed = self._follow(slot, seed)
            policy.hear(followed.story.lines(state, seat, since=followed.heard[seat]))
            followed.heard[seat] = followed.story.length_at(state)
        action = policy.act(state.view(seat))
        if action not in state.legal_actions():
            raise ValueError(f"{entrant.name}: {state._refusal(action)}")
        return int(action)
