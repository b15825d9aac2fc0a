"""A short description of the position, for the trained network."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, bit_count, constant, lowest_bit, rule, unit

from ..rules.components import BIRD, COLUMNS, FACTIONS, NONE, SUITS, Effect
from ..rules.state import Cards, State
from ..rules.steps import Step
from ..rules.woodland import CLEARINGS
from .potential import MEASURES, WEIGHTS, chance_to_win, game_progress, measure, strength

_DECISIONS = {
    "a menu": (
        *(Step.MARQUISE_DAYLIGHT, Step.RESOLVE_DECREE, Step.VAGABOND_DAYLIGHT, Step.RITUALS),
        *(Step.OPERATIONS, Step.RIVERFOLK_DAYLIGHT),
    ),
    "a Birdsong menu": (Step.ADD_TO_DECREE, Step.ALLIANCE_BIRDSONG, Step.CONSPIRACIES, Step.SLIP),
    "an extra move": (Step.OPTIONAL_MOVE,),
    "how many": (Step.HOW_MANY,),
    "an ambush": (Step.AMBUSH, Step.FOIL_AMBUSH),
    "Field Hospitals": (Step.FIELD_HOSPITALS,),
    "a card to lose": (Step.SPEND, Step.DISCARD, Step.DECREE_CARD, Step.GIVE_AID),
    "other": (),
}
_DECISION_AT = {step: kind for kind, steps in enumerate(_DECISIONS.values()) for step in steps}
_DECISION = constant([_DECISION_AT.get(step, len(_DECISIONS) - 1) for step in Step])


class Summary(Record):
    expected_return: Annotated[float, "the potential"]
    progress: Annotated[float, "the best score, out of 30"]
    lead: Annotated[float, "over the most promising rival, in points out of 15"]
    players: Annotated[float, "factions out of 6"]
    own_turn: Annotated[float, "1 during this seat's turn"]
    actions: Annotated[float, "the Marquise's left, or the Alliance's taken, out of 4"]
    decision: Annotated[Array[float], len(_DECISIONS), f"one-hot: {', '.join(_DECISIONS)}"]
    faction: Annotated[Array[float], FACTIONS - 1, "this seat's, one-hot"]
    measures: Annotated[
        Array[float], MEASURES, "this seat's position, as the potential measures it"
    ]
    rival: Annotated[Array[float], FACTIONS, "the most promising rival, one-hot"]
    rival_measures: Annotated[Array[float], MEASURES, "its position"]
    supply: Annotated[float, "own warriors, out of 20"]
    ruled: Annotated[Array[float], 2, "clearings ruled by this seat and by the rival, out of 12"]
    hand: Annotated[Array[float], SUITS, "by suit, out of 3"]
    ambushes: Annotated[float, "in hand, out of 2"]
    item_points: Annotated[float, "printed on cards in hand whose items remain, out of 6"]
    pieces: Annotated[Array[float], 4, "sawmills, workshops, recruiters and roosts, out of 7"]
    leader: Annotated[Array[float], 4, "the Eyrie's, one-hot"]
    decree_birds: Annotated[Array[float], COLUMNS, "by column, out of 3"]
    decree_others: Annotated[Array[float], COLUMNS, "suited cards by column, out of 4"]
    unresolved: Annotated[Array[float], COLUMNS, "by column, out of 4"]


@rule
def summarise(state: State, cards: Cards, seat: int, out: Summary) -> None:
    own, strengths = state.setting.faction_at[seat], kit.scratch_floats(FACTIONS)
    board, measures, rival = state.boards[own], kit.scratch_floats(MEASURES), own
    factions = state.setting.factions
    while factions:
        faction = lowest_bit(factions)
        factions &= factions - 1
        measure(state, cards, faction, measures)
        strengths[faction] = strength(faction, measures, WEIGHTS)
        if faction == own:
            kit.copy(out.measures, measures)
        elif rival == own or state.core.cooperative or strengths[faction] > strengths[rival]:
            # In cooperative play that leaves the last, the Mechanical Marquise.
            rival = faction
            kit.copy(out.rival_measures, measures)
    out.expected_return = kit.expected_return(state.core, chance_to_win(state, own, strengths))
    out.progress = game_progress(state)
    out.lead = unit(board.points - state.boards[rival].points, 15)
    out.players = bit_count(state.setting.factions) / 6
    out.own_turn = state.turn.faction == own
    out.actions = unit(state.turn.actions, 4)
    out.decision[_DECISION[kit.current(state.core).step]] = 1
    out.faction[own] = 1
    out.rival[rival] = 1
    out.supply = unit(board.supply, 20)
    out.ruled[0] = bit_count(board.ruled) / CLEARINGS
    out.ruled[1] = bit_count(state.boards[rival].ruled) / CLEARINGS
    for index in range(board.hand.size):
        kind = cards.kinds[board.hand.slots[index].card]
        out.hand[kind.suit] = min(1.0, out.hand[kind.suit] + 1 / 3)
        if kind.effect == Effect.AMBUSH:
            out.ambushes = min(1.0, out.ambushes + 0.5)
        elif kind.effect == Effect.ITEM and state.shared.item_supply[kind.item] > 0:
            out.item_points = min(1.0, out.item_points + kind.points / 6)
    eyrie = state.eyrie
    if eyrie.leader != NONE:
        out.leader[eyrie.leader] = 1
    for index in range(COLUMNS):
        out.pieces[index] = state.map.count[index] / 7
        out.decree_birds[index] = unit(eyrie.decree[index][BIRD], 3)
        out.decree_others[index] = unit(sum(eyrie.decree[index]) - eyrie.decree[index][BIRD], 4)
        out.unresolved[index] = unit(sum(eyrie.unresolved[index]), 4)
