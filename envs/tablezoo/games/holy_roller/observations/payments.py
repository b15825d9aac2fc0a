"""What the team's dice can pay for, now and with one more die.

A stack's *yield* is the cards that paying for it defeats, its benefit's included, divided by the
dice that it still needs. Its *shortfall* is how many of those dice no saint holds. Dice are first
set aside for the stacks that already hold some and that the team can finish, in the set's order.
"""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int32, Record, rule

from ..rules.state import (
    ATTACK,
    DIE_KINDS,
    EVIL_KINDS,
    EXHAUSTED,
    FACES,
    HELD,
    LOCKED,
    SEATS,
    SIDES,
    UNROLLED,
    Cards,
    State,
)
from ..rules.vocabulary import Target
from .census import Census, benefit_defeats

# Yields are shown out of this.
MOST_YIELD = 4


class Payments(Record):
    # Held dice by face: the team's, those of them that are not set aside, and the seat's.
    held: Annotated[Array[Int8], FACES]
    free: Annotated[Array[Int8], FACES]
    own: Annotated[Array[Int8], FACES]
    own_symbols: Int8
    symbols_of: Annotated[Array[Int8], SEATS]
    own_dice: Int8
    of_kind: Annotated[Array[Int8], DIE_KINDS]
    exhausted: Int8
    gathered: Int8
    locked: Int8
    # Sets of stacks: with dice on them, with dice set aside, with no shortfall, and with one.
    begun: Int32
    reserved: Int32
    payable: Int32
    one_short: Int32
    shortfall: Annotated[Array[Int8], EVIL_KINDS]
    yields: Annotated[Array[float], EVIL_KINDS]
    # The chance of the rarest face that the team lacks for a stack, or 1 if it lacks none.
    rarest: Annotated[Array[float], EVIL_KINDS]
    # For each face, the best yield among the stacks that need it: all of them, those that the
    # team can pay for, and those for which one more such die is all that the team lacks.
    helps: Annotated[Array[float], FACES]
    pays: Annotated[Array[float], FACES]
    finishes: Annotated[Array[float], FACES]
    finished_by: Annotated[Array[Int32], FACES]
    # The chance of each face, for one of the team's dice picked at random.
    chances: Annotated[Array[float], FACES]


@rule
def lacking(state: State, cards: Cards, supply: Array[Int8], evil: int) -> tuple[int, int]:
    """How many dice a supply lacks to pay for a stack, and which faces would help."""
    stack, card = state.stacks[evil], cards.evil[evil]
    found = supply[ATTACK + card.type] + supply[ATTACK + Target.ANY]
    faces, slots = 0, stack.open_slots
    while slots:
        face = card.cost[kit.lowest_bit(slots)]
        needed = kit.bit_count(card.slots[face] & slots)
        found += min(needed, supply[face])
        faces |= int(needed > supply[face]) << face
        slots &= ~card.slots[face]
    return max(stack.missing - found, 0), faces


@rule
def set_aside(state: State, cards: Cards, supply: Array[Int8], evil: int) -> None:
    """Take the symbols that a stack needs out of a supply."""
    card = cards.evil[evil]
    for slot in range(card.size):
        if state.stacks[evil].open_slots >> slot & 1 and supply[card.cost[slot]] > 0:
            supply[card.cost[slot]] -= 1


@rule
def sort_dice(state: State, cards: Cards, seat: int, payments: Payments) -> None:
    for index in range(state.dice_count):
        die = state.dice[index]
        payments.of_kind[die.kind] += 1
        if die.place >= LOCKED:
            payments.locked += 1
            payments.begun |= 1 << die.place - LOCKED
        elif die.place >= HELD:
            own = die.place == HELD + seat
            payments.held[die.face] += 1
            payments.free[die.face] += 1
            payments.own[die.face] += own
            payments.own_dice += own
            payments.symbols_of[die.place - HELD] += 0 < die.face < ATTACK
        elif die.place == EXHAUSTED:
            payments.exhausted += 1
        else:
            payments.gathered += 1
    payments.own_symbols = payments.symbols_of[seat]
    share = 1 / (SIDES * max(state.dice_count, 1))
    for kind in range(cards.die_kinds):
        for side in range(SIDES):
            payments.chances[cards.sides[kind][side]] += share * payments.of_kind[kind]


@rule
def work_out_payments(
    state: State, cards: Cards, seat: int, census: Census, payments: Payments
) -> None:
    sort_dice(state, cards, seat, payments)
    unpaid = state.helps[ATTACK + Target.ANY]
    kinds = payments.begun & unpaid
    while kinds:
        evil = kit.lowest_bit(kinds)
        untouched = state.paid >> evil & 1 and state.stacks[evil].missing == cards.evil[evil].size
        if not untouched and lacking(state, cards, payments.free, evil)[0] == 0:
            set_aside(state, cards, payments.free, evil)
            payments.reserved |= 1 << evil
        kinds &= kinds - 1
    while unpaid:
        work_out_stack(state, cards, census, payments, kit.lowest_bit(unpaid))
        unpaid &= unpaid - 1
    for face in range(ATTACK, UNROLLED):
        payments.finished_by[face] = payments.one_short & state.helps[face]


@rule
def work_out_stack(
    state: State, cards: Cards, census: Census, payments: Payments, evil: int
) -> None:
    stack, card = state.stacks[evil], cards.evil[evil]
    shortfall, wanted = lacking(state, cards, payments.free, evil)
    if payments.reserved >> evil & 1:
        shortfall, wanted = 0, 0
    per_die = (1 + benefit_defeats(state, cards, census, evil)) / stack.missing
    payments.shortfall[evil], payments.yields[evil] = shortfall, per_die
    payments.payable |= int(shortfall == 0) << evil
    payments.one_short |= int(shortfall == 1) << evil
    slots, rarest = stack.open_slots, 1.0
    while slots:
        face = card.cost[kit.lowest_bit(slots)]
        finishes = (shortfall == 1) & wanted >> face
        payments.helps[face] = max(payments.helps[face], per_die)
        payments.pays[face] = max(payments.pays[face], per_die * (shortfall == 0))
        payments.finishes[face] = max(payments.finishes[face], per_die * finishes)
        payments.finished_by[face] |= finishes << evil
        rarest = min(rarest, payments.chances[face] if wanted >> face & 1 else 1.0)
        slots &= slots - 1
    payments.rarest[evil] = rarest


@rule
def best_yield(payments: Payments, kinds: int) -> float:
    best = 0.0
    while kinds:
        best = max(best, payments.yields[kit.lowest_bit(kinds)])
        kinds &= kinds - 1
    return best


@rule
def yield_of_attacks(
    state: State, cards: Cards, payments: Payments, target: int, attacks: int, dice: int
) -> float:
    """The best yield that becomes payable if up to `attacks` of the seat's `dice` turn generic."""
    rest = kit.scratch(Payments).free
    for face in range(FACES):
        mine = payments.own[face] if face < ATTACK else 0
        rest[face] = max(payments.free[face] - mine, 0)
    best, kinds = 0.0, state.helps[ATTACK + target] & ~payments.payable
    while kinds:
        evil = kit.lowest_bit(kinds)
        promising = payments.shortfall[evil] <= attacks and payments.yields[evil] > best
        if promising and lacking(state, cards, rest, evil)[0] <= dice:
            best = payments.yields[evil]
        kinds &= kinds - 1
    return best


@rule
def yield_of_blessing(
    state: State, cards: Cards, payments: Payments, target: int, face: int, more: int
) -> float:
    """The same if a die with this face turns generic, and up to `more` others may follow."""
    free, given = payments.free, min(payments.free[face], 1)
    free[face] -= given
    free[ATTACK + target] += 1
    best, kinds = 0.0, state.helps[ATTACK + target] & ~payments.payable
    while kinds:
        evil = kit.lowest_bit(kinds)
        if payments.yields[evil] > best:
            shortfall = lacking(state, cards, free, evil)[0]
            if shortfall <= min(more, payments.own_symbols - 1):
                best = payments.yields[evil]
        kinds &= kinds - 1
    free[face] += given
    free[ATTACK + target] -= 1
    return best
