"""The scripted player: it follows the cheapest route to its aim, and looks one card ahead."""

from enum import IntEnum

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Pending, has, rule

from ..observations.objectives import frontier, goals_for, team_objective
from ..observations.routes import NO_WAY, Party, fill_party, find_routes, yields_rewards
from ..rules.actions import (
    CHOOSE,
    EXPLORE,
    GIVE_HEARTS,
    GIVE_ITEM,
    LEAVE_PLAY,
    MOST_LEGAL,
    PLACE_BELOW,
    REWARD,
    TAKE_DAMAGE,
    UNDECIDED,
    WAIT,
)
from ..rules.exploration import card_placed, free_spaces, other_card
from ..rules.movement import destination, fare
from ..rules.state import ACE, NO_ITEM, RANKS, Cards, State, ally_of, card_of
from ..rules.steps import Step
from .judgement import avoid_defeat

# All in Hearts.
XP_WORTH = 1.25
ITEM_WORTH = 1.5
ARMOUR_WORTH = 4.0
REUNION_WORTH = 1.5
OBJECTIVE_WORTH = 6.0
OUT_OF_THE_QUESTION = -16.0


class Aim(IntEnum):
    EXPLORE = 0
    OBJECTIVE = 1
    JOIN_ALLY = 2
    RESCUE = 3
    HEAL = 4
    GIVE_UP = 5


@rule
def choose_aim(state: State, cards: Cards, seat: int, party: Party, to_go: Array[float]) -> int:
    """Settle where to go, and fill `to_go` with the routes there."""
    here, ally = state.heroes[seat].card, ally_of(state, seat)
    objective = team_objective(state, cards)
    aim, goals, reserve = Aim.EXPLORE, goals_for(state.tableau, objective), 0
    if has(state.tableau.placed, objective):
        aim = Aim.OBJECTIVE
    if state.core.players > 1 and party.heroes == 1:
        ally_has_the_item = has(party.closed, objective)
        if ally.hearts == 0 and (ally.card != ACE or ally_has_the_item):
            aim, goals, reserve = Aim.RESCUE, 1 << ally.card, 1
        elif aim == Aim.OBJECTIVE and ally_has_the_item:
            aim, goals = Aim.JOIN_ALLY, 1 << destination(state, 1 - seat, ally.move)
    find_routes(state.tableau, party, goals, to_go)
    if to_go[here] + reserve < party.life:
        return aim
    if switch_to(state, cards, party, here, healing(state, cards, party), to_go):
        return Aim.HEAL
    if aim != Aim.EXPLORE and switch_to(state, cards, party, here, frontier(state.tableau), to_go):
        return Aim.EXPLORE
    return Aim.GIVE_UP if aim == Aim.RESCUE or to_go[here] >= NO_WAY else aim


@rule
def healing(state: State, cards: Cards, party: Party) -> int:
    """The cards in play that give more Hearts than they take."""
    ranks = 0
    for rank in range(ACE):
        heals = card_of(state, cards, rank).hearts > party.toll[rank]
        if heals and has(state.tableau.placed, rank) and yields_rewards(state, party, rank):
            ranks |= 1 << rank
    return ranks


@rule
def switch_to(
    state: State, cards: Cards, party: Party, here: int, goals: int, to_go: Array[float]
) -> bool:
    """Head for other goals, if one can be reached alive."""
    other = kit.scratch_floats(RANKS)
    find_routes(state.tableau, party, goals, other)
    if other[here] >= party.life:
        return False
    for rank in range(RANKS):
        to_go[rank] = other[rank]
    return True


@rule
def item_worth(cards: Cards, items: int, item: int) -> float:
    if item == NO_ITEM or has(items, item):
        return 0.0
    return ARMOUR_WORTH if has(cards.armour, item) else ITEM_WORTH


@rule
def reward_worth(state: State, cards: Cards, party: Party, rank: int) -> float:
    if not yields_rewards(state, party, rank):
        return 0.0
    card = card_of(state, cards, rank)
    hearts = min(card.hearts, party.room + party.toll[rank])
    return hearts + XP_WORTH * card.xp + item_worth(cards, party.items, card.item)


@rule
def weigh_move(
    state: State,
    cards: Cards,
    seat: int,
    party: Party,
    aim: int,
    to_go: Array[float],
    move: int,
) -> float:
    """What a move gains or loses against the cheapest route."""
    hero, ally = state.heroes[seat], ally_of(state, seat)
    if hero.hearts == 0:
        return 0.0
    if party.heroes > 1 and ally.hearts > 0 and ally.move != UNDECIDED:
        return 0.0 if move == ally.move else OUT_OF_THE_QUESTION
    if aim == Aim.GIVE_UP:
        return 0.0 if move == LEAVE_PLAY else OUT_OF_THE_QUESTION
    if move == WAIT:
        done = aim == Aim.OBJECTIVE and hero.card == ACE and state.nine_cleared
        return OBJECTIVE_WORTH if done or aim == Aim.JOIN_ALLY else -NO_WAY
    rank = destination(state, seat, move)
    worth = to_go[hero.card] - fare(move) * party.fare - party.price[rank] - to_go[rank]
    if rank != ACE:
        worth += reward_worth(state, cards, party, rank)
    apart = party.heroes == 1 and ally.hearts > 0 and ally.move != UNDECIDED
    if apart and rank == destination(state, 1 - seat, ally.move):
        worth += REUNION_WORTH
    return worth


@rule
def weigh_gift(state: State, seat: int, gift: int) -> float:
    """Share Hearts evenly with a fallen ally. A fallen hero who is left behind hands all over."""
    hero, ally = state.heroes[seat], ally_of(state, seat)
    if gift >= GIVE_HEARTS:
        return 2 * NO_WAY - abs(gift - GIVE_HEARTS - hero.hearts // 2)
    left_behind = hero.hearts == 0 and (ally.hearts == 1 or ally.move != UNDECIDED)
    return 1.0 if left_behind else -4 * NO_WAY


@rule
def appeal(state: State, cards: Cards, party: Party, rank: int) -> float:
    """How much one would like to step on a drawn card next."""
    if rank == team_objective(state, cards):
        return OBJECTIVE_WORTH
    price = min(party.price[rank], OBJECTIVE_WORTH)
    return reward_worth(state, cards, party, rank) - price


@rule
def weigh_placing(state: State, cards: Cards, ask: Pending, party: Party, action: int) -> float:
    """A Ladder goes below, where it leads back up. A single space gets the better card."""
    rank, other = card_placed(action), other_card(ask, action)
    if other == NO_CARD:
        return 1.0 if (action >= PLACE_BELOW) == card_of(state, cards, rank).ladder else 0.0
    if free_spaces(state.tableau, state.heroes[ask.seat].card) == 1:
        return appeal(state, cards, party, rank)
    ladder_below = 1.0 if card_of(state, cards, other).ladder else 0.0
    return ladder_below + appeal(state, cards, party, other) / 16


@rule
def weigh_share_or_bonus(state: State, cards: Cards, ask: Pending, action: int) -> float:
    """Keep two heroes' Hearts level, and their XP on one sheet, where it reaches later boxes."""
    hero, ally = state.heroes[ask.seat], ally_of(state, ask.seat)
    if ask.step == Step.SPLIT_DAMAGE:
        share = action - TAKE_DAMAGE
        return float(min(hero.hearts - share, ally.hearts - (ask.amount - share)))
    if ask.step == Step.CLAIM_REWARDS:
        claimant = state.heroes[ask.seat ^ (action - REWARD)]
        heals = card_of(state, cards, ask.subject).hearts > 0
        return float(-claimant.hearts if heals else claimant.xp)
    bonus = cards.bonuses[action - CHOOSE]
    hearts = min(bonus.hearts, cards.max_hearts - hero.hearts)
    return hearts + item_worth(cards, hero.items | ally.items, bonus.item)


@rule
def weigh_actions(
    state: State, cards: Cards, party: Party, to_go: Array[float], worths: Array[float]
) -> None:
    """The worth of each legal action. It leaves `party` filled, and for a move `to_go` too."""
    legal, ask = state.core.legal, kit.current(state.core)
    fill_party(state, cards, ask.seat, party)
    avoid_defeat(party)
    aim = int(Aim.EXPLORE)
    if ask.step in (Step.EXPLORE, Step.MOVE):
        aim = choose_aim(state, cards, ask.seat, party, to_go)
    for index in range(legal.count):
        action = legal.actions[index]
        if ask.step == Step.EXPLORE:
            # With an objective in play, new cards would only put the next one out of the way.
            wanted = aim in (Aim.EXPLORE, Aim.HEAL, Aim.GIVE_UP)
            worths[index] = 1.0 if (action == EXPLORE) == wanted else 0.0
        elif ask.step == Step.PLACE:
            worths[index] = weigh_placing(state, cards, ask, party, action)
        elif ask.step != Step.MOVE:
            worths[index] = weigh_share_or_bonus(state, cards, ask, action)
        elif action >= GIVE_ITEM:
            worths[index] = weigh_gift(state, ask.seat, action)
        else:
            worths[index] = weigh_move(state, cards, ask.seat, party, aim, to_go, action)


@rule
def scripted(state: State, cards: Cards, style: int) -> int:
    legal, worths = state.core.legal, kit.scratch_floats(MOST_LEGAL)
    weigh_actions(state, cards, kit.scratch(Party), kit.scratch_floats(RANKS), worths)
    return kit.best_action(legal, worths)
