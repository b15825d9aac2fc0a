"""The observations `actions` and `entities`."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, rule

from ..rules.components import CARD_KINDS, PIECE_LIMIT, Piece
from ..rules.factions.marquise import BUILDING_KINDS
from ..rules.state import Cards, State
from ..rules.woodland import CLEARINGS, ROUTES
from .census import Census, take_census
from .entities import TARGETS, Entities, find_targets, observe_entities
from .position import Position, describe_position
from .rows.describe import describe_actions
from .rows.record import ActionFacts

# The longest menu is the Marquise's Daylight. Each kind of card gives at most one option: to craft,
# use, activate or take it. The rest is to pass, gain an action, recruit, move, battle, build, and
# overwork at each sawmill. The Riverfolk's comes next, with at most 124 by the same count, and
# then the Alliance's Daylight, with two options for each kind of card.
MAX_ACTIONS = (
    CARD_KINDS + 3 + ROUTES + (1 + BUILDING_KINDS) * CLEARINGS + PIECE_LIMIT[Piece.SAWMILL]
)


@rule
def observe_facts(
    state: State, cards: Cards, seat: int, position: Position, rows: Array[ActionFacts], count: int
) -> None:
    census = kit.scratch(Census)
    take_census(state, cards, seat, census)
    describe_position(state, cards, census, position)
    describe_actions(state, cards, census, rows, count)


FACTS = kit.Facts(
    position=Position,
    action=ActionFacts,
    max_actions=MAX_ACTIONS,
    observe=observe_facts,
    entities=Entities,
    observe_entities=observe_entities,
    max_targets=TARGETS,
    find_targets=find_targets,
)
