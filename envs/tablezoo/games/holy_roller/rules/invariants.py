"""What is true of every position."""

from tablezoo.engine import kit
from tablezoo.engine.kit import rule

from .dice import count_dice, recount
from .state import EXHAUSTED, FACES, HELD, LOCKED, SEAL, SEALS, UNROLLED, Cards, State


@rule
def check(state: State, cards: Cards) -> None:
    check_evil(state, cards)
    check_artifacts(state, cards)
    limits = 0
    for seat in range(state.core.players):
        limits += state.saints[seat].limit
    assert state.dice_count == limits, "a die was lost or made"
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place >= LOCKED:
            assert state.stacks[die.place - LOCKED].count > 0, "a die lies on no evil"
        else:
            assert die.place < HELD + state.core.players, "nobody holds a die"
            assert die.place != EXHAUSTED or die.face == UNROLLED, "an exhausted die kept its face"


@rule
def check_evil(state: State, cards: Cards) -> None:
    recounted, total = kit.scratch(State), 0
    kit.copy(recounted, state)
    for evil in range(cards.evil_kinds):
        stack, copies = state.stacks[evil], cards.evil[evil].copies[state.core.players - 1]
        assert stack.to_come == kit.copies_in(state.evil_deck, evil), "the evil deck is miscounted"
        assert stack.count + stack.to_come + stack.discarded == copies, "evil was lost or made"
        assert (stack.count > 0) == (state.in_play >> evil & 1), "a stack is mislisted"
        assert (stack.benefits_owed > 0) == (state.owed >> evil & 1), "a benefit is mislisted"
        assert stack.dice == count_dice(state, LOCKED + evil), "locked dice are miscounted"
        recount(recounted, cards, evil)
        assert stack.missing == recounted.stacks[evil].missing, "a stack's cost is out of date"
        assert stack.paid_cards == recounted.stacks[evil].paid_cards, "paid cards are miscounted"
        total += stack.count
    assert total == state.evil_left and state.paid == recounted.paid, "evil is miscounted"
    for face in range(FACES):
        assert state.helps[face] == recounted.helps[face], "a face's uses are out of date"


@rule
def check_artifacts(state: State, cards: Cards) -> None:
    seals = state.seals + kit.copies_in(state.artifact_deck, SEAL)
    assert seals == SEALS, "a seal was lost or made"
    for artifact in range(cards.artifact_kinds):
        copies = state.discards[artifact] + state.kept[artifact]
        copies += kit.copies_in(state.artifact_deck, artifact)
        for saint in state.saints:
            copies += kit.copies_in(saint.hand, artifact)
        assert copies == cards.artifacts[artifact].copies, "an artifact was lost or made"
