"""Artifacts changing hands: drawn, discarded and recovered."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, rule, tell

from .actions import CHOOSE_ARTIFACT
from .evil import repeat
from .state import SEAL, Cards, State
from .steps import FLOW, Step
from .summoning import break_seal
from .vocabulary import Phase


@FLOW.run(Step.DRAW)
def draw(state: State, cards: Cards, ask: Pending) -> None:
    if state.phase == Phase.FINAL_BATTLE:
        return
    repeat(state, ask)
    card = kit.take_top(state.artifact_deck)
    if card == SEAL:
        tell("{seat} draws a seal", ask.seat)
        break_seal(state, cards)
        return
    known = kit.EVERYONE if state.open_hands else 1 << ask.seat
    kit.add_to_hand(state.saints[ask.seat].hand, card, known)
    kit.tell_only(known, "{seat} draws {artifact}", ask.seat, card)
    if not state.open_hands and state.core.players > 1:
        kit.tell_only(~known, "{seat} draws an artifact", ask.seat)


@rule
def hide_hand(state: State, seat: int, legal: Legal) -> None:
    """With closed hands, skipping a saint would reveal that none of their artifacts is playable."""
    if not state.open_hands and state.core.players > 1 and state.saints[seat].hand.size > 0:
        kit.ask_anyway(legal)


@FLOW.offer(Step.DISCARD, "discard an artifact to {evil}")
def offer_discards(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    hand = state.saints[ask.seat].hand
    if hand.size > 1:
        hide_hand(state, ask.seat, legal)
    kit.allow_cards(legal, CHOOSE_ARTIFACT, hand)


@FLOW.take(Step.DISCARD)
def discard(state: State, cards: Cards, ask: Pending, action: int) -> None:
    card = action - CHOOSE_ARTIFACT
    tell("{seat} discards {artifact}", ask.seat, card)
    kit.remove_from_hand(state.saints[ask.seat].hand, card)
    state.discards[card] += 1
    repeat(state, ask)


@FLOW.offer(Step.RECOVER, "take an artifact from the discards")
def offer_recoveries(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for card in range(cards.artifact_kinds):
        if state.discards[card] > 0:
            kit.allow(legal, CHOOSE_ARTIFACT + card)
            # In the final battle all artifacts are alike.
            if state.phase == Phase.FINAL_BATTLE:
                return


@FLOW.take(Step.RECOVER)
def recover(state: State, cards: Cards, ask: Pending, action: int) -> None:
    card = action - CHOOSE_ARTIFACT
    tell("{seat} recovers {artifact}", ask.seat, card)
    state.discards[card] -= 1
    kit.add_to_hand(state.saints[ask.seat].hand, card, kit.EVERYONE)
    repeat(state, ask)
