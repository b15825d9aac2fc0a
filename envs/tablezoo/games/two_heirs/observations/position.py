"""The facts of a position."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Record, rule, unit

from ..rules import advisers, landscape, parts, reserve, scoring
from ..rules.state import (
    ADVISERS,
    COLOURS,
    HAND,
    LAST_TURN,
    MAX_REACH,
    NO_ADVISER,
    RETINUE,
    RING_TILES,
    SEATS,
    TROOPS,
    Adviser,
    Cards,
    Part,
    State,
)
from ..rules.steps import DECISIONS, Step
from . import funding, survey, tiles
from .cells import best_victim
from .relative import side_of
from .survey import Builder, Builds, Survey
from .tiles import WHERES

ALL_MOVERS = (1 << TROOPS) - 1
LAST_TURNS = 3


class SeatFacts(Record):
    points: Annotated[float, "its score if the game ended now, out of 100"]
    buildings: Annotated[Array[float], COLOURS, "its green, yellow and grey buildings, out of 9"]
    headroom: Annotated[
        Array[float],
        WHERES,
        "the headroom of its buildings that look at adjacent tiles, around, in line, in their "
        "chain and anywhere, out of 60",
    ]
    at_risk: Annotated[float, "its points for open sides and for troops, out of 30"]
    later_turns: Annotated[Array[float], LAST_TURNS, "it has 0, 1 or 2 turns after this one"]
    hand_size: Annotated[float, "out of 4"]
    secrets: Annotated[float, "the tiles in its hand that only it has seen, out of 4"]
    hand_colours: Annotated[Array[float], COLOURS, "the tiles in its hand by colour, out of 4"]
    hand_cost: Annotated[Array[float], COLOURS, "of the known tiles in its hand, out of 8"]
    hand_points: Annotated[float, "their best points added up, out of 40"]
    hand_lacks: Annotated[float, "the resources that each of them lacks, added up, out of 12"]
    one_step_short: Annotated[float, "those that lack one resource, a step away, out of 4"]
    reach: Annotated[float, "out of 3"]
    funds: Annotated[Array[float], COLOURS, "wood, grain and stone to spend, out of 8"]
    land_income: Annotated[Array[float], COLOURS, "from its troops and buildings, out of 6"]
    nearby: Annotated[Array[float], COLOURS, "a troop could step to a free tile of this colour"]
    spots: Annotated[float, "the cells where it may build, out of 12"]
    build_points: Annotated[
        float,
        "the most that it can build without moving, in this turn or, once the other seat has "
        "taken its tile, in the next, out of 30",
    ]
    build_tiles: Annotated[float, "the same in tiles, out of 4"]
    build_at_once: Annotated[float, "the most points without taking a tile first, out of 30"]


class RingFacts(Record):
    colour: Annotated[Array[float], COLOURS, "green, yellow or grey"]
    cost: Annotated[Array[float], COLOURS, "wood, grain and stone, out of 6"]
    best_points: Annotated[float, "for the seat that takes next, out of 15"]


class Position(Record):
    decision: Annotated[
        Array[float], DECISIONS, "act, take after a look, place, destroy or discard"
    ]
    my_turn: Annotated[float, "it is this seat's turn"]
    went_first: Annotated[float, "this seat had the first turn, and has the last"]
    turns_left: Annotated[float, "after this one, out of 20"]
    has_taken: Annotated[float, "this turn's tile is taken"]
    may_build: Annotated[float, "this turn's building is not over"]
    is_building: Annotated[float, "it has begun, and any other action ends it"]
    is_moving: Annotated[float, "this turn's moves have begun, and a take or a building ends them"]
    may_move: Annotated[Array[float], TROOPS, "the troops that may still move in this turn"]
    lead: Annotated[float, "in points, out of 40"]
    ahead: Annotated[float, "1 if this seat would win now, and -1 if it would lose"]
    tile_lead: Annotated[float, "in buildings and tiles in hand, out of 10"]
    pending_points: Annotated[
        float, "the best points of the tile being placed, or of the victim to choose, out of 15"
    ]
    advisers: Annotated[
        Array[float],
        ADVISERS,
        "in play: Scribe, Archer, Crossbowman, Monk, Shepherd, Peasant, Bishop, Soldier, Knight",
    ]
    support: Annotated[Array[float], ADVISERS, "1 for this seat and -1 for its rival"]
    adviser_used: Annotated[Array[float], COLOURS, "its once-per-turn effect is used up"]
    margin: Annotated[Array[float], COLOURS, "this seat's lead in buildings of a colour, out of 6"]
    retinue_gap: Annotated[float, "steps between the retinues, out of 10"]
    top_colour: Annotated[Array[float], COLOURS, "of the supply's top tile"]
    seats: Annotated[Array[SeatFacts], SEATS, "this seat, and then its rival"]
    ring: Annotated[Array[RingFacts], RING_TILES, "clockwise from the shield"]


@rule
def movers(state: State, seat: int, moved: int) -> int:
    """The troops (a bit each) that the seat whose turn it is may move, once these have moved."""
    second_step = advisers.is_ready(state, Adviser.SOLDIER, seat)
    return ALL_MOVERS & ~moved | second_step << RETINUE


@rule
def retinue_cell(state: State, seat: int) -> int:
    return state.land.tiles[state.land.troops[seat * TROOPS + RETINUE]].cell


@rule
def _observe_buildings(state: State, cards: Cards, seat: int, out: SeatFacts) -> None:
    land, to_come = state.land, tiles.tiles_left(state)
    owned, room, at_risk = land.owned[seat], kit.scratch_ints(WHERES), 0
    for colour in range(COLOURS):
        out.buildings[colour] = kit.bit_count(owned & land.coloured[colour]) * (1 / 9)
    while owned:
        tile = land.tiles[kit.lowest_bit(owned)]
        owned &= owned - 1
        card = cards.kinds[tile.kind]
        room[card.where] += tiles.headroom(land, card, tile.cell, tile.points, to_come)
        at_risk += tiles.at_risk(card, tile.points)
    for where in range(WHERES):
        out.headroom[where] = unit(room[where], 60)
    out.at_risk = unit(at_risk, 30)


@rule
def _observe_hand(state: State, cards: Cards, builder: Builder, out: SeatFacts) -> None:
    hand = state.hands[builder.seat]
    out.hand_size = hand.size * (1 / HAND)
    for index in range(hand.size):
        out.secrets += (hand.slots[index].known != kit.EVERYONE) * (1 / HAND)
        out.hand_colours[cards.kinds[hand.slots[index].card].colour] += 1 / HAND
    tiles.spread(sum(builder.costs), 8, out.hand_cost)
    out.hand_points = unit(sum(builder.points), 40)


@rule
def _observe_seat(
    state: State,
    cards: Cards,
    surveyed: Survey,
    seat: int,
    builds: Builds,
    free: int,
    out: SeatFacts,
) -> None:
    land, builder = state.land, surveyed.builders[seat]
    out.points = unit(scoring.score(state, cards, seat), 100)
    later = parts.later_turns(state, seat)
    if later < LAST_TURNS:
        out.later_turns[later] = 1
    _observe_buildings(state, cards, seat, out)
    _observe_hand(state, cards, builder, out)
    out.reach = builder.reach * (1 / MAX_REACH)
    out.spots = unit(builder.spots, 12)
    if state.core.done:
        return
    nearby = funding.resources_of(land, funding.one_step_away(land, seat, free))
    lacking, almost = survey.shortfall(builder, builder.funds, nearby, 0)
    out.hand_lacks, out.one_step_short = unit(lacking, 12), almost * (1 / HAND)
    tiles.spread(builder.funds, 8, out.funds)
    tiles.spread(builder.land_income, 6, out.land_income)
    tiles.spread_small(nearby, 1, out.nearby)
    out.build_points, out.build_tiles = unit(builds.points, 30), builds.tiles * (1 / HAND)
    out.build_at_once = unit(builds.points_at_once, 30)


@rule
def free_troops(state: State) -> int:
    """The troops (a bit each) that may still move in this turn."""
    turn = state.turn
    return movers(state, turn.seat, turn.moved) if parts.is_open(turn, Part.MOVE) else 0


@rule
def _observe_turn(state: State, cards: Cards, seat: int, surveyed: Survey, out: Position) -> None:
    turn, land, ask = state.turn, state.land, kit.current(state.core)
    out.decision[ask.step] = 1
    out.my_turn = turn.seat == seat
    out.turns_left = (LAST_TURN - turn.number) * (1 / LAST_TURN)
    out.has_taken = parts.has_begun(turn, Part.TAKE)
    out.may_build = parts.is_open(turn, Part.BUILD)
    out.is_building = turn.under_way == Part.BUILD
    out.is_moving = turn.under_way == Part.MOVE
    kit.flag_each(out.may_move, free_troops(state))
    if ask.step == Step.PLACE:
        points = survey.best_points(
            land, cards, surveyed, surveyed.builders[turn.seat], ask.subject
        )
        out.pending_points = unit(points, 15)
    elif ask.step == Step.DESTROY:
        victim = best_victim(land, turn.seat, land.tiles[ask.subject].cell)
        out.pending_points = unit(victim, 15)


@rule
def _observe_standing(state: State, cards: Cards, seat: int, out: Position) -> None:
    land, rival = state.land, 1 - seat
    lead = scoring.score(state, cards, seat) - scoring.score(state, cards, rival)
    more = kit.bit_count(land.owned[seat]) - kit.bit_count(land.owned[rival])
    out.went_first = seat == 0
    out.lead, out.ahead = unit(lead, 40), unit(lead if lead else more, 1)
    out.tile_lead = unit(more + state.hands[seat].size - state.hands[rival].size, 10)
    gap = landscape.steps_between(retinue_cell(state, seat), retinue_cell(state, rival))
    out.retinue_gap = unit(gap, 10)
    for colour, adviser in enumerate(state.advisers):
        out.margin[colour] = unit(advisers.margin(land, seat, colour), 6)
        if adviser != NO_ADVISER:
            out.advisers[adviser] = 1
            out.support[adviser] = side_of(seat, state.support[colour])
            out.adviser_used[colour] = kit.has(state.turn.used, adviser)


@rule
def _observe_reserve(
    state: State, cards: Cards, surveyed: Survey, taker: Builder, out: Position
) -> None:
    if state.top.size > 0:
        out.top_colour[reserve.top_colour(state, cards)] = 1
    for nearer, tile in enumerate(out.ring):
        kind = surveyed.ring[nearer + 1]
        if kind != NO_CARD:
            tile.colour[cards.kinds[kind].colour] = 1
            tiles.spread_small(cards.kinds[kind].cost, 6, tile.cost)
            tile.best_points = unit(
                survey.best_points(state.land, cards, surveyed, taker, kind), 15
            )


@rule
def observe_position(
    state: State, cards: Cards, seat: int, surveyed: Survey, builds: Builds, out: Position
) -> None:
    """It also fills `builds`, for the seat whose turn it is."""
    turn, land, ask = state.turn, state.land, kit.current(state.core)
    mover, waiter = turn.seat, 1 - turn.seat
    next_builds, has_taken = kit.scratch(Builds), parts.has_begun(turn, Part.TAKE)
    if not state.core.done:
        _observe_turn(state, cards, seat, surveyed, out)
        if parts.is_open(turn, Part.BUILD) and ask.step != Step.DISCARD:
            survey.this_turn(state, cards, land, surveyed, seat, builds)
        if has_taken:
            survey.next_turn(state, cards, surveyed, 0, next_builds)
    _observe_standing(state, cards, seat, out)
    _observe_seat(
        state, cards, surveyed, mover, builds, free_troops(state), out.seats[mover ^ seat]
    )
    _observe_seat(state, cards, surveyed, waiter, next_builds, ALL_MOVERS, out.seats[waiter ^ seat])
    _observe_reserve(state, cards, surveyed, surveyed.builders[mover ^ has_taken], out)
