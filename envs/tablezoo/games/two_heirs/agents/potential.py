"""How a seat stands, and its likely result."""

import math
from pathlib import Path
from typing import NamedTuple

from tablezoo.engine import kit
from tablezoo.engine.kit import NOBODY, rule

from ..observations.relative import side_of
from ..rules import advisers, parts
from ..rules.state import COLOURS, LAST_TURN, SEATS, Cards, Part, State
from . import judgement

USUAL_POINTS = 4.8
# The share of a tile's points that get scored, by the turns left in which to build it.
_BUILT = (0.0, 0.7, 0.8, 0.84, 0.86)


class Terms(NamedTuple):
    """A seat's likely lead at the end, in points, by where it comes from."""

    land: float
    advisers: float
    to_come: float


class Weights(NamedTuple):
    """Those named after a term give the lead. The others turn it into a result."""

    land: float
    advisers: float
    to_come: float
    steepness: float
    variance: float  # of the lead, in the last turn
    variance_per_turn: float


WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WEIGHTS = kit.read_weights(Weights, WEIGHTS_FILE)


@rule
def land_lead(state: State, cards: Cards, seat: int) -> float:
    """The lead that the standing buildings are likely to give at the end."""
    lead = 0.0
    for index in range(1, state.land.size):
        tile = state.land.tiles[index]
        if tile.owner != NOBODY:
            lead += side_of(seat, tile.owner) * judgement.final_worth(
                state, cards, tile.kind, tile.points
            )
    return lead


@rule
def adviser_lead(state: State, seat: int) -> float:
    lead = 0.0
    for colour in range(COLOURS):
        margin = advisers.margin(state.land, seat, colour)
        lead += judgement.adviser_worth(state, colour) * judgement.safety_of_majority(state, margin)
    return lead


@rule
def tiles_to_come(state: State, cards: Cards, seat: int, viewer: int) -> float:
    """The points still to come from a seat's hand and from the tiles that it will take."""
    turn, hand, later = state.turn, state.hands[seat], parts.later_turns(state, seat)
    now = turn.seat == seat and parts.is_open(turn, Part.BUILD)
    points = 0.0
    for index in range(hand.size):
        slot = hand.slots[index]
        worth = judgement.typical(state, cards, slot.card) if kit.knows(slot, viewer) else 0.0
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
def count_terms(state: State, cards: Cards, seat: int) -> Terms:
    to_come = tiles_to_come(state, cards, seat, seat) - tiles_to_come(state, cards, 1 - seat, seat)
    return Terms(land_lead(state, cards, seat), adviser_lead(state, seat), to_come)


@rule
def likely_lead(terms: Terms, weights: Weights) -> float:
    return (
        weights.land * terms.land
        + weights.advisers * terms.advisers
        + weights.to_come * terms.to_come
    )


@rule
def estimate(state: State, cards: Cards, seat: int, weights: Weights) -> float:
    lead = likely_lead(count_terms(state, cards, seat), weights)
    variance = weights.variance + weights.variance_per_turn * (LAST_TURN - state.turn.number)
    return math.tanh(weights.steepness * lead / math.sqrt(variance))


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    return estimate(state, cards, seat, WEIGHTS)
