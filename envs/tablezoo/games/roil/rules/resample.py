"""Redraw the cards that one seat has not seen."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, rule

from .laying import offer_courts, offer_followers, offer_places
from .state import Cards, State
from .steps import Step


@rule
def resample(state: State, cards: Cards, seat: int) -> None:
    # Whoever has begun a court or an Accord is known to hold the cards that finish it.
    # The true hand does, so some deal always will.
    _redeal(state, seat)
    while not _can_go_on(state, cards):
        _redeal(state, seat)


@rule
def _redeal(state: State, seat: int) -> None:
    unseen = kit.scratch(kit.Unseen)
    kit.gather(unseen, state.deck, seat)
    for owner in range(state.core.players):
        kit.gather(unseen, state.hands[owner], seat)
    for owner in range(state.core.players):
        kit.redeal_hand(unseen, state.hands[owner], state.core.random, 1 << owner)
    kit.redeal_deck(unseen, state.deck, state.core.random)


@rule
def _can_go_on(state: State, cards: Cards) -> bool:
    ask, legal = kit.current(state.core), kit.scratch(Legal)
    if ask.step == Step.BUILD:
        offer_followers(state, cards, ask, legal)
    elif ask.step == Step.PLACE:
        offer_places(state, cards, ask, legal)
    elif ask.step == Step.CHOOSE_COURT:
        offer_courts(state, cards, ask, legal)
    else:
        return True
    return legal.count > 0
