"""The course of a turn, and the end of the game."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, rule, tell

from . import advisers, building, parts, reserve, scoring, troops
from .actions import BUILD, DISCARD, END_TURN, LOOK, MOVE, SWAP
from .state import (
    COLOURS,
    HAND_LIMIT,
    SEATS,
    Adviser,
    Cards,
    Part,
    State,
)
from .steps import FLOW, Step

BOTH_SEATS = 0b11


@rule
def begin_turn(state: State, number: int) -> None:
    kit.count_turn(state.core)
    kit.clear(state.turn)
    state.turn.number = number
    state.turn.seat = number % SEATS
    tell("Turn {}: {seat}", number + 1, state.turn.seat)
    kit.push(state.core, Step.ACT, state.turn.seat)


@FLOW.offer(Step.ACT, "take a tile, build and move, in any order")
def offer_actions(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    seat, turn = ask.seat, state.turn
    if not parts.has_begun(turn, Part.TAKE):
        reserve.offer_tiles(state, seat, legal)
        if reserve.has_shepherd(state, seat):
            kit.allow(legal, LOOK)
    if parts.is_open(turn, Part.BUILD):
        building.offer_buildings(state, cards, seat, legal)
    if parts.is_open(turn, Part.MOVE):
        troops.offer_moves(state, seat, legal)
    if advisers.is_ready(state, Adviser.KNIGHT, seat):
        troops.offer_swaps(state, seat, legal)
    if parts.has_begun(turn, Part.TAKE):
        kit.allow(legal, END_TURN)


@FLOW.offer(Step.TAKE_AFTER_LOOK, "take the tile just seen, or one from the ring")
def offer_after_look(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    reserve.offer_tiles(state, ask.seat, legal)


@FLOW.take(Step.ACT)
@FLOW.take(Step.TAKE_AFTER_LOOK)
def act(state: State, cards: Cards, ask: Pending, action: int) -> None:
    core, seat = state.core, ask.seat
    if action == END_TURN:
        kit.push(core, Step.NEXT_TURN)
        if state.hands[seat].size > HAND_LIMIT:
            kit.push(core, Step.DISCARD, seat)
    elif action == LOOK:
        state.turn.under_way = 0
        reserve.look(state, seat)
        kit.push(core, Step.TAKE_AFTER_LOOK, seat)
    else:
        kit.push(core, Step.ACT, seat)
        if action < BUILD:
            if not reserve.take(state, cards, seat, action):
                end_game(state, cards)
        elif action < MOVE:
            building.begin_building(state, cards, seat, action - BUILD)
        elif action < SWAP:
            troops.move(state, cards, seat, action)
        else:
            troops.swap(state, cards, seat, action)


@FLOW.offer(Step.DISCARD, "discard down to three tiles")
def offer_discards(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    hand = state.hands[ask.seat]
    if kit.has_secrets(hand):
        kit.ask_anyway(legal)
    kit.allow_cards(legal, DISCARD, hand)


@FLOW.take(Step.DISCARD)
def discard(state: State, cards: Cards, ask: Pending, action: int) -> None:
    reserve.play_from_hand(state, ask.seat, action - DISCARD)
    state.discarded[action - DISCARD] += 1
    tell("{seat} discards {kind}", ask.seat, action - DISCARD)


@FLOW.run(Step.NEXT_TURN)
def next_turn(state: State, cards: Cards, ask: Pending) -> None:
    begin_turn(state, state.turn.number + 1)


@rule
def end_game(state: State, cards: Cards) -> None:
    tell("The ring cannot be refilled, so the game ends")
    for colour in range(COLOURS):
        adviser, seat = state.advisers[colour], state.support[colour]
        if seat != kit.NOBODY and advisers.gives_points(adviser):
            tell("The {adviser} gives {seat} {} points", adviser, seat, advisers.POINTS)
    first, second = scoring.score(state, cards, 0), scoring.score(state, cards, 1)
    tell("{seat} scores {} and {seat} scores {}", 0, first, 1, second)
    if first == second:
        first, second = kit.bit_count(state.land.owned[0]), kit.bit_count(state.land.owned[1])
        tell("Buildings break the tie: {} against {}", first, second)
    winners = BOTH_SEATS if first == second else 1 << (0 if first > second else 1)
    kit.end_with_winners(state.core, winners)
