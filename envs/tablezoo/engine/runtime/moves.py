"""What kernels do to one state of any game. States are rows of bytes here."""

from ..compiler.machine_code import Bytes, Flags, Floats, Mask, kernel
from ..compiler.primitives import as_record, enter, mix
from ..compiler.rules import rule
from ..rules.chance import reseed
from ..rules.core import Core, forfeit, is_legal
from .program import BLANK_OFFSET, OFFER_AGAIN, SET_UP, Entry, Program

# Keeps a resample with some seed from replaying the game that has the same seed.
_RESAMPLE_STREAM = 0x5A3B

ILLEGAL = -2


@rule
def copy_bytes(target: Bytes, source: Bytes) -> None:
    for index in range(len(target)):
        target[index] = source[index]


@rule
def start(program: Bytes, state: Bytes, seed: int) -> None:
    copy_bytes(state, program[BLANK_OFFSET:])
    reseed(as_record(Core, state).random, seed)
    enter(program, Entry.PLAY, state, state, SET_UP)


@rule
def play(program: Bytes, state: Bytes, action: int) -> None:
    """Take an action that is known to be legal."""
    enter(program, Entry.PLAY, state, state, action)


@rule
def play_or_forfeit(program: Bytes, state: Bytes, action: int) -> None:
    core = as_record(Core, state)
    if is_legal(core.legal, action):
        play(program, state, action)
    elif not core.done:
        forfeit(core)


@rule
def resample(program: Bytes, state: Bytes, seat: int, seed: int) -> None:
    """Redraw, in place, all that a seat does not know."""
    core = as_record(Core, state)
    reseed(core.random, mix(seed, _RESAMPLE_STREAM))
    enter(program, Entry.RESAMPLE, state, state, seat)
    if not core.done and core.player != seat:
        enter(program, Entry.PLAY, state, state, OFFER_AGAIN)


@rule
def write_mask(state: Bytes, mask: Flags) -> None:
    legal = as_record(Core, state).legal
    for action in range(len(mask)):
        mask[action] = False
    for index in range(legal.count):
        mask[legal.actions[index]] = True


@rule
def write_earnings(program: Bytes, state: Bytes, earnings: Floats) -> None:
    """Each seat's return so far, plus its discounted potential if rewards are shaped.

    A step's reward is the earnings after it less the `write_baseline` before it.
    """
    header = as_record(Program, program)
    _write_value(program, state, earnings, header.shaping_gamma)


@rule
def write_baseline(program: Bytes, state: Bytes, baseline: Floats) -> None:
    _write_value(program, state, baseline, 1.0)


@rule
def _write_value(program: Bytes, state: Bytes, values: Floats, discount: float) -> None:
    core = as_record(Core, state)
    shaped = as_record(Program, program).shaped
    if shaped:
        enter(program, Entry.POTENTIALS, state, values, 0)
    for seat in range(core.players):
        values[seat] = core.returns[seat] + (discount * values[seat] if shaped else 0.0)


@kernel
def start_state(program: Bytes, state: Bytes, seed: int) -> None:
    start(program, state, seed)


@kernel
def resample_state(program: Bytes, state: Bytes, seat: int, seed: int) -> None:
    resample(program, state, seat, seed)


@kernel
def call_entry(program: Bytes, entry: int, state: Bytes, out: Floats, number: int) -> int:
    return enter(program, entry, state, out, number)


@kernel
def try_action(program: Bytes, state: Bytes, action: int) -> int:
    """Returns the next seat to move, -1 at the end, or ILLEGAL with nothing changed."""
    core = as_record(Core, state)
    if not is_legal(core.legal, action):
        return ILLEGAL
    play(program, state, action)
    return core.player


@kernel
def look(program: Bytes, state: Bytes, seat: int, observation: Floats, mask: Mask) -> None:
    """Write a seat's observation and its mask, which is all zero off turn."""
    core = as_record(Core, state)
    enter(program, Entry.OBSERVE, state, observation, seat)
    for action in range(len(mask)):
        mask[action] = 0
    if core.player == seat:
        for index in range(core.legal.count):
            mask[core.legal.actions[index]] = 1
