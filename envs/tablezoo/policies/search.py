"""Search: try each shortlisted action in many imagined games, and let a policy play on.

Every candidate meets the same resamples, so luck largely cancels in their differences. The worse
half drops out after each round, and the policy's own choice stays in as the one to beat. That
policy is the script here, and a network in `expert`.
"""

import math
from typing import Annotated, Any

from ..engine.compiler.machine_code import Bytes, Flags, Floats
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
    candidates: Annotated[Int32, "how many of the best-rated actions are tried"]
    horizon: Annotated[Int32, "turns after which an estimate stands in for the outcome"]
    cutoff: Annotated[float, "actions rated so far below the best are not tried"]
    caution: Annotated[float, "standard errors by which an action must beat the policy's"]
    score_weight: Annotated[float, "what a point of final score, or of lead, adds to an outcome"]


class Trial(Record):
    """One candidate's results, each less that of the policy's choice in the same world."""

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
def _best_advised(
    program: Bytes, state: Bytes, settings: SearchSettings, unused: Floats, shortlist: Shortlist
) -> None:
    features, width = local_floats(FEATURE_SPACE), as_record(Program, program).feature_size
    make_shortlist(program, state, settings.candidates, features, shortlist)
    for rank in range(shortlist.count - 1, 0, -1):
        if features[shortlist.indices[rank] * width] < -settings.cutoff:
            shortlist.count = rank


@rule
def _roll_out(
    program: Bytes,
    state: Bytes,
    seat: int,
    settings: SearchSettings,
    unused: Floats,
    turn: int,
    halt: Flags,
) -> float:
    """Let the script play on from a decision made in `turn`, and say how `seat` fares.

    At the horizon the potential stands in for the outcome. With a horizon of 0 it never does.
    """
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


def searching(propose: Any, roll_out: Any) -> Any:
    """The search rule for a policy, from its rules for the candidates and for playing on."""

    @rule
    def search(
        program: Bytes,
        state: Bytes,
        settings: SearchSettings,
        network: Floats,
        random: Random,
        halt: Flags,
    ) -> int:
        core, header = as_record(Core, state), as_record(Program, program)
        actions, seat = core.legal.actions, core.player
        shortlist, trials = scratch(Shortlist), scratch(Trials).all
        propose(program, state, settings, network, shortlist)
        rivals = shortlist.count - 1
        for rank in range(1, shortlist.count):
            trials[rank].running = True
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
                        result = roll_out(program, line, seat, settings, network, core.turns, halt)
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

    return search


search = searching(_best_advised, _roll_out)
