"""The chance of a win: the evil that remains, set against all that the saints have left."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int16, Record, rule

from .actions import Step
from .judgement import burden, nominal_worth
from .state import ATTACK, GATHERED, HELD, LOCKED, SEALS, UNROLLED, Cards, Effect, State
from .vocabulary import Face, Phase, Target, Verb


class Ledger(Record):
    """Plain counts, some of them multiplied by the draws left, as they pay off over time."""

    spare_evil: float
    evil: float
    symbols_owed: float
    single_symbols: float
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
    scarcity_over_time: float
    burden_over_time: float
    rerolls_over_time: float
    strikes_over_time: float
    blessings_over_time: float
    cheap_stacks: float
    final_dice: float
    final_battle: float


class Remaining(Record):
    """Evil in play or still to come, for each target."""

    cards: Annotated[Array[Int16], 4]
    tallest: Annotated[Array[Int16], 4]


@rule
def attainable(effect: Effect, remaining: Remaining) -> float:
    if effect.verb == Verb.DEFEAT:
        return float(max(1, min(effect.amount, remaining.cards[effect.target])))
    if effect.verb == Verb.DEFEAT_STACK:
        return float(max(1, min(effect.amount, remaining.tallest[effect.target])))
    return nominal_worth(effect)


@rule
def kills_of(effect: Effect) -> float:
    defeats = effect.verb in (Verb.DEFEAT, Verb.DEFEAT_STACK, Verb.RECOVER)
    return nominal_worth(effect) if defeats else 0.0


@rule
def expected_draws(state: State) -> float:
    """The draws up to and including the seventh seal."""
    sealed = SEALS - state.seals
    return sealed * (state.artifact_deck.size + 1) / (sealed + 1)


@rule
def count_evil(state: State, cards: Cards, ledger: Ledger, remaining: Remaining) -> None:
    final, time = state.phase == Phase.FINAL_BATTLE, ledger.draws_left / 10
    for evil in range(cards.evil_kinds):
        stack, card = state.stacks[evil], cards.evil[evil]
        paid = state.paid >> evil & 1
        copies = stack.count - paid + (0 if final else stack.to_come)
        for target in (card.type, Target.ANY):
            remaining.cards[target] += copies
            remaining.tallest[target] = max(remaining.tallest[target], copies)
        ledger.evil += copies
        ledger.single_symbols += copies if card.size == 1 else 0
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
def count_artifacts(
    state: State, cards: Cards, seat: int, ledger: Ledger, remaining: Remaining
) -> None:
    """A card that the seat has not seen counts as the average of those it has not seen."""
    unseen, unseen_worth, hidden, draws = 0, 0.0, 0, expected_draws(state)
    for artifact in range(cards.artifact_kinds):
        copies = cards.artifacts[artifact].copies - state.discards[artifact] - state.kept[artifact]
        unseen += copies
        unseen_worth += copies * attainable(cards.artifacts[artifact].effect, remaining)
    for owner in range(state.core.players):
        hand = state.saints[owner].hand
        ledger.hand_size += hand.size
        for index in range(hand.size):
            if kit.knows(hand.slots[index], seat):
                worth = attainable(cards.artifacts[hand.slots[index].card].effect, remaining)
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
    ledger.scarcity_over_time = time * 4 / max(state.dice_count, 2 * core.players)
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
    ledger.spare_evil = state.core.players - 1
    ledger.final_battle = state.phase == Phase.FINAL_BATTLE
    ledger.draws_left = max(expected_draws(state) - blanks, 0.0)
    remaining = kit.scratch(Remaining)
    count_evil(state, cards, ledger, remaining)
    count_artifacts(state, cards, seat, ledger, remaining)
    count_saints(state, cards, ledger, ledger.draws_left / 10)
    if state.phase == Phase.FINAL_BATTLE:
        ledger.dice = 0


@rule
def margin_of(ledger: Ledger) -> float:
    """By how many cards the saints should win. The weights are fitted to scripted games."""
    return (
        1.7
        + 0.83 * ledger.spare_evil
        - 0.59 * ledger.evil
        - 0.14 * ledger.symbols_owed
        + 0.27 * ledger.single_symbols
        - 2.00 * ledger.scarcity_over_time
        + 0.79 * ledger.benefits
        + 0.06 * ledger.kinds
        + 0.09 * ledger.stack_potential
        + 0.71 * ledger.draws_left
        + 0.79 * ledger.deck_worth
        + 0.78 * ledger.hand_size
        + 0.64 * ledger.hand_worth
        + 0.81 * ledger.under_way
        + 0.25 * ledger.held_symbols
        + 0.88 * ledger.locked_symbols
        - 0.77 * ledger.locked_dice
        + 0.23 * ledger.dice
        - 0.29 * ledger.burden_over_time
        + 0.91 * ledger.rerolls_over_time
        + 0.26 * ledger.blessings_over_time
        + 0.13 * ledger.cheap_stacks
        + 0.61 * ledger.final_dice
        - 1.8 * ledger.final_battle
    )


@rule
def spread_of(ledger: Ledger) -> float:
    return 0.4 if ledger.final_battle else 1.3 + 0.29 * ledger.draws_left


@rule
def chance_of(ledger: Ledger) -> float:
    return kit.logistic(margin_of(ledger) / spread_of(ledger))


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    ledger = kit.scratch(Ledger)
    take_stock(state, cards, seat, ledger)
    return chance_of(ledger)
