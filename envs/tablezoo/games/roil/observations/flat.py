"""What a seat sees."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule, unit

from ..rules.grid import GAPS, LEFT
from ..rules.scoring import missing_in
from ..rules.state import (
    COLOURS,
    COLUMNS,
    DECK,
    KINDS,
    PIECES,
    RANKS,
    ROYAL_ROW,
    SEATS,
    TIERS,
    Cards,
    State,
)
from ..rules.steps import DECISIONS, Step


class Seat(Record):
    seated: Annotated[float, "1 if somebody sits here"]
    on_turn: Annotated[float, "1 if it is this seat's turn"]
    in_question: Annotated[
        float, "1 if a Fate card threatens this court, or a card is being placed"
    ]
    hand: Annotated[float, "cards in hand, out of 16"]
    banked: Annotated[float, "points from earlier hands less the observer's, out of 200"]
    points: Annotated[float, "in the court, out of 150"]
    royals: Annotated[float, "out of 8"]
    missing: Annotated[float, "fewest cards that would complete the court, out of 7"]
    skipped: Annotated[float, "rows skipped for good, out of 4"]
    rows: Annotated[Array[float], ROYAL_ROW, "1 for each row that the court has, from 1 to Royal"]


class Observation(Record):
    decision: Annotated[
        Array[float],
        DECISIONS,
        "turn, card to follow, court, place, steal, Fate's target, Aegis, Armageddon's loss, "
        "group to keep, card received, Fortuna's draw, discard",
    ]
    rules: Annotated[Array[float], 2, "expansion, house rule"]
    hands_left: Annotated[float, "hands after this one, out of 20"]
    draw_pile: Annotated[float, "cards, out of 112"]
    reshuffles_left: Annotated[float, "out of 10"]
    losses_left: Annotated[float, "cards still to give up to an Armageddon card, out of 4"]
    subject: Annotated[float, "number of the card that the decision is about, plus 1, out of 100"]
    subject_ranks: Annotated[Array[float], RANKS, "its rank (0: Accord), or the ranks that it hits"]
    subject_colours: Annotated[Array[Array[float]], 2, COLOURS, "its two fields, the first way up"]
    seats: Annotated[Array[Seat], SEATS, "starting with the observer, in turn order"]
    hand: Annotated[Array[float], KINDS, "copies of each card in hand, out of 2"]
    discards: Annotated[Array[float], KINDS, "copies of each card in the discards, out of 4"]
    holder: Annotated[
        Array[float],
        PIECES,
        "for each copy of a court card: (n + 1) / 6 in the court of the seat n places on, and "
        "-n / 6 if it is known to be in that seat's hand",
    ]
    column: Annotated[
        Array[float], PIECES, "its column out of 24, negative if it lies the second way up"
    ]
    stands_as: Annotated[
        Array[float], PIECES, "for a Shadow that replaced a card, that rank out of 10; -1 if doomed"
    ]


@rule
def observe(state: State, cards: Cards, seat: int, out: Observation) -> None:
    core = state.core
    out.rules[0] = state.expansion
    out.rules[1] = 1.0 if state.house_rule else 0.0
    out.hands_left = (state.hands_to_play - state.hands_played - 1) * (1 / 20)
    out.draw_pile = state.deck.size * (1 / DECK)
    out.reshuffles_left = (cards.reshuffles - state.reshuffles) * (1 / 10)
    for place in range(core.players):
        _observe_seat(state, cards, seat, place, out)
    hand = state.hands[seat]
    for index in range(hand.size):
        card = hand.slots[index].card
        out.hand[card] = min(out.hand[card] + 0.5, 1.0)
    for card in range(KINDS):
        out.discards[card] = min(state.discards[card], 4) * 0.25
    if not core.done:
        _observe_decision(state, cards, seat, out)


@rule
def _observe_seat(state: State, cards: Cards, seat: int, place: int, out: Observation) -> None:
    owner = seat + place if seat + place < state.core.players else seat + place - state.core.players
    court, hand, row = state.courts[owner], state.hands[owner], out.seats[place]
    row.seated = 1
    row.on_turn = 1.0 if state.turn == owner else 0.0
    row.in_question = state.threatened >> owner & 1
    row.hand = unit(hand.size, 16)
    row.banked = unit(state.banked[owner] - state.banked[seat], 200)
    row.points = unit(court.points, 150)
    row.royals = unit(court.royals, 8)
    row.missing = unit(missing_in(cards, court), 7)
    row.skipped = GAPS[court.rows] * 0.25
    for tier in range(1, TIERS):
        row.rows[tier - 1] = court.rows >> tier & 1
    for index in range(court.first, court.first + court.size):
        number = state.laid[index]
        piece = state.pieces[number]
        out.holder[number] = (place + 1) * (1 / SEATS)
        out.column[number] = (piece.column - LEFT + 1) * (1 - 2 * (piece.way & 1)) * (1 / COLUMNS)
        if piece.doomed:
            out.stands_as[number] = -1
        elif piece.rank != cards.card[cards.card_of[number]].rank:
            out.stands_as[number] = piece.rank * 0.1
    if place == 0:
        return
    for index in range(hand.size):
        # Only court cards reach a hand in the open.
        if hand.slots[index].known == kit.EVERYONE:
            number = cards.card[hand.slots[index].card].first_piece
            while state.pieces[number].column != 0 or out.holder[number] != 0:
                number += 1
            out.holder[number] = -place * (1 / SEATS)


@rule
def _observe_decision(state: State, cards: Cards, seat: int, out: Observation) -> None:
    ask = kit.current(state.core)
    out.decision[ask.step] = 1
    if ask.step in (Step.TURN, Step.BUILD, Step.KEEP, Step.REDRAW, Step.DISCARD):
        return
    if ask.step == Step.PLACE:
        out.seats[kit.places_after(state.core, seat, ask.target)].in_question = 1
    card = cards.card[ask.subject]
    out.losses_left = unit(ask.amount, 4)
    out.subject = (ask.subject + 1) * (1 / KINDS)
    if card.ways == 0:
        for rank in range(RANKS):
            out.subject_ranks[rank] = card.targets >> rank & 1
    else:
        out.subject_ranks[card.rank] = 1
        out.subject_colours[0][card.face[0] >> 3] = 1
        out.subject_colours[1][card.face[0] & 7] = 1
