"""The observations "actions" and "entities"."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, rule

from ..rules.state import ARTIFACT_KINDS, EVIL_KINDS, MAX_COST, Cards, State
from .census import Census, take_census
from .entities import TARGETS, Entities, find_targets, observe_entities
from .payments import Payments, work_out_payments
from .position import Position, describe_position
from .rows import ActionFacts, describe_actions

# A window offers the most: pass, the ability, each kind of artifact, and on each stack each symbol
# of its cost and an attack. Any other decision offers at most two actions for each stack, or one
# for each kind and face of die.
MAX_ACTIONS = 2 + ARTIFACT_KINDS + EVIL_KINDS * (MAX_COST + 1)


@rule
def observe_facts(
    state: State, cards: Cards, seat: int, position: Position, rows: Array[ActionFacts], count: int
) -> None:
    census, payments = kit.scratch(Census), kit.scratch(Payments)
    take_census(state, cards, seat, census)
    work_out_payments(state, cards, seat, census, payments)
    describe_position(state, cards, seat, census, payments, position)
    describe_actions(state, cards, census, payments, rows, count)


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
