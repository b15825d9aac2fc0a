"""The position as facts, and the declaration of the observations that are made of them."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Record, has, rule

from ..rules.actions import UNDECIDED
from ..rules.exploration import free_spaces
from ..rules.resolution import toll
from ..rules.state import (
    ACE,
    BONUSES,
    HEROES,
    ITEMS,
    KINGDOMS,
    MAX_HEARTS,
    NINE,
    NO_ITEM,
    ONE,
    RANKS,
    XP_BOXES,
    Cards,
    State,
    ally_of,
    card_of,
    together,
)
from ..rules.steps import DECISIONS, Step
from . import entities
from .onward import Onward, Routes, describe_onward, map_routes
from .progress import REPEATS_FOR_HALF
from .rewards import Rewards, find_rewards
from .routes import Party, fill_party
from .rows import ActionFacts, DrawnCard, describe_actions, describe_drawn

# A move offers the most: right, down, climb and wait, leaving play for the 0 or the 1, a Tunnel to
# each other card, each item as a gift, and all but one Heart. An XP box offers 32 at most.
MAX_ACTIONS = 4 + 2 + (RANKS - 1) + ITEMS + (MAX_HEARTS - 1)


class CardTotals(Record):
    count: Annotated[float, "how many there are, out of 17"]
    tolls: Annotated[float, "the sum of their tolls, out of 60"]
    harmless: Annotated[float, "those that give at least what they take, out of 17"]
    deadly: Annotated[float, "those that would stop the hero now, out of 17"]
    healing: Annotated[float, "Hearts netted by those that give more than they take, out of 30"]
    saves: Annotated[float, "Hearts that their items can save, out of 80"]
    ladders: Annotated[float, "their Ladders, out of 17"]
    tunnels: Annotated[float, "their Tunnels, out of 17"]


class Position(Record):
    decision: Annotated[
        Array[float], DECISIONS, "explore, place, move, split damage, claim rewards, choose a bonus"
    ]
    my_decision: Annotated[float, "this seat decides"]
    damage: Annotated[float, "the damage to split, out of 10"]
    kingdom: Annotated[Array[float], KINGDOMS, "Hearts, Clovers, Diamonds or Spades"]
    later_kingdoms: Annotated[float, "kingdoms after this one, out of 3"]
    retries: Annotated[float, "out of 2"]
    retry_hearts: Annotated[float, "the team's Hearts after a retry, or 0 with none left, of 40"]
    repeats_cost_hearts: Annotated[float, "a turn that repeats a position costs Hearts"]
    repeats: Annotated[float, "such turns so far, as n / (n + 24)"]
    hearts: Annotated[float, "this hero's Hearts, out of 20"]
    life: Annotated[float, "the loss that would stop this hero, or a pair together, out of 40"]
    frailty: Annotated[float, "1 divided by that number, or 1 at 0"]
    room: Annotated[float, "Hearts that they can still gain, out of 40"]
    xp: Annotated[float, "boxes checked, out of 16"]
    next_box: Annotated[float, "the most Hearts that the next XP box gives, out of 9"]
    three_boxes: Annotated[float, "the same for the next three, out of 27"]
    bonus_saves: Annotated[float, "the most that an item from those three can save, out of 30"]
    armour: Annotated[float, "pieces of armour at hand, out of 9"]
    pair: Annotated[float, "there are two heroes"]
    together: Annotated[float, "they share a card"]
    ally_hearts: Annotated[float, "out of 20"]
    ally_xp: Annotated[float, "out of 16"]
    ally_fallen: Annotated[float, "the ally has no Hearts"]
    ally_has_chosen: Annotated[float, "the ally has chosen this turn's move"]
    ally_on_ace: Annotated[float, "the ally stands on the Ace"]
    ally_to_goal: Annotated[float, "Hearts from the ally's card to the goal, out of 20"]
    objective: Annotated[Array[float], 3, "the next objective: an item, the 9 or the Ace"]
    objectives_left: Annotated[float, "in this chapter, out of 8"]
    objective_in_play: Annotated[float, "the next objective is in play"]
    objective_closed: Annotated[float, "it needs an item that only the ally holds"]
    hidden_objectives: Annotated[float, "objectives still in the deck, out of 8"]
    hidden_tolls: Annotated[float, "their tolls once their conditions are met, out of 20"]
    margin: Annotated[float, "`life` less those tolls, `to_goal` and `beyond`, out of 40"]
    in_play: Annotated[Array[float], 3, "the 1, the 9 and the Ace are in play"]
    spaces: Annotated[float, "free spaces to explore into from here, out of 2"]
    onward: Annotated[Onward, "the ways on from this hero's card"]
    face_up: Annotated[float, "cards that are drawn, or face up on the deck, out of 2"]
    drawn: Annotated[Array[DrawnCard], 2, "those cards, the top one first"]
    deck: Annotated[CardTotals, "the cards not yet placed"]
    table: Annotated[CardTotals, "the cards in play, but for the 0"]
    next_objective_tolls: Annotated[float, "tolls of the next kingdom's objectives, out of 20"]
    next_tolls: Annotated[float, "tolls of its other cards with today's items, out of 60"]
    next_healing: Annotated[float, "Hearts netted by its healing cards, out of 30"]
    later_objective_tolls: Annotated[float, "the same for all kingdoms to come, out of 60"]
    later_tolls: Annotated[float, "out of 180"]
    later_healing: Annotated[float, "out of 90"]
    later_xp: Annotated[float, "XP on their open cards, out of 32"]
    last_tolls: Annotated[float, "tolls of the last kingdom if it is still to come, out of 80"]


@rule
def observe_facts(
    state: State, cards: Cards, seat: int, position: Position, rows: Array[ActionFacts], count: int
) -> None:
    party, rewards, routes = kit.scratch(Party), kit.scratch(Rewards), kit.scratch(Routes)
    fill_party(state, cards, seat, party)
    find_rewards(state, cards, seat, party, rewards)
    map_routes(state, cards, state.tableau, party, rewards, routes)
    describe_adventure(state, seat, rewards, position)
    describe_heroes(state, cards, seat, party, rewards, routes, position)
    describe_objectives(state, cards, seat, party, rewards, routes, position)
    describe_cards(state, seat, party, rewards, position)
    if count > 0:
        describe_actions(state, cards, party, rewards, routes, rows)


@rule
def describe_adventure(state: State, seat: int, rewards: Rewards, out: Position) -> None:
    if not state.core.done:
        ask = kit.current(state.core)
        out.decision[ask.step] = 1
        out.my_decision = ask.seat == seat
        out.damage = ask.amount * 0.1
    out.kingdom[state.kingdom] = 1
    out.later_kingdoms = (state.kingdoms - 1 - state.kingdom) * (1 / (KINGDOMS - 1))
    out.retries = state.retries / 2
    if state.retries > 0:
        restored = state.heroes[0].retry_hearts + state.heroes[1].retry_hearts
        out.retry_hearts = kit.unit(restored, HEROES * MAX_HEARTS)
    out.repeats_cost_hearts = state.repeats_cost_hearts
    out.repeats = state.repeats / (state.repeats + REPEATS_FOR_HALF)
    objective_tolls, tolls, healing, xp = 0, 0, 0, 0
    for kingdom in range(state.kingdom + 1, state.kingdoms):
        totals = rewards.later[kingdom]
        objective_tolls += totals.objective_tolls
        tolls += totals.other_tolls
        healing += totals.healing
        xp += totals.xp
        if kingdom == state.kingdom + 1:
            out.next_objective_tolls = kit.unit(objective_tolls, 20)
            out.next_tolls = kit.unit(tolls, 60)
            out.next_healing = kit.unit(healing, 30)
        out.last_tolls = kit.unit(totals.objective_tolls + totals.other_tolls, 80)
    out.later_objective_tolls = kit.unit(objective_tolls, 60)
    out.later_tolls = kit.unit(tolls, 180)
    out.later_healing = kit.unit(healing, 90)
    out.later_xp = kit.unit(xp, 32)


@rule
def describe_heroes(
    state: State,
    cards: Cards,
    seat: int,
    party: Party,
    rewards: Rewards,
    routes: Routes,
    out: Position,
) -> None:
    hero, ally = state.heroes[seat], ally_of(state, seat)
    out.hearts = kit.unit(hero.hearts, MAX_HEARTS)
    out.life = kit.unit(party.life, HEROES * MAX_HEARTS)
    out.frailty = 1 / max(party.life, 1)
    out.room = kit.unit(party.room, HEROES * MAX_HEARTS)
    out.xp = hero.xp / XP_BOXES
    out.next_box = kit.unit(rewards.boxes[1], 9)
    out.three_boxes = kit.unit(rewards.boxes[3], 27)
    saves = 0
    for index in range(BONUSES):
        bonus = cards.bonuses[index]
        if bonus.box == 0:
            break
        if hero.xp < bonus.box <= hero.xp + 3 and bonus.item != NO_ITEM:
            saves = max(saves, rewards.saves_now[bonus.item] + rewards.saves_later[bonus.item])
    out.bonus_saves = kit.unit(saves, 30)
    out.armour = kit.unit(kit.bit_count(party.items & cards.armour), 9)
    if state.core.players == HEROES:
        out.pair = 1
        out.together = together(state)
        out.ally_hearts = kit.unit(ally.hearts, MAX_HEARTS)
        out.ally_xp = ally.xp / XP_BOXES
        out.ally_fallen = ally.hearts == 0
        out.ally_has_chosen = ally.move != UNDECIDED
        out.ally_on_ace = ally.card == ACE
        out.ally_to_goal = kit.unit(int(routes.to_goal[ally.card]), 20)


@rule
def describe_objectives(
    state: State,
    cards: Cards,
    seat: int,
    party: Party,
    rewards: Rewards,
    routes: Routes,
    out: Position,
) -> None:
    tableau, objective, here = state.tableau, rewards.objective, state.heroes[seat].card
    out.objective[int(objective == NINE) + 2 * int(objective == ACE)] = 1
    out.objectives_left = kit.unit(kit.bit_count(rewards.objectives), 8)
    out.objective_in_play = has(tableau.placed, objective)
    out.objective_closed = has(party.closed, objective)
    hidden, tolls = rewards.objectives & ~tableau.placed, 0
    out.hidden_objectives = kit.unit(kit.bit_count(hidden), 8)
    while hidden:
        tolls += toll(cards, card_of(state, cards, kit.lowest_bit(hidden)), party.items, True)
        hidden &= hidden - 1
    out.hidden_tolls = kit.unit(tolls, 20)
    route = min(int(routes.to_goal[here]) + routes.beyond, 30)
    out.margin = kit.unit(party.life - tolls - route, 40)
    out.in_play[0] = has(tableau.placed, ONE)
    out.in_play[1] = has(tableau.placed, NINE)
    out.in_play[2] = has(tableau.placed, ACE)
    out.spaces = free_spaces(tableau, here) / 2 if state.deck.size > 0 else 0.0
    describe_onward(tableau, party, routes, here, party.life, out.onward)


@rule
def describe_cards(state: State, seat: int, party: Party, rewards: Rewards, out: Position) -> None:
    deck, placed, ask = state.deck, state.tableau.placed, kit.current(state.core)
    add_up(party, rewards, (1 << RANKS) - 1 & ~placed, out.deck)
    add_up(party, rewards, placed & ~1, out.table)
    if deck.size > 0 and kit.knows(kit.top_of(deck), seat):
        out.face_up = 0.5
        describe_drawn(party, rewards, kit.top_of(deck).card, out.drawn[0])
    if ask.step == Step.PLACE and ask.target != NO_CARD:
        out.face_up = 1
        describe_drawn(party, rewards, ask.target, out.drawn[1])


@rule
def add_up(party: Party, rewards: Rewards, ranks: int, out: CardTotals) -> None:
    out.count = kit.unit(kit.bit_count(ranks), RANKS - 1)
    out.ladders = kit.unit(kit.bit_count(ranks & party.ladders), RANKS - 1)
    out.tunnels = kit.unit(kit.bit_count(ranks & party.tunnels), RANKS - 1)
    tolls, harmless, deadly, healing, saves = 0, 0, 0, 0, 0
    while ranks:
        rank = kit.lowest_bit(ranks)
        ranks &= ranks - 1
        loss = party.toll[rank]
        tolls += loss
        harmless += int(rewards.hearts[rank] >= loss)
        deadly += int(loss >= party.life)
        healing += max(0, rewards.hearts[rank] - loss)
        saves += rewards.saves[rank]
    out.tolls = kit.unit(tolls, 60)
    out.harmless = kit.unit(harmless, RANKS - 1)
    out.deadly = kit.unit(deadly, RANKS - 1)
    out.healing = kit.unit(healing, 30)
    out.saves = kit.unit(saves, 80)


FACTS = kit.Facts(
    position=Position,
    action=ActionFacts,
    max_actions=MAX_ACTIONS,
    observe=observe_facts,
    entities=entities.Entities,
    observe_entities=entities.observe_entities,
    max_targets=entities.MAX_TARGETS,
    find_targets=entities.find_targets,
)
