"""The rows of the Alliance's own actions."""

from tablezoo.engine.kit import Pending, bit_count, rule, unit

from ...rules import actions as act
from ...rules.components import ALLIANCE, BIRD, CLEARING_SUITS, NONE, Piece, matching
from ...rules.deck import count_of_suits
from ...rules.factions.alliance import REVOLT_COST, spread_cost, supporters_full, training_suits
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import SUIT_OF
from ..census import Census
from ..distances import beside, has_riverboats
from ..economy import next_sympathy
from .effects import note_placement, note_points
from .record import ActionFacts
from .register import describes, describes_answers
from .warfare import note_sweep


@rule
def _support(state: State, cards: Cards, suit: int) -> int:
    return count_of_suits(cards, state.alliance.supporters, matching(suit))


@rule
def _note_supporters(state: State, cards: Cards, suit: int, cost: int, row: ActionFacts) -> None:
    row.paid = unit(cost, 4)
    row.left = unit(_support(state, cards, suit) - cost, 12)
    row.plain_cards = unit(count_of_suits(cards, state.alliance.supporters, 1 << suit), 5)


@describes(act.SPREAD, act.ORGANIZE)
def sympathy(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    spreading = action < act.ORGANIZE
    clearing = action - (act.SPREAD if spreading else act.ORGANIZE)
    suit, cost = SUIT_OF[clearing], spread_cost(state, clearing) if spreading else 0
    note_placement(state, census, clearing, 0 if spreading else -1, Piece.SYMPATHY, row)
    note_points(state, census, next_sympathy(state, 0)[0], row)
    _note_supporters(state, cards, suit, cost, row)
    row.next_points = next_sympathy(state, 1)[0] / 5
    sympathetic = state.map.holding[Piece.SYMPATHY] | 1 << clearing
    reach = beside(sympathetic, has_riverboats(state, ALLIANCE)) & census.room & ~sympathetic
    row.sites = bit_count(reach) / 12
    baseless = state.map.count_by_suit[Piece.BASE][suit] == 0
    row.can_build = baseless and _support(state, cards, suit) - cost >= REVOLT_COST


@describes(act.REVOLT)
def revolt(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    clearing, supply = action - act.REVOLT, state.boards[ALLIANCE].supply
    rebels = state.map.count_by_suit[Piece.SYMPATHY][SUIT_OF[clearing]]
    ruler = state.map.clearings[clearing].ruler
    note_points(state, census, note_sweep(state, census, 1 << clearing, row), row)
    _note_supporters(state, cards, SUIT_OF[clearing], REVOLT_COST, row)
    row.which[Piece.BASE], row.draws = 1, 1
    row.amount, row.actions = min(rebels, supply) / 12, supply > rebels
    row.at_site.rule = ruler != ALLIANCE
    row.at_site.rival_rule = 0 if ruler in (NONE, ALLIANCE) else -1


@describes(act.TRAIN)
def train(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    row.actions, row.left = 1, unit(state.boards[ALLIANCE].supply - 1, 12)
    if ask.step == Step.ALLIANCE_DAYLIGHT:
        plain, suits = 0, training_suits(state)
        for suit in range(BIRD + 1):
            plain += census.hand.plain[suit] * (suits >> suit & 1)
        row.cards, row.plain_cards = -1 / 2, unit(plain, 5)


@describes_answers(Step.ALLIANCE_DAYLIGHT)
def mobilize(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    if action != act.PASS:
        row.cards = -1 / 2
        gained = 0 if supporters_full(state) else 1
        _note_support_after(state, cards, cards.kinds[action - act.CARD].suit, gained, row)


@describes_answers(Step.SPEND_SUPPORTER, Step.DISCARD_SUPPORTER)
def supporter_to_lose(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    _note_support_after(state, cards, cards.kinds[action - act.CARD].suit, -1, row)


@rule
def _note_support_after(
    state: State, cards: Cards, suit: int, change: int, row: ActionFacts
) -> None:
    """One supporter of a suit comes or goes. `can_build` says that a revolt could be paid for."""
    row.amount, row.left = change / 12, unit(_support(state, cards, suit) + change, 12)
    woodland = state.map
    for each in range(CLEARING_SUITS):
        support = _support(state, cards, each) + (change if suit in (each, BIRD) else 0)
        baseless = woodland.count_by_suit[Piece.BASE][each] == 0
        if baseless and woodland.count_by_suit[Piece.SYMPATHY][each] and support >= REVOLT_COST:
            row.can_build = 1
