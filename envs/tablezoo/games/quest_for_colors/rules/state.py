"""What the rules work on: the packed card set, and one adventure's position."""

from enum import IntEnum
from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int32, Pile, Record, rule

HEROES, KINGDOMS = 2, 4
ITEMS, BONUSES, XP_BOXES = 24, 32, 16
MAX_HEARTS, MAX_DAMAGE = 20, 9
NO_ITEM = -1

# Within a kingdom a card is known by its rank, which is an index into this list.
RANK_NAMES = (*map(str, range(13)), "Jack", "Queen", "King", "Joker", "Ace")
RANKS = len(RANK_NAMES)
ZERO, ONE, NINE, ACE = 0, 1, 9, 17


class Suit(IntEnum):
    HEARTS = 0
    CLOVERS = 1
    DIAMONDS = 2
    SPADES = 3


class HeroName(IntEnum):
    ALEC = 0
    MIA = 1


class Card(Record):
    needs: Int8
    penalty: Int8
    backtrack: bool
    damage: Int8
    hearts: Int8
    item: Int8
    xp: Int8
    ladder: bool
    snowflake: bool
    tunnel: bool


class Bonus(Record):
    box: Int8
    hearts: Int8
    item: Int8


class Cards(Record):
    """A set of items is a number with a bit for each, and so is a set of ranks."""

    kingdoms: Annotated[Array[Array[Card]], KINGDOMS, RANKS]
    bonuses: Annotated[Array[Bonus], BONUSES]
    starting_hearts: Annotated[Array[Int8], HEROES]
    starting_items: Annotated[Array[Int32], HEROES]
    armour: Int32
    max_hearts: Int8
    source: Annotated[Array[Array[Int8]], KINGDOMS, ITEMS, "the rank that gives an item"]
    at_stake: Annotated[
        Array[Array[Int16]], KINGDOMS, ITEMS, "Hearts that holding an item saves or wins"
    ]


class Spot(Record):
    """Where a card lies, and the cards next to it."""

    row: Int8
    column: Int8
    right: Int8
    below: Int8
    above: Int8


class Tableau(Record):
    """The cards in play. `order` lists each one after all those to its right and below it."""

    placed: Int32
    count: Int8
    order: Annotated[Array[Int8], RANKS]
    spots: Annotated[Array[Spot], RANKS]


class Hero(Record):
    items: Int32
    hearts: Int8
    retry_hearts: Annotated[Int8, "the Hearts that a retry restores"]
    xp: Int8
    card: Int8
    came_from: Int8
    arrived: bool
    move: Annotated[Int16, "the action chosen for this turn's movement, or UNDECIDED"]


class State(Record):
    core: kit.Core
    heroes: Annotated[Array[Hero], HEROES]
    deck: Annotated[Pile, RANKS]
    tableau: Tableau
    rewards_taken: Int32
    nine_cleared: bool
    kingdom: Int8
    kingdoms: Int8
    fragments: Int8
    retries: Int8
    stood: Annotated[
        Array[Int32], RANKS, "by the first hero's card, the cards that the second stood on with it"
    ]
    repeats: Annotated[Int32, "turns that only brought back an earlier position"]
    repeats_cost_hearts: bool
    retries_keep_chapter_hearts: bool


@rule
def card_of(state: State, cards: Cards, rank: int) -> Card:
    return cards.kingdoms[state.kingdom][rank]


@rule
def ally_of(state: State, seat: int) -> Hero:
    """In a solo game, a blank hero with no Hearts and no items."""
    return state.heroes[1 - seat]


@rule
def together(state: State) -> bool:
    return state.core.players == HEROES and state.heroes[0].card == state.heroes[1].card


@rule
def items_at_hand(state: State, seat: int) -> int:
    """Heroes on one card may pass items freely, so a card counts what either holds."""
    items = state.heroes[seat].items
    return items | ally_of(state, seat).items if together(state) else items
