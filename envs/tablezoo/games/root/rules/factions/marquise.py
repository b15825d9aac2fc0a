"""The Marquise de Cat (R7)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, constant, has, lowest_bit, rule, tell

from ..actions import BATTLE, BUILD, CARD, EXTRA_ACTION, OVERWORK, PASS, PLACE, RECRUIT_ALL
from ..battle import battle_sites, declare_battle
from ..board import (
    building_sites,
    in_supply,
    neighbours_of_all,
    place_piece,
    place_warriors,
    placeable,
    shift_pieces,
)
from ..components import BIRD, CLEARING_SUITS, MARQUISE, Piece, matching
from ..crafting import offer_crafts
from ..deck import depends_on_hand, discard_from, draw_step, offer_of_suits, suits_in
from ..effects import offer_daylight_cards, took_card_option
from ..movement import begin_move, offer_moves
from ..scoring import score_points
from ..state import Cards, State
from ..steps import FLOW, Step, again, allow_any, count_down, push
from ..woodland import BY_PATH, CLEARINGS, EVERYWHERE, FACING, OF_SUIT, SUIT_OF

ACTIONS_PER_TURN, BUILDING_KINDS = 3, 3
# By the number of that building already on the map.
WOOD_COST = constant([0, 1, 2, 3, 3, 4])
BUILD_POINTS = constant([[0, 1, 2, 3, 4, 5], [0, 2, 2, 3, 4, 5], [0, 1, 2, 3, 3, 4]])
DRAW_BONUS = constant([0, 0, 0, 1, 1, 2, 2])


@rule
def set_up(state: State, cards: Cards, faction: int) -> None:
    for piece in range(BUILDING_KINDS - 1, -1, -1):
        push(state, Step.FIRST_BUILDING, MARQUISE, piece)
    push(state, Step.CORNER, MARQUISE)


@rule
def garrison(state: State, faction: int, corner: int) -> None:
    """The keep and the first warriors, of either Marquise."""
    place_piece(state, Piece.KEEP, corner)
    for clearing in range(CLEARINGS):
        if clearing != FACING[corner]:
            place_warriors(state, faction, clearing, 1)


@FLOW.offer(Step.FIRST_BUILDING, "place the first {piece}")
def offer_first_building(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    keep = state.map.holding[Piece.KEEP]
    sites = (keep | BY_PATH[lowest_bit(keep)]) & state.map.open_slots
    allow_each(legal, BUILD + ask.subject * CLEARINGS, sites)


@FLOW.take(Step.FIRST_BUILDING)
def place_first_building(state: State, cards: Cards, ask: Pending, action: int) -> None:
    place_piece(state, ask.subject, (action - BUILD) % CLEARINGS)


@rule
def _owe_one_at_each(state: State, building: int, step: int) -> None:
    allowed = placeable(state, MARQUISE)
    for clearing in range(CLEARINGS):
        count = state.map.clearings[clearing].pieces[building]
        state.turn.owed[clearing] = count if has(allowed, clearing) else 0
    push(state, step, MARQUISE)


@FLOW.offer(Step.PLACE_WOOD, "choose a sawmill for one of the last wood")
@FLOW.offer(Step.PLACE_RECRUIT, "choose a recruiter for one of the last warriors")
def offer_placements(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """She has a choice only when her pieces run short (R1.5)."""
    wood, owed, clearings = ask.step == Step.PLACE_WOOD, state.turn.owed, 0
    supply = in_supply(state, Piece.WOOD) if wood else state.boards[MARQUISE].supply
    for clearing in range(CLEARINGS):
        if owed[clearing] > 0 and supply > 0:
            clearings |= 1 << clearing
    allow_any(legal, PLACE, clearings, sum(owed) <= supply)


@FLOW.take(Step.PLACE_WOOD)
@FLOW.take(Step.PLACE_RECRUIT)
def make_placement(state: State, cards: Cards, ask: Pending, action: int) -> None:
    state.turn.owed[action - PLACE] -= 1
    if ask.step == Step.PLACE_WOOD:
        place_piece(state, Piece.WOOD, action - PLACE)
    else:
        place_warriors(state, MARQUISE, action - PLACE, 1)
    again(state, ask)


@rule
def birdsong(state: State, cards: Cards, faction: int) -> None:
    _owe_one_at_each(state, Piece.SAWMILL, Step.PLACE_WOOD)


@rule
def daylight(state: State, cards: Cards, faction: int) -> None:
    state.turn.actions = ACTIONS_PER_TURN
    push(state, Step.MARQUISE_DAYLIGHT, MARQUISE)


@rule
def evening(state: State, cards: Cards, faction: int) -> None:
    draw_step(state, cards, MARQUISE, DRAW_BONUS[state.map.count[Piece.RECRUITER]])


@rule
def supply_line(state: State, site: int) -> int:
    """A clearing, and all that an unbroken chain of ruled clearings joins to it (R7.8)."""
    reached, edge = 1 << site, 1 << site
    while edge:
        edge = neighbours_of_all(state, MARQUISE, edge) & state.boards[MARQUISE].ruled & ~reached
        reached |= edge
    return reached


@rule
def wood_in(state: State, clearings: int) -> int:
    wood = 0
    clearings &= state.map.holding[Piece.WOOD]
    while clearings:
        wood += state.map.clearings[lowest_bit(clearings)].pieces[Piece.WOOD]
        clearings &= clearings - 1
    return wood


@rule
def _offer_builds(state: State, legal: Legal) -> None:
    sites = building_sites(state, MARQUISE)
    while sites:
        line = supply_line(state, lowest_bit(sites))
        wood = wood_in(state, line)
        for piece in range(BUILDING_KINDS):
            if in_supply(state, piece) > 0 and WOOD_COST[state.map.count[piece]] <= wood:
                allow_each(legal, BUILD + piece * CLEARINGS, sites & line)
        sites &= ~line


@FLOW.offer(Step.MARQUISE_DAYLIGHT, "craft, take an action, or end Daylight")
def offer_daylight(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    turn, board, woodland = state.turn, state.boards[MARQUISE], state.map
    suits, allowed = suits_in(cards, board.hand), placeable(state, MARQUISE)
    depends_on_hand(state, MARQUISE, legal)
    kit.allow(legal, PASS)
    if not turn.acted:
        offer_crafts(state, cards, MARQUISE, legal)
    offer_daylight_cards(state, cards, MARQUISE, legal)
    # Only Outrage, which could take the bird, makes it worth spending before it is needed.
    if has(suits, BIRD) and (turn.actions == 0 or woodland.count[Piece.SYMPATHY] > 0):
        kit.allow(legal, EXTRA_ACTION)
    if turn.actions == 0:
        return
    offer_moves(state, MARQUISE, EVERYWHERE, legal)
    allow_each(legal, BATTLE, battle_sites(state, MARQUISE))
    _offer_builds(state, legal)
    if not turn.recruited and board.supply > 0 and woodland.holding[Piece.RECRUITER] & allowed:
        kit.allow(legal, RECRUIT_ALL)
    for suit in range(CLEARING_SUITS):
        if suits & matching(suit) and in_supply(state, Piece.WOOD) > 0:
            allow_each(legal, OVERWORK, woodland.holding[Piece.SAWMILL] & OF_SUIT[suit] & allowed)


@FLOW.take(Step.MARQUISE_DAYLIGHT)
def take_daylight(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS or took_card_option(state, cards, ask, action):
        return
    turn = state.turn
    again(state, ask)
    turn.acted = True
    if action == EXTRA_ACTION:
        tell("{faction} gains an action", MARQUISE)
        turn.actions += 1
        push(state, Step.SPEND, MARQUISE, 1 << BIRD, amount=1)
        return
    turn.actions -= 1
    if action < BATTLE:
        push(state, Step.OPTIONAL_MOVE, MARQUISE)
        begin_move(state, MARQUISE, action)
    elif action < BATTLE + CLEARINGS:
        declare_battle(state, MARQUISE, action - BATTLE)
    elif action < RECRUIT_ALL:
        _build(state, (action - BUILD) // CLEARINGS, (action - BUILD) % CLEARINGS)
    elif action == RECRUIT_ALL:
        turn.recruited = True
        _owe_one_at_each(state, Piece.RECRUITER, Step.PLACE_RECRUIT)
    else:
        place_piece(state, Piece.WOOD, action - OVERWORK)
        push(state, Step.SPEND, MARQUISE, matching(SUIT_OF[action - OVERWORK]), amount=1)


@rule
def _build(state: State, piece: int, site: int) -> None:
    built = state.map.count[piece]
    place_piece(state, piece, site)
    score_points(state, MARQUISE, BUILD_POINTS[piece][built])
    if WOOD_COST[built] > 0:
        push(state, Step.PAY_WOOD, MARQUISE, site, amount=WOOD_COST[built])


@FLOW.offer(Step.PAY_WOOD, "pay for the building in {place}{_}: {} wood to go")
def offer_wood(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    sources = supply_line(state, ask.subject) & state.map.holding[Piece.WOOD]
    allow_any(legal, PLACE, sources, wood_in(state, sources) <= ask.amount)


@FLOW.take(Step.PAY_WOOD)
def pay_wood(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{faction} pays wood from {place}", MARQUISE, action - PLACE)
    shift_pieces(state, Piece.WOOD, action - PLACE, -1)
    count_down(state, ask)


@FLOW.offer(Step.FIELD_HOSPITALS, "spend a card to save the fallen of {place}{_} ({warriors})")
def offer_field_hospitals(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    if state.map.holding[Piece.KEEP] & placeable(state, MARQUISE):
        depends_on_hand(state, MARQUISE, legal)
        kit.allow(legal, PASS)
        offer_of_suits(cards, state.boards[MARQUISE].hand, matching(SUIT_OF[ask.subject]), legal)


@FLOW.take(Step.FIELD_HOSPITALS)
def field_hospitals(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R7.4."""
    if action != PASS:
        tell("{faction} spends {card} on Field Hospitals", MARQUISE, action - CARD)
        discard_from(state, cards, state.boards[MARQUISE].hand, action - CARD)
        place_warriors(state, MARQUISE, lowest_bit(state.map.holding[Piece.KEEP]), ask.amount)
