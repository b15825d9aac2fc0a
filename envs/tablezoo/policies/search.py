"""Search: try each shortlisted action in many imagined games, and let the script play on.

Every candidate meets the same resamples, so luck largely cancels in their differences. The worse
half drops out after each round, and the script's own choice stays in as the one to beat.
"""

import math
from typing import Annotated

from ..engine.compiler.machine_code import Bytes, Flags
from ..engine.compiler.primitives import as_record, enter, local_bytes, local_floats, scratch
from ..engine.compiler.records import Array, Int32, Record
from ..engine.compiler.rules import rule
from ..engine.rules.chance import random_bits
from ..engine.rules.core import MAX_STATE_BYTES, Core, Random
from ..engine.runtime.moves import copy_bytes, play, resample
from ..engine.runtime.program import Entry, Program
from .shortlist import FEATURE_SPACE, MAX_SHORTLIST, Shortlist, make_shortlist

DEFAULTS = {
    "simulations": 128,
    "candidates": 4,
    "horizon": 0,
    "cutoff": 1.0,
    "caution": 0.5,
    "score_weight": 0.0,
}


class SearchSettings(Record):
    simulations: Annotated[Int32, "rollouts for one decision, over all its candidates"]
    candidates: Annotated[Int32, "how many of the best-advised actions are tried"]
    horizon: Annotated[Int32, "turns after which the potential stands in for the outcome; 0: never"]
    cutoff: Annotated[float, "actions whose advice is below minus this are not tried"]
    caution: Annotated[float, "standard errors by which an action must beat the script's"]
    score_weight: Annotated[float, "what a point of final score, or of lead, adds to an outcome"]


class Trial(Record):
    """One candidate's results, each less that of the script's choice in the same world."""

    running: bool
    gain: float
    squares: float


class Trials(Record):
    all: Annotated[Array[Trial], MAX_SHORTLIST]


@rule
def _final_lead(program: Bytes, state: Bytes, seat: int) -> int:
    core = as_record(Core, state)
    own = enter(program, Entry.SCORE, state, state, seat)
    lead = own
    if not core.cooperative:
        for place in range(1, core.players):
            gap = own - enter(program, Entry.SCORE, state, state, (seat + place) % core.players)
            lead = gap if place == 1 else min(lead, gap)
    return lead


@rule
def rollout(
    program: Bytes, state: Bytes, seat: int, settings: SearchSettings, turn: int, halt: Flags
) -> float:
    """Let the script play on from a decision made in `turn`, and say how `seat` fares."""
    core = as_record(Core, state)
    while not core.done and (settings.horizon == 0 or core.turns < turn + settings.horizon):
        if halt[0]:
            return 0.0
        play(program, state, enter(program, Entry.SCRIPTED, state, state, 0))
    if not core.done:
        potential = local_floats(1)
        enter(program, Entry.POTENTIAL, state, potential, seat)
        return core.returns[seat] + float(potential[0])
    if settings.score_weight == 0:
        return core.returns[seat]
    return core.returns[seat] + settings.score_weight * _final_lead(program, state, seat)


@rule
def _drop_worst(trials: Array[Trial]) -> None:
    worst = -1
    for index in range(len(trials)):
        if trials[index].running and (worst < 0 or trials[index].gain <= trials[worst].gain):
            worst = index
    trials[worst].running = False


@rule
def search(
    program: Bytes, state: Bytes, settings: SearchSettings, random: Random, halt: Flags
) -> int:
    core, header = as_record(Core, state), as_record(Program, program)
    actions, seat = core.legal.actions, core.player
    features, shortlist = local_floats(FEATURE_SPACE), scratch(Shortlist)
    make_shortlist(program, state, settings.candidates, features, shortlist)
    trials, rivals = scratch(Trials).all, 0
    for rank in range(1, shortlist.count):
        if features[shortlist.indices[rank] * header.feature_size] >= -settings.cutoff:
            trials[rank].running = True
            rivals += 1
    if rivals == 0:
        return actions[shortlist.indices[0]]

    world = local_bytes(MAX_STATE_BYTES)[: header.state_size]
    line = local_bytes(MAX_STATE_BYTES)[: header.state_size]
    rounds, worlds = 1, 0
    while 1 << (rounds - 1) < rivals:
        rounds += 1
    for _ in range(rounds):
        for _world in range(max(1, settings.simulations // (rounds * (rivals + 1)))):
            if halt[0]:
                return actions[shortlist.indices[0]]
            copy_bytes(world, state)
            resample(program, world, seat, random_bits(random))
            worlds += 1
            to_beat = 0.0
            for rank in range(shortlist.count):
                if rank == 0 or trials[rank].running:
                    copy_bytes(line, world)
                    play(program, line, actions[shortlist.indices[rank]])
                    result = rollout(program, line, seat, settings, core.turns, halt)
                    if rank == 0:
                        to_beat = result
                    trials[rank].gain += result - to_beat
                    trials[rank].squares += (result - to_beat) * (result - to_beat)
        for _dropped in range(rivals // 2):
            _drop_worst(trials)
        rivals -= rivals // 2

    for rank in range(1, shortlist.count):
        if trials[rank].running:
            mean = trials[rank].gain / worlds
            error = math.sqrt(max(trials[rank].squares / worlds - mean * mean, 0.0) / worlds)
            if mean > settings.caution * error + 1e-6:
                return actions[shortlist.indices[rank]]
    return actions[shortlist.indices[0]]
