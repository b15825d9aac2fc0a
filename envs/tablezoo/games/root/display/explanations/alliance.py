"""The Woodland Alliance, and the Outrage that others owe it."""

from tablezoo.engine import kit
from tablezoo.engine.kit import counted

from ...rules.actions import BATTLE, CARD, ORGANIZE, PASS, RECRUIT, REVOLT, SPREAD, TRAIN
from ...rules.board import shift_warriors
from ...rules.components import ALLIANCE, BIRD, Piece
from ...rules.factions.alliance import (
    MARTIAL_LAW,
    REVOLT_COST,
    SUPPORTER_LIMIT,
    SYMPATHY_COST,
    SYMPATHY_POINTS,
    spread_cost,
    supporters_full,
    training_suits,
)
from ...rules.steps import Step
from ...rules.woodland import CLEARINGS, SUIT_OF
from . import warfare
from .cards import discarded, own_warrior_leaves, still_craftable
from .decision import (
    Choice,
    Decision,
    asks,
    either,
    explains,
    matching_card,
    meaning,
    one_of,
    suit_at,
    suit_name,
)

_FULL = f"With no base there can be only {SUPPORTER_LIMIT} supporters"


@asks(Step.GIVE_SUPPORTER)
def _ask_outrage(decision: Decision) -> str:
    card = matching_card(decision.ask.subject)
    return f"you caused Outrage: give the Alliance {card}, or show your hand if you have none"


@explains(Step.GIVE_SUPPORTER)
def _outrage(choice: Choice) -> kit.Meaning:
    full = supporters_full(choice.state)
    if choice.action == PASS:
        draws = ", and draws a supporter from the deck" * (not full)
        return meaning(f"You have no card that matches, so the Alliance sees your hand{draws}.")
    card = choice.action - CARD
    joins = f"{choice.card(card)} joins the Alliance's supporters."
    return meaning(f"{_FULL}. {discarded(choice, card)}" if full else joins, cost="the card")


@explains(Step.SPEND_SUPPORTER, Step.DISCARD_SUPPORTER)
def _give_up_supporter(choice: Choice) -> kit.Meaning:
    return meaning(discarded(choice, choice.action - CARD), cost="this supporter")


@asks(Step.ALLIANCE_BIRDSONG)
def _ask_birdsong(decision: Decision) -> str:
    state = decision.state
    revolts = not state.turn.acted and state.map.count[Piece.SYMPATHY] > 0
    return f"spend supporters to {'revolt and then to ' * revolts}spread sympathy, or end Birdsong"


def _supporters(count: int, clearing: int) -> str:
    return counted(count, f"{suit_at(clearing)} or bird supporter")


def _sympathy(choice: Choice, clearing: int) -> str:
    points = SYMPATHY_POINTS[choice.state.map.count[Piece.SYMPATHY]]
    return f"You place sympathy in {clearing + 1}. {choice.scores(points)}".strip()


@explains(Step.ALLIANCE_BIRDSONG)
def _birdsong(choice: Choice) -> kit.Meaning:
    action, state = choice.action, choice.state
    if action == PASS:
        kept = counted(state.alliance.supporters.size, "supporter")
        return meaning(f"You keep your {kept}, and go on to Daylight.")
    if action < SPREAD:
        return _revolt(choice, action - REVOLT)
    clearing, revolts = action - SPREAD, choice.offered(REVOLT, CLEARINGS)
    cost = spread_cost(state, clearing)
    martial_law = cost > SYMPATHY_COST[state.map.count[Piece.SYMPATHY]]
    return meaning(
        _sympathy(choice, clearing),
        f"Martial Law adds 1 to the cost, as an enemy has {MARTIAL_LAW} or more warriors there."
        * martial_law,
        "After this you cannot revolt in this turn." * bool(revolts),
        cost=_supporters(cost, clearing),
    )


def _revolt(choice: Choice, clearing: int) -> kit.Meaning:
    rebels = choice.state.map.count_by_suit[Piece.SYMPATHY][SUIT_OF[clearing]]
    supply = choice.board.supply
    gains = f", with {counted(rebels, 'warrior')}, and gain an officer"
    if supply <= rebels:
        gains = f", with your last {counted(supply, 'warrior')}, of which one may be an officer"
    return meaning(
        warfare.sweep(choice, 1 << clearing)[0],
        f"You build the {suit_at(clearing)} base in {clearing + 1}{gains * (supply > 0)}.",
        cost=_supporters(REVOLT_COST, clearing),
    )


def _officer(choice: Choice) -> str:
    operations = counted(choice.state.alliance.officers + 1, "operation")
    return f"A warrior from your supply becomes an officer, so you have {operations} each Evening."


def _recruit(choice: Choice, clearing: int) -> str:
    after = choice.imagined()
    shift_warriors(after, ALLIANCE, clearing, 1)
    return f"You place a warrior in {clearing + 1}. {choice.rule_changes(after)}".strip()


@explains(Step.LAST_REBEL)
def _last_rebel(choice: Choice) -> kit.Meaning:
    trains = choice.action == TRAIN
    return meaning(_officer(choice) if trains else _recruit(choice, choice.ask.subject))


@asks(Step.ALLIANCE_DAYLIGHT)
def _ask_daylight(decision: Decision) -> str:
    trains = training_suits(decision.state) != 0 and decision.board.supply > 0
    return f"craft, mobilize a card as a supporter, {'train an officer, ' * trains}or end Daylight"


def _draw_step(choice: Choice) -> str:
    return choice.draw_step(choice.state.map.count[Piece.BASE])


@explains(Step.ALLIANCE_DAYLIGHT)
def _daylight(choice: Choice) -> kit.Meaning:
    state = choice.state
    if choice.action == PASS:
        officers = state.alliance.officers
        operations = f"you have {counted(officers, 'operation')}, after which " * (officers > 0)
        return meaning(choice.evening(operations + _draw_step(choice)), still_craftable(choice))
    if choice.action == TRAIN:
        suits = either(map(suit_name, kit.members_of(training_suits(state))))
        return meaning(_officer(choice), cost=f"a {suits} card")
    card = choice.action - CARD
    if supporters_full(state):
        lost = f"{_FULL}, so the card is lost."
        return meaning(discarded(choice, card), cost="the card", warning=lost)
    suit = choice.cards.kinds[card].suit
    where = "any clearing" if suit == BIRD else f"a {suit_name(suit)} clearing"
    return meaning(
        f"It becomes a supporter, to spend in a later Birdsong on sympathy or a revolt in {where}.",
        cost="the card",
    )


def _operations_left(decision: Decision) -> int:
    return decision.state.alliance.officers - decision.state.turn.actions


@asks(Step.OPERATIONS)
def _ask_operations(decision: Decision) -> str:
    left = counted(_operations_left(decision), "operation")
    return f"move, battle, recruit or organize ({left} left), or end the turn"


@explains(Step.OPERATIONS)
def _operation(choice: Choice) -> kit.Meaning:
    action, left = choice.action, _operations_left(choice)
    if action == PASS:
        unused = f"You leave {counted(left, 'operation')} unused."
        return meaning(unused, f"{_draw_step(choice)}.")
    cost = one_of(left, "operations")
    if action < BATTLE:
        return meaning(warfare.move(choice), cost=cost)
    if action < RECRUIT:
        return meaning(warfare.battle(choice), cost=cost)
    if action < ORGANIZE:
        return meaning(_recruit(choice, action - RECRUIT), cost=cost)
    clearing = action - ORGANIZE
    return meaning(
        _sympathy(choice, clearing),
        own_warrior_leaves(choice, clearing),
        cost=f"{cost}, and 1 warrior in {clearing + 1}",
    )
