"""What is printed on a tile, and how far a building's points can still move."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule, unit

from ..rules import landscape, resources
from ..rules.state import (
    ANY_COLOUR,
    COLOURS,
    EFFECTS,
    LAST_TURN,
    SIDES,
    TILES,
    TILES_PER_SET,
    TROOPS,
    Effect,
    Kind,
    Landscape,
    Per,
    State,
    Where,
)

PERS, WHERES = len(Per), len(Where)
CELLS_AROUND = 8
# No count of this kind can pass it, in the order of `Per`.
_CEILING = kit.constant(
    [
        {
            Per.TWIN: TILES_PER_SET // COLOURS - 1,
            Per.COLOUR: COLOURS,
            Per.TRIO: TILES // COLOURS,
            Per.OWN_TROOP: TROOPS,
            Per.OPEN_SIDE: 0,
            Per.STEP_FROM_START: 0,
        }.get(per, TILES)
        for per in Per
    ]
)


class Printed(Record):
    colour: Annotated[Array[float], COLOURS, "green, yellow or grey"]
    cost: Annotated[Array[float], COLOURS, "wood, grain and stone, out of 6"]
    points: Annotated[float, "the points that it always scores, out of 20"]
    each: Annotated[float, "its points for each thing that it counts, out of 5"]
    most: Annotated[float, "the most things that it counts, out of 20"]
    per: Annotated[
        Array[float],
        PERS,
        "it counts tiles, own buildings, rival buildings, twins, ruins, colours, trios, "
        "own troops, open sides or steps from the start",
    ]
    where: Annotated[
        Array[float],
        WHERES,
        "it looks at adjacent tiles, around, in line, in its chain or anywhere",
    ]
    only_colour: Annotated[Array[float], COLOURS, "it looks only at tiles of this colour"]
    effect: Annotated[Array[float], EFFECTS - 1, "it destroys, produces, protects, bars or wards"]


@rule
def spread(bundle: int, full: int, out: Array[float]) -> None:
    """Write a bundle's wood, grain and stone, out of `full`."""
    for resource in range(COLOURS):
        out[resource] = unit(resources.amount(bundle, resource), full)


@rule
def spread_small(bundle: int, full: int, out: Array[float]) -> None:
    """Like `spread`, for a bundle that cannot pass `full`."""
    for resource in range(COLOURS):
        out[resource] = resources.amount(bundle, resource) * (1 / full)


@rule
def describe(card: Kind, out: Printed) -> None:
    out.colour[card.colour] = 1
    spread_small(card.cost, 6, out.cost)
    out.points = card.points * (1 / 20)
    if card.each > 0:
        out.each = card.each * (1 / 5)
        out.most = card.most * (1 / 20)
        out.per[card.per] = 1
        out.where[card.where] = card.per != Per.STEP_FROM_START
    if card.only_colour != ANY_COLOUR:
        out.only_colour[card.only_colour] = 1
    if card.effect != Effect.NONE:
        out.effect[card.effect - 1] = 1


@rule
def tiles_left(state: State) -> int:
    """The most tiles that can still be built."""
    return LAST_TURN - state.turn.number + state.hands[0].size + state.hands[1].size


@rule
def headroom(land: Landscape, card: Kind, cell: int, points: int, to_come: int) -> int:
    """What a building with these points would gain if `to_come` more tiles all suited it."""
    more = to_come
    if card.per == Per.OWN_TROOP:
        more = TROOPS
    elif card.per == Per.TRIO:
        more = (more + COLOURS - 1) // COLOURS
    elif card.where == Where.ADJACENT:
        more = min(more, SIDES - kit.bit_count(landscape.adjacent_to(land, cell)))
    elif card.where == Where.AROUND:
        others = landscape.around(land, cell) & ~landscape.group_at(land, cell)
        more = min(more, CELLS_AROUND - kit.bit_count(others))
    ceiling = card.points + card.each * min(card.most, _CEILING[card.per])
    return max(0, min(card.each * more, ceiling - points))


@rule
def at_risk(card: Kind, points: int) -> int:
    """The points that a building loses if its sides are built on or its owner's troops leave."""
    return points - card.points if card.per in (Per.OPEN_SIDE, Per.OWN_TROOP) else 0
