"""Who sits where in each running game, and the kernels in which bots take their turns."""

from typing import NamedTuple

from ..engine.compiler.machine_code import Flags, Floats, Ints, IntTable, kernel
from ..engine.compiler.primitives import as_record
from ..engine.compiler.rules import rule
from ..engine.rules.core import Core, Random, forfeit
from ..engine.runtime.moves import play
from ..engine.runtime.running import Rows, deal
from ..policies.bots import choose
from .seeds import seed_bots

# In place of an entrant: a seat whose moves come from outside, from a learner or a person.
OUTSIDE = -1
# In place of a bot's offset: an entrant that Python code plays.
IN_PYTHON = -1
# In place of an action: the seat failed to move.
FORFEIT = -1


class Seating(NamedTuple):
    """`entrants[row, seat]` is an entrant's index, and its bot is `bots[offsets[index]:]`.

    Another thread may set `halt[0]`, and bots then leave their games halfway.
    """

    entrants: IntTable
    bots: Floats
    offsets: Ints
    randoms: IntTable
    seeded: Ints
    halt: Flags


@rule
def _bot_to_move(rows: Rows, seating: Seating, row: int) -> int:
    """The bot's offset, or a negative number if the game is over or another kind of seat is up."""
    core = as_record(Core, rows.states[row])
    if core.done or seating.entrants[row, core.player] == OUTSIDE:
        return IN_PYTHON
    offset: int = seating.offsets[seating.entrants[row, core.player]]
    return offset


@rule
def _bots_action(rows: Rows, seating: Seating, row: int) -> int:
    if seating.seeded[row] != rows.serials[row]:
        seating.seeded[row] = rows.serials[row]
        seed_bots(seating.randoms[row], rows.seeds[row])
    state, offset = rows.states[row], _bot_to_move(rows, seating, row)
    random = as_record(Random, seating.randoms[row][2 * as_record(Core, state).player :])
    return choose(
        rows.programs[rows.variants[row]], state, seating.bots[offset:], random, seating.halt
    )


@rule
def play_bots(rows: Rows, seating: Seating, row: int) -> None:
    """Play on until the game ends or a seat without a bot is to move."""
    program = rows.programs[rows.variants[row]]
    while _bot_to_move(rows, seating, row) >= 0 and not seating.halt[0]:
        play(program, rows.states[row], _bots_action(rows, seating, row))


@kernel
def play_all_bots(rows: Rows, seating: Seating, first: int, stop: int) -> None:
    for row in range(first, stop):
        play_bots(rows, seating, row)


@kernel
def choose_for_bots(
    rows: Rows, seating: Seating, chosen: Ints, actions: Ints, first: int, stop: int
) -> None:
    for index in range(first, stop):
        if _bot_to_move(rows, seating, chosen[index]) >= 0:
            actions[index] = _bots_action(rows, seating, chosen[index])


@kernel
def deal_all(rows: Rows, seeds: Ints) -> None:
    for row in range(len(seeds)):
        deal(rows, row, seeds[row])


@kernel
def take_actions(rows: Rows, chosen: Ints, actions: Ints) -> None:
    """Each action is legal, or FORFEIT."""
    for index in range(len(chosen)):
        state = rows.states[chosen[index]]
        if actions[index] == FORFEIT:
            forfeit(as_record(Core, state))
        else:
            play(rows.programs[rows.variants[chosen[index]]], state, actions[index])
