"""The rows of the Marquise's own actions."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, lowest_bit, rule, unit

from ...rules import actions as act
from ...rules.board import placeable
from ...rules.components import BIRD, MARQUISE, NONE, Piece
from ...rules.factions.marquise import BUILD_POINTS, WOOD_COST
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import SUIT_OF
from ..battles import ROLLS
from ..census import Census, exposure
from ..distances import has_riverboats, joined
from ..economy import best_supply_line, pieces_in
from .cards import note_card_owed
from .effects import (
    change_clearing,
    note_placement,
    note_points,
    note_sites,
    note_supply_line,
    room_after,
)
from .record import ActionFacts, Change
from .register import describes, describes_answers


@rule
def note_building(state: State, census: Census, piece: int, site: int, row: ActionFacts) -> None:
    built, ruled = state.map.count[piece], state.boards[MARQUISE].ruled
    room = room_after(state, census, site, piece)
    note_placement(state, census, site, 0, piece, row)
    note_points(state, census, BUILD_POINTS[piece][built], row)
    row.paid, row.amount = WOOD_COST[built] / 4, built / 12
    row.actions = -1 if state.turn.actions > 0 else 0
    wood, sawmills = best_supply_line(state, ruled, room, site, -WOOD_COST[built])
    if piece == Piece.SAWMILL:
        line = joined(1 << site, ruled, has_riverboats(state, MARQUISE))
        if line & room:
            sawmills = max(sawmills, pieces_in(state, Piece.SAWMILL, line) + 1)
    note_supply_line(state, wood, sawmills, piece, row)


@rule
def _note_wood(state: State, census: Census, clearing: int, row: ActionFacts) -> None:
    note_placement(state, census, clearing, 0, Piece.WOOD, row)
    ruled = state.boards[MARQUISE].ruled
    wood, sawmills = best_supply_line(state, ruled, census.room, clearing, 1)
    note_supply_line(state, wood, sawmills, NONE, row)


@describes(act.OVERWORK)
def overwork(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    _note_wood(state, census, action - act.OVERWORK, row)
    note_card_owed(census, SUIT_OF[action - act.OVERWORK], True, row)
    row.actions = -1


@describes_answers(Step.PLACE_WOOD)
def wood_to_place(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    _note_wood(state, census, action - act.PLACE, row)


@describes_answers(Step.PAY_WOOD)
def wood_to_pay(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    clearing = action - act.PLACE
    relief = exposure(census, clearing, 0, -1) - census.clearings[clearing].exposure
    row.paid, row.at_site.exposure = 1 / 4, unit(relief, 3 * ROLLS)


@describes(act.RECRUIT_ALL)
def recruit(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """`at_site` adds up the changes, supposing that the supply reaches every recruiter."""
    board, change, total = state.boards[MARQUISE], kit.scratch(Change), row.at_site
    recruiters = state.map.holding[Piece.RECRUITER] & placeable(state, MARQUISE)
    row.amount = min(pieces_in(state, Piece.RECRUITER, recruiters), board.supply) / 12
    row.actions, ruled = -1, board.ruled
    while recruiters:
        clearing = lowest_bit(recruiters)
        recruiters &= recruiters - 1
        warriors = state.map.clearings[clearing].pieces[Piece.RECRUITER]
        kit.clear(change)
        ruled += change_clearing(census, clearing, warriors, NONE, change)
        total.rule = min(1.0, total.rule + change.rule)
        total.rival_rule = max(-1.0, total.rival_rule + change.rival_rule)
        total.exposure = max(-1.0, total.exposure + change.exposure)
    note_sites(state, census, ruled, census.room, row)


@describes(act.EXTRA_ACTION)
def extra_action(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    row.suit[BIRD], row.actions = 1, 1
    note_card_owed(census, BIRD, False, row)
    note_sites(state, census, state.boards[MARQUISE].ruled, census.room, row)


@describes_answers(Step.FIELD_HOSPITALS)
def field_hospitals(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    if action != act.PASS:
        row.cards, row.amount = -1 / 2, unit(ask.amount, 12)
