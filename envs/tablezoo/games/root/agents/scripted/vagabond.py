"""The Vagabond goes where there is most to do: ruins, then aid and quests, and war once armed."""

from tablezoo.engine.kit import Pending, bit_count, has, lowest_bit, rule

from ...rules.actions import (
    AID,
    BATTLE,
    CHARACTER,
    DRAW,
    EXPLORE,
    FACTION,
    GO,
    ITEM,
    PASS,
    PIECE,
    PLACE,
    QUEST,
    REPAIR,
    STRIKE,
)
from ...rules.board import factions_in, vagabond_of
from ...rules.components import (
    CONDITIONS,
    DAMAGED,
    EXHAUSTED,
    NONE,
    Character,
    Effect,
    Item,
    Relationship,
    is_vagabond,
    matching,
)
from ...rules.deck import count_of_suits
from ...rules.factions.aid import AIDS_NEEDED, aid_points
from ...rules.factions.items import ANY_DAMAGED, USABLE, count_items, ready, room_left, undamaged
from ...rules.factions.quests import can_pay_for_quest
from ...rules.factions.ruins import may_find_item
from ...rules.factions.travel import hostile_clearings
from ...rules.removal import is_hostile
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import BY_FOREST, BY_PATH, CLEARINGS, SUIT_OF
from ..judgement import Survey, harm_weight
from .warfare import PIECE_WORTH, attack_worth, battle_worth
from .weighers import weighs

# By item, and by character.
_ITEM_WORTH = (1.0, 0.5, 0.7, 1.1, 1.2, 1.5, 1.3, 1.4)
_CHARACTER_WORTH = (1.0, 0.8, 0.6, 0.2, 0.7, 0.1)


@rule
def _aid_worth(state: State, cards: Cards, faction: int, other: int, clearing: int) -> float:
    """Counts an Aid that scores nothing yet if the rest of the step can be paid this turn."""
    vagabond, hand = vagabond_of(state, faction), state.boards[faction].hand
    aids = count_of_suits(cards, hand, matching(SUIT_OF[clearing]))
    aids = min(aids, count_items(vagabond, USABLE))
    if aids == 0:
        return -9.0
    relationship, worth = vagabond.relationships[other], float(aid_points(state, faction, other))
    if relationship < Relationship.ALLIED and not is_vagabond(other):
        needed = AIDS_NEEDED[relationship] - state.turn.aids[other]
        if needed <= aids:
            worth = 0.9 + 0.4 * relationship + 1 / needed
    if sum(state.boards[other].items) > 0 and room_left(vagabond) > 0:
        worth += 1.3
    return (
        worth
        - 0.4
        - (0.9 if state.boards[other].seat < 0 else 0.3 * harm_weight(state, faction, other))
    )


@rule
def _clearing_worth(state: State, cards: Cards, faction: int, clearing: int) -> float:
    """What he could do in a clearing with the items that are ready."""
    vagabond, suit, hand = (
        vagabond_of(state, faction),
        SUIT_OF[clearing],
        state.boards[faction].hand,
    )
    worth, aid, attack = 0.0, 0.0, 0.0
    if ready(vagabond, Item.TORCH) > 0 and may_find_item(state, faction, clearing):
        worth += 2.5
    for quest in state.shared.open_quests:
        here = quest != NONE and cards.quests[quest].suit == suit
        if here and can_pay_for_quest(cards, vagabond, quest):
            worth += 1.0 + 0.7 * vagabond.quests_done[suit]
    for index in range(hand.size):
        kind = cards.kinds[hand.slots[index].card]
        if kind.effect == Effect.ITEM and 0 < kind.cost[suit] <= ready(vagabond, Item.HAMMER):
            worth += (1 + kind.points) * min(state.shared.item_supply[kind.item], 1)
    others = factions_in(state, clearing) & ~(1 << faction)
    while others:
        other = lowest_bit(others)
        others &= others - 1
        aid = max(aid, _aid_worth(state, cards, faction, other, clearing))
        if ready(vagabond, Item.SWORD) > 0 and has(state.boards[faction].enemies, other):
            attack = max(attack, attack_worth(state, faction, other, clearing))
    return worth + aid + attack


@rule
def _place_worth(state: State, cards: Cards, faction: int, place: int) -> float:
    if place >= CLEARINGS:
        vagabond = vagabond_of(state, faction)
        broken = count_items(vagabond, ANY_DAMAGED)
        crippled = (
            broken > 0 and undamaged(vagabond, Item.BOOT) + undamaged(vagabond, Item.HAMMER) == 0
        )
        return 1.3 * broken - 1.5 + (1.0 if crippled else 0.0)
    near_ruin = (BY_PATH[place] | 1 << place) & state.map.ruins != 0
    return _clearing_worth(state, cards, faction, place) + (0.15 if near_ruin else 0.0)


@weighs(Step.CHARACTER)
def character(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return _CHARACTER_WORTH[action - CHARACTER]


@weighs(Step.FIRST_FOREST)
def first_forest(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return 0.3 * bit_count(BY_FOREST[action - PLACE] & state.map.ruins)


@weighs(Step.SLIP, Step.COBBLER_WALK)
def slip(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    place = vagabond_of(state, survey.faction).place if action == PASS else action - GO
    return _place_worth(state, cards, survey.faction, place)


@rule
def _strike_worth(state: State, faction: int, victim: int) -> float:
    return 0.5 * harm_weight(state, faction, victim) if is_hostile(state, faction, victim) else -2.0


@rule
def _special_worth(state: State, faction: int) -> float:
    vagabond = vagabond_of(state, faction)
    if vagabond.character == Character.RANGER:
        # It ends Daylight, so it comes last.
        return 0.05 if count_items(vagabond, ANY_DAMAGED) > 0 else -1.0
    here = state.map.clearings[vagabond.place]
    loot = sum(here.buildings) + sum(here.tokens)
    if vagabond.character == Character.SCOUNDREL:
        return loot + 0.2 * sum(here.warriors) - (6.0 if state.map.ruins else 3.0)
    if vagabond.character == Character.VAGRANT:
        return 0.3 * loot - 0.4
    return 0.9 if state.boards[faction].hand.size < 5 else -0.2


@weighs(Step.VAGABOND_DAYLIGHT)
def daylight(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """Whatever is worth doing here comes before walking on."""
    faction = survey.faction
    vagabond = vagabond_of(state, faction)
    place = vagabond.place
    if action == PASS:
        return 0.0
    if action < GO:
        return battle_worth(state, faction, action - BATTLE) - 0.3
    if action < EXPLORE:
        toll = 0.9 if has(hostile_clearings(state, faction), action - GO) else 0.6
        resting = place >= CLEARINGS and count_items(vagabond, ANY_DAMAGED) > 0
        return (
            -1.0
            if resting
            else min(0.04, 0.01 * (_place_worth(state, cards, faction, action - GO) - toll))
        )
    if action == EXPLORE:
        return 4.0 if may_find_item(state, faction, place) else -1.0
    if action < QUEST:
        return _aid_worth(state, cards, faction, action - AID, place)
    if action < STRIKE:
        return 1.2 + vagabond.quests_done[SUIT_OF[place]]
    if action == STRIKE:
        here, best, others = state.map.clearings[place], -2.0, state.boards[faction].enemies
        while others:
            other = lowest_bit(others)
            others &= others - 1
            if here.warriors[other] > 0:
                best = max(best, _strike_worth(state, faction, other))
            elif here.buildings[other] + here.tokens[other] > 0:
                best = max(best, 1.5)
        return best
    return 0.8 if action == REPAIR else _special_worth(state, faction)


@weighs(Step.STRIKE)
def strike(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if action < PIECE:
        return _strike_worth(state, survey.faction, action - FACTION)
    return 1 + 0.5 * PIECE_WORTH[action - PIECE]


@rule
def item_worth(state: State, faction: int, action: int) -> float:
    """The first of a kind counts most, and an item counts less for being exhausted or damaged."""
    item, condition = (action - ITEM) // CONDITIONS, (action - ITEM) % CONDITIONS
    worth = _ITEM_WORTH[item]
    if item == Item.BAG and room_left(vagabond_of(state, faction)) <= 0:
        worth = 1.35
    elif (
        item not in (Item.SWORD, Item.TEA, Item.COINS)
        and sum(vagabond_of(state, faction).items[item]) > 1
    ):
        worth *= 0.7
    return worth * (0.85 if condition & EXHAUSTED else 1.0) * (0.6 if condition & DAMAGED else 1.0)


@weighs(Step.REFRESH, Step.REPAIR, Step.LOOT_RUIN, Step.TAKE_ITEM)
def item_to_gain(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    return 0.0 if action == PASS else item_worth(state, survey.faction, action)


@weighs(Step.EXHAUST, Step.DAMAGE, Step.DROP_ITEM, Step.VAGABOND_HIT)
def item_to_lose(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if action < ITEM:
        # An ally's warrior, as long as that does not end the friendship.
        return 0.0 if state.battle.ally_losses < state.battle.item_losses else -3.0
    worth = item_worth(state, survey.faction, action)
    idle = (action - ITEM) // CONDITIONS in (Item.SWORD, Item.CROSSBOW, Item.HAMMER)
    return -worth * (0.6 if ask.step == Step.EXHAUST and idle else 1.0)


@weighs(Step.BATTLE_ALLY, Step.ESCORT)
def ally(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    """Allies are welcome in battle, and a warrior in tow is someone to aid wherever he goes."""
    return 0.0 if action == PASS else 0.3


@weighs(Step.QUEST_REWARD)
def reward(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    if action == DRAW:
        return 1.5 if state.boards[survey.faction].hand.size < 4 else 0.5
    return vagabond_of(state, survey.faction).quests_done[ask.subject]


@weighs(Step.INSTIGATE)
def instigation(state: State, cards: Cards, survey: Survey, ask: Pending, action: int) -> float:
    place = vagabond_of(state, survey.faction).place
    return battle_worth(state, action - FACTION, place)
