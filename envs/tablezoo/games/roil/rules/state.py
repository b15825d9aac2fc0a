"""What the rules of Roil work on: the cards, the courts and the rest of the table."""

from enum import IntEnum
from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int32, Int64, Pile, Record, constant, rule

SEATS = 6
KINDS = 100
DECK = 112
# A piece is one copy of a card that can lie in a court.
PIECES = 96
COLUMNS = 24
WAYS = 6
NO_PIECE = -1

DEALT, DRAWN, HAND_LIMIT = 5, 3, 5
SMALLEST_COURT = 3


class Colour(IntEnum):
    GREY = 0
    BLUE = 1
    GREEN = 2
    RED = 3
    YELLOW = 4
    PURPLE = 5
    ORANGE = 6


COLOURS = len(Colour)

# Ranks. The minor cards are 1 to 5.
ACCORD, TOWER, PRINCE, QUEEN, KING, DUKE = 0, 6, 7, 8, 9, 10
RANKS = DUKE + 1
PERFECT_RANKS = sum(1 << rank for rank in range(1, KING + 1))

# A minor card's row is its rank. Cards of one tier may go in the same places, so a card's tier is
# its row, except that Accords lie in the Royal row and have tier 0.
ROYAL_ROW = 6
TIERS = ROYAL_ROW + 1
ROW_OF = constant([ROYAL_ROW, *(min(rank, ROYAL_ROW) for rank in range(1, RANKS))])
MINOR_ROWS = (1 << ROYAL_ROW) - 2


class CardType(IntEnum):
    COURT = 0
    FATE = 1
    ARMAGEDDON = 2
    AEGIS = 3


class Pick(IntEnum):
    ANY = 0
    LOWEST = 1
    HIGHEST = 2


class Card(Record):
    """A face is one way to lay a card: 8 * its top and left colour + its bottom and right one."""

    faces: Annotated[Int64, "a bit per face"]
    face: Annotated[Array[Int8], WAYS]
    ways: Annotated[Int8, "the number of faces, which is 0 unless it is a court card"]
    type: Int8
    rank: Int8
    tier: Int8
    points: Annotated[Array[Int8], 2, "without and with the expansion"]
    copies: Annotated[Array[Int8], 2, "without and with the expansion"]
    first_piece: Int8
    shadow: bool
    has_grey: bool
    targets: Annotated[Int16, "a bit per rank that a Fate card hits"]
    pick: Int8
    count: Int8
    passes_left: bool
    draws: bool


class Cards(Record):
    card: Annotated[Array[Card], KINDS]
    kinds: Int8
    card_of: Annotated[Array[Int8], PIECES]
    shadow_of: Annotated[Array[Int8], RANKS]
    aegis: Int8
    royals_needed: Int8
    rows_needed: Int8
    completion_bonus: Int8
    perfect_bonus: Int8
    reshuffles: Int8


class Piece(Record):
    """All zero unless the piece lies in a court."""

    seat: Int8
    rank: Annotated[Int8, "a Shadow that replaced a card has that card's rank"]
    column: Int8
    way: Int8
    stealable: bool
    doomed: bool


class Court(Record):
    """Where a court's pieces are listed in `State.laid`, and what follows from them."""

    fits: Annotated[Array[Int64], TIERS, "for each tier, the faces that have a place"]
    points: Int16
    ranks: Annotated[Int16, "a bit per rank"]
    first: Int8
    size: Int8
    rows: Annotated[Int8, "a bit per row"]
    royals: Int8
    width: Int8
    lowest_stealable: Annotated[Int8, "the lowest printed rank that can be stolen, or 0"]


class State(Record):
    core: kit.Core
    expansion: Annotated[Int8, "1 with the expansion, to index points and copies"]
    house_rule: bool
    hands_to_play: Int8
    hands_played: Int8
    turn: Int8
    reshuffles: Int8
    held: Annotated[Int8, "the card on its way from a hand to a court"]
    threatened: Annotated[Int8, "a bit per court that a Fate card is about to hit"]
    widest: Annotated[Int8, "the most columns that any court has had"]
    laid_count: Int8
    discard_count: Int8
    banked: Annotated[Array[Int32], SEATS, "points from earlier hands, and bonuses"]
    courts: Annotated[Array[Court], SEATS]
    laid: Annotated[Array[Int8], PIECES, "the pieces on the table, court by court"]
    pieces: Annotated[Array[Piece], PIECES]
    discards: Annotated[Array[Int8], KINDS]
    deck: Annotated[Pile, DECK]
    hands: Annotated[Array[Pile], SEATS, DECK]


@rule
def points_of(state: State, cards: Cards, card: int) -> int:
    return cards.card[card].points[state.expansion]


@rule
def colours_on(card: Card) -> int:
    """The colours that a court card shows, a bit each."""
    return 1 << (card.face[0] >> 3) | 1 << (card.face[0] & 7) | 1 << (card.face[card.ways - 1] >> 3)


@rule
def discard(state: State, card: int) -> None:
    state.discards[card] += 1
    state.discard_count += 1
