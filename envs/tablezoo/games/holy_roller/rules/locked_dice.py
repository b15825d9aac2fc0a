"""Effects on the dice that lie on evil. A saint picks the stack first, and then the die."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, rule, tell

from .actions import CHOOSE_DIE, CHOOSE_EVIL, PASS
from .dice import die_code, find_die, move_die, recount, roll_die
from .evil import other_stacks, repeat
from .state import EXHAUSTED, FACES, LOCKED, Cards, Die, State
from .steps import FLOW, Step
from .vocabulary import Target, Verb

# The `extra` while the second die of a swap is picked. The subject is then the first one's stack.
SWAP_BACK = 0


@FLOW.run(Step.REROLL_LOCKED)
def reroll_locked(state: State, cards: Cards, ask: Pending) -> None:
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place >= LOCKED:
            tell("{die} on {evil} is rerolled", die_code(die), die.place - LOCKED)
            roll_die(state, cards, die)
            recount(state, cards, die.place - LOCKED)


@rule
def may_lift(state: State, die: Die, verb: int, source: int) -> bool:
    if verb == Verb.STEAL_DIE:
        return state.helps[die.face] >> source & 1 == 0
    if verb == Verb.MOVE_DIE:
        return state.helps[die.face] & ~(1 << die.place - LOCKED) != 0
    return True


@rule
def liftable(state: State, cards: Cards, verb: int, target: int, source: int) -> int:
    """The stacks from which an effect can take a die."""
    kinds = 0
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place >= LOCKED and may_lift(state, die, verb, source):
            kinds |= 1 << die.place - LOCKED
    if verb == Verb.SWAP_DICE:
        return kinds if kit.bit_count(kinds) > 1 else 0
    return kinds & other_stacks(state, cards, target, source)


@FLOW.offer(Step.LIFT_FROM, "choose the evil with a die {_}{_}{_}{lifting}")
def offer_stacks(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    if ask.extra == Verb.SWAP_DICE:
        kit.allow(legal, PASS)
    allow_each(legal, CHOOSE_EVIL, liftable(state, cards, ask.extra, ask.target, ask.subject))


@FLOW.take(Step.LIFT_FROM)
def choose_stack(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        repeat(state, ask)
        evil = action - CHOOSE_EVIL
        kit.push(state.core, Step.LIFT_DIE, ask.seat, ask.subject, evil, 1, ask.extra)


@FLOW.offer(Step.LIFT_DIE, "choose the die on {_}{evil} {_}{lifting}")
def offer_locked_dice(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place == LOCKED + ask.target and may_lift(state, die, ask.extra, ask.subject):
            kit.allow(legal, CHOOSE_DIE + die_code(die))


@FLOW.take(Step.LIFT_DIE)
def lift_die(state: State, cards: Cards, ask: Pending, action: int) -> None:
    code, evil = action - CHOOSE_DIE, ask.target
    die = find_die(state, LOCKED + evil, code)
    if ask.extra == Verb.REMOVE_DIE:
        tell("{die} on {evil} is exhausted", code, evil)
        move_die(state, cards, die, EXHAUSTED)
    elif ask.extra == Verb.STEAL_DIE:
        tell("{evil} takes {die} from {evil}", ask.subject, code, evil)
        move_die(state, cards, die, LOCKED + ask.subject)
    elif ask.extra == SWAP_BACK:
        tell("{die} on {evil} swaps with {die} on {evil}", state.lifted, ask.subject, code, evil)
        move_die(state, cards, find_die(state, LOCKED + ask.subject, state.lifted), LOCKED + evil)
        move_die(state, cards, die, LOCKED + ask.subject)
        state.lifted = 0
    else:
        state.lifted = code
        step = Step.MOVE_TO if ask.extra == Verb.MOVE_DIE else Step.LIFT_FROM
        kit.push(state.core, step, ask.seat, evil, Target.ANY, 1, SWAP_BACK)


@FLOW.offer(Step.MOVE_TO, "choose the evil that gets the die from {evil}")
def offer_destinations(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, CHOOSE_EVIL, state.helps[state.lifted % FACES] & ~(1 << ask.subject))


@FLOW.take(Step.MOVE_TO)
def move_lifted_die(state: State, cards: Cards, ask: Pending, action: int) -> None:
    evil = action - CHOOSE_EVIL
    tell("{die} moves from {evil} to {evil}", state.lifted, ask.subject, evil)
    move_die(state, cards, find_die(state, LOCKED + ask.subject, state.lifted), LOCKED + evil)
    state.lifted = 0
