"""What rewards are worth in Hearts, by hand-set weights, and the routes that gather the most."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, has, rule

from ..observations.routes import NO_WAY, Party, yields_rewards
from ..rules.state import NO_ITEM, RANKS, Cards, State, card_of

# The chance of landing on a given card of a kingdom, roughly.
VISIT = 0.5
DEADLY = 32.0


@rule
def avoid_defeat(party: Party) -> None:
    """Add DEADLY to the price of every loss that would stop the party."""
    if party.heroes >= party.life:
        party.fare += DEADLY
    for rank in range(RANKS):
        if party.toll[rank] >= party.life and party.price[rank] < NO_WAY:
            party.price[rank] += DEADLY


@rule
def item_savings(state: State, cards: Cards, items: int, item: int) -> float:
    """The Hearts that one more item is likely to save or win in the rest of the adventure."""
    if item == NO_ITEM or has(items, item):
        return 0.0
    at_stake = cards.at_stake[state.kingdom][item] * (state.deck.size + 4) / (RANKS + 3)
    for kingdom in range(state.kingdom + 1, state.kingdoms):
        at_stake += cards.at_stake[kingdom][item]
    return at_stake * VISIT


@rule
def loot(state: State, cards: Cards, party: Party, rank: int) -> float:
    """A card's rewards in Hearts, with its item at what the cards to come make it worth."""
    if not yields_rewards(state, party, rank):
        return 0.0
    card = card_of(state, cards, rank)
    hearts = min(card.hearts, party.room + party.toll[rank])
    return hearts + 1.25 * card.xp + item_savings(state, cards, party.items, card.item)


@rule
def find_rich_routes(
    state: State,
    cards: Cards,
    party: Party,
    here: int,
    objective: int,
    to_go: Array[float],
    net: Array[float],
) -> None:
    """For each card in play, the most that a way on to the goals nets: its loot less its price.

    The way gathers loot rightwards, downwards and by Ladder, and then takes the cheapest route.
    """
    tableau = state.tableau
    landing = kit.scratch_floats(RANKS)
    for index in range(tableau.count):
        rank = tableau.order[index]
        spot, best, gain = tableau.spots[rank], -to_go[rank], loot(state, cards, party, rank)
        if rank != objective:
            if spot.right != NO_CARD:
                best = max(best, landing[spot.right])
            if spot.below != NO_CARD:
                best = max(best, landing[spot.below])
            # Down a Ladder and straight back up is a way only if there is loot at its foot.
            useful = spot.above != NO_CARD and (spot.above != here or gain > 0)
            if useful and card_of(state, cards, rank).ladder:
                # Coming straight back down would count this card's loot twice.
                beyond, onward = tableau.spots[spot.above].right, -to_go[spot.above]
                if beyond != NO_CARD and spot.above != objective:
                    onward = max(onward, landing[beyond])
                climb = loot(state, cards, party, spot.above) - party.price[spot.above]
                best = max(best, climb + onward)
        net[rank] = best
        landing[rank] = best + gain - party.price[rank]
