"""The rows of the Riverfolk's own actions, and of buying their services."""

from tablezoo.engine.kit import Pending, bit_count, has, rule, unit

from ...rules import actions as act
from ...rules.board import vagabond_of
from ...rules.components import EYRIE, FACTIONS, RIVERFOLK, Effect, Piece, Service, is_vagabond
from ...rules.crafting import is_craftable, item_points
from ...rules.factions.items import USABLE, count_items
from ...rules.factions.riverfolk import TRADE_POST_COST, TRADE_POST_POINTS
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import CLEARINGS, ON_RIVER
from ..census import Census
from ..hand import missing_symbols
from .effects import note_faction, note_placement, note_points
from .record import ActionFacts
from .register import describes, describes_answers


@rule
def note_funds(state: State, used: int, posts: int, row: ActionFacts) -> None:
    """Funds leave the box, and the dividend with them, while `posts` trade posts are added."""
    funds, standing = sum(state.riverfolk.funds), state.map.count[Piece.TRADE_POST]
    before = funds // 2 if standing > 0 else 0
    after = (funds - used) // 2 if standing + posts > 0 else 0
    row.paid, row.left = unit(used, 4), unit(funds - used, 12)
    row.income = unit(after - before, 2)


@describes(act.ESTABLISH)
def establish(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    clearing = action - act.ESTABLISH
    ruler = state.map.clearings[clearing].ruler
    supply = state.boards[RIVERFOLK].supply + (TRADE_POST_COST if ruler == RIVERFOLK else 0)
    note_placement(state, census, clearing, min(1, supply), Piece.TRADE_POST, row)
    note_points(state, census, TRADE_POST_POINTS, row)
    note_funds(state, TRADE_POST_COST, 1, row)
    note_faction(state, cards, census, ruler, row)


@describes(act.EXPORT)
def export(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    row.cards, row.amount = -1 / 2, min(1, state.boards[RIVERFOLK].supply) / 12


@describes_answers(Step.COMMIT_FUND, Step.SPEND_FUND)
def fund(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """`sites` are the trade posts that this colour could pay for."""
    colour = action - act.FACTION
    left = state.riverfolk.funds[colour] - 1
    sites = bit_count(state.boards[colour].ruled & census.room)
    row.paid, row.left, row.sites = 1 / 4, unit(left, 12), sites / 12
    row.next_points = TRADE_POST_POINTS / 5 if sites > 0 and left >= TRADE_POST_COST else 0.0
    row.amount = unit(state.boards[colour].supply, 12)


@rule
def _purse(state: State, buyer: int) -> int:
    if is_vagabond(buyer):
        return count_items(vagabond_of(state, buyer), USABLE)
    return state.boards[buyer].supply


@describes_answers(Step.SET_PRICE)
def price(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """`sites` are the factions that could pay it."""
    asked, buyers = action - act.NUMBER, 0
    for buyer in range(RIVERFOLK):
        buyers += 1 if has(state.setting.factions, buyer) and _purse(state, buyer) >= asked else 0
    row.which[ask.subject] = 1
    row.amount, row.sites = asked / 12, buyers / 12


@describes(act.BUY)
def purchase(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    own, service = census.faction, action - act.BUY
    cost = state.riverfolk.prices[service]
    note_faction(state, cards, census, RIVERFOLK, row)
    row.which[service] = 1
    row.paid, row.left = cost / 4, unit(_purse(state, own) - cost, 12)
    if service == Service.HAND_CARD:
        _note_wares(state, cards, census, row)
    elif service == Service.RIVERBOATS:
        row.sites = bit_count(state.boards[own].occupied & ON_RIVER) / 12
    else:
        _note_mercenaries(state, census, row)


@rule
def _note_wares(state: State, cards: Cards, census: Census, row: ActionFacts) -> None:
    """`suit` flags every suit on sale."""
    wares, points = state.boards[RIVERFOLK].hand, 0
    for index in range(wares.size):
        card = wares.slots[index].card
        kind = cards.kinds[card]
        row.suit[kind.suit] = 1
        payable = kind.effect == Effect.ITEM and missing_symbols(census.hand, kind) == 0
        if payable and is_craftable(state, cards, census.faction, card):
            points = max(points, item_points(state, cards, census.faction, card))
    row.cards, row.craft_points = 1 / 2, points / 9


@rule
def _note_mercenaries(state: State, census: Census, row: ActionFacts) -> None:
    """`sites` are the clearings whose rule they would bring."""
    own, hired, gained = census.faction, 0, 0
    for clearing in range(CLEARINGS):
        here, best = state.map.clearings[clearing], 0
        hired += here.warriors[RIVERFOLK]
        if here.warriors[RIVERFOLK] > 0 and here.ruler != own and here.pieces[Piece.GARDEN] == 0:
            for other in range(FACTIONS):
                if other != own and other != RIVERFOLK:
                    best = max(best, here.warriors[other] + here.buildings[other])
            strength = census.clearings[clearing].strength + here.warriors[RIVERFOLK]
            ties = own == EYRIE and has(state.boards[own].present, clearing)
            gained += 1 if strength > best or (strength == best and ties) else 0
    row.amount, row.sites = unit(hired, 12), gained / 12
