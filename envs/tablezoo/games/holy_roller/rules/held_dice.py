"""A saint's own dice: choosing and rolling them, and the effects that change them."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, rule, tell

from .actions import CHOOSE_DIE, CHOOSE_SAINT, PASS, ROLL, TAKE
from .dice import BLANKS, SYMBOLS, allow_dice, count_dice, faces_at, find_die, move_die, roll_die
from .evil import repeat
from .state import ATTACK, EXHAUSTED, FACES, HELD, UNROLLED, Cards, State
from .steps import FLOW, Step
from .vocabulary import Verb

# The `extra` of an effect that has begun, and that its saint may now cut short.
BEGUN = -1


@FLOW.offer(Step.NEW_DIE, "choose the kind of a new die")
def offer_new_dice(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for kind in range(cards.die_kinds):
        kit.allow(legal, TAKE + kind)


@FLOW.take(Step.NEW_DIE)
def add_die(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{seat} gains one {kind} die", ask.seat, action - TAKE)
    die = state.dice[state.dice_count]
    die.kind, die.face, die.place = action - TAKE, UNROLLED, HELD + ask.seat
    state.dice_count += 1
    state.saints[ask.seat].limit += 1
    repeat(state, ask)


@FLOW.offer(Step.GAIN_DIE, "choose who gains the die")
def offer_saints(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    core = state.core
    for place in range(core.players):
        if cards.saints[core.roles[kit.seat_after(core, ask.seat, place)]].gains_dice:
            kit.allow(legal, CHOOSE_SAINT + place)


@FLOW.take(Step.GAIN_DIE)
def give_die(state: State, cards: Cards, ask: Pending, action: int) -> None:
    seat = kit.seat_after(state.core, ask.seat, action - CHOOSE_SAINT)
    kit.push(state.core, Step.NEW_DIE, seat, amount=1)


@FLOW.offer(Step.TAKE_DIE, "take an exhausted die to roll{_}{_} ({} to go)")
def offer_exhausted_dice(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    # A saint who must take them all has nothing to choose, unless each is rolled as it comes.
    takes_all = ask.extra != Verb.ROLL_EXTRA and count_dice(state, EXHAUSTED) <= ask.amount
    for index in range(state.dice_count):
        if state.dice[index].place == EXHAUSTED:
            kit.allow(legal, TAKE + state.dice[index].kind)
            if takes_all:
                return


@FLOW.take(Step.TAKE_DIE)
def take_die(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{seat} takes one {kind} die", ask.seat, action - TAKE)
    die = find_die(state, EXHAUSTED, (action - TAKE) * FACES + UNROLLED)
    die.place = HELD + ask.seat
    if ask.extra == Verb.ROLL_EXTRA:
        roll_die(state, cards, die)
    repeat(state, ask)


@FLOW.offer(Step.KEEP_OR_REROLL, "choose an unspent die to reroll, or roll and keep the rest")
def offer_rerolls(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    if faces_at(state, HELD + ask.seat) >> UNROLLED:
        kit.allow(legal, ROLL)
    allow_dice(state, legal, CHOOSE_DIE, HELD + ask.seat, SYMBOLS)


@FLOW.take(Step.KEEP_OR_REROLL)
def keep_or_reroll(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != ROLL:
        tell("{seat} picks up {die}", ask.seat, action - CHOOSE_DIE)
        find_die(state, HELD + ask.seat, action - CHOOSE_DIE).face = UNROLLED
        kit.push_again(state.core, ask)
        return
    tell("{seat} rolls", ask.seat)
    state.idle_turns = 0
    roll_held(state, cards, ask.seat, 1 << UNROLLED)


@rule
def roll_held(state: State, cards: Cards, seat: int, faces: int) -> None:
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place == HELD + seat and faces >> die.face & 1:
            roll_die(state, cards, die)


@FLOW.run(Step.REROLL_ALL)
def reroll_all(state: State, cards: Cards, ask: Pending) -> None:
    roll_held(state, cards, ask.seat, SYMBOLS | BLANKS)


@FLOW.run(Step.ATTACK)
def turn_into_attacks(state: State, cards: Cards, ask: Pending) -> None:
    for index in range(state.dice_count):
        if state.dice[index].place == HELD + ask.seat:
            state.dice[index].face = ATTACK + ask.target
    dice = count_dice(state, HELD + ask.seat)
    tell("{seat} holds {} x {face}", ask.seat, dice, ATTACK + ask.target)


@FLOW.offer(Step.BLESS, "choose a die to turn into {_}{target}attack")
@FLOW.offer(Step.REROLL_DIE, "choose a die to reroll")
@FLOW.offer(Step.EXHAUST_DIE, "choose an unspent die to exhaust")
def offer_own_dice(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    if ask.extra == BEGUN:
        kit.allow(legal, PASS)
    faces = SYMBOLS | BLANKS if ask.step == Step.REROLL_DIE else SYMBOLS
    allow_dice(state, legal, CHOOSE_DIE, HELD + ask.seat, faces)


@FLOW.take(Step.BLESS)
@FLOW.take(Step.REROLL_DIE)
@FLOW.take(Step.EXHAUST_DIE)
def change_own_die(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS:
        return
    code = action - CHOOSE_DIE
    die = find_die(state, HELD + ask.seat, code)
    if ask.step == Step.EXHAUST_DIE:
        tell("{seat} exhausts {die}", ask.seat, code)
        move_die(state, cards, die, EXHAUSTED)
    elif ask.step == Step.BLESS:
        die.face, ask.extra = ATTACK + ask.target, BEGUN
        tell("{seat} turns {die} into {face}", ask.seat, code, die.face)
    else:
        tell("{seat} rerolls {die}", ask.seat, code)
        roll_die(state, cards, die)
        ask.extra = BEGUN
    repeat(state, ask)
