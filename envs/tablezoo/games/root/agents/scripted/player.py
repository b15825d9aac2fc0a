"""Weigh every legal action, and take the best."""

from tablezoo.engine import kit
from tablezoo.engine.kit import MAX_LEGAL, Array, Switch, constant, rule

from ...rules.actions import CRAFT, MOVE
from ...rules.components import ALLIANCE, CULT, EYRIE, MARQUISE, RIVERFOLK, is_vagabond
from ...rules.state import Cards, State
from ...rules.steps import Step, who
from ..judgement import Survey, survey_map
from . import alliance, cult, eyrie, marquise, riverfolk
from . import vagabond as vagabond  # it registers its decisions, and sets no stakes
from .hand import option_worth
from .warfare import raise_stakes_to_block
from .weighers import ON_THE_MAP, WEIGHERS

_WEIGH = Switch(WEIGHERS)
SURVEYED = constant([step in ON_THE_MAP for step in Step])
_SET_STAKES = Switch(
    {
        MARQUISE: marquise.set_stakes,
        EYRIE: eyrie.set_stakes,
        ALLIANCE: alliance.set_stakes,
        CULT: cult.set_stakes,
        RIVERFOLK: riverfolk.set_stakes,
    }
)


@rule
def weigh_actions(state: State, cards: Cards, survey: Survey, worths: Array[float]) -> None:
    """`survey` comes zeroed, and leaves surveyed if the decision concerns the map."""
    ask, legal = kit.current(state.core), state.core.legal
    survey.faction = who(ask)
    if SURVEYED[ask.step] and not is_vagabond(survey.faction):
        survey_map(state, survey)
        _SET_STAKES(survey.faction, state, cards, survey)
        raise_stakes_to_block(state, cards, survey)
    for index in range(legal.count):
        action = legal.actions[index]
        if CRAFT <= action < MOVE and ask.step != Step.BATTLE_CARDS:
            worths[index] = option_worth(state, cards, survey.faction, action)
        else:
            worths[index] = _WEIGH(ask.step, state, cards, survey, ask, action)


@rule
def scripted(state: State, cards: Cards, style: int) -> int:
    legal = state.core.legal
    if legal.count == 1:
        return legal.actions[0]
    worths = kit.scratch_floats(MAX_LEGAL)
    weigh_actions(state, cards, kit.scratch(Survey), worths)
    return kit.best_action(legal, worths)
