"""The effects that many actions share: points, pieces that come and go, and battles."""

from tablezoo.engine import kit
from tablezoo.engine.kit import bit_count, has, lowest_bit, rule, unit

from ...rules.board import playing, vagabond_of
from ...rules.components import (
    ALLIANCE,
    BUILDINGS,
    CULT,
    EYRIE,
    MARQUISE,
    MECHANICAL,
    NONE,
    WINNING_POINTS,
    Piece,
    Relationship,
    is_vagabond,
)
from ...rules.factions.mechanical import GARRISON, POINTS_PER_CLEARING
from ...rules.state import Cards, State
from ...rules.woodland import SUIT_OF
from ..battles import (
    ROLLS,
    Fight,
    chance_of_hits,
    chances_to_rule,
    count_casualties,
    dealt,
    expected_points,
    pieces_removed,
    plan_attack,
)
from ..census import Census, exposure
from ..decree import Decree, held_by, judge_decree
from ..economy import best_build, best_supply_line, share_of_victory, sites_of, yield_of
from ..sites import MARGIN_SCALE
from .record import ActionFacts, Change

# The piece that each faction crafts with, or NONE.
_CRAFTS_WITH = kit.constant(
    [Piece.WORKSHOP, Piece.ROOST, Piece.SYMPATHY, NONE, NONE, Piece.GARDEN, Piece.TRADE_POST]
)


@rule
def note_points(state: State, census: Census, points: int, row: ActionFacts) -> None:
    board = state.boards[census.faction]
    if board.scoring:
        row.points = unit(max(points, -board.points), 10)
        row.wins = board.points < WINNING_POINTS <= board.points + points


@rule
def note_faction(state: State, cards: Cards, census: Census, other: int, row: ActionFacts) -> None:
    own = census.faction
    row.faction_lead = share_of_victory(state, cards, other) - share_of_victory(state, cards, own)
    row.faction_cards = unit(state.boards[other].hand.size, 10)
    if not has(census.rivals, other):
        row.relationship = 1
    elif is_vagabond(own) or is_vagabond(other):
        vagabond = vagabond_of(state, own if is_vagabond(own) else other)
        level = vagabond.relationships[other if is_vagabond(own) else own]
        row.relationship = -1.0 if level == Relationship.HOSTILE else level / Relationship.ALLIED


@rule
def _crossing(before: int, after: int, needed: int) -> int:
    """1 if a number comes up to what is needed, and -1 if it falls below it."""
    return (1 if after >= needed else 0) - (1 if before >= needed else 0)


@rule
def change_clearing(census: Census, clearing: int, warriors: int, piece: int, out: Change) -> int:
    """Own warriors come or go, and a `piece` or NONE comes. Returns what that adds to `ruled`."""
    count = census.clearings[clearing]
    before = count.strength
    after = before + warriors + (1 if 0 <= piece < BUILDINGS else 0)
    gained = _crossing(before, after, count.to_rule)
    out.margin = unit(after - count.to_rule, MARGIN_SCALE)
    out.rule = gained
    out.rival_rule = count.contested * _crossing(after, before, count.to_deny)
    at_risk = exposure(census, clearing, warriors, 0 if piece == NONE else 1)
    out.exposure = unit(at_risk - count.exposure, 3 * ROLLS)
    return (1 << clearing) * gained


@rule
def note_sites(state: State, census: Census, ruled: int, room: int, row: ActionFacts) -> None:
    """Where the seat could build next, once it rules `ruled` and has `room`."""
    if census.faction == ALLIANCE:
        row.sites = bit_count(sites_of(state, ALLIANCE, room)) * (1 / 12)
    else:
        row.sites = bit_count(ruled & room) * (1 / 12)
    if census.faction == MARQUISE:
        wood, sawmills = census.wood, census.sawmills
        if ruled != state.boards[MARQUISE].ruled:
            wood, sawmills = _supply_line_under(state, census, ruled, room)
        note_supply_line(state, wood, sawmills, NONE, row)


@rule
def _supply_line_under(state: State, census: Census, ruled: int, room: int) -> tuple[int, int]:
    if room != census.room:
        return best_supply_line(state, ruled, room, 0, 0)
    if ruled != census.other_rule:
        census.other_rule = ruled
        census.other_wood, census.other_sawmills = best_supply_line(state, ruled, room, 0, 0)
    return census.other_wood, census.other_sawmills


@rule
def note_supply_line(state: State, wood: int, sawmills: int, built: int, row: ActionFacts) -> None:
    row.left = max(wood, 0) * (1 / 12)
    row.sawmills = unit(max(sawmills, 0), 6)
    row.next_points = best_build(state, wood, built) * 0.2


@rule
def shift_decree(
    state: State, census: Census, decree: Decree, clearing: int, warriors: int, piece: int
) -> None:
    """Bring the Eyrie's map up to date with a change like that of `change_clearing`."""
    count, bit = census.clearings[clearing], 1 << clearing
    strength = count.strength + warriors + (1 if 0 <= piece < BUILDINGS else 0)
    if census.faction == EYRIE:
        decree.warriors[clearing] += warriors
        decree.occupied = _with(decree.occupied, bit, decree.warriors[clearing] > 0)
        decree.ruled = _with(decree.ruled, bit, strength >= count.to_rule)
        return
    decree.to_rule[clearing] = max(1, count.others, strength)
    decree.ruled = _with(decree.ruled, bit, count.strongest == EYRIE and strength < count.to_deny)
    if piece != NONE or count.warriors + count.pieces + warriors > 0:
        decree.enemies |= bit
    elif not held_by(state, state.boards[EYRIE].enemies & ~(1 << census.faction)) & bit:
        decree.enemies &= ~bit


@rule
def _with(members: int, bit: int, included: bool) -> int:
    return members | bit if included else members & ~bit


@rule
def upsets_decree(census: Census, clearing: int, warriors: int) -> bool:
    """Whether another faction's warriors, as they come or go, change what the Decree can do."""
    count, decree = census.clearings[clearing], census.decree
    before, after = count.strength, count.strength + warriors
    pieces = count.warriors + count.pieces
    rule_changes = (count.strongest == EYRIE) & (_crossing(before, after, count.to_deny) != 0)
    front_changes = has(decree.entered, clearing) & (_crossing(pieces, pieces + warriors, 1) != 0)
    reach = decree.reach[clearing]
    site_changes = (reach > 0) & (_crossing(before, after, reach + 1) != 0)
    return rule_changes | front_changes | site_changes


@rule
def _watched(census: Census, clearing: int) -> bool:
    decree = census.decree
    return has(decree.occupied | decree.ruled | decree.entered, clearing) | (
        decree.reach[clearing] > 0
    )


@rule
def note_placement(
    state: State, census: Census, clearing: int, warriors: int, piece: int, row: ActionFacts
) -> None:
    """Own warriors come from the supply or go back, and a `piece` or NONE is placed."""
    own, suit = census.faction, SUIT_OF[clearing]
    ruled = state.boards[own].ruled + change_clearing(
        census, clearing, warriors, piece, row.at_site
    )
    room = room_after(state, census, clearing, piece)
    row.amount = unit(warriors, 12)
    row.can_build = (ruled & room) >> clearing & 1
    note_sites(state, census, ruled, room, row)
    if piece != NONE:
        row.which[piece] = 1
        points, draws = yield_of(state, piece, suit, 1)
        row.income, row.draws = unit(points, 2), draws
        if piece == _CRAFTS_WITH[own] and (own != CULT or suit == state.cult.outcast):
            row.craft_points = census.hand.one_piece_short[suit] * (1 / 9)
    if own == EYRIE or not playing(state, EYRIE):
        return
    if upsets_decree(census, clearing, warriors) or (piece != NONE and _watched(census, clearing)):
        decree = kit.scratch(Decree)
        kit.copy(decree, census.decree)
        shift_decree(state, census, decree, clearing, warriors, piece)
        if 0 <= piece < BUILDINGS and state.map.clearings[clearing].free_slots == 1:
            decree.room &= ~(1 << clearing)
        judge_decree(decree, row.decree)


@rule
def room_after(state: State, census: Census, clearing: int, piece: int) -> int:
    """The seat's `room` once a `piece` or NONE is placed."""
    alone = piece in (Piece.ROOST, Piece.SYMPATHY, Piece.TRADE_POST)
    filled = 0 <= piece < BUILDINGS and state.map.clearings[clearing].free_slots == 1
    return census.room & ~(1 << clearing) if alone or filled else census.room


@rule
def best_defender(
    state: State, attacker: int, defenders: int, clearing: int, arrivals: int, fight: Fight
) -> None:
    """Plan the attack that can expect to remove the most buildings and tokens, then warriors."""
    best, most = lowest_bit(defenders), -1.0
    while defenders & defenders - 1 or (defenders and most >= 0):
        plan_attack(state, attacker, lowest_bit(defenders), clearing, arrivals, fight)
        removed = 1e4 * pieces_removed(fight.own, fight.foe) + dealt(fight.own, fight.foe.warriors)
        if removed > most:
            best, most = lowest_bit(defenders), removed
        defenders &= defenders - 1
    plan_attack(state, attacker, best, clearing, arrivals, fight)


@rule
def note_fight(state: State, cards: Cards, census: Census, fight: Fight, row: ActionFacts) -> None:
    """All that a battle can be expected to bring about, if `fight.own` is this seat's side."""
    own, foe = fight.own, fight.foe
    points, wins = expected_points(state, own, foe)
    row.points, row.wins = unit(points, 10), wins
    row.rival_points = unit(expected_points(state, foe, own)[0], 10)
    note_losses(state, cards, census, fight, row)


@rule
def note_losses(state: State, cards: Cards, census: Census, fight: Fight, row: ActionFacts) -> None:
    """The pieces that hits remove, and who rules afterwards."""
    own, foe, clearing = fight.own, fight.foe, fight.clearing
    here = state.map.clearings[clearing]
    count_casualties(fight, row.casualties)
    note_faction(state, cards, census, foe.faction, row)
    row.clears = chance_of_hits(own, foe.warriors + foe.pieces)
    ours, theirs = chances_to_rule(state, fight)
    row.at_site.rule = ours - (1 if here.ruler == own.faction else 0)
    row.at_site.rival_rule = theirs - (1 if here.ruler == foe.faction else 0)
    # Buildings are given up last, so the first to go frees a slot.
    tokens = here.tokens[foe.faction]
    razed = chance_of_hits(own, foe.warriors + tokens + 1) if foe.pieces > tokens else 0.0
    row.can_build = ours if has(census.room, clearing) else 0.0
    if foe.faction == MECHANICAL and here.ruler == MECHANICAL and foe.warriors >= GARRISON:
        row.rival_income = (
            -chance_of_hits(own, foe.warriors - GARRISON + 1) * POINTS_PER_CLEARING / 2
        )
    elif razed > 0 and foe.faction in (EYRIE, CULT):
        piece = Piece.ROOST if foe.faction == EYRIE else Piece.GARDEN
        row.rival_income = unit(razed * yield_of(state, piece, SUIT_OF[clearing], -1)[0], 2)
