"""The three phases of a turn, and where each faction's rules fit into them (R3.1)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, Switch, rule, tell

from .board import playing, update_rulers
from .components import (
    ALLIANCE,
    CULT,
    EYRIE,
    MARQUISE,
    MECHANICAL,
    RIVERFOLK,
    SECOND_VAGABOND,
    VAGABOND,
    Effect,
    Phase,
    is_vagabond,
)
from .deck import draw, in_play
from .dominance import activated_suit, dominates
from .factions import alliance, cult, eyrie, marquise, mechanical, riverfolk, vagabond
from .scoring import win
from .state import Cards, State
from .steps import FLOW, Step, push, who
from .woodland import EVERYWHERE

_MODULES = {
    MARQUISE: marquise,
    EYRIE: eyrie,
    ALLIANCE: alliance,
    VAGABOND: vagabond,
    SECOND_VAGABOND: vagabond,
    CULT: cult,
    RIVERFOLK: riverfolk,
    MECHANICAL: mechanical,
}
# Every faction's module has these four rules, which take (state, cards, faction).
SET_UP, BIRDSONG, DAYLIGHT, EVENING = (
    Switch({faction: getattr(module, name) for faction, module in _MODULES.items()})
    for name in ("set_up", "birdsong", "daylight", "evening")
)


@FLOW.run(Step.SET_UP_FACTION)
def set_up_faction(state: State, cards: Cards, ask: Pending) -> None:
    state.turn.faction = who(ask)
    SET_UP(who(ask), state, cards, who(ask))


@rule
def _wins_by_dominance(state: State, cards: Cards, faction: int) -> bool:
    """R6.4."""
    if state.boards[faction].scoring or is_vagabond(faction):
        return False
    return dominates(state, faction, activated_suit(state, cards, faction))


@FLOW.run(Step.START_TURN)
def start_turn(state: State, cards: Cards, ask: Pending) -> None:
    faction = who(ask)
    kit.clear(state.turn)
    state.turn.faction = faction
    state.turn.phase = Phase.BIRDSONG
    state.turns += 1
    kit.count_turn(state.core)
    tell("{faction} starts a turn", faction)
    if _wins_by_dominance(state, cards, faction):
        win(state, faction)
    push(state, Step.BIRDSONG, faction)
    push(state, Step.BIRDSONG_CARDS, faction)
    if playing(state, RIVERFOLK) and faction < RIVERFOLK:
        push(state, Step.BUY_SERVICE, faction)
    if in_play(state, cards, faction, Effect.BETTER_BURROW_BANK) and not state.decided:
        tell("{faction} uses {effect}", faction, Effect.BETTER_BURROW_BANK)
        draw(state, cards, faction, 1)
        push(state, Step.BURROW_BANK, faction)


@FLOW.run(Step.BIRDSONG)
def birdsong(state: State, cards: Cards, ask: Pending) -> None:
    push(state, Step.DAYLIGHT, who(ask))
    BIRDSONG(who(ask), state, cards, who(ask))


@FLOW.run(Step.DAYLIGHT)
def start_daylight(state: State, cards: Cards, ask: Pending) -> None:
    faction = who(ask)
    state.turn.phase = Phase.DAYLIGHT
    state.turn.acted = False
    if state.turn.mercenaries:
        update_rulers(state)
    push(state, Step.EVENING, faction)
    push(state, Step.FACTION_DAYLIGHT, faction)
    if in_play(state, cards, faction, Effect.COMMAND_WARREN):
        push(state, Step.OPTIONAL_BATTLE, faction, EVERYWHERE)


@FLOW.run(Step.FACTION_DAYLIGHT)
def daylight(state: State, cards: Cards, ask: Pending) -> None:
    DAYLIGHT(who(ask), state, cards, who(ask))


@FLOW.run(Step.EVENING)
def start_evening(state: State, cards: Cards, ask: Pending) -> None:
    faction = who(ask)
    state.turn.phase = Phase.EVENING
    push(state, Step.END_TURN, faction)
    push(state, Step.FACTION_EVENING, faction)
    if in_play(state, cards, faction, Effect.COBBLER):
        push(state, Step.COBBLER_WALK if is_vagabond(faction) else Step.OPTIONAL_MOVE, faction)


@FLOW.run(Step.FACTION_EVENING)
def evening(state: State, cards: Cards, ask: Pending) -> None:
    EVENING(who(ask), state, cards, who(ask))


@FLOW.run(Step.END_TURN)
def end_turn(state: State, cards: Cards, ask: Pending) -> None:
    if state.turn.mercenaries:
        state.turn.mercenaries = False
        update_rulers(state)
    push(state, Step.START_TURN, state.boards[who(ask)].next)
