"""What stands in for the parts that a new game leaves out, so that it runs without a script."""

# The rules below are annotated with local names, which postponed annotations could not find.
from typing import Annotated, Any

from ..compiler.primitives import mix
from ..compiler.records import Array, Record
from ..compiler.rules import rule


class AdviceOnly(Record):
    advice: Annotated[float, "0 for the script's choice, and -0.5 for every other action"]


class NoSummary(Record):
    unused: Annotated[float, "always 0"]


def default_rules(spec: Any) -> dict[str, Any]:
    """By the name of the `GameSpec` field that each stands in for."""
    State: Any = spec.state
    Cards: Any = spec.cards
    Features: Any = spec.features
    Summary: Any = spec.summary

    @rule
    def arbitrary(state: State, cards: Cards, style: int) -> int:
        """Search needs some move for its rollouts, and it may depend on nothing hidden."""
        core = state.core
        action: int = core.legal.actions[mix(core.steps, core.turns) % core.legal.count]
        return action

    scripted = spec.scripted or arbitrary

    @rule
    def describe_actions(state: State, cards: Cards, rows: Array[Features]) -> None:
        legal, chosen = state.core.legal, scripted(state, cards, 0)
        for index in range(legal.count):
            rows[index].advice = 0.0 if legal.actions[index] == chosen else -0.5

    @rule
    def summarise(state: State, cards: Cards, seat: int, out: Summary) -> None:
        pass

    @rule
    def nothing(state: State, cards: Cards, seat: int) -> float:
        return 0.0

    return {
        "scripted": arbitrary,
        "describe_actions": describe_actions,
        "summarise": summarise,
        "potential": nothing,
        "progress": nothing,
    }
