"""Play the games, with the network inside the kernel. In self-play every seat's steps are kept.

A step is complete once its seat decides again or the game ends. So a rollout ends with a few open
steps in each game, which are carried over to the next.
"""

import math
from typing import Annotated

from tablezoo.engine.compiler.machine_code import Bytes, ByteTable, Floats, FloatTable, Ints, kernel
from tablezoo.engine.compiler.primitives import (
    as_record,
    enter,
    fill,
    local_floats,
    local_shorts,
    mix,
    scratch,
)
from tablezoo.engine.compiler.records import Array, Int32, Int64, Record
from tablezoo.engine.compiler.rules import rule
from tablezoo.engine.compiler.vectors import list_nonzero
from tablezoo.engine.rules.chance import reseed, uniform
from tablezoo.engine.rules.core import MAX_LEGAL, MAX_PLAYERS, Core, Random, win_share
from tablezoo.engine.runtime.moves import copy_bytes, play, play_any
from tablezoo.engine.runtime.program import Entry
from tablezoo.engine.runtime.rewards import Accounts, settle
from tablezoo.engine.runtime.running import Rows
from tablezoo.engine.runtime.stepping import MAX_DEALS
from tablezoo.play.learner_steps import Books, Draws, Slot, Status, begin_game, play_on
from tablezoo.play.seating import OUTSIDE, Seating
from tablezoo.policies.action_network import (
    LAYER_SPACE,
    PLACE_SPACE,
    Shape,
    value_of,
    write_logits,
)

from .steps import LAST, OPEN, Buffer, Numbers, Step

_SELF_STREAM, _CHOICE_STREAM = -21, -22
_NONE = -1


class Table(Record):
    """One game's books. A team counts as seat 0."""

    random: Random
    accounts: Accounts
    open_steps: Annotated[Array[Int32], MAX_PLAYERS, "each seat's latest step, if it is open"]
    stored: Annotated[Int32, "steps in the buffer, with those carried over"]
    decided: Annotated[Int32, "in this rollout"]
    games: Annotated[Int64, "finished in this rollout"]
    wins: Annotated[float, "by the learner's own seat"]


@rule
def to_log_chances(logits: Floats) -> None:
    highest, total = logits[0], 0.0
    for index in range(len(logits)):
        highest = max(highest, logits[index])
    for index in range(len(logits)):
        total += math.exp(logits[index] - highest)
    highest += math.log(total)
    for index in range(len(logits)):
        logits[index] -= highest


@rule
def _fact_count(shape: Shape, actions: int) -> int:
    return shape.context_1.inputs + actions * shape.row.inputs


@rule
def _close_step(
    program: Bytes, state: Bytes, seat: int, table: Table, buffer: Buffer, follower: int
) -> None:
    """Pay a seat's open step, and make `follower` its next. Without one, this opens its account."""
    side = 0 if as_record(Core, state).cooperative else seat
    weight = as_record(Numbers, buffer.numbers).progress_weight
    reward = settle(program, state, seat, table.accounts.seats[side], False, weight)
    if table.open_steps[side] != _NONE:
        step = as_record(Step, buffer.steps[table.open_steps[side]])
        step.reward, step.follower = reward, follower
    table.open_steps[side] = _NONE if follower == LAST else follower


@rule
def _decide(
    program: Bytes, state: Bytes, network: Floats, table: Table, step: Step, facts: Floats
) -> int:
    core, shape, places = (
        as_record(Core, state),
        as_record(Shape, network),
        local_shorts(PLACE_SPACE),
    )
    layers, logits = local_floats(LAYER_SPACE), local_floats(MAX_LEGAL)[: core.legal.count]
    enter(program, Entry.FACTS, state, facts, core.player)
    used = places[: list_nonzero(facts[: shape.context_1.inputs], places)]
    step.value = value_of(network, facts, used, layers)
    write_logits(network, facts, used, layers, 0, logits)
    to_log_chances(logits)
    draw, choice = uniform(table.random) - math.exp(logits[0]), 0
    while draw >= 0 and choice + 1 < len(logits):
        choice += 1
        draw -= math.exp(logits[choice])
    step.count, step.choice, step.follower = len(logits), choice, OPEN
    step.log_chance = logits[choice]
    return core.legal.actions[choice]


@rule
def _seat_the_learner(rows: Rows, row: int, seating: Seating, table: Table, share: float) -> None:
    """In some of the other seats too."""
    random = scratch(Random)
    reseed(random, mix(rows.seeds[row], _SELF_STREAM))
    for seat in range(MAX_PLAYERS):
        if uniform(random) < share:
            seating.entrants[row, seat] = OUTSIDE
    reseed(table.random, mix(rows.seeds[row], _CHOICE_STREAM))
    fill(table.open_steps, _NONE)


@rule
def _to_next_choice(
    rows: Rows, row: int, books: Books, draws: Draws, seating: Seating, table: Table, buffer: Buffer
) -> None:
    """Play on, through the ends of games, to the learner's choice or a seat that Python plays."""
    state, slot = rows.states[row], as_record(Slot, books.slots[row])
    core = as_record(Core, state)
    for _ in range(MAX_DEALS):
        if slot.status == Status.TO_DEAL:
            if not begin_game(rows, row, books, draws, seating):
                continue
            share = as_record(Numbers, buffer.numbers).self_share
            _seat_the_learner(rows, row, seating, table, share)
        slot.status = play_on(rows, row, seating)
        if slot.status != Status.OVER:
            return
        for seat in range(core.players):
            if table.open_steps[seat] != _NONE:
                _close_step(rows.programs[rows.variants[row]], state, seat, table, buffer, LAST)
        table.games += 1
        table.wins += win_share(core, slot.seat)
        slot.status = Status.TO_DEAL
    raise ValueError("the learner never gets a choice. Check that max_steps is not tiny.")


@rule
def _estimate_advantages(buffer: Buffer, first: int, count: int) -> None:
    """Generalised advantage estimation. An open step's own advantage counts as 0."""
    numbers = as_record(Numbers, buffer.numbers)
    for index in range(first + count - 1, first - 1, -1):
        step = as_record(Step, buffer.steps[index])
        step.advantage = 0.0 if step.follower == OPEN else step.reward - step.value
        if step.follower >= 0:
            after = as_record(Step, buffer.steps[step.follower])
            step.advantage += numbers.gamma * (after.value + numbers.gae_lambda * after.advantage)


@kernel
def collect(
    rows: Rows,
    books: Books,
    draws: Draws,
    seating: Seating,
    network: Floats,
    tables: ByteTable,
    buffer: Buffer,
    answers: Ints,
    first: int,
    stop: int,
) -> None:
    """Play some shards' games until each has `n_steps` decisions, or waits for Python.

    A shard whose facts are full stops early. `answers` are for the games that waited, if any.
    """
    shape, n_steps = as_record(Shape, network), as_record(Numbers, buffer.numbers).n_steps
    games, shards = len(tables), len(buffer.used)
    for shard in range(first, stop):
        used = buffer.used[shard]
        for row in range(games * shard // shards, games * (shard + 1) // shards):
            state, slot = rows.states[row], as_record(Slot, books.slots[row])
            core, table = as_record(Core, state), as_record(Table, tables[row])
            base, moved = row * (n_steps + MAX_PLAYERS), slot.status == Status.TO_DEAL
            if slot.status == Status.IN_PYTHON and len(answers) > 0:
                play_any(rows.programs[rows.variants[row]], state, answers[row])
                moved = True
            while True:
                if moved:
                    _to_next_choice(rows, row, books, draws, seating, table, buffer)
                size = _fact_count(shape, core.legal.count)
                is_full = table.decided == n_steps or used + size > buffer.facts.shape[1]
                if slot.status != Status.LEARNERS_TURN or is_full:
                    break
                program, index = rows.programs[rows.variants[row]], base + table.stored
                _close_step(program, state, core.player, table, buffer, index)
                step = as_record(Step, buffer.steps[index])
                step.shard, step.start = shard, used
                action = _decide(program, state, network, table, step, buffer.facts[shard][used:])
                play(program, state, action)
                used, moved = used + size, True
                table.stored += 1
                table.decided += 1
            if table.decided == n_steps:
                _estimate_advantages(buffer, base, table.stored)
        buffer.used[shard] = used


@kernel
def carry_over(network: Floats, tables: ByteTable, buffer: Buffer, old_facts: FloatTable) -> None:
    """Begin a rollout with nothing but the open steps. Their facts are copied from `old_facts`."""
    shape, n_steps = as_record(Shape, network), as_record(Numbers, buffer.numbers).n_steps
    for shard in range(len(buffer.used)):
        buffer.used[shard] = 0
    for row in range(len(tables)):
        table, base = as_record(Table, tables[row]), row * (n_steps + MAX_PLAYERS)
        stored, table.stored = table.stored, 0
        table.decided = table.games = 0
        table.wins = 0.0
        for index in range(base, base + stored):
            for side in range(MAX_PLAYERS):
                if table.open_steps[side] == index:
                    table.open_steps[side] = base + table.stored
                    copy_bytes(buffer.steps[base + table.stored], buffer.steps[index])
                    step = as_record(Step, buffer.steps[base + table.stored])
                    source = old_facts[step.shard][step.start :]
                    step.start = buffer.used[step.shard]
                    target = buffer.facts[step.shard][step.start :][
                        : _fact_count(shape, step.count)
                    ]
                    for place in range(len(target)):
                        target[place] = source[place]
                    buffer.used[step.shard] += len(target)
                    table.stored += 1
