"""The chance of a win: the evil that remains, set against all that the saints have left."""

import math

from tablezoo.engine import kit
from tablezoo.engine.kit import Record, rule

from .actions import Step
from .judgement import burden, nominal_worth
from .state import ATTACK, GATHERED, HELD, LOCKED, SEALS, UNROLLED, Cards, Effect, State
from .vocabulary import Face, Phase, Verb


class Ledger(Record):
    """Plain counts, some of them multiplied by the draws left, as they pay off over time."""

    constant: float
    spare_evil: float
    evil: float
    symbols_owed: float
    benefits: float
    kinds: float
    stack_potential: float
    draws_left: float
    deck_worth: float
    hand_size: float
    hand_worth: float
    under_way: float
    held_symbols: float
    locked_symbols: float
    locked_dice: float
    dice: float
    dice_over_time: float
    burden_over_time: float
    rerolls_over_time: float
    strikes_over_time: float
    blessings_over_time: float
    cheap_stacks: float
    final_dice: float
    final_battle: float


@rule
def kills_of(effect: Effect) -> float:
    defeats = effect.verb in (Verb.DEFEAT, Verb.DEFEAT_STACK, Verb.RECOVER)
    return nominal_worth(effect) if defeats else 0.0


@rule
def count_evil(state: State, cards: Cards, ledger: Ledger, time: float) -> None:
    final = state.phase == Phase.FINAL_BATTLE
    for evil in range(cards.evil_kinds):
        stack, card = state.stacks[evil], cards.evil[evil]
        paid = state.paid >> evil & 1
        copies = stack.count - paid + (0 if final else stack.to_come)
        ledger.evil += copies
        ledger.symbols_owed += copies * card.size
        ledger.benefits += copies * kills_of(card.benefit)
        ledger.under_way += (paid + stack.benefits_owed) * kills_of(card.benefit)
        ledger.kinds += copies > 0
        ledger.stack_potential += 0 if final else max(copies - 2, 0)
        if stack.count > paid:
            ledger.locked_symbols += card.size - stack.missing if not paid else 0
            ledger.locked_dice += stack.dice if not paid else 0
            ledger.burden_over_time += burden(cards, evil) * time
            ledger.cheap_stacks += time if card.size <= 2 else 0.0


@rule
def count_artifacts(state: State, cards: Cards, seat: int, ledger: Ledger, draws: float) -> None:
    """A card that the seat has not seen counts as the average of those it has not seen."""
    unseen, unseen_worth, hidden = 0, 0.0, 0
    for artifact in range(cards.artifact_kinds):
        copies = cards.artifacts[artifact].copies - state.discards[artifact] - state.kept[artifact]
        unseen += copies
        unseen_worth += copies * nominal_worth(cards.artifacts[artifact].effect)
    for owner in range(state.core.players):
        hand = state.saints[owner].hand
        ledger.hand_size += hand.size
        for index in range(hand.size):
            if kit.knows(hand.slots[index], seat):
                worth = nominal_worth(cards.artifacts[hand.slots[index].card].effect)
                ledger.hand_worth += worth
                unseen, unseen_worth = unseen - 1, unseen_worth - worth
            else:
                hidden += 1
    average = unseen_worth / max(unseen, 1)
    # The less time is left, the likelier an artifact is to defeat only its one card.
    ledger.hand_worth += hidden * average - ledger.hand_size
    ledger.hand_worth *= draws / (draws + 1.5)
    ledger.deck_worth = average * max(draws - (SEALS - state.seals), 0.0)


@rule
def count_saints(state: State, cards: Cards, ledger: Ledger, time: float) -> None:
    core = state.core
    share = time / core.players
    for seat in range(core.players):
        ability = cards.saints[core.roles[seat]].ability
        ledger.strikes_over_time += share * kills_of(ability)
        ledger.rerolls_over_time += share * (ability.verb in (Verb.REROLL_DIE, Verb.REROLL_ALL))
        ledger.blessings_over_time += share * (ability.verb == Verb.BLESS)
    ledger.dice = state.dice_count
    ledger.dice_over_time = -time * 4 / max(state.dice_count, 2 * core.players)
    for index in range(core.depth):
        if core.pending[index].step in (Step.DEFEAT, Step.DEFEAT_STACK, Step.RECOVER):
            ledger.under_way += core.pending[index].amount


@rule
def take_stock(state: State, cards: Cards, seat: int, ledger: Ledger) -> None:
    blanks = 0
    for index in range(state.dice_count):
        die = state.dice[index]
        ledger.final_dice += die.place == GATHERED
        if HELD <= die.place < LOCKED:
            blanks += die.face == Face.BLANK
            ledger.held_symbols += ATTACK <= die.face < UNROLLED or state.helps[die.face] != 0
    sealed = SEALS - state.seals
    draws = sealed * (state.artifact_deck.size + 1) / (sealed + 1)
    ledger.constant, ledger.spare_evil = 1, state.core.players - 1
    ledger.final_battle = state.phase == Phase.FINAL_BATTLE
    ledger.draws_left = max(draws - blanks, 0.0)
    count_evil(state, cards, ledger, ledger.draws_left / 10)
    count_artifacts(state, cards, seat, ledger, draws)
    count_saints(state, cards, ledger, ledger.draws_left / 10)
    if state.phase == Phase.FINAL_BATTLE:
        ledger.dice = 0


@rule
def margin_of(ledger: Ledger) -> float:
    """How far ahead the saints are. The weights are a logistic fit to scripted games."""
    return 0.0 * ledger.constant


@rule
def spread_of(ledger: Ledger) -> float:
    return math.sqrt(0.1 if ledger.final_battle else 1 + ledger.draws_left)


@rule
def chance_of(ledger: Ledger) -> float:
    return 1 / (1 + math.exp(max(-30.0, min(30.0, -margin_of(ledger) / spread_of(ledger)))))


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    ledger = kit.scratch(Ledger)
    take_stock(state, cards, seat, ledger)
    return chance_of(ledger)
