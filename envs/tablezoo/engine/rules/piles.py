"""Cards, and who knows which.

A `Pile` is used in one of two ways. A *deck* keeps its order, with the top card last, and a slot's
`known` bits are the seats that know the card in that position. A *hand* has no order: it is kept
sorted, and a seat that knows of n copies of a card has its bit on the first n of them. So nothing
shows which of two equal cards was played.
"""

from collections.abc import Iterable
from typing import Annotated

from ..compiler.primitives import clear
from ..compiler.records import Array, Int8, Int16, Record
from ..compiler.rules import rule
from .chance import below
from .core import MAX_CARD_KINDS, Random

# It has one bit more than there are seats, so "everybody happened to look" is not "face up".
EVERYONE = 0x7F
NO_CARD = -1
_MAX_UNSEEN = 256


class Slot(Record):
    card: Int8
    known: Int8


class Pile(Record):
    """Declare it with its capacity: `deck: Annotated[Pile, 54]`."""

    size: Int16
    slots: Array[Slot]


class Unseen(Record):
    """The cards that one seat cannot place, while `resample` deals them out again."""

    size: Int16
    copies: Annotated[Array[Int16], MAX_CARD_KINDS]
    laid_out: bool
    cards: Annotated[Array[Int8], _MAX_UNSEEN]


@rule
def insert_at(pile: Pile, index: int, card: int, known: int) -> None:
    slots = pile.slots
    assert pile.size < len(slots), "a pile is full"
    for later in range(pile.size, index, -1):
        slots[later].card = slots[later - 1].card
        slots[later].known = slots[later - 1].known
    slots[index].card = card
    slots[index].known = known
    pile.size += 1


@rule
def remove_at(pile: Pile, index: int) -> int:
    slots = pile.slots
    assert 0 <= index < pile.size, "no such card in a pile"
    card = slots[index].card
    pile.size -= 1
    for later in range(index, pile.size):
        slots[later].card = slots[later + 1].card
        slots[later].known = slots[later + 1].known
    clear(slots[pile.size])
    return card


@rule
def put_on_top(deck: Pile, card: int, known: int) -> None:
    insert_at(deck, deck.size, card, known)


@rule
def put_copies(deck: Pile, card: int, copies: int) -> None:
    """Put copies of a card on top, known to nobody, as before a shuffle."""
    for _ in range(copies):
        put_on_top(deck, card, 0)


@rule
def take_top(deck: Pile) -> int:
    return remove_at(deck, deck.size - 1)


@rule
def top_of(deck: Pile) -> Slot:
    return deck.slots[deck.size - 1]


@rule
def shuffle(deck: Pile, random: Random) -> None:
    """Shuffle a deck. Nobody knows any position afterwards."""
    slots = deck.slots
    for index in range(deck.size - 1, -1, -1):
        other = below(random, index + 1)
        card = slots[other].card
        slots[other].card = slots[index].card
        slots[index].card = card
        slots[index].known = 0


@rule
def find(pile: Pile, card: int) -> int:
    """The index of the first copy of a card, or -1."""
    for index in range(pile.size):
        if pile.slots[index].card == card:
            return index
    return -1


@rule
def copies_in(pile: Pile, card: int) -> int:
    copies = 0
    for index in range(pile.size):
        copies += pile.slots[index].card == card
    return copies


@rule
def count_cards(copies: Array[Int16], pile: Pile) -> None:
    """Add a pile's cards to a count of each kind."""
    for index in range(pile.size):
        copies[pile.slots[index].card] += 1


@rule
def has_secrets(hand: Pile) -> bool:
    """Whether a hand holds a card that is not face up. That much is public."""
    for index in range(hand.size):
        if hand.slots[index].known != EVERYONE:
            return True
    return False


@rule
def knows(slot: Slot, seat: int) -> bool:
    return slot.known >> seat & 1 == 1


@rule
def add_to_hand(hand: Pile, card: int, known: int) -> None:
    """`known` has a bit for each seat that saw the card arrive: include the owner's."""
    index = 0
    while index < hand.size and hand.slots[index].card <= card:
        slot = hand.slots[index]
        if slot.card == card:
            slot.known, known = slot.known | known, slot.known & known
        index += 1
    insert_at(hand, index, card, known)


@rule
def remove_from_hand(hand: Pile, card: int, witnesses: int = EVERYONE) -> None:
    """Take a card out. A seat that did not see which can no longer count on one copy of each."""
    remove = find(hand, card)
    if witnesses != EVERYONE:
        for index in range(hand.size):
            slot = hand.slots[index]
            if slot.card != card:
                more = index + 1 < hand.size and hand.slots[index + 1].card == slot.card
                next_known = hand.slots[index + 1].known if more else 0
                slot.known = slot.known & witnesses | next_known & ~witnesses
    remove_at(hand, remove)


@rule
def show(pile: Pile, seats: int) -> None:
    for index in range(pile.size):
        pile.slots[index].known |= seats


@rule
def gather_card(unseen: Unseen, card: int) -> None:
    unseen.copies[card] += 1
    unseen.size += 1


@rule
def gather(unseen: Unseen, pile: Pile, seat: int) -> None:
    """First half of a resample: lift out the cards that `seat` does not know.

    What other seats saw in private is forgotten, because `seat` cannot know that either.
    """
    for index in range(pile.size):
        slot = pile.slots[index]
        if not knows(slot, seat):
            gather_card(unseen, slot.card)
            slot.card = NO_CARD
            slot.known = 0
        elif slot.known != EVERYONE:
            slot.known = 1 << seat


@rule
def deal_card(unseen: Unseen, random: Random) -> int:
    """One of the gathered cards. Gather from every pile before the first deal."""
    if not unseen.laid_out:
        # Sorted first, so that the deal does not depend on where the cards really were.
        unseen.laid_out = True
        laid = 0
        for kind in range(MAX_CARD_KINDS):
            for _ in range(unseen.copies[kind]):
                unseen.cards[laid] = kind
                laid += 1
    index = below(random, unseen.size)
    card = unseen.cards[index]
    unseen.size -= 1
    unseen.cards[index] = unseen.cards[unseen.size]
    return card


@rule
def redeal_deck(unseen: Unseen, deck: Pile, random: Random) -> None:
    """Second half of a resample: fill the gaps that `gather` left."""
    for index in range(deck.size):
        if deck.slots[index].card == NO_CARD:
            deck.slots[index].card = deal_card(unseen, random)


@rule
def redeal_hand(unseen: Unseen, hand: Pile, random: Random, owners: int) -> None:
    """Like `redeal_deck`. `owners` has a bit for each seat that always sees this hand."""
    gaps = 0
    for index in range(hand.size - 1, -1, -1):
        if hand.slots[index].card == NO_CARD:
            remove_at(hand, index)
            gaps += 1
    show(hand, owners)
    for _ in range(gaps):
        add_to_hand(hand, deal_card(unseen, random), owners)


def cards_in(pile: Pile, seat: int | None = None) -> list[int]:
    """For Python callers: a pile's cards, or only those that `seat` knows."""
    slots = [pile.slots[index] for index in range(pile.size)]
    return [slot.card for slot in slots if seat is None or knows(slot, seat)]


def each_copy(copies: Iterable[int]) -> list[int]:
    """For Python callers: the cards of a pile that is kept as a count of each kind."""
    return [kind for kind, count in enumerate(copies) if count for _ in range(count)]
