"""Action C: moving troops, with the Soldier, the Crossbowman and the Knight."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, rule, tell

from . import advisers, landscape, parts, scoring
from .actions import DEPLOY, JUMP, MOVE, RECALL, SWAP
from .landscape import OFFSETS
from .state import CENTRE, RETINUE, SIDES, TROOPS, Adviser, Cards, Effect, Landscape, Part, State


@rule
def has_moved(state: State, troop: int) -> bool:
    return state.turn.moved >> troop & 1 == 1


@rule
def is_duplicate(state: State, seat: int, troop: int) -> bool:
    """Whether the second ordinary troop could do only what the first can."""
    places, first = state.land.troops, seat * TROOPS + 1
    if troop != 2 or places[first] != places[first + 1]:
        return False
    return seat != state.turn.seat or has_moved(state, 1) == has_moved(state, 2)


@rule
def may_move(state: State, seat: int, troop: int) -> bool:
    if has_moved(state, troop):
        return troop == RETINUE and advisers.is_ready(state, Adviser.SOLDIER, seat)
    return not is_duplicate(state, seat, troop)


@rule
def offer_moves(state: State, seat: int, legal: Legal) -> None:
    land = state.land
    rivals = landscape.held_by(land, 1 - seat)
    closed = rivals | landscape.owned_with(land, 1 - seat, Effect.BARS)
    may_jump = advisers.is_ready(state, Adviser.CROSSBOWMAN, seat)
    for troop in range(TROOPS):
        if not may_move(state, seat, troop):
            continue
        place = land.troops[seat * TROOPS + troop]
        if troop != RETINUE:
            kit.allow(legal, (DEPLOY if place == CENTRE else RECALL) + troop - 1)
        if place == CENTRE:
            continue
        for side in range(SIDES):
            cell = land.tiles[place].cell + OFFSETS[side]
            there = landscape.group_at(land, cell)
            if there & ~closed:
                kit.allow(legal, MOVE + troop * SIDES + side)
            elif may_jump and there & rivals:
                behind = landscape.group_at(land, cell + OFFSETS[side])
                if behind & ~closed:
                    kit.allow(legal, JUMP + troop * SIDES + side)


@rule
def swappable_place(state: State, seat: int, troop: int) -> int:
    """A troop's tile, or CENTRE if it is off the map, a duplicate or on a barring building."""
    place = state.land.troops[seat * TROOPS + troop]
    if place == CENTRE or is_duplicate(state, seat, troop):
        return CENTRE
    return CENTRE if landscape.owned_with(state.land, seat, Effect.BARS) >> place & 1 else place


@rule
def offer_swaps(state: State, seat: int, legal: Legal) -> None:
    for troop in range(TROOPS):
        here = swappable_place(state, seat, troop)
        if here == CENTRE:
            continue
        for rival in range(TROOPS):
            there = swappable_place(state, 1 - seat, rival)
            if there != CENTRE and state.land.tiles[here].adjacent >> there & 1:
                kit.allow(legal, SWAP + troop * TROOPS + rival)


@rule
def troop_of(action: int) -> int:
    """Which of its troops a seat moves with an action."""
    if action < DEPLOY:
        return (action - MOVE) // SIDES % TROOPS
    if action < SWAP:
        return 1 + (action - DEPLOY) % (TROOPS - 1)
    return (action - SWAP) // TROOPS


@rule
def destination(land: Landscape, seat: int, action: int) -> int:
    """The tile that a move takes its troop to, or CENTRE."""
    if action < DEPLOY:
        offset = OFFSETS[(action - MOVE) % SIDES] * (1 if action < JUMP else 2)
        place = land.troops[seat * TROOPS + troop_of(action)]
        return landscape.tile_at(land, land.tiles[place].cell + offset)
    if action < RECALL:
        return land.troops[seat * TROOPS + RETINUE]
    if action < SWAP:
        return CENTRE
    return land.troops[(1 - seat) * TROOPS + (action - SWAP) % TROOPS]


@rule
def shift(land: Landscape, seat: int, action: int) -> None:
    """Put the troops where a move leaves them."""
    troop, place = seat * TROOPS + troop_of(action), destination(land, seat, action)
    if action >= SWAP:
        land.troops[(1 - seat) * TROOPS + (action - SWAP) % TROOPS] = land.troops[troop]
    land.troops[troop] = place


@rule
def relocate(land: Landscape, cards: Cards, seat: int, action: int) -> None:
    """What a move does to the landscape."""
    shift(land, seat, action)
    scoring.rescore_troops(land, cards)


@rule
def move(state: State, cards: Cards, seat: int, action: int) -> None:
    troop = troop_of(action)
    parts.begin(state.turn, Part.MOVE)
    if has_moved(state, troop):
        advisers.use(state, Adviser.SOLDIER)
    if JUMP <= action < DEPLOY:
        advisers.use(state, Adviser.CROSSBOWMAN)
    state.turn.moved |= 1 << troop
    relocate(state.land, cards, seat, action)
    tell("{seat} moves {troop} to {place}", seat, troop, state.land.troops[seat * TROOPS + troop])


@rule
def swap(state: State, cards: Cards, seat: int, action: int) -> None:
    """It is no part of action C, and uses up no troop's move. It does end a run of building."""
    advisers.use(state, Adviser.KNIGHT)
    if state.turn.under_way == Part.BUILD:
        state.turn.under_way = 0
    relocate(state.land, cards, seat, action)
    troop, rival = troop_of(action), (action - SWAP) % TROOPS
    place = state.land.troops[seat * TROOPS + troop]
    tell("{seat} swaps {troop} with the rival {troop} at {place}", seat, troop, rival, place)
