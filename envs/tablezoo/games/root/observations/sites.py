"""A clearing or a forest as one seat sees it, for the rows and the entities."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Record, bit_count, rule

from ..rules.components import ALLIANCE, MARQUISE, NONE, Piece
from ..rules.state import State
from ..rules.woodland import BY_FOREST, BY_PATH, CLEARINGS, CORNERS, EVERYWHERE, ON_RIVER, SUIT_OF
from .census import Census, Count, count_neighbours
from .distances import LONGEST_WAY, paths_from
from .hand import matching_in

WARRIOR_SCALE, MARGIN_SCALE = 12, 8


class Site(Record):
    warriors: Annotated[float, "own, out of 12"]
    buildings: Annotated[float, "own, out of 3"]
    tokens: Annotated[float, "own, out of 9"]
    foes: Annotated[float, "the largest rival army, or a Vagabond's swords, out of 12"]
    foe_buildings: Annotated[float, "rivals', out of 3"]
    foe_tokens: Annotated[float, "rivals', out of 11"]
    ruler: Annotated[float, "1 if this seat rules, -1 if another faction does"]
    free_slots: Annotated[float, "out of 3"]
    room: Annotated[float, "1 if this seat's next building, sympathy or trade post would fit"]
    foes_near: Annotated[float, "the largest rival army one path away, out of 12"]
    friends_near: Annotated[float, "the largest own army one path away, out of 12"]
    unguarded_near: Annotated[float, "neighbours where a rival has pieces but no warrior, out of 5"]
    room_near: Annotated[float, "neighbours with `room` that this seat does not rule, out of 5"]
    distance: Annotated[float, "paths to the nearest rival piece, out of 4"]
    paths: Annotated[float, "that lead from it, or clearings around a forest, out of 5"]
    corner: Annotated[float, "1 for a corner; for a forest, the share of corners around it"]
    river: Annotated[float, "the same for the river"]
    ruin: Annotated[float, "the same for a ruin"]
    stronghold: Annotated[float, "1 for this seat's keep or base, -1 for another's"]
    outrage: Annotated[float, "1 if another faction's sympathy is here"]
    dominance: Annotated[float, "1 if it counts for this seat's dominance card, -1 for a rival's"]
    cards: Annotated[float, "cards in hand that match it, out of 8"]
    ambush: Annotated[float, "1 if one of those is an ambush"]
    decree: Annotated[float, "Decree cards of its suit to resolve, out of 6"]


@rule
def describe_site(state: State, census: Census, place: int, site: Site) -> None:
    if place < CLEARINGS:
        _describe_clearing(state, census, place, site)
    else:
        _describe_forest(state, census, place, site)


@rule
def _describe_surroundings(
    state: State, census: Census, near: int, count: Count, site: Site
) -> None:
    site.foes_near = army(count.foes_near)
    site.friends_near = army(count.friends_near)
    site.unguarded_near = bit_count(near & census.unguarded) * 0.2
    site.room_near = bit_count(near & census.room & ~state.boards[census.faction].ruled) * 0.2
    site.paths = bit_count(near) * 0.2


@rule
def army(warriors: int) -> float:
    return min(warriors, WARRIOR_SCALE) * (1 / WARRIOR_SCALE)


@rule
def _describe_clearing(state: State, census: Census, clearing: int, site: Site) -> None:
    own, woodland, suit = census.faction, state.map, SUIT_OF[clearing]
    here, count = woodland.clearings[clearing], census.clearings[clearing]
    site.warriors = army(count.warriors)
    site.buildings = here.buildings[own] * (1 / 3)
    site.tokens = here.tokens[own] * (1 / 9)
    site.foes = army(count.foes)
    site.foe_buildings = count.foe_buildings * (1 / 3)
    site.foe_tokens = count.foe_tokens * (1 / 11)
    site.ruler = 2 * (state.boards[own].ruled >> clearing & 1) - min(1, here.ruler - NONE)
    site.free_slots = here.free_slots * (1 / 3)
    site.room = census.room >> clearing & 1
    _describe_surroundings(state, census, BY_PATH[clearing], count, site)
    site.distance = paths_from(census.rings, clearing) * (1 / LONGEST_WAY)
    site.corner = CORNERS >> clearing & 1
    site.river = ON_RIVER >> clearing & 1
    site.ruin = woodland.ruins >> clearing & 1
    keep, base = here.pieces[Piece.KEEP], here.pieces[Piece.BASE]
    site.stronghold = (keep if own == MARQUISE else -keep) + (base if own == ALLIANCE else -base)
    site.outrage = 0 if own == ALLIANCE else here.pieces[Piece.SYMPATHY]
    ours, theirs = census.own_dominance, census.rival_dominance & ~census.own_dominance
    site.dominance = (ours >> clearing & 1) - (theirs >> clearing & 1)
    site.cards = min(matching_in(census.hand.cards, suit), 8) * (1 / 8)
    site.ambush = min(matching_in(census.hand.ambushes, suit), 1)
    site.decree = min(census.decree.of_suit[suit], 6) * (1 / 6)


@rule
def _describe_forest(state: State, census: Census, forest: int, site: Site) -> None:
    border, count = BY_FOREST[forest] & EVERYWHERE, kit.scratch(Count)
    count_neighbours(census, border, count)
    _describe_surroundings(state, census, border, count, site)
    site.corner = bit_count(border & CORNERS) / bit_count(border)
    site.river = bit_count(border & ON_RIVER) / bit_count(border)
    site.ruin = bit_count(border & state.map.ruins) / bit_count(border)
