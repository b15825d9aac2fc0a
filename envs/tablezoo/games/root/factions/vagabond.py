"""The Vagabond (R10). His items and his character's special action have their own modules."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, constant, rule, tell, tell_only

from ..actions import (
    AID,
    BATTLE,
    CARD,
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
    SPECIAL,
    STRIKE,
    TAKE_POINTS,
)
from ..components import (
    CHARACTERS,
    CONDITIONS,
    DAMAGED,
    EXHAUSTED,
    FACTIONS,
    ITEMS,
    NONE,
    OPEN_QUESTS,
    READY,
    RUIN_ITEMS,
    SECOND_VAGABOND,
    VAGABOND,
    Item,
    Relationship,
    has,
    is_vagabond,
    matching,
)
from ..rules.battle import battle_sites, declare_battle
from ..rules.board import factions_in, neighbours, playing, put_pawn, shift_slots, vagabond_of
from ..rules.crafting import offer_crafts
from ..rules.deck import depends_on_hand, draw, draw_step, hand_over, suits_in
from ..rules.effects import offer_daylight_cards, took_card_option
from ..rules.movement import within_rule
from ..rules.removal import is_hostile, pieces_held, remove_piece, remove_warriors, resolve_losses
from ..rules.victory import score
from ..state import Cards, State, Vagabond
from ..steps import FLOW, Step, again, allow_each, push, who
from ..woodland import ALL_FORESTS, BY_FOREST, CLEARINGS, EVERYWHERE, RUIN_AT, RUINS, SUIT_OF
from .characters import can_use_special, use_special
from .items import BROKEN, USABLE, count_items, exhaust, gain_item, on_track, ready

REFRESHES, REFRESHES_PER_TEA, QUEST_CARDS, ALLIED_AID_POINTS = 3, 2, 2, 2
# For the step up from each relationship.
AIDS_NEEDED, RELATIONSHIP_POINTS = constant([1, 2, 3]), constant([1, 2, 2])

_KITS = (
    (Item.BOOT, Item.TORCH, Item.TEA, Item.SWORD),
    (Item.BOOT, Item.TORCH, Item.BAG, Item.HAMMER),
    (Item.BOOT, Item.TORCH, Item.CROSSBOW, Item.SWORD),
    (Item.BOOT, Item.TORCH, Item.COINS),
    (Item.BOOT, Item.TORCH, Item.SWORD, Item.SWORD),
    (Item.BOOT, Item.BOOT, Item.TORCH, Item.CROSSBOW),
)
STARTING_ITEMS = constant([[items.count(item) for item in Item] for items in _KITS])


@rule
def lay_out(state: State, cards: Cards) -> None:
    """The quests and the ruins' items, which two Vagabonds share (R10.1, R11.8)."""
    shared, random, unseen = state.shared, state.core.random, kit.scratch(kit.Unseen)
    for quest in range(cards.quest_count):
        kit.put_on_top(shared.quests, quest, 0)
    kit.shuffle(shared.quests, random)
    for position in range(OPEN_QUESTS):
        _turn_up_quest(state, position)
    copies = 2 if playing(state, SECOND_VAGABOND) else 1
    for index in range(RUINS * copies):
        kit.gather_card(unseen, RUIN_ITEMS[index % RUINS])
    for index in range(RUINS * copies):
        kit.add_to_hand(shared.ruin_items[index % RUINS], kit.deal_card(unseen, random), 0)


@rule
def _turn_up_quest(state: State, position: int) -> None:
    if state.shared.quests.size > 0:
        state.shared.open_quests[position] = kit.take_top(state.shared.quests)
        tell("The quest {quest} is turned up", state.shared.open_quests[position])


@rule
def set_up(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.FIRST_FOREST, faction)
    push(state, Step.CHARACTER, faction)


@FLOW.offer(Step.CHARACTER, "choose a character")
def offer_characters(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    own, fixed = who(ask) - VAGABOND, state.setting.characters
    for character in range(CHARACTERS):
        taken = character == fixed[1 - own] or character == state.vagabonds[1 - own].character
        if character == fixed[own] or (fixed[own] == NONE and not taken):
            kit.allow(legal, CHARACTER + character)


@FLOW.take(Step.CHARACTER)
def choose_character(state: State, cards: Cards, ask: Pending, action: int) -> None:
    vagabond = vagabond_of(state, who(ask))
    tell("{faction} is the {character}", who(ask), action - CHARACTER)
    vagabond.character = action - CHARACTER
    for item in range(ITEMS):
        vagabond.items[item][READY] = STARTING_ITEMS[vagabond.character][item]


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
def places_beside(state: State, faction: int, place: int) -> int:
    paths = neighbours(state, faction, place) if place < CLEARINGS else 0
    return (paths | BY_FOREST[place]) & ~state.map.scorched


@rule
def hostile_clearings(state: State, faction: int) -> int:
    clearings = 0
    for other in range(FACTIONS):
        if is_hostile(state, faction, other):
            clearings |= state.boards[other].occupied
    return clearings


@rule
def _offer_walks(state: State, faction: int, boots: int, legal: Legal) -> None:
    """A move costs `boots`, and one more into a hostile clearing (R10.11)."""
    vagabond = vagabond_of(state, faction)
    spare = ready(vagabond, Item.BOOT) - boots
    if spare >= 0:
        barred = hostile_clearings(state, faction) if spare == 0 else 0
        allow_each(legal, GO, places_beside(state, faction, vagabond.place) & EVERYWHERE & ~barred)


@rule
def _walk(state: State, faction: int, place: int, boots: int) -> None:
    surcharge = hostile_clearings(state, faction) >> place & 1
    exhaust(state, faction, Item.BOOT, boots + surcharge)
    _go(state, faction, place)


@rule
def _go(state: State, faction: int, place: int) -> None:
    origin = vagabond_of(state, faction).place
    tell("{faction} goes to {place}", faction, place)
    put_pawn(state, faction, place)
    if origin < CLEARINGS and place < CLEARINGS:
        push(state, Step.ESCORT, faction, origin, place)


@FLOW.offer(Step.SLIP, "slip to a clearing or forest, or stay")
@FLOW.offer(Step.COBBLER_WALK, "make the Cobbler's move, or stay")
def offer_free_move(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    kit.allow(legal, PASS)
    if ask.step == Step.SLIP:
        allow_each(legal, GO, places_beside(state, who(ask), vagabond_of(state, who(ask)).place))
    else:
        _offer_walks(state, who(ask), 0, legal)


@FLOW.take(Step.SLIP)
def slip(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        _go(state, who(ask), action - GO)


@FLOW.take(Step.COBBLER_WALK)
def cobbler_walk(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        _walk(state, who(ask), action - GO, 0)


@FLOW.offer(Step.ESCORT, "bring an ally's warriors from {place} to {place}, or pass")
def offer_escorts(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """R10.8."""
    kit.allow(legal, PASS)
    for ally, relationship in enumerate(vagabond_of(state, who(ask)).relationships):
        there = relationship == Relationship.ALLIED and has(
            state.boards[ally].occupied, ask.subject
        )
        if there and has(within_rule(state, ally, ask.subject), ask.target):
            kit.allow(legal, FACTION + ally)


@FLOW.take(Step.ESCORT)
def choose_escort(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        push(state, Step.HOW_MANY, who(ask), ask.subject, ask.target, action - FACTION)


@rule
def daylight(state: State, cards: Cards, faction: int) -> None:
    push(state, Step.VAGABOND_DAYLIGHT, faction)


@rule
def can_pay_for_quest(cards: Cards, vagabond: Vagabond, quest: int) -> bool:
    first, second = cards.quests[quest].first, cards.quests[quest].second
    return ready(vagabond, first) > (1 if first == second else 0) and ready(vagabond, second) > 0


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
    _offer_walks(state, faction, 1, legal)
    if vagabond.place < CLEARINGS:
        _offer_clearing_actions(state, cards, faction, legal)
    if ready(vagabond, Item.HAMMER) > 0 and count_items(vagabond, BROKEN) > 0:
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
        _walk(state, faction, action - GO, 1)
    elif action == EXPLORE:
        _explore(state, faction)
    elif action < QUEST:
        _aid(state, faction, action - AID)
    elif action < STRIKE:
        _complete_quest(state, cards, faction, action - QUEST)
    elif action == STRIKE:
        exhaust(state, faction, Item.CROSSBOW)
        push(state, Step.STRIKE, faction)
    else:
        exhaust(state, faction, Item.HAMMER)
        push(state, Step.REPAIR, faction, amount=1)


@rule
def _explore(state: State, faction: int) -> None:
    clearing, eyes = vagabond_of(state, faction).place, state.boards[faction].eyes
    ruin = state.shared.ruin_items[RUIN_AT[clearing]]
    exhaust(state, faction, Item.TORCH)
    tell("{faction} explores the ruin in {place}", faction, clearing)
    kit.show(ruin, eyes)
    for index in range(ruin.size):
        tell_only(eyes, "The ruin holds {item}", ruin.slots[index].card)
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
    score(state, who(ask), 1)


@rule
def aid_points(state: State, faction: int, other: int) -> int:
    """What the next Aid to a faction scores (R10.7). It improves the relationship if it scores."""
    relationship = vagabond_of(state, faction).relationships[other]
    if is_vagabond(other) or relationship == Relationship.HOSTILE:
        return 0
    if relationship == Relationship.ALLIED:
        return ALLIED_AID_POINTS
    enough = state.turn.aids[other] + 1 == AIDS_NEEDED[relationship]
    return RELATIONSHIP_POINTS[relationship] if enough else 0


@rule
def _aid(state: State, faction: int, other: int) -> None:
    """R10.16."""
    vagabond, points = vagabond_of(state, faction), aid_points(state, faction, other)
    tell("{faction} aids {faction}", faction, other)
    state.turn.aids[other] += 1
    if points > 0 and vagabond.relationships[other] < Relationship.ALLIED:
        vagabond.relationships[other] += 1
        state.turn.aids[other] = 0
        tell("Their relationship is now {relationship}", vagabond.relationships[other])
    score(state, faction, points)
    push(state, Step.TAKE_ITEM, faction, other)
    push(state, Step.EXHAUST, faction, amount=1)
    push(state, Step.GIVE_AID, faction, matching(SUIT_OF[vagabond.place]), other, 1)


@FLOW.take(Step.GIVE_AID)
def give_aid(state: State, cards: Cards, ask: Pending, action: int) -> None:
    hand_over(state, cards, who(ask), ask.target, action - CARD)


@FLOW.offer(Step.TAKE_ITEM, "take an item from {faction}, or pass")
def offer_crafted_items(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    kit.allow(legal, PASS)
    for item, count in enumerate(state.boards[ask.subject].items):
        if count > 0:
            kit.allow(legal, ITEM + item * CONDITIONS)


@FLOW.take(Step.TAKE_ITEM)
def take_crafted_item(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        state.boards[ask.subject].items[(action - ITEM) // CONDITIONS] -= 1
        gain_item(state, who(ask), (action - ITEM) // CONDITIONS)


@rule
def _complete_quest(state: State, cards: Cards, faction: int, position: int) -> None:
    """R10.17."""
    open_quests = state.shared.open_quests
    quest = cards.quests[open_quests[position]]
    tell("{faction} completes the quest {quest}", faction, open_quests[position])
    exhaust(state, faction, quest.first)
    exhaust(state, faction, quest.second)
    open_quests[position] = NONE
    vagabond_of(state, faction).quests_done[quest.suit] += 1
    push(state, Step.QUEST_REWARD, faction, quest.suit, position)


@FLOW.offer(Step.QUEST_REWARD, "draw two cards, or take points for the {suit} quest")
def offer_rewards(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    kit.allow(legal, DRAW)
    kit.allow(legal, TAKE_POINTS)


@FLOW.take(Step.QUEST_REWARD)
def take_reward(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == DRAW:
        draw(state, cards, who(ask), QUEST_CARDS)
    else:
        score(state, who(ask), vagabond_of(state, who(ask)).quests_done[ask.subject])
    _turn_up_quest(state, ask.target)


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
    if vagabond.place >= CLEARINGS and count_items(vagabond, BROKEN) > 0:
        tell("{faction} rests, and repairs every item", faction)
        for held in vagabond.items:
            held[READY] += held[DAMAGED] + held[DAMAGED + EXHAUSTED]
            held[DAMAGED] = 0
            held[DAMAGED + EXHAUSTED] = 0
    push(state, Step.DROP_ITEM, faction)
    draw_step(state, cards, faction, on_track(vagabond, Item.COINS))
