"""A Vagabond's moves between clearings and forests, and the allies that he brings along."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, has, rule, tell

from ..actions import FACTION, GO, PASS
from ..board import neighbours, put_pawn, vagabond_of
from ..components import FACTIONS, Item, Relationship
from ..movement import within_rule
from ..removal import is_hostile
from ..state import Cards, State
from ..steps import FLOW, Step, push, who
from ..woodland import BY_FOREST, CLEARINGS, EVERYWHERE
from .items import exhaust, ready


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
def offer_walks(state: State, faction: int, boots: int, legal: Legal) -> None:
    """A move costs `boots`, and one more into a hostile clearing (R10.11)."""
    vagabond = vagabond_of(state, faction)
    spare = ready(vagabond, Item.BOOT) - boots
    if spare >= 0:
        barred = hostile_clearings(state, faction) if spare == 0 else 0
        allow_each(legal, GO, places_beside(state, faction, vagabond.place) & EVERYWHERE & ~barred)


@rule
def walk(state: State, faction: int, place: int, boots: int) -> None:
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
        offer_walks(state, who(ask), 0, legal)


@FLOW.take(Step.SLIP)
def slip(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        _go(state, who(ask), action - GO)


@FLOW.take(Step.COBBLER_WALK)
def cobbler_walk(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action != PASS:
        walk(state, who(ask), action - GO, 0)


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
