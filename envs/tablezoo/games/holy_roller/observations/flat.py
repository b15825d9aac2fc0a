"""The flat observation: one vector, with a place for every kind of card."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule, unit

from ..rules.dice import die_code
from ..rules.evil import ongoing
from ..rules.locked_dice import SWAP_BACK
from ..rules.state import (
    ARTIFACT_KINDS,
    DIE_KINDS,
    EVIL_KINDS,
    FACES,
    HELD,
    LOCKED,
    MAX_ARTIFACTS,
    MAX_COST,
    MAX_EVIL,
    NO_EVIL,
    SAINT_KINDS,
    SEALS,
    SEATS,
    Cards,
    State,
)
from ..rules.steps import DECISIONS, Step
from ..rules.vocabulary import Verb


class SaintView(Record):
    saint: Annotated[Array[float], SAINT_KINDS, "which saint"]
    active: Annotated[float, "it is their turn"]
    starts_round: Annotated[float, "a round begins with their turn"]
    limit: Annotated[float, "their dice limit as evil leaves it, out of 8"]
    ability_used: Annotated[float, "their ability is spent"]
    faces: Annotated[Array[float], FACES, "held dice: blank, 7 symbols, 4 attacks, unrolled; of 4"]
    kinds: Annotated[Array[float], DIE_KINDS, "held dice of each kind, out of 4"]
    hand_size: Annotated[float, "artifacts in hand, out of 12"]
    hand: Annotated[Array[float], ARTIFACT_KINDS, "artifacts seen in their hand, out of 4"]


class Observation(Record):
    decision: Annotated[Array[float], DECISIONS, "the kind of decision that the game waits for"]
    deciding: Annotated[float, "the decision is this seat's"]
    target: Annotated[Array[float], 4, "its target: physical, mental, metaphysical or any"]
    amount: Annotated[float, "its amount, or in a window the passes so far, out of 9"]
    lifting: Annotated[Array[float], 4, "a locked die is being removed, stolen, moved or swapped"]
    lifted: Annotated[Array[float], FACES, "the face of the die picked to move or swap"]
    phase: Annotated[Array[float], 4, "Summon, Deploy, Resolve or the final battle"]
    seals: Annotated[float, "broken seals, out of 7, or of all that a lower level has"]
    advanced: Annotated[float, "the option"]
    reveals: Annotated[float, "evil cards about to be revealed, out of 30"]
    idle_turns: Annotated[float, "turns in a row without a roll or a new evil, out of 5"]
    evil_left: Annotated[float, "evil cards in play, out of 80"]
    evil_deck: Annotated[float, "cards in the evil deck, out of 160"]
    artifact_deck: Annotated[float, "cards in the artifact deck, out of 63"]
    used_artifacts: Annotated[Array[float], ARTIFACT_KINDS, "discarded or kept copies, out of 4"]
    pool: Annotated[Array[float], DIE_KINDS, "exhausted dice, or the final battle's, out of 16"]
    locked_kinds: Annotated[Array[float], DIE_KINDS, "dice on evil by kind, out of 8"]
    locked_faces: Annotated[Array[float], FACES, "dice on evil by face, out of 4"]
    own_dice: Annotated[Array[float], DIE_KINDS * FACES, "this seat's dice by kind and face, of 4"]
    saints: Annotated[Array[SaintView], SEATS, "each saint, starting with this seat"]
    evil: Annotated[Array[float], EVIL_KINDS, "cards in each stack, in the card set's order, of 6"]
    to_come: Annotated[Array[float], EVIL_KINDS, "copies of each evil still in the deck, out of 6"]
    dice_on: Annotated[Array[float], EVIL_KINDS, "dice locked on each stack, out of 4"]
    paid: Annotated[
        Array[Array[float]],
        EVIL_KINDS,
        MAX_COST,
        "each symbol of each cost: 1 if paid, else the share of the rest that attacks cover",
    ]
    asked: Annotated[
        Array[float], EVIL_KINDS, "1 for the stack in question, else benefits owed, out of -4"
    ]


@rule
def count_one(counts: Array[float], index: int, share: float) -> None:
    counts[index] = min(counts[index] + share, 1.0)


@rule
def observe(state: State, cards: Cards, seat: int, out: Observation) -> None:
    out.phase[state.phase] = 1
    out.seals = state.seals / state.last_seal
    out.advanced = state.advanced
    out.reveals = unit(state.reveals, 30)
    out.idle_turns = unit(state.idle_turns, SEATS)
    out.evil_left = unit(state.evil_left, 80)
    out.evil_deck = unit(state.evil_deck.size, MAX_EVIL)
    out.artifact_deck = unit(state.artifact_deck.size, MAX_ARTIFACTS + SEALS)
    for artifact in range(ARTIFACT_KINDS):
        out.used_artifacts[artifact] = min(state.discards[artifact] + state.kept[artifact], 4) / 4
    observe_evil(state, out)
    observe_saints(state, cards, seat, out)
    observe_dice(state, cards, seat, out)
    if not state.core.done:
        observe_decision(state, seat, out)


@rule
def observe_evil(state: State, out: Observation) -> None:
    for evil in range(EVIL_KINDS):
        out.evil[evil] = min(state.stacks[evil].count, 6) * (1 / 6)
        out.to_come[evil] = min(state.stacks[evil].to_come, 6) * (1 / 6)
    owed = state.owed
    while owed:
        evil = kit.lowest_bit(owed)
        out.asked[evil] = -min(state.stacks[evil].benefits_owed, 4) / 4
        owed &= owed - 1


@rule
def observe_payment(state: State, cards: Cards, evil: int, out: Observation) -> None:
    stack = state.stacks[evil]
    out.dice_on[evil] = min(stack.dice, 4) / 4
    covered = 1 - stack.missing / max(kit.bit_count(stack.open_slots), 1)
    for slot in range(cards.evil[evil].size):
        out.paid[evil][slot] = covered if stack.open_slots >> slot & 1 else 1.0


@rule
def observe_saints(state: State, cards: Cards, seat: int, out: Observation) -> None:
    core, lowered = state.core, ongoing(state, cards, Verb.LOWER_LIMIT)
    for owner in range(core.players):
        saint, view = state.saints[owner], out.saints[kit.places_after(core, seat, owner)]
        view.saint[core.roles[owner]] = 1
        view.active = owner == state.active
        view.starts_round = owner == 0
        view.limit = min(max(saint.limit - lowered, 1), 8) / 8
        view.ability_used = saint.ability_used
        view.hand_size = unit(saint.hand.size, 12)
        for index in range(saint.hand.size):
            if kit.knows(saint.hand.slots[index], seat):
                count_one(view.hand, saint.hand.slots[index].card, 1 / 4)


@rule
def observe_dice(state: State, cards: Cards, seat: int, out: Observation) -> None:
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place < HELD:
            count_one(out.pool, die.kind, 1 / 16)
        elif die.place >= LOCKED:
            count_one(out.locked_kinds, die.kind, 1 / 8)
            count_one(out.locked_faces, die.face, 1 / 4)
            observe_payment(state, cards, die.place - LOCKED, out)
        else:
            view = out.saints[kit.places_after(state.core, seat, die.place - HELD)]
            count_one(view.faces, die.face, 1 / 4)
            count_one(view.kinds, die.kind, 1 / 4)
            if die.place == HELD + seat:
                count_one(out.own_dice, die_code(die), 1 / 4)


@rule
def observe_decision(state: State, seat: int, out: Observation) -> None:
    ask = kit.current(state.core)
    out.decision[ask.step] = 1
    out.deciding = ask.seat == seat
    out.amount = unit(ask.amount, 9)
    lifting = ask.step in (Step.LIFT_FROM, Step.LIFT_DIE)
    if ask.step in (Step.DEFEAT, Step.DEFEAT_STACK, Step.BLESS, Step.LIFT_FROM):
        out.target[ask.target] = 1
    if ask.step == Step.LIFT_DIE:
        out.asked[ask.target] = 1
    elif ask.step in (Step.WHICH_DIE, Step.MOVE_TO, Step.LIFT_FROM) and ask.subject != NO_EVIL:
        out.asked[ask.subject] = 1
    if lifting:
        out.lifting[0] = ask.extra == Verb.REMOVE_DIE
        out.lifting[1] = ask.extra == Verb.STEAL_DIE
        out.lifting[2] = ask.extra == Verb.MOVE_DIE
        out.lifting[3] = ask.extra in (Verb.SWAP_DICE, SWAP_BACK)
    if ask.step == Step.MOVE_TO or (lifting and ask.extra == SWAP_BACK):
        out.lifted[state.lifted % FACES] = 1
