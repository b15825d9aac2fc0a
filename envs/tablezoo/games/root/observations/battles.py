"""The exact odds of a battle's dice (R4.4 to R4.10)."""

from itertools import product
from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Pile, Record, constant, has, lowest_bit, rule, unit

from ..rules.battle import DIE_FACES, hired_against, own_strength
from ..rules.board import vagabond_of
from ..rules.components import (
    ALLIANCE,
    BIRD,
    CULT,
    EYRIE,
    MECHANICAL,
    NONE,
    RIVERFOLK,
    WINNING_POINTS,
    Effect,
    Leader,
    Piece,
    is_vagabond,
)
from ..rules.deck import in_play
from ..rules.factions.items import UNDAMAGED, count_items
from ..rules.removal import is_hostile
from ..rules.state import Cards, State
from ..rules.woodland import SUIT_OF

ROLLS = DIE_FACES**2
# Three from the die, and one each for a defenseless enemy, the Commander and Brutal Tactics.
_MOST_HITS = 6
_UNBEATABLE = 999  # the strength of a garden (R12.2)


def _landed(higher: int, strength: int, extra: int, targets: int) -> int:
    dice = (max(roll) if higher else min(roll) for roll in product(range(DIE_FACES), repeat=2))
    return sum(min(min(die, strength) + extra, targets) for die in dice)


_HITS = range(_MOST_HITS + 1)
_LANDED: Array[Array[Array[Array[int]]]] = constant(
    [
        [[[_landed(h, s, e, t) for t in _HITS] for e in _HITS] for s in range(DIE_FACES)]
        for h in (0, 1)
    ]
)


@rule
def hits_landed(higher_die: bool, strength: int, extra: int, targets: int) -> int:
    """The hits that find one of `targets` pieces, added up over all the ROLLS."""
    by_extra = _LANDED[1 if higher_die else 0][min(strength, DIE_FACES - 1)]
    return by_extra[min(extra, _MOST_HITS)][min(targets, _MOST_HITS)]


def _at_risk(guerrillas: int, force: int, warriors: int, pieces: int) -> int:
    by_targets = _LANDED[1 - guerrillas][force][0 if warriors else 1]
    return by_targets[min(warriors + pieces, _MOST_HITS)] - by_targets[warriors] if force else 0


_FACES = range(DIE_FACES)
_AT_RISK: Array[Array[Array[Array[int]]]] = constant(
    [
        [[[_at_risk(g, f, w, p) for p in range(DIE_FACES + 1)] for w in _FACES] for f in _FACES]
        for g in (0, 1)
    ]
)


@rule
def pieces_at_risk(guerrillas: bool, force: int, warriors: int, pieces: int) -> int:
    """The buildings and tokens that an attack by `force` warriors removes, over all the ROLLS."""
    by_warriors = _AT_RISK[1 if guerrillas else 0][min(force, DIE_FACES - 1)]
    return by_warriors[min(warriors, DIE_FACES - 1)][min(pieces, DIE_FACES)]


@rule
def extra_hits(state: State, attacker: int, defence: int) -> int:
    commander = attacker == EYRIE and state.eyrie.leader == Leader.COMMANDER
    return (1 if defence == 0 else 0) + (1 if commander else 0)


class Army(Record):
    """One side of a battle. Hits that are certain count as `extra`, with no `strength`."""

    faction: Int8
    higher_die: bool
    strength: Int8
    extra: Int8
    warriors: Int8  # what takes hits first: warriors, or a Vagabond's undamaged items
    pieces: Int8  # buildings and tokens


class Fight(Record):
    clearing: Int8
    own: Army
    foe: Army


class Casualties(Record):
    enemy_warriors: Annotated[float, "enemy warriors removed or items damaged, out of 6"]
    enemy_pieces: Annotated[float, "enemy buildings and tokens removed, out of 4"]
    warriors: Annotated[float, "own warriors lost or items damaged, out of 4"]
    pieces: Annotated[float, "own buildings and tokens lost, out of 4"]


@rule
def muster(state: State, faction: int, clearing: int, army: Army) -> None:
    """A faction's pieces in a clearing, before any hits are counted."""
    here = state.map.clearings[clearing]
    army.faction = faction
    army.higher_die = False
    army.strength = 0
    army.extra = 0
    army.pieces = here.buildings[faction] + here.tokens[faction]
    if is_vagabond(faction):
        army.warriors = count_items(vagabond_of(state, faction), UNDAMAGED)
    else:
        army.warriors = here.warriors[faction]


@rule
def _arm(state: State, clearing: int, attacker: Army, defender: Army) -> None:
    if hired_against(state, attacker.faction, defender.faction):
        attacker.warriors += state.map.clearings[clearing].warriors[RIVERFOLK]
    attacker.strength = attacker.warriors
    if is_vagabond(attacker.faction):
        attacker.strength = own_strength(state, attacker.faction, clearing)
    defender.strength = own_strength(state, defender.faction, clearing)
    attacker.extra = extra_hits(state, attacker.faction, defender.strength)
    defender.higher_die = defender.faction == ALLIANCE
    attacker.higher_die = not defender.higher_die


@rule
def plan_attack(
    state: State, attacker: int, defender: int, clearing: int, arrivals: int, fight: Fight
) -> None:
    """A battle from the attacker's side, once `arrivals` more of its warriors have come."""
    fight.clearing = clearing
    muster(state, attacker, clearing, fight.own)
    muster(state, defender, clearing, fight.foe)
    fight.own.warriors += arrivals
    _arm(state, clearing, fight.own, fight.foe)


@rule
def read_battle(state: State, faction: int, rolled: bool, fight: Fight) -> None:
    """The battle under way, from the defender's side if that is `faction`, else the attacker's."""
    battle = state.battle
    defending = faction == battle.defender.faction
    attacker = fight.foe if defending else fight.own
    defender = fight.own if defending else fight.foe
    fight.clearing = battle.clearing
    muster(state, battle.attacker.faction, battle.clearing, attacker)
    muster(state, battle.defender.faction, battle.clearing, defender)
    _arm(state, battle.clearing, attacker, defender)
    if battle.ally != NONE:
        attacker.strength += own_strength(state, battle.ally, battle.clearing)
    if battle.arbiter != NONE:
        defender.strength += own_strength(state, battle.arbiter, battle.clearing)
    if rolled:
        attacker.strength, attacker.extra = 0, battle.attacker.rolled + battle.attacker.extra
        defender.strength, defender.extra = 0, battle.defender.rolled + battle.defender.extra


@rule
def dealt(army: Army, targets: int) -> int:
    return hits_landed(army.higher_die, army.strength, army.extra, targets)


@rule
def chance_of_hits(army: Army, hits: int) -> float:
    """That a side deals at least this many."""
    return 1.0 if hits <= 0 else (dealt(army, hits) - dealt(army, hits - 1)) / ROLLS


@rule
def pieces_removed(army: Army, victim: Army) -> float:
    return (dealt(army, victim.warriors + victim.pieces) - dealt(army, victim.warriors)) / ROLLS


@rule
def count_casualties(fight: Fight, out: Casualties) -> None:
    out.enemy_warriors = dealt(fight.own, fight.foe.warriors) * (1 / ROLLS / 6)
    out.enemy_pieces = unit(pieces_removed(fight.own, fight.foe), 4)
    out.warriors = unit(dealt(fight.foe, fight.own.warriors), ROLLS * 4)
    out.pieces = unit(pieces_removed(fight.foe, fight.own), 4)


@rule
def points_for_hits(state: State, army: Army, victim: Army, hits: int) -> int:
    """What a side scores in battle: pieces, the Despot's bonus, and infamy (R10.11)."""
    fallen = min(hits, victim.warriors)
    pieces = min(hits - fallen, victim.pieces)
    if army.faction == EYRIE and state.eyrie.leader == Leader.DESPOT and pieces > 0:
        return pieces + 1
    if not is_vagabond(army.faction) or is_vagabond(victim.faction):
        return pieces
    if state.turn.faction != army.faction:
        return pieces
    if is_hostile(state, army.faction, victim.faction):
        return fallen + 2 * pieces
    return fallen - 1 + 2 * pieces if fallen > 0 else pieces


@rule
def expected_points(state: State, army: Army, victim: Army) -> tuple[float, float]:
    """What a side can expect to score, and its chance of reaching `WINNING_POINTS` by that."""
    board, total, wins = state.boards[army.faction], 0, 0
    if not board.scoring or (victim.pieces == 0 and not is_vagabond(army.faction)):
        return 0.0, 0.0
    for die in range(DIE_FACES):
        rolls = 2 * die + 1 if army.higher_die else 2 * (DIE_FACES - die) - 1
        points = points_for_hits(state, army, victim, min(die, army.strength) + army.extra)
        total += rolls * points
        wins += rolls if board.points < WINNING_POINTS <= board.points + points else 0
    return total / ROLLS, wins / ROLLS


@rule
def _strength_left(state: State, army: Army, clearing: int, hits: int) -> int:
    """Its warriors and buildings, which decide rule, if it gives up tokens before buildings."""
    if is_vagabond(army.faction):
        return 0
    buildings = state.map.clearings[clearing].buildings[army.faction]
    return max(0, army.warriors - hits) + max(0, min(buildings, army.warriors + army.pieces - hits))


@rule
def chances_to_rule(state: State, fight: Fight) -> tuple[float, float]:
    """That each side rules the clearing afterwards: first `own`, then `foe` (R3.7)."""
    own, foe, here = fight.own, fight.foe, state.map.clearings[fight.clearing]
    others = state.setting.factions & ~(1 << own.faction | 1 << foe.faction)
    if hired_against(state, own.faction, foe.faction) or hired_against(
        state, foe.faction, own.faction
    ):
        others &= ~(1 << RIVERFOLK)
    gardens = here.pieces[Piece.GARDEN]
    if gardens > 0 and has(others, CULT):
        return 0.0, 0.0
    # Strengths are doubled, so that the Eyrie can have one more for winning ties.
    third, own_rolls, foe_rolls = 0, 0, 0
    while others:
        other = lowest_bit(others)
        others &= others - 1
        third = max(third, _with_ties(other, here.warriors[other] + here.buildings[other]))
    for high in range(DIE_FACES):
        for low in range(high + 1):
            given = min(high if own.higher_die else low, own.strength) + own.extra
            taken = min(high if foe.higher_die else low, foe.strength) + foe.extra
            ours = _with_ties(own.faction, _strength_left(state, own, fight.clearing, taken))
            theirs = _with_ties(foe.faction, _strength_left(state, foe, fight.clearing, given))
            if gardens > 0 and own.faction == CULT and ours > 0:
                ours = _UNBEATABLE
            elif gardens > 0 and foe.faction == CULT and theirs > 0:
                theirs = _UNBEATABLE
            rolls = 1 if high == low else 2
            own_rolls += rolls if ours > max(theirs, third) else 0
            foe_rolls += rolls if theirs > max(ours, third) else 0
    return own_rolls / ROLLS, foe_rolls / ROLLS


@rule
def _with_ties(faction: int, strength: int) -> int:
    return 2 * strength + (1 if faction == EYRIE and strength > 0 else 0)


@rule
def _unknown_in(pile: Pile, seat: int, kinds: int) -> tuple[int, int]:
    """How many cards of a pile a seat does not know, and how many of those are of some kinds."""
    unknown, found = 0, 0
    for index in range(pile.size):
        slot = pile.slots[index]
        hidden = 0 if kit.knows(slot, seat) else 1
        unknown += hidden
        found += hidden & kinds >> slot.card
    return unknown, found


@rule
def _unseen(state: State, seat: int, kinds: int) -> tuple[int, int]:
    """The same for all piles together, which a seat can work out from the cards it has seen."""
    unknown, found = _unknown_in(state.shared.deck, seat, kinds)
    supporters = _unknown_in(state.alliance.supporters, seat, kinds)
    orders = _unknown_in(state.mechanical.orders, seat, kinds)
    for board in state.boards:
        hand = _unknown_in(board.hand, seat, kinds)
        unknown, found = unknown + hand[0], found + hand[1]
    return unknown + supporters[0] + orders[0], found + supporters[1] + orders[1]


@rule
def ambushes_for(cards: Cards, clearing: int) -> int:
    suited = cards.of_suit[SUIT_OF[clearing]] | cards.of_suit[BIRD]
    return cards.with_effect[Effect.AMBUSH] & suited


@rule
def chance_to_hold(state: State, seat: int, faction: int, kinds: int) -> float:
    """That a faction holds a card of some kinds, if any unseen card is as likely as another."""
    hand, hidden = state.boards[faction].hand, 0
    for index in range(hand.size):
        if not kit.knows(hand.slots[index], seat):
            hidden += 1
        elif has(kinds, hand.slots[index].card):
            return 1.0
    if hidden == 0:
        return 0.0
    unseen, wanted = _unseen(state, seat, kinds)
    misses, draws = 1.0, 1.0
    for drawn in range(hidden):
        misses *= max(0, unseen - wanted - drawn)
        draws *= unseen - drawn
    return 1 - misses / draws


@rule
def can_be_ambushed(state: State, cards: Cards, attacker: int) -> bool:
    return attacker != MECHANICAL and not in_play(state, cards, attacker, Effect.SCOUTING_PARTY)
