"""The Riverfolk turn funds into trade posts and dividends. The others buy what comes cheap."""

from tablezoo.engine.kit import Pending, has, lowest_bit, rule

from ...rules.actions import (
    BATTLE,
    BUY,
    CARD,
    DRAW,
    ESTABLISH,
    EXPORT,
    FACTION,
    NUMBER,
    PASS,
    RECRUIT,
)
from ...rules.board import placeable
from ...rules.components import (
    ALLIANCE,
    BIRD,
    EYRIE,
    MARQUISE,
    RIVERFOLK,
    Piece,
    Service,
    is_vagabond,
)
from ...rules.deck import count_of_suits
from ...rules.factions.riverfolk import TRADE_POST_COST, TRADE_POST_POINTS
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import CLEARINGS, SUIT_OF
from ..judgement import Survey, harm_weight, reinforcement_worth, safety
from .hand import card_worth
from .warfare import battle_worth, move_worth
from .weighers import weighs


@rule
def set_stakes(state: State, cards: Cards, survey: Survey) -> None:
    allowed = placeable(state, RIVERFOLK)
    for clearing in range(CLEARINGS):
        stake = survey.stakes[clearing]
        if stake.assets > 0:
            stake.guards = min(1 + stake.threat, 4)
            stake.per_guard = 0.3
        elif has(allowed, clearing) and state.riverfolk.posts_placed[SUIT_OF[clearing]] < 3:
            stake.ruling = 0.9
            stake.guards = stake.to_rule + 1
            stake.per_guard = 0.3 / stake.guards
        if stake.loot > 0 and stake.foes == 0:
            stake.presence = 0.8


@weighs(Step.RIVERFOLK_DAYLIGHT, on_the_map=True)
def daylight(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """Idle funds earn dividends while a post stands, unless an enemy removes one first."""
    board, posts = state.boards[RIVERFOLK], state.map.count[Piece.TRADE_POST]
    dividend = 0.3 if posts > 0 else 0.0
    if action == PASS:
        return 0.0
    if action < BATTLE:
        return move_worth(state, survey, action) - dividend - 0.05
    if action < RECRUIT:
        return battle_worth(state, RIVERFOLK, action - BATTLE) - dividend - 0.2
    if action < DRAW:
        return reinforcement_worth(survey, action - RECRUIT, 1) - dividend - 0.5
    if action == DRAW:
        return (0.5 if board.hand.size < 5 else 0.35 if posts >= 3 else 0.15) - dividend
    if action == EXPORT:
        return -1.0
    worth = TRADE_POST_POINTS + 0.4 * safety(survey.stakes[action - ESTABLISH])
    return worth - TRADE_POST_COST * dividend + (1.0 if posts == 0 else 0.0)


@weighs(Step.COMMIT_FUND, Step.SPEND_FUND)
def fund(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """Posts take two funds of one colour, so an odd one goes first."""
    colour = action - FACTION
    odd = state.riverfolk.funds[colour] % 2 == 1
    return (0.4 if odd else 0.0) + (0.2 if colour == RIVERFOLK else 0.0)


@weighs(Step.EXPORT)
def export(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return -card_worth(state, cards, RIVERFOLK, action - CARD)


@weighs(Step.SET_PRICE)
def price(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """A price of 1 would bring in less than the two warriors of an empty Payments box."""
    birds = count_of_suits(cards, state.boards[RIVERFOLK].hand, 1 << BIRD)
    wanted = 3 if ask.subject == Service.HAND_CARD and birds > 0 else 2
    return -0.3 * abs(action - NUMBER - wanted)


@rule
def _service_worth(state: State, cards: Cards, buyer: int, service: int) -> float:
    if service == Service.HAND_CARD:
        wares, best = state.boards[RIVERFOLK].hand, 0.0
        for index in range(wares.size):
            best = max(best, card_worth(state, cards, buyer, wares.slots[index].card))
        return best
    if service == Service.RIVERBOATS or buyer not in (MARQUISE, EYRIE):
        return 0.1
    worth, hired = 0.0, state.boards[RIVERFOLK].occupied & ~state.boards[buyer].ruled
    while hired:
        here = state.map.clearings[lowest_bit(hired)]
        hired &= hired - 1
        if here.free_slots > 0 and here.ruler == RIVERFOLK:
            worth += 0.45
    return worth


@weighs(Step.BUY_SERVICE)
def purchase(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """Warriors come cheap from a deep supply, but they are the Riverfolk's points."""
    if action == PASS:
        return 0.0
    buyer, cost = survey.faction, state.riverfolk.prices[action - BUY]
    scarce = is_vagabond(buyer) or buyer == ALLIANCE or state.boards[buyer].supply - cost < 7
    each = (0.45 if scarce else 0.1) + 0.35 * harm_weight(state, buyer, RIVERFOLK)
    return _service_worth(state, cards, buyer, action - BUY) - cost * max(each, 0.1)
