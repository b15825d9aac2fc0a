"""The rows of crafting, using, gaining and giving up cards, for every faction."""

from tablezoo.engine.kit import Pending, bit_count, has, rule, unit

from ...rules import actions as act
from ...rules.components import (
    BIRD,
    MECHANICAL,
    RIVERFOLK,
    SUITS,
    Effect,
    is_vagabond,
)
from ...rules.crafting import is_craftable, item_points
from ...rules.factions.quests import QUEST_CARDS
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import OF_SUIT
from ..census import Census
from ..economy import dominance_share
from ..hand import matching_in, missing_symbols
from .effects import note_points
from .record import ActionFacts
from .register import describes, describes_answers
from .warfare import battle_card, note_sweep


@rule
def note_card(state: State, cards: Cards, census: Census, card: int, row: ActionFacts) -> None:
    kind, out = cards.kinds[card], row.card
    row.suit[kind.suit] = 1
    row.left = unit(census.hand.cards[kind.suit], 12)
    row.which[kind.effect] = 1
    out.symbols = unit(kind.symbols, 8)
    if kind.effect == Effect.ITEM:
        row.which[kind.item] = 1
        out.points = item_points(state, cards, census.faction, card) * (1 / 9)
    out.craftable = is_craftable(state, cards, census.faction, card)
    out.missing = unit(missing_symbols(census.hand, kind), 8)


@rule
def note_card_owed(census: Census, suit: int, birds_match: bool, row: ActionFacts) -> None:
    """The action costs a card of a suit, which is picked next."""
    plain = census.hand.plain
    row.cards = -1 / 2
    row.plain_cards = unit(
        matching_in(plain, suit) if birds_match and suit != BIRD else plain[suit], 5
    )


@describes(act.CRAFT)
def craft(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    own, kind = census.faction, cards.kinds[action - act.CRAFT]
    row.cards = -1 / 2
    if own == RIVERFOLK or is_vagabond(own):
        row.paid = unit(kind.symbols, 4)
    if kind.effect == Effect.ITEM:
        note_points(state, census, item_points(state, cards, own, action - act.CRAFT), row)
        row.items = 1 / 6 if is_vagabond(own) else 0.0
    elif kind.effect == Effect.FAVOR:
        note_points(state, census, note_sweep(state, census, OF_SUIT[kind.suit], row), row)


@describes(act.USE)
def use(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    effect = action - act.USE
    if ask.step == Step.BATTLE_CARDS:
        battle_card(state, cards, census, ask, action, row)
    elif effect == Effect.ROYAL_CLAIM:
        note_points(state, census, bit_count(state.boards[census.faction].ruled), row)
    elif effect == Effect.STAND_AND_DELIVER:
        row.cards, row.rival_points = 1 / 2, 0.1
    elif effect == Effect.TAX_COLLECTOR:
        row.cards, row.casualties.warriors = 1 / 2, 1 / 4


@describes(act.ACTIVATE, act.TAKE_AVAILABLE)
def dominance(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    board, suit = state.boards[census.faction], (action - act.ACTIVATE) % SUITS
    if action >= act.TAKE_AVAILABLE:
        note_card_owed(census, suit, True, row)
    row.cards = 0.0 if action >= act.TAKE_AVAILABLE else -1 / 2
    if not has(state.setting.factions, MECHANICAL):
        row.next_points = dominance_share(board.ruled, suit)
        if action < act.TAKE_AVAILABLE:
            note_points(state, census, -board.points, row)


@describes_answers(
    *(Step.SPEND, Step.DISCARD, Step.DECREE_CARD, Step.GIVE_AID, Step.GIVE_SUPPORTER, Step.EXPORT)
)
def card_to_lose(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    if action != act.PASS:
        row.cards = -1 / 2
        if ask.step == Step.EXPORT:
            row.paid = unit(cards.kinds[action - act.CARD].symbols, 4)


@describes_answers(Step.BUY_CARD, Step.DAY_LABOR, Step.STEAL, Step.STAND_AND_DELIVER)
def card_to_gain(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    row.cards = 1 / 2
    row.rival_points = 0.1 if ask.step == Step.STAND_AND_DELIVER else 0.0


@describes(act.DRAW)
def draw(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    if ask.step == Step.QUEST_REWARD:
        row.cards = QUEST_CARDS / 2
    else:
        row.cards, row.paid = 1 / 2, 1 / 4


@describes(act.ORDER)
def order(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    row.amount = (action - act.ORDER + 1) / 12
