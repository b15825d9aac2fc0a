"""The ways on from a card: the cheapest, and those that gather the most."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Int16, Record, has, rule

from ..rules.resolution import toll
from ..rules.state import ACE, NINE, NO_ITEM, ONE, RANKS, ZERO, Cards, State, Tableau, card_of
from .objectives import frontier, next_objective, team_items
from .rewards import Rewards
from .routes import NO_WAY, STEP, Party, find_routes

# Far below what any route nets, and far enough above the least Int16 for sums of it.
BARRED = -1024


class Onward(Record):
    """The goal is the next objective if it is in play, and else any card to explore from."""

    to_goal: Annotated[float, "Hearts that the cheapest route to the goal costs, out of 20"]
    moves: Annotated[float, "moves on that route, out of 12"]
    to_explore: Annotated[float, "the same cost to a card with a free space, out of 20"]
    beyond: Annotated[float, "the cost from the goal through the later objectives in play, of 30"]
    spare: Annotated[float, "Hearts left at the goal by the cheapest route, out of 40"]
    affordable: Annotated[float, "at least one is left"]
    healthiest: Annotated[
        float, "the most Hearts gained less Hearts lost on a route to the goal, out of 20"
    ]
    richest: Annotated[float, "the same, with the Hearts that its items can save, out of 40"]
    gathering: Annotated[float, "like `richest`, for a route that may stop anywhere"]
    next_move: Annotated[float, "the least that the next move costs without exploring, out of 10"]


class Routes(Record):
    """For each card in play, the ways on from it."""

    to_goal: Annotated[Array[float], RANKS]
    to_explore: Annotated[Array[float], RANKS]
    beyond: Int16
    healthiest: Annotated[Array[Int16], RANKS]
    richest: Annotated[Array[Int16], RANKS]
    gathering: Annotated[Array[Int16], RANKS]


@rule
def map_routes(
    state: State, cards: Cards, tableau: Tableau, party: Party, rewards: Rewards, out: Routes
) -> None:
    """`tableau` is the state's, or the one that placing the drawn cards would make."""
    objective, free = rewards.objective, frontier(tableau)
    if free:
        find_routes(tableau, party, free, out.to_explore)
    if has(tableau.placed, objective):
        find_routes(tableau, party, 1 << objective, out.to_goal)
    else:
        kit.copy(out.to_goal, out.to_explore)
    if rewards.objectives & tableau.placed & ~(1 << objective):
        out.beyond = cost_beyond(state, cards, tableau, party, objective)

    tolls, hearts, riches = (
        kit.scratch_ints(RANKS),
        kit.scratch_ints(RANKS),
        kit.scratch_ints(RANKS),
    )
    for index in range(tableau.count):
        rank = tableau.order[index]
        barred = party.price[rank] >= NO_WAY or party.toll[rank] >= party.life
        tolls[rank] = -BARRED if barred else party.toll[rank]
        hearts[rank] = rewards.hearts[rank] - tolls[rank]
        riches[rank] = hearts[rank] + rewards.saves[rank]
        out.healthiest[rank] = -int(out.to_goal[rank])
        out.richest[rank] = out.healthiest[rank]
    gather(tableau, party.ladders, objective, tolls, hearts, out.healthiest)
    gather(tableau, party.ladders, objective, tolls, riches, out.richest)
    gather(tableau, party.ladders, ACE, tolls, riches, out.gathering)


@rule
def gather(
    tableau: Tableau,
    ladders: int,
    last: int,
    tolls: Array[Int16],
    gains: Array[Int16],
    net: Array[Int16],
) -> None:
    """Raise `net`, from what stopping on each card nets to the most that going on from it does.

    Routes go right, down, and up one Ladder before they go right or stop, so no card's rewards
    count twice. None goes on from the card `last`.
    """
    # What a card nets from here on for a hero who has just come down from the card above it.
    from_above, stop = kit.scratch_ints(RANKS), kit.scratch_ints(RANKS)
    for index in range(tableau.count):
        stop[tableau.order[index]] = net[tableau.order[index]]
    for index in range(tableau.count):
        rank = tableau.order[index]
        spot, best = tableau.spots[rank], stop[rank]
        from_above[rank] = best
        if rank == last:
            continue
        if spot.right != NO_CARD:
            best = max(best, gains[spot.right] + net[spot.right])
        if spot.below != NO_CARD:
            best = max(best, gains[spot.below] + from_above[spot.below])
        from_above[rank] = best
        if spot.above != NO_CARD and has(ladders, rank):
            onward, beside = stop[spot.above], tableau.spots[spot.above].right
            if beside != NO_CARD and spot.above != last:
                onward = max(onward, gains[beside] + net[beside])
            from_above[rank] = max(best, onward - tolls[spot.above])
            best = max(best, onward + gains[spot.above])
        net[rank] = best


@rule
def cost_beyond(state: State, cards: Cards, tableau: Tableau, party: Party, objective: int) -> int:
    """Go from each objective to the next in play. After one that is not in play, leave play."""
    later, to_go = kit.scratch(Party), kit.scratch_floats(RANKS)
    kit.copy(later, party)
    items, cost = team_items(state), 0
    for _ in range(RANKS):
        if objective == ACE:
            break
        start, item = objective, card_of(state, cards, objective).item
        items |= 1 << item if item != NO_ITEM else 0
        objective = next_objective(state, cards, items, start == NINE)
        if has(tableau.placed, objective):
            card = card_of(state, cards, objective)
            later.price[objective] = toll(cards, card, party.items, True) + STEP
            find_routes(tableau, later, 1 << objective, to_go)
            if has(tableau.placed, start):
                cost += int(to_go[start])
            else:
                by_zero, by_one = later.price[ZERO] + to_go[ZERO], later.price[ONE] + to_go[ONE]
                cost += int(later.fare + min(by_zero, by_one))
    return cost


@rule
def describe_onward(
    tableau: Tableau, party: Party, routes: Routes, rank: int, life: int, out: Onward
) -> None:
    """`life` is the loss of Hearts that would stop the party once it is on the card."""
    cost = int(routes.to_goal[rank])
    out.to_goal = kit.unit(cost, 20)
    out.moves = kit.unit((routes.to_goal[rank] - cost) / STEP, 12)
    out.to_explore = kit.unit(int(routes.to_explore[rank]), 20)
    out.beyond = kit.unit(routes.beyond, 30)
    out.spare = kit.unit(life - min(cost, 20), 40)
    out.affordable = cost < life
    out.healthiest = kit.unit(routes.healthiest[rank], 20)
    out.richest = kit.unit(max(routes.richest[rank], -20), 40)
    out.gathering = kit.unit(routes.gathering[rank], 40)
    spot, cheapest = tableau.spots[rank], party.fare + party.price[ZERO]
    if has(tableau.placed, ONE):
        cheapest = min(cheapest, party.fare + party.price[ONE])
    if spot.right != NO_CARD:
        cheapest = min(cheapest, party.price[spot.right])
    if spot.below != NO_CARD:
        cheapest = min(cheapest, party.price[spot.below])
    if spot.above != NO_CARD and has(party.ladders, rank):
        cheapest = min(cheapest, party.price[spot.above])
    out.next_move = kit.unit(int(cheapest), 10)
