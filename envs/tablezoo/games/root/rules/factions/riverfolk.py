"""The Riverfolk Company, and the services that it sells (R13)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, bit_count, has, rule, tell

from ..actions import (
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
from ..battle import battle_sites, declare_battle
from ..board import place_piece, place_warriors, placeable, vagabond_of
from ..components import (
    ANY,
    CLEARING_SUITS,
    FACTIONS,
    NONE,
    PIECE_LIMIT,
    RIVERFOLK,
    SERVICES,
    TOP_PRICE,
    Piece,
    Service,
    is_vagabond,
)
from ..crafting import craftable_cards, offer_crafts, pay_to_craft
from ..deck import discard_from, hand_over, kinds_in
from ..effects import offer_daylight_cards, took_card_option
from ..movement import begin_move, offer_moves
from ..scoring import score_points
from ..state import Cards, State
from ..steps import FLOW, Step, again, allow_any, count_down, push, who
from ..woodland import CLEARINGS, EVERYWHERE, ON_RIVER, SUIT_OF
from .items import USABLE, count_items

STARTING_WARRIORS, STARTING_PAYMENTS, PROTECTIONISM = 4, 3, 2
TRADE_POST_COST, TRADE_POST_POINTS = 2, 2


@rule
def set_up(state: State, cards: Cards, faction: int) -> None:
    _pay(state, RIVERFOLK, STARTING_PAYMENTS)
    _ask_prices(state)
    push(state, Step.FIRST_WARRIOR, RIVERFOLK, amount=STARTING_WARRIORS)


@rule
def _pay(state: State, colour: int, wanted: int) -> None:
    """Put warriors from a supply in Payments, while any remain."""
    count = min(wanted, state.boards[colour].supply)
    tell("Payments gains {warriors} of {faction}", count, colour)
    state.boards[colour].supply -= count
    state.riverfolk.payments[colour] += count


@FLOW.offer(Step.FIRST_WARRIOR, "place a warrior on the river{_}{_}: {} to go")
def offer_river(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, PLACE, ON_RIVER & placeable(state, RIVERFOLK))


@FLOW.take(Step.FIRST_WARRIOR)
def place_first_warrior(state: State, cards: Cards, ask: Pending, action: int) -> None:
    place_warriors(state, RIVERFOLK, action - PLACE, 1)
    count_down(state, ask)


@rule
def _ask_prices(state: State) -> None:
    for service in range(SERVICES - 1, -1, -1):
        push(state, Step.SET_PRICE, RIVERFOLK, service)


@FLOW.offer(Step.SET_PRICE, "set the price of {service}")
def offer_prices(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, NUMBER + 1, (1 << TOP_PRICE) - 1)


@FLOW.take(Step.SET_PRICE)
def set_price(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("The price of {service} is {}", ask.subject, action - NUMBER)
    state.riverfolk.prices[ask.subject] = action - NUMBER


@FLOW.offer(Step.BUY_SERVICE, "buy a Riverfolk service, or pass ({} bought so far)")
def offer_services(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """R13.3 to R13.7."""
    buyer, prices = who(ask), state.riverfolk.prices
    board, wanderer = state.boards[buyer], is_vagabond(buyer)
    if ask.subject > bit_count(board.present & state.map.holding[Piece.TRADE_POST]):
        return
    purse = count_items(vagabond_of(state, buyer), USABLE) if wanderer else board.supply
    kit.allow(legal, PASS)
    if prices[Service.HAND_CARD] <= purse and state.boards[RIVERFOLK].hand.size > 0:
        kit.allow(legal, BUY + Service.HAND_CARD)
    if prices[Service.RIVERBOATS] <= purse and not state.turn.riverboats:
        kit.allow(legal, BUY + Service.RIVERBOATS)
    if prices[Service.MERCENARIES] <= purse and not state.turn.mercenaries and not wanderer:
        kit.allow(legal, BUY + Service.MERCENARIES)


@FLOW.take(Step.BUY_SERVICE)
def buy_service(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS:
        return
    buyer, service = who(ask), action - BUY
    price = state.riverfolk.prices[service]
    tell("{faction} buys {service} for {}", buyer, service, price)
    push(state, Step.BUY_SERVICE, buyer, ask.subject + 1)
    if service == Service.HAND_CARD:
        push(state, Step.BUY_CARD, buyer)
    elif service == Service.RIVERBOATS:
        state.turn.riverboats = True
    else:
        state.turn.mercenaries = True
    _pay(state, RIVERFOLK if is_vagabond(buyer) else buyer, price)
    if is_vagabond(buyer):
        push(state, Step.EXHAUST, buyer, amount=price)


@FLOW.offer(Step.BUY_CARD, "take a card from the Riverfolk's hand")
def offer_wares(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, CARD, kinds_in(state.boards[RIVERFOLK].hand))


@FLOW.take(Step.BUY_CARD)
def buy_card(state: State, cards: Cards, ask: Pending, action: int) -> None:
    hand_over(state, cards, RIVERFOLK, who(ask), action - CARD)


@rule
def birdsong(state: State, cards: Cards, faction: int) -> None:
    """R13.9."""
    riverfolk = state.riverfolk
    if sum(riverfolk.payments) == 0:
        _pay(state, RIVERFOLK, PROTECTIONISM)
    if state.map.count[Piece.TRADE_POST] > 0:
        score_points(state, RIVERFOLK, sum(riverfolk.funds) // 2)
    for colour in range(FACTIONS):
        riverfolk.funds[colour] += riverfolk.payments[colour] + riverfolk.committed[colour]
    kit.clear(riverfolk.payments)
    kit.clear(riverfolk.committed)
    tell("{faction} gathers funds: {}", RIVERFOLK, sum(riverfolk.funds))


@rule
def daylight(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.RIVERFOLK_DAYLIGHT, RIVERFOLK)


@rule
def trade_post_sites(state: State) -> int:
    """Ruled clearings that could take a trade post, whatever the funds (R13.13)."""
    free, sites = placeable(state, RIVERFOLK) & ~state.map.holding[Piece.TRADE_POST], 0
    for clearing in range(CLEARINGS):
        left = state.riverfolk.posts_placed[SUIT_OF[clearing]] < PIECE_LIMIT[Piece.TRADE_POST]
        if left and state.map.clearings[clearing].ruler != NONE:
            sites |= 1 << clearing
    return sites & free


@FLOW.offer(Step.RIVERFOLK_DAYLIGHT, "commit or spend funds, or end Daylight")
def offer_daylight(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    funds = state.riverfolk.funds
    kit.allow(legal, PASS)
    offer_crafts(state, cards, RIVERFOLK, legal)
    offer_daylight_cards(state, cards, RIVERFOLK, legal)
    if sum(funds) == 0:
        return
    offer_moves(state, RIVERFOLK, EVERYWHERE, legal)
    allow_each(legal, BATTLE, battle_sites(state, RIVERFOLK))
    # A fund of their own colour goes back to the supply in time to be recruited.
    if state.boards[RIVERFOLK].supply + funds[RIVERFOLK] > 0:
        allow_each(legal, RECRUIT, ON_RIVER & placeable(state, RIVERFOLK))
    kit.allow(legal, DRAW)
    sites = trade_post_sites(state)
    for clearing in range(CLEARINGS):
        if has(sites, clearing) and funds[state.map.clearings[clearing].ruler] >= TRADE_POST_COST:
            kit.allow(legal, ESTABLISH + clearing)
    if craftable_cards(state, cards, RIVERFOLK):
        kit.allow(legal, EXPORT)


@FLOW.take(Step.RIVERFOLK_DAYLIGHT)
def take_daylight(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R13.11."""
    if action == PASS or took_card_option(state, cards, ask, action):
        return
    again(state, ask)
    if action == EXPORT:
        push(state, Step.EXPORT, RIVERFOLK)
    elif action >= ESTABLISH:
        _establish_trade_post(state, action - ESTABLISH)
    elif RECRUIT <= action < DRAW:
        push(state, Step.RIVER_RECRUIT, RIVERFOLK, action - RECRUIT)
        push(state, Step.SPEND_FUND, RIVERFOLK, amount=1)
    else:
        if action == DRAW:
            push(state, Step.DRAW, RIVERFOLK, amount=1)
        elif action >= BATTLE:
            declare_battle(state, RIVERFOLK, action - BATTLE)
        else:
            begin_move(state, RIVERFOLK, action)
        push(state, Step.COMMIT_FUND, RIVERFOLK, amount=1)


@FLOW.offer(Step.COMMIT_FUND, "choose the colour of a fund to commit{_}{_}: {} to go")
@FLOW.offer(Step.SPEND_FUND, "choose the colour of a fund to give back{_}{_}: {} to go")
def offer_funds(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    funds, colours = state.riverfolk.funds, 0
    for colour in range(FACTIONS):
        colours |= min(funds[colour], 1) << colour
    allow_any(legal, FACTION, colours, sum(funds) <= ask.amount)


@rule
def _return_funds(state: State, colour: int, count: int) -> None:
    tell("Funds gives back {warriors} to {faction}", count, colour)
    state.riverfolk.funds[colour] -= count
    state.boards[colour].supply += count


@FLOW.take(Step.SPEND_FUND)
def spend_fund(state: State, cards: Cards, ask: Pending, action: int) -> None:
    _return_funds(state, action - FACTION, 1)
    count_down(state, ask)


@FLOW.take(Step.COMMIT_FUND)
def commit_fund(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{faction} commits a warrior of {faction}", RIVERFOLK, action - FACTION)
    state.riverfolk.funds[action - FACTION] -= 1
    state.riverfolk.committed[action - FACTION] += 1
    count_down(state, ask)


@FLOW.run(Step.RIVER_RECRUIT)
def recruit(state: State, cards: Cards, ask: Pending) -> None:
    place_warriors(state, RIVERFOLK, ask.subject, 1)


@rule
def _settle_any_symbols(state: State) -> None:
    """Funds committed for "any" take the emptiest tracks, and so never a space opened later."""
    paid, spaces = state.turn.activated, state.riverfolk.posts_placed
    for _ in range(paid[ANY]):
        emptiest = 0
        for suit in range(CLEARING_SUITS):
            if spaces[suit] - paid[suit] > spaces[emptiest] - paid[emptiest]:
                emptiest = suit
        paid[emptiest] += 1
    paid[ANY] = 0


@rule
def _establish_trade_post(state: State, clearing: int) -> None:
    _settle_any_symbols(state)
    _return_funds(state, state.map.clearings[clearing].ruler, TRADE_POST_COST)
    state.riverfolk.posts_placed[SUIT_OF[clearing]] += 1
    place_piece(state, Piece.TRADE_POST, clearing)
    place_warriors(state, RIVERFOLK, clearing, 1)
    score_points(state, RIVERFOLK, TRADE_POST_POINTS)


@FLOW.offer(Step.EXPORT, "choose a card to export")
def offer_exports(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, CARD, craftable_cards(state, cards, RIVERFOLK))


@FLOW.take(Step.EXPORT)
def export(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R13.12."""
    tell("{faction} exports {card}", RIVERFOLK, action - CARD)
    discard_from(state, cards, state.boards[RIVERFOLK].hand, action - CARD)
    _pay(state, RIVERFOLK, 1)
    pay_to_craft(state, cards, RIVERFOLK, action - CARD)


@FLOW.run(Step.TRADE_DISRUPTION)
def trade_disruption(state: State, cards: Cards, ask: Pending) -> None:
    """R13.14."""
    lost = (sum(state.riverfolk.funds) + 1) // 2
    if lost > 0:
        tell("Trade is disrupted")
        push(state, Step.SPEND_FUND, RIVERFOLK, amount=lost)


@rule
def evening(state: State, cards: Cards, faction: int) -> None:
    _ask_prices(state)
    push(state, Step.DISCARD, RIVERFOLK)
