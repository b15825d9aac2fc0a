"""Setting up a game."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, rule, tell

from . import advisers, landscape, reserve
from .state import CENTRE, KINDS, RETINUE, RING_PLACES, SEATS, TROOPS, Cards, State
from .turn import begin_turn


@rule
def set_up(state: State, cards: Cards) -> None:
    advisers.draw(state)
    kit.copy(state.face_down, state.copies)
    for kind in range(KINDS):
        kit.put_copies(state.supply, kind, state.copies[kind])
    kit.shuffle(state.supply, state.core.random)
    reserve.uncover_top(state)

    colour = reserve.top_colour(state, cards)
    kit.put_on_top(state.start, reserve.draw(state), known=0)
    start = landscape.lay_terrain(state.land, landscape.START_CELL, colour)
    tell("Both retinues stand on the start tile, which is {colour}", colour)
    kit.fill(state.land.troops, CENTRE)
    for seat in range(SEATS):
        state.land.troops[seat * TROOPS + RETINUE] = start

    state.ring[state.shield] = NO_CARD
    for place in range(1, RING_PLACES):
        reserve.refill(state, place)
    reserve.tell_top(state, cards)
    begin_turn(state, 0)
