"""A position in a few numbers, for a network's critic and as the context of each action."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule, unit

from ..rules.dice import ATTACKS, BLANKS, SYMBOLS, count_dice
from ..rules.evil import dice_limit
from ..rules.state import EXHAUSTED, HELD, SEALS, SEATS, UNROLLED, Cards, State
from ..rules.steps import DECISIONS
from ..rules.vocabulary import Verb
from .judgement import cards_among
from .potential import WEIGHTS, Terms, chance_of, count_terms, margin_of


class Summary(Record):
    chance: float
    margin: float
    decision: Annotated[Array[float], DECISIONS]
    amount: float
    players: Annotated[Array[float], SEATS]
    on_turn: float
    seals: float
    last_seal_next: float
    seal_chance: float
    evil_deck: float
    evil_deck_empty: float
    evil_in_play: float
    stacks: float
    # For physical, mental and metaphysical evil.
    cards_of_type: Annotated[Array[float], 3]
    tallest_of_type: Annotated[Array[float], 3]
    own_symbols: float
    own_blanks: float
    own_attacks: float
    own_unrolled: float
    own_limit: float
    own_hand: float
    ability_ready: float
    ability_strikes: float
    ability_rerolls: float
    ability_blesses: float
    ability_moves: float
    exhausted: float
    # The terms of the potential.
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


@rule
def summarise(state: State, cards: Cards, seat: int, out: Summary) -> None:
    core, terms = state.core, kit.scratch(Terms)
    count_terms(state, cards, seat, terms)
    summarise_terms(terms, out)
    summarise_saint(state, cards, seat, out)
    if not core.done:
        out.decision[kit.current(core).step] = 1
        out.amount = unit(kit.current(core).amount, 5)
    out.players[core.players - 1] = 1
    out.seals = state.seals / state.last_seal
    out.last_seal_next = state.seals == state.last_seal - 1
    out.seal_chance = (SEALS - state.seals) / max(state.artifact_deck.size, 1)
    out.evil_deck = unit(state.evil_deck.size, 80)
    out.evil_deck_empty = state.evil_deck.size == 0
    out.evil_in_play = unit(state.evil_left, 40)
    out.stacks = unit(kit.bit_count(state.in_play), 24)
    out.exhausted = unit(count_dice(state, EXHAUSTED), 8)
    for target in range(3):
        total, tallest = cards_among(state, state.in_play & cards.of_type[target])
        out.cards_of_type[target] = unit(total, 16)
        out.tallest_of_type[target] = unit(tallest, 5)


@rule
def summarise_saint(state: State, cards: Cards, seat: int, out: Summary) -> None:
    verb = cards.saints[state.core.roles[seat]].ability.verb
    out.on_turn = seat == state.active
    out.own_symbols = unit(count_dice(state, HELD + seat, SYMBOLS), 4)
    out.own_blanks = unit(count_dice(state, HELD + seat, BLANKS), 3)
    out.own_attacks = unit(count_dice(state, HELD + seat, ATTACKS), 3)
    out.own_unrolled = unit(count_dice(state, HELD + seat, 1 << UNROLLED), 4)
    out.own_limit = unit(dice_limit(state, cards, seat), 5)
    out.own_hand = unit(state.saints[seat].hand.size, 6)
    out.ability_ready = verb != 0 and not state.saints[seat].ability_used
    out.ability_strikes = verb in (Verb.DEFEAT, Verb.DEFEAT_STACK)
    out.ability_rerolls = verb in (Verb.REROLL_DIE, Verb.REROLL_ALL)
    out.ability_blesses = verb == Verb.BLESS
    out.ability_moves = verb == Verb.MOVE_DIE


@rule
def summarise_terms(terms: Terms, out: Summary) -> None:
    out.chance = chance_of(terms, WEIGHTS)
    out.margin = unit(margin_of(terms, WEIGHTS), 30)
    out.evil = unit(terms.evil, 100)
    out.symbols_owed = unit(terms.symbols_owed, 240)
    out.single_symbols = unit(terms.single_symbols, 30)
    out.scarcity_over_time = unit(terms.scarcity_over_time, 6)
    out.benefits = unit(terms.benefits, 40)
    out.kinds = unit(terms.kinds, 28)
    out.stack_potential = unit(terms.stack_potential, 50)
    out.draws_left = unit(terms.draws_left, 32)
    out.deck_worth = unit(terms.deck_worth, 80)
    out.hand_size = unit(terms.hand_size, 16)
    out.hand_worth = unit(terms.hand_worth, 32)
    out.under_way = unit(terms.under_way, 10)
    out.held_symbols = unit(terms.held_symbols, 10)
    out.locked_symbols = unit(terms.locked_symbols, 8)
    out.locked_dice = unit(terms.locked_dice, 8)
    out.dice = unit(terms.dice, 16)
    out.burden_over_time = unit(terms.burden_over_time, 6)
    out.rerolls_over_time = unit(terms.rerolls_over_time, 3)
    out.strikes_over_time = unit(terms.strikes_over_time, 6)
    out.blessings_over_time = unit(terms.blessings_over_time, 3)
    out.cheap_stacks = unit(terms.cheap_stacks, 30)
    out.final_dice = unit(terms.final_dice, 16)
    out.final_battle = terms.final_battle
