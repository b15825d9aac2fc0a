"""The Woodland Alliance (R9)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import (
    EVERYONE,
    Array,
    Legal,
    Pending,
    allow_each,
    constant,
    has,
    rule,
    tell,
    tell_only,
)

from ..actions import BATTLE, CARD, ORGANIZE, PASS, RECRUIT, REVOLT, SPREAD, TRAIN
from ..battle import battle_sites, declare_battle
from ..board import in_supply, neighbours_of_all, place_piece, place_warriors, placeable
from ..components import ALLIANCE, CLEARING_SUITS, FACTIONS, MECHANICAL, NONE, Piece, matching
from ..crafting import offer_crafts
from ..deck import (
    ALL_SUITS,
    count_of_suits,
    depends_on_hand,
    discard,
    discard_from,
    draw_step,
    kinds_in,
    offer_of_suits,
    suits_in,
    top_card,
)
from ..effects import offer_birdsong_cards, offer_daylight_cards, show_hand, took_card_option
from ..movement import begin_move, offer_moves
from ..removal import remove_all_enemies, remove_own_warrior, resolve_losses
from ..scoring import score_points
from ..state import Cards, State
from ..steps import FLOW, Step, again, count_down, push, who
from ..woodland import CLEARINGS, EVERYWHERE, OF_SUIT, SUIT_OF

STARTING_SUPPORTERS, SUPPORTER_LIMIT, REVOLT_COST, MARTIAL_LAW = 3, 5, 2, 3
# By the number of sympathy tokens already on the map.
SYMPATHY_COST: Array[int] = constant([1, 1, 1, 2, 2, 2, 3, 3, 3, 3])
SYMPATHY_POINTS = constant([0, 1, 1, 1, 2, 2, 3, 4, 4, 4])


@rule
def set_up(state: State, cards: Cards, faction: int) -> None:
    for _ in range(STARTING_SUPPORTERS):
        _draw_supporter(state, cards)


@rule
def supporters_full(state: State) -> bool:
    """R9.3."""
    return state.map.count[Piece.BASE] == 0 and state.alliance.supporters.size >= SUPPORTER_LIMIT


@rule
def _gain_supporter(state: State, cards: Cards, card: int, witnesses: int) -> None:
    if supporters_full(state):
        tell("The supporters are full, and {card} is discarded", card)
        discard(state, cards, card)
        return
    witnesses |= state.boards[ALLIANCE].viewers
    tell_only(witnesses, "{card} joins the supporters", card)
    tell_only(~witnesses, "A card joins the supporters")
    kit.add_to_hand(state.alliance.supporters, card, witnesses)


@rule
def _draw_supporter(state: State, cards: Cards) -> None:
    card = top_card(state)
    if card != NONE:
        _gain_supporter(state, cards, card, 0)


@rule
def _give_supporter(state: State, cards: Cards, giver: int, card: int) -> None:
    board = state.boards[giver]
    witnesses = (
        EVERYONE if supporters_full(state) else board.viewers | state.boards[ALLIANCE].viewers
    )
    kit.remove_from_hand(board.hand, card, witnesses)
    _gain_supporter(state, cards, card, witnesses)


@FLOW.run(Step.OUTRAGE)
def outrage(state: State, cards: Cards, ask: Pending) -> None:
    """R9.4 and R14.6."""
    tell("{faction} causes Outrage in a {suit} clearing", who(ask), ask.subject)
    if who(ask) == MECHANICAL:
        _draw_supporter(state, cards)
    else:
        push(state, Step.GIVE_SUPPORTER, who(ask), ask.subject)


@FLOW.offer(Step.GIVE_SUPPORTER, "answer Outrage with a card that matches {suit}")
def offer_outrage(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    depends_on_hand(state, who(ask), legal)
    offer_of_suits(cards, state.boards[who(ask)].hand, matching(ask.subject), legal)
    if legal.count == 0:
        kit.allow(legal, PASS)


@FLOW.take(Step.GIVE_SUPPORTER)
def answer_outrage(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS:
        show_hand(state, who(ask), ALLIANCE)
        _draw_supporter(state, cards)
    else:
        _give_supporter(state, cards, who(ask), action - CARD)


@FLOW.run(Step.BASE_LOST)
def lose_base(state: State, cards: Cards, ask: Pending) -> None:
    """R9.5."""
    alliance = state.alliance
    for index in range(alliance.supporters.size - 1, -1, -1):
        card = alliance.supporters.slots[index].card
        if has(matching(ask.subject), cards.kinds[card].suit):
            tell("{faction} discards the supporter {card}", ALLIANCE, card)
            discard_from(state, cards, alliance.supporters, card)
    lost = (alliance.officers + 1) // 2
    tell("{faction} loses officers: {}", ALLIANCE, lost)
    alliance.officers -= lost
    state.boards[ALLIANCE].supply += lost
    excess = alliance.supporters.size - SUPPORTER_LIMIT
    if state.map.count[Piece.BASE] == 0 and excess > 0:
        push(state, Step.DISCARD_SUPPORTER, ALLIANCE, ALL_SUITS, amount=excess)


@FLOW.offer(Step.SPEND_SUPPORTER, "spend {suits} supporters{_}: {} to go")
@FLOW.offer(Step.DISCARD_SUPPORTER, "discard down to five supporters")
def offer_supporters(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    kit.ask_anyway(legal)
    offer_of_suits(cards, state.alliance.supporters, ask.subject, legal)


@FLOW.take(Step.SPEND_SUPPORTER)
@FLOW.take(Step.DISCARD_SUPPORTER)
def spend_supporter(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{faction} gives up the supporter {card}", ALLIANCE, action - CARD)
    discard_from(state, cards, state.alliance.supporters, action - CARD)
    count_down(state, ask)


@rule
def birdsong(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.ALLIANCE_BIRDSONG, ALLIANCE)


@rule
def unsympathetic(state: State) -> int:
    """Where a sympathy token could be placed."""
    if in_supply(state, Piece.SYMPATHY) == 0:
        return 0
    return placeable(state, ALLIANCE) & ~state.map.holding[Piece.SYMPATHY]


@rule
def spread_cost(state: State, clearing: int) -> int:
    """R9.8, with Martial Law."""
    cost = SYMPATHY_COST[state.map.count[Piece.SYMPATHY]]
    for faction in range(FACTIONS):
        if faction != ALLIANCE and state.map.clearings[clearing].warriors[faction] >= MARTIAL_LAW:
            return cost + 1
    return cost


@FLOW.offer(Step.ALLIANCE_BIRDSONG, "revolt, spread sympathy, or end Birdsong")
def offer_birdsong(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    supporters, sympathetic = state.alliance.supporters, state.map.holding[Piece.SYMPATHY]
    if supporters.size > 0:
        kit.ask_anyway(legal)
    kit.allow(legal, PASS)
    offer_birdsong_cards(state, cards, ALLIANCE, legal)
    reach = neighbours_of_all(state, ALLIANCE, sympathetic) if sympathetic else EVERYWHERE
    reach &= unsympathetic(state)
    for suit in range(CLEARING_SUITS):
        support = count_of_suits(cards, supporters, matching(suit))
        baseless = state.map.count_by_suit[Piece.BASE][suit] == 0
        if baseless and support >= REVOLT_COST and not state.turn.acted:
            allow_each(legal, REVOLT, sympathetic & OF_SUIT[suit] & placeable(state, ALLIANCE))
        for clearing in range(CLEARINGS):
            if has(reach & OF_SUIT[suit], clearing) and spread_cost(state, clearing) <= support:
                kit.allow(legal, SPREAD + clearing)


@FLOW.take(Step.ALLIANCE_BIRDSONG)
def take_birdsong(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS or took_card_option(state, cards, ask, action):
        return
    again(state, ask)
    if action < SPREAD:
        clearing, cost = action - REVOLT, REVOLT_COST
        _revolt(state, clearing)
    else:
        clearing, cost = action - SPREAD, spread_cost(state, action - SPREAD)
        state.turn.acted = True
        _place_sympathy(state, clearing)
    push(state, Step.SPEND_SUPPORTER, ALLIANCE, matching(SUIT_OF[clearing]), amount=cost)


@rule
def _place_sympathy(state: State, clearing: int) -> None:
    points = SYMPATHY_POINTS[state.map.count[Piece.SYMPATHY]]
    place_piece(state, Piece.SYMPATHY, clearing)
    score_points(state, ALLIANCE, points)


@rule
def _train_officer(state: State) -> None:
    tell("{faction} gains an officer", ALLIANCE)
    state.boards[ALLIANCE].supply -= 1
    state.alliance.officers += 1


@rule
def _revolt(state: State, clearing: int) -> None:
    """R9.7."""
    tell("{faction} revolts in {place}", ALLIANCE, clearing)
    remove_all_enemies(state, ALLIANCE, clearing)
    place_piece(state, Piece.BASE, clearing)
    rebels = state.map.count_by_suit[Piece.SYMPATHY][SUIT_OF[clearing]]
    supply = state.boards[ALLIANCE].supply
    if supply > rebels:
        place_warriors(state, ALLIANCE, clearing, rebels)
        _train_officer(state)
    elif supply > 0:
        place_warriors(state, ALLIANCE, clearing, supply - 1)
        push(state, Step.LAST_REBEL, ALLIANCE, clearing)
    resolve_losses(state)


@FLOW.offer(Step.LAST_REBEL, "put the last warrior in {place}, or make it an officer")
def offer_last_rebel(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """R1.5."""
    kit.allow(legal, RECRUIT + ask.subject)
    kit.allow(legal, TRAIN)


@FLOW.take(Step.LAST_REBEL)
def place_last_rebel(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == TRAIN:
        _train_officer(state)
    else:
        place_warriors(state, ALLIANCE, ask.subject, 1)


@rule
def daylight(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.ALLIANCE_DAYLIGHT, ALLIANCE)


@rule
def training_suits(state: State) -> int:
    suits = 0
    for suit in range(CLEARING_SUITS):
        if state.map.count_by_suit[Piece.BASE][suit] > 0:
            suits |= matching(suit)
    return suits


@FLOW.offer(Step.ALLIANCE_DAYLIGHT, "craft, mobilize, train, or end Daylight")
def offer_daylight(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    suits = suits_in(cards, state.boards[ALLIANCE].hand)
    depends_on_hand(state, ALLIANCE, legal)
    kit.allow(legal, PASS)
    offer_crafts(state, cards, ALLIANCE, legal)
    offer_daylight_cards(state, cards, ALLIANCE, legal)
    allow_each(legal, CARD, kinds_in(state.boards[ALLIANCE].hand))
    if suits & training_suits(state) and state.boards[ALLIANCE].supply > 0:
        kit.allow(legal, TRAIN)


@FLOW.take(Step.ALLIANCE_DAYLIGHT)
def take_daylight(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS or took_card_option(state, cards, ask, action):
        return
    again(state, ask)
    if action == TRAIN:
        _train_officer(state)
        push(state, Step.SPEND, ALLIANCE, training_suits(state), amount=1)
    else:
        _give_supporter(state, cards, ALLIANCE, action - CARD)


@rule
def evening(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.OPERATIONS, ALLIANCE)


@FLOW.offer(Step.OPERATIONS, "take a military operation, or end the turn")
def offer_operations(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    board = state.boards[ALLIANCE]
    kit.allow(legal, PASS)
    if state.turn.actions < state.alliance.officers:
        offer_moves(state, ALLIANCE, EVERYWHERE, legal)
        allow_each(legal, BATTLE, battle_sites(state, ALLIANCE))
        if board.supply > 0:
            allow_each(legal, RECRUIT, state.map.holding[Piece.BASE] & placeable(state, ALLIANCE))
        allow_each(legal, ORGANIZE, board.occupied & unsympathetic(state))


@FLOW.take(Step.OPERATIONS)
def take_operation(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R9.10."""
    if action == PASS:
        draw_step(state, cards, ALLIANCE, state.map.count[Piece.BASE])
        return
    again(state, ask)
    state.turn.actions += 1
    if action < BATTLE:
        begin_move(state, ALLIANCE, action)
    elif action < RECRUIT:
        declare_battle(state, ALLIANCE, action - BATTLE)
    elif action < ORGANIZE:
        place_warriors(state, ALLIANCE, action - RECRUIT, 1)
    else:
        remove_own_warrior(state, ALLIANCE, action - ORGANIZE)
        _place_sympathy(state, action - ORGANIZE)
