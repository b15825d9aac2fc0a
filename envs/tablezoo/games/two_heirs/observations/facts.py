"""The observations `"actions"` and `"entities"`."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, rule

from ..rules.state import HAND_LIMIT, SIDES, TROOPS, Cards, State
from . import entities, survey
from .position import Position, observe_position
from .rows import ActionFacts, destinations, observe_rows
from .survey import Builds, Survey

# The longest offer comes before the take, with every troop on the map: one ring tile, the supply's
# top tile and a look at it; a full hand to build; a step or a jump for each troop and side; two
# recalls; and a swap for each pair of troops. A troop in the centre adds one take but loses seven
# steps and swaps. After the take, a fourth tile and the end of the turn replace three actions.
# There are only 24 `place` actions, 5 ways to destroy and 4 tiles to discard.
MAX_ACTIONS = 3 + HAND_LIMIT + TROOPS * SIDES + (TROOPS - 1) + TROOPS * TROOPS


@rule
def observe_facts(
    state: State, cards: Cards, seat: int, position: Position, rows: Array[ActionFacts], count: int
) -> None:
    surveyed, builds = kit.scratch(Survey), kit.scratch(Builds)
    survey.begin(state, cards, seat, surveyed)
    survey.look_around(state.land, cards, destinations(state, count), surveyed)
    observe_position(state, cards, seat, surveyed, builds, position)
    if count > 0:
        observe_rows(state, cards, surveyed, builds, rows)


FACTS = kit.Facts(
    position=Position,
    action=ActionFacts,
    max_actions=MAX_ACTIONS,
    observe=observe_facts,
    entities=entities.Entities,
    observe_entities=entities.observe_entities,
    max_targets=entities.TARGETS,
    find_targets=entities.find_targets,
)
