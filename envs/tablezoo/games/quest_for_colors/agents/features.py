"""What each legal action does and leads to, for search and networks."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Pending, Record, has, rule

from ..observations.objectives import goals_for, team_objective
from ..observations.routes import NO_WAY, STEP, Party, find_routes, yields_rewards
from ..rules.actions import (
    CHOOSE,
    CLIMB,
    EXPLORE,
    GIVE_HEARTS,
    GIVE_ITEM,
    LEAVE_PLAY,
    MOST_LEGAL,
    PLACE_BELOW,
    REWARD,
    TAKE_DAMAGE,
    TUNNEL,
    UNDECIDED,
    WAIT,
)
from ..rules.exploration import card_placed, free_spaces, lay_drawn, other_card
from ..rules.movement import destination, fare
from ..rules.resolution import xp_of
from ..rules.state import ACE, NINE, ONE, RANKS, Cards, State, ally_of, card_of
from ..rules.steps import Step
from .judgement import find_rich_routes, item_savings, loot
from .scripted import weigh_actions


class Features(Record):
    advice: Annotated[float, "0 for the script's choice, down to -1 for what it likes least"]
    plan: Annotated[
        float,
        "like `advice`, for the loot less the Hearts lost on the richest way to the next objective",
    ]
    best_plan: Annotated[float, "no action has a better `plan`"]
    plan_net: Annotated[float, "what that way nets, in Hearts out of 8"]
    explore: Annotated[float, "draws cards"]
    climb: Annotated[float, "climbs a Ladder"]
    wait: Annotated[float, "waits"]
    leave: Annotated[float, "leaves play"]
    tunnel: Annotated[float, "takes a Tunnel"]
    give: Annotated[float, "gives an item, or Hearts"]
    loss: Annotated[float, "Hearts lost at once, out of 4"]
    deadly: Annotated[float, "that loss leaves a hero without Hearts"]
    backtrack: Annotated[float, "the card sends the hero back"]
    hearts: Annotated[float, "Hearts gained or given, out of 4"]
    xp: Annotated[float, "XP gained, out of 2"]
    savings: Annotated[float, "Hearts that the item gained should save later, out of 6"]
    life: Annotated[float, "Hearts left afterwards, out of 12"]
    to_go: Annotated[float, "Hearts from there to the next objective, or to explore, out of 8"]
    spare: Annotated[float, "Hearts left at the end of that route, out of 8"]
    objective: Annotated[float, "the card is the next objective"]
    early: Annotated[float, "the card is a 9 or an Ace whose time has not come"]
    ends_chapter: Annotated[float, "lands on the Ace with the 9 cleared"]
    spaces: Annotated[float, "free spaces to explore into from there, out of 2"]
    ladder: Annotated[float, "the card has a Ladder with a card above it"]
    has_tunnel: Annotated[float, "the card has a Tunnel"]
    shortcut: Annotated[float, "the card is the 1"]
    visits: Annotated[float, "earlier landings on the card, out of 6"]
    left_behind: Annotated[float, "loot less toll of the other drawn card, out of 6"]
    other_objective: Annotated[float, "the other drawn card is the next objective, or the 9"]
    with_ally: Annotated[float, "1 if it joins or stays with the ally, -1 if it parts from them"]
    ally_moves_next: Annotated[float, "the ally has yet to choose a move"]
    balance: Annotated[float, "the weaker hero's Hearts afterwards, out of 6"]
    sheet: Annotated[float, "XP boxes checked by the hero who is rewarded, out of 12"]


class Routes(Record):
    """Routes to the team's next objective, whatever the script aims for."""

    objective: kit.Int8
    to_go: Annotated[Array[float], RANKS]
    net: Annotated[Array[float], RANKS]


@rule
def find_objective_routes(state: State, cards: Cards, party: Party, routes: Routes) -> None:
    routes.objective = team_objective(state, cards)
    here = state.heroes[state.core.player].card
    find_routes(state.tableau, party, goals_for(state.tableau, routes.objective), routes.to_go)
    find_rich_routes(state, cards, party, here, routes.objective, routes.to_go, routes.net)


@rule
def describe_actions(state: State, cards: Cards, rows: Array[Features]) -> None:
    legal, ask = state.core.legal, kit.current(state.core)
    advice, plans = kit.scratch_floats(MOST_LEGAL), kit.scratch_floats(MOST_LEGAL)
    party, routes = kit.scratch(Party), kit.scratch(Routes)
    weigh_actions(state, cards, party, routes.to_go, advice)
    kit.to_advice(advice, legal.count, scale=2)
    if ask.step in (Step.EXPLORE, Step.MOVE):
        find_objective_routes(state, cards, party, routes)
    for index in range(legal.count):
        row, action = rows[index], legal.actions[index]
        row.advice = advice[index]
        if ask.step == Step.EXPLORE:
            plans[index] = describe_exploring(state, cards, party, routes, action, row)
        elif ask.step == Step.PLACE:
            plans[index] = describe_placing(state, cards, ask, party, action, row)
        elif ask.step != Step.MOVE:
            plans[index] = describe_share_or_bonus(state, cards, ask, party, action, row)
        elif action >= GIVE_ITEM:
            plans[index] = describe_gift(state, cards, ask.seat, action, row)
        else:
            plans[index] = describe_move(state, cards, party, routes, action, row)
        row.plan_net = kit.unit(plans[index], 8)
    kit.to_advice(plans, legal.count, scale=2)
    for index in range(legal.count):
        rows[index].plan = plans[index]
        rows[index].best_plan = plans[index] == 0


@rule
def describe_card(
    state: State, cards: Cards, party: Party, routes: Routes, rank: int, paid: int, row: Features
) -> None:
    """Landing on a card in play, after paying a fare."""
    card = card_of(state, cards, rank)
    loss = paid + party.toll[rank]
    life = max(0, party.life - loss)
    row.loss = kit.unit(loss, 4)
    row.deadly = life == 0
    row.backtrack = party.price[rank] >= NO_WAY
    if life > 0 and yields_rewards(state, party, rank):
        hearts = min(card.hearts, party.room + loss)
        life += hearts
        row.hearts = kit.unit(hearts, 4)
        row.xp = kit.unit(xp_of(card, rank), 2)
        row.savings = kit.unit(item_savings(state, cards, party.items, card.item), 6)
    row.life = kit.unit(life, 12)
    row.to_go = kit.unit(routes.to_go[rank], 8)
    row.spare = kit.unit(life - routes.to_go[rank], 8)
    row.objective = rank == routes.objective
    row.early = rank in (NINE, ACE) and has(party.closed, rank)
    row.ends_chapter = rank == ACE and state.nine_cleared
    row.spaces = free_spaces(state.tableau, rank) / 2 if state.deck.size > 0 else 0.0
    row.ladder = card.ladder and state.tableau.spots[rank].above != NO_CARD
    row.has_tunnel = card.tunnel
    row.shortcut = rank == ONE
    row.visits = kit.unit(state.core.plays[state.kingdom * RANKS + rank].times, 6)


@rule
def describe_move(
    state: State, cards: Cards, party: Party, routes: Routes, move: int, row: Features
) -> float:
    seat = state.core.player
    ally, rank = ally_of(state, seat), destination(state, seat, move)
    row.climb = move == CLIMB
    row.leave = LEAVE_PLAY <= move < TUNNEL
    row.tunnel = move >= TUNNEL
    if state.core.players > 1:
        row.ally_moves_next = ally.move == UNDECIDED and ally.hearts > 0
        if rank == destination(state, 1 - seat, ally.move) and ally.move != UNDECIDED:
            row.with_ally = 1
        elif party.heroes > 1 and (ally.move != UNDECIDED or ally.hearts == 0):
            row.with_ally = -1
    if move == WAIT:
        row.wait = 1
        row.life = kit.unit(party.life, 12)
        row.to_go = kit.unit(routes.to_go[rank], 8)
        return routes.net[rank] - 1
    describe_card(state, cards, party, routes, rank, fare(move) * party.heroes, row)
    price = fare(move) * party.fare + party.price[rank]
    return loot(state, cards, party, rank) - price + routes.net[rank]


@rule
def describe_exploring(
    state: State, cards: Cards, party: Party, routes: Routes, action: int, row: Features
) -> float:
    """Exploring is described by the average card left in the deck."""
    here, deck = state.heroes[state.core.player].card, state.deck
    row.life = kit.unit(party.life, 12)
    row.to_go = kit.unit(routes.to_go[here], 8)
    row.spare = kit.unit(party.life - routes.to_go[here], 8)
    if action != EXPLORE:
        return routes.net[here]
    losses, gains = 0, 0.0
    for rank in range(RANKS):
        if not has(state.tableau.placed, rank):
            losses += party.toll[rank]
            gains += loot(state, cards, party, rank)
    looking = not has(state.tableau.placed, routes.objective)
    row.explore = 1
    row.loss = kit.unit(losses / deck.size, 4)
    row.savings = kit.unit(gains / deck.size, 6)
    row.spaces = free_spaces(state.tableau, here) / 2
    row.objective = looking
    row.early = deck.size <= 2 and not state.nine_cleared
    return routes.net[here] + (1 if looking else -1)


@rule
def describe_placing(
    state: State, cards: Cards, ask: Pending, party: Party, action: int, row: Features
) -> float:
    """The card's own features are those of the one that goes below, if one does."""
    after, routes = kit.scratch(State), kit.scratch(Routes)
    kit.copy(after, state)
    rank, other = card_placed(action), other_card(ask, action)
    if lay_drawn(after, ask, action):
        rank, other = other, rank
    find_objective_routes(after, cards, party, routes)
    describe_card(after, cards, party, routes, rank, 0, row)
    if other != NO_CARD:
        row.left_behind = kit.unit(loot(state, cards, party, other) - party.toll[other], 6)
        row.other_objective = other in (routes.objective, NINE)
    return routes.net[state.heroes[ask.seat].card] + (STEP if action >= PLACE_BELOW else 0.0)


@rule
def describe_gift(state: State, cards: Cards, seat: int, gift: int, row: Features) -> float:
    hero, ally = state.heroes[seat], ally_of(state, seat)
    row.give = 1
    if gift < GIVE_HEARTS:
        row.savings = kit.unit(item_savings(state, cards, ally.items, gift - GIVE_ITEM), 6)
        row.objective = card_of(state, cards, NINE).needs == gift - GIVE_ITEM
        return -NO_WAY if hero.hearts > 0 else 0.0
    hearts = gift - GIVE_HEARTS
    row.hearts = kit.unit(hearts, 4)
    row.with_ally = 1
    row.balance = kit.unit(min(hearts, hero.hearts - hearts), 6)
    return MOST_LEGAL + row.balance


@rule
def describe_share_or_bonus(
    state: State, cards: Cards, ask: Pending, party: Party, action: int, row: Features
) -> float:
    hero, ally = state.heroes[ask.seat], ally_of(state, ask.seat)
    if ask.step == Step.SPLIT_DAMAGE:
        share = action - TAKE_DAMAGE
        weaker = min(hero.hearts - share, ally.hearts - (ask.amount - share))
        row.loss = kit.unit(share, 4)
        row.deadly = weaker <= 0
        row.balance = kit.unit(weaker, 6)
        return float(weaker)
    if ask.step == Step.CLAIM_REWARDS:
        if action != REWARD:
            hero, ally = ally, hero
        card = card_of(state, cards, ask.subject)
        hearts, item, xp = card.hearts, card.item, xp_of(card, ask.subject)
    else:
        bonus = cards.bonuses[action - CHOOSE]
        hearts, item, xp = bonus.hearts, bonus.item, 0
    hearts = min(hearts, cards.max_hearts - hero.hearts)
    savings = item_savings(state, cards, hero.items | ally.items, item)
    row.hearts = kit.unit(hearts, 4)
    row.xp = kit.unit(xp, 2)
    row.savings = kit.unit(savings, 6)
    row.life = kit.unit(party.life + hearts, 12)
    row.balance = kit.unit(min(hero.hearts + hearts, ally.hearts), 6)
    row.sheet = kit.unit(hero.xp, 12)
    return hearts + savings + xp * row.sheet
