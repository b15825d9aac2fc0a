"""Shadow cards as thieves."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, rule, tell

from .actions import CHOOSE
from .collapse import settle
from .courts import add_piece, lift_piece, refresh
from .laying import reveal_from_hand
from .state import Cards, State, discard
from .steps import FLOW, Step


@rule
def can_steal_any(state: State, seat: int, rank: int) -> bool:
    for other in range(state.core.players):
        if other != seat and 0 < state.courts[other].lowest_stealable < rank:
            return True
    return False


@rule
def can_steal(state: State, cards: Cards, seat: int, rank: int, number: int) -> bool:
    piece = state.pieces[number]
    return piece.seat != seat and piece.stealable and cards.card[cards.card_of[number]].rank < rank


@rule
def begin_stealing(state: State, seat: int, shadow: int) -> None:
    tell("{seat} sends {card} to steal", seat, shadow)
    reveal_from_hand(state, seat, shadow)
    kit.push(state.core, Step.STEAL, seat, shadow)


@FLOW.offer(Step.STEAL, "choose the card that {card} steals")
def offer_steals(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for index in range(state.laid_count):
        if can_steal(state, cards, ask.seat, cards.card[ask.subject].rank, state.laid[index]):
            kit.allow(legal, CHOOSE + state.laid[index])


@FLOW.take(Step.STEAL)
def steal(state: State, cards: Cards, ask: Pending, action: int) -> None:
    piece = state.pieces[action - CHOOSE]
    owner, rank, column = piece.seat, piece.rank, piece.column
    card = lift_piece(state, cards, action - CHOOSE)
    tell("{seat} steals {card} from {seat}", ask.seat, card, owner)
    kit.add_to_hand(state.hands[ask.seat], card, kit.EVERYONE)
    state.held = kit.NO_CARD
    if state.expansion == 0:
        tell("{card} is discarded", ask.subject)
        discard(state, ask.subject)
        settle(state, cards, owner)
    else:
        tell("{card} takes its place", ask.subject)
        add_piece(state, cards, owner, ask.subject, rank, column, 0)
        refresh(state, cards, owner)
