"""The scripted player: it makes the most of the current turn, and thinks little of the next."""

from tablezoo.engine import kit
from tablezoo.engine.kit import MAX_LEGAL, Array, Pending, rule

from ..rules import building, landscape, parts, resources, troops
from ..rules.actions import BUILD, DESTROY, DISCARD, END_TURN, LOOK, MOVE, PLACE, SPARE, TAKE_TOP
from ..rules.state import Cards, Landscape, Part, State
from ..rules.steps import Step
from . import judgement, planning
from .planning import Plan

# Small nudges that settle ties: no idle moves, no blind takes, and a free look is worth having.
_MOVE_COST = 0.05
_BLIND_TAKE = -1.0
_NUDGE = 0.01


@rule
def _weigh_turn(state: State, cards: Cards, worths: Array[float]) -> None:
    legal, turn, seat = state.core.legal, state.turn, state.turn.seat
    plan, moved_plan, moved = kit.scratch(Plan), kit.scratch(Plan), kit.scratch(Landscape)
    planning.make_plan(state, cards, state.land, parts.is_open(turn, Part.BUILD), False, plan)
    troop_worth = judgement.troop_worth(state, cards, state.land, seat)
    # A move that only puts the troops in better places waits until the building is done.
    will_build = plan.worth > plan.best_kept
    for index in range(legal.count):
        action = legal.actions[index]
        if action == END_TURN:
            worths[index] = 0
        elif action >= MOVE:
            kit.copy(moved, state.land)
            troops.relocate(moved, cards, seat, action)
            may_build = not parts.has_begun(turn, Part.BUILD)
            planning.make_plan(state, cards, moved, may_build, False, moved_plan)
            better = judgement.troop_worth(state, cards, moved, seat) - troop_worth
            worths[index] = (
                moved_plan.worth - _MOVE_COST + (min(better, 0.0) if will_build else better)
            )
        else:
            worths[index] = planning.worth_in_plan(state, plan, action)
            if action >= BUILD:
                # Of two buildings in one plan, the better gets the first pick of spots.
                gain = plan.gains[kit.find(state.hands[seat], action - BUILD)]
                worths[index] += 2 * _NUDGE + 0.001 * gain
            elif action == LOOK:
                worths[index] += _NUDGE
            elif action == TAKE_TOP and not kit.knows(state.top.slots[0], seat):
                worths[index] = _BLIND_TAKE


@rule
def _weigh_spot(state: State, cards: Cards, ask: Pending, spot: int) -> float:
    land, seat, kind = state.land, ask.seat, ask.subject
    cell = building.cell_of_spot(land, seat, spot)
    worth = judgement.own_worth(state, cards, land, seat, kind, cell)
    return worth + judgement.side_effect(land, cards, seat, kind, cell)


@rule
def _weigh_victim(state: State, cards: Cards, ask: Pending, side: int) -> float:
    land, after = state.land, kit.scratch(Landscape)
    victim = building.victim_at(land, land.tiles[ask.subject].cell, side)
    kit.copy(after, land)
    landscape.ruin(after, victim)
    own, rival = judgement.changes(land, after, cards, ask.seat)
    return judgement.destruction_worth(state, cards, land, ask.seat, victim) + own - rival


@rule
def weigh_actions(state: State, cards: Cards, worths: Array[float]) -> None:
    legal, ask = state.core.legal, kit.current(state.core)
    if ask.step in (Step.ACT, Step.TAKE_AFTER_LOOK):
        _weigh_turn(state, cards, worths)
        return
    for index in range(legal.count):
        action = legal.actions[index]
        if action >= DISCARD:
            price = resources.total(cards.kinds[action - DISCARD].cost)
            worths[index] = price - judgement.typical(state, cards, action - DISCARD)
        elif action == SPARE:
            worths[index] = 0
        elif action >= DESTROY:
            worths[index] = _weigh_victim(state, cards, ask, action - DESTROY)
        else:
            worths[index] = _weigh_spot(state, cards, ask, action - PLACE)


@rule
def scripted(state: State, cards: Cards, style: int) -> int:
    worths = kit.scratch_floats(MAX_LEGAL)
    weigh_actions(state, cards, worths)
    return kit.best_action(state.core.legal, worths)
