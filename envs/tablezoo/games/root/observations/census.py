"""The map and the hand as one seat sees them, counted once for the position and all the rows.

What runs for each clearing or row uses arithmetic and tables where an `if` would be hard to
predict, since wrong guesses by the processor would cost more than all the rest.
"""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int64, Record, has, lowest_bit, rule

from ..rules.battle import own_strength
from ..rules.board import has_mercenaries, playing
from ..rules.components import (
    ALLIANCE,
    CULT,
    EYRIE,
    MARQUISE,
    NONE,
    RIVERFOLK,
    SECOND_VAGABOND,
    VAGABOND,
    Piece,
    is_vagabond,
)
from ..rules.dominance import activated_suit
from ..rules.state import Cards, State
from ..rules.woodland import BY_PATH, CLEARINGS
from .battles import pieces_at_risk
from .decree import Decree, DecreeFacts, held_by, judge_decree, read_decree
from .distances import rings_around
from .economy import best_supply_line, dominance_clearings, leading_rival, rivals_of, room_for
from .hand import Hand, read_hand

NEVER = 99  # more warriors than any faction has
_VAGABONDS = 1 << VAGABOND | 1 << SECOND_VAGABOND
_FACTION_BITS = 3


class Count(Record):
    """One clearing. A faction's strength is its warriors and buildings."""

    warriors: Int8
    strength: Int8
    pieces: Int8  # buildings and tokens
    foes: Int8
    foe_buildings: Int8
    foe_tokens: Int8
    foes_near: Int8
    friends_near: Int8
    to_rule: Int8  # the least strength with which this seat rules
    to_deny: Int8  # the least with which `strongest` does not
    strongest: Int8  # who would rule without this seat, or NONE
    contested: Int8  # 1 if that is a rival
    others: Int8  # the greatest strength that is neither this seat's nor the Eyrie's
    exposure: Int8


class Census(Record):
    seat: Int8
    faction: Int8
    rival: Int8  # the leading one
    rivals: Int16
    rival_clearings: Int16
    rings: Int64  # around those
    unguarded: Int16
    room: Int16
    own_dominance: Int16
    rival_dominance: Int16
    wood: Int8  # the Marquise's `best_supply_line`
    sawmills: Int8
    # The same if she ruled `other_rule`. Routes from one clearing often come to the same set.
    other_rule: Int16
    other_wood: Int8
    other_sawmills: Int8
    clearings: Annotated[Array[Count], CLEARINGS]
    hand: Hand
    decree: Decree
    decree_facts: DecreeFacts


@rule
def take_census(state: State, cards: Cards, seat: int, census: Census) -> None:
    own = state.setting.faction_at[seat]
    census.seat, census.faction = seat, own
    census.rivals, census.rival = rivals_of(state, own), leading_rival(state, cards, own)
    census.rival_clearings = held_by(state, census.rivals)
    census.rings = rings_around(census.rival_clearings)
    census.room = room_for(state, own)
    _count_rule(state, census)
    _count_rivals(state, census)
    for clearing in range(CLEARINGS):
        count_neighbours(census, BY_PATH[clearing], census.clearings[clearing])
    for clearing in range(CLEARINGS):
        census.clearings[clearing].exposure = exposure(census, clearing, 0, 0)
    _find_dominance(state, cards, census)
    read_hand(state, cards, own, census.hand)
    if playing(state, EYRIE):
        read_decree(state, census.decree)
        for clearing in range(CLEARINGS):
            count = census.clearings[clearing]
            strength = 0 if own == EYRIE else count.strength
            census.decree.to_rule[clearing] = max(1, count.others, strength)
        judge_decree(census.decree, census.decree_facts)
    if playing(state, MARQUISE):
        ruled, room = state.boards[MARQUISE].ruled, room_for(state, MARQUISE)
        census.wood, census.sawmills = best_supply_line(state, ruled, room, 0, 0)
        census.other_rule = NONE


@rule
def _count_rule(state: State, census: Census) -> None:
    """What it takes to rule each clearing: `find_ruler` with this seat's strength left open."""
    own, buyer, woodland = census.faction, state.turn.faction, state.map
    first, second = kit.scratch_ints(CLEARINGS), kit.scratch_ints(CLEARINGS)
    hired = state.boards[RIVERFOLK].occupied if has_mercenaries(state, buyer) else 0
    others = state.setting.factions & ~(1 << own | _VAGABONDS)
    while others:
        faction = lowest_bit(others)
        others &= others - 1
        for clearing in range(CLEARINGS):
            here = woodland.clearings[clearing]
            strength = here.warriors[faction] + here.buildings[faction]
            ties = min(strength, 1 if faction == EYRIE else 0)
            if hired:
                strength += here.warriors[RIVERFOLK] * _hires(faction, buyer)
            # Twice a strength, and one more for the Eyrie's ties. The low bits say whose it is.
            claim = (2 * strength + ties) << _FACTION_BITS | faction
            second[clearing] = max(second[clearing], min(first[clearing], claim))
            first[clearing] = max(first[clearing], claim)
    for clearing in range(CLEARINGS):
        here, count = woodland.clearings[clearing], census.clearings[clearing]
        count.warriors = here.warriors[own]
        count.strength = here.warriors[own] + here.buildings[own]
        count.pieces = here.buildings[own] + here.tokens[own]
        helped = here.warriors[RIVERFOLK] * _hires(own, buyer) if hired else 0
        _weigh_claims(census, first[clearing], second[clearing], helped, count)
    gardens = woodland.holding[Piece.GARDEN]
    while gardens:
        count = census.clearings[lowest_bit(gardens)]
        gardens &= gardens - 1
        count.to_rule = count.to_deny = 0 if own == CULT else NEVER
        count.strongest, count.others = NONE if own == CULT else CULT, NEVER
        count.contested = has(census.rivals, CULT)


@rule
def _hires(faction: int, buyer: int) -> int:
    return (1 if faction == buyer else 0) - (1 if faction == RIVERFOLK else 0)


@rule
def _weigh_claims(census: Census, first: int, second: int, helped: int, count: Count) -> None:
    """From the two best claims of the other factions, and this seat's mercenaries."""
    leader = first & (1 << _FACTION_BITS) - 1
    best, next_best = first >> _FACTION_BITS, second >> _FACTION_BITS
    to_tie = (best >> 1) - helped
    count.to_rule = to_tie + (0 if (census.faction == EYRIE) & (to_tie > 0) else 1)
    count.to_deny = to_tie + (best & 1)
    count.strongest = leader if best > next_best else NONE
    count.contested = census.rivals >> leader & min(1, best - next_best)
    count.others = (next_best if leader == EYRIE else best) >> 1


@rule
def _count_rivals(state: State, census: Census) -> None:
    rivals = census.rivals
    while rivals:
        rival = lowest_bit(rivals)
        rivals &= rivals - 1
        board = state.boards[rival]
        if not is_vagabond(rival):
            census.unguarded |= board.present & ~board.occupied
            for clearing in range(CLEARINGS):
                here, count = state.map.clearings[clearing], census.clearings[clearing]
                count.foes = max(count.foes, here.warriors[rival])
                count.foe_buildings += here.buildings[rival]
                count.foe_tokens += here.tokens[rival]
        elif board.present:
            clearing = lowest_bit(board.present)
            count = census.clearings[clearing]
            count.foes = max(count.foes, own_strength(state, rival, clearing))


@rule
def count_neighbours(census: Census, neighbours: int, count: Count) -> None:
    foes, friends = 0, 0
    while neighbours:
        there = census.clearings[lowest_bit(neighbours)]
        neighbours &= neighbours - 1
        foes, friends = max(foes, there.foes), max(friends, there.warriors)
    count.foes_near, count.friends_near = foes, friends


@rule
def _find_dominance(state: State, cards: Cards, census: Census) -> None:
    factions = (census.rivals | 1 << census.faction) & ~_VAGABONDS
    while factions:
        faction = lowest_bit(factions)
        factions &= factions - 1
        if not state.boards[faction].scoring:
            clearings = dominance_clearings(activated_suit(state, cards, faction))
            if has(census.rivals, faction):
                census.rival_dominance |= clearings
            else:
                census.own_dominance = clearings


@rule
def exposure(census: Census, clearing: int, warriors: int, pieces: int) -> int:
    """`pieces_at_risk` from the rivals here and their largest army next door, after a change."""
    count = census.clearings[clearing]
    return pieces_at_risk(
        census.faction == ALLIANCE,
        count.foes + count.foes_near,
        count.warriors + warriors,
        count.pieces + pieces,
    )
