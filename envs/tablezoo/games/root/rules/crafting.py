"""Crafting (R4.1 to R4.3, R5.1)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, constant, rule, tell

from .actions import CRAFT
from .board import vagabond_of
from .components import (
    CLEARING_SUITS,
    CULT,
    EYRIE,
    READY,
    RIVERFOLK,
    SUITS,
    Effect,
    Item,
    Leader,
    Piece,
    is_vagabond,
)
from .deck import depends_on_hand, discard, in_play
from .factions.items import exhaust, gain_item
from .removal import remove_all_enemies, resolve_losses
from .scoring import score_points
from .state import Cards, State
from .steps import Step, push
from .woodland import CLEARINGS, OF_SUIT, SUIT_OF

_CRAFTING_PIECE = constant([Piece.WORKSHOP, Piece.ROOST, Piece.SYMPATHY])


@rule
def crafting_pieces(state: State, faction: int, suit: int) -> int:
    """How many symbols of a suit a faction could pay in a turn. A Vagabond's are ready hammers."""
    if is_vagabond(faction):
        vagabond = vagabond_of(state, faction)
        there = state.boards[faction].present & OF_SUIT[suit] != 0
        return vagabond.items[Item.HAMMER][READY] if there else 0
    if faction == CULT:
        return state.map.count_by_suit[Piece.GARDEN][suit] if suit == state.cult.outcast else 0
    if faction == RIVERFOLK:
        return state.riverfolk.posts_placed[suit]
    return state.map.count_by_suit[_CRAFTING_PIECE[faction]][suit]


@rule
def symbols_left(state: State, faction: int) -> int:
    """An "any" symbol is not tied to a piece, so it uses whichever later cards leave over."""
    left = -sum(state.turn.activated)
    for suit in range(CLEARING_SUITS):
        left += crafting_pieces(state, faction, suit)
    return min(left, sum(state.riverfolk.funds)) if faction == RIVERFOLK else left


@rule
def is_craftable(state: State, cards: Cards, faction: int, card: int) -> bool:
    """Whether a card could be crafted, leaving its cost aside."""
    kind = cards.kinds[card]
    if kind.effect == Effect.ITEM:
        return state.shared.item_supply[kind.item] > 0
    return kind.symbols > 0 and not in_play(state, cards, faction, kind.effect)


@rule
def craftable_cards(state: State, cards: Cards, faction: int) -> int:
    hand, left, found = state.boards[faction].hand, symbols_left(state, faction), 0
    for index in range(hand.size):
        card = hand.slots[index].card
        cost = cards.kinds[card].cost
        able = cards.kinds[card].symbols <= left and is_craftable(state, cards, faction, card)
        for suit in range(CLEARING_SUITS):
            if able and cost[suit] > 0:
                able = cost[suit] + state.turn.activated[suit] <= crafting_pieces(
                    state, faction, suit
                )
        if able:
            found |= 1 << card
    return found


@rule
def offer_crafts(state: State, cards: Cards, faction: int, legal: Legal) -> None:
    if symbols_left(state, faction) > 0:
        depends_on_hand(state, faction, legal)
        kit.allow_each(legal, CRAFT, craftable_cards(state, cards, faction))


@rule
def item_points(state: State, cards: Cards, faction: int, card: int) -> int:
    """R8.3."""
    if faction == EYRIE and state.eyrie.leader != Leader.BUILDER:
        return 1
    return cards.kinds[card].points


@rule
def pay_to_craft(state: State, cards: Cards, faction: int, card: int) -> None:
    kind = cards.kinds[card]
    if is_vagabond(faction):
        exhaust(state, faction, Item.HAMMER, kind.symbols)
        return
    for suit in range(SUITS):
        state.turn.activated[suit] += kind.cost[suit]
    if faction == RIVERFOLK:
        push(state, Step.COMMIT_FUND, faction, amount=kind.symbols)


@rule
def craft(state: State, cards: Cards, faction: int, card: int) -> None:
    board, kind = state.boards[faction], cards.kinds[card]
    tell("{faction} crafts {card}", faction, card)
    kit.note_play(state.core, board.seat, card)
    kit.remove_from_hand(board.hand, card)
    if kind.effect == Effect.ITEM:
        state.shared.item_supply[kind.item] -= 1
        if is_vagabond(faction):
            gain_item(state, faction, kind.item)
        else:
            board.items[kind.item] += 1
        discard(state, cards, card)
        score_points(state, faction, item_points(state, cards, faction, card))
    elif kind.effect == Effect.FAVOR:
        for clearing in range(CLEARINGS):
            if SUIT_OF[clearing] == kind.suit:
                remove_all_enemies(state, faction, clearing)
        discard(state, cards, card)
        resolve_losses(state)
    else:
        board.play_area |= 1 << card
    # Last, so that the Riverfolk pick their funds before any trigger is answered.
    pay_to_craft(state, cards, faction, card)
