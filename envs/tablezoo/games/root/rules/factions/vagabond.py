"""The Vagabond's turn (R10): what he may do in each phase."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, has, rule, tell

from ..actions import (
    AID,
    BATTLE,
    EXPLORE,
    FACTION,
    GO,
    PASS,
    PIECE,
    PLACE,
    QUEST,
    REPAIR,
    SPECIAL,
    STRIKE,
)
from ..battle import battle_sites, declare_battle
from ..board import factions_in, put_pawn, vagabond_of
from ..components import DAMAGED, EXHAUSTED, FACTIONS, NONE, READY, Item, matching
from ..crafting import offer_crafts
from ..deck import depends_on_hand, draw_step, suits_in
from ..effects import offer_daylight_cards, took_card_option
from ..removal import pieces_held, remove_piece, remove_warriors, resolve_losses
from ..state import Cards, State
from ..steps import FLOW, Step, again, push, who
from ..woodland import ALL_FORESTS, CLEARINGS, SUIT_OF
from .aid import aid
from .characters import can_use_special, use_special
from .items import ANY_DAMAGED, USABLE, count_items, exhaust, on_track, ready
from .quests import can_pay_for_quest, complete_quest
from .ruins import explore
from .travel import offer_walks, walk

REFRESHES, REFRESHES_PER_TEA = 3, 2


@rule
def set_up(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.FIRST_FOREST, faction)
    push(state, Step.CHARACTER, faction)


@FLOW.offer(Step.FIRST_FOREST, "choose a forest to start in")
def offer_forests(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, PLACE, ALL_FORESTS)


@FLOW.take(Step.FIRST_FOREST)
def choose_forest(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{faction} starts in {place}", who(ask), action - PLACE)
    put_pawn(state, who(ask), action - PLACE)


@rule
def birdsong(state: State, cards: Cards, faction: int) -> None:
    teas = on_track(vagabond_of(state, faction), Item.TEA)
    push(state, Step.BIRDSONG_CARDS, faction)
    push(state, Step.SLIP, faction)
    push(state, Step.REFRESH, faction, amount=REFRESHES + REFRESHES_PER_TEA * teas)


@rule
def daylight(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.VAGABOND_DAYLIGHT, faction)


@rule
def _strike_targets(state: State, faction: int) -> tuple[int, int]:
    """R10.18: the factions whose warriors, and the kinds of other piece, that he could strike."""
    clearing, factions, pieces = vagabond_of(state, faction).place, 0, 0
    enemies = factions_in(state, clearing) & state.boards[faction].enemies
    for enemy in range(FACTIONS):
        if has(enemies, enemy) and state.map.clearings[clearing].warriors[enemy] > 0:
            factions |= 1 << enemy
        elif has(enemies, enemy):
            pieces |= pieces_held(state, enemy, clearing)
    return factions, pieces


@FLOW.offer(Step.VAGABOND_DAYLIGHT, "take an action, or end Daylight")
def offer_daylight(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    faction = who(ask)
    vagabond = vagabond_of(state, faction)
    kit.allow(legal, PASS)
    offer_crafts(state, cards, faction, legal)
    offer_daylight_cards(state, cards, faction, legal)
    offer_walks(state, faction, 1, legal)
    if vagabond.place < CLEARINGS:
        _offer_clearing_actions(state, cards, faction, legal)
    if ready(vagabond, Item.HAMMER) > 0 and count_items(vagabond, ANY_DAMAGED) > 0:
        kit.allow(legal, REPAIR)
    if ready(vagabond, Item.TORCH) > 0 and can_use_special(state, cards, faction):
        kit.allow(legal, SPECIAL)


@rule
def _offer_clearing_actions(state: State, cards: Cards, faction: int, legal: Legal) -> None:
    vagabond = vagabond_of(state, faction)
    clearing, suit = vagabond.place, SUIT_OF[vagabond.place]
    if ready(vagabond, Item.SWORD) > 0:
        allow_each(legal, BATTLE, battle_sites(state, faction))
    if ready(vagabond, Item.TORCH) > 0 and has(state.map.ruins, clearing):
        kit.allow(legal, EXPLORE)
    others = factions_in(state, clearing) & ~(1 << faction)
    if others and count_items(vagabond, USABLE) > 0:
        depends_on_hand(state, faction, legal)
        if suits_in(cards, state.boards[faction].hand) & matching(suit):
            allow_each(legal, AID, others)
    for position, quest in enumerate(state.shared.open_quests):
        here = quest != NONE and cards.quests[quest].suit == suit
        if here and can_pay_for_quest(cards, vagabond, quest):
            kit.allow(legal, QUEST + position)
    if ready(vagabond, Item.CROSSBOW) > 0:
        factions, pieces = _strike_targets(state, faction)
        if factions or pieces:
            kit.allow(legal, STRIKE)


@FLOW.take(Step.VAGABOND_DAYLIGHT)
def take_daylight(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS or took_card_option(state, cards, ask, action):
        return
    faction = who(ask)
    if action == SPECIAL:
        use_special(state, cards, ask)
        return
    again(state, ask)
    if action < GO:
        exhaust(state, faction, Item.SWORD)
        declare_battle(state, faction, action - BATTLE)
    elif action < EXPLORE:
        walk(state, faction, action - GO, 1)
    elif action == EXPLORE:
        explore(state, faction)
    elif action < QUEST:
        aid(state, faction, action - AID)
    elif action < STRIKE:
        complete_quest(state, cards, faction, action - QUEST)
    elif action == STRIKE:
        exhaust(state, faction, Item.CROSSBOW)
        push(state, Step.STRIKE, faction)
    else:
        exhaust(state, faction, Item.HAMMER)
        push(state, Step.REPAIR, faction, amount=1)


@FLOW.offer(Step.STRIKE, "choose a faction's warrior, or an unguarded piece, to strike")
def offer_strikes(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    factions, pieces = _strike_targets(state, who(ask))
    allow_each(legal, FACTION, factions)
    allow_each(legal, PIECE, pieces)


@FLOW.take(Step.STRIKE)
def strike(state: State, cards: Cards, ask: Pending, action: int) -> None:
    clearing = vagabond_of(state, who(ask)).place
    if action < PIECE:
        remove_warriors(state, who(ask), action - FACTION, clearing, 1)
    else:
        remove_piece(state, who(ask), action - PIECE, clearing)
    resolve_losses(state)


@rule
def evening(state: State, cards: Cards, faction: int) -> None:
    """R10.19."""
    vagabond = vagabond_of(state, faction)
    if vagabond.place >= CLEARINGS and count_items(vagabond, ANY_DAMAGED) > 0:
        tell("{faction} rests, and repairs every item", faction)
        for held in vagabond.items:
            held[READY] += held[DAMAGED] + held[DAMAGED + EXHAUSTED]
            held[DAMAGED] = 0
            held[DAMAGED + EXHAUSTED] = 0
    push(state, Step.DROP_ITEM, faction)
    draw_step(state, cards, faction, on_track(vagabond, Item.COINS))
