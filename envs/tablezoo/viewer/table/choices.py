"""A person's legal moves, and how carefully the table treats each."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.runtime.explanations import Explanation
from ...engine.runtime.internals import internals
from ...engine.runtime.state import View


@dataclass(frozen=True)
class Choice:
    action: int
    name: str
    explanation: Explanation
    common: bool
    """It is alone in its block of actions, as "end turn" is, and so always gets a button."""
    final: bool
    """It could not be taken back."""
    asks: bool
    automatic: bool
    """It is the only move, and making it unasked would cost no chance to take another back."""


def choices_in(view: View, can_take_back: bool) -> list[Choice]:
    told = {action: view.explain(action) for action in view.legal_actions}
    blocks = internals(view.game).spec.actions.blocks
    common = {block.start for block in blocks if set(block.shape) <= {1}}
    # Asking is no help when the game ends whatever is chosen.
    avoidable = not all(each.ends_game for each in told.values())
    choices = []
    for action, explanation in told.items():
        after = view.sample(0)
        after.apply(action)
        final = explanation.reveals or after.player != view.seat
        grave = bool(explanation.warning) or (explanation.ends_game and avoidable)
        choices.append(
            Choice(
                action,
                view.action_name(action),
                explanation,
                common=action in common,
                final=final,
                asks=grave and len(told) > 1,
                automatic=len(told) == 1 and not (final and can_take_back),
            )
        )
    return choices
