"""Weigh every legal action, and take the best."""

from tablezoo.engine import kit
from tablezoo.engine.kit import MAX_LEGAL, Array, Switch, constant, rule

from ..actions import CRAFT, MOVE
from ..components import ALLIANCE, CULT, EYRIE, MARQUISE, RIVERFOLK, is_vagabond
from ..state import Cards, State
from ..steps import Step, who
from . import alliance, cult, eyrie, marquise, riverfolk
from . import vagabond as vagabond  # it registers its decisions, and sets no stakes
from .hand import option_worth
from .outlook import ON_THE_MAP, WEIGHERS, Outlook, survey
from .warfare import add_denial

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
def weigh_actions(state: State, cards: Cards, look: Outlook, worths: Array[float]) -> None:
    """`look` comes zeroed, and leaves surveyed if the decision concerns the map."""
    ask, legal = kit.current(state.core), state.core.legal
    look.faction = who(ask)
    if SURVEYED[ask.step] and not is_vagabond(look.faction):
        survey(state, look)
        _SET_STAKES(look.faction, state, cards, look)
        add_denial(state, cards, look)
    for index in range(legal.count):
        action = legal.actions[index]
        if CRAFT <= action < MOVE and ask.step != Step.BATTLE_CARDS:
            worths[index] = option_worth(state, cards, look.faction, action)
        else:
            worths[index] = _WEIGH(ask.step, state, cards, look, ask, action)


@rule
def scripted(state: State, cards: Cards, style: int) -> int:
    legal = state.core.legal
    if legal.count == 1:
        return legal.actions[0]
    worths = kit.scratch_floats(MAX_LEGAL)
    weigh_actions(state, cards, kit.scratch(Outlook), worths)
    return kit.best_action(legal, worths)
