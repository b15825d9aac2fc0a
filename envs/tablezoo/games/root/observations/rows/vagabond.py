"""The rows of a Vagabond's own actions."""

from tablezoo.engine.kit import Pending, lowest_bit, rule, unit

from ...rules import actions as act
from ...rules.board import factions_in, vagabond_of
from ...rules.components import (
    ANY,
    CONDITIONS,
    DAMAGED,
    EXHAUSTED,
    MECHANICAL,
    NONE,
    Character,
    Effect,
    Item,
    Relationship,
    is_vagabond,
)
from ...rules.factions.aid import AIDS_NEEDED, RELATIONSHIP_POINTS, aid_points
from ...rules.factions.characters import HIDEOUT_REPAIRS, STARTING_ITEMS
from ...rules.factions.items import ANY_DAMAGED, USABLE, count_items, ready, undamaged
from ...rules.factions.quests import can_pay_for_quest
from ...rules.factions.ruins import may_find_item
from ...rules.factions.travel import hostile_clearings
from ...rules.removal import pieces_held
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import CLEARINGS, SUIT_OF
from ..census import Census
from ..hand import matching_in
from .cards import note_card_owed
from .effects import note_points
from .record import IS_DAMAGED, IS_EXHAUSTED, ActionFacts
from .register import describes, describes_answers
from .warfare import note_next_battle, note_piece_removed, note_sweep, note_warrior_removed


@rule
def _note_prospects(
    state: State, cards: Cards, census: Census, place: int, row: ActionFacts
) -> None:
    """What his ready items could do in a place. `sites` counts the actions that would score."""
    own, vagabond = census.faction, vagabond_of(state, census.faction)
    if place >= CLEARINGS:
        row.items = unit(count_items(vagabond, ANY_DAMAGED), 6)
        return
    suit, hand, best, ways, items = SUIT_OF[place], state.boards[own].hand, 0, 0, 0
    if ready(vagabond, Item.TORCH) > 0 and may_find_item(state, own, place):
        best, ways, items = 1, 1, 1
    for quest in state.shared.open_quests:
        here = quest != NONE and cards.quests[quest].suit == suit
        if here and can_pay_for_quest(cards, vagabond, quest):
            best, ways = max(best, vagabond.quests_done[suit] + 1), ways + 1
    for index in range(hand.size):
        kind = cards.kinds[hand.slots[index].card]
        suited = kind.cost[suit] + kind.cost[ANY] == kind.symbols
        payable = suited and kind.symbols <= ready(vagabond, Item.HAMMER)
        if payable and kind.effect == Effect.ITEM and state.shared.item_supply[kind.item] > 0:
            best, ways, items = max(best, kind.points), ways + 1, items + 1
    others = factions_in(state, place) & ~(1 << own)
    while others and matching_in(census.hand.cards, suit) > 0:
        other = lowest_bit(others)
        others &= others - 1
        best = max(best, aid_points(state, own, other))
        ways += min(1, aid_points(state, own, other))
        items += sum(state.boards[other].items)
    row.next_points, row.sites, row.items = unit(best, 5), unit(ways, 12), unit(items, 6)
    if ready(vagabond, Item.SWORD) > 0:
        note_next_battle(state, census, place, 0, row)
    row.relationship = -(hostile_clearings(state, own) >> place & 1)


@rule
def _note_exhausted(state: State, census: Census, items: int, row: ActionFacts) -> None:
    row.paid = items / 4
    row.left = unit(count_items(vagabond_of(state, census.faction), USABLE) - items, 12)


@describes(act.GO)
def go(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    place, boots = action - act.GO, 0
    if ask.step != Step.SLIP:
        boots = hostile_clearings(state, census.faction) >> place & 1
        boots += 1 if ask.step == Step.VAGABOND_DAYLIGHT else 0
    _note_prospects(state, cards, census, place, row)
    _note_exhausted(state, census, boots, row)


@describes_answers(Step.SLIP, Step.COBBLER_WALK)
def stay(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    _note_prospects(state, cards, census, vagabond_of(state, census.faction).place, row)
    _note_exhausted(state, census, 0, row)


@describes(act.EXPLORE)
def explore(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    _note_exhausted(state, census, 1, row)
    row.which[Item.TORCH] = 1
    if may_find_item(state, census.faction, vagabond_of(state, census.faction).place):
        note_points(state, census, 1, row)
        row.items = 1 / 6


@describes(act.AID)
def aid(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    other, vagabond = action - act.AID, vagabond_of(state, census.faction)
    note_points(state, census, aid_points(state, census.faction, other), row)
    note_card_owed(census, SUIT_OF[vagabond.place], True, row)
    _note_exhausted(state, census, 1, row)
    row.items = min(1, sum(state.boards[other].items)) / 6
    row.rival_points = 0.1 if other == MECHANICAL else 0.0
    level = vagabond.relationships[other]
    if level < Relationship.ALLIED and not is_vagabond(other):
        needed = AIDS_NEEDED[level] - state.turn.aids[other] - 1
        row.amount = needed / 12
        if 0 < needed < matching_in(census.hand.cards, SUIT_OF[vagabond.place]):
            row.next_points = RELATIONSHIP_POINTS[level] / 5


@describes(act.QUEST)
def quest(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """Its reward is chosen next, and the row assumes points."""
    card = cards.quests[state.shared.open_quests[action - act.QUEST]]
    note_points(state, census, vagabond_of(state, census.faction).quests_done[card.suit] + 1, row)
    _note_exhausted(state, census, 2, row)
    row.which[card.first] = row.which[card.second] = 1


@describes(act.TAKE_POINTS)
def quest_points(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    note_points(state, census, vagabond_of(state, census.faction).quests_done[ask.subject], row)


@describes(act.STRIKE)
def strike(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """The target is chosen next. The row assumes an unguarded piece, or else the largest army."""
    clearing, enemies = (
        vagabond_of(state, census.faction).place,
        state.boards[census.faction].enemies,
    )
    here, unguarded, largest = state.map.clearings[clearing], 0, lowest_bit(enemies)
    while enemies:
        enemy = lowest_bit(enemies)
        enemies &= enemies - 1
        unguarded |= pieces_held(state, enemy, clearing) if here.warriors[enemy] == 0 else 0
        largest = enemy if here.warriors[enemy] > here.warriors[largest] else largest
    if unguarded:
        note_piece_removed(state, cards, census, lowest_bit(unguarded), clearing, row)
    else:
        note_warrior_removed(state, cards, census, largest, clearing, row)
    _note_exhausted(state, census, 1, row)
    row.which[Item.CROSSBOW] = 1


@describes_answers(Step.STRIKE)
def target(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    clearing = vagabond_of(state, census.faction).place
    if action < act.PIECE:
        note_warrior_removed(state, cards, census, action - act.FACTION, clearing, row)
    else:
        note_piece_removed(state, cards, census, action - act.PIECE, clearing, row)


@describes(act.REPAIR)
def repair(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    _note_exhausted(state, census, 1, row)
    row.which[Item.HAMMER], row.items = 1, 1 / 6


@describes(act.SPECIAL)
def special(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    vagabond = vagabond_of(state, census.faction)
    _note_exhausted(state, census, 1, row)
    row.which[Item.TORCH] = 1
    if vagabond.character in (Character.THIEF, Character.TINKER):
        row.cards = 1 / 2
    elif vagabond.character == Character.RANGER:
        row.items = min(HIDEOUT_REPAIRS, count_items(vagabond, ANY_DAMAGED)) / 6
    elif vagabond.character == Character.SCOUNDREL:
        note_points(state, census, note_sweep(state, census, 1 << vagabond.place, row), row)
        row.items = -1 / 6


@describes(act.CHARACTER)
def character(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    row.which[action - act.CHARACTER] = 1
    row.items = sum(STARTING_ITEMS[action - act.CHARACTER]) / 6


@describes(act.ITEM)
def item(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """`amount` and `left` count the undamaged and the ready ones, and `sites` its quests."""
    kind, condition = (action - act.ITEM) // CONDITIONS, (action - act.ITEM) % CONDITIONS
    vagabond, quests = vagabond_of(state, census.faction), 0
    for index in state.shared.open_quests:
        if index != NONE and kind in (cards.quests[index].first, cards.quests[index].second):
            quests += 1
    row.which[kind] = 1
    row.which[IS_EXHAUSTED] = condition & EXHAUSTED != 0
    row.which[IS_DAMAGED] = condition & DAMAGED != 0
    row.amount, row.left = undamaged(vagabond, kind) / 12, ready(vagabond, kind) / 12
    row.sites = quests / 12
    if ask.step in (Step.LOOT_RUIN, Step.TAKE_ITEM, Step.REPAIR):
        row.items = 1 / 6
    elif ask.step in (Step.DAMAGE, Step.VAGABOND_HIT, Step.DROP_ITEM):
        row.items = -1 / 6
    if ask.step == Step.LOOT_RUIN:
        note_points(state, census, 1, row)


@describes_answers(Step.ESCORT, Step.VAGABOND_HIT)
def ally(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """An ally's warriors come along, or one takes a hit. `left` is how many more it forgives."""
    if ask.step == Step.VAGABOND_HIT:
        row.casualties.warriors = 1 / 4
        row.left = unit(state.battle.item_losses - state.battle.ally_losses - 1, 12)
    elif action != act.PASS:
        row.amount = unit(state.map.clearings[ask.subject].warriors[action - act.FACTION], 12)
