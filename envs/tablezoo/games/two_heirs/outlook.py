"""How a seat stands, and its likely result."""

import math

from tablezoo.engine import kit
from tablezoo.engine.kit import NOBODY, rule

from . import advisers, appraisal, building, parts, reserve, resources
from .observe import side_of
from .state import COLOURS, LAST_TURN, SEATS, Cards, Landscape, Part, State

USUAL_POINTS = 4.8
# The share of a tile's points that get scored, by the turns left in which to build it.
_BUILT = (0.0, 0.7, 0.8, 0.84, 0.86)


@rule
def land_lead(state: State, cards: Cards, seat: int) -> float:
    """The lead that the standing buildings are likely to give at the end."""
    lead = 0.0
    for index in range(1, state.land.size):
        tile = state.land.tiles[index]
        if tile.owner != NOBODY:
            lead += side_of(seat, tile.owner) * appraisal.projected(
                state, cards, tile.kind, tile.points
            )
    return lead


@rule
def adviser_lead(state: State, seat: int) -> float:
    lead = 0.0
    for colour in range(COLOURS):
        margin = advisers.margin(state.land, seat, colour)
        lead += appraisal.adviser_worth(state, colour) * appraisal.grip(state, margin)
    return lead


@rule
def tiles_to_come(state: State, cards: Cards, seat: int, viewer: int) -> float:
    """The points still to come from a seat's hand and from the tiles that it will take."""
    turn, hand, later = state.turn, state.hands[seat], appraisal.later_turns(state, seat)
    now = turn.seat == seat and parts.is_open(turn, Part.BUILD)
    points = 0.0
    for index in range(hand.size):
        slot = hand.slots[index]
        worth = appraisal.typical(state, cards, slot.card) if kit.knows(slot, viewer) else 0.0
        points += worth if worth > 0 else USUAL_POINTS
    # A full hand builds no faster than a small one.
    points *= _BUILT[min(later + now, 4)] * (1 - 0.06 * max(hand.size - 1, 0))
    if turn.seat == seat and turn.number < LAST_TURN and not parts.has_begun(turn, Part.TAKE):
        points += USUAL_POINTS * _BUILT[min(later + now, 4)]
    # The first player's last tile ends the game, and is never built.
    for chances in range(2 if seat == LAST_TURN % SEATS else 1, later + 1):
        points += USUAL_POINTS * _BUILT[min(chances, 4)]
    return points


@rule
def affordable(
    state: State, cards: Cards, land: Landscape, seat: int, viewer: int, skipped: int = 0
) -> float:
    """The best typical points in a seat's hand that the ring and the land would pay for."""
    hand, best = state.hands[seat], 0.0
    funds = building.income(state, cards, land, seat, skipped)
    for index in range(hand.size):
        slot = hand.slots[index]
        if kit.knows(slot, viewer) and resources.covers(funds, cards.kinds[slot.card].cost):
            best = max(best, appraisal.typical(state, cards, slot.card))
    return best


@rule
def likely_lead(state: State, cards: Cards, seat: int) -> float:
    to_come = tiles_to_come(state, cards, seat, seat) - tiles_to_come(state, cards, 1 - seat, seat)
    return land_lead(state, cards, seat) + adviser_lead(state, seat) + to_come


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    spread = math.sqrt(8.0 + 6.0 * (LAST_TURN - state.turn.number))
    return math.tanh(0.85 * likely_lead(state, cards, seat) / spread)


@rule
def best_in_reach(state: State, cards: Cards, seat: int, skipped: int = 0) -> float:
    best = 0.0
    for nearer in range(reserve.reach(state.land, seat)):
        kind = reserve.ring_tile(state, skipped + nearer + 1)
        best = max(best, appraisal.typical(state, cards, kind))
    return best
