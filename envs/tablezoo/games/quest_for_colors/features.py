"""What each legal action does and leads to, for search and networks."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Pending, Record, has, rule

from .actions import (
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
    Step,
)
from .exploration import card_placed, free_spaces, lay_drawn, other_card
from .movement import destination, fare
from .resolution import xp_of
from .routes import (
    NO_WAY,
    STEP,
    Survey,
    find_rich_routes,
    find_routes,
    goals_for,
    item_savings,
    loot,
    team_objective,
    within_reach,
)
from .scripted import weigh_actions
from .state import ACE, NINE, ONE, RANKS, Cards, State, ally_of, card_of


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


class Ways(Record):
    """Routes to the team's next objective, whatever errand the script is on."""

    objective: kit.Int8
    to_go: Annotated[Array[float], RANKS]
    net: Annotated[Array[float], RANKS]


@rule
def find_ways(state: State, cards: Cards, survey: Survey, ways: Ways) -> None:
    ways.objective = team_objective(state, cards)
    here = state.heroes[state.core.player].card
    find_routes(state, cards, survey, goals_for(state, ways.objective), ways.to_go)
    find_rich_routes(state, cards, survey, here, ways.objective, ways.to_go, ways.net)


@rule
def describe_actions(state: State, cards: Cards, rows: Array[Features]) -> None:
    legal, ask = state.core.legal, kit.current(state.core)
    advice, plans = kit.scratch_floats(MOST_LEGAL), kit.scratch_floats(MOST_LEGAL)
    survey, ways = kit.scratch(Survey), kit.scratch(Ways)
    weigh_actions(state, cards, survey, ways.to_go, advice)
    kit.to_advice(advice, legal.count, scale=2)
    if ask.step in (Step.EXPLORE, Step.MOVE):
        find_ways(state, cards, survey, ways)
    for index in range(legal.count):
        row, action = rows[index], legal.actions[index]
        row.advice = advice[index]
        if ask.step == Step.EXPLORE:
            plans[index] = describe_exploring(state, cards, survey, ways, action, row)
        elif ask.step == Step.PLACE:
            plans[index] = describe_placing(state, cards, ask, survey, action, row)
        elif ask.step != Step.MOVE:
            plans[index] = describe_spoils(state, cards, ask, survey, action, row)
        elif action >= GIVE_ITEM:
            plans[index] = describe_gift(state, cards, ask.seat, action, row)
        else:
            plans[index] = describe_move(state, cards, survey, ways, action, row)
        row.plan_net = kit.unit(plans[index], 8)
    kit.to_advice(plans, legal.count, scale=2)
    for index in range(legal.count):
        rows[index].plan = plans[index]
        rows[index].best_plan = plans[index] == 0


@rule
def describe_card(
    state: State, cards: Cards, survey: Survey, ways: Ways, rank: int, paid: int, row: Features
) -> None:
    """Landing on a card in play, after paying a fare."""
    card = card_of(state, cards, rank)
    loss = paid + survey.toll[rank]
    life = max(0, survey.life - loss)
    row.loss = kit.unit(loss, 4)
    row.deadly = life == 0
    row.backtrack = survey.price[rank] >= NO_WAY
    if life > 0 and within_reach(state, survey, rank):
        hearts = min(card.hearts, survey.room + loss)
        life += hearts
        row.hearts = kit.unit(hearts, 4)
        row.xp = kit.unit(xp_of(card, rank), 2)
        row.savings = kit.unit(item_savings(state, cards, survey.items, card.item), 6)
    row.life = kit.unit(life, 12)
    row.to_go = kit.unit(ways.to_go[rank], 8)
    row.spare = kit.unit(life - ways.to_go[rank], 8)
    row.objective = rank == ways.objective
    row.early = rank in (NINE, ACE) and has(survey.closed, rank)
    row.ends_chapter = rank == ACE and state.nine_cleared
    row.spaces = free_spaces(state.tableau, rank) / 2 if state.deck.size > 0 else 0.0
    row.ladder = card.ladder and state.tableau.spots[rank].above != NO_CARD
    row.has_tunnel = card.tunnel
    row.shortcut = rank == ONE
    row.visits = kit.unit(state.core.plays[state.kingdom * RANKS + rank].times, 6)


@rule
def describe_move(
    state: State, cards: Cards, survey: Survey, ways: Ways, move: int, row: Features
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
        elif survey.party > 1 and (ally.move != UNDECIDED or ally.hearts == 0):
            row.with_ally = -1
    if move == WAIT:
        row.wait = 1
        row.life = kit.unit(survey.life, 12)
        row.to_go = kit.unit(ways.to_go[rank], 8)
        return ways.net[rank] - 1
    describe_card(state, cards, survey, ways, rank, fare(move) * survey.party, row)
    price = fare(move) * survey.fare + survey.price[rank]
    return loot(state, cards, survey, rank) - price + ways.net[rank]


@rule
def describe_exploring(
    state: State, cards: Cards, survey: Survey, ways: Ways, action: int, row: Features
) -> float:
    """Exploring is described by the average card left in the deck."""
    here, deck = state.heroes[state.core.player].card, state.deck
    row.life = kit.unit(survey.life, 12)
    row.to_go = kit.unit(ways.to_go[here], 8)
    row.spare = kit.unit(survey.life - ways.to_go[here], 8)
    if action != EXPLORE:
        return ways.net[here]
    losses, gains = 0, 0.0
    for rank in range(RANKS):
        if not has(state.tableau.placed, rank):
            losses += survey.toll[rank]
            gains += loot(state, cards, survey, rank)
    looking = not has(state.tableau.placed, ways.objective)
    row.explore = 1
    row.loss = kit.unit(losses / deck.size, 4)
    row.savings = kit.unit(gains / deck.size, 6)
    row.spaces = free_spaces(state.tableau, here) / 2
    row.objective = looking
    row.early = deck.size <= 2 and not state.nine_cleared
    return ways.net[here] + (1 if looking else -1)


@rule
def describe_placing(
    state: State, cards: Cards, ask: Pending, survey: Survey, action: int, row: Features
) -> float:
    """The card's own features are those of the one that goes below, if one does."""
    after, ways = kit.scratch(State), kit.scratch(Ways)
    kit.copy(after, state)
    rank, other = card_placed(action), other_card(ask, action)
    if lay_drawn(after, ask, action):
        rank, other = other, rank
    find_ways(after, cards, survey, ways)
    describe_card(after, cards, survey, ways, rank, 0, row)
    if other != NO_CARD:
        row.left_behind = kit.unit(loot(state, cards, survey, other) - survey.toll[other], 6)
        row.other_objective = other in (ways.objective, NINE)
    return ways.net[state.heroes[ask.seat].card] + (STEP if action >= PLACE_BELOW else 0.0)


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
def describe_spoils(
    state: State, cards: Cards, ask: Pending, survey: Survey, action: int, row: Features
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
    row.life = kit.unit(survey.life + hearts, 12)
    row.balance = kit.unit(min(hero.hearts + hearts, ally.hearts), 6)
    row.sheet = kit.unit(hero.xp, 12)
    return hearts + savings + xp * row.sheet
