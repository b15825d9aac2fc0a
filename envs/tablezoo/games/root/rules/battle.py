"""A battle, from the choice of defender to the roll and the battle cards (R4.4 to R4.10)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, has, rule, tell

from .actions import BATTLE, CARD, FACTION, PASS, USE
from .board import factions_in, has_mercenaries, vagabond_of
from .components import (
    ALLIANCE,
    BIRD,
    EYRIE,
    FACTIONS,
    MECHANICAL,
    NONE,
    RIVERFOLK,
    SECOND_VAGABOND,
    VAGABOND,
    Character,
    Effect,
    Item,
    Leader,
    Relationship,
    is_vagabond,
)
from .deck import depends_on_hand, discard_from, discard_from_play, in_play, kinds_in
from .factions.items import undamaged
from .removal import anger
from .scoring import score_points
from .state import Cards, State
from .steps import FLOW, Step, again, push, who
from .woodland import SUIT_OF

AMBUSH_HITS, DIE_FACES = 2, 4


@rule
def hired_against(state: State, attacker: int, defender: int) -> bool:
    return defender != RIVERFOLK and has_mercenaries(state, attacker)


@rule
def _fronts(state: State, attacker: int, defender: int) -> int:
    """The clearings where one faction could battle another."""
    armed = state.boards[attacker].occupied
    if hired_against(state, attacker, defender):
        armed |= state.boards[RIVERFOLK].occupied
    return armed & state.boards[defender].present


@rule
def battle_sites(state: State, attacker: int) -> int:
    sites, enemies = 0, state.boards[attacker].enemies
    while enemies:
        sites |= _fronts(state, attacker, kit.lowest_bit(enemies))
        enemies &= enemies - 1
    return sites


@rule
def defenders(state: State, attacker: int, clearing: int) -> int:
    found = factions_in(state, clearing) & state.boards[attacker].enemies
    if not has(state.boards[attacker].occupied, clearing):
        return found & ~(1 << RIVERFOLK)
    return found


@rule
def own_strength(state: State, faction: int, clearing: int) -> int:
    """A side's warriors, or a Vagabond's undamaged swords (R10.6)."""
    if is_vagabond(faction):
        return undamaged(vagabond_of(state, faction), Item.SWORD)
    return state.map.clearings[clearing].warriors[faction]


@rule
def attack_strength(state: State, attacker: int, defender: int, clearing: int) -> int:
    strength = own_strength(state, attacker, clearing)
    if hired_against(state, attacker, defender):
        strength += state.map.clearings[clearing].warriors[RIVERFOLK]
    return strength


@rule
def declare_battle(state: State, attacker: int, clearing: int) -> None:
    push(state, Step.DEFENDER, attacker, clearing, attacker, NONE)


@FLOW.offer(Step.OPTIONAL_BATTLE, "battle, or pass")
def offer_optional_battle(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    kit.allow(legal, PASS)
    allow_each(legal, BATTLE, battle_sites(state, who(ask)) & ask.subject)


@FLOW.take(Step.OPTIONAL_BATTLE)
def take_optional_battle(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        declare_battle(state, who(ask), action - BATTLE)


@FLOW.offer(Step.DEFENDER, "choose who defends in {place} against {faction}")
def offer_defenders(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, FACTION, defenders(state, ask.target, ask.subject))


@FLOW.take(Step.DEFENDER)
def choose_defender(state: State, cards: Cards, ask: Pending, action: int) -> None:
    start_battle(state, cards, ask.target, action - FACTION, ask.subject, ask.amount)


@rule
def start_battle(
    state: State, cards: Cards, attacker: int, defender: int, clearing: int, instigator: int
) -> None:
    tell("{faction} attacks {faction} in {place}", attacker, defender, clearing)
    battle = state.battle
    battle.under_way = True
    battle.clearing = clearing
    battle.attacker.faction = attacker
    battle.defender.faction = defender
    battle.instigator = instigator
    battle.arbiter = NONE
    battle.ally = NONE
    push(state, Step.END_BATTLE, attacker)
    push(state, Step.FIGHT, attacker)
    if attacker != MECHANICAL and not in_play(state, cards, attacker, Effect.SCOUTING_PARTY):
        push(state, Step.AMBUSH, defender)
    if is_vagabond(attacker):
        push(state, Step.BATTLE_ALLY, attacker)


@FLOW.offer(Step.BATTLE_ALLY, "choose an ally whose warriors join the battle, or pass")
def offer_allies(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """R10.9."""
    battle, relationships = state.battle, vagabond_of(state, who(ask)).relationships
    kit.allow(legal, PASS)
    for faction in range(FACTIONS):
        allied = relationships[faction] == Relationship.ALLIED
        there = has(state.boards[faction].occupied, battle.clearing)
        if allied and there and faction != battle.defender.faction:
            kit.allow(legal, FACTION + faction)


@FLOW.take(Step.BATTLE_ALLY)
def choose_ally(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        tell("{faction} fights alongside {faction}", who(ask), action - FACTION)
        state.battle.ally = action - FACTION


@FLOW.offer(Step.AMBUSH, "play an ambush, or pass")
@FLOW.offer(Step.FOIL_AMBUSH, "cancel the ambush with one of your own, or pass")
def offer_ambushes(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    suited = cards.of_suit[SUIT_OF[state.battle.clearing]] | cards.of_suit[BIRD]
    ambushes = kinds_in(state.boards[who(ask)].hand) & cards.with_effect[Effect.AMBUSH]
    depends_on_hand(state, who(ask), legal)
    kit.allow(legal, PASS)
    allow_each(legal, CARD, ambushes & suited)


@rule
def _play_ambush(state: State, cards: Cards, ask: Pending, card: int) -> None:
    tell("{faction} plays {card}", who(ask), card)
    kit.note_play(state.core, ask.seat, card)
    discard_from(state, cards, state.boards[who(ask)].hand, card)


@FLOW.take(Step.AMBUSH)
def ambush(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        _play_ambush(state, cards, ask, action - CARD)
        push(state, Step.FOIL_AMBUSH, state.battle.attacker.faction)


@FLOW.take(Step.FOIL_AMBUSH)
def foil_ambush(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS:
        push(state, Step.RESOLVE_LOSSES, who(ask))
        push(state, Step.TAKE_HITS, who(ask), amount=AMBUSH_HITS)
    else:
        _play_ambush(state, cards, ask, action - CARD)
        tell("The ambush is cancelled")


@FLOW.run(Step.FIGHT)
def fight(state: State, cards: Cards, ask: Pending) -> None:
    """Go on to the roll, unless an ambush has left no attacker."""
    battle = state.battle
    attacker, defender = battle.attacker.faction, battle.defender.faction
    if has(_fronts(state, attacker, defender), battle.clearing):
        push(state, Step.ROLL, attacker)
        if defender != MECHANICAL and _arbiter_at_hand(state) != NONE:
            push(state, Step.ENLIST_ARBITER, defender)
    else:
        tell("No attacker is left, and the battle ends")


@rule
def _arbiter_at_hand(state: State) -> int:
    battle = state.battle
    for faction in range(VAGABOND, SECOND_VAGABOND + 1):
        vagabond = vagabond_of(state, faction)
        neutral = faction != battle.attacker.faction and faction != battle.defender.faction
        if (
            neutral
            and vagabond.character == Character.ARBITER
            and vagabond.place == battle.clearing
        ):
            return faction
    return NONE


@FLOW.offer(Step.ENLIST_ARBITER, "enlist the Arbiter, or pass")
def offer_arbiter(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    kit.allow(legal, PASS)
    kit.allow(legal, FACTION + _arbiter_at_hand(state))


@FLOW.take(Step.ENLIST_ARBITER)
def enlist_arbiter(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R11.5."""
    if action != PASS:
        tell("{faction} enlists the Arbiter", who(ask))
        state.battle.arbiter = action - FACTION
        score_points(state, action - FACTION, 1)


@FLOW.run(Step.ROLL)
def roll(state: State, cards: Cards, ask: Pending) -> None:
    battle = state.battle
    attacker, defender, clearing = battle.attacker.faction, battle.defender.faction, battle.clearing
    first, second = kit.roll(state.core.random, DIE_FACES), kit.roll(state.core.random, DIE_FACES)
    attack_die = min(first, second) if defender == ALLIANCE else max(first, second)
    defence_die = first + second - attack_die
    tell("{faction} rolls {} and {faction} rolls {}", attacker, attack_die, defender, defence_die)

    attack = attack_strength(state, attacker, defender, clearing)
    defence = own_strength(state, defender, clearing)
    if defence == 0:
        tell("{faction} is defenseless", defender)
        battle.attacker.extra += 1
    if attacker == EYRIE and state.eyrie.leader == Leader.COMMANDER:
        battle.attacker.extra += 1
    if battle.ally != NONE:
        attack += own_strength(state, battle.ally, clearing)
    if battle.arbiter != NONE:
        defence += own_strength(state, battle.arbiter, clearing)
    battle.attacker.rolled = min(attack_die, attack)
    battle.defender.rolled = min(defence_die, defence)
    push(state, Step.DEAL_HITS, attacker)
    push(state, Step.BATTLE_CARDS, defender)
    push(state, Step.BATTLE_CARDS, attacker)


@FLOW.offer(Step.BATTLE_CARDS, "use a card in this battle, or pass")
def offer_battle_cards(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    faction = who(ask)
    kit.allow(legal, PASS)
    if in_play(state, cards, faction, Effect.ARMORERS):
        kit.allow(legal, USE + Effect.ARMORERS)
    if faction == state.battle.defender.faction:
        if in_play(state, cards, faction, Effect.SAPPERS):
            kit.allow(legal, USE + Effect.SAPPERS)
    elif in_play(state, cards, faction, Effect.BRUTAL_TACTICS) and not state.battle.brutal:
        kit.allow(legal, USE + Effect.BRUTAL_TACTICS)


@FLOW.take(Step.BATTLE_CARDS)
def use_battle_card(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R5.2 to R5.4."""
    if action == PASS:
        return
    battle, faction, effect = state.battle, who(ask), action - USE
    tell("{faction} uses {effect}", faction, effect)
    again(state, ask)
    if effect == Effect.BRUTAL_TACTICS:
        battle.brutal = True
        battle.attacker.extra += 1
        score_points(state, battle.defender.faction, 1)
        return
    discard_from_play(state, cards, faction, effect)
    if effect == Effect.SAPPERS:
        battle.defender.extra += 1
    elif faction == battle.attacker.faction:
        battle.defender.rolled = 0
    else:
        battle.attacker.rolled = 0


@FLOW.run(Step.DEAL_HITS)
def deal_hits(state: State, cards: Cards, ask: Pending) -> None:
    """Both totals are fixed before either side loses a piece, so the hits land together."""
    attacker, defender = state.battle.attacker, state.battle.defender
    dealt, returned = attacker.rolled + attacker.extra, defender.rolled + defender.extra
    tell("{faction} deals {hits} and takes {}", attacker.faction, dealt, returned)
    push(state, Step.RESOLVE_LOSSES, attacker.faction)
    push(state, Step.TAKE_HITS, attacker.faction, amount=returned)
    push(state, Step.TAKE_HITS, defender.faction, amount=dealt)


@FLOW.run(Step.END_BATTLE)
def end_battle(state: State, cards: Cards, ask: Pending) -> None:
    battle = state.battle
    if battle.ally_losses > battle.item_losses:
        anger(state, battle.attacker.faction, battle.ally)
    kit.clear(battle)
