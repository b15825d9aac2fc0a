"""The cheapest routes across the cards in play, in Hearts."""

from typing import Annotated

from tablezoo.engine.kit import NO_CARD, Array, Int8, Int16, Int32, Record, has, rule

from ..rules.resolution import meets_condition, toll
from ..rules.state import (
    ONE,
    RANKS,
    Cards,
    State,
    Tableau,
    ally_of,
    card_of,
    items_at_hand,
    together,
)

# A step's price makes the shorter of two harmless routes the better, so no route goes in circles.
STEP = 1 / 64
NO_WAY = 1024.0


class Party(Record):
    """One hero, or two who travel together, and what landing on each card costs them."""

    items: Int32
    nine_cleared: bool
    heroes: Annotated[Int8, "how many of them pay each fare"]
    life: Annotated[Int16, "the loss of Hearts that would stop them"]
    room: Annotated[Int16, "the Hearts that they can still gain"]
    closed: Annotated[Int32, "cards whose condition they do not meet"]
    ladders: Int32
    tunnels: Int32
    fare: float
    toll: Annotated[Array[Int8], RANKS]
    price: Annotated[Array[float], RANKS]


@rule
def fill_party(state: State, cards: Cards, seat: int, party: Party) -> None:
    hearts, ally = state.heroes[seat].hearts, ally_of(state, seat)
    party.heroes = 1
    if together(state) and hearts + ally.hearts > 1:
        party.heroes = 2
        hearts += ally.hearts
    # A pair moves on only with a Heart each.
    party.life = hearts + 1 - party.heroes
    party.room = party.heroes * cards.max_hearts - hearts
    party.items = items_at_hand(state, seat)
    party.nine_cleared = state.nine_cleared
    price_cards(state, cards, party)


@rule
def price_cards(state: State, cards: Cards, party: Party) -> None:
    """A card's price is its toll and one STEP. There is no way through a card that backtracks."""
    party.fare = party.heroes
    closed, ladders, tunnels = 0, 0, 0
    for rank in range(RANKS):
        card = card_of(state, cards, rank)
        passes = meets_condition(card, rank, party.items, party.nine_cleared)
        loss = toll(cards, card, party.items, passes)
        party.toll[rank] = loss
        party.price[rank] = loss + STEP
        ladders |= int(card.ladder) << rank
        tunnels |= int(card.tunnel) << rank
        if not passes:
            closed |= 1 << rank
            if card.backtrack:
                party.price[rank] = NO_WAY
    party.closed = closed
    party.ladders = ladders
    party.tunnels = tunnels


@rule
def find_routes(tableau: Tableau, party: Party, goals: int, to_go: Array[float]) -> None:
    """For each card in play, the price of the cheapest way on from it to one of the goals."""
    price = party.price
    for rank in range(RANKS):
        to_go[rank] = 0.0 if has(goals, rank) else NO_WAY
    by_leaving, by_tunnel, improved = NO_WAY, NO_WAY, True
    while improved:
        improved = False
        for index in range(tableau.count):
            rank = tableau.order[index]
            spot = tableau.spots[rank]
            best = min(to_go[rank], by_tunnel if has(party.tunnels, rank) else NO_WAY, by_leaving)
            if spot.right != NO_CARD:
                best = min(best, price[spot.right] + to_go[spot.right])
            if spot.below != NO_CARD:
                best = min(best, price[spot.below] + to_go[spot.below])
            if has(party.ladders, rank) and spot.above != NO_CARD:
                best = min(best, price[spot.above] + to_go[spot.above])
            if best < to_go[rank]:
                to_go[rank] = best
                improved = True
            jump = party.fare + price[rank] + best
            if jump < by_tunnel:
                by_tunnel = jump
                improved = True
            if rank <= ONE and jump < by_leaving:
                by_leaving = jump
                improved = True


@rule
def yields_rewards(state: State, party: Party, rank: int) -> bool:
    """Whether landing on a card would yield its rewards."""
    return not has(state.rewards_taken | party.closed, rank) and party.toll[rank] < party.life
