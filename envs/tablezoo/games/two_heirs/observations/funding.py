"""Where the resources for a seat's tiles could come from."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, rule

from ..rules import building, landscape, reserve, resources
from ..rules.state import CENTRE, COLOURS, TROOPS, Cards, Effect, Landscape, State


@rule
def foreseen_income(state: State, cards: Cards, land: Landscape, seat: int, skipped: int) -> int:
    """A seat's income once the next one or two takes have moved the shield `skipped` places."""
    funds = building.land_income(land, seat)
    for nearer in range(reserve.reach(land, seat)):
        kind = reserve.ring_tile(state, skipped + nearer + 1)
        if kind != NO_CARD:
            funds += resources.one(cards.kinds[kind].colour)
        elif state.top.size > 0:
            # The supply's top tile will have filled the shield's place.
            funds += resources.one(reserve.top_colour(state, cards))
    return funds


@rule
def useful_resources(state: State, cards: Cards, land: Landscape, seat: int, viewer: int) -> int:
    """How many resources from under its troops the tiles in a seat's hand could use."""
    hand, costs, wanted = state.hands[seat], 0, 0
    for index in range(hand.size):
        if kit.knows(hand.slots[index], viewer):
            costs += cards.kinds[hand.slots[index].card].cost
    held = landscape.held_by(land, seat)
    for colour in range(COLOURS):
        tiles = kit.bit_count(held & land.coloured[colour])
        wanted += min(tiles, resources.amount(costs, colour))
    return wanted


@rule
def one_step_away(land: Landscape, seat: int, movers: int) -> int:
    """The free tiles that some of a seat's troops (a bit each) could step onto."""
    tiles = 0
    for troop in range(TROOPS):
        place = land.troops[seat * TROOPS + troop]
        tiles |= land.tiles[max(place, 0)].adjacent * ((place != CENTRE) & kit.has(movers, troop))
    held = landscape.held_by(land, seat) | landscape.held_by(land, 1 - seat)
    return tiles & ~held & ~landscape.owned_with(land, 1 - seat, Effect.BARS)


@rule
def resources_of(land: Landscape, tiles: int) -> int:
    """A bundle with one of each resource that any of the tiles gives."""
    bundle = 0
    for colour in range(COLOURS):
        bundle += resources.one(colour) * (tiles & land.coloured[colour] != 0)
    return bundle
