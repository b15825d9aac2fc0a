"""The table as lists of things: seats, the cards that a seat can locate, and open places."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int32, Record, rule, unit

from ..rules.actions import CHOOSE, COURT, DISCARD, DRAW, PASS, PLACE, PLAY, STEAL_WITH
from ..rules.courts import fill_grid
from ..rules.grid import (
    ABOVE,
    BELOW,
    LEFT,
    Grid,
    colour_of,
    faces_at,
    places,
    touching,
)
from ..rules.laying import has_place, place_of
from ..rules.state import (
    ACCORD,
    COLOURS,
    COLUMNS,
    DECK,
    ROW_OF,
    ROYAL_ROW,
    SEATS,
    Cards,
    State,
)
from ..rules.steps import Step
from .card_facts import CardFacts, describe_card, describe_turned_card
from .knowledge import Knowledge, work_out
from .losses import Loss, assess_loss
from .position import CourtFacts, describe_any_court
from .scales import soft
from .unseen import in_tier, share_of

# A court of the standard set has about 20. The row of a card being placed is listed first, and has
# at most 26, so no action lacks its place.
_PLACES_LISTED = 64


class SeatRow(Record):
    present: Annotated[float, "1 if somebody sits here"]
    seat: Annotated[Array[float], SEATS, "1 for its place round the table, the observer first"]
    on_turn: Annotated[float, "1 if it is this seat's turn"]
    lead: Annotated[float, "its score less the observer's, half at 20"]
    court: Annotated[CourtFacts, "as `own` in the position"]


class CardRow(Record):
    present: Annotated[float, "1 for a card"]
    seat: Annotated[Array[float], SEATS, "1 for the seat that has it, the observer first"]
    in_hand: Annotated[float, "1 if it is in a hand"]
    in_court: Annotated[float, "1 if it lies in a court; neither if it is being played"]
    card: Annotated[CardFacts, "as in an action's row"]
    fits: Annotated[float, "1 if it has a place in the observer's court"]
    row: Annotated[Array[float], ROYAL_ROW, "1 for the row in which it lies, from 1 to Royal"]
    x: Annotated[float, "its column, out of 25"]
    y: Annotated[float, "its row, counting from 1 only those that the court has, out of 7"]
    grey_upper: Annotated[Array[float], COLOURS - 1, "1 for the colour that upper grey has taken"]
    grey_lower: Annotated[Array[float], COLOURS - 1, "1 for the colour that lower grey has taken"]
    touches: Annotated[float, "cards around it, out of 4"]
    supports: Annotated[float, "points that would return to the hand without it, half at 20"]
    stealable: Annotated[float, "1 if a higher Shadow could steal it"]
    doomed: Annotated[float, "1 if a Fate or Armageddon card is about to take it"]


class PlaceRow(Record):
    present: Annotated[float, "1 for a place"]
    seat: Annotated[Array[float], SEATS, "1 for the seat whose court it is in"]
    row: Annotated[Array[float], ROYAL_ROW, "1 for its row, from 1 to Royal"]
    x: Annotated[float, "its column, out of 25"]
    y: Annotated[float, "as for a card; 0 is below the court"]
    upper: Annotated[Array[float], COLOURS - 1, "1 for each colour that its upper field touches"]
    lower: Annotated[Array[float], COLOURS - 1, "1 for each colour that its lower field touches"]
    touches: Annotated[float, "cards around it, out of 4"]
    accord: Annotated[float, "1 if an Accord may lie here, colours aside"]
    hand_fitting: Annotated[float, "cards in the observer's hand that fit here, half at 2"]
    unseen_fitting: Annotated[float, "share of the unseen cards that fit here"]


class Entities(Record):
    seats: Annotated[Array[SeatRow], SEATS, "in turn order, starting with the observer"]
    cards: Annotated[
        Array[CardRow],
        DECK,
        "the own hand, the card being played, the courts, and the known cards in other hands",
    ]
    places: Annotated[
        Array[PlaceRow],
        _PLACES_LISTED,
        "the empty places that touch the own court, or the court in which the seat places a card",
    ]


_SEATS = kit.first_entity(Entities, "seats")
_CARDS = kit.first_entity(Entities, "cards")
_PLACES = kit.first_entity(Entities, "places")
# An action's targets: the card that it uses, the card or place that it chooses, and whose court.
_USED, _CHOSEN, _OWNER = 0, 1, 2
TARGETS = 3


@rule
def observe_entities(state: State, cards: Cards, seat: int, out: Entities) -> None:
    core, known = state.core, kit.scratch(Knowledge)
    work_out(state, cards, seat, known)
    count = _list_known_cards(state, cards, seat, seat, out.cards, 0)
    if _card_is_in_play(state):
        ask = kit.current(core)
        # Any seat may have to answer a Fate card, but only the seat on turn plays one.
        player = state.turn if ask.step in (Step.ANSWER, Step.SACRIFICE) else ask.seat
        _describe_loose_card(state, cards, seat, player, ask.subject, out.cards[count])
        count += 1
    for place in range(core.players):
        owner, row = kit.seat_after(core, seat, place), out.seats[place]
        row.present = row.seat[place] = 1
        row.on_turn = 1.0 if state.turn == owner else 0.0
        row.lead = soft(known.totals[owner] - known.totals[seat], 20)
        describe_any_court(state, cards, known, owner, row.court)
        count = _list_court(state, cards, seat, owner, out.cards, count)
    for place in range(1, core.players):
        owner = kit.seat_after(core, seat, place)
        count = _list_known_cards(state, cards, seat, owner, out.cards, count)
    _list_places(state, cards, known, out.places)


@rule
def _card_is_in_play(state: State) -> bool:
    """Whether the decision is about a card that is in no hand and no court."""
    step = kit.current(state.core).step
    return Step.CHOOSE_COURT <= step <= Step.SACRIFICE


@rule
def _list_known_cards(
    state: State, cards: Cards, seat: int, owner: int, rows: Array[CardRow], count: int
) -> int:
    hand = state.hands[owner]
    for index in range(hand.size):
        if kit.knows(hand.slots[index], seat):
            _describe_loose_card(state, cards, seat, owner, hand.slots[index].card, rows[count])
            rows[count].in_hand = 1
            count += 1
    return count


@rule
def _describe_loose_card(
    state: State, cards: Cards, seat: int, owner: int, kind: int, row: CardRow
) -> None:
    row.present = row.seat[kit.places_after(state.core, seat, owner)] = 1
    describe_card(state, cards.card[kind], row.card)
    row.fits = 1.0 if has_place(state.courts[seat], cards.card[kind]) else 0.0


@rule
def _height(rows: int, row: int) -> float:
    """Rows that touch are one step apart, whatever ranks were skipped between them."""
    return unit(kit.bit_count(rows & (1 << row) - 1) + (1 if rows & (2 << row) - 1 else 0), 7)


@rule
def _list_court(
    state: State, cards: Cards, seat: int, owner: int, rows: Array[CardRow], count: int
) -> int:
    court, grid, loss = state.courts[owner], kit.scratch(Grid), kit.scratch(Loss)
    fill_grid(state, cards, owner, grid)
    for index in range(court.size):
        number, out = state.laid[court.first + index], rows[count + index]
        piece, card = state.pieces[number], cards.card[cards.card_of[number]]
        row, face = ROW_OF[piece.rank], card.face[piece.way]
        at_upper, at_lower = touching(grid, row, piece.column)
        assess_loss(state, cards, number, loss)
        describe_turned_card(state, card, piece.way, out.card)
        out.present = out.in_court = out.row[row - 1] = 1
        out.seat[kit.places_after(state.core, seat, owner)] = 1
        out.fits = 1.0 if owner != seat and has_place(state.courts[seat], card) else 0.0
        out.x = unit(piece.column - LEFT + 1, COLUMNS + 1)
        out.y = _height(grid.rows, row)
        _flag_colour(out.grey_upper, 0 if face >> 3 else grid.upper[row][piece.column])
        _flag_colour(out.grey_lower, 0 if face & 7 else grid.lower[row][piece.column])
        out.touches = unit(at_upper + at_lower, 4)
        out.supports = soft(loss.returned, 20)
        out.stealable = 1.0 if piece.stealable else 0.0
        out.doomed = 1.0 if piece.doomed else 0.0
    return count + court.size


@rule
def _flag_colour(columns: Array[float], tint: int) -> None:
    if colour_of(tint):
        columns[tint - 1] = 1


@rule
def _list_places(state: State, cards: Cards, known: Knowledge, rows: Array[PlaceRow]) -> None:
    ask, grid = kit.current(state.core), kit.scratch(Grid)
    placing = ask.step == Step.PLACE and ask.seat == known.seat
    owner = ask.target if placing else known.seat
    first_row = ROW_OF[cards.card[ask.subject].tier] if placing else ROYAL_ROW
    fill_grid(state, cards, owner, grid)
    count = 0
    for offset in range(ROYAL_ROW):
        row = first_row - offset if offset < first_row else first_row - offset + ROYAL_ROW
        columns = places(grid, row)
        while columns and count < _PLACES_LISTED:
            _describe_place(state, cards, known, grid, row, kit.lowest_bit(columns), rows[count])
            rows[count].seat[kit.places_after(state.core, known.seat, owner)] = 1
            columns &= columns - 1
            count += 1


@rule
def _describe_place(
    state: State, cards: Cards, known: Knowledge, grid: Grid, row: int, column: int, out: PlaceRow
) -> None:
    faces, odds, hand = faces_at(grid, row, column), known.odds, known.hand
    accord = row == ROYAL_ROW and places(grid, ACCORD) >> column & 1 == 1
    tiers, unseen, held = 1 << row | int(accord), 0, 0
    for index in range(odds.count):
        if tiers >> odds.tier[index] & 1 and faces & odds.faces[index]:
            unseen += in_tier(odds.copies[index], odds.tier[index])
    for index in range(hand.count):
        held += tiers >> hand.card[index].tier & 1 == 1 and faces & hand.card[index].faces != 0
    at_upper, at_lower = touching(grid, row, column)
    out.present = out.row[row - 1] = 1
    out.x = unit(column - LEFT + 1, COLUMNS + 1)
    out.y = _height(grid.rows, row)
    _flag_colour(out.upper, grid.lower[ABOVE[grid.rows][row]][column])
    _flag_colour(out.upper, grid.lower[row][column - 1])
    _flag_colour(out.lower, grid.upper[BELOW[grid.rows][row]][column])
    _flag_colour(out.lower, grid.upper[row][column + 1])
    out.touches = unit(at_upper + at_lower, 4)
    out.accord = 1.0 if accord else 0.0
    out.hand_fitting = soft(held, 2)
    out.unseen_fitting = share_of(odds, unseen)


@rule
def find_targets(state: State, cards: Cards, action: int, targets: Array[Int32]) -> None:
    core, ask = state.core, kit.current(state.core)
    hand = state.hands[ask.seat]
    if action in (PASS, DRAW):
        return
    if action < PLACE:
        targets[_USED] = _CARDS + kit.find(hand, _card_used(cards, action))
        return
    if ask.step == Step.ANSWER:
        targets[_USED] = _CARDS + kit.find(hand, cards.aegis)
        targets[_CHOSEN] = _CARDS + hand.size
    elif _card_is_in_play(state):
        targets[_USED] = _CARDS + hand.size
    if action >= COURT:
        targets[_OWNER] = _SEATS + action - COURT
    elif action >= CHOOSE:
        targets[_CHOSEN] = _CARDS + _row_of_piece(state, ask.seat, action - CHOOSE)
        targets[_OWNER] = _SEATS + kit.places_after(
            core, ask.seat, state.pieces[action - CHOOSE].seat
        )
    else:
        grid = kit.scratch(Grid)
        fill_grid(state, cards, ask.target, grid)
        column, _ = place_of(action)
        columns = places(grid, ROW_OF[cards.card[ask.subject].tier])
        targets[_CHOSEN] = _PLACES + kit.bit_count(columns & (1 << column) - 1)
        targets[_OWNER] = _SEATS + kit.places_after(core, ask.seat, ask.target)


@rule
def _card_used(cards: Cards, action: int) -> int:
    if action < STEAL_WITH:
        return action - PLAY
    return cards.shadow_of[action - STEAL_WITH + 1] if action < DISCARD else action - DISCARD


@rule
def _row_of_piece(state: State, seat: int, number: int) -> int:
    index = state.courts[state.pieces[number].seat].first
    while state.laid[index] != number:
        index += 1
    # `laid` runs court by court from seat 0, and the rows from the observer.
    before = state.hands[seat].size + _card_is_in_play(state)
    return before + (index - state.courts[seat].first + state.laid_count) % state.laid_count
