"""Hand-set values of evil, dice and effects, counted in evil cards, from public facts alone."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int32, Record, rule

from ..rules.dice import BLANKS, SYMBOLS, count_dice
from ..rules.evil import dice_limit, other_stacks, unprotected
from ..rules.state import (
    ATTACK,
    EVIL_KINDS,
    FACES,
    HELD,
    LOCKED,
    NO_EVIL,
    SIDES,
    Cards,
    Effect,
    State,
)
from ..rules.vocabulary import Face, Phase, Target, Verb


class Valuation(Record):
    # The unspent dice of all saints, less those reserved for stacks that already hold dice and
    # that the team can finish. `reserved` is the set of those stacks.
    supply: Annotated[Array[Int8], FACES]
    reserved: Int32
    # For each stack: the worth of defeating one card, and the dice that the team lacks for it.
    prize: Annotated[Array[float], EVIL_KINDS]
    shortfall: Annotated[Array[Int8], EVIL_KINDS]
    # For each face: its best prize per die, and the same where it is the only die lacking.
    demand: Annotated[Array[float], FACES]
    finishes: Annotated[Array[float], FACES]


@rule
def cards_among(state: State, kinds: int) -> tuple[int, int]:
    """The cards in these stacks, and in the tallest of them."""
    total, tallest = 0, 0
    while kinds:
        count = state.stacks[kit.lowest_bit(kinds)].count
        total, tallest = total + count, max(tallest, count)
        kinds &= kinds - 1
    return total, tallest


@rule
def lasting_harm(cards: Cards, evil: int) -> float:
    """What it is worth to be rid of a stack's lasting effects."""
    card = cards.evil[evil]
    harm = 0.4 if card.resolve.verb else 0.0
    if card.ongoing.verb:
        harm += 0.3 if card.ongoing.verb == Verb.REVEAL else 0.8
    return harm


@rule
def benefit_worth(state: State, cards: Cards, evil: int) -> float:
    benefit = cards.evil[evil].benefit
    if benefit.verb in (Verb.DEFEAT, Verb.DEFEAT_STACK):
        stacks = kit.bit_count(other_stacks(state, cards, benefit.target, evil))
        return float(min(benefit.amount, 2 * stacks))
    if benefit.verb == Verb.RECOVER:
        return float(benefit.amount if state.phase == Phase.FINAL_BATTLE else 2 * benefit.amount)
    return 0.0


@rule
def prize_of(state: State, cards: Cards, evil: int) -> float:
    prize = 1 + benefit_worth(state, cards, evil)
    if state.phase != Phase.FINAL_BATTLE:
        prize += lasting_harm(cards, evil) / max(state.stacks[evil].count, 1)
    return prize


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
def reserve_dice(state: State, cards: Cards, valuation: Valuation, evil: int) -> None:
    card, supply = cards.evil[evil], valuation.supply
    valuation.reserved |= 1 << evil
    for slot in range(card.size):
        if state.stacks[evil].open_slots >> slot & 1 and supply[card.cost[slot]] > 0:
            supply[card.cost[slot]] -= 1


@rule
def value_position(state: State, cards: Cards, valuation: Valuation) -> None:
    begun = 0
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place >= LOCKED:
            begun |= 1 << die.place - LOCKED
        elif die.place >= HELD:
            valuation.supply[die.face] += 1
    while begun:
        evil = kit.lowest_bit(begun)
        # Dice that pay for whole cards make no claim on the team to pay for the next one.
        untouched = state.paid >> evil & 1 and state.stacks[evil].missing == cards.evil[evil].size
        if not untouched and lacking(state, cards, valuation.supply, evil)[0] == 0:
            reserve_dice(state, cards, valuation, evil)
        begun &= begun - 1
    kinds = state.in_play
    while kinds:
        evil = kit.lowest_bit(kinds)
        valuation.prize[evil] = prize_of(state, cards, evil)
        if not valuation.reserved >> evil & 1:
            value_stack(state, cards, valuation, evil)
        kinds &= kinds - 1


@rule
def value_stack(state: State, cards: Cards, valuation: Valuation, evil: int) -> None:
    stack, card = state.stacks[evil], cards.evil[evil]
    shortfall, faces = lacking(state, cards, valuation.supply, evil)
    valuation.shortfall[evil] = shortfall
    per_die = valuation.prize[evil] / stack.missing
    for slot in range(card.size):
        if stack.open_slots >> slot & 1:
            face = card.cost[slot]
            valuation.demand[face] = max(valuation.demand[face], per_die)
            if shortfall == 1 and faces >> face & 1:
                valuation.finishes[face] = max(valuation.finishes[face], per_die)


@rule
def best_payable(state: State, cards: Cards, valuation: Valuation, lost: int, won: int) -> float:
    """The best prize per die that the team could pay for if one die changed its face."""
    supply, best = valuation.supply, 0.0
    given = min(supply[lost], 1)
    supply[lost] -= given
    supply[won] += 1
    kinds = state.helps[won] & ~valuation.reserved
    while kinds:
        evil = kit.lowest_bit(kinds)
        if valuation.shortfall[evil] == 1 and lacking(state, cards, supply, evil)[0] == 0:
            best = max(best, valuation.prize[evil] / state.stacks[evil].missing)
        kinds &= kinds - 1
    supply[lost] += given
    supply[won] -= 1
    return best


@rule
def roll_worth(cards: Cards, worths: Array[float], kind: int) -> float:
    total = 0.0
    for side in range(SIDES):
        total += worths[cards.sides[kind][side]]
    return total / SIDES


@rule
def nominal_worth(effect: Effect) -> float:
    """The cards that an effect defeats when all goes well."""
    if effect.verb in (Verb.DEFEAT, Verb.DEFEAT_STACK):
        return float(effect.amount)
    return 2.0 if effect.verb in (Verb.ATTACK, Verb.REROLL_DIE, Verb.RECOVER) else 1.0


@rule
def tide_rises(state: State, cards: Cards) -> bool:
    """Whether every turn brings more evil. Version 0's script never reckons with that."""
    return state.version > 0 and cards.reshuffle


@rule
def haste_worth(state: State, cards: Cards, seat: int) -> float:
    """What one more blank is worth, for the turns of summoning that it saves."""
    return (1 + state.seals) / dice_limit(state, cards, seat) if tide_rises(state, cards) else 0.0


@rule
def present_worth(
    state: State, cards: Cards, valuation: Valuation, effect: Effect, seat: int
) -> float:
    """The cards that an effect would defeat, or save the dice for, if it were used now."""
    verb = effect.verb
    if verb in (Verb.DEFEAT, Verb.DEFEAT_STACK):
        kinds = other_stacks(state, cards, effect.target, NO_EVIL) & unprotected(state, cards)
        total, tallest = cards_among(state, kinds & ~valuation.reserved)
        return float(min(effect.amount, total if verb == Verb.DEFEAT else tallest))
    # A blank that is rolled away puts off the last seal by about one card's worth of dice. In a
    # rising tide that is no gain, and it is the idle symbols that are worth rolling again.
    haste = haste_worth(state, cards, seat)
    blanks = count_dice(state, HELD + seat, BLANKS)
    symbols = count_dice(state, HELD + seat, SYMBOLS)
    if verb == Verb.ATTACK:
        useful = blanks + symbols > 1 and state.helps[ATTACK + effect.target] != 0
        return (0.25 if haste else 1.25) * blanks + 0.25 * symbols if useful else 0.0
    if verb == Verb.REROLL_DIE:
        if haste:
            return haste * min(symbols, effect.amount) / 3
        return float(min(blanks, effect.amount))
    if verb == Verb.REROLL_ALL:
        return (-haste if haste else 1.0) * (blanks - 0.75 * symbols)
    if verb == Verb.ROLL_EXTRA:
        return 0.3 if symbols > 0 else 0.0
    if verb == Verb.BLESS:
        return blessing_worth(state, cards, valuation, effect.target, seat)
    if verb == Verb.GAIN_DIE:
        return 2 - (0.12 if haste else 0.25) * state.seals
    if verb == Verb.DRAW:
        return 0.3 + haste
    return locked_die_worth(state, valuation, verb)


@rule
def blessing_worth(
    state: State, cards: Cards, valuation: Valuation, target: int, seat: int
) -> float:
    best = 0.0
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place == HELD + seat and Face.BLANK < die.face < ATTACK:
            best = max(best, best_payable(state, cards, valuation, die.face, ATTACK + target))
    return best


@rule
def locked_die_worth(state: State, valuation: Valuation, verb: int) -> float:
    """What freeing or moving the best of the dice on unfinished stacks would bring."""
    best = 0.0
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place >= LOCKED and not valuation.reserved >> die.place - LOCKED & 1:
            if verb == Verb.MOVE_DIE:
                best = max(best, valuation.finishes[die.face])
            elif verb == Verb.REMOVE_DIE and valuation.shortfall[die.place - LOCKED] > 1:
                best = 0.2
    return best
