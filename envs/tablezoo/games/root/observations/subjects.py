"""The places, card and faction that an action concerns."""

from tablezoo.engine.kit import Array, Pending, constant, knows, lowest_bit, rule

from ..rules import actions as act
from ..rules.battle import defenders
from ..rules.board import owner_of, vagabond_of
from ..rules.components import NONE, RIVERFOLK, is_vagabond
from ..rules.dominance import activatable
from ..rules.state import Cards, State
from ..rules.steps import Step, who
from ..rules.woodland import CLEARINGS, DESTINATION, ORIGIN

_STARTS = [
    max(block.start for block in act.ACTIONS.blocks if block.start <= action)
    for action in range(act.ACTIONS.count)
]
# The first action of each action's block.
BLOCK: Array[int] = constant(_STARTS)
_AT_A_PLACE = (
    *(act.PLACE, act.BATTLE, act.RECRUIT, act.OVERWORK, act.REVOLT, act.SPREAD, act.ORGANIZE),
    *(act.GO, act.CONVERT, act.SANCTIFY, act.ESTABLISH),
)


def _named_place(action: int, block: int) -> int:
    if block == act.MOVE:
        return int(DESTINATION[action - block])
    if block == act.BUILD:
        return (action - block) % CLEARINGS
    return action - block if block in _AT_A_PLACE else NONE


_PLACE: Array[int] = constant([_named_place(*pair) for pair in enumerate(_STARTS)])
_PLACE_IS_SUBJECT = (
    *(Step.DEFENDER, Step.CONVERT, Step.SANCTIFY, Step.FIELD_HOSPITALS, Step.LOOT_RUIN),
    *(Step.LAST_REBEL, Step.PAY_WOOD),
)
_NAMES_A_PLACE = constant([step in _PLACE_IS_SUBJECT for step in Step])


@rule
def place_of_decision(state: State, ask: Pending) -> int:
    """Where the decision falls, or NONE."""
    if ask.step in (Step.HOW_MANY, Step.ESCORT):
        return ask.target
    if _NAMES_A_PLACE[ask.step]:
        return ask.subject
    if state.battle.under_way:
        return state.battle.clearing
    return vagabond_of(state, who(ask)).place if is_vagabond(who(ask)) else NONE


@rule
def place_of(action: int, decided_in: int) -> int:
    """Where an action is taken or leads to: the place that it names, or else the decision's."""
    return decided_in if _PLACE[action] == NONE else _PLACE[action]


@rule
def origin_of(state: State, ask: Pending, action: int) -> int:
    if BLOCK[action] == act.MOVE:
        return int(ORIGIN[action - act.MOVE])
    if BLOCK[action] == act.GO:
        return vagabond_of(state, who(ask)).place
    return ask.subject if ask.step in (Step.HOW_MANY, Step.ESCORT) else NONE


@rule
def card_of(state: State, cards: Cards, ask: Pending, action: int) -> int:
    """The card that an action names, or NONE. An order that is face down names none."""
    block = BLOCK[action]
    if block in (act.CARD, act.CRAFT):
        return action - block
    if block == act.USE:
        return lowest_bit(state.boards[who(ask)].play_area & cards.with_effect[action - block])
    if block in (act.ACTIVATE, act.TAKE_AVAILABLE):
        return lowest_bit(activatable(state, cards) & cards.of_suit[action - block])
    if block == act.ORDER and knows(state.mechanical.orders.slots[action - block], ask.seat):
        return state.mechanical.orders.slots[action - block].card
    return NONE


@rule
def faction_of(state: State, ask: Pending, action: int) -> int:
    """The faction that an action names or is aimed at, or NONE."""
    block, battle = BLOCK[action], state.battle
    if block in (act.FACTION, act.AID):
        return action - block
    if block == act.PIECE:
        return owner_of(state, action - block)
    if block == act.BUY:
        return RIVERFOLK
    if block == act.BATTLE:
        enemies = defenders(state, who(ask), action - block)
        return NONE if enemies & enemies - 1 else lowest_bit(enemies)
    if ask.step in (Step.GIVE_AID, Step.TAKE_ITEM):
        return ask.target if ask.step == Step.GIVE_AID else ask.subject
    if battle.under_way:
        attacking = who(ask) == battle.attacker.faction
        return battle.defender.faction if attacking else battle.attacker.faction
    return NONE
