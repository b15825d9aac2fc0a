"""`expert`: search whose candidates, imagined moves and leaf values all come from a network."""

from ..engine.compiler.machine_code import Bytes, Flags, Floats
from ..engine.compiler.primitives import as_record, local_floats
from ..engine.compiler.rules import rule
from ..engine.rules.core import MAX_LEGAL, Core
from ..engine.runtime.moves import play
from .action_network import expected_return, score_legal
from .search import SearchSettings, searching
from .shortlist import Shortlist, list_best

DEFAULTS = {"simulations": 128, "candidates": 4, "horizon": 3, "cutoff": 5.0, "caution": 1.0}


@rule
def _likeliest(
    program: Bytes, state: Bytes, settings: SearchSettings, network: Floats, shortlist: Shortlist
) -> None:
    logits = local_floats(MAX_LEGAL)
    score_legal(program, state, network, logits)
    list_best(logits, 1, as_record(Core, state).legal.count, settings.candidates, shortlist)
    least = logits[shortlist.indices[0]] - settings.cutoff
    while logits[shortlist.indices[shortlist.count - 1]] < least:
        shortlist.count -= 1


@rule
def _roll_out(
    program: Bytes,
    state: Bytes,
    seat: int,
    settings: SearchSettings,
    network: Floats,
    turn: int,
    halt: Flags,
) -> float:
    """Play on to the horizon, and then to a choice whose value tells how `seat` fares."""
    core, logits = as_record(Core, state), local_floats(MAX_LEGAL)
    while not core.done and not halt[0]:
        best = 0
        if core.legal.count > 1:
            if core.turns >= turn + settings.horizon:
                if core.cooperative or core.player == seat:
                    return expected_return(program, state, network, core.player)
                if core.players == 2:
                    return -expected_return(program, state, network, core.player)
            score_legal(program, state, network, logits)
            for index in range(core.legal.count):
                if logits[index] > logits[best]:
                    best = index
        play(program, state, core.legal.actions[best])
    return expected_return(program, state, network, seat)


expert = searching(_likeliest, _roll_out)
