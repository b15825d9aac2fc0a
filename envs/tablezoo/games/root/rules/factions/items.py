"""A Vagabond's items (R10.4, R10.5)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, rule, tell

from ..actions import ITEM
from ..board import vagabond_of
from ..components import CONDITIONS, DAMAGED, EXHAUSTED, ITEMS, READY, Item
from ..state import Cards, State, Vagabond
from ..steps import FLOW, Step, again, allow_any, count_down, who

TRACK_LENGTH, ITEM_LIMIT, ITEMS_PER_BAG = 3, 6, 2

# Sets of conditions.
USABLE = 1 << READY
UNDAMAGED = USABLE | 1 << EXHAUSTED
ANY_DAMAGED = 1 << DAMAGED | 1 << DAMAGED + EXHAUSTED
ANY_EXHAUSTED = 1 << EXHAUSTED | 1 << DAMAGED + EXHAUSTED
ANY_CONDITION = UNDAMAGED | ANY_DAMAGED


@rule
def ready(vagabond: Vagabond, item: int) -> int:
    return vagabond.items[item][READY]


@rule
def undamaged(vagabond: Vagabond, item: int) -> int:
    return vagabond.items[item][READY] + vagabond.items[item][EXHAUSTED]


@rule
def on_track(vagabond: Vagabond, item: int) -> int:
    return min(ready(vagabond, item), TRACK_LENGTH)


@rule
def count_items(vagabond: Vagabond, conditions: int) -> int:
    count = 0
    for held in vagabond.items:
        for condition in range(CONDITIONS):
            count += held[condition] * (conditions >> condition & 1)
    return count


@rule
def room_left(vagabond: Vagabond) -> int:
    """R10.19: negative when the satchel and the damaged box hold too much."""
    bags = on_track(vagabond, Item.BAG)
    tracked = bags + on_track(vagabond, Item.TEA) + on_track(vagabond, Item.COINS)
    return ITEM_LIMIT + ITEMS_PER_BAG * bags + tracked - count_items(vagabond, ANY_CONDITION)


@rule
def gain_item(state: State, faction: int, item: int) -> None:
    tell("{faction} gains {item}", faction, item)
    vagabond_of(state, faction).items[item][READY] += 1


@rule
def exhaust(state: State, faction: int, item: int, count: int = 1) -> None:
    for _ in range(count):
        change_item(state, faction, ITEM + item * CONDITIONS + READY, EXHAUSTED)


@rule
def change_item(state: State, faction: int, action: int, flag: int) -> None:
    """Flip EXHAUSTED or DAMAGED on the item that an ITEM action names."""
    item, condition = (action - ITEM) // CONDITIONS, (action - ITEM) % CONDITIONS
    tell("{faction} {changes} {item}", faction, flag if condition & flag == 0 else -flag, item)
    held = vagabond_of(state, faction).items[item]
    held[condition] -= 1
    held[condition ^ flag] += 1


@rule
def give_up(state: State, faction: int, item: int, condition: int) -> None:
    """Of several alike he parts with the ruin's, which frees him to take another (R11.8)."""
    vagabond = vagabond_of(state, faction)
    tell("{faction} removes {item} from the game", faction, item)
    vagabond.items[item][condition] -= 1
    vagabond.ruin_items &= ~(1 << item)
    state.shared.items_gone[item] += 1


@rule
def offer_items(vagabond: Vagabond, conditions: int, wanted: int, legal: Legal) -> None:
    """Offer one of `wanted` items to be picked among those in some conditions."""
    found, count = 0, 0
    for item in range(ITEMS):
        for condition in range(CONDITIONS):
            held = vagabond.items[item][condition] * (conditions >> condition & 1)
            found |= min(held, 1) << item * CONDITIONS + condition
            count += held
    allow_any(legal, ITEM, found, count <= wanted)


@FLOW.offer(Step.EXHAUST, "exhaust items{_}{_}: {} to go")
@FLOW.offer(Step.REFRESH, "refresh items{_}{_}: {} to go")
@FLOW.offer(Step.DAMAGE, "damage items{_}{_}: {} to go")
@FLOW.offer(Step.REPAIR, "repair items{_}{_}: {} to go")
def offer_item_changes(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    if ask.step in (Step.EXHAUST, Step.REFRESH):
        conditions = USABLE if ask.step == Step.EXHAUST else ANY_EXHAUSTED
    else:
        conditions = UNDAMAGED if ask.step == Step.DAMAGE else ANY_DAMAGED
    offer_items(vagabond_of(state, who(ask)), conditions, ask.amount, legal)


@FLOW.take(Step.EXHAUST)
@FLOW.take(Step.REFRESH)
@FLOW.take(Step.DAMAGE)
@FLOW.take(Step.REPAIR)
def take_item_change(state: State, cards: Cards, ask: Pending, action: int) -> None:
    flag = EXHAUSTED if ask.step in (Step.EXHAUST, Step.REFRESH) else DAMAGED
    change_item(state, who(ask), action, flag)
    count_down(state, ask)


@FLOW.offer(Step.DROP_ITEM, "remove an item, down to the item limit")
def offer_drops(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """Items on their tracks do not count towards the limit, so they stay."""
    vagabond = vagabond_of(state, who(ask))
    if room_left(vagabond) >= 0:
        return
    for item in range(ITEMS):
        tracked = on_track(vagabond, item) if item in (Item.BAG, Item.TEA, Item.COINS) else 0
        for condition in range(CONDITIONS):
            if vagabond.items[item][condition] > (tracked if condition == READY else 0):
                kit.allow(legal, ITEM + item * CONDITIONS + condition)


@FLOW.take(Step.DROP_ITEM)
def drop_item(state: State, cards: Cards, ask: Pending, action: int) -> None:
    give_up(state, who(ask), (action - ITEM) // CONDITIONS, (action - ITEM) % CONDITIONS)
    again(state, ask)
