"""The observations `actions` and `entities`."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, rule

from ..rules.state import DUKE, KINDS, Cards, State
from .action_rows import ActionFacts, describe_action
from .entities import TARGETS, Entities, find_targets, observe_entities
from .knowledge import Knowledge, work_out
from .position import Position, describe_position

# A collapse can put nearly every card in one hand. A turn then offers to pass, to play each kind,
# and to steal with a Shadow of each rank above 1. No other decision offers as many: there are 96
# pieces to choose from, and a card has 26 places and two ways. An Accord has six ways, but its
# places lie beside Royals, two to each at most, which leaves 17 of the 26.
MAX_ACTIONS = 1 + KINDS + DUKE - 1


@rule
def observe_facts(
    state: State, cards: Cards, seat: int, position: Position, rows: Array[ActionFacts], count: int
) -> None:
    known = kit.scratch(Knowledge)
    work_out(state, cards, seat, known)
    describe_position(state, cards, known, position)
    for index in range(count):
        describe_action(state, cards, known, state.core.legal.actions[index], rows[index])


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
