"""Play many games in compiled code, checking a game's invariants after every step."""

from collections.abc import Sequence

import numpy as np

from ..engine.compiler.machine_code import Bytes, ByteTable, Floats, kernel
from ..engine.compiler.primitives import as_record, enter, local_bytes, local_floats, mix, scratch
from ..engine.rules.chance import below, episode_seed, reseed, uniform
from ..engine.rules.core import MAX_STATE_BYTES, Core, Random, is_legal
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.moves import copy_bytes, play, resample, start
from ..engine.runtime.program import Entry
from ..engine.runtime.state import State
from ..policies.shortlist import FEATURE_SPACE


@kernel
def _play_out(
    program: Bytes,
    states: ByteTable,
    seed: int,
    randomness: Floats,
    style: int,
    checked: bool,
    observation: Floats,
) -> None:
    random, out = scratch(Random), local_floats(FEATURE_SPACE)
    spare = local_bytes(MAX_STATE_BYTES)[: states.shape[1]]
    for slot in range(len(states)):
        state = states[slot]
        core = as_record(Core, state)
        start(program, state, episode_seed(seed, slot, 0))
        reseed(random, mix(seed, ~slot))
        while not core.done:
            if uniform(random) < randomness[core.player]:
                action = core.legal.actions[below(random, core.legal.count)]
            else:
                action = enter(program, Entry.SCRIPTED, state, state, style)
                assert is_legal(core.legal, action), "the script chose an illegal action"
            if checked and core.steps % 16 == slot % 16:
                seat = below(random, core.players)
                enter(program, Entry.DESCRIBE, state, out, 0)
                enter(program, Entry.OBSERVE, state, observation, seat)
                enter(program, Entry.SUMMARISE, state, out, seat)
                enter(program, Entry.POTENTIAL, state, out, seat)
                enter(program, Entry.PROGRESS, state, out, seat)
                copy_bytes(spare, state)
                resample(program, spare, seat, core.steps)
                enter(program, Entry.CHECK, spare, spare, 0)
            play(program, state, action)
            if checked:
                enter(program, Entry.CHECK, state, state, 0)


def soak(
    game: Game,
    games: int,
    seed: int = 0,
    randomness: float | Sequence[float] = 1.0,
    *,
    style: int = 0,
    checked: bool = True,
) -> list[State]:
    """The final states of scripted games.

    `randomness` is the share of moves made at random instead, for all seats or for each.
    """
    states = np.zeros((games, internals(game).state_size), np.uint8)
    shares = np.broadcast_to(np.asarray(randomness, np.float32), game.players).copy()
    entries = [entry for entry in Entry if entry <= Entry.CHECK] if checked else [Entry.SCRIPTED]
    program = internals(game).program_with(*entries)
    _play_out(program, states, seed, shares, style, checked, internals(game).encoding.blank())
    return [State(game, state) for state in states]
