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
def slot_for(state: State, cards: Cards, evil: int, index: int) -> tuple[int, int]:
    """Where a locked symbol lies: on which card from the top, and the bit of its place in the cost.

    Dice that show one symbol fill the top card first. The bit is 0 if the cost lacks the symbol.
    """
    die = state.dice[index]
    card, slots = 0, cards.evil[evil].slots[die.face]
    for earlier in range(index if slots else 0):
        if state.dice[earlier].place == die.place and state.dice[earlier].face == die.face:
            slots &= slots - 1
            if slots == 0:
                card, slots = card + 1, cards.evil[evil].slots[die.face]
    return card, slots & -slots


@rule
def unpaid_slots(state: State, cards: Cards, evil: int, depth: int) -> int:
    """A bit for each place that no symbol fills on one card of a stack. The top card is 0."""
    open_slots = (1 << cards.evil[evil].size) - 1
    for index in range(state.dice_count if state.stacks[evil].dice > 0 else 0):
        die = state.dice[index]
        if die.place == LOCKED + evil and die.face < ATTACK:
            card, slot = slot_for(state, cards, evil, index)
            open_slots -= slot if card == depth else 0
    return open_slots


@rule
def recount(state: State, cards: Cards, evil: int) -> None:
    """Work out what a stack still needs. A generic attack stands for whichever symbol is left."""
    stack, card, bit = state.stacks[evil], cards.evil[evil], 1 << evil
    within_reach = stack.count if state.dice_defeat_several else min(stack.count, 1)
    attacks = count_dice(state, LOCKED + evil, attacks_on(cards, evil)) if stack.dice > 0 else 0
    stack.paid_cards, stack.open_slots, stack.missing = 0, 0, 0
    while stack.paid_cards < within_reach:
        open_slots = unpaid_slots(state, cards, evil, stack.paid_cards)
        attacks -= kit.bit_count(open_slots)
        if attacks < 0:
            stack.open_slots, stack.missing = open_slots, -attacks
            break
        stack.paid_cards += 1
    for face in range(UNROLLED):
        state.helps[face] &= ~bit
    state.paid &= ~bit
    if stack.missing > 0:
        for slot in range(card.size):
            state.helps[card.cost[slot]] |= (stack.open_slots >> slot & 1) << evil
        state.helps[ATTACK + card.type] |= bit
        state.helps[ATTACK + Target.ANY] |= bit
    if stack.paid_cards > 0:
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
