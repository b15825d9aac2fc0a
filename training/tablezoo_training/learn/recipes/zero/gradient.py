"""The gradient of PPO's loss, a decision at a time. It is laid out like the network.

Torch would multiply every zero among the facts, and its threads gain little on layers this small.
"""

import math
from typing import Annotated, NamedTuple

from tablezoo.engine.compiler.machine_code import (
    ByteTable,
    Floats,
    FloatTable,
    Ints,
    Shorts,
    kernel,
)
from tablezoo.engine.compiler.primitives import as_record, local_floats, local_shorts, prefetch
from tablezoo.engine.compiler.records import Record
from tablezoo.engine.compiler.rules import rule
from tablezoo.engine.compiler.vectors import (
    add_scaled,
    add_to_rows,
    list_nonzero,
    list_positive,
    scale_where_positive,
    sum_rows,
)
from tablezoo.engine.rules.core import MAX_LEGAL
from tablezoo.policies.action_network import (
    PLACE_SPACE,
    Layer,
    Shape,
    value_of,
    write_logits,
)
from tablezoo.policies.network import MAX_WIDTH

from .rollouts import to_log_chances
from .steps import Buffer, Numbers, Step

# Advantages have a spread of 1, so an action whose logit has less slope than this is left out.
# Once a policy is sharp, most are.
NEGLIGIBLE = 1e-4
_BYTES_AHEAD = 2048
# The position's layers are too large for the fastest cache, so they take so many steps at once.
CHUNK = 32
_CHUNK_SPACE = CHUNK * MAX_WIDTH


class Totals(Record):
    """Sums over a shard's steps, for the logs."""

    entropy: float
    approx_kl: float
    clip_fraction: float
    value_loss: Annotated[float, "the squared error"]


class Network(NamedTuple):
    """`transposed` has a row for each output of the inner layers, where `weights` has inputs."""

    weights: Floats
    transposed: Floats
    zeros: Floats


class Shards(NamedTuple):
    """A row for each thread."""

    gradients: FloatTable
    layers: FloatTable
    columns: FloatTable
    """Each fact of the position, for a chunk of steps. It is all zero between chunks."""
    totals: ByteTable


@rule
def _add_to_layer(
    gradient: Floats, layer: Layer, inputs: Floats, places: Shorts, slope: Floats
) -> None:
    add_scaled(gradient[layer.start :][: len(slope)], slope, 1.0)
    add_to_rows(gradient[layer.rows :], slope, inputs, places)


@rule
def _back_through(
    network: Network, gradient: Floats, layer: Layer, inputs: Floats, slope: Floats, out: Floats
) -> None:
    """Through a layer and the ReLU before it: from the outputs' `slope` to that of `inputs`."""
    active = local_shorts(PLACE_SPACE)
    _add_to_layer(gradient, layer, inputs, active[: list_positive(inputs, active)], slope)
    matrix = network.transposed[layer.rows :]
    sum_rows(out, network.zeros, matrix, slope, active[: list_nonzero(slope, active)])
    scale_where_positive(out, out, 1.0, inputs)


@rule
def _back_through_last(
    weights: Floats, gradient: Floats, layer: Layer, inputs: Floats, slope: float, out: Floats
) -> None:
    gradient[layer.start] += slope
    scale_where_positive(out, inputs, slope, inputs)
    add_scaled(gradient[layer.rows :][: len(out)], out, 1.0)
    scale_where_positive(out, weights[layer.rows :], slope, inputs)


@rule
def _add_critic(
    network: Network,
    gradient: Floats,
    facts: Floats,
    places: Shorts,
    target: float,
    layers: Floats,
    of_first: Floats,
) -> float:
    """For half the squared error, back to the first layer's outputs. Returns the error."""
    shape = as_record(Shape, network.weights)
    error = value_of(network.weights, facts, places, layers) - target
    first, second = layers[: shape.critic_1.outputs], layers[shape.critic_1.outputs :]
    of_second = local_floats(MAX_WIDTH)[: shape.critic_2.outputs]
    _back_through_last(network.weights, gradient, shape.value, second, error, of_second)
    _back_through(network, gradient, shape.critic_2, first, of_second, of_first)
    return error


@rule
def _drop_negligible(slopes: Floats) -> None:
    """The steepest takes up the rest, so that they still add up to 0.

    Otherwise all logits would drift together, and nothing in a softmax holds that back.
    """
    steepest, dropped = 0, 0.0
    for index in range(len(slopes)):
        if abs(slopes[index]) < NEGLIGIBLE:
            dropped += slopes[index]
            slopes[index] = 0
        elif abs(slopes[index]) > abs(slopes[steepest]):
            steepest = index
    slopes[steepest] += dropped


@rule
def _to_slopes(logits: Floats, step: Step, numbers: Numbers, totals: Totals) -> None:
    """Replace each logit by the slope of the clipped objective and the entropy bonus, negated."""
    to_log_chances(logits)
    chances, entropy = local_floats(MAX_LEGAL), 0.0
    for index in range(len(logits)):
        chances[index] = math.exp(logits[index])
        entropy -= chances[index] * logits[index]
    log_ratio = logits[step.choice] - step.log_chance
    ratio = math.exp(min(log_ratio, 2.0))
    advantage = (step.advantage - numbers.advantage_mean) * numbers.advantage_scale
    clipped = (ratio - 1 if advantage > 0 else 1 - ratio) > numbers.clip_range
    pull = 0.0 if clipped else advantage * ratio
    for index in range(len(logits)):
        slope = chances[index] * (pull + numbers.ent_coef * (logits[index] + entropy))
        logits[index] = slope + numbers.barrier_coef * (chances[index] - 1 / len(logits))
    logits[step.choice] -= pull
    _drop_negligible(logits)
    totals.entropy += entropy
    totals.approx_kl += ratio - 1 - log_ratio
    totals.clip_fraction += 1.0 if clipped else 0.0


@rule
def _add_actor(
    network: Network,
    gradient: Floats,
    facts: Floats,
    slopes: Floats,
    layers: Floats,
    of_inner: Floats,
) -> None:
    """Back to the outputs of `context_1`. `layers` are as `write_logits` left them."""
    shape, active = as_record(Shape, network.weights), local_shorts(PLACE_SPACE)
    inner, width = layers[: shape.context_1.outputs], shape.row.outputs
    of_context, of_hidden = local_floats(MAX_WIDTH)[:width], local_floats(MAX_WIDTH)[:width]
    of_last = local_floats(MAX_WIDTH)[: shape.hidden.outputs]
    sum_rows(of_context, network.zeros, network.zeros, network.zeros, active[:0])
    for index in range(len(slopes)):
        if slopes[index] != 0:
            row = facts[shape.context_1.inputs + index * shape.row.inputs :][: shape.row.inputs]
            own = layers[len(inner) + index * (width + len(of_last)) :]
            slope = float(slopes[index])
            _back_through_last(network.weights, gradient, shape.logit, own[width:], slope, of_last)
            _back_through(network, gradient, shape.hidden, own[:width], of_last, of_hidden)
            _add_to_layer(gradient, shape.row, row, active[: list_nonzero(row, active)], of_hidden)
            add_scaled(of_context, of_hidden, 1.0)
    _back_through(network, gradient, shape.context_2, inner, of_context, of_inner)


@rule
def _add_chunk(gradient: Floats, layer: Layer, columns: Floats, slopes: Floats, steps: int) -> None:
    """`slopes` has those of the layer's outputs, step after step."""
    active, width = local_shorts(PLACE_SPACE), layer.outputs
    for step in range(steps):
        add_scaled(gradient[layer.start :][:width], slopes[step * width :], 1.0)
    for fact in range(layer.inputs):
        column, row = columns[fact * CHUNK :][:CHUNK], gradient[layer.rows + fact * width :][:width]
        count = list_nonzero(column, active)
        if count > 0:
            sum_rows(row, row, slopes, column, active[:count])


@rule
def _fetch_ahead(buffer: Buffer, chosen: Ints, place: int) -> None:
    """Steps come in random order, so each would otherwise wait for memory."""
    if place + 2 < len(chosen):
        prefetch(buffer.steps[chosen[place + 2]], 1)
        step = as_record(Step, buffer.steps[chosen[place + 1]])
        prefetch(buffer.facts[step.shard][step.start :], _BYTES_AHEAD)


@kernel
def add_gradients(
    network: Network, buffer: Buffer, shards: Shards, chosen: Ints, first: int, stop: int
) -> None:
    """Each shard sums the gradient over its share of the `chosen` steps."""
    shape, numbers = as_record(Shape, network.weights), as_record(Numbers, buffer.numbers)
    places, count = local_shorts(PLACE_SPACE), len(shards.gradients)
    stride = shape.row.outputs + shape.hidden.outputs
    context, critic = shape.context_1.outputs, shape.critic_1.outputs
    of_context, of_critic = local_floats(_CHUNK_SPACE), local_floats(_CHUNK_SPACE)
    for shard in range(first, stop):
        gradient, layers, columns = (
            shards.gradients[shard],
            shards.layers[shard],
            shards.columns[shard],
        )
        totals, end = as_record(Totals, shards.totals[shard]), len(chosen) * (shard + 1) // count
        for start in range(len(chosen) * shard // count, end, CHUNK):
            steps = min(CHUNK, end - start)
            for place in range(steps):
                _fetch_ahead(buffer, chosen, start + place)
                step = as_record(Step, buffer.steps[chosen[start + place]])
                facts, logits = (
                    buffer.facts[step.shard][step.start :],
                    local_floats(MAX_LEGAL)[: step.count],
                )
                used = places[: list_nonzero(facts[: shape.context_1.inputs], places)]
                for fact in used:
                    columns[fact * CHUNK + place] = facts[fact]
                target, out = step.value + step.advantage, of_critic[place * critic :][:critic]
                error = _add_critic(network, gradient, facts, used, target, layers, out)
                totals.value_loss += error * error
                write_logits(network.weights, facts, used, layers, stride, logits)
                _to_slopes(logits, step, numbers, totals)
                _add_actor(
                    network,
                    gradient,
                    facts,
                    logits,
                    layers,
                    of_context[place * context :][:context],
                )
            _add_chunk(gradient, shape.context_1, columns, of_context, steps)
            _add_chunk(gradient, shape.critic_1, columns, of_critic, steps)
            for index in range(len(columns)):
                columns[index] = 0
