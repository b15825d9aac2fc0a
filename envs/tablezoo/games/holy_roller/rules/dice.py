"""Finding, moving and rolling dice, and what they pay on evil."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule, tell

from .state import ATTACK, EXHAUSTED, FACES, LOCKED, SIDES, UNROLLED, Cards, Die, State
from .vocabulary import Face, Target

# Sets of faces, a bit each.
BLANKS = 1 << Face.BLANK
SYMBOLS = (1 << ATTACK) - 1 - BLANKS
ATTACKS = (1 << UNROLLED) - (1 << ATTACK)
ALL_FACES = (1 << FACES) - 1


@rule
def die_code(die: Die) -> int:
    """A die's kind and face as one number. Dice with the same code are interchangeable."""
    return die.kind * FACES + die.face


@rule
def find_die(state: State, place: int, code: int) -> Die:
    index = 0
    while state.dice[index].place != place or die_code(state.dice[index]) != code:
        index += 1
    return state.dice[index]


@rule
def count_dice(state: State, place: int, faces: int = ALL_FACES) -> int:
    count = 0
    for index in range(state.dice_count):
        die = state.dice[index]
        count += (die.place == place) & (faces >> die.face)
    return count


@rule
def count_locked(state: State) -> int:
    count = 0
    for index in range(state.dice_count):
        count += state.dice[index].place >= LOCKED
    return count


@rule
def faces_at(state: State, place: int) -> int:
    faces = 0
    for index in range(state.dice_count):
        die = state.dice[index]
        faces |= int(die.place == place) << die.face
    return faces


@rule
def attacks_on(cards: Cards, evil: int) -> int:
    """The generic faces that count against an evil."""
    return 1 << ATTACK + cards.evil[evil].type | 1 << ATTACK + Target.ANY


@rule
def recount(state: State, cards: Cards, evil: int) -> None:
    """Work out what a stack still needs. A generic attack stands for whichever symbol is left."""
    stack, card, bit = state.stacks[evil], cards.evil[evil], 1 << evil
    open_slots = (1 << card.size) - 1 if stack.count > 0 else 0
    attacks = 0
    if stack.dice > 0:
        for index in range(state.dice_count):
            die = state.dice[index]
            if die.place == LOCKED + evil:
                if die.face < ATTACK:
                    matching = card.slots[die.face] & open_slots
                    open_slots -= matching & -matching
                else:
                    attacks += attacks_on(cards, evil) >> die.face & 1
    stack.missing = max(kit.bit_count(open_slots) - attacks, 0)
    stack.open_slots = open_slots if stack.missing > 0 else 0
    for face in range(UNROLLED):
        state.helps[face] &= ~bit
    state.paid &= ~bit
    if stack.missing > 0:
        for slot in range(card.size):
            state.helps[card.cost[slot]] |= (open_slots >> slot & 1) << evil
        state.helps[ATTACK + card.type] |= bit
        state.helps[ATTACK + Target.ANY] |= bit
    elif stack.count > 0:
        state.paid |= bit


@rule
def move_die(state: State, cards: Cards, die: Die, place: int) -> None:
    origin = die.place
    die.place = place
    if place == EXHAUSTED:
        die.face = UNROLLED
    if origin >= LOCKED:
        state.stacks[origin - LOCKED].dice -= 1
        recount(state, cards, origin - LOCKED)
    if place >= LOCKED:
        state.stacks[place - LOCKED].dice += 1
        recount(state, cards, place - LOCKED)


@rule
def roll_die(state: State, cards: Cards, die: Die) -> None:
    die.face = cards.sides[die.kind][kit.roll(state.core.random, SIDES)]
    tell("The {kind} die rolls {face}", die.kind, die.face)


@rule
def allow_dice(state: State, legal: kit.Legal, block: int, place: int, faces: int) -> None:
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place == place and faces >> die.face & 1:
            kit.allow(legal, block + die_code(die))
