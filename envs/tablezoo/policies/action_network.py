"""The network of `zero`, run without torch. It reads the facts of `observation="actions"`:

context = context_2(relu(context_1(position)))
logit = logit(relu(hidden(relu(row(facts of an action) + context))))
value = value(relu(critic_2(relu(critic_1(position)))))
"""

from typing import Annotated

import numpy as np

from ..engine.compiler.machine_code import Bytes, Floats, Shorts
from ..engine.compiler.primitives import as_record, enter, local_floats, local_shorts
from ..engine.compiler.records import Int32, Int64, Record, fields_of, size_of
from ..engine.compiler.rules import rule
from ..engine.compiler.vectors import (
    LANES,
    SPARE_PLACES,
    add_scaled,
    list_nonzero,
    list_positive,
    rectified_dot,
    sum_rows,
)
from ..engine.declare.observations import POSITION_ONLY
from ..engine.rules.core import MAX_LEGAL, Core
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.program import Entry
from .network import MAX_WIDTH, Weights

MAX_POSITION, MAX_ROW = 2048, 256
FACT_SPACE = MAX_POSITION + MAX_LEGAL * MAX_ROW
PLACE_SPACE = MAX_POSITION + SPARE_PLACES
LAYER_SPACE = 3 * MAX_WIDTH
WIDTHS = ("context_1", "context_2", "hidden", "critic_1", "critic_2")


class Layer(Record):
    """In a network, its bias is at `start`, and a row for each input follows at `rows`."""

    start: Int32
    rows: Int32
    inputs: Int32
    outputs: Int32


class Shape(Record):
    context_1: Layer
    context_2: Layer
    row: Layer
    hidden: Layer
    logit: Layer
    critic_1: Layer
    critic_2: Layer
    value: Layer
    size: Annotated[Int64, "of a network, which begins with this record"]
    progress_weight: Annotated[float, "what the critic learned that the game's progress pays"]


LAYERS = tuple(fields_of(Shape))[:-2]


def input_sizes(game: Game) -> tuple[int, int]:
    parts = internals(game).spec.encoding("actions").parts
    position, row = parts["position"].shape[0], parts["actions"].shape[1]
    if position > MAX_POSITION or row > MAX_ROW:
        raise ValueError(
            f"zero reads at most {MAX_POSITION} facts of a position and {MAX_ROW} of an action, "
            f"and {game.name} has {position} and {row}. Use ActionPolicy."
        )
    return position, row


def can_run(width: int) -> bool:
    return 0 < width <= MAX_WIDTH and width % LANES == 0


def layer_shapes(
    game: Game, context: int, hidden: int, last: int, critic: int, critic_last: int
) -> dict[str, tuple[int, int]]:
    """Each layer's (outputs, inputs)."""
    position, row = input_sizes(game)
    return {
        "context_1": (context, position),
        "context_2": (hidden, context),
        "row": (hidden, row),
        "hidden": (last, hidden),
        "logit": (1, last),
        "critic_1": (critic, position),
        "critic_2": (critic_last, critic),
        "value": (1, critic_last),
    }


def _whole_lanes(count: int) -> int:
    return -(-count // LANES) * LANES


def layer_of(network: Floats, name: str) -> Floats:
    """A view of one layer, as [1 + inputs, outputs]."""
    layer = getattr(Shape.over(network), name)
    return network[layer.start :][: (1 + layer.inputs) * layer.outputs].reshape(-1, layer.outputs)


def flatten(weights: Weights, progress_weight: float = 0.0) -> Floats:
    """A network as compiled code reads it: its `Shape`, and then its layers."""
    header = np.zeros(_whole_lanes(size_of(Shape) // 4), np.float32)
    shape, size = Shape.over(header), len(header)
    for name in LAYERS:
        layer = getattr(shape, name)
        layer.start, (layer.outputs, layer.inputs) = size, weights[f"{name}.weight"].shape
        layer.rows = size + layer.outputs
        size += _whole_lanes((1 + layer.inputs) * layer.outputs)
    shape.size, shape.progress_weight = size, progress_weight
    network = np.concatenate([header, np.zeros(size - len(header), np.float32)])
    for name in LAYERS:
        layer_of(network, name)[:] = np.vstack(
            [weights[f"{name}.bias"], weights[f"{name}.weight"].T]
        )
    return network


def unflatten(network: Floats) -> Weights:
    layers = {name: layer_of(network, name) for name in LAYERS}
    return {f"{name}.bias": layer[0].copy() for name, layer in layers.items()} | {
        f"{name}.weight": layer[1:].T.copy() for name, layer in layers.items()
    }


@rule
def apply_layer(network: Floats, layer: Layer, inputs: Floats, places: Shorts, out: Floats) -> None:
    """Only the inputs at `places` count."""
    sum_rows(out[: layer.outputs], network[layer.start :], network[layer.rows :], inputs, places)


@rule
def apply_last(network: Floats, layer: Layer, inputs: Floats) -> float:
    bias: float = network[layer.start]
    return bias + rectified_dot(inputs[: layer.inputs], network[layer.rows :])


@rule
def value_of(network: Floats, position: Floats, places: Shorts, layers: Floats) -> float:
    """`places` are those of the position's facts. `layers` gets both layers' outputs."""
    shape, active = as_record(Shape, network), local_shorts(PLACE_SPACE)
    first, second = layers[: shape.critic_1.outputs], layers[shape.critic_1.outputs :]
    apply_layer(network, shape.critic_1, position, places, first)
    apply_layer(network, shape.critic_2, first, active[: list_positive(first, active)], second)
    return apply_last(network, shape.value, second)


@rule
def write_logits(
    network: Floats, facts: Floats, places: Shorts, layers: Floats, stride: int, logits: Floats
) -> None:
    """One for each action. `layers` gets the outputs of `context_1`, and then those of each action.

    Actions lie `stride` apart there, so with 0 only the last one's are kept.
    """
    shape, active = as_record(Shape, network), local_shorts(PLACE_SPACE)
    inner, context = layers[: shape.context_1.outputs], local_floats(MAX_WIDTH)[: shape.row.outputs]
    apply_layer(network, shape.context_1, facts, places, inner)
    apply_layer(network, shape.context_2, inner, active[: list_positive(inner, active)], context)
    add_scaled(context, network[shape.row.start :], 1.0)
    matrix = network[shape.row.rows :]
    for index in range(len(logits)):
        row = facts[shape.context_1.inputs + index * shape.row.inputs :][: shape.row.inputs]
        own = layers[len(inner) + index * stride :]
        hidden, last = own[: len(context)], own[len(context) :]
        sum_rows(hidden, context, matrix, row, active[: list_nonzero(row, active)])
        apply_layer(network, shape.hidden, hidden, active[: list_positive(hidden, active)], last)
        logits[index] = apply_last(network, shape.logit, last)


@rule
def score_legal(program: Bytes, state: Bytes, network: Floats, logits: Floats) -> None:
    """The logit of each legal action, from what the seat to move knows."""
    core, facts, places = (
        as_record(Core, state),
        local_floats(FACT_SPACE),
        local_shorts(PLACE_SPACE),
    )
    enter(program, Entry.FACTS, state, facts, core.player)
    used = list_nonzero(facts[: as_record(Shape, network).context_1.inputs], places)
    layers = local_floats(LAYER_SPACE)
    write_logits(network, facts, places[:used], layers, 0, logits[: core.legal.count])


@rule
def expected_return(program: Bytes, state: Bytes, network: Floats, seat: int) -> float:
    """What the seat will have been paid in all. The critic knows only positions where it moves."""
    core, shape = as_record(Core, state), as_record(Shape, network)
    facts, places = local_floats(MAX_POSITION), local_shorts(PLACE_SPACE)
    total = core.returns[seat]
    if shape.progress_weight != 0:
        enter(program, Entry.PROGRESS, state, facts, seat)
        total += shape.progress_weight * facts[0]
    if not core.done:
        enter(program, Entry.FACTS, state, facts, seat + POSITION_ONLY)
        used = list_nonzero(facts[: shape.critic_1.inputs], places)
        total += value_of(network, facts, places[:used], local_floats(LAYER_SPACE))
    return total
