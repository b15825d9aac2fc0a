"""Two Heirs' terms, and its endings."""

from collections import Counter
from collections.abc import Sequence

from tablezoo.engine import kit

from ..card_set import Scene
from ..rules import advisers, scoring
from ..rules.state import ADVISERS_PER_COLOUR, HAND_LIMIT, NO_ADVISER, SEATS, TURNS, Adviser
from . import names
from .explanations import explain, question

_TERMS = {
    "landscape": "The shared grid of tiles, in rows and columns. A cell is named by its steps "
    "north, south, east or west from the start tile, so N1E2 is one up and two to the right.",
    "adjacent, neighbour": "Sharing an edge. Corners do not count.",
    "ring, royal reserve": "The six tiles on offer, counted clockwise from the shield.",
    "shield": "It marks where counting starts in the ring, and moves to each tile that is taken.",
    "reach": "How many ring tiles you may choose from, and draw resources from: 1, and 1 more for "
    "each of your troops in the centre.",
    "centre": "The middle of the ring. Each of your troops there adds 1 to your reach.",
    "supply": "The face-down tiles that refill the ring. The back of the top one shows its colour. "
    f"It is empty in turn {TURNS}, when taking a tile ends the game.",
    "resource, wood, grain, stone": "What pays for buildings. Each ring tile within your reach, "
    "and each tile under your troops, gives one in every turn. None is kept.",
    "forest": "A green tile. It gives wood.",
    "field": "A yellow tile. It gives grain.",
    "quarry": "A grey tile. It gives stone.",
    "retinue": "Your main troop, with the crown. It never leaves the landscape.",
    "troop": "You build next to your troops, and the tiles under them give you resources. Each may "
    "move once a turn, but never onto a rival's troop.",
    "deploy": "To send a troop from the centre to your retinue's tile. Your reach shrinks by 1.",
    "recall": "To bring a troop back to the centre. Your reach grows by 1.",
    "ruin": "A destroyed building. It has no owner and scores nothing, but gives its resource.",
    "chain": "Your own buildings that are joined to a building, edge to edge.",
    "trio": "One green, one yellow and one grey building.",
    "open side": "An edge with no tile next to it.",
    "protects": "Neither this building itself nor its owner's neighbours can be destroyed.",
    "bars": "No rival troop can enter this tile.",
    "discard": f"You keep at most {HAND_LIMIT} tiles when your turn ends. The rest leave the game.",
    "secret": "A tile that was taken from the supply. The rival sees only its colour.",
}


def terms(scene: Scene) -> dict[str, str]:
    state, words = scene.state, dict(_TERMS)
    present = [a for a in Adviser if state.draws_advisers or a in list(state.advisers)]
    if present:
        words["adviser, supports, neutral"] = (
            "An adviser supports whoever owns more buildings of its colour, and on a tie nobody."
        )
    for adviser in present:
        colour = names.colour_name(adviser // ADVISERS_PER_COLOUR)
        effect = names.ADVISER_EFFECTS[adviser]
        words[names.adviser_name(adviser)] = f"A {colour} adviser. With its support: {effect}."
    return words


def why(scene: Scene, story: Sequence[kit.Event]) -> str:
    state = scene.state
    points = sorted(scoring.score(state, scene.cards, seat) for seat in range(SEATS))
    fewer, more = sorted(kit.bit_count(owned) for owned in state.land.owned)
    if points[0] != points[1]:
        result = f"The most points wins: {points[1]} against {points[0]}."
    elif fewer != more:
        result = f"The points are equal, so the most buildings wins: {more} against {fewer}."
    else:
        result = "The points are equal, and so is the number of buildings."
    return f"The supply was empty, so the ring could not be refilled. {result}"


def score_parts(scene: Scene, seat: int, story: Sequence[kit.Event]) -> dict[str, int]:
    state, land = scene.state, scene.state.land
    own = [tile for tile in list(land.tiles)[: land.size] if tile.owner == seat]
    parts = {}
    for kind, copies in sorted(Counter(tile.kind for tile in own).items()):
        name = names.kind_name(scene, kind) + f" x{copies}" * (copies > 1)
        parts[name] = sum(tile.points for tile in own if tile.kind == kind)
    for colour, adviser in enumerate(state.advisers):
        supports = adviser != NO_ADVISER and state.support[colour] == seat
        if supports and advisers.gives_points(adviser):
            parts[f"The {names.adviser_name(adviser)}'s support"] = advisers.POINTS
    return parts


GUIDE = kit.Guide(explain=explain, question=question, terms=terms, why=why, score_parts=score_parts)
