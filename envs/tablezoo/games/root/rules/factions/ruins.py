"""The ruins, which a Vagabond explores for their items."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, has, rule, tell, tell_only

from ..actions import ITEM, PASS
from ..board import playing, shift_slots, vagabond_of
from ..components import CONDITIONS, RUIN_ITEMS, SECOND_VAGABOND, Item
from ..scoring import score_points
from ..state import Cards, State
from ..steps import FLOW, Step, push, who
from ..woodland import RUIN_AT, RUINS
from .items import exhaust, gain_item


@rule
def fill_ruins(state: State) -> None:
    """A set of items for each Vagabond (R10.1, R11.8)."""
    shared, random, unseen = state.shared, state.core.random, kit.scratch(kit.Unseen)
    copies = 2 if playing(state, SECOND_VAGABOND) else 1
    for index in range(RUINS * copies):
        kit.gather_card(unseen, RUIN_ITEMS[index % RUINS])
    for index in range(RUINS * copies):
        kit.add_to_hand(shared.ruin_items[index % RUINS], kit.deal_card(unseen, random), 0)


@rule
def may_find_item(state: State, faction: int, clearing: int) -> bool:
    """Not if he has seen that the ruin holds nothing that he may take."""
    if not has(state.map.ruins, clearing):
        return False
    ruin, seat = state.shared.ruin_items[RUIN_AT[clearing]], state.boards[faction].seat
    for index in range(ruin.size):
        slot = ruin.slots[index]
        if not kit.knows(slot, seat) or not has(vagabond_of(state, faction).ruin_items, slot.card):
            return True
    return False


@rule
def explore(state: State, faction: int) -> None:
    clearing, viewers = vagabond_of(state, faction).place, state.boards[faction].viewers
    ruin = state.shared.ruin_items[RUIN_AT[clearing]]
    exhaust(state, faction, Item.TORCH)
    tell("{faction} explores the ruin in {place}", faction, clearing)
    kit.show(ruin, viewers)
    for index in range(ruin.size):
        tell_only(viewers, "The ruin holds {item}", ruin.slots[index].card)
    push(state, Step.LOOT_RUIN, faction, clearing)


@FLOW.offer(Step.LOOT_RUIN, "take an item from the ruin in {place}")
def offer_loot(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """R11.8."""
    ruin = state.shared.ruin_items[RUIN_AT[ask.subject]]
    if ruin.size > 1:
        kit.ask_anyway(legal)
    for index in range(ruin.size):
        if not has(vagabond_of(state, who(ask)).ruin_items, ruin.slots[index].card):
            kit.allow(legal, ITEM + ruin.slots[index].card * CONDITIONS)
    if legal.count == 0:
        kit.allow(legal, PASS)


@FLOW.take(Step.LOOT_RUIN)
def loot_ruin(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R10.15."""
    if action == PASS:
        tell("{faction} takes nothing", who(ask))
        return
    ruin, item = state.shared.ruin_items[RUIN_AT[ask.subject]], (action - ITEM) // CONDITIONS
    kit.remove_from_hand(ruin, item)
    gain_item(state, who(ask), item)
    vagabond_of(state, who(ask)).ruin_items |= 1 << item
    if ruin.size == 0:
        tell("The ruin in {place} is removed", ask.subject)
        state.map.ruins &= ~(1 << ask.subject)
        shift_slots(state, ask.subject, 1)
    score_points(state, who(ask), 1)
