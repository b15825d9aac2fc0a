"""How the adventure stands, in Hearts: the potential, and the summary that networks read."""

import math
from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule

from .actions import DECISIONS, UNDECIDED
from .exploration import free_spaces
from .resolution import meets_condition, toll
from .routes import (
    Survey,
    find_rich_routes,
    find_routes,
    goals_for,
    loot,
    next_objective,
    price_cards,
    take_survey,
)
from .state import (
    ACE,
    KINGDOMS,
    MAX_HEARTS,
    NINE,
    NO_ITEM,
    ONE,
    RANKS,
    XP_BOXES,
    ZERO,
    Cards,
    State,
    ally_of,
    card_of,
    has,
    together,
)

# A route that costs this much might as well be closed.
_HOPELESS = 16.0
# The kinds of objective: an item, the 9 and the Ace.
_OBJECTIVES = 3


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
def look_out(state: State, cards: Cards, out: Outlook) -> None:
    """The same for both seats: it follows the hero with more Hearts."""
    core, survey = state.core, kit.scratch(Survey)
    seat = int(state.heroes[1].hearts > state.heroes[0].hearts)
    hero, ally = state.heroes[seat], ally_of(state, seat)
    take_survey(state, cards, seat, survey)
    survey.items |= ally.items
    survey.party = core.players
    price_cards(state, cards, survey, False)
    out.life = hero.hearts + ally.hearts + 1 - core.players
    out.retry_life = 1 - core.players
    for player in range(core.players):
        out.retry_life += cards.starting_hearts[core.roles[player]]
    out.apart = core.players > 1 and not together(state)
    out.fallen = core.players > 1 and ally.hearts == 0
    add_this_kingdom(state, cards, survey, out)
    add_later_kingdoms(state, cards, survey.items, out)
    add_objectives(state, cards, survey, hero.card, out)


@rule
def add_this_kingdom(state: State, cards: Cards, survey: Survey, out: Outlook) -> None:
    for rank in range(ONE, ACE):
        if rank != NINE:
            gain, loss = loot(state, cards, survey, rank), survey.toll[rank]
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
def add_objectives(state: State, cards: Cards, survey: Survey, here: int, out: Outlook) -> None:
    """Walk through the objectives in turn, as far as they are in play. It spoils the survey."""
    to_go, net = kit.scratch_floats(RANKS), kit.scratch_floats(RANKS)
    walking = True
    for leg in range(RANKS):
        objective = next_objective(state, cards, survey.items, survey.nine_cleared)
        in_play = has(state.tableau.placed, objective)
        if walking or in_play:
            find_routes(state, cards, survey, goals_for(state, objective), to_go)
        if leg == 0:
            find_rich_routes(state, cards, survey, here, objective, to_go, net)
            out.surplus = min(net[here] + to_go[here], _HOPELESS)
        if walking:
            out.route = min(out.route + to_go[here], _HOPELESS)
        elif in_play:
            start = min(to_go[ZERO], to_go[ONE] + survey.price[ONE])
            out.way_back = min(out.way_back + survey.fare + start, _HOPELESS)
        if not in_play:
            out.hidden_toll += survey.toll[objective]
            out.fares += survey.party if objective != ACE else 0
        if objective == ACE:
            return
        walking, here = walking and in_play, objective
        item = card_of(state, cards, objective).item
        survey.items |= 1 << item if item != NO_ITEM else 0
        survey.nine_cleared = objective == NINE
        price_cards(state, cards, survey, False)


@rule
def logistic(margin: float) -> float:
    return 1 / (1 + math.exp(-max(-30.0, margin)))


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
    return logistic(margin / (0.3 + 2.9 * math.sqrt(kingdoms_unseen)))


@rule
def chance_to_win(state: State, outlook: Outlook) -> float:
    """To win, last through this chapter and through them all, now or on a retry."""
    later, unseen = state.kingdoms - 1 - state.kingdom, state.deck.size / RANKS
    now, ahead = chapter_margin(outlook), later_margin(state, outlook)
    survives = logistic((now + 5.13 * unseen) / (0.53 + 0.45 * unseen))
    fails = 1 - survives * chance_to_last(now + ahead, unseen + later)
    afresh = outlook.retry_life + 0.64 * outlook.retry_loot - 0.21 * outlook.retry_toll - 11.78
    for _ in range(state.retries):
        fails *= 1 - logistic(afresh / 4.77) * chance_to_last(afresh + ahead, 1.0 + later)
    return 1 - fails


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    outlook = kit.scratch(Outlook)
    look_out(state, cards, outlook)
    return chance_to_win(state, outlook)


class Summary(Record):
    decision: Annotated[Array[float], DECISIONS]
    kingdom: Annotated[Array[float], KINGDOMS]
    later_kingdoms: float
    retries: float
    pair: float
    chance: float
    chapter_margin: float
    later_margin: float
    outlook: Annotated[Outlook, "scaled down to between -1 and 1"]
    hearts: float
    ally_hearts: float
    low_life: Annotated[Array[float], 3]
    room: float
    xp: float
    armour: float
    items: float
    ally_has_moved: float
    deck: float
    ace_is_next: float
    objective: Annotated[Array[float], _OBJECTIVES]
    objective_in_play: float
    objective_on_top: float
    nine_in_play: float
    one_in_play: float
    ace_in_play: float
    free_spaces: float
    steps: float


@rule
def summarise(state: State, cards: Cards, seat: int, out: Summary) -> None:
    core, hero, ally = state.core, state.heroes[seat], ally_of(state, seat)
    if not core.done:
        out.decision[kit.current(core).step] = 1
    out.kingdom[state.kingdom] = 1
    out.later_kingdoms = (state.kingdoms - 1 - state.kingdom) / (KINGDOMS - 1)
    out.retries = state.retries / 2
    out.pair = core.players - 1
    outlook = out.outlook
    look_out(state, cards, outlook)
    out.chance = 2 * chance_to_win(state, outlook) - 1
    out.chapter_margin = kit.unit(chapter_margin(outlook), 24)
    out.later_margin = kit.unit(later_margin(state, outlook), 32)
    for hearts in range(len(out.low_life)):
        out.low_life[hearts] = outlook.life <= hearts + 1
    scale_down(outlook)
    out.hearts = kit.unit(hero.hearts, MAX_HEARTS)
    out.ally_hearts = kit.unit(ally.hearts, MAX_HEARTS)
    out.room = kit.unit(cards.max_hearts - hero.hearts, 4)
    out.xp = max(hero.xp, ally.xp) / XP_BOXES
    out.armour = kit.unit(kit.bit_count((hero.items | ally.items) & cards.armour), 2)
    out.items = kit.unit(kit.bit_count(hero.items | ally.items), 16)
    out.ally_has_moved = ally.move != UNDECIDED
    out.free_spaces = free_spaces(state.tableau, hero.card) / 2
    out.steps = min(core.steps / core.max_steps, 1.0)
    summarise_objectives(state, cards, out)


@rule
def summarise_objectives(state: State, cards: Cards, out: Summary) -> None:
    deck, placed = state.deck, state.tableau.placed
    items = state.heroes[0].items | state.heroes[1].items
    objective = next_objective(state, cards, items, state.nine_cleared)
    out.deck = deck.size / RANKS
    out.ace_is_next = deck.size <= 2 and not has(placed, ACE)
    out.objective[int(objective == NINE) + 2 * int(objective == ACE)] = 1
    out.objective_in_play = has(placed, objective)
    if deck.size > 0 and kit.top_of(deck).known == kit.EVERYONE:
        out.objective_on_top = kit.top_of(deck).card == objective
    out.nine_in_play = has(placed, NINE)
    out.one_in_play = has(placed, ONE)
    out.ace_in_play = has(placed, ACE)


@rule
def scale_down(outlook: Outlook) -> None:
    outlook.life = kit.unit(outlook.life, 24)
    outlook.route = kit.unit(outlook.route, 16)
    outlook.surplus = kit.unit(outlook.surplus, 16)
    outlook.table_loot = kit.unit(outlook.table_loot, 24)
    outlook.deck_toll = kit.unit(outlook.deck_toll, 48)
    outlook.deck_loot = kit.unit(outlook.deck_loot, 48)
    outlook.hidden_toll = kit.unit(outlook.hidden_toll, 12)
    outlook.way_back = kit.unit(outlook.way_back, 16)
    outlook.later_toll = kit.unit(outlook.later_toll, 144)
    outlook.later_loot = kit.unit(outlook.later_loot, 48)
    outlook.retry_life = kit.unit(outlook.retry_life, 24)
    outlook.retry_toll = kit.unit(outlook.retry_toll, 48)
    outlook.retry_loot = kit.unit(outlook.retry_loot, 48)
    outlook.fares = kit.unit(outlook.fares, 6)
