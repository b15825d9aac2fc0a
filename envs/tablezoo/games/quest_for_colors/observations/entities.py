"""A table each for the cards, heroes, items, bonuses and kingdoms, and what actions concern."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Int32, Record, has, rule

from ..rules.actions import CHOOSE, EXPLORE, GIVE_HEARTS, GIVE_ITEM, REWARD, UNDECIDED
from ..rules.exploration import card_placed, free_spaces, other_card
from ..rules.movement import destination, fare
from ..rules.state import (
    ACE,
    BONUSES,
    HEROES,
    ITEMS,
    KINGDOMS,
    MAX_DAMAGE,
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
)
from ..rules.steps import Step
from .objectives import objectives_of, team_items
from .onward import Onward, Routes, describe_onward, map_routes
from .rewards import KingdomTotals, Rewards, add_kingdom, find_rewards
from .routes import Party, fill_party


class CardRow(Record):
    present: Annotated[float, "always 1"]
    special: Annotated[Array[float], 4, "it is the 0, the 1, the 9 or the Ace"]
    needs_item: Annotated[float, "printed: its condition is an item"]
    penalty: Annotated[float, "printed, out of 9"]
    backtrack: Annotated[float, "printed: a failed condition sends the hero back"]
    damage: Annotated[float, "printed, out of 9"]
    hearts: Annotated[float, "printed, out of 9"]
    xp: Annotated[float, "printed, out of 9"]
    gives_item: Annotated[float, "printed: it gives an item"]
    ladder: Annotated[float, "printed: it has a Ladder"]
    snowflake: Annotated[float, "printed: it has a Snowflake"]
    tunnel: Annotated[float, "printed: it has a Tunnel"]
    toll: Annotated[float, "Hearts that landing costs with the items at hand, out of 10"]
    closed: Annotated[float, "its condition is not met"]
    rewards_taken: Annotated[float, "its rewards are taken"]
    hearts_left: Annotated[float, "Hearts that it would give, XP boxes included, out of 20"]
    saves: Annotated[float, "Hearts that its item can save, out of 30"]
    objective: Annotated[float, "it is the next objective"]
    later_objective: Annotated[float, "it is an objective whose time has not come"]
    face_up: Annotated[float, "it is drawn, or face up on the deck"]
    in_play: Annotated[float, "it is placed; all that follows is 0 if not"]
    row: Annotated[float, "rows below the 0, out of 17"]
    column: Annotated[float, "columns to the right of the 0, out of 17"]
    rows_down: Annotated[float, "rows below this hero, out of 17; negative above"]
    columns_right: Annotated[float, "columns to the right of this hero, out of 17"]
    neighbours: Annotated[Array[float], 3, "a card lies to its right, below it, and above it"]
    spaces: Annotated[float, "free spaces to explore into, out of 2"]
    heroes: Annotated[Array[float], HEROES, "this hero, and the ally, stand on it"]
    ally_bound: Annotated[float, "the ally's chosen move leads to it"]
    onward: Annotated[Onward, "the ways on from it"]


class HeroRow(Record):
    present: Annotated[float, "0 for the ally of a solo hero"]
    is_ally: Annotated[float, "it is the other seat's hero"]
    hearts: Annotated[float, "out of 20"]
    retry_hearts: Annotated[float, "Hearts that a retry restores, out of 20"]
    xp: Annotated[float, "boxes checked, out of 16"]
    items: Annotated[float, "items held, out of 24"]
    armour: Annotated[float, "pieces of armour, out of 9"]
    row: Annotated[float, "rows below the 0, out of 17"]
    column: Annotated[float, "columns to the right of the 0, out of 17"]
    has_chosen: Annotated[float, "has chosen this turn's move"]
    pays_fare: Annotated[float, "that move costs a Heart"]


class ItemRow(Record):
    present: Annotated[float, "a hero starts with it, or a card or a bonus names it"]
    held: Annotated[Array[float], HEROES, "this hero, and the ally, hold it"]
    armour: Annotated[float, "printed: it is armour"]
    opens: Annotated[float, "cards of this kingdom that need it, out of 17"]
    opens_objective: Annotated[float, "one of them is an objective"]
    found_here: Annotated[float, "a card of this kingdom gives it"]
    found_in_play: Annotated[float, "that card is in play"]
    saves_now: Annotated[float, "Hearts that gaining it can save in this kingdom, out of 20"]
    saves_later: Annotated[float, "the same in the kingdoms to come, out of 30"]


class BonusRow(Record):
    present: Annotated[float, "the card set has this bonus"]
    boxes_away: Annotated[float, "its box less this hero's checked boxes, out of 16"]
    hearts: Annotated[float, "printed, out of 9"]
    new_item: Annotated[float, "it gives an item that this hero lacks"]
    saves: Annotated[float, "Hearts that the item can save, out of 30"]


class KingdomRow(Record):
    present: Annotated[float, "it is this kingdom, or one to come"]
    ahead: Annotated[Array[float], KINGDOMS, "0, 1, 2 or 3 kingdoms after this one"]
    objectives: Annotated[float, "its objectives, for the team's items, out of 8"]
    objective_tolls: Annotated[float, "their tolls, out of 20"]
    tolls: Annotated[float, "the tolls of its other cards, out of 60"]
    healing: Annotated[float, "Hearts netted by its healing cards, out of 30"]
    xp: Annotated[float, "XP on its open cards, out of 16"]
    ladders: Annotated[float, "out of 18"]
    tunnels: Annotated[float, "out of 18"]


class Entities(Record):
    cards: Annotated[Array[CardRow], RANKS, "this kingdom's cards, by rank"]
    heroes: Annotated[Array[HeroRow], HEROES, "this seat's hero, then the ally"]
    items: Annotated[Array[ItemRow], ITEMS, "the items, in the card set's order"]
    bonuses: Annotated[Array[BonusRow], BONUSES, "the XP bonuses, in the card set's order"]
    kingdoms: Annotated[Array[KingdomRow], KINGDOMS, "the kingdoms, in the order of play"]


FIRST_CARD = kit.first_entity(Entities, "cards")
FIRST_HERO = kit.first_entity(Entities, "heroes")
FIRST_ITEM = kit.first_entity(Entities, "items")
FIRST_BONUS = kit.first_entity(Entities, "bonuses")

# The card landed on, placed or claimed; the other drawn card, the item or the bonus; the hero.
MAX_TARGETS = 3
CARD, THING, HERO = range(MAX_TARGETS)


@rule
def observe_entities(state: State, cards: Cards, seat: int, out: Entities) -> None:
    party, rewards, routes = kit.scratch(Party), kit.scratch(Rewards), kit.scratch(Routes)
    fill_party(state, cards, seat, party)
    find_rewards(state, cards, seat, party, rewards)
    map_routes(state, cards, state.tableau, party, rewards, routes)
    for rank in range(RANKS):
        describe_card(state, cards, party, rewards, rank, out.cards[rank])
        if has(state.tableau.placed, rank):
            describe_place(state, seat, rank, out.cards[rank])
            describe_onward(state.tableau, party, routes, rank, party.life, out.cards[rank].onward)
    deck, ask = state.deck, kit.current(state.core)
    if deck.size > 0 and kit.knows(kit.top_of(deck), seat):
        out.cards[kit.top_of(deck).card].face_up = 1
    if ask.step == Step.PLACE and ask.target != NO_CARD:
        out.cards[ask.target].face_up = 1
    for place in range(state.core.players):
        describe_hero(state, cards, seat ^ place, out.heroes[place])
        out.heroes[place].is_ally = place
    describe_items(state, cards, seat, rewards, out.items)
    describe_bonuses(state, cards, seat, rewards, out.bonuses)
    for kingdom in range(state.kingdom, state.kingdoms):
        describe_kingdom(state, cards, kingdom, out.kingdoms[kingdom])


@rule
def describe_card(
    state: State, cards: Cards, party: Party, rewards: Rewards, rank: int, out: CardRow
) -> None:
    card = card_of(state, cards, rank)
    out.present = 1
    out.special[0] = rank == ZERO
    out.special[1] = rank == ONE
    out.special[2] = rank == NINE
    out.special[3] = rank == ACE
    out.needs_item = card.needs != NO_ITEM
    out.penalty = kit.unit(card.penalty, MAX_DAMAGE)
    out.backtrack = card.backtrack
    out.damage = kit.unit(card.damage, MAX_DAMAGE)
    out.hearts = kit.unit(card.hearts, MAX_DAMAGE)
    out.xp = kit.unit(card.xp, MAX_DAMAGE)
    out.gives_item = card.item != NO_ITEM
    out.ladder = card.ladder
    out.snowflake = card.snowflake
    out.tunnel = card.tunnel
    out.toll = party.toll[rank] * 0.1
    out.closed = has(party.closed, rank)
    out.rewards_taken = has(state.rewards_taken, rank)
    out.hearts_left = kit.unit(rewards.hearts[rank], MAX_HEARTS)
    out.saves = kit.unit(rewards.saves[rank], 30)
    out.objective = rank == rewards.objective
    out.later_objective = has(rewards.objectives, rank) and rank != rewards.objective


@rule
def describe_place(state: State, seat: int, rank: int, out: CardRow) -> None:
    hero, ally = state.heroes[seat], ally_of(state, seat)
    spot, here = state.tableau.spots[rank], state.tableau.spots[hero.card]
    out.in_play = 1
    out.row = kit.unit(spot.row, RANKS - 1)
    out.column = kit.unit(spot.column, RANKS - 1)
    out.rows_down = kit.unit(spot.row - here.row, RANKS - 1)
    out.columns_right = kit.unit(spot.column - here.column, RANKS - 1)
    out.neighbours[0] = spot.right != NO_CARD
    out.neighbours[1] = spot.below != NO_CARD
    out.neighbours[2] = spot.above != NO_CARD
    out.spaces = free_spaces(state.tableau, rank) / 2 if state.deck.size > 0 else 0.0
    out.heroes[0] = hero.card == rank
    out.heroes[1] = state.core.players == HEROES and ally.card == rank
    out.ally_bound = ally.move != UNDECIDED and destination(state, 1 - seat, ally.move) == rank


@rule
def describe_hero(state: State, cards: Cards, seat: int, out: HeroRow) -> None:
    hero = state.heroes[seat]
    out.present = 1
    out.hearts = kit.unit(hero.hearts, MAX_HEARTS)
    out.retry_hearts = kit.unit(hero.retry_hearts, MAX_HEARTS)
    out.xp = hero.xp / XP_BOXES
    out.items = kit.unit(kit.bit_count(hero.items), ITEMS)
    out.armour = kit.unit(kit.bit_count(hero.items & cards.armour), MAX_DAMAGE)
    out.row = kit.unit(state.tableau.spots[hero.card].row, RANKS - 1)
    out.column = kit.unit(state.tableau.spots[hero.card].column, RANKS - 1)
    out.has_chosen = hero.move != UNDECIDED
    out.pays_fare = fare(hero.move)


@rule
def items_in_use(cards: Cards) -> int:
    items = cards.starting_items[0] | cards.starting_items[1]
    for kingdom in range(KINGDOMS):
        for card in cards.kingdoms[kingdom]:
            items |= 1 << card.item if card.item != NO_ITEM else 0
            items |= 1 << card.needs if card.needs != NO_ITEM else 0
    for bonus in cards.bonuses:
        items |= 1 << bonus.item if bonus.box > 0 and bonus.item != NO_ITEM else 0
    return items


@rule
def describe_items(
    state: State, cards: Cards, seat: int, rewards: Rewards, rows: Array[ItemRow]
) -> None:
    in_use = items_in_use(cards) | team_items(state)
    for item in range(ITEMS):
        if has(in_use, item):
            out, source = rows[item], cards.source[state.kingdom][item]
            out.present = 1
            out.held[0] = has(state.heroes[seat].items, item)
            out.held[1] = has(ally_of(state, seat).items, item)
            out.armour = has(cards.armour, item)
            out.found_here = source != NO_CARD
            out.found_in_play = source != NO_CARD and has(state.tableau.placed, source)
            out.saves_now = kit.unit(rewards.saves_now[item], 20)
            out.saves_later = kit.unit(rewards.saves_later[item], 30)
    for rank in range(RANKS):
        needs = card_of(state, cards, rank).needs
        if needs != NO_ITEM:
            rows[needs].opens += 1 / (RANKS - 1)
            if has(rewards.objectives, rank):
                rows[needs].opens_objective = 1


@rule
def describe_bonuses(
    state: State, cards: Cards, seat: int, rewards: Rewards, rows: Array[BonusRow]
) -> None:
    hero = state.heroes[seat]
    for index in range(BONUSES):
        bonus, out = cards.bonuses[index], rows[index]
        if bonus.box > 0:
            out.present = 1
            out.boxes_away = (bonus.box - hero.xp) / XP_BOXES
            out.hearts = kit.unit(bonus.hearts, MAX_DAMAGE)
            if bonus.item != NO_ITEM and not has(hero.items, bonus.item):
                out.new_item = 1
                saves = rewards.saves_now[bonus.item] + rewards.saves_later[bonus.item]
                out.saves = kit.unit(saves, 30)


@rule
def describe_kingdom(state: State, cards: Cards, kingdom: int, out: KingdomRow) -> None:
    items, totals = team_items(state), kit.scratch(KingdomTotals)
    objectives = objectives_of(cards, kingdom, items)
    add_kingdom(cards, kingdom, items, objectives, 0, kit.scratch_ints(ITEMS), totals)
    ladders, tunnels = 0, 0
    for card in cards.kingdoms[kingdom]:
        ladders += int(card.ladder)
        tunnels += int(card.tunnel)
    out.present = 1
    out.ahead[kingdom - state.kingdom] = 1
    out.objectives = kit.unit(kit.bit_count(objectives), 8)
    out.objective_tolls = kit.unit(totals.objective_tolls, 20)
    out.tolls = kit.unit(totals.other_tolls, 60)
    out.healing = kit.unit(totals.healing, 30)
    out.xp = kit.unit(totals.xp, XP_BOXES)
    out.ladders = kit.unit(ladders, RANKS)
    out.tunnels = kit.unit(tunnels, RANKS)


@rule
def find_targets(state: State, cards: Cards, action: int, targets: Array[Int32]) -> None:
    ask = kit.current(state.core)
    here = state.heroes[ask.seat].card
    targets[CARD] = FIRST_CARD + here
    targets[HERO] = FIRST_HERO
    if ask.step == Step.EXPLORE:
        if action == EXPLORE and kit.knows(kit.top_of(state.deck), ask.seat):
            targets[THING] = FIRST_CARD + kit.top_of(state.deck).card
    elif ask.step == Step.PLACE:
        targets[CARD] = FIRST_CARD + card_placed(action)
        if other_card(ask, action) != NO_CARD:
            targets[THING] = FIRST_CARD + other_card(ask, action)
    elif ask.step == Step.CLAIM_REWARDS:
        targets[HERO] = FIRST_HERO + action - REWARD
    elif ask.step == Step.CHOOSE_BONUS:
        targets[THING] = FIRST_BONUS + action - CHOOSE
    elif ask.step == Step.MOVE and action >= GIVE_ITEM:
        targets[HERO] = FIRST_HERO + 1
        if action < GIVE_HEARTS:
            targets[THING] = FIRST_ITEM + action - GIVE_ITEM
    elif ask.step == Step.MOVE:
        targets[CARD] = FIRST_CARD + destination(state, ask.seat, action)
