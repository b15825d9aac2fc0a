"""The rows of the Cult's own actions."""

from tablezoo.engine.kit import Pending, rule, unit

from ...rules import actions as act
from ...rules.components import BIRD, CULT, NONE, Piece
from ...rules.factions.cult import (
    CRUSADE_COST,
    GARDEN_POINTS,
    SANCTIFY_COST,
    conspiracy_cost,
    gardens,
)
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import SUIT_OF
from ..census import Census
from .cards import note_card_owed
from .effects import note_placement, note_points
from .record import ActionFacts
from .register import describes, describes_answers
from .warfare import note_piece_removed, note_warrior_removed


@rule
def note_ritual(state: State, census: Census, clearing: int, piece: int, row: ActionFacts) -> None:
    """A card is revealed for a warrior, or for a `piece`."""
    suit = SUIT_OF[clearing]
    note_placement(state, census, clearing, 1 if piece == NONE else 0, piece, row)
    row.left = unit(census.hand.cards[suit] - 1, 12)
    row.next_points = GARDEN_POINTS[gardens(state, suit) + (0 if piece == NONE else 1)] / 5
    if piece != NONE:
        row.amount = gardens(state, suit) / 12


@describes(act.SCORE)
def score(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    suit = action - act.SCORE
    note_points(state, census, GARDEN_POINTS[gardens(state, suit)], row)
    note_card_owed(census, suit, False, row)
    row.suit[suit], row.left = 1, unit(census.hand.cards[suit] - 1, 12)


@describes(act.SACRIFICE)
def sacrifice(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    row.suit[BIRD], row.left = 1, unit(state.cult.acolytes + 1, 12)
    row.casualties.warriors = 0.0 if state.setting.law else 1 / 4


@rule
def _note_acolytes(state: State, printed: int, row: ActionFacts) -> None:
    row.paid = conspiracy_cost(state, printed) / 4
    row.left = unit(state.cult.acolytes - conspiracy_cost(state, printed), 12)


@describes(act.CONVERT)
def convert(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """Whose warrior is chosen next, so the row assumes the largest army."""
    clearing, largest, most = action - act.CONVERT, NONE, 0
    for faction, warriors in enumerate(state.map.clearings[clearing].warriors):
        if faction != CULT and warriors > most:
            largest, most = faction, warriors
    note_warrior_removed(state, cards, census, largest, clearing, row)
    _note_acolytes(state, CRUSADE_COST, row)
    row.amount = 1 / 12


@describes_answers(Step.CONVERT)
def whom_to_convert(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    note_warrior_removed(state, cards, census, action - act.FACTION, ask.subject, row)
    row.amount = unit(state.map.clearings[ask.subject].warriors[action - act.FACTION], 12)


@describes(act.SANCTIFY)
def sanctify(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """The building is chosen next, so the row assumes the first kind there."""
    clearing, piece = action - act.SANCTIFY, 0
    here = state.map.clearings[clearing]
    while piece == Piece.GARDEN or here.pieces[piece] == 0:
        piece += 1
    note_ritual(state, census, clearing, Piece.GARDEN, row)
    note_piece_removed(state, cards, census, piece, clearing, row)
    _note_acolytes(state, SANCTIFY_COST, row)
    row.at_site.margin, row.at_site.rule = 1, here.ruler != CULT
    row.at_site.rival_rule = 0 if here.ruler in (NONE, CULT) else -1


@describes_answers(Step.SANCTIFY)
def building_to_sanctify(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    note_piece_removed(state, cards, census, action - act.PIECE, ask.subject, row)


@describes_answers(Step.FIRST_OUTCAST)
def outcast(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    suit = action - act.SUIT
    row.suit[suit], row.amount = 1, gardens(state, suit) / 12
    row.left = unit(census.hand.cards[suit], 12)
