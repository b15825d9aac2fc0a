"""Fill the row of each legal action: first what it concerns, and then what it does."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Pending, Switch, constant, rule, unit

from ...rules import actions as act
from ...rules.components import CULT, EYRIE, MARQUISE, NONE, RIVERFOLK
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import CLEARINGS, SUIT_OF
from ..census import Census
from ..sites import describe_site
from ..subjects import BLOCK, card_of, place_of, place_of_decision
from . import alliance, vagabond  # noqa: F401  (they register their rules)
from .cards import note_card
from .cult import note_ritual
from .effects import note_faction, note_placement
from .eyrie import note_recruit, note_roost
from .marquise import note_building
from .record import KIND, ActionFacts
from .register import BY_BLOCK, BY_STEP, describes
from .riverfolk import note_funds


@describes(act.BUILD)
def build(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    piece, clearing = (action - act.BUILD) // CLEARINGS, (action - act.BUILD) % CLEARINGS
    if census.faction == MARQUISE:
        note_building(state, census, piece, clearing, row)
    elif census.faction == EYRIE:
        note_roost(state, census, clearing, row)
    else:
        note_ritual(state, census, clearing, piece, row)


@describes(act.RECRUIT)
def recruit(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    clearing = action - act.RECRUIT
    if census.faction == EYRIE:
        note_recruit(state, census, clearing, row)
    elif census.faction == CULT:
        note_ritual(state, census, clearing, NONE, row)
    else:
        note_placement(state, census, clearing, 1, NONE, row)
        if census.faction == RIVERFOLK:
            row.paid = 1 / 4


_BY_BLOCK, _BY_STEP = Switch(BY_BLOCK), Switch(BY_STEP)
_BLOCK_HAS_RULE = constant([block in BY_BLOCK for block in BLOCK])
_STEP_HAS_RULE = constant([step in BY_STEP for step in Step])


@rule
def describe_actions(
    state: State, cards: Cards, census: Census, rows: Array[ActionFacts], count: int
) -> None:
    ask = kit.current(state.core)
    decided_in = place_of_decision(state, ask) if count else NONE
    for index in range(count):
        action, row = state.core.legal.actions[index], rows[index]
        row.kind[KIND[action]] = 1
        kit.copy(row.decree, census.decree_facts)
        place = place_of(action, decided_in)
        _note_subjects(state, cards, census, place, card_of(state, cards, ask, action), action, row)
        if _BLOCK_HAS_RULE[action]:
            _BY_BLOCK(BLOCK[action], state, cards, census, ask, action, row)
        elif _STEP_HAS_RULE[ask.step]:
            _BY_STEP(ask.step, state, cards, census, ask, action, row)
        if ask.step == Step.RIVERFOLK_DAYLIGHT and BLOCK[action] != act.ESTABLISH:
            note_funds(state, int(row.paid * 4), 0, row)


@rule
def _note_subjects(
    state: State, cards: Cards, census: Census, place: int, card: int, action: int, row: ActionFacts
) -> None:
    if place != NONE:
        describe_site(state, census, place, row.site)
    if card != NONE:
        note_card(state, cards, census, card, row)
    elif 0 <= place < CLEARINGS:
        row.suit[SUIT_OF[place]] = 1
    if BLOCK[action] in (act.FACTION, act.AID):
        row.which[action - BLOCK[action]] = 1
        note_faction(state, cards, census, action - BLOCK[action], row)
    elif BLOCK[action] == act.PIECE:
        row.which[action - act.PIECE] = 1
        row.amount = unit(state.map.count[action - act.PIECE], 12)
