"""What each move costs and does, for the player who could make it."""

from tablezoo.engine import kit

from ..card_set import Scene
from ..rules import advisers, building, parts, reserve, resources, scoring, troops
from ..rules.actions import (
    BUILD,
    DEPLOY,
    DESTROY,
    DISCARD,
    END_TURN,
    JUMP,
    LOOK,
    MOVE,
    PLACE,
    RECALL,
    SPARE,
    SWAP,
    TAKE_TOP,
)
from ..rules.state import CENTRE, HAND_LIMIT, NO_ADVISER, SEATS, Adviser, Part
from ..rules.steps import Step
from . import names
from .names import bundle_name, kind_name

Trial = kit.Trial[Scene]

_DOING = {Part.TAKE: "take a tile", Part.BUILD: "build", Part.MOVE: "move troops"}


def question(scene: Scene) -> str | None:
    state = scene.state
    if kit.current(state.core).step != Step.ACT:
        return None
    left = [_DOING[Part[part.upper()]] for part in names.open_parts(scene)]
    if parts.has_begun(state.turn, Part.TAKE):
        return ", ".join(left) + ", or end your turn" if left else "end your turn"
    if state.top.size == 0:
        return "the last turn: taking a tile ends the game, so build and move first"
    return kit.listed(left) + ", in any order" * (len(left) > 1)


def explain(trial: Trial) -> kit.Meaning:
    action, scene = trial.action, trial.before
    if action == LOOK:
        return _meaning(
            "You see the supply's top tile in secret. Then you must take it, or one from the ring.",
            _closes(scene, Part.TAKE),
        )
    if action < BUILD:
        return _take(trial)
    if action < MOVE:
        return _build(trial)
    if action < END_TURN:
        return _move(trial)
    if action == END_TURN:
        return _end_turn(trial)
    if action < DESTROY:
        kind = kind_name(scene, kit.current(scene.state.core).subject)
        cell = building.cell_of_spot(scene.state.land, trial.seat, action - PLACE)
        return _meaning(f"Your {kind} stands at {names.cell_name(cell)}.", *_outcome(trial))
    if action < SPARE:
        return _destroy(trial)
    if action == SPARE:
        return _meaning("Every building stays, and the chance to destroy one is gone.")
    return _meaning("It leaves the game.", cost=f"your {kind_name(scene, action - DISCARD)}")


def _meaning(*sentences: str, cost: str = "", warning: str = "") -> kit.Meaning:
    return kit.Meaning(effect=" ".join(filter(None, sentences)), cost=cost, warning=warning)


def _closes(scene: Scene, part: Part) -> str:
    under_way = scene.state.turn.under_way
    if under_way in (0, part, Part.TAKE):
        return ""
    return f"After this you cannot {_DOING[Part(under_way)]} again in this turn."


def _affordable(scene: Scene) -> str:
    offered = kit.actions_in(scene.state.core.legal)
    return kit.listed([kind_name(scene, a - BUILD) for a in offered if BUILD <= a < MOVE])


def _gains(trial: Trial) -> list[int]:
    """The mover's gain in points, and then the rival's."""
    before, after = trial.before, trial.after
    return [
        scoring.score(after.state, after.cards, seat)
        - scoring.score(before.state, before.cards, seat)
        for seat in (trial.seat, SEATS - 1 - trial.seat)
    ]


def _outcome(trial: Trial) -> list[str]:
    """How the points and the advisers' support change."""
    (own, rivals), lines = _gains(trial), []
    if own:
        lines.append(f"You {'gain' if own > 0 else 'lose'} {kit.counted(abs(own), 'point')}.")
    if rivals:
        change = f"{'gains' if rivals > 0 else 'loses'} {kit.counted(abs(rivals), 'point')}"
        lines.append(f"Your rival {change}.")
    before, after = trial.before.state, trial.after.state
    for colour, adviser in enumerate(before.advisers):
        if adviser != NO_ADVISER and (seat := after.support[colour]) != before.support[colour]:
            whom = "nobody" if seat == kit.NOBODY else "you" if seat == trial.seat else "your rival"
            lines.append(f"The {names.adviser_name(adviser)} then supports {whom}.")
    return lines


def _funds(trial: Trial, scene: Scene, skipped: int = 0) -> str:
    """Once building has begun, beginning another part ends it."""
    state, seat = trial.before.state, trial.seat
    if parts.has_begun(state.turn, Part.BUILD):
        return ""
    funds = building.income(state, scene.cards, scene.state.land, seat, skipped)
    peasant = advisers.supports(state, Adviser.PEASANT, seat) and state.top.size > 0
    return f"You can then spend {bundle_name(funds)}{', and what the Peasant gives' * peasant}."


def _take(trial: Trial) -> kit.Meaning:
    scene, seat = trial.before, trial.seat
    state, choice = scene.state, reserve.choice_of(trial.action)
    if state.top.size == 0:
        lost = _affordable(scene)
        return _meaning(
            "The ring cannot be refilled, so you can neither build nor move after this.",
            warning=f"You could first build {lost}." if lost else "",
        )
    if (kind := reserve.tile_on_offer(state, seat, choice)) == kit.NO_CARD:
        colour = names.colour_name(reserve.top_colour(state, scene.cards))
        gets = f"The top {colour} tile joins your hand, unseen by your rival."
    else:
        price = bundle_name(scene.cards.kinds[kind].cost)
        gets = f"{kind_name(scene, kind)} joins your hand. To build it takes {price}."
    ring = "The shield stays." if trial.action == TAKE_TOP else "The shield moves into its place."
    full = state.hands[seat].size >= HAND_LIMIT
    return _meaning(
        gets,
        ring,
        _funds(trial, scene, choice),
        _closes(scene, Part.TAKE),
        f"You may keep only {HAND_LIMIT} tiles when your turn ends." * full,
    )


def _build(trial: Trial) -> kit.Meaning:
    scene, kind = trial.before, trial.action - BUILD
    state, price = scene.state, scene.cards.kinds[kind].cost
    spots = kit.scratch(building.Spots)
    building.find_spots(state, state.land, trial.seat, spots)
    cells = list(spots.cells)[: spots.count]
    worths = [scoring.points_at(state.land, scene.cards, trial.seat, kind, cell) for cell in cells]
    if len(cells) == 1:
        place = [f"It goes to {names.cell_name(cells[0])}, the only free cell.", *_outcome(trial)]
    else:
        span = f"{min(worths)} to " * (min(worths) < max(worths))
        worth = span + kit.counted(max(worths), "point")
        place = [f"You then choose among {len(cells)} cells, where it is worth {worth} now."]
    left = resources.less(building.spendable(state, scene.cards, state.land, trial.seat), price)
    return _meaning(
        *place,
        f"You have {bundle_name(left)} left to spend.",
        _closes(scene, Part.BUILD),
        cost=bundle_name(price) if price else "",
    )


def _move(trial: Trial) -> kit.Meaning:
    scene, seat, action = trial.before, trial.seat, trial.action
    state, troop = scene.state, troops.troop_of(action)
    place = troops.destination(state.land, seat, action)
    goes = f"Your {names.TROOP_NAMES[troop]} goes to {names.place_name(scene, place)}"
    helpers = [Adviser.KNIGHT] if action >= SWAP else []
    if action < SWAP and troops.has_moved(state, troop):
        helpers.append(Adviser.SOLDIER)
    if JUMP <= action < DEPLOY:
        helpers.append(Adviser.CROSSBOWMAN)
    if action >= SWAP:
        goes += ", and the rival troop there takes its place."
    elif action >= DEPLOY:
        reach = reserve.reach(state.land, seat) + (1 if action >= RECALL else -1)
        goes += f", and your reach {'grows' if place == CENTRE else 'shrinks'} to {reach}."
    else:
        goes += "."
    return _meaning(
        goes,
        *_outcome(trial),
        _funds(trial, trial.after),
        _closes(scene, Part.MOVE),
        cost=kit.listed([f"this turn's use of the {names.adviser_name(a)}" for a in helpers]),
    )


def _end_turn(trial: Trial) -> kit.Meaning:
    scene = trial.before
    too_many = scene.state.hands[trial.seat].size > HAND_LIMIT
    unbuilt = f"You could still build {lost}. " if (lost := _affordable(scene)) else ""
    return kit.Meaning(
        effect=f"{unbuilt}Resources that you have not spent are not kept.",
        cost=f"1 tile, as you may keep only {HAND_LIMIT}" if too_many else "",
        ends_turn=True,
    )


def _destroy(trial: Trial) -> kit.Meaning:
    scene, land = trial.before, trial.before.state.land
    cell = land.tiles[kit.current(scene.state.core).subject].cell
    victim = land.tiles[building.victim_at(land, cell, trial.action - DESTROY)]
    own, (gain, rivals_gain) = victim.owner == trial.seat, _gains(trial)
    whose = "Your own" if own else "Your rival's"
    return _meaning(
        f"{whose} {kind_name(scene, victim.kind)} becomes a ruin.",
        *_outcome(trial),
        warning="That is your own building." if own and gain < rivals_gain else "",
    )
