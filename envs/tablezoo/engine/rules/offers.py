"""Many legal actions at once. A `block` is an action number from `Actions.add`."""

from ..compiler.primitives import lowest_bit
from ..compiler.rules import rule
from .core import Legal, allow
from .piles import Pile


@rule
def allow_each(legal: Legal, block: int, bits: int) -> None:
    """Offer `block + member` for each member of a set."""
    while bits:
        allow(legal, block + lowest_bit(bits))
        bits &= bits - 1


@rule
def allow_cards(legal: Legal, block: int, pile: Pile) -> None:
    """Offer `block + card` for each card of a pile."""
    for index in range(pile.size):
        allow(legal, block + pile.slots[index].card)


def actions_in(legal: Legal) -> list[int]:
    """For Python callers: the actions on offer."""
    return [legal.actions[index] for index in range(legal.count)]
