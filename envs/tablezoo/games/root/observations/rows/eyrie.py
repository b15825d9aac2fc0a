"""The rows of the Eyrie's own actions, each with the Decree as it would leave it."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, bit_count, rule, unit

from ...rules import actions as act
from ...rules.components import BIRD, COLUMNS, EYRIE, NONE, Column, Leader, Piece
from ...rules.factions.eyrie import NEW_ROOST_WARRIORS, VIZIERS, birds_in_decree, current_column
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import CLEARINGS, OF_SUIT, SUIT_OF
from ..census import Census
from ..decree import Decree, cards_in_column, judge_decree, resolve_card, suitable
from ..sites import army
from .cards import note_card_owed
from .effects import note_placement, note_points, shift_decree
from .record import ActionFacts
from .register import describes, describes_answers
from .warfare import note_next_battle


@describes(act.DECREE)
def addition(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    suit, column = (action - act.DECREE) // COLUMNS, (action - act.DECREE) % COLUMNS
    decree = kit.scratch(Decree)
    kit.copy(decree, census.decree)
    decree.cards[column][suit] += 1
    judge_decree(decree, row.decree)
    note_card_owed(census, suit, False, row)
    row.suit[suit] = row.which[column] = 1
    row.amount = unit(cards_in_column(decree.cards[column]), 12)
    row.left = unit(census.hand.cards[suit] - 1, 12)
    row.sites = bit_count(suitable(decree, column) & OF_SUIT[suit]) / 12
    # The clearings of the suit, taken together.
    warriors = 0
    for clearing in range(CLEARINGS):
        warriors += decree.warriors[clearing] * (OF_SUIT[suit] >> clearing & 1)
    row.site.warriors = army(warriors)
    row.site.buildings = unit(bit_count(decree.roosts & OF_SUIT[suit]), 3)
    row.site.decree = unit(decree.of_suit[suit] + 1, 6)


@describes(act.LEADER)
def leader(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    chosen, decree = action - act.LEADER, kit.scratch(Decree)
    kit.copy(decree, census.decree)
    decree.recruits = 2 if chosen == Leader.CHARISMATIC else 1
    row.which[chosen] = 1
    for column in VIZIERS[chosen]:
        decree.cards[column][BIRD] += 1
    judge_decree(decree, row.decree)


@rule
def note_recruit(state: State, census: Census, clearing: int, row: ActionFacts) -> None:
    decree = kit.scratch(Decree)
    kit.copy(decree, census.decree)
    recruits = min(decree.recruits, decree.supply)
    note_placement(state, census, clearing, recruits, NONE, row)
    note_next_battle(state, census, clearing, recruits, row)
    if recruits < decree.recruits:
        note_points(state, census, -birds_in_decree(state), row)
        return
    decree.supply -= recruits
    resolve_card(state, decree, Column.RECRUIT, SUIT_OF[clearing])
    shift_decree(state, census, decree, clearing, recruits, NONE)
    judge_decree(decree, row.decree)


@rule
def note_roost(state: State, census: Census, clearing: int, row: ActionFacts) -> None:
    decree = kit.scratch(Decree)
    kit.copy(decree, census.decree)
    note_placement(state, census, clearing, 0, Piece.ROOST, row)
    row.amount = state.map.count_by_suit[Piece.ROOST][SUIT_OF[clearing]] / 12
    resolve_card(state, decree, Column.BUILD, SUIT_OF[clearing])
    decree.roosts |= 1 << clearing
    decree.room &= ~(1 << clearing)
    decree.roosts_left -= 1
    judge_decree(decree, row.decree)


@describes_answers(Step.NEW_ROOST)
def new_roost(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    warriors = min(NEW_ROOST_WARRIORS, state.boards[EYRIE].supply)
    note_placement(state, census, action - act.PLACE, warriors, Piece.ROOST, row)


@describes_answers(Step.RESOLVE_DECREE)
def end_daylight(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    if current_column(state) != NONE:
        note_points(state, census, -birds_in_decree(state), row)


@describes_answers(Step.WHICH_DECREE_CARD)
def card_resolved(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    decree = kit.scratch(Decree)
    kit.copy(decree, census.decree)
    resolve_card(state, decree, ask.subject, action - act.SUIT)
    judge_decree(decree, row.decree)
    row.suit[action - act.SUIT] = 1
