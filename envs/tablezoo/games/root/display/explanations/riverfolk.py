"""The Riverfolk Company, and the services that others buy from it."""

from tablezoo.engine import kit
from tablezoo.engine.kit import counted, members_of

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
    PLACE,
    RECRUIT,
)
from ...rules.board import shift_warriors
from ...rules.components import HAND_LIMIT, RIVERFOLK, Piece, Service, is_vagabond
from ...rules.crafting import craftable_cards
from ...rules.factions.riverfolk import TRADE_POST_COST, TRADE_POST_POINTS
from ...rules.steps import Step
from ...rules.woodland import BY_RIVER
from ..descriptions import SERVICE_RULES
from ..names import spoken
from . import warfare
from .cards import crafting_cost, discarded, still_craftable
from .decision import (
    Choice,
    Decision,
    asks,
    either,
    explains,
    meaning,
    numbers,
    one_of,
    suit_at,
    the,
)

_EXPORTS = "You get neither its effect nor its VP, but 1 warrior joins Payments as a future fund."


def _places_warrior(choice: Choice, clearing: int) -> str:
    after = choice.imagined()
    shift_warriors(after, RIVERFOLK, clearing, 1)
    return f"You place a warrior in {clearing + 1}. {choice.rule_changes(after)}".strip()


@explains(Step.FIRST_WARRIOR)
def _first_warrior(choice: Choice) -> kit.Meaning:
    clearing = choice.action - PLACE
    river = f"The river leads from there to {kit.listed(numbers(BY_RIVER[clearing]))}."
    return meaning(_places_warrior(choice, clearing), river)


@explains(Step.SET_PRICE)
def _price(choice: Choice) -> kit.Meaning:
    service, price = Service(choice.ask.subject), counted(choice.action - NUMBER, "warrior")
    return meaning(
        f"Until your next Evening, a buyer of {spoken(service).title()} puts {price} in Payments.",
        SERVICE_RULES[service],
    )


@explains(Step.BUY_SERVICE)
def _buy(choice: Choice) -> kit.Meaning:
    if choice.action == PASS:
        return meaning(f"You buy nothing{' more' * (choice.ask.subject > 0)} in this turn.")
    service = Service(choice.action - BUY)
    price, boards = choice.state.riverfolk.prices[service], choice.state.boards
    cost = f"{counted(price, 'warrior')} of the {choice.board.supply} in your supply"
    funds = "Your warriors become their funds, and return only when they spend them."
    if is_vagabond(choice.faction):
        cost = f"{counted(price, 'item')}, exhausted"
        funds = f"The Riverfolk gain {counted(min(price, boards[RIVERFOLK].supply), 'fund')}."
    unarmed = service == Service.MERCENARIES and not boards[RIVERFOLK].occupied
    gets = {
        Service.HAND_CARD: "You take any one card from the Riverfolk's hand.",
        Service.RIVERBOATS: "Rivers count as paths for you for the rest of this turn.",
        Service.MERCENARIES: "In this turn's Daylight and Evening, Riverfolk warriors count as "
        "yours for rule and in battle, but you cannot move them.",
    }
    return meaning(
        gets[service],
        funds,
        cost=cost,
        warning="The Riverfolk have no warrior on the map." * unarmed,
    )


@explains(Step.BUY_CARD)
def _buy_card(choice: Choice) -> kit.Meaning:
    return meaning(f"{choice.card(choice.action - CARD)} joins your hand. You have paid for it.")


@asks(Step.RIVERFOLK_DAYLIGHT)
def _ask_daylight(decision: Decision) -> str:
    funds = sum(decision.state.riverfolk.funds)
    if funds == 0:
        return "no fund is left: end Daylight"
    uses = "move, battle, draw, craft, recruit or establish a trade post"
    return f"use your funds ({funds} left) to {uses}, or end Daylight"


@explains(Step.RIVERFOLK_DAYLIGHT)
def _daylight(choice: Choice) -> kit.Meaning:
    action, state = choice.action, choice.state
    if action == PASS:
        return _end_daylight(choice)
    if action == EXPORT:
        cards = members_of(craftable_cards(state, choice.cards, RIVERFOLK))
        if len(cards) == 1:
            return _export(choice, cards[0])
        return meaning(
            f"You then choose {either(map(choice.card, cards))} to discard.",
            _EXPORTS,
            cost="a card, and the funds that would craft it, committed",
        )
    if action >= ESTABLISH:
        return _establish(choice, action - ESTABLISH)
    fund = one_of(sum(state.riverfolk.funds), "funds")
    if RECRUIT <= action < DRAW:
        return meaning(_places_warrior(choice, action - RECRUIT), cost=f"{fund}, spent for good")
    cost = f"{fund}, committed until your next Birdsong"
    if action == DRAW:
        return meaning("You draw a card, which everyone can see.", cost=cost)
    return meaning(warfare.battle(choice) if action >= BATTLE else warfare.move(choice), cost=cost)


def _end_daylight(choice: Choice) -> kit.Meaning:
    funds, posts = sum(choice.state.riverfolk.funds), choice.state.map.count[Piece.TRADE_POST]
    excess = choice.board.hand.size - HAND_LIMIT
    dividends = f"With a trade post on the map, they score {funds // 2} VP in your next Birdsong."
    if not posts:
        dividends = "They score nothing, as you have no trade post on the map."
    return meaning(
        choice.evening(f"you {f'discard {excess} and ' * (excess > 0)}set your prices"),
        f"You keep {counted(funds, 'fund')}." * (funds > 0),
        dividends * (funds > 1 and choice.board.scoring),
        still_craftable(choice),
    )


def _establish(choice: Choice, clearing: int) -> kit.Meaning:
    ruler = choice.state.map.clearings[clearing].ruler
    warrior = " and a warrior" * (choice.board.supply > 0 or ruler == RIVERFOLK)
    return meaning(
        f"You place a trade post{warrior} in {clearing + 1}.",
        choice.scores(TRADE_POST_POINTS),
        f"You can craft 1 more {suit_at(clearing)} symbol in each turn.",
        cost=f"{TRADE_POST_COST} funds in {_whose(ruler)}, spent for good",
    )


def _export(choice: Choice, card: int) -> kit.Meaning:
    empty = choice.board.supply == 0
    return meaning(
        discarded(choice, card),
        _EXPORTS * (not empty),
        cost=crafting_cost(choice, card),
        warning="Your supply is empty, so you would get nothing for it." * empty,
    )


@explains(Step.EXPORT)
def _choose_export(choice: Choice) -> kit.Meaning:
    return _export(choice, choice.action - CARD)


def _whose(faction: int) -> str:
    return "your own colour" if faction == RIVERFOLK else f"the colour of {the(faction)}"


@explains(Step.COMMIT_FUND)
def _commit(choice: Choice) -> kit.Meaning:
    colour = choice.action - FACTION
    left = choice.state.riverfolk.funds[colour] - 1
    return meaning(
        f"It comes back in your next Birdsong. That leaves {left} of its colour, and a trade post "
        f"takes {TRADE_POST_COST} in the colour of its clearing's ruler.",
        cost=f"1 fund in {_whose(colour)}",
    )


@asks(Step.SPEND_FUND)
def _ask_spend(decision: Decision) -> str:
    if decision.state.turn.faction != RIVERFOLK or decision.ask.amount > 1:
        return f"a trade post fell: give back half of your funds, {decision.ask.amount} more"
    return "choose the colour of the fund to give back"


@explains(Step.SPEND_FUND)
def _spend(choice: Choice) -> kit.Meaning:
    colour = choice.action - FACTION
    supply = "your supply" if colour == RIVERFOLK else f"the supply of {the(colour)}"
    return meaning(f"The warrior returns to {supply}.", cost=f"1 fund in {_whose(colour)}")
