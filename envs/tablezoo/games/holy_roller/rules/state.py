"""The table and the packed cards. A set of evil kinds is an integer with a bit for each."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int32, Pile, Record

from .vocabulary import Verb

SEATS = 5
SEALS = 7
# In advanced play, a stack of this many cards breaks a seal, unless the card set says otherwise.
FOOTHOLD = 4

# What a card set may hold.
SAINT_KINDS = 12
EVIL_KINDS = 28
ARTIFACT_KINDS = 16
DIE_KINDS = 4
MAX_EVIL = 160
MAX_ARTIFACTS = 56
MAX_DICE = 32
MAX_COST = 4
SIDES = 6

SEAL = ARTIFACT_KINDS
NO_EVIL = -1

# A die shows a `Face`, or is a generic attack on a `Target`, or waits to be rolled.
ATTACK = 8
UNROLLED = 12
FACES = 13

# Where a die is: the exhausted pool, gathered for the final battle, HELD + a seat, or LOCKED + a
# kind of evil.
EXHAUSTED = 0
GATHERED = 1
HELD = 2
LOCKED = HELD + SEATS


class Effect(Record):
    verb: Int8
    target: Int8
    amount: Int8


class EvilCard(Record):
    type: Int8
    copies: Annotated[Array[Int8], SEATS]
    size: Int8
    cost: Annotated[Array[Int8], MAX_COST]
    # For each face, a bit for every place in the cost that shows it.
    slots: Annotated[Array[Int8], ATTACK]
    entry: Effect
    ongoing: Effect
    resolve: Effect
    benefit: Effect


class ArtifactCard(Record):
    copies: Int8
    window: Int8
    effect: Effect


class SaintCard(Record):
    dice: Int8
    gains_dice: bool
    window: Int8
    period: Int8
    price: Int8
    ability: Effect


class Cards(Record):
    saint_kinds: Int8
    evil_kinds: Int8
    artifact_kinds: Int8
    die_kinds: Int8
    reshuffle: bool
    of_type: Annotated[Array[Int32], 4]
    # For each ongoing verb, the kinds of evil that have it. Those verbs have the lowest numbers.
    with_ongoing: Annotated[Array[Int32], Verb.PROTECT + 1]
    with_resolve: Int32
    sides: Annotated[Array[Array[Int8]], DIE_KINDS, SIDES]
    saints: Annotated[Array[SaintCard], SAINT_KINDS]
    evil: Annotated[Array[EvilCard], EVIL_KINDS]
    artifacts: Annotated[Array[ArtifactCard], ARTIFACT_KINDS]


class Die(Record):
    kind: Int8
    face: Int8
    place: Int8


class Stack(Record):
    """Every copy of one kind of evil."""

    count: Int8
    to_come: Int8
    discarded: Int8
    benefits_owed: Int8
    dice: Int8
    # The cards that its dice pay for. For the next card, if dice may go on to one: a bit for each
    # unpaid place in the cost, and how many more dice it needs. `recount` keeps these up to date.
    paid_cards: Int8
    open_slots: Int8
    missing: Int8


class Saint(Record):
    limit: Int8
    ability_used: bool
    hand: Annotated[Pile, MAX_ARTIFACTS]


class State(Record):
    core: kit.Core
    # The edition. The rules never ask for it, but version 0's script must stay as it was released.
    version: Int8
    advanced: bool
    open_hands: bool
    saints_named: bool
    dice_defeat_several: bool
    empty_deck_loses: bool
    foothold: Int8
    # The seal that starts the final battle. It is the seventh, except on the easier levels.
    last_seal: Int8
    phase: Int8
    active: Int8
    seals: Int8
    summoning: bool
    idle_turns: Int8
    dice_count: Int8
    # The code of the locked die that was picked to be moved or swapped.
    lifted: Int8
    reveals: Int16
    evil_left: Int16
    # Sets of evil: in play, with a card paid for, and with a benefit still to be claimed.
    in_play: Int32
    paid: Int32
    owed: Int32
    # For each face, the stacks that such a die would help against.
    helps: Annotated[Array[Int32], FACES]
    dice: Annotated[Array[Die], MAX_DICE]
    stacks: Annotated[Array[Stack], EVIL_KINDS]
    discards: Annotated[Array[Int8], ARTIFACT_KINDS]
    # Artifacts that gained a die stay in play, and cannot be recovered.
    kept: Annotated[Array[Int8], ARTIFACT_KINDS]
    saints: Annotated[Array[Saint], SEATS]
    artifact_deck: Annotated[Pile, MAX_ARTIFACTS + SEALS]
    evil_deck: Annotated[Pile, MAX_EVIL]
