"""Version 1's chance of a win. It weighs version 0's terms, and the evil that is still to come."""

from pathlib import Path
from typing import NamedTuple

from tablezoo.engine import kit
from tablezoo.engine.kit import Record, rule, unit

from ..observations.clock import seals_to_go, waves_to_come
from ..rules.state import SIDES, Cards, State
from ..rules.summoning import summon_size
from ..rules.vocabulary import Face, Phase
from . import potential as version_0
from .judgement import tide_rises
from .potential import Terms, cards_defeated_by, count_terms, margin_of, spread_of
from .summary import Summary, summarise


class Tide(Record):
    """The evil to come if the deck is reshuffled, in cards."""

    waves: float
    summons: float
    # What its benefits will defeat, and what those of the cards left in the deck add to that.
    relief: float
    luck_of_deck: float


class Weights(NamedTuple):
    """Fitted to scripted games. Those named after a term give the margin, in cards."""

    table: version_0.Weights
    waves: float
    summons: float
    relief: float
    luck_of_deck: float


WEIGHTS_FILE = Path(__file__).with_name("weights-v1.toml")
WEIGHTS = kit.read_weights(Weights, WEIGHTS_FILE)


@rule
def blanks_per_turn(state: State, cards: Cards) -> float:
    blanks = 0
    for index in range(state.dice_count):
        for side in range(SIDES):
            blanks += cards.sides[state.dice[index].kind][side] == Face.BLANK
    # While the saints choose their dice, count two each with two blanks.
    return blanks / (SIDES * state.core.players) if state.core.turns else 2 / 3


@rule
def count_tide(state: State, cards: Cards, terms: Terms, tide: Tide) -> None:
    if not tide_rises(state, cards) or state.phase == Phase.FINAL_BATTLE:
        return
    turns = terms.draws_left / blanks_per_turn(state, cards)
    tide.waves = waves_to_come(state) + state.reveals
    tide.summons = turns * (summon_size(state, cards) + (seals_to_go(state) - 1) / 2)
    total, defeats, in_deck = 0, 0.0, 0.0
    for evil in range(cards.evil_kinds):
        stack, each = state.stacks[evil], cards_defeated_by(cards.evil[evil].benefit)
        copies = stack.count + stack.to_come + stack.discarded
        total, defeats = total + copies, defeats + copies * each
        in_deck += stack.to_come * each
    mean, arrivals, deck = defeats / max(total, 1), tide.waves + tide.summons, state.evil_deck.size
    tide.relief = arrivals * mean
    tide.luck_of_deck = (in_deck - deck * mean) * min(arrivals / max(deck, 1), 1.0)


@rule
def forecast(state: State, cards: Cards, seat: int, weights: Weights) -> tuple[float, float]:
    """By how many cards the saints should win, and the chance that they do."""
    terms, tide = kit.scratch(Terms), kit.scratch(Tide)
    count_terms(state, cards, seat, terms)
    count_tide(state, cards, terms, tide)
    margin = (
        margin_of(terms, weights.table)
        + weights.waves * tide.waves
        + weights.summons * tide.summons
        + weights.relief * tide.relief
        + weights.luck_of_deck * tide.luck_of_deck
    )
    return margin, kit.logistic(margin / spread_of(terms, weights.table))


@rule
def estimate(state: State, cards: Cards, seat: int, weights: Weights) -> float:
    return forecast(state, cards, seat, weights)[1]


@rule
def potential_v1(state: State, cards: Cards, seat: int) -> float:
    return estimate(state, cards, seat, WEIGHTS)


@rule
def summarise_v1(state: State, cards: Cards, seat: int, out: Summary) -> None:
    summarise(state, cards, seat, out)
    margin, out.chance = forecast(state, cards, seat, WEIGHTS)
    out.margin = unit(margin, 30)
