"""Noticing that a turn has only brought back an earlier position.

Between two lasting changes (a card placed, a Heart lost or given, a reward taken, the 9 cleared)
positions differ only in where the heroes stand and who carries what. A turn that returns to one
of them has achieved nothing, so version 1 can charge for it without taking a useful move away.

That ends every game. The heroes can never own more than 1,020 Hearts in all: 40 on each of three
tries, and 9 from each of 68 cards and 32 XP boxes. Each loss allows at most one revival, and there
are 176 placings, rewards and 9s, so a game has under 2,300 changes. Between two of them the heroes
share a card in at most 18 turns, of under 80 decisions with gifts, and around those are apart in at
most 19 times 306 turns of 4. That is under 60 million decisions.
"""

from tablezoo.engine import kit
from tablezoo.engine.kit import has, rule

from .state import RANKS, State


@rule
def remember_position(state: State) -> None:
    state.stood[state.heroes[0].card] |= 1 << state.heroes[1].card


@rule
def has_stood(state: State, seat: int, own_card: int, ally_card: int) -> bool:
    """Whether a turn has begun with the heroes on these cards, since the last lasting change."""
    first, second = (own_card, ally_card) if seat == 0 else (ally_card, own_card)
    return has(state.stood[first], second)


@rule
def forget_positions(state: State) -> None:
    """Call it at every lasting change."""
    kit.clear(state.stood)


@rule
def forget_positions_apart(state: State) -> None:
    """Call it when an item changes hands. On a shared card it does not matter who holds what."""
    for rank in range(RANKS):
        state.stood[rank] &= 1 << rank
