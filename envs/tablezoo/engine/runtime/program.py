"""A game as kernels see it: one byte array with a way to its entries, a blank state and its cards.

Kernels call a game through addresses, so each is compiled once and serves every game.
"""

# The entries are annotated with local names, which postponed annotations could not find.
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, cast

import numpy as np

from ..compiler.links import Links
from ..compiler.machine_code import Bytes
from ..compiler.primitives import clear, copy, scratch
from ..compiler.records import Array, Int8, Int64, Record, constant, size_of
from ..compiler.rules import Rule, Switch, rule
from ..declare.defaults import default_rules
from ..declare.layout import Layout
from ..declare.observations import Encoding, packed_facts
from ..declare.spec import GameSpec
from ..rules.core import (
    MAX_LEGAL,
    MAX_STATE_BYTES,
    Pending,
    close,
    current,
    drop_pending,
    withdraw_offer,
)

# Values for PLAY besides an action.
SET_UP, CARRY_ON, OFFER_AGAIN = -1, -2, -3

# A game that runs this long with no real decision would never stop by itself.
_MAX_AUTOMATIC_STEPS = 1_000_000


class Entry(IntEnum):
    """Each takes a state, the cards, a buffer for results, and one number."""

    PLAY = 0  # an action
    OBSERVE = 1  # a seat; writes the observation that the game was loaded with
    RESAMPLE = 2  # a seat
    DESCRIBE = 3
    SUMMARISE = 4  # a seat
    SCRIPTED = 5  # a style; returns the action
    POTENTIAL = 6  # a seat; writes one float
    SCORE = 7  # a seat; returns its score
    PROGRESS = 8  # a seat; writes one float
    CHECK = 9
    FACTS = 10  # a seat; writes its position, and then the legal actions' rows


class Reward(IntEnum):
    OUTCOME = 0
    SHAPED = 1
    SCORE = 2


class Program(Record):
    table: Annotated[Int64, "the address of the entries' addresses"]
    cards_offset: Int64
    state_size: Int64
    feature_size: Int64
    summary_size: Int64
    reward: Int8
    substitutes: Annotated[bool, "whether a random action stands in for an illegal one"]
    shaping_gamma: float


BLANK_OFFSET = size_of(Program)
CARDS_OFFSET = BLANK_OFFSET + MAX_STATE_BYTES


class Number(Record):
    value: float


def _play_entry(spec: GameSpec) -> Any:
    State: Any = spec.state
    Cards: Any = spec.cards
    flow, set_up = spec.flow, spec.set_up
    offer, take, run = Switch(flow.offers), Switch(flow.takes), Switch(flow.runs)
    is_decision = constant([step in flow.offers for step in range(max(flow.steps) + 1)])

    @rule
    def play(state: State, cards: Cards, unused: Cards, action: int) -> int:
        """Take an action, then work through the pending steps up to the next real decision."""
        core = state.core
        legal = core.legal
        ask = scratch(Pending)
        only_offer = action == OFFER_AGAIN
        if action == SET_UP:
            set_up(state, cards)
        elif action >= 0:
            core.steps += 1
        for _ in range(_MAX_AUTOMATIC_STEPS):
            if core.done:
                break
            assert core.depth > 0, "the game has neither ended nor pushed a step"
            copy(ask, current(core))
            withdraw_offer(legal)
            if action < 0 and is_decision[ask.step]:
                core.player = ask.seat
                offer(ask.step, state, cards, ask, legal)
                if legal.count > 1 or legal.secret or only_offer:
                    assert legal.count > 0, "a seat is asked but has no action"
                    if core.steps >= core.max_steps:
                        break
                    return 0
                if legal.count == 1:
                    action = legal.actions[0]
            drop_pending(core, core.depth - 1)
            if action >= 0:
                take(ask.step, state, cards, ask, action)
                action = CARRY_ON
            elif not is_decision[ask.step]:
                run(ask.step, state, cards, ask)
        core.truncated = not core.done
        core.done = True
        close(core)
        return 0

    return play


@cache
def _entries(spec: GameSpec) -> dict[Entry, Rule]:
    State: Any = spec.state
    Cards: Any = spec.cards
    Summary: Any = spec.summary
    Features: Any = spec.features
    rules = {name: getattr(spec, name) or default for name, default in default_rules(spec).items()}
    summarise_rule, describe_rule = rules["summarise"], rules["describe_actions"]
    scripted_rule, potential_rule = rules["scripted"], rules["potential"]
    progress_rule = rules["progress"]
    resample_rule, score_rule, check_rule = spec.resample, spec.score, spec.check

    class FeatureRows(Record):
        rows: Annotated[Array[Features], MAX_LEGAL]

    def resample(state: State, cards: Cards, unused: Cards, seat: int) -> int:
        resample_rule(state, cards, seat)
        return 0

    def describe(state: State, cards: Cards, out: FeatureRows, nothing: int) -> int:
        for index in range(state.core.legal.count):
            clear(out.rows[index])
        describe_rule(state, cards, out.rows)
        return 0

    def summarise(state: State, cards: Cards, out: Summary, seat: int) -> int:
        clear(out)
        summarise_rule(state, cards, seat, out)
        return 0

    def scripted(state: State, cards: Cards, unused: Cards, style: int) -> int:
        action: int = scripted_rule(state, cards, style)
        return action

    def potential(state: State, cards: Cards, out: Number, seat: int) -> int:
        out.value = potential_rule(state, cards, seat)
        return 0

    def progress(state: State, cards: Cards, out: Number, seat: int) -> int:
        out.value = progress_rule(state, cards, seat)
        return 0

    def score(state: State, cards: Cards, unused: Cards, seat: int) -> int:
        return score_rule(state, cards, seat)

    def check(state: State, cards: Cards, unused: Cards, nothing: int) -> int:
        check_rule(state, cards)
        return 0

    rest = (resample, describe, summarise, scripted, potential, score, progress, check)
    entries = {Entry.PLAY: _play_entry(spec)} | {Entry[f.__name__.upper()]: Rule(f) for f in rest}
    return entries | ({Entry.FACTS: packed_facts((State, Cards), spec.facts)} if spec.facts else {})


@cache
def links_of(spec: GameSpec, encoding: Encoding, compiled: bool) -> Links:
    entries = {**_entries(spec), Entry.OBSERVE: cast(Rule, encoding.write)}
    slots = {int(slot): entry for slot, entry in entries.items()}
    return Links(slots, spec.name, compiled, quick=Entry.PLAY)


def blank_program(spec: GameSpec) -> Bytes:
    return np.zeros(CARDS_OFFSET + size_of(spec.cards), np.uint8)


def linked(blank: Bytes, spec: GameSpec, links: Links) -> Bytes:
    """A copy of a configured program that kernels can run, with the entries that a step calls."""
    program = blank.copy()
    header = Program.over(program)
    header.cards_offset = CARDS_OFFSET
    header.state_size = size_of(spec.state)
    header.feature_size = Layout(spec.features).size
    header.summary_size = Layout(spec.summary).size
    header.table = links.table
    paying = {Reward.SCORE: [Entry.PROGRESS], Reward.SHAPED: [Entry.POTENTIAL]}
    links.need(Entry.PLAY, Entry.OBSERVE, Entry.SCORE, *paying.get(Reward(header.reward), []))
    return program
