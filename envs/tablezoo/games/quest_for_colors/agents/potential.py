"""How the adventure stands, in Hearts, and the chance to win it."""

import math
from pathlib import Path
from typing import Annotated, NamedTuple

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


class Terms(Record):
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


class Weights(NamedTuple):
    """Fitted by least squares to scripted games. Those named after a term give Hearts."""

    constant: float
    surplus: float
    table_loot: float
    route: float
    deck_loot: float  # and for `retry_loot`
    deck_toll: float  # and for `retry_toll`
    hidden_toll: float
    way_back: float
    fares: float
    later_loot: float
    later_toll: float
    later_kingdom: float  # for each kingdom to come
    retry_constant: float
    chapter_unseen: float  # for a whole deck still to explore, in the chance to last this chapter
    spread: float  # a spread is the margin that is worth one unit of log odds
    spread_unseen: float
    chapter_spread: float
    chapter_spread_unseen: float
    retry_spread: float


WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WEIGHTS = kit.read_weights(Weights, WEIGHTS_FILE)


@rule
def count_terms(state: State, cards: Cards, out: Terms) -> None:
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
def add_this_kingdom(state: State, cards: Cards, party: Party, out: Terms) -> None:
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
def add_later_kingdoms(state: State, cards: Cards, items: int, out: Terms) -> None:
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
def add_objectives(state: State, cards: Cards, party: Party, here: int, out: Terms) -> None:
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


@rule
def chapter_margin(terms: Terms, weights: Weights) -> float:
    """The Hearts that the team can expect to have left at the Ace."""
    in_play = (
        weights.surplus * terms.surplus
        + weights.table_loot * terms.table_loot
        + weights.route * terms.route
    )
    in_deck = (
        weights.deck_loot * terms.deck_loot
        + weights.deck_toll * terms.deck_toll
        + weights.hidden_toll * terms.hidden_toll
    )
    detours = weights.way_back * terms.way_back + weights.fares * terms.fares
    # These two are set by hand, as the script's heroes are seldom apart or fallen.
    detours = detours - 2 * terms.apart - terms.fallen
    return terms.life + in_play + in_deck + detours + weights.constant


@rule
def later_margin(state: State, terms: Terms, weights: Weights) -> float:
    """The Hearts that the kingdoms to come are expected to add; mostly negative."""
    later = state.kingdoms - 1 - state.kingdom
    cards = weights.later_loot * terms.later_loot + weights.later_toll * terms.later_toll
    return cards + weights.later_kingdom * later


@rule
def chance_to_last(margin: float, kingdoms_unseen: float, weights: Weights) -> float:
    spread = weights.spread + weights.spread_unseen * math.sqrt(kingdoms_unseen)
    return kit.logistic(margin / spread)


@rule
def chance_to_win(state: State, terms: Terms, weights: Weights) -> float:
    """To win, last through this chapter and through them all, now or on a retry."""
    later, unseen = state.kingdoms - 1 - state.kingdom, state.deck.size / RANKS
    now, ahead = chapter_margin(terms, weights), later_margin(state, terms, weights)
    spread = weights.chapter_spread + weights.chapter_spread_unseen * unseen
    survives = kit.logistic((now + weights.chapter_unseen * unseen) / spread)
    fails = 1 - survives * chance_to_last(now + ahead, unseen + later, weights)
    afresh = (
        terms.retry_life
        + weights.deck_loot * terms.retry_loot
        + weights.deck_toll * terms.retry_toll
        + weights.retry_constant
    )
    for _ in range(state.retries):
        lasts = chance_to_last(afresh + ahead, 1.0 + later, weights)
        fails *= 1 - kit.logistic(afresh / weights.retry_spread) * lasts
    return 1 - fails


@rule
def estimate(state: State, cards: Cards, seat: int, weights: Weights) -> float:
    terms = kit.scratch(Terms)
    count_terms(state, cards, terms)
    return chance_to_win(state, terms, weights)


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    return estimate(state, cards, seat, WEIGHTS)
