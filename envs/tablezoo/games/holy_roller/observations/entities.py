"""A table for each kind of thing in play, with what is printed on it, and each action's targets."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int32, Record, rule, unit

from ..rules.actions import (
    CHOOSE_DIE,
    CHOOSE_EVIL,
    CHOOSE_SAINT,
    PLACE,
    PLACE_ATTACK,
    PLAY,
    TAKE,
    USE_ABILITY,
)
from ..rules.dice import attacks_on, die_code
from ..rules.evil import dice_limit, unprotected
from ..rules.state import (
    ARTIFACT_KINDS,
    ATTACK,
    DIE_KINDS,
    EVIL_KINDS,
    EXHAUSTED,
    FACES,
    HELD,
    LOCKED,
    MAX_COST,
    MAX_DICE,
    NO_EVIL,
    SEATS,
    SIDES,
    Cards,
    Effect,
    State,
)
from ..rules.steps import Step
from ..rules.vocabulary import Period, Target, Verb, Window
from .census import HARMS
from .effects import MOST_AMOUNT, TYPES

_FIRST_HELP = int(Verb.DEFEAT)
_HELPS = int(max(Verb)) - _FIRST_HELP + 2


class Harm(Record):
    verb: Annotated[Array[float], HARMS, "one of the verbs from `reveal` to `discard`"]
    only: Annotated[Array[float], TYPES, "it reaches only physical, mental or metaphysical evil"]
    amount: Annotated[float, "its amount, out of 9"]


class Help(Record):
    verb: Annotated[Array[float], _HELPS, "`remove_die`, or one from `defeat` to `recover`"]
    only: Annotated[Array[float], TYPES, "it reaches only physical, mental or metaphysical evil"]
    amount: Annotated[float, "its amount, out of 9"]


class EvilRow(Record):
    present: Annotated[float, "the deck for this many players has this evil"]
    type: Annotated[Array[float], TYPES, "physical, mental or metaphysical"]
    cost: Annotated[Array[float], ATTACK - 1, "each symbol in its cost, out of 4"]
    entry: Annotated[Harm, "its effect on entry"]
    ongoing: Annotated[Harm, "its ongoing effect"]
    resolve: Annotated[Harm, "its effect in Resolve"]
    benefit: Annotated[Help, "its benefit"]
    in_play: Annotated[float, "it is in play"]
    count: Annotated[float, "cards in the stack, out of 16"]
    to_come: Annotated[float, "copies in the deck, out of 16"]
    discarded: Annotated[float, "copies in the discards, out of 16"]
    protected: Annotated[float, "only dice defeat it now"]
    locked: Annotated[float, "dice on it, out of 8"]
    paid_cards: Annotated[float, "cards that are paid for, out of 4"]
    missing: Annotated[float, "dice that the next card needs, out of 4"]
    unpaid: Annotated[Array[float], ATTACK - 1, "the symbols that they may show, out of 4"]
    benefits_owed: Annotated[float, "its benefits that wait to be claimed, out of 9"]
    in_question: Annotated[float, "the decision comes from this evil, or is about its dice"]


class ArtifactRow(Record):
    present: Annotated[float, "the card set has this artifact"]
    effect: Annotated[Help, "its effect"]
    window: Annotated[Array[float], 2, "it may be played in Summon, and in Deploy"]
    held: Annotated[Array[float], SEATS, "copies seen in each hand, from this seat on, out of 8"]
    unseen: Annotated[float, "copies in the deck or in closed hands, out of 16"]
    discarded: Annotated[float, "copies in the discards, out of 16"]


class SaintRow(Record):
    present: Annotated[float, "a saint sits here; this seat comes first"]
    seat: Annotated[Array[float], SEATS, "how many seats after this one they sit"]
    active: Annotated[float, "it is their turn"]
    starts_round: Annotated[float, "a round begins with their turn"]
    limit: Annotated[float, "their dice limit as evil leaves it, out of 12"]
    gains_dice: Annotated[float, "they may gain dice"]
    hand: Annotated[float, "artifacts in hand, out of 24"]
    ability: Annotated[Help, "their ability"]
    window: Annotated[Array[float], 2, "it may be used in Summon, and in Deploy"]
    every_turn: Annotated[float, "it works once a turn, and not once a round"]
    price: Annotated[float, "its price, out of 6"]
    used: Annotated[float, "it is spent"]


class KindRow(Record):
    present: Annotated[float, "the card set has this kind of die"]
    chances: Annotated[Array[float], ATTACK, "the chance of a blank and of each symbol"]
    owned: Annotated[float, "the team's dice of this kind, out of 16"]
    exhausted: Annotated[float, "those that are exhausted, out of 16"]


class DieRow(Record):
    present: Annotated[float, "the die is in play"]
    chances: Annotated[Array[float], ATTACK, "the chance of a blank and of each symbol"]
    face: Annotated[Array[float], FACES, "it shows a blank, a symbol, an attack, or is unrolled"]
    holder: Annotated[Array[float], SEATS, "who holds it, from this seat on"]
    exhausted: Annotated[float, "it is exhausted"]
    locked_on: Annotated[Array[float], TYPES, "the type of the evil that it lies on"]
    cost: Annotated[Array[float], ATTACK - 1, "the cost of that evil, out of 4"]


class Entities(Record):
    evil: Annotated[Array[EvilRow], EVIL_KINDS, "each kind of evil"]
    artifacts: Annotated[Array[ArtifactRow], ARTIFACT_KINDS, "each kind of artifact"]
    saints: Annotated[Array[SaintRow], SEATS, "each saint"]
    die_kinds: Annotated[Array[KindRow], DIE_KINDS, "each kind of die"]
    dice: Annotated[Array[DieRow], MAX_DICE, "each die"]


# An action's targets: an evil; a die or a kind of die; an artifact or a saint.
TARGETS = 3
EVIL, DIE, CARD = range(TARGETS)
FIRST_EVIL = kit.first_entity(Entities, "evil")
FIRST_ARTIFACT = kit.first_entity(Entities, "artifacts")
FIRST_SAINT = kit.first_entity(Entities, "saints")
FIRST_KIND = kit.first_entity(Entities, "die_kinds")
FIRST_DIE = kit.first_entity(Entities, "dice")


@rule
def observe_entities(state: State, cards: Cards, seat: int, out: Entities) -> None:
    list_evil(state, cards, out)
    list_artifacts(state, cards, seat, out)
    list_saints(state, cards, seat, out)
    list_dice(state, cards, seat, out)


@rule
def describe_harm(effect: Effect, out: Harm) -> None:
    if effect.verb:
        out.verb[effect.verb - 1] = 1
        out.amount = effect.amount / MOST_AMOUNT
        if effect.target != Target.ANY:
            out.only[effect.target] = 1


@rule
def describe_help(effect: Effect, out: Help) -> None:
    if effect.verb:
        out.verb[max(effect.verb - _FIRST_HELP + 1, 0)] = 1
        out.amount = effect.amount / MOST_AMOUNT
        if effect.target != Target.ANY:
            out.only[effect.target] = 1


@rule
def describe_window(window: int, out: Array[float]) -> None:
    out[0], out[1] = window != Window.DEPLOY, window != Window.SUMMON


@rule
def describe_symbols(cards: Cards, evil: int, slots: int, out: Array[float]) -> None:
    """The symbols in some places of a cost."""
    card = cards.evil[evil]
    for slot in range(card.size):
        out[card.cost[slot] - 1] += (slots >> slot & 1) / MAX_COST


@rule
def describe_chances(cards: Cards, kind: int, out: Array[float]) -> None:
    for side in range(SIDES):
        face = cards.sides[kind][side]
        out[face] = min(out[face] + 1 / SIDES, 1.0)


@rule
def evil_in_question(state: State) -> int:
    ask = kit.current(state.core)
    if state.core.done:
        return NO_EVIL
    if ask.step == Step.LIFT_DIE:
        return ask.target
    by_evil = ask.step in (Step.DEFEAT, Step.DEFEAT_STACK, Step.LIFT_FROM, Step.EXHAUST_DIE)
    about_evil = ask.step in (Step.WHICH_DIE, Step.MOVE_TO, Step.DISCARD, Step.RECOVER)
    return ask.subject if by_evil or about_evil else NO_EVIL


@rule
def list_evil(state: State, cards: Cards, out: Entities) -> None:
    protected, asked = state.in_play & ~unprotected(state, cards), evil_in_question(state)
    for evil in range(cards.evil_kinds):
        stack, card, row = state.stacks[evil], cards.evil[evil], out.evil[evil]
        if stack.count + stack.to_come + stack.discarded == 0:
            continue
        row.present = 1
        row.type[card.type] = 1
        describe_symbols(cards, evil, -1, row.cost)
        describe_harm(card.entry, row.entry)
        describe_harm(card.ongoing, row.ongoing)
        describe_harm(card.resolve, row.resolve)
        describe_help(card.benefit, row.benefit)
        row.in_play, row.count = stack.count > 0, unit(stack.count, 16)
        row.to_come, row.discarded = unit(stack.to_come, 16), unit(stack.discarded, 16)
        row.protected, row.in_question = protected >> evil & 1, evil == asked
        row.locked, row.paid_cards = unit(stack.dice, 8), unit(stack.paid_cards, 4)
        row.missing = stack.missing / MAX_COST
        describe_symbols(cards, evil, stack.open_slots, row.unpaid)
        row.benefits_owed = unit(stack.benefits_owed, 9)


@rule
def list_artifacts(state: State, cards: Cards, seat: int, out: Entities) -> None:
    seen = kit.scratch_ints(ARTIFACT_KINDS)
    for owner in range(state.core.players):
        hand, place = state.saints[owner].hand, kit.places_after(state.core, seat, owner)
        for index in range(hand.size):
            if kit.knows(hand.slots[index], seat):
                held = out.artifacts[hand.slots[index].card].held
                held[place] = min(held[place] + 1 / 8, 1.0)
                seen[hand.slots[index].card] += 1
    for artifact in range(cards.artifact_kinds):
        card, row = cards.artifacts[artifact], out.artifacts[artifact]
        if card.copies == 0:
            continue
        row.present = 1
        describe_help(card.effect, row.effect)
        describe_window(card.window, row.window)
        played = state.discards[artifact] + state.kept[artifact]
        row.unseen = unit(card.copies - played - seen[artifact], 16)
        row.discarded = unit(state.discards[artifact], 16)


@rule
def list_saints(state: State, cards: Cards, seat: int, out: Entities) -> None:
    core = state.core
    for place in range(core.players):
        owner, row = kit.seat_after(core, seat, place), out.saints[place]
        saint, card = state.saints[owner], cards.saints[core.roles[owner]]
        row.present, row.seat[place] = 1, 1
        row.active, row.starts_round = owner == state.active, owner == 0
        row.limit, row.gains_dice = unit(dice_limit(state, cards, owner), 12), card.gains_dice
        row.hand = unit(saint.hand.size, 24)
        if card.ability.verb:
            describe_help(card.ability, row.ability)
            describe_window(card.window, row.window)
            row.every_turn, row.used = card.period == Period.TURN, saint.ability_used
            row.price = card.price / 6


@rule
def list_dice(state: State, cards: Cards, seat: int, out: Entities) -> None:
    for kind in range(cards.die_kinds):
        out.die_kinds[kind].present = 1
        describe_chances(cards, kind, out.die_kinds[kind].chances)
    for index in range(state.dice_count):
        die, row = state.dice[index], out.dice[index]
        totals = out.die_kinds[die.kind]
        row.present, row.face[die.face] = 1, 1
        kit.copy(row.chances, totals.chances)
        totals.owned = min(totals.owned + 1 / 16, 1.0)
        if die.place >= LOCKED:
            row.locked_on[cards.evil[die.place - LOCKED].type] = 1
            describe_symbols(cards, die.place - LOCKED, -1, row.cost)
        elif die.place >= HELD:
            row.holder[kit.places_after(state.core, seat, die.place - HELD)] = 1
        elif die.place == EXHAUSTED:
            row.exhausted, totals.exhausted = 1, min(totals.exhausted + 1 / 16, 1.0)


@rule
def first_die(state: State, place: int, faces: int, code: int) -> int:
    """The row of the first die in a place that shows one of some faces, or that has a code."""
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place == place and (faces >> die.face & 1 or die_code(die) == code):
            return FIRST_DIE + index
    return -1


@rule
def find_targets(state: State, cards: Cards, action: int, targets: Array[Int32]) -> None:
    ask = kit.current(state.core)
    hand = HELD + ask.seat
    if action >= CHOOSE_EVIL:
        targets[EVIL] = FIRST_EVIL + (action - CHOOSE_EVIL) % EVIL_KINDS
        if ask.step == Step.MOVE_TO:
            targets[DIE] = first_die(state, LOCKED + ask.subject, 0, state.lifted)
    elif action >= PLACE_ATTACK:
        evil = action - PLACE_ATTACK
        targets[EVIL] = FIRST_EVIL + evil
        targets[DIE] = first_die(state, hand, attacks_on(cards, evil), -1)
    elif action >= PLACE:
        evil = (action - PLACE) // MAX_COST
        face = cards.evil[evil].cost[(action - PLACE) % MAX_COST]
        targets[EVIL], targets[DIE] = FIRST_EVIL + evil, first_die(state, hand, 1 << face, -1)
    elif action >= CHOOSE_DIE:
        place = LOCKED + ask.target if ask.step == Step.LIFT_DIE else hand
        targets[DIE] = first_die(state, place, 0, action - CHOOSE_DIE)
        if ask.step in (Step.LIFT_DIE, Step.WHICH_DIE):
            targets[EVIL] = FIRST_EVIL + evil_in_question(state)
    elif action >= PLAY:
        targets[CARD] = FIRST_ARTIFACT + (action - PLAY) % ARTIFACT_KINDS
    elif action >= CHOOSE_SAINT:
        targets[CARD] = FIRST_SAINT + action - CHOOSE_SAINT
    elif action >= TAKE:
        targets[DIE] = FIRST_KIND + action - TAKE
    elif action == USE_ABILITY:
        targets[CARD] = FIRST_SAINT
