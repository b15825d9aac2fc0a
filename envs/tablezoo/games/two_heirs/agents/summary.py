"""A short description of the position, for the trained network."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule, unit

from ..observations import funding
from ..observations.relative import side_of, stage_of
from ..rules import advisers, building, parts, reserve, resources, scoring
from ..rules.state import (
    ADVISERS,
    COLOURS,
    HAND,
    HAND_LIMIT,
    MAX_REACH,
    NO_ADVISER,
    SEATS,
    Cards,
    Part,
    State,
)
from ..rules.steps import DECISIONS, Step
from . import judgement
from .judgement import affordable, best_in_reach
from .potential import WEIGHTS, count_terms, likely_lead, potential, tiles_to_come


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
def _summarise_players(state: State, cards: Cards, seat: int, out: Summary) -> None:
    land = state.land
    for place in range(SEATS):
        player = seat ^ place
        later = parts.later_turns(state, player)
        out.last_turn[place] = later == 0
        out.next_to_last_turn[place] = later == 1
        out.to_come[place] = unit(tiles_to_come(state, cards, player, seat), 40)
        out.hand_size[place] = state.hands[player].size / HAND
        out.hand_full[place] = state.hands[player].size >= HAND_LIMIT
        out.affordable[place] = unit(affordable(state, cards, land, player, seat), 8)
        out.best_in_reach[place] = unit(best_in_reach(state, cards, player), 8)
        out.reach[place] = reserve.reach(land, player) / MAX_REACH
        out.spots[place] = unit(building.count_spots(state, land, player), 6)
        out.income[place] = unit(resources.total(building.spendable(state, cards, land, player)), 8)
        wanted = funding.useful_resources(state, cards, land, player, seat)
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
    out.time_left = judgement.time_left(state)
    out.potential = potential(state, cards, seat)
    terms = count_terms(state, cards, seat)
    out.likely_lead = unit(likely_lead(terms, WEIGHTS), 20)
    out.lead = unit(scoring.score(state, cards, seat) - scoring.score(state, cards, 1 - seat), 20)
    out.land_lead = unit(terms.land, 20)
    out.adviser_lead = unit(terms.advisers, 6)
    more = kit.bit_count(land.owned[seat]) - kit.bit_count(land.owned[1 - seat])
    out.building_lead = unit(more, 4)
    if ask.step == Step.PLACE:
        out.placing = unit(judgement.typical(state, cards, ask.subject), 8)
    for colour, adviser in enumerate(state.advisers):
        out.margin[colour] = unit(advisers.margin(land, seat, colour), 3)
        if adviser != NO_ADVISER:
            out.support[adviser] = side_of(seat, state.support[colour])
    _summarise_players(state, cards, seat, out)
