"""How evil arrives: reveals, seals and their waves."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, rule, tell

from .dice import recount
from .evil import begin_effect, ongoing
from .final_battle import begin_final_battle, nobody_was_asked
from .state import SEAL, Cards, State
from .steps import FLOW, Step
from .vocabulary import Verb


@rule
def summon(state: State, count: int) -> None:
    state.reveals += count
    kit.push(state.core, Step.REVEAL)


@rule
def summon_size(state: State, cards: Cards) -> int:
    return 1 + state.seals + ongoing(state, cards, Verb.REVEAL)


@rule
def shuffle_in_discards(state: State, cards: Cards) -> None:
    for evil in range(cards.evil_kinds):
        stack = state.stacks[evil]
        kit.put_copies(state.evil_deck, evil, stack.discarded)
        stack.to_come += stack.discarded
        stack.discarded = 0
    kit.shuffle(state.evil_deck, state.core.random)


@rule
def run_out_of_evil(state: State) -> None:
    """If it cost nothing, a team could idle until all evil is out, and then meet no more."""
    if state.empty_deck_loses and not nobody_was_asked(state):
        tell("Evil is due and no card is left to turn over: the saints lose")
        kit.end_together(state.core, False)
    else:
        state.reveals = 0


@FLOW.run(Step.REVEAL)
def reveal(state: State, cards: Cards, ask: Pending) -> None:
    """Turn over the cards that are due, pausing for each one that does something."""
    while state.reveals > 0:
        if state.evil_deck.size == 0 and cards.reshuffle:
            tell("The evil discards are shuffled into a new deck")
            shuffle_in_discards(state, cards)
        if state.evil_deck.size == 0:
            run_out_of_evil(state)
            return
        state.reveals -= 1
        evil = kit.take_top(state.evil_deck)
        enter_play(state, cards, evil)
        entry = cards.evil[evil].entry
        foothold = state.advanced and state.stacks[evil].count == state.foothold
        if entry.verb or foothold:
            kit.push_again(state.core, ask)
            if foothold:
                kit.push(state.core, Step.FOOTHOLD, subject=evil)
            if entry.verb:
                tell("On entry, {evil}: {entry}", evil, evil)
                begin_effect(state, entry, state.active, evil)
            return


@rule
def enter_play(state: State, cards: Cards, evil: int) -> None:
    stack, card = state.stacks[evil], cards.evil[evil]
    tell("{evil} is summoned", evil)
    kit.note_play(state.core, kit.NOBODY, cards.artifact_kinds + evil)
    stack.to_come -= 1
    stack.count += 1
    state.evil_left += 1
    state.idle_turns = 0
    if state.evil_deck.size == 0:
        tell("The evil deck is empty")
    state.in_play |= 1 << evil
    # Under a card that is paid for, dice may go on to this one.
    if stack.count == 1 or stack.missing == 0:
        recount(state, cards, evil)
    if stack.count == 1 and state.summoning and card.ongoing.verb == Verb.REVEAL:
        state.reveals += card.ongoing.amount


@FLOW.run(Step.REVEAL_MORE)
def reveal_more(state: State, cards: Cards, ask: Pending) -> None:
    state.reveals += ask.amount
    # An entry effect joins the reveals that it interrupted.
    if kit.current(state.core).step not in (Step.REVEAL, Step.FOOTHOLD):
        kit.push(state.core, Step.REVEAL)


@FLOW.run(Step.FOOTHOLD)
def gain_foothold(state: State, cards: Cards, ask: Pending) -> None:
    tell("{evil} gains a foothold", ask.subject)
    kit.remove_at(state.artifact_deck, kit.find(state.artifact_deck, SEAL))
    kit.shuffle(state.artifact_deck, state.core.random)
    break_seal(state, cards)


@rule
def break_seal(state: State, cards: Cards) -> None:
    """Summon one evil per saint for each broken seal; the last one starts the final battle."""
    state.seals += 1
    tell("Seal {} is broken", state.seals)
    if state.seals == state.last_seal:
        begin_final_battle(state, cards)
    else:
        summon(state, state.core.players * state.seals)
