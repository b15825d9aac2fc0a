"""The game's words for cells, tiles, troops and buildings."""

from collections.abc import Callable

from tablezoo.engine import kit

from ..card_set import Building, Scene, Scoring
from ..rules import building, landscape, parts, reserve, resources
from ..rules.state import (
    CENTRE,
    MIDDLE,
    NO_TILE,
    SIDES,
    TROOPS,
    Adviser,
    Colour,
    Effect,
    Part,
    Per,
    Resource,
    Where,
)
from ..rules.steps import Step

SIDE_NAMES = ("north", "east", "south", "west")
TROOP_NAMES = ("retinue", "troop 1", "troop 2")

ADVISER_EFFECTS = {
    Adviser.SCRIBE: "3 points at the end",
    Adviser.ARCHER: "also build next to rival troops",
    Adviser.CROSSBOWMAN: "once a turn, jump over a rival troop",
    Adviser.MONK: "3 points at the end",
    Adviser.SHEPHERD: "look at the supply's top tile, and may take it",
    Adviser.PEASANT: "the supply's top tile gives its resource",
    Adviser.BISHOP: "3 points at the end",
    Adviser.SOLDIER: "once a turn, the retinue takes another step",
    Adviser.KNIGHT: "once a turn, swap with an adjacent rival troop",
}

_EFFECTS = {
    Effect.DESTROYS: "may destroy an adjacent building",
    Effect.PRODUCES: "gives 1 {} a turn",
    Effect.PROTECTS: "protects itself and own neighbours",
    Effect.BARS: "bars rival troops",
    Effect.WARDS: "rival cannot build next to it",
}
_THINGS = {
    Per.TILE: "{}tile",
    Per.OWN_BUILDING: "other own {}building",
    Per.RIVAL_BUILDING: "rival {}building",
    Per.TWIN: "other own {}building of its kind",
    Per.RUIN: "{}ruin",
    Per.COLOUR: "colour",
    Per.TRIO: "own trio of colours",
    Per.OWN_TROOP: "own troop on it or on a {}tile",
    Per.OPEN_SIDE: "open side",
    Per.STEP_FROM_START: "step from the start",
}
_PLACES = {
    None: "",
    Where.ADJACENT: " next to it",
    Where.AROUND: " in the 8 cells around",
    Where.IN_LINE: " in its row and column",
    Where.IN_CHAIN: " in its chain",
    Where.ANYWHERE: "",
}


def row_name(row: int) -> str:
    return "" if row == MIDDLE else f"{'N' if row < MIDDLE else 'S'}{abs(row - MIDDLE)}"


def column_name(column: int) -> str:
    return "" if column == MIDDLE else f"{'W' if column < MIDDLE else 'E'}{abs(column - MIDDLE)}"


def cell_name(cell: int) -> str:
    """Steps from the start tile, such as N1E2. Minus signs would be lost when names are matched."""
    return row_name(landscape.row_of(cell)) + column_name(landscape.column_of(cell)) or "start"


def colour_name(colour: int) -> str:
    return kit.word(Colour(colour))


def adviser_name(adviser: int) -> str:
    return Adviser(adviser).name.title()


def bundle_name(bundle: int) -> str:
    amounts = [(resources.amount(bundle, resource), kit.word(resource)) for resource in Resource]
    return " + ".join(f"{amount} {name}" for amount, name in amounts if amount) or "nothing"


def _scoring_words(scores: Scoring) -> str:
    colour = "" if scores.colour is None else f"{kit.word(scores.colour)} "
    limit = f" (up to {scores.most})" if "most" in scores.model_fields_set else ""
    return f"{scores.each} per {_THINGS[scores.per].format(colour)}{_PLACES[scores.where]}{limit}"


def points_words(kind: Building) -> str:
    fixed = [str(kind.points)] if kind.points or not kind.scores else []
    return " + ".join(fixed + ([_scoring_words(kind.scores)] if kind.scores else []))


def effect_words(kind: Building) -> str:
    return _EFFECTS.get(kind.effect, "").format(kit.word(Resource(kind.colour)))


def kind_name(scene: Scene, kind: int) -> str:
    return scene.card_set.buildings[kind].name


def place_name(scene: Scene, place: int) -> str:
    return "the centre" if place == CENTRE else cell_name(scene.state.land.tiles[place].cell)


def open_parts(scene: Scene) -> list[str]:
    """What may still be done in this turn."""
    turn = scene.state.turn
    taken = parts.has_begun(turn, Part.TAKE)
    return [kit.word(p) for p in Part if parts.is_open(turn, p) and not (p == Part.TAKE and taken)]


def _ring_tile(scene: Scene, nearer: int) -> str:
    return f"{nearer + 1}: {kind_name(scene, reserve.ring_tile(scene.state, nearer + 1))}"


def _spot(scene: Scene, spot: int) -> str:
    land, ask, troop = scene.state.land, kit.current(scene.state.core), spot // SIDES
    if ask.step == Step.PLACE and building.place_of(land, ask.seat, troop) != CENTRE:
        return f"at {cell_name(building.cell_of_spot(land, ask.seat, spot))}"
    whose = "rival " if troop >= TROOPS else ""
    return f"{SIDE_NAMES[spot % SIDES]} of {whose}{TROOP_NAMES[troop % TROOPS]}"


def _victim(scene: Scene, side: int) -> str:
    land, ask = scene.state.land, kit.current(scene.state.core)
    if ask.step == Step.DESTROY:
        victim = building.victim_at(land, land.tiles[ask.subject].cell, side)
        if victim != NO_TILE:
            return f"{kind_name(scene, land.tiles[victim].kind)} at {place_name(scene, victim)}"
    return f"the building to the {SIDE_NAMES[side]}"


NAMES: dict[str, Callable[[Scene, int], str]] = {
    "kind": kind_name,
    "place": place_name,
    "ring_tile": _ring_tile,
    "spot": _spot,
    "victim": _victim,
    "troop": lambda scene, troop: TROOP_NAMES[troop],
    "ordinary_troop": lambda scene, troop: TROOP_NAMES[troop + 1],
    "side": lambda scene, side: SIDE_NAMES[side],
    "colour": lambda scene, colour: colour_name(colour),
    "adviser": lambda scene, adviser: adviser_name(adviser),
    "bundle": lambda scene, bundle: bundle_name(bundle),
}
