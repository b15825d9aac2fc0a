"""Laying a card: in which court, where, and what has to follow it."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, rule, tell

from .actions import COURT, PASS, PLACE, PLAY
from .courts import add_piece, fill_grid, refresh
from .finishing import ANY_FINISH, NO_FINISH, UNUSED, finish_at, finish_with
from .grid import LEFT, Grid, faces_at, open_end, places, put
from .state import ACCORD, ROW_OF, SMALLEST_COURT, WAYS, Card, Cards, Court, State
from .steps import FLOW, Step


@rule
def has_place(court: Court, card: Card) -> bool:
    return court.fits[card.tier] & card.faces != 0


@rule
def other_courts_for(state: State, card: Card, seat: int) -> int:
    """The other courts, a bit each, in which the house rule lets a seat lay a card."""
    courts = 0
    if state.house_rule and card.has_grey and card.tier != ACCORD:
        for other in range(state.core.players):
            if other != seat and has_place(state.courts[other], card):
                courts |= 1 << other
    return courts


@rule
def can_follow_with(state: State, cards: Cards, seat: int, index: int) -> bool:
    """Whether the hand can finish what one of its cards would begin in the seat's own court."""
    grid = kit.scratch(Grid)
    fill_grid(state, cards, seat, grid)
    return finish_with(grid, cards, state.hands[seat], index, ANY_FINISH) != NO_FINISH


@rule
def can_lay(state: State, cards: Cards, seat: int, index: int) -> bool:
    """Whether a card of the hand can go into the seat's own court."""
    court, card = state.courts[seat], cards.card[state.hands[seat].slots[index].card]
    if court.size > 0 and not has_place(court, card):
        return False
    if card.tier != ACCORD and court.size >= SMALLEST_COURT - 1:
        return True
    return can_follow_with(state, cards, seat, index)


@rule
def reveal_from_hand(state: State, seat: int, card: int) -> None:
    """Show a card from the hand, to be laid or to steal with."""
    kit.remove_from_hand(state.hands[seat], card)
    kit.note_play(state.core, seat, card)
    state.held = card


@rule
def begin_laying(state: State, cards: Cards, seat: int, card: int, may_start: bool) -> None:
    tell("{seat} plays {card}", seat, card)
    reveal_from_hand(state, seat, card)
    if other_courts_for(state, cards.card[card], seat):
        kit.push(state.core, Step.CHOOSE_COURT, seat, card, extra=int(may_start))
    else:
        kit.push(state.core, Step.PLACE, seat, card, seat)


@FLOW.offer(Step.CHOOSE_COURT, "choose a court for {card}")
def offer_courts(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    card, own = cards.card[ask.subject], state.courts[ask.seat]
    if own.size == 0 and ask.extra:
        kit.ask_anyway(legal)
        grid, hand = kit.scratch(Grid), state.hands[ask.seat]
        for way in range(card.ways):
            if finish_at(grid, cards, hand, card, LEFT, way, UNUSED, ANY_FINISH) != NO_FINISH:
                kit.allow(legal, COURT)
    elif has_place(own, card):
        kit.allow(legal, COURT)
    others = other_courts_for(state, card, ask.seat)
    for place in range(1, state.core.players):
        if others >> kit.seat_after(state.core, ask.seat, place) & 1:
            kit.allow(legal, COURT + place)


@FLOW.take(Step.CHOOSE_COURT)
def choose_court(state: State, cards: Cards, ask: Pending, action: int) -> None:
    owner = kit.seat_after(state.core, ask.seat, action - COURT)
    tell("{seat} chooses the court of {seat}", ask.seat, owner)
    kit.push(state.core, Step.PLACE, ask.seat, ask.subject, owner)


@rule
def place_of(action: int) -> tuple[int, int]:
    """The column on the grid, and the way up."""
    return (action - PLACE) // WAYS + LEFT - 1, (action - PLACE) % WAYS


@FLOW.offer(Step.PLACE, "place {card} in the court of {seat}")
def offer_places(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    card, grid, hand = cards.card[ask.subject], kit.scratch(Grid), state.hands[ask.seat]
    fill_grid(state, cards, ask.target, grid)
    more_to_come = card.tier == ACCORD or grid.size < SMALLEST_COURT - 1
    aligned, columns = 0, places(grid, card.tier)
    while columns:
        column = kit.lowest_bit(columns)
        columns &= columns - 1
        faces = faces_at(grid, ROW_OF[card.tier], column)
        for way in range(card.ways):
            if not faces >> card.face[way] & 1:
                continue
            aligned += 1
            if (
                not more_to_come
                or finish_at(grid, cards, hand, card, column, way, UNUSED, ANY_FINISH) != NO_FINISH
            ):
                kit.allow(legal, PLACE + (column - LEFT + 1) * WAYS + way)
    if more_to_come and aligned > 1:
        kit.ask_anyway(legal)


@FLOW.take(Step.PLACE)
def place(state: State, cards: Cards, ask: Pending, action: int) -> None:
    card, owner = cards.card[ask.subject], ask.target
    column, way = place_of(action)
    tell("{card} goes into column {}{way}", ask.subject, column - LEFT + 1, way)
    unfinished = state.courts[owner].size < SMALLEST_COURT - 1
    if card.tier == ACCORD:
        grid = kit.scratch(Grid)
        fill_grid(state, cards, owner, grid)
        put(grid, ACCORD, column, card.face[way])
        unfinished = open_end(grid) != 0
    add_piece(state, cards, owner, ask.subject, card.rank, column, way)
    refresh(state, cards, owner)
    state.held = kit.NO_CARD
    if unfinished:
        kit.push(state.core, Step.BUILD, owner)


@FLOW.offer(Step.BUILD, "play the card that has to follow")
def offer_followers(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    hand = state.hands[ask.seat]
    kit.ask_anyway(legal)
    for index in range(hand.size):
        if can_lay(state, cards, ask.seat, index):
            kit.allow(legal, PLAY + hand.slots[index].card)


@FLOW.take(Step.BUILD)
def follow(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{seat} follows with {card}", ask.seat, action - PLAY)
    reveal_from_hand(state, ask.seat, action - PLAY)
    kit.push(state.core, Step.PLACE, ask.seat, action - PLAY, ask.seat)


@FLOW.offer(Step.RECEIVE, "lay {card} at once, or pass to keep it")
def offer_received(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    card = cards.card[ask.subject]
    kit.allow(legal, PASS)
    if card.tier != ACCORD and (
        has_place(state.courts[ask.seat], card) or other_courts_for(state, card, ask.seat)
    ):
        kit.allow(legal, PLAY + ask.subject)


@FLOW.take(Step.RECEIVE)
def receive(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS:
        tell("{seat} keeps {card} in hand", ask.seat, ask.subject)
    else:
        begin_laying(state, cards, ask.seat, ask.subject, may_start=False)
