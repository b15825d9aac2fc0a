"""What each legal action does, for search and networks."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import MAX_LEGAL, Array, Record, rule

from .actions import PASS
from .potential import potential
from .scripted import weigh
from .state import Cards, State


class Features(Record):
    advice: Annotated[float, "0 for the script's choice, down to -1 for what it likes least"]
    passes: Annotated[float, "1 if it ends the turn or declines"]


class Summary(Record):
    potential: Annotated[float, "the estimated return"]


@rule
def describe_actions(state: State, cards: Cards, rows: Array[Features]) -> None:
    legal, advice = state.core.legal, kit.scratch_floats(MAX_LEGAL)
    weigh(state, cards, advice)
    kit.to_advice(advice, legal.count, scale=6)
    for index in range(legal.count):
        rows[index].advice = advice[index]
        rows[index].passes = 1.0 if legal.actions[index] == PASS else 0.0


@rule
def summarise(state: State, cards: Cards, seat: int, out: Summary) -> None:
    out.potential = potential(state, cards, seat)
