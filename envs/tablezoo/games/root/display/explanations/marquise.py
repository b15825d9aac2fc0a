"""The Marquise de Cat."""

from tablezoo.engine import kit
from tablezoo.engine.kit import counted, lowest_bit, members_of

from ...rules.actions import BATTLE, BUILD, CARD, EXTRA_ACTION, OVERWORK, PASS, PLACE, RECRUIT_ALL
from ...rules.board import placeable
from ...rules.components import MARQUISE, Piece
from ...rules.crafting import symbols_left
from ...rules.factions.marquise import (
    ACTIONS_PER_TURN,
    BUILD_POINTS,
    BUILDING_KINDS,
    DRAW_BONUS,
    WOOD_COST,
    supply_line,
    wood_in,
)
from ...rules.steps import Step
from ...rules.woodland import CLEARINGS, SUIT_OF
from . import warfare
from .cards import closes_crafting, discarded, still_craftable
from .decision import (
    Choice,
    Decision,
    asks,
    explains,
    matching_card,
    meaning,
    numbers,
    one_of,
    suit_at,
)


def _use_of(choice: Choice, piece: int, clearing: int) -> str:
    built = choice.state.map.count[piece]
    if piece == Piece.SAWMILL:
        return f"A sawmill in {clearing + 1} makes 1 wood there in each Birdsong."
    if piece == Piece.WORKSHOP:
        return f"A workshop in {clearing + 1} crafts 1 {suit_at(clearing)} symbol a turn."
    draws = " You draw 1 more card in each Evening." * (DRAW_BONUS[built + 1] > DRAW_BONUS[built])
    return f"A recruiter in {clearing + 1} gains a warrior whenever you recruit.{draws}"


@explains(Step.FIRST_BUILDING)
def _first_building(choice: Choice) -> kit.Meaning:
    return meaning(_use_of(choice, *divmod(choice.action - BUILD, CLEARINGS)), "This one is free.")


@explains(Step.PLACE_WOOD, Step.PLACE_RECRUIT)
def _placement(choice: Choice) -> kit.Meaning:
    thing = "wood" if choice.step == Step.PLACE_WOOD else "warrior"
    short = "Your supply is too small for every building to get one."
    return meaning(f"1 {thing} goes to {choice.action - PLACE + 1}.", short)


@asks(Step.MARQUISE_DAYLIGHT)
def _ask_daylight(decision: Decision) -> str:
    turn = decision.state.turn
    if turn.actions == 0:
        return "no action is left: spend a bird card for another, or end Daylight"
    crafts = not turn.acted and symbols_left(decision.state, MARQUISE) > 0
    return f"{'craft first, then ' * crafts}take an action ({turn.actions} left), or end Daylight"


@explains(Step.MARQUISE_DAYLIGHT)
def _daylight(choice: Choice) -> kit.Meaning:
    action, state = choice.action, choice.state
    if action == PASS:
        return _end_daylight(choice)
    cost, closes = one_of(state.turn.actions, "actions"), closes_crafting(choice)
    if action == EXTRA_ACTION:
        actions = counted(state.turn.actions + 1, "action")
        return meaning(f"You then have {actions} left.", closes, cost="a bird card")
    if action < BATTLE:
        second = "A second move may follow in the same action."
        return meaning(warfare.move(choice), second, closes, cost=cost)
    if action < BATTLE + CLEARINGS:
        return meaning(warfare.battle(choice), closes, cost=cost)
    if action < RECRUIT_ALL:
        piece, site = divmod(action - BUILD, CLEARINGS)
        built = state.map.count[piece]
        wood = wood_in(state, supply_line(state, site))
        cost += f", and {WOOD_COST[built]} wood, of {wood} in reach" * (WOOD_COST[built] > 0)
        scores = choice.scores(BUILD_POINTS[piece][built])
        return meaning(scores, _use_of(choice, piece, site), closes, cost=cost)
    if action == RECRUIT_ALL:
        return meaning(_recruits(choice), "You may recruit only once a turn.", closes, cost=cost)
    site = action - OVERWORK
    cost += f", and {matching_card(SUIT_OF[site])}"
    return meaning(f"1 wood goes to {site + 1}.", closes, cost=cost)


def _recruits(choice: Choice) -> str:
    state, supply = choice.state, choice.board.supply
    sites = state.map.holding[Piece.RECRUITER] & placeable(state, MARQUISE)
    wanted = sum(state.map.clearings[site].pieces[Piece.RECRUITER] for site in members_of(sites))
    where = f"in {kit.listed(numbers(sites))}"
    if wanted > supply:
        return f"You share your last {counted(supply, 'warrior')} among the recruiters {where}."
    return f"You place {counted(wanted, 'warrior')}, one at each recruiter, {where}."


def _end_daylight(choice: Choice) -> kit.Meaning:
    left = choice.state.turn.actions
    builds = choice.offered(BUILD, BUILDING_KINDS * CLEARINGS)
    unused = f"You leave {counted(left, 'action')} unused{', and could build' * bool(builds)}"
    slip = bool(builds) or (left == ACTIONS_PER_TURN and not choice.state.turn.acted)
    return meaning(
        choice.evening(choice.draw_step(DRAW_BONUS[choice.state.map.count[Piece.RECRUITER]])),
        still_craftable(choice),
        f"{unused}." * (left > 0 and not slip),
        warning=f"{unused}." * slip,
    )


@explains(Step.PAY_WOOD)
def _pay_wood(choice: Choice) -> kit.Meaning:
    source, due = choice.action - PLACE, choice.ask.amount - 1
    left = choice.state.map.clearings[source].pieces[Piece.WOOD] - 1
    return meaning(
        f"That leaves {left} wood there.",
        f"You owe {due} more." if due else "The building is then paid for.",
        cost=f"1 wood in {source + 1}",
    )


@asks(Step.FIELD_HOSPITALS)
def _ask_field_hospitals(decision: Decision) -> str:
    clearing, fallen = decision.ask.subject, counted(decision.ask.amount, "warrior")
    card = matching_card(SUIT_OF[clearing])
    return f"Field Hospitals: spend {card} to save the {fallen} lost in {clearing + 1}, or pass"


@explains(Step.FIELD_HOSPITALS)
def _field_hospitals(choice: Choice) -> kit.Meaning:
    count = choice.ask.amount
    fallen = f"{count} fallen warriors" if count > 1 else "fallen warrior"
    if choice.action == PASS:
        return meaning(f"You leave the {fallen} in your supply.")
    keep = lowest_bit(choice.state.map.holding[Piece.KEEP]) + 1
    return meaning(
        f"You place the {fallen} at your keep, in {keep}.",
        discarded(choice, choice.action - CARD),
        cost="the card",
    )
