"""The chance of a win: the evil that remains, set against all that the saints have left."""

from pathlib import Path
from typing import Annotated, NamedTuple

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int16, Record, rule

from ..observations.clock import seals_to_go
from ..rules.state import ATTACK, GATHERED, HELD, LOCKED, SEALS, UNROLLED, Cards, Effect, State
from ..rules.steps import Step
from ..rules.vocabulary import Face, Phase, Target, Verb
from .judgement import lasting_harm, nominal_worth, tide_rises


class Terms(Record):
    """What the estimate weighs. A term `_over_time` is a count times a tenth of the draws left."""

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


class Weights(NamedTuple):
    """Fitted to scripted games. Those named after a term give the margin, in cards."""

    constant: float
    spare_evil: float
    evil: float
    symbols_owed: float
    single_symbols: float
    scarcity_over_time: float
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
    burden_over_time: float
    rerolls_over_time: float
    blessings_over_time: float
    cheap_stacks: float
    final_dice: float
    final_battle: float
    spread: float  # the margin that is worth one unit of log odds
    spread_per_draw: float
    final_spread: float  # in the final battle


WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WEIGHTS = kit.read_weights(Weights, WEIGHTS_FILE)


class Remaining(Record):
    """Evil in play or still to come, for each target."""

    cards: Annotated[Array[Int16], 4]
    tallest: Annotated[Array[Int16], 4]


@rule
def attainable_worth(effect: Effect, remaining: Remaining) -> float:
    if effect.verb == Verb.DEFEAT:
        return float(max(1, min(effect.amount, remaining.cards[effect.target])))
    if effect.verb == Verb.DEFEAT_STACK:
        return float(max(1, min(effect.amount, remaining.tallest[effect.target])))
    return nominal_worth(effect)


@rule
def cards_defeated_by(effect: Effect) -> float:
    defeats = effect.verb in (Verb.DEFEAT, Verb.DEFEAT_STACK, Verb.RECOVER)
    return nominal_worth(effect) if defeats else 0.0


@rule
def expected_draws(state: State) -> float:
    """The draws up to and including the last seal."""
    return seals_to_go(state) * (state.artifact_deck.size + 1) / (SEALS - state.seals + 1)


@rule
def count_evil(state: State, cards: Cards, terms: Terms, remaining: Remaining) -> None:
    final, time = state.phase == Phase.FINAL_BATTLE, terms.draws_left / 10
    for evil in range(cards.evil_kinds):
        stack, card = state.stacks[evil], cards.evil[evil]
        paid = stack.paid_cards
        copies = stack.count - paid + (0 if final else stack.to_come)
        for target in (card.type, Target.ANY):
            remaining.cards[target] += copies
            remaining.tallest[target] = max(remaining.tallest[target], copies)
        if tide_rises(state, cards):
            # The deck is then no measure of the evil to come. potential_v1.py counts that.
            copies = stack.count - paid
        terms.evil += copies
        terms.single_symbols += copies if card.size == 1 else 0
        terms.symbols_owed += copies * card.size
        terms.benefits += copies * cards_defeated_by(card.benefit)
        terms.under_way += (paid + stack.benefits_owed) * cards_defeated_by(card.benefit)
        terms.kinds += copies > 0
        terms.stack_potential += 0 if final else max(copies - 2, 0)
        if stack.count > paid:
            terms.locked_symbols += card.size - stack.missing if not paid else 0
            terms.locked_dice += stack.dice if not paid else 0
            terms.burden_over_time += lasting_harm(cards, evil) * time
            terms.cheap_stacks += time if card.size <= 2 else 0.0


@rule
def count_artifacts(
    state: State, cards: Cards, seat: int, terms: Terms, remaining: Remaining
) -> None:
    """A card that the seat has not seen counts as the average of those it has not seen."""
    unseen, unseen_worth, hidden, draws = 0, 0.0, 0, expected_draws(state)
    for artifact in range(cards.artifact_kinds):
        copies = cards.artifacts[artifact].copies - state.discards[artifact] - state.kept[artifact]
        unseen += copies
        unseen_worth += copies * attainable_worth(cards.artifacts[artifact].effect, remaining)
    for owner in range(state.core.players):
        hand = state.saints[owner].hand
        terms.hand_size += hand.size
        for index in range(hand.size):
            if kit.knows(hand.slots[index], seat):
                worth = attainable_worth(cards.artifacts[hand.slots[index].card].effect, remaining)
                terms.hand_worth += worth
                unseen, unseen_worth = unseen - 1, unseen_worth - worth
            else:
                hidden += 1
    average = unseen_worth / max(unseen, 1)
    # The less time is left, the likelier an artifact is to defeat only its one card.
    terms.hand_worth += hidden * average - terms.hand_size
    terms.hand_worth *= draws / (draws + 1.5)
    terms.deck_worth = average * max(draws - seals_to_go(state), 0.0)


@rule
def count_saints(state: State, cards: Cards, terms: Terms, time: float) -> None:
    core = state.core
    share = time / core.players
    for seat in range(core.players):
        ability = cards.saints[core.roles[seat]].ability
        terms.strikes_over_time += share * cards_defeated_by(ability)
        terms.rerolls_over_time += share * (ability.verb in (Verb.REROLL_DIE, Verb.REROLL_ALL))
        terms.blessings_over_time += share * (ability.verb == Verb.BLESS)
    terms.dice = state.dice_count
    terms.scarcity_over_time = time * 4 / max(state.dice_count, 2 * core.players)
    for index in range(core.depth):
        if core.pending[index].step in (Step.DEFEAT, Step.DEFEAT_STACK, Step.RECOVER):
            terms.under_way += core.pending[index].amount


@rule
def count_terms(state: State, cards: Cards, seat: int, terms: Terms) -> None:
    blanks = 0
    for index in range(state.dice_count):
        die = state.dice[index]
        terms.final_dice += die.place == GATHERED
        if HELD <= die.place < LOCKED:
            blanks += die.face == Face.BLANK
            terms.held_symbols += ATTACK <= die.face < UNROLLED or state.helps[die.face] != 0
    terms.spare_evil = state.core.players - 1
    terms.final_battle = state.phase == Phase.FINAL_BATTLE
    terms.draws_left = max(expected_draws(state) - blanks, 0.0)
    remaining = kit.scratch(Remaining)
    count_evil(state, cards, terms, remaining)
    count_artifacts(state, cards, seat, terms, remaining)
    count_saints(state, cards, terms, terms.draws_left / 10)
    if state.phase == Phase.FINAL_BATTLE:
        terms.dice = 0


@rule
def margin_of(terms: Terms, weights: Weights) -> float:
    """By how many cards the saints should win."""
    return (
        weights.constant
        + weights.spare_evil * terms.spare_evil
        + weights.evil * terms.evil
        + weights.symbols_owed * terms.symbols_owed
        + weights.single_symbols * terms.single_symbols
        + weights.scarcity_over_time * terms.scarcity_over_time
        + weights.benefits * terms.benefits
        + weights.kinds * terms.kinds
        + weights.stack_potential * terms.stack_potential
        + weights.draws_left * terms.draws_left
        + weights.deck_worth * terms.deck_worth
        + weights.hand_size * terms.hand_size
        + weights.hand_worth * terms.hand_worth
        + weights.under_way * terms.under_way
        + weights.held_symbols * terms.held_symbols
        + weights.locked_symbols * terms.locked_symbols
        + weights.locked_dice * terms.locked_dice
        + weights.dice * terms.dice
        + weights.burden_over_time * terms.burden_over_time
        + weights.rerolls_over_time * terms.rerolls_over_time
        + weights.blessings_over_time * terms.blessings_over_time
        + weights.cheap_stacks * terms.cheap_stacks
        + weights.final_dice * terms.final_dice
        + weights.final_battle * terms.final_battle
    )


@rule
def spread_of(terms: Terms, weights: Weights) -> float:
    if terms.final_battle:
        return weights.final_spread
    return weights.spread + weights.spread_per_draw * terms.draws_left


@rule
def chance_of(terms: Terms, weights: Weights) -> float:
    return kit.logistic(margin_of(terms, weights) / spread_of(terms, weights))


@rule
def estimate(state: State, cards: Cards, seat: int, weights: Weights) -> float:
    terms = kit.scratch(Terms)
    count_terms(state, cards, seat, terms)
    return chance_of(terms, weights)


@rule
def potential(state: State, cards: Cards, seat: int) -> float:
    return estimate(state, cards, seat, WEIGHTS)
