"""The position in a few numbers, for a network's critic and as the context of its choices."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule, unit

from ..observations.unseen import UnseenCards, count_unseen, threats_to
from ..rules.courts import fill_grid
from ..rules.scoring import bonus_for, lead
from ..rules.state import HAND_LIMIT, TOWER, Cards, State
from ..rules.steps import DECISIONS
from .judgement import Prospect, look_ahead
from .plans import Plan, lay_the_rest, missing_after
from .potential import WEIGHTS, Terms, assess, fewest_missing, potential, strength


class Summary(Record):
    potential: Annotated[float, "the estimated return"]
    decision: Annotated[Array[float], DECISIONS, "as in the observation"]
    rivals: Annotated[float, "1 / their number"]
    expansion: Annotated[float, "1 with Broken Hearts"]
    house_rule: Annotated[float, "1 with the house rule"]
    hands_left: Annotated[float, "after this one, out of 4"]
    draw_pile: Annotated[float, "cards, out of 60"]
    reshuffles_left: Annotated[float, "out of 4"]
    lead: Annotated[float, "over the best rival, out of 30"]
    excess: Annotated[float, "cards over the hand limit, out of 5"]
    plan_points: Annotated[float, "that the hand could lay now, out of 25"]
    plan_missing: Annotated[float, "cards that the court would then lack, out of 7"]
    plan_completes: Annotated[float, "1 if it would be complete and ahead, -1 if not ahead"]
    open_royals: Annotated[float, "unseen Royals that would then fit, out of 10"]
    open_needed: Annotated[float, "unseen minor cards that would then help, out of 12"]
    threats: Annotated[float, "unseen cards that could strike or rob the court, out of 20"]
    royal_threats: Annotated[float, "those that could take a Royal, out of 10"]
    own: Annotated[Terms, "how this seat stands"]
    rival: Annotated[Terms, "how its strongest rival stands"]


@rule
def summarise(state: State, cards: Cards, seat: int, out: Summary) -> None:
    core = state.core
    out.potential = potential(state, cards, seat)
    if not core.done:
        out.decision[kit.current(core).step] = 1
    out.rivals = 1 / (core.players - 1)
    out.expansion = state.expansion
    out.house_rule = 1.0 if state.house_rule else 0.0
    out.hands_left = unit(state.hands_to_play - state.hands_played - 1, 4)
    out.draw_pile = unit(state.deck.size, 60)
    out.reshuffles_left = unit(cards.reshuffles - state.reshuffles, 4)
    out.lead = unit(lead(state, cards, seat), 30)
    out.excess = unit(state.hands[seat].size - HAND_LIMIT, 5)
    _summarise_chances(state, cards, seat, out)
    nearest, terms = fewest_missing(state, cards), kit.scratch(Terms)
    assess(state, cards, seat, seat, nearest, out.own)
    for place in range(1, core.players):
        assess(state, cards, seat, kit.seat_after(core, seat, place), nearest, terms)
        if place == 1 or strength(terms, WEIGHTS) > strength(out.rival, WEIGHTS):
            kit.copy(out.rival, terms)


@rule
def _summarise_chances(state: State, cards: Cards, seat: int, out: Summary) -> None:
    court, hand = state.courts[seat], state.hands[seat]
    plan, unseen, prospect = kit.scratch(Plan), kit.scratch(UnseenCards), kit.scratch(Prospect)
    fill_grid(state, cards, seat, plan.grid)
    lay_the_rest(state, cards, hand, plan)
    count_unseen(state, cards, seat, unseen)
    look_ahead(state, cards, plan.grid, hand, unseen, prospect)
    out.plan_points = unit(plan.points, 25)
    out.plan_missing = unit(missing_after(cards, plan), 7)
    if missing_after(cards, plan) == 0:
        margin = lead(state, cards, seat) + plan.points + bonus_for(cards, court.ranks | plan.ranks)
        out.plan_completes = 1.0 if margin > 0 else -1.0
    out.open_royals = unit(prospect.unseen_royals, 10)
    out.open_needed = unit(prospect.unseen_needed, 12)
    out.threats = unit(threats_to(cards, unseen, court.ranks, court.lowest_stealable), 20)
    royals = court.ranks >> TOWER << TOWER
    if royals:
        out.royal_threats = unit(threats_to(cards, unseen, royals, kit.lowest_bit(royals)), 10)
