"""The Lizard Cult (R12)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import EVERYONE, Legal, Pending, allow_each, constant, has, rule, tell

from ..actions import (
    BATTLE,
    BUILD,
    CARD,
    CONVERT,
    FACTION,
    MOVE,
    PASS,
    PIECE,
    PLACE,
    RECRUIT,
    SACRIFICE,
    SANCTIFY,
    SCORE,
    SUIT,
)
from ..battle import battle_sites, declare_battle
from ..board import building_sites, place_piece, place_warriors, placeable, shift_warriors
from ..components import (
    BIRD,
    BUILDINGS,
    CARD_KINDS,
    CLEARING_SUITS,
    CULT,
    FACTIONS,
    NONE,
    PIECE_LIMIT,
    SUITS,
    Piece,
    is_vagabond,
)
from ..crafting import offer_crafts
from ..deck import (
    depends_on_hand,
    discard_from,
    draw_step,
    random_card,
    suits_in,
    to_discard_pile,
)
from ..effects import offer_birdsong_cards, offer_daylight_cards, took_card_option
from ..movement import begin_move, offer_moves
from ..removal import remove_piece, remove_warriors, resolve_losses
from ..scoring import score_points
from ..state import Cards, State
from ..steps import FLOW, Step, again, push
from ..woodland import BY_PATH, CLEARINGS, DESTINATION, OF_SUIT, SUIT_OF

STARTING_WARRIORS, CRUSADE_COST, SANCTIFY_COST = 4, 2, 3  # converting costs the same as a crusade
BUILD_GARDEN = BUILD + Piece.GARDEN * CLEARINGS
# By the number of gardens of one suit on the map.
GARDEN_POINTS = constant([0, 0, 2, 2, 3, 4])
DRAW_BONUS = constant([0, 0, 1, 1, 1, 1])


@rule
def set_up(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.FIRST_OUTCAST, CULT)
    push(state, Step.CORNER, CULT)


@rule
def settle(state: State, corner: int) -> None:
    place_piece(state, Piece.GARDEN, corner)
    place_warriors(state, CULT, corner, STARTING_WARRIORS)
    for clearing in range(CLEARINGS):
        if has(BY_PATH[corner], clearing):
            place_warriors(state, CULT, clearing, 1)


@FLOW.offer(Step.FIRST_OUTCAST, "choose the Outcast")
def offer_outcasts(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, SUIT, (1 << CLEARING_SUITS) - 1)


@FLOW.take(Step.FIRST_OUTCAST)
def choose_outcast(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("The Outcast is {suit}", action - SUIT)
    state.cult.outcast = action - SUIT


@FLOW.run(Step.FEAR)
def fear_of_the_faithful(state: State, cards: Cards, ask: Pending) -> None:
    """R12.5."""
    hand = state.boards[CULT].hand
    for _ in range(min(ask.amount, hand.size)):
        card = random_card(state, hand)
        tell("{faction} discards {card} in fear", CULT, card)
        discard_from(state, cards, hand, card)


@rule
def leading_suit(state: State, cards: Cards) -> int:
    """The suit with strictly the most Lost Souls, birds aside, or NONE."""
    counts, leader, most = kit.scratch_ints(SUITS), NONE, 0
    for card in range(CARD_KINDS):
        counts[cards.kinds[card].suit] += state.cult.lost_souls[card]
    for suit in range(CLEARING_SUITS):
        if counts[suit] >= most:
            leader = suit if counts[suit] > most else NONE
            most = counts[suit]
    return leader


@rule
def birdsong(state: State, cards: Cards, faction: int) -> None:
    """R12.6 and R12.7."""
    cult, leader = state.cult, leading_suit(state, cards)
    if leader == cult.outcast or (leader == NONE and state.setting.law):
        tell("The Outcast, {suit}, is Hated", cult.outcast)
        cult.hated = True
    elif leader != NONE:
        tell("The Outcast is {suit}", leader)
        cult.outcast = leader
        cult.hated = False
    for card in range(CARD_KINDS):
        for _ in range(cult.lost_souls[card]):
            to_discard_pile(state, cards, card)
    kit.clear(cult.lost_souls)
    push(state, Step.CONSPIRACIES, CULT)


@rule
def conspiracy_cost(state: State, printed: int) -> int:
    return printed - 1 if state.cult.hated else printed


@rule
def gardens(state: State, suit: int) -> int:
    return state.map.count_by_suit[Piece.GARDEN][suit]


@FLOW.offer(Step.CONSPIRACIES, "crusade (move or battle), convert, sanctify, or end Birdsong")
def offer_conspiracies(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    cult, warriors, buildings = state.cult, 0, 0
    kit.allow(legal, PASS)
    offer_birdsong_cards(state, cards, CULT, legal)
    if cult.acolytes < conspiracy_cost(state, CRUSADE_COST):
        return
    outcast = OF_SUIT[cult.outcast]
    offer_moves(state, CULT, outcast, legal)
    allow_each(legal, BATTLE, outcast & battle_sites(state, CULT))
    for faction in range(FACTIONS):
        if faction != CULT and not is_vagabond(faction):
            warriors |= state.boards[faction].occupied
    allow_each(legal, CONVERT, outcast & warriors & placeable(state, CULT))
    garden_left = gardens(state, cult.outcast) < PIECE_LIMIT[Piece.GARDEN]
    if garden_left and cult.acolytes >= conspiracy_cost(state, SANCTIFY_COST):
        for piece in range(BUILDINGS):
            buildings |= 0 if piece == Piece.GARDEN else state.map.holding[piece]
        allow_each(legal, SANCTIFY, outcast & buildings & placeable(state, CULT))


@FLOW.take(Step.CONSPIRACIES)
def conspire(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R12.8 and R12.9."""
    if action == PASS or took_card_option(state, cards, ask, action):
        return
    again(state, ask)
    cost = conspiracy_cost(state, SANCTIFY_COST if action >= SANCTIFY else CRUSADE_COST)
    tell("{faction} spends acolytes: {}", CULT, cost)
    state.cult.acolytes -= cost
    state.boards[CULT].supply += cost
    if action < BATTLE:
        push(state, Step.OPTIONAL_BATTLE, CULT, 1 << DESTINATION[action - MOVE])
        begin_move(state, CULT, action)
    elif action < CONVERT:
        declare_battle(state, CULT, action - BATTLE)
    elif action < SANCTIFY:
        push(state, Step.CONVERT, CULT, action - CONVERT)
    else:
        push(state, Step.SANCTIFY, CULT, action - SANCTIFY)


@FLOW.offer(Step.CONVERT, "choose whose warrior to convert in {place}")
def offer_converts(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for faction, warriors in enumerate(state.map.clearings[ask.subject].warriors):
        if faction != CULT and warriors > 0:
            kit.allow(legal, FACTION + faction)


@FLOW.take(Step.CONVERT)
def convert(state: State, cards: Cards, ask: Pending, action: int) -> None:
    remove_warriors(state, CULT, action - FACTION, ask.subject, 1)
    place_warriors(state, CULT, ask.subject, 1)
    resolve_losses(state)


@FLOW.offer(Step.SANCTIFY, "choose a building to sanctify in {place}")
def offer_buildings(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for piece in range(BUILDINGS):
        if piece != Piece.GARDEN and state.map.clearings[ask.subject].pieces[piece] > 0:
            kit.allow(legal, PIECE + piece)


@FLOW.take(Step.SANCTIFY)
def sanctify(state: State, cards: Cards, ask: Pending, action: int) -> None:
    remove_piece(state, CULT, action - PIECE, ask.subject)
    place_piece(state, Piece.GARDEN, ask.subject)
    resolve_losses(state)


@rule
def daylight(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.RITUALS, CULT)


@FLOW.offer(Step.RITUALS, "perform a ritual, or end Daylight")
def offer_rituals(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """R12.10 to R12.12."""
    board, law, clearings, sites = state.boards[CULT], state.setting.law, 0, 0
    suits = suits_in(cards, board.hand)
    depends_on_hand(state, CULT, legal)
    kit.allow(legal, PASS)
    offer_daylight_cards(state, cards, CULT, legal)
    for suit in range(CLEARING_SUITS):
        if has(suits, suit):
            clearings |= OF_SUIT[suit]
            sites |= OF_SUIT[suit] if gardens(state, suit) < PIECE_LIMIT[Piece.GARDEN] else 0
    if board.supply > 0:
        allow_each(legal, RECRUIT, clearings & placeable(state, CULT))
    allow_each(legal, BUILD_GARDEN, sites & building_sites(state, CULT))
    if has(suits, BIRD) and (board.supply if law else board.occupied) > 0:
        kit.allow(legal, SACRIFICE)
    for suit in range(CLEARING_SUITS):
        used_up = law and has(state.turn.scored_suits, suit)
        if has(suits, suit) and gardens(state, suit) > 0 and not used_up:
            kit.allow(legal, SCORE + suit)


@FLOW.take(Step.RITUALS)
def perform_ritual(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS or took_card_option(state, cards, ask, action):
        return
    again(state, ask)
    if action < BUILD:
        place_warriors(state, CULT, action - RECRUIT, 1)
        push(state, Step.REVEAL, CULT, 1 << SUIT_OF[action - RECRUIT], amount=1)
    elif action < SACRIFICE:
        place_piece(state, Piece.GARDEN, action - BUILD_GARDEN)
        push(state, Step.REVEAL, CULT, 1 << SUIT_OF[action - BUILD_GARDEN], amount=1)
    elif action == SACRIFICE:
        if state.setting.law:
            _gain_acolyte(state)
        else:
            push(state, Step.SACRIFICE, CULT)
        push(state, Step.REVEAL, CULT, 1 << BIRD, amount=1)
    else:
        state.turn.scored_suits |= 1 << action - SCORE
        score_points(state, CULT, GARDEN_POINTS[gardens(state, action - SCORE)])
        push(state, Step.SPEND, CULT, 1 << action - SCORE, amount=1)


@FLOW.take(Step.REVEAL)
def reveal(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{faction} reveals {card}", CULT, action - CARD)
    kit.remove_from_hand(state.boards[CULT].hand, action - CARD)
    kit.add_to_hand(state.cult.revealed, action - CARD, EVERYONE)


@rule
def _gain_acolyte(state: State) -> None:
    tell("{faction} gains acolytes: {}", CULT, 1)
    state.boards[CULT].supply -= 1
    state.cult.acolytes += 1


@FLOW.take(Step.SACRIFICE)
def sacrifice(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{faction} sacrifices a warrior in {place}", CULT, action - PLACE)
    shift_warriors(state, CULT, action - PLACE, -1)
    _gain_acolyte(state)


@rule
def evening(state: State, cards: Cards, faction: int) -> None:
    """R12.14."""
    while state.cult.revealed.size > 0:
        kit.add_to_hand(state.boards[CULT].hand, kit.take_top(state.cult.revealed), EVERYONE)
    push(state, Step.CULT_DRAW, CULT)
    push(state, Step.CULT_CRAFT, CULT)


@FLOW.offer(Step.CULT_CRAFT, "craft with the Outcast's gardens, or end the turn")
def offer_cult_crafts(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    kit.allow(legal, PASS)
    offer_crafts(state, cards, CULT, legal)


@FLOW.take(Step.CULT_CRAFT)
def take_cult_craft(state: State, cards: Cards, ask: Pending, action: int) -> None:
    took_card_option(state, cards, ask, action)


@FLOW.run(Step.CULT_DRAW)
def draw_for_gardens(state: State, cards: Cards, ask: Pending) -> None:
    bonus = 0
    for suit in range(CLEARING_SUITS):
        bonus += DRAW_BONUS[gardens(state, suit)]
    draw_step(state, cards, CULT, bonus)
