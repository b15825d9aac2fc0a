"""Redraw what a seat does not know: the order of both decks, and closed hands."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from .state import SEAL, Cards, State


@rule
def resample(state: State, cards: Cards, seat: int) -> None:
    random = state.core.random
    evil = kit.scratch(kit.Unseen)
    kit.gather(evil, state.evil_deck, seat)
    kit.redeal_deck(evil, state.evil_deck, random)

    unseen, deck = kit.scratch(kit.Unseen), state.artifact_deck
    kit.gather(unseen, deck, seat)
    for owner in range(state.core.players):
        kit.gather(unseen, state.saints[owner].hand, seat)
    # A seal is never in a hand, so the seals go straight back to the deck.
    for index in range(unseen.copies[SEAL]):
        deck.slots[index].card = SEAL
    unseen.size -= unseen.copies[SEAL]
    unseen.copies[SEAL] = 0
    for owner in range(state.core.players):
        kit.redeal_hand(unseen, state.saints[owner].hand, random, 1 << owner)
    kit.redeal_deck(unseen, deck, random)
    kit.shuffle(deck, random)
