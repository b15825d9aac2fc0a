"""What each move costs and does, and what each decision asks. The files follow those of rules/."""

from dataclasses import replace

from tablezoo.engine import kit

from ...card_set import Scene
from ...rules.actions import CRAFT, MOVE
from ...rules.components import Phase
from ...rules.steps import Step
from . import alliance, cards, cult, eyrie, marquise, riverfolk, vagabond, warfare  # noqa: F401
from .decision import MEANINGS, QUESTIONS, Choice, Decision


def explain(trial: kit.Trial[Scene]) -> kit.Meaning:
    choice = Choice(trial)
    card_option = CRAFT <= choice.action < MOVE and choice.step != Step.BATTLE_CARDS
    meaning = cards.card_option(choice) if card_option else MEANINGS[choice.step](choice)
    turn = choice.state.turn
    own_turn = turn.faction == choice.faction and turn.phase != Phase.SETUP
    # The rules may run on into the next turn, but only its player can be said to end one.
    return meaning if own_turn and not choice.state.decided else replace(meaning, ends_turn=False)


def question(scene: Scene) -> str | None:
    decision = Decision(scene)
    return QUESTIONS[decision.step](decision) if decision.step in QUESTIONS else None
