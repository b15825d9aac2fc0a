"""A short description of the position, for the trained network."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, has, rule

from ..observations.objectives import next_objective
from ..rules.actions import UNDECIDED
from ..rules.exploration import free_spaces
from ..rules.state import (
    ACE,
    KINGDOMS,
    MAX_HEARTS,
    NINE,
    ONE,
    RANKS,
    XP_BOXES,
    Cards,
    State,
    ally_of,
)
from ..rules.steps import DECISIONS
from .potential import WEIGHTS, Terms, chance_to_win, chapter_margin, count_terms, later_margin

# The kinds of objective: an item, the 9 and the Ace.
_OBJECTIVES = 3


class Summary(Record):
    decision: Annotated[Array[float], DECISIONS]
    kingdom: Annotated[Array[float], KINGDOMS]
    later_kingdoms: float
    retries: float
    pair: float
    chance: float
    chapter_margin: float
    later_margin: float
    outlook: Annotated[Terms, "scaled down to between -1 and 1"]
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
    terms = out.outlook
    count_terms(state, cards, terms)
    out.chance = 2 * chance_to_win(state, terms, WEIGHTS) - 1
    out.chapter_margin = kit.unit(chapter_margin(terms, WEIGHTS), 24)
    out.later_margin = kit.unit(later_margin(state, terms, WEIGHTS), 32)
    for hearts in range(len(out.low_life)):
        out.low_life[hearts] = terms.life <= hearts + 1
    scale_down(terms)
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
def scale_down(terms: Terms) -> None:
    terms.life = kit.unit(terms.life, 24)
    terms.route = kit.unit(terms.route, 16)
    terms.surplus = kit.unit(terms.surplus, 16)
    terms.table_loot = kit.unit(terms.table_loot, 24)
    terms.deck_toll = kit.unit(terms.deck_toll, 48)
    terms.deck_loot = kit.unit(terms.deck_loot, 48)
    terms.hidden_toll = kit.unit(terms.hidden_toll, 12)
    terms.way_back = kit.unit(terms.way_back, 16)
    terms.later_toll = kit.unit(terms.later_toll, 144)
    terms.later_loot = kit.unit(terms.later_loot, 48)
    terms.retry_life = kit.unit(terms.retry_life, 24)
    terms.retry_toll = kit.unit(terms.retry_toll, 48)
    terms.retry_loot = kit.unit(terms.retry_loot, 48)
    terms.fares = kit.unit(terms.fares, 6)
