"""The Eyrie Dynasties (R8)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, constant, has, rule, tell

from ..actions import BATTLE, BUILD, CARD, DECREE, LEADER, MOVE, PASS, PLACE, RECRUIT, SUIT
from ..battle import battle_sites, declare_battle
from ..board import building_sites, in_supply, place_piece, place_warriors, placeable
from ..components import (
    BIRD,
    CARD_KINDS,
    COLUMNS,
    EYRIE,
    LEADERS,
    NONE,
    SUITS,
    Column,
    Leader,
    Piece,
)
from ..crafting import offer_crafts
from ..deck import depends_on_hand, discard, draw, draw_step, suits_in
from ..effects import offer_daylight_cards, took_card_option
from ..movement import begin_move, offer_moves
from ..scoring import score_points
from ..state import Cards, State
from ..steps import FLOW, Step, again, push
from ..woodland import CLEARINGS, OF_SUIT, ORIGIN, SUIT_OF

STARTING_WARRIORS, NEW_ROOST_WARRIORS = 6, 3
ALL_LEADERS = (1 << LEADERS) - 1
BUILD_ROOST = BUILD + Piece.ROOST * CLEARINGS
# By the number of roosts on the map.
ROOST_POINTS = constant([0, 0, 1, 2, 3, 4, 4, 5])
DRAW_BONUS = constant([0, 0, 0, 1, 1, 1, 2, 2])
VIZIERS = constant(
    [
        [Column.RECRUIT, Column.MOVE],
        [Column.RECRUIT, Column.BATTLE],
        [Column.MOVE, Column.BATTLE],
        [Column.MOVE, Column.BUILD],
    ]
)


@rule
def set_up(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.LEADER, EYRIE)
    push(state, Step.CORNER, EYRIE)


@rule
def settle(state: State, corner: int) -> None:
    place_piece(state, Piece.ROOST, corner)
    place_warriors(state, EYRIE, corner, STARTING_WARRIORS)


@FLOW.offer(Step.LEADER, "choose a leader")
def offer_leaders(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, LEADER, ALL_LEADERS & ~state.eyrie.deposed)


@FLOW.take(Step.LEADER)
def choose_leader(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("The {leader} leads the Eyrie", action - LEADER)
    appoint(state, action - LEADER)


@rule
def appoint(state: State, leader: int) -> None:
    state.eyrie.leader = leader
    for column in VIZIERS[leader]:
        state.eyrie.decree[column][BIRD] += 1


@rule
def birdsong(state: State, cards: Cards, faction: int) -> None:
    """R8.4. Birdsong cards are offered again wherever a step has changed what they do."""
    push(state, Step.BIRDSONG_CARDS, EYRIE)
    push(state, Step.NEW_ROOST, EYRIE)
    push(state, Step.ADD_TO_DECREE, EYRIE)
    if state.boards[EYRIE].hand.size == 0:
        draw(state, cards, EYRIE, 1)
        push(state, Step.BIRDSONG_CARDS, EYRIE)


@FLOW.offer(Step.ADD_TO_DECREE, "add a card to the Decree ({} added so far)")
def offer_additions(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    suits = suits_in(cards, state.boards[EYRIE].hand)
    depends_on_hand(state, EYRIE, legal)
    if ask.subject > 0:
        kit.allow(legal, PASS)
    for suit in range(BIRD if ask.target else SUITS):
        if has(suits, suit):
            allow_each(legal, DECREE + suit * COLUMNS, (1 << COLUMNS) - 1)


@FLOW.take(Step.ADD_TO_DECREE)
def choose_addition(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        suit, column = (action - DECREE) // COLUMNS, (action - DECREE) % COLUMNS
        if ask.subject == 0:
            push(state, Step.ADD_TO_DECREE, EYRIE, 1, 1 if suit == BIRD else 0)
        push(state, Step.DECREE_CARD, EYRIE, 1 << suit, column, 1)


@FLOW.take(Step.DECREE_CARD)
def add_to_decree(state: State, cards: Cards, ask: Pending, action: int) -> None:
    card = action - CARD
    tell("{faction} adds {card} to the {column} column", EYRIE, card, ask.target)
    kit.remove_from_hand(state.boards[EYRIE].hand, card)
    state.eyrie.cards[card] += 1
    state.eyrie.decree[ask.target][cards.kinds[card].suit] += 1


@FLOW.offer(Step.NEW_ROOST, "choose a clearing for a new roost")
def offer_new_roost(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """R8.4 (c)."""
    if state.map.count[Piece.ROOST] > 0:
        return
    sites, emptiest, fewest = state.map.open_slots & placeable(state, EYRIE), 0, 1 << 15
    for clearing in range(CLEARINGS):
        warriors = sum(state.map.clearings[clearing].warriors)
        if has(sites, clearing) and warriors <= fewest:
            emptiest = 1 << clearing | (emptiest if warriors == fewest else 0)
            fewest = warriors
    allow_each(legal, PLACE, emptiest)


@FLOW.take(Step.NEW_ROOST)
def place_new_roost(state: State, cards: Cards, ask: Pending, action: int) -> None:
    place_piece(state, Piece.ROOST, action - PLACE)
    place_warriors(state, EYRIE, action - PLACE, NEW_ROOST_WARRIORS)


@rule
def daylight(state: State, cards: Cards, faction: int) -> None:
    kit.copy(state.eyrie.unresolved, state.eyrie.decree)
    push(state, Step.RESOLVE_DECREE, EYRIE)


@rule
def current_column(state: State) -> int:
    """The first column with an unresolved card, or NONE."""
    for column in range(COLUMNS):
        if sum(state.eyrie.unresolved[column]) > 0:
            return column
    return NONE


@rule
def roost_sites(state: State) -> int:
    if in_supply(state, Piece.ROOST) == 0:
        return 0
    return building_sites(state, EYRIE) & ~state.map.holding[Piece.ROOST]


@FLOW.offer(Step.RESOLVE_DECREE, "craft, or resolve the Decree")
def offer_decree(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """Passing ends Daylight. It is offered only if the Decree is finished or has failed (R8.7)."""
    column, clearings = current_column(state), 0
    for suit in range(SUITS):
        if column != NONE and state.eyrie.unresolved[column][suit] > 0:
            clearings |= OF_SUIT[suit]
    if column == Column.RECRUIT and state.boards[EYRIE].supply > 0:
        roosts = state.map.holding[Piece.ROOST] & placeable(state, EYRIE)
        allow_each(legal, RECRUIT, clearings & roosts)
    elif column == Column.MOVE:
        offer_moves(state, EYRIE, clearings, legal)
    elif column == Column.BATTLE:
        allow_each(legal, BATTLE, clearings & battle_sites(state, EYRIE))
    elif column == Column.BUILD:
        allow_each(legal, BUILD_ROOST, clearings & roost_sites(state))
    if legal.count == 0:
        kit.allow(legal, PASS)
    if not state.turn.acted:
        offer_crafts(state, cards, EYRIE, legal)
    offer_daylight_cards(state, cards, EYRIE, legal)


@FLOW.take(Step.RESOLVE_DECREE)
def resolve_decree(state: State, cards: Cards, ask: Pending, action: int) -> None:
    column = current_column(state)
    if action == PASS and column != NONE:
        push(state, Step.TURMOIL, EYRIE)
    if action == PASS or took_card_option(state, cards, ask, action):
        return
    state.turn.acted = True
    recruits = 2 if state.eyrie.leader == Leader.CHARISMATIC else 1
    if column == Column.RECRUIT and state.boards[EYRIE].supply < recruits:
        place_warriors(state, EYRIE, action - RECRUIT, recruits)
        push(state, Step.TURMOIL, EYRIE)
        return
    again(state, ask)
    if column == Column.RECRUIT:
        clearing = action - RECRUIT
        place_warriors(state, EYRIE, clearing, recruits)
    elif column == Column.MOVE:
        clearing = ORIGIN[action - MOVE]
        begin_move(state, EYRIE, action)
    elif column == Column.BATTLE:
        clearing = action - BATTLE
        declare_battle(state, EYRIE, clearing)
    else:
        clearing = action - BUILD_ROOST
        place_piece(state, Piece.ROOST, clearing)
    push(state, Step.WHICH_DECREE_CARD, EYRIE, column, SUIT_OF[clearing])


@FLOW.offer(Step.WHICH_DECREE_CARD, "choose which {column} card that resolves")
def offer_decree_cards(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    unresolved = state.eyrie.unresolved[ask.subject]
    if unresolved[ask.target] > 0:
        kit.allow(legal, SUIT + ask.target)
    if unresolved[BIRD] > 0:
        kit.allow(legal, SUIT + BIRD)


@FLOW.take(Step.WHICH_DECREE_CARD)
def mark_resolved(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{faction} resolves a {suit} {column} card", EYRIE, action - SUIT, ask.subject)
    state.eyrie.unresolved[ask.subject][action - SUIT] -= 1


@rule
def birds_in_decree(state: State) -> int:
    birds = 0
    for column in state.eyrie.decree:
        birds += column[BIRD]
    return birds


@FLOW.run(Step.TURMOIL)
def turmoil(state: State, cards: Cards, ask: Pending) -> None:
    """R8.8."""
    eyrie = state.eyrie
    tell("{faction} falls into turmoil, and discards the Decree", EYRIE)
    score_points(state, EYRIE, -birds_in_decree(state))
    for card in range(CARD_KINDS):
        for _ in range(eyrie.cards[card]):
            discard(state, cards, card)
    kit.clear(eyrie.cards)
    kit.clear(eyrie.decree)
    kit.clear(eyrie.unresolved)
    eyrie.deposed |= 1 << eyrie.leader
    eyrie.leader = NONE
    if eyrie.deposed == ALL_LEADERS:
        eyrie.deposed = 0
    push(state, Step.LEADER, EYRIE)


@rule
def evening(state: State, cards: Cards, faction: int) -> None:
    roosts = state.map.count[Piece.ROOST]
    score_points(state, EYRIE, ROOST_POINTS[roosts])
    if not state.decided:
        draw_step(state, cards, EYRIE, DRAW_BONUS[roosts])
