"""Ways across the cards in play, priced in Hearts. The script and the features both go by them."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Int8, Int16, Int32, Record, has, rule

from .exploration import free_spaces
from .resolution import meets_condition, toll
from .state import (
    ACE,
    NINE,
    NO_ITEM,
    ONE,
    RANKS,
    Cards,
    State,
    ally_of,
    card_of,
    items_at_hand,
    together,
)

# A step's price makes the shorter of two harmless routes the better, so no route goes in circles.
STEP = 1 / 64
DEADLY = 32.0
NO_WAY = 1024.0
# The chance of landing on a given card of a kingdom, roughly.
VISIT = 0.5


class Survey(Record):
    """The table as one hero finds it, or two who travel together."""

    items: Int32
    nine_cleared: bool
    party: Annotated[Int8, "heroes who pay each fare"]
    life: Annotated[Int16, "the loss of Hearts that would stop them"]
    room: Annotated[Int16, "the Hearts that they can still gain"]
    closed: Annotated[Int32, "cards whose condition they do not meet"]
    fare: float
    toll: Annotated[Array[Int8], RANKS]
    price: Annotated[Array[float], RANKS]


@rule
def take_survey(state: State, cards: Cards, seat: int, survey: Survey) -> None:
    hearts, ally = state.heroes[seat].hearts, ally_of(state, seat)
    survey.party = 1
    if together(state) and hearts + ally.hearts > 1:
        survey.party = 2
        hearts += ally.hearts
    # A pair moves on only with a Heart each.
    survey.life = hearts + 1 - survey.party
    survey.room = survey.party * cards.max_hearts - hearts
    survey.items = items_at_hand(state, seat)
    survey.nine_cleared = state.nine_cleared
    price_cards(state, cards, survey, True)


@rule
def price_cards(state: State, cards: Cards, survey: Survey, wary: bool) -> None:
    """Price landing on each card. The wary add DEADLY to a loss that would stop them."""
    limit = survey.life if wary else 127
    survey.fare = survey.party + (DEADLY if survey.party >= limit else 0.0)
    survey.closed = 0
    for rank in range(RANKS):
        card = card_of(state, cards, rank)
        passes = meets_condition(card, rank, survey.items, survey.nine_cleared)
        loss = toll(cards, card, survey.items, passes)
        survey.toll[rank] = loss
        survey.price[rank] = loss + STEP + (DEADLY if loss >= limit else 0.0)
        if not passes:
            survey.closed |= 1 << rank
            if card.backtrack:
                survey.price[rank] = NO_WAY


@rule
def next_objective(state: State, cards: Cards, items: int, nine_cleared: bool) -> int:
    """The Ace, else the 9, else the card that gives what the 9 needs, and so on."""
    if nine_cleared:
        return ACE
    rank = NINE
    while not meets_condition(card_of(state, cards, rank), rank, items, False):
        source = cards.source[state.kingdom][card_of(state, cards, rank).needs]
        if source == NO_CARD:
            break
        rank = source
    return rank


@rule
def team_objective(state: State, cards: Cards) -> int:
    items = state.heroes[0].items | state.heroes[1].items
    return next_objective(state, cards, items, state.nine_cleared)


@rule
def frontier(state: State) -> int:
    """The cards that a hero could explore from."""
    tableau, ranks = state.tableau, 0
    if state.deck.size > 0:
        for index in range(tableau.count):
            if free_spaces(tableau, tableau.order[index]) > 0:
                ranks |= 1 << tableau.order[index]
    return ranks


@rule
def goals_for(state: State, objective: int) -> int:
    """The objective if it is in play, and otherwise wherever one can look for it."""
    return 1 << objective if has(state.tableau.placed, objective) else frontier(state)


@rule
def find_routes(
    state: State, cards: Cards, survey: Survey, goals: int, to_go: Array[float]
) -> None:
    """For each card in play, the price of the cheapest way on from it to one of the goals."""
    tableau, price = state.tableau, survey.price
    for rank in range(RANKS):
        to_go[rank] = 0.0 if has(goals, rank) else NO_WAY
    by_leaving, by_tunnel, improved = NO_WAY, NO_WAY, True
    while improved:
        improved = False
        for index in range(tableau.count):
            rank = tableau.order[index]
            spot, card = tableau.spots[rank], card_of(state, cards, rank)
            best = min(to_go[rank], by_tunnel if card.tunnel else NO_WAY, by_leaving)
            if spot.right != NO_CARD:
                best = min(best, price[spot.right] + to_go[spot.right])
            if spot.below != NO_CARD:
                best = min(best, price[spot.below] + to_go[spot.below])
            if card.ladder and spot.above != NO_CARD:
                best = min(best, price[spot.above] + to_go[spot.above])
            if best < to_go[rank]:
                to_go[rank] = best
                improved = True
            jump = survey.fare + price[rank] + best
            if jump < by_tunnel:
                by_tunnel = jump
                improved = True
            if rank <= ONE and jump < by_leaving:
                by_leaving = jump
                improved = True


@rule
def within_reach(state: State, survey: Survey, rank: int) -> bool:
    """Whether landing on a card would yield its rewards."""
    return not has(state.rewards_taken | survey.closed, rank) and survey.toll[rank] < survey.life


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
def loot(state: State, cards: Cards, survey: Survey, rank: int) -> float:
    """A card's rewards in Hearts, with its item at what the cards to come make it worth."""
    if not within_reach(state, survey, rank):
        return 0.0
    card = card_of(state, cards, rank)
    hearts = min(card.hearts, survey.room + survey.toll[rank])
    return hearts + 1.25 * card.xp + item_savings(state, cards, survey.items, card.item)


@rule
def find_rich_routes(
    state: State,
    cards: Cards,
    survey: Survey,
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
        spot, best, gain = tableau.spots[rank], -to_go[rank], loot(state, cards, survey, rank)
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
                climb = loot(state, cards, survey, spot.above) - survey.price[spot.above]
                best = max(best, climb + onward)
        net[rank] = best
        landing[rank] = best + gain - survey.price[rank]
