"""A Vagabond's Aid, and the relationships that it improves."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, constant, rule, tell

from ..actions import CARD, ITEM, PASS
from ..board import vagabond_of
from ..components import CONDITIONS, Relationship, is_vagabond, matching
from ..deck import hand_over
from ..scoring import score_points
from ..state import Cards, State
from ..steps import FLOW, Step, push, who
from ..woodland import SUIT_OF
from .items import gain_item

ALLIED_AID_POINTS = 2
# For the step up from each relationship.
AIDS_NEEDED, RELATIONSHIP_POINTS = constant([1, 2, 3]), constant([1, 2, 2])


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
def aid(state: State, faction: int, other: int) -> None:
    """R10.16."""
    vagabond, points = vagabond_of(state, faction), aid_points(state, faction, other)
    tell("{faction} aids {faction}", faction, other)
    state.turn.aids[other] += 1
    if points > 0 and vagabond.relationships[other] < Relationship.ALLIED:
        vagabond.relationships[other] += 1
        state.turn.aids[other] = 0
        tell("Their relationship is now {relationship}", vagabond.relationships[other])
    score_points(state, faction, points)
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
