"""Whom the royal advisers support. Their effects stand with the actions that they change."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NOBODY, bit_count, rule, tell

from .state import ADVISERS_PER_COLOUR, COLOURS, NO_ADVISER, Adviser, Landscape, State

POINTS = 3


@rule
def draw(state: State) -> None:
    for colour in range(COLOURS):
        state.support[colour] = NOBODY
        if state.draws_advisers:
            drawn = kit.roll(state.core.random, ADVISERS_PER_COLOUR)
            state.advisers[colour] = colour * ADVISERS_PER_COLOUR + drawn
        if state.advisers[colour] != NO_ADVISER:
            tell("The {colour} adviser is the {adviser}", colour, state.advisers[colour])


@rule
def margin(land: Landscape, seat: int, colour: int) -> int:
    """How many more buildings of a colour a seat owns than its rival."""
    coloured = land.coloured[colour]
    return bit_count(land.owned[seat] & coloured) - bit_count(land.owned[1 - seat] & coloured)


@rule
def shift_support(state: State, colour: int) -> None:
    adviser, lead = state.advisers[colour], margin(state.land, 0, colour)
    supported = NOBODY if lead == 0 else 0 if lead > 0 else 1
    if adviser == NO_ADVISER or supported == state.support[colour]:
        return
    state.support[colour] = supported
    if supported == NOBODY:
        tell("The {adviser} turns neutral", adviser)
    else:
        tell("The {adviser} now supports {seat}", adviser, supported)


@rule
def supports(state: State, adviser: int, seat: int) -> bool:
    colour = adviser // ADVISERS_PER_COLOUR
    return state.advisers[colour] == adviser and state.support[colour] == seat


@rule
def is_ready(state: State, adviser: int, seat: int) -> bool:
    """Whether a seat has the support of an adviser that it has not used in this turn."""
    used = state.turn.seat == seat and state.turn.used >> adviser & 1 == 1
    return supports(state, adviser, seat) and not used


@rule
def use(state: State, adviser: int) -> None:
    state.turn.used |= 1 << adviser
    tell("{seat} calls on the {adviser}", state.turn.seat, adviser)


@rule
def gives_points(adviser: int) -> bool:
    return adviser in (Adviser.MONK, Adviser.SCRIBE, Adviser.BISHOP)


@rule
def points(state: State, seat: int) -> int:
    earned = 0
    for colour in range(COLOURS):
        if state.support[colour] == seat and gives_points(state.advisers[colour]):
            earned += POINTS
    return earned
