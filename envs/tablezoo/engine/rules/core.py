"""The part of a state that every game shares: pending steps, legal actions and the outcome."""

from typing import Annotated

from ..compiler.primitives import bit_count, clear, mix
from ..compiler.records import Array, Int8, Int16, Int32, Int64, Record
from ..compiler.rules import rule

MAX_PLAYERS = 6
MAX_PENDING = 48
MAX_LEGAL = 192
MAX_CARD_KINDS = 128
MAX_FEATURES = 96
MAX_SUMMARY = 512
MAX_STATE_BYTES = 4096
NOBODY = -1


class Random(Record):
    """A counter-based generator: each draw hashes the key with the number of draws so far."""

    key: Int64
    draws: Int64


class Pending(Record):
    """A step still to come. The game decides what the four numbers mean; all are public."""

    step: Int8
    seat: Int8
    subject: Int16
    target: Int16
    amount: Int16
    extra: Int16


class Legal(Record):
    """The actions on offer, in ascending order."""

    count: Int16
    secret: bool
    actions: Annotated[Array[Int16], MAX_LEGAL]


class Plays(Record):
    """How often one kind of card was played in the open, and by which seats (a bit each)."""

    times: Int8
    seats: Int8


class Core(Record):
    random: Random
    steps: Int32
    max_steps: Int32
    turns: Int32
    players: Int8
    player: Int8
    cooperative: bool
    done: bool
    truncated: bool
    winners: Int8
    forfeited: Int8
    depth: Int8
    returns: Annotated[Array[float], MAX_PLAYERS]
    roles: Annotated[Array[Int8], MAX_PLAYERS]
    legal: Legal
    pending: Annotated[Array[Pending], MAX_PENDING]
    plays: Annotated[Array[Plays], MAX_CARD_KINDS]


@rule
def push(
    core: Core,
    step: int,
    seat: int = NOBODY,
    subject: int = 0,
    target: int = 0,
    amount: int = 0,
    extra: int = 0,
) -> None:
    """Put a step on the stack. The last one pushed happens first."""
    assert core.depth < MAX_PENDING, "too many pending steps"
    top = core.pending[core.depth]
    top.step = step
    top.seat = seat
    top.subject = subject
    top.target = target
    top.amount = amount
    top.extra = extra
    core.depth += 1


@rule
def push_again(core: Core, ask: Pending) -> None:
    push(core, ask.step, ask.seat, ask.subject, ask.target, ask.amount, ask.extra)


@rule
def drop_pending(core: Core, depth: int = 0) -> None:
    """Cancel steps from the top until `depth` are left."""
    while core.depth > depth:
        core.depth -= 1
        clear(core.pending[core.depth])


@rule
def current(core: Core) -> Pending:
    """The decision that the game waits for. All zero once the game is done."""
    return core.pending[max(core.depth - 1, 0)]


@rule
def allow(legal: Legal, action: int) -> None:
    """Offer an action. The order is free and repeats do no harm; ascending is fastest."""
    actions = legal.actions
    place = legal.count
    while place > 0 and actions[place - 1] > action:
        place -= 1
    if place > 0 and actions[place - 1] == action:
        return
    assert legal.count < MAX_LEGAL, "too many legal actions"
    for later in range(legal.count, place, -1):
        actions[later] = actions[later - 1]
    actions[place] = action
    legal.count += 1


@rule
def ask_anyway(legal: Legal) -> None:
    """Say that the offer depends on hidden facts, so that skipping it would reveal them.

    The seat is then asked even with a single action. Whether this is called must itself follow
    from public facts.
    """
    legal.secret = True


@rule
def is_legal(legal: Legal, action: int) -> bool:
    for index in range(legal.count):
        if legal.actions[index] == action:
            return True
    return False


@rule
def withdraw_offer(legal: Legal) -> None:
    for index in range(legal.count):
        legal.actions[index] = 0
    legal.count = 0
    legal.secret = False


@rule
def count_turn(core: Core) -> None:
    """Call it as each turn begins. Search looks ahead in turns.

    Each turn also gets a stream of chance of its own, so that two lines of play from one position
    meet the same later rolls, and differ by skill more than by luck.
    """
    core.turns += 1
    core.random.key = mix(core.random.key, -1)
    core.random.draws = 0


@rule
def seat_after(core: Core, seat: int, places: int = 1) -> int:
    return (seat + places) % core.players


@rule
def places_after(core: Core, seat: int, other: int) -> int:
    """How far round the table `other` sits from `seat`: its index in that seat's observation."""
    return other - seat if other >= seat else other - seat + core.players


@rule
def note_play(core: Core, seat: int, card: int) -> None:
    """Count a card that everyone saw played, for the balance report."""
    plays = core.plays[card]
    plays.times = min(plays.times + 1, 127)
    if seat != NOBODY:
        plays.seats |= 1 << seat


@rule
def end_with_winners(core: Core, winners: int) -> None:
    """End a competitive game. The winners (a bit per seat) share +1 and the others share -1.

    If every seat wins it is a draw. If none does, an automatic player won and each seat gets -1.
    """
    count = bit_count(winners)
    for seat in range(core.players):
        if count == 0:
            core.returns[seat] -= 1
        elif count < core.players:
            core.returns[seat] += 1 / count if winners >> seat & 1 else -1 / (core.players - count)
    core.winners = winners
    core.done = True


@rule
def reward_team(core: Core, amount: float) -> None:
    for seat in range(core.players):
        core.returns[seat] += amount


@rule
def end_together(core: Core, won: bool) -> None:
    """End a cooperative game, with 1 for every seat or 0."""
    if won:
        reward_team(core, 1)
        core.winners = (1 << core.players) - 1
    core.done = True


@rule
def close(core: Core) -> None:
    """Leave a finished game with nobody to move."""
    drop_pending(core)
    withdraw_offer(core.legal)
    core.player = NOBODY


@rule
def forfeit(core: Core) -> None:
    """The seat to move loses at once, and its team with it."""
    core.forfeited = 1 << core.player
    if core.cooperative:
        end_together(core, False)
    else:
        end_with_winners(core, (1 << core.players) - 1 - core.forfeited)
    close(core)


@rule
def win_share(core: Core, seat: int) -> float:
    """1 for a win, and a part of it for a win shared with rivals."""
    if not core.winners >> seat & 1:
        return 0.0
    return 1.0 if core.cooperative else 1 / bit_count(core.winners)
