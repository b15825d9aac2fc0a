"""What tiles, building spots and troop positions are worth to a seat, in points."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NOBODY, rule

from ..observations import funding
from ..rules import advisers, building, landscape, parts, reserve, resources, scoring
from ..rules.building import Spots
from ..rules.state import (
    LAST_TURN,
    NO_ADVISER,
    NO_TILE,
    SIDES,
    Cards,
    Effect,
    Landscape,
    State,
)

# The share of its typical points that a tile in hand is worth, by the turns left to build it in.
_SHARE_IN_HAND = (0.0, 0.4, 0.55)
# What an effect is worth with the whole game ahead, in the order of `Effect`.
_EFFECT = (0.0, 0.0, 2.5, 0.3, 0.3, 1.0)
# What an adviser's effect is worth with the whole game ahead.
_ADVISER_EFFECT = 2.0
# What a building that destroys usually takes from the rival.
_VICTIM = 3.5


@rule
def time_left(state: State) -> float:
    return (LAST_TURN - state.turn.number) * (1 / LAST_TURN)


@rule
def typical(state: State, cards: Cards, kind: int) -> float:
    """What a tile usually ends up worth, with its effect, wherever it is built."""
    card = cards.kinds[kind]
    victim = _VICTIM if card.effect == Effect.DESTROYS else 0.0
    return card.typical + victim + _EFFECT[card.effect] * time_left(state)


@rule
def worth_in_hand(state: State, cards: Cards, seat: int, kind: int) -> float:
    """What a tile is worth in hand at the end of this turn."""
    return _SHARE_IN_HAND[min(parts.later_turns(state, seat), 2)] * typical(state, cards, kind)


@rule
def final_worth(state: State, cards: Cards, kind: int, points: int) -> float:
    """A building's likely final worth. Its points drift towards the usual as the land grows."""
    card = cards.kinds[kind]
    return points + time_left(state) * (0.5 * (card.typical - points) + _EFFECT[card.effect])


@rule
def adviser_worth(state: State, colour: int) -> float:
    adviser = state.advisers[colour]
    if adviser == NO_ADVISER:
        return 0.0
    return advisers.POINTS if advisers.gives_points(adviser) else _ADVISER_EFFECT * time_left(state)


@rule
def safety_of_majority(state: State, margin: int) -> float:
    """How surely a lead in buildings of a colour keeps its adviser, from -1 to 1."""
    return margin / (abs(margin) + 0.001 + 1.5 * time_left(state))


@rule
def adviser_swing(state: State, seat: int, colour: int, change: int) -> float:
    margin = advisers.margin(state.land, seat, colour)
    return adviser_worth(state, colour) * (
        safety_of_majority(state, margin + change) - safety_of_majority(state, margin)
    )


@rule
def destruction_worth(state: State, cards: Cards, land: Landscape, seat: int, index: int) -> float:
    """What a seat gains by destroying a building, leaving aside its neighbours' points."""
    tile = land.tiles[index]
    sign = -1 if tile.owner == seat else 1
    worth = final_worth(state, cards, tile.kind, tile.points) + 1
    return sign * worth + adviser_swing(state, seat, tile.colour, sign)


@rule
def own_worth(
    state: State, cards: Cards, land: Landscape, seat: int, kind: int, cell: int
) -> float:
    """What a new building is worth by itself, with the best building that it could destroy."""
    worth = final_worth(state, cards, kind, scoring.points_at(land, cards, seat, kind, cell))
    best_victim = 0.0
    if cards.kinds[kind].effect == Effect.DESTROYS:
        for side in range(SIDES):
            victim = building.victim_at(land, cell, side)
            if victim != NO_TILE:
                best_victim = max(best_victim, destruction_worth(state, cards, land, seat, victim))
    return worth + best_victim


@rule
def changes(before: Landscape, after: Landscape, cards: Cards, seat: int) -> tuple[int, int]:
    """The points that a seat's standing buildings gain from a change, and then its rival's."""
    own = rival = 0
    for index in range(1, before.size):
        tile = after.tiles[index]
        if tile.owner != NOBODY:
            points = scoring.points_at(after, cards, tile.owner, tile.kind, tile.cell)
            if tile.owner == seat:
                own += points - tile.points
            else:
                rival += points - tile.points
    return own, rival


@rule
def side_effect(land: Landscape, cards: Cards, seat: int, kind: int, cell: int) -> int:
    """What a new building does to a seat's lead through the buildings that already stand."""
    after = kit.scratch(Landscape)
    kit.copy(after, land)
    landscape.lay_building(after, cards, seat, kind, cell)
    own, rival = changes(land, after, cards, seat)
    return own - rival


@rule
def best_worth(
    state: State, cards: Cards, land: Landscape, seat: int, kind: int, spots: Spots, thorough: bool
) -> float:
    """A building's worth in the best of some spots. Only a thorough look counts side effects."""
    best = 0.0
    for index in range(spots.count):
        worth = own_worth(state, cards, land, seat, kind, spots.cells[index])
        if thorough:
            worth += side_effect(land, cards, seat, kind, spots.cells[index])
        best = worth if index == 0 else max(best, worth)
    return best + adviser_swing(state, seat, cards.kinds[kind].colour, 1)


@rule
def troop_worth(state: State, cards: Cards, land: Landscape, seat: int) -> float:
    """What the places of a seat's troops are worth for the turns to come and for the score."""
    lateness = 1 - time_left(state)
    worth = (land.points[seat] - land.points[1 - seat]) * lateness * lateness
    if parts.later_turns(state, seat) == 0:
        return worth
    room = min(building.count_spots(state, land, seat), 3)
    wanted = funding.useful_resources(state, cards, land, seat, seat)
    return worth + 0.2 * room + 0.25 * wanted + 0.55 * reserve.reach(land, seat)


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
            best = max(best, typical(state, cards, slot.card))
    return best


@rule
def best_in_reach(state: State, cards: Cards, seat: int, skipped: int = 0) -> float:
    best = 0.0
    for nearer in range(reserve.reach(state.land, seat)):
        kind = reserve.ring_tile(state, skipped + nearer + 1)
        best = max(best, typical(state, cards, kind))
    return best
