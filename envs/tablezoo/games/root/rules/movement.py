"""Moving warriors: first the route, and then how many."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, has, lowest_bit, rule, tell

from .actions import MOVE, NUMBER, PASS
from .board import neighbours, shift_warriors
from .components import ALLIANCE, RIVERFOLK, Piece
from .state import Cards, State
from .steps import FLOW, Step, push, who
from .woodland import BY_RIVER, DESTINATION, EVERYWHERE, ORIGIN, ROUTE, SUIT_OF


@rule
def within_rule(state: State, faction: int, origin: int) -> int:
    """Where rule lets a faction move to, adjacent or not (R3.8). The Riverfolk swim (R13.2)."""
    ruled = state.boards[faction].ruled
    if has(ruled, origin):
        return EVERYWHERE
    return ruled | BY_RIVER[origin] if faction == RIVERFOLK else ruled


@rule
def destinations(state: State, faction: int, origin: int) -> int:
    adjacent = neighbours(state, faction, origin)
    return adjacent & within_rule(state, faction, origin) & ~state.map.scorched


@rule
def offer_moves(state: State, faction: int, origins: int, legal: Legal) -> None:
    origins &= state.boards[faction].occupied
    while origins:
        origin = lowest_bit(origins)
        origins &= origins - 1
        ends = destinations(state, faction, origin)
        while ends:
            kit.allow(legal, MOVE + ROUTE[origin][lowest_bit(ends)])
            ends &= ends - 1


@rule
def begin_move(state: State, faction: int, action: int) -> None:
    push(state, Step.HOW_MANY, faction, ORIGIN[action - MOVE], DESTINATION[action - MOVE], faction)


@rule
def move_warriors(state: State, faction: int, origin: int, destination: int, count: int) -> None:
    tell("{faction} moves {warriors} from {place} to {place}", faction, count, origin, destination)
    shift_warriors(state, faction, origin, -count)
    shift_warriors(state, faction, destination, count)
    if faction != ALLIANCE and has(state.map.holding[Piece.SYMPATHY], destination):
        push(state, Step.OUTRAGE, faction, SUIT_OF[destination])


@FLOW.offer(Step.HOW_MANY, "choose how many warriors move from {place} to {place}")
def offer_numbers(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for count in range(state.map.clearings[ask.subject].warriors[ask.amount]):
        kit.allow(legal, NUMBER + count + 1)


@FLOW.take(Step.HOW_MANY)
def finish_move(state: State, cards: Cards, ask: Pending, action: int) -> None:
    move_warriors(state, ask.amount, ask.subject, ask.target, action - NUMBER)


@FLOW.offer(Step.OPTIONAL_MOVE, "make a move, or pass")
def offer_optional_move(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    kit.allow(legal, PASS)
    offer_moves(state, who(ask), EVERYWHERE, legal)


@FLOW.take(Step.OPTIONAL_MOVE)
def take_optional_move(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        begin_move(state, who(ask), action)
