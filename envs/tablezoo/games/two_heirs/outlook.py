"""How a seat stands: its likely result, and the summary that a network reads."""

import math
from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NOBODY, Array, Record, rule, unit

from . import advisers, appraisal, building, parts, reserve, resources, scoring
from .actions import DECISIONS, Step
from .observe import side_of, stage_of
from .state import (
    ADVISERS,
    COLOURS,
    HAND,
    HAND_LIMIT,
    LAST_TURN,
    MAX_REACH,
    NO_ADVISER,
    SEATS,
    Cards,
    Landscape,
    Part,
    State,
)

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


class Summary(Record):
    """Pairs list the seat first and its rival second."""

    decision: Annotated[Array[float], DECISIONS]
    my_turn: float
    went_first: float
    has_taken: float
    building: float
    moving: float
    time_left: float
    last_turn: Annotated[Array[float], SEATS]
    next_to_last_turn: Annotated[Array[float], SEATS]
    potential: float
    likely_lead: float
    lead: float
    land_lead: float
    adviser_lead: float
    building_lead: float
    placing: float
    to_come: Annotated[Array[float], SEATS]
    hand_size: Annotated[Array[float], SEATS]
    hand_full: Annotated[Array[float], SEATS]
    affordable: Annotated[Array[float], SEATS]
    best_in_reach: Annotated[Array[float], SEATS]
    reach: Annotated[Array[float], SEATS]
    spots: Annotated[Array[float], SEATS]
    income: Annotated[Array[float], SEATS]
    wanted_underfoot: Annotated[Array[float], SEATS]
    margin: Annotated[Array[float], COLOURS]
    support: Annotated[Array[float], ADVISERS]


@rule
def best_in_reach(state: State, cards: Cards, seat: int, skipped: int = 0) -> float:
    best = 0.0
    for nearer in range(reserve.reach(state.land, seat)):
        kind = reserve.ring_tile(state, skipped + nearer + 1)
        best = max(best, appraisal.typical(state, cards, kind))
    return best


@rule
def _summarise_players(state: State, cards: Cards, seat: int, out: Summary) -> None:
    land = state.land
    for place in range(SEATS):
        player = seat ^ place
        later = appraisal.later_turns(state, player)
        out.last_turn[place] = later == 0
        out.next_to_last_turn[place] = later == 1
        out.to_come[place] = unit(tiles_to_come(state, cards, player, seat), 40)
        out.hand_size[place] = state.hands[player].size / HAND
        out.hand_full[place] = state.hands[player].size >= HAND_LIMIT
        out.affordable[place] = unit(affordable(state, cards, land, player, seat), 8)
        out.best_in_reach[place] = unit(best_in_reach(state, cards, player), 8)
        out.reach[place] = reserve.reach(land, player) / MAX_REACH
        out.spots[place] = unit(building.count_spots(state, land, player), 6)
        out.income[place] = unit(resources.total(building.purse(state, cards, land, player)), 8)
        wanted = appraisal.wanted_underfoot(state, cards, land, player, seat)
        out.wanted_underfoot[place] = unit(wanted, 3)


@rule
def summarise(state: State, cards: Cards, seat: int, out: Summary) -> None:
    turn, land, ask = state.turn, state.land, kit.current(state.core)
    if state.core.done:
        return
    out.decision[ask.step] = 1
    out.my_turn = turn.seat == seat
    out.went_first = seat == 0
    out.has_taken = parts.has_begun(turn, Part.TAKE)
    out.building = stage_of(state, Part.BUILD)
    out.moving = stage_of(state, Part.MOVE)
    out.time_left = appraisal.time_left(state)
    out.potential = potential(state, cards, seat)
    out.likely_lead = unit(likely_lead(state, cards, seat), 20)
    out.lead = unit(scoring.score(state, cards, seat) - scoring.score(state, cards, 1 - seat), 20)
    out.land_lead = unit(land_lead(state, cards, seat), 20)
    out.adviser_lead = unit(adviser_lead(state, seat), 6)
    more = kit.bit_count(land.owned[seat]) - kit.bit_count(land.owned[1 - seat])
    out.building_lead = unit(more, 4)
    if ask.step == Step.PLACE:
        out.placing = unit(appraisal.typical(state, cards, ask.subject), 8)
    for colour, adviser in enumerate(state.advisers):
        out.margin[colour] = unit(advisers.margin(land, seat, colour), 3)
        if adviser != NO_ADVISER:
            out.support[adviser] = side_of(seat, state.support[colour])
    _summarise_players(state, cards, seat, out)
