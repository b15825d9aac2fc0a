"""How the adventure stands, in Hearts, and the chance to win it."""

import math
from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Record, has, rule

from ..observations.objectives import goals_for, next_objective
from ..observations.routes import Party, fill_party, find_routes, price_cards
from ..rules.resolution import meets_condition, toll
from ..rules.state import (
    ACE,
    NINE,
    NO_ITEM,
    ONE,
    RANKS,
    ZERO,
    Cards,
    State,
    ally_of,
    card_of,
    together,
)
from .judgement import find_rich_routes, loot

# A route that costs this much might as well be closed.
_HOPELESS = 16.0


class Outlook(Record):
    """Everything is in Hearts, apart from the last three."""

    life: float
    route: Annotated[float, "through the objectives in play, then to where one can explore"]
    surplus: Annotated[float, "what the richest first leg nets over the cheapest"]
    table_loot: Annotated[float, "loot less tolls of the cards in play that are worth a visit"]
    deck_toll: float
    deck_loot: float
    hidden_toll: Annotated[float, "of the objectives still in the deck, which cannot be avoided"]
    way_back: Annotated[float, "from leaving play to an objective that came up too early"]
    later_toll: float
    later_loot: float
    retry_life: float
    retry_toll: float
    retry_loot: float
    fares: Annotated[float, "objectives in the deck, the Ace apart, times the heroes who may pay"]
    apart: Annotated[float, "the heroes stand on different cards"]
    fallen: Annotated[float, "one hero has no Hearts"]


@rule
def fill_outlook(state: State, cards: Cards, out: Outlook) -> None:
    """The same for both seats: it follows the hero with more Hearts."""
    core, party = state.core, kit.scratch(Party)
    seat = int(state.heroes[1].hearts > state.heroes[0].hearts)
    hero, ally = state.heroes[seat], ally_of(state, seat)
    fill_party(state, cards, seat, party)
    party.items |= ally.items
    party.heroes = core.players
    price_cards(state, cards, party)
    out.life = hero.hearts + ally.hearts + 1 - core.players
    out.retry_life = 1 - core.players
    for player in range(core.players):
        out.retry_life += state.heroes[player].retry_hearts
    out.apart = core.players > 1 and not together(state)
    out.fallen = core.players > 1 and ally.hearts == 0
    add_this_kingdom(state, cards, party, out)
    add_later_kingdoms(state, cards, party.items, out)
    add_objectives(state, cards, party, hero.card, out)


@rule
def add_this_kingdom(state: State, cards: Cards, party: Party, out: Outlook) -> None:
    for rank in range(ONE, ACE):
        if rank != NINE:
            gain, loss = loot(state, cards, party, rank), party.toll[rank]
            out.retry_toll += loss
            out.retry_loot += gain
            if has(state.tableau.placed, rank):
                out.table_loot += max(0.0, gain - loss)
            else:
                out.deck_toll += loss
                out.deck_loot += gain


@rule
def add_later_kingdoms(state: State, cards: Cards, items: int, out: Outlook) -> None:
    losses, gains = 0, 0
    for kingdom in range(state.kingdom + 1, state.kingdoms):
        for rank in range(ONE, RANKS):
            card = cards.kingdoms[kingdom][rank]
            passes = meets_condition(card, rank, items, True)
            loss = toll(cards, card, items, passes)
            # About half the cards are visited, but the objectives always are.
            losses += 2 * loss if rank in (NINE, ACE) else loss
            if passes:
                gains += card.hearts + card.xp
    out.later_toll = losses
    out.later_loot = gains


@rule
def add_objectives(state: State, cards: Cards, party: Party, here: int, out: Outlook) -> None:
    """Walk through the objectives in turn, as far as they are in play. It changes `party`."""
    to_go, net = kit.scratch_floats(RANKS), kit.scratch_floats(RANKS)
    walking = True
    for leg in range(RANKS):
        objective = next_objective(state, cards, party.items, party.nine_cleared)
        in_play = has(state.tableau.placed, objective)
        if walking or in_play:
            find_routes(state.tableau, party, goals_for(state.tableau, objective), to_go)
        if leg == 0:
            find_rich_routes(state, cards, party, here, objective, to_go, net)
            out.surplus = min(net[here] + to_go[here], _HOPELESS)
        if walking:
            out.route = min(out.route + to_go[here], _HOPELESS)
        elif in_play:
            start = min(to_go[ZERO], to_go[ONE] + party.price[ONE])
            out.way_back = min(out.way_back + party.fare + start, _HOPELESS)
        if not in_play:
            out.hidden_toll += party.toll[objective]
            out.fares += party.heroes if objective != ACE else 0
        if objective == ACE:
            return
        walking, here = walking and in_play, objective
        item = card_of(state, cards, objective).item
        party.items |= 1 << item if item != NO_ITEM else 0
        party.nine_cleared = objective == NINE
        price_cards(state, cards, party)


# The weights below were fitted, by least squares, to the outcomes of scripted games with the
# bundled cards. Those for a hero who is apart or fallen are set by hand, as the script seldom is.
@rule
def chapter_margin(outlook: Outlook) -> float:
    """The Hearts that the team can expect to have left at the Ace."""
    in_play = 0.53 * outlook.surplus + 0.12 * outlook.table_loot - 1.15 * outlook.route
    in_deck = 0.64 * outlook.deck_loot - 0.21 * outlook.deck_toll - 1.23 * outlook.hidden_toll
    detours = 0.83 * outlook.way_back + 0.44 * outlook.fares + 2 * outlook.apart + outlook.fallen
    return outlook.life + in_play + in_deck - detours + 1.44


@rule
def later_margin(state: State, outlook: Outlook) -> float:
    """The Hearts that the kingdoms to come are expected to add; mostly negative."""
    later = state.kingdoms - 1 - state.kingdom
    return 0.83 * outlook.later_loot - 0.59 * outlook.later_toll + 10.6 * later


@rule
def chance_to_last(margin: float, kingdoms_unseen: float) -> float:
    return kit.logistic(margin / (0.3 + 2.9 * math.sqrt(kingdoms_unseen)))


@rule
def chance_to_win(state: State, outlook: Outlook) -> float:
    """To win, last through this chapter and through them all, now or on a retry."""
    later, unseen = state.kingdoms - 1 - state.kingdom, state.deck.size / RANKS
    now, ahead = chapter_margin(outlook), later_margin(state, outlook)
    survives = kit.logistic((now + 5.13 * unseen) / (0.53 + 0.45 * unseen))
    fails = 1 - survives * chance_to_last(now + ahead, unseen + later)
    afresh = outlook.retry_life + 0.64 * outlook.retry_loot - 0.21 * outlook.retry_toll - 11.78
    for _ in range(state.retries):
        fails *= 1 - kit.logistic(afresh / 4.77) * chance_to_last(afresh + ahead, 1.0 + later)
    return 1 - fails


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    outlook = kit.scratch(Outlook)
    fill_outlook(state, cards, outlook)
    return chance_to_win(state, outlook)
