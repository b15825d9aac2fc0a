"""How long the game has to run: blanks draw artifacts, and some artifacts are seals."""

from tablezoo.engine.kit import rule

from ..rules.state import SEALS, State
from ..rules.vocabulary import Phase


@rule
def seals_to_go(state: State) -> int:
    return state.last_seal - state.seals


@rule
def draws_per_seal(state: State) -> float:
    """The mean number of draws up to and including the next seal."""
    return (state.artifact_deck.size + 1) / (SEALS - state.seals + 1)


@rule
def ways(items: int, chosen: int) -> float:
    """The binomial coefficient."""
    result = 1.0
    for index in range(chosen):
        result *= max(items - index, 0) / (index + 1)
    return result


@rule
def chance_of_seals(state: State, draws: int, seals: int) -> float:
    """The chance that so many draws break at least so many seals."""
    deck, sealed = state.artifact_deck.size, SEALS - state.seals
    draws = min(draws, deck)
    if draws < seals or state.phase == Phase.FINAL_BATTLE:
        return 0.0
    total = 0.0
    for broken in range(seals, min(draws, sealed) + 1):
        total += ways(sealed, broken) * ways(deck - sealed, draws - broken)
    return min(total / ways(deck, draws), 1.0)


@rule
def waves_to_come(state: State) -> int:
    """The evil cards that the seals before the last will summon."""
    last, broken = state.last_seal, state.seals
    return state.core.players * max(last * (last - 1) - broken * (broken + 1), 0) // 2
