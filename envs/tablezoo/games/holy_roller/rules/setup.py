"""Setting up: saints, both decks, and the choice of starting dice."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from .state import SEAL, SEALS, Cards, State
from .steps import Step
from .summoning import shuffle_in_discards


@rule
def set_up(state: State, cards: Cards) -> None:
    core = state.core
    if not state.saints_named:
        deal_saints(state, cards)
    for evil in range(cards.evil_kinds):
        state.stacks[evil].discarded = cards.evil[evil].copies[core.players - 1]
    shuffle_in_discards(state, cards)
    for artifact in range(cards.artifact_kinds):
        kit.put_copies(state.artifact_deck, artifact, cards.artifacts[artifact].copies)
    kit.put_copies(state.artifact_deck, SEAL, SEALS)
    kit.shuffle(state.artifact_deck, core.random)
    kit.push(core, Step.BEGIN_TURN)
    for seat in range(core.players - 1, -1, -1):
        kit.push(core, Step.NEW_DIE, seat, amount=cards.saints[core.roles[seat]].dice)


@rule
def deal_saints(state: State, cards: Cards) -> None:
    taken = 0
    for seat in range(state.core.players):
        saint = kit.below(state.core.random, cards.saint_kinds)
        while taken >> saint & 1:
            saint = kit.below(state.core.random, cards.saint_kinds)
        taken |= 1 << saint
        state.core.roles[seat] = saint
