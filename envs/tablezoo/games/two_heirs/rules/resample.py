"""Redraw the tiles that a seat has not seen. A back that shows keeps its colour."""

from tablezoo.engine import kit
from tablezoo.engine.kit import EVERYONE, Array, Int16, Pile, rule

from .state import ANY_COLOUR, KINDS, Cards, State


@rule
def count_unseen(state: State, seat: int, unseen: Array[Int16]) -> None:
    for kind in range(KINDS):
        unseen[kind] = state.face_down[kind]
    _strike_secrets(state.top, seat, unseen)
    _strike_secrets(state.hands[seat], seat, unseen)


@rule
def _strike_secrets(pile: Pile, seat: int, unseen: Array[Int16]) -> None:
    for index in range(pile.size):
        slot = pile.slots[index]
        if slot.known != EVERYONE and kit.knows(slot, seat):
            unseen[slot.card] -= 1


@rule
def _deal(state: State, cards: Cards, unseen: Array[Int16], colour: int) -> int:
    tiles = 0
    for kind in range(KINDS):
        if colour in (ANY_COLOUR, cards.kinds[kind].colour):
            tiles += unseen[kind]
    left = kit.below(state.core.random, tiles)
    for kind in range(KINDS):
        if colour in (ANY_COLOUR, cards.kinds[kind].colour):
            left -= unseen[kind]
            if left < 0:
                unseen[kind] -= 1
                return kind
    return kit.NO_CARD


@rule
def _redeal_backs(state: State, cards: Cards, unseen: Array[Int16], pile: Pile, seat: int) -> None:
    for index in range(pile.size):
        slot = pile.slots[index]
        if not kit.knows(slot, seat):
            slot.card = _deal(state, cards, unseen, cards.kinds[slot.card].colour)


@rule
def resample(state: State, cards: Cards, seat: int) -> None:
    """Who has seen a tile is public, so only the tiles themselves change."""
    unseen = kit.scratch_ints(KINDS)
    count_unseen(state, seat, unseen)
    _redeal_backs(state, cards, unseen, state.start, seat)
    _redeal_backs(state, cards, unseen, state.top, seat)
    _redeal_backs(state, cards, unseen, state.hands[1 - seat], seat)
    for index in range(state.supply.size):
        state.supply.slots[index].card = _deal(state, cards, unseen, ANY_COLOUR)
