"""What kernels do to one state of any game. States are rows of bytes here."""

from ..compiler.machine_code import Bytes, Flags, Floats, Mask, brief_kernel
from ..compiler.primitives import as_record, enter, mix
from ..compiler.rules import rule
from ..rules.chance import reseed
from ..rules.core import Core, forfeit, is_legal
from .program import BLANK_OFFSET, OFFER_AGAIN, SET_UP, Entry, Program

# These keep other draws that start from a game's seed apart from the game's own.
_RESAMPLE_STREAM = 0x5A3B
_SUBSTITUTE_STREAM = -13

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
def substitute(core: Core) -> int:
    """The random legal action of `on_illegal="random"`. It leaves the game's own rolls alone."""
    bits = mix(mix(core.random.key, _SUBSTITUTE_STREAM), core.steps)
    return core.legal.actions[bits % core.legal.count]


@rule
def play_any(program: Bytes, state: Bytes, action: int) -> bool:
    """Take any action, and say whether it was illegal. That forfeits, or is replaced."""
    core = as_record(Core, state)
    illegal = not core.done and not is_legal(core.legal, action)
    if illegal and not as_record(Program, program).substitutes:
        forfeit(core)
    elif not core.done:
        play(program, state, substitute(core) if illegal else action)
    return illegal


@rule
def play_forced(program: Bytes, state: Bytes) -> None:
    """Play on while the seat to move has a single action."""
    legal = as_record(Core, state).legal
    while legal.count == 1:
        play(program, state, legal.actions[0])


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


@brief_kernel
def start_state(program: Bytes, state: Bytes, seed: int) -> None:
    start(program, state, seed)


@brief_kernel
def resample_state(program: Bytes, state: Bytes, seat: int, seed: int) -> None:
    resample(program, state, seat, seed)


@brief_kernel
def call_entry(program: Bytes, entry: int, state: Bytes, out: Floats, number: int) -> int:
    return enter(program, entry, state, out, number)


@brief_kernel
def try_action(program: Bytes, state: Bytes, action: int) -> int:
    """Returns the next seat to move, -1 at the end, or ILLEGAL with nothing changed."""
    core = as_record(Core, state)
    if not is_legal(core.legal, action):
        return ILLEGAL
    play(program, state, action)
    return core.player


@brief_kernel
def take_any_action(program: Bytes, state: Bytes, action: int) -> None:
    play_any(program, state, action)


@brief_kernel
def look(program: Bytes, state: Bytes, seat: int, observation: Floats, mask: Mask) -> None:
    """Write a seat's observation and its mask, which is all zero off turn."""
    core = as_record(Core, state)
    enter(program, Entry.OBSERVE, state, observation, seat)
    for action in range(len(mask)):
        mask[action] = 0
    if core.player == seat:
        for index in range(core.legal.count):
            mask[core.legal.actions[index]] = 1
