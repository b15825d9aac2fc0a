"""Adam, run as if each first layer's inputs had mean 0 and spread 1.

Subtracting the means would leave no zeros to skip. So the network keeps reading raw facts, and it
is each gradient and each step that is translated. New statistics then never change an output.
"""

import math
from typing import NamedTuple

import numpy as np

from tablezoo.engine.compiler.machine_code import Floats, FloatTable, Ints, kernel
from tablezoo.engine.compiler.primitives import as_record, local_floats
from tablezoo.engine.compiler.rules import rule
from tablezoo.policies.action_network import Layer, Shape
from tablezoo.policies.network import MAX_WIDTH

from .gradient import Network
from .steps import Buffer, Step

BETAS, EPSILON = (0.9, 0.999), 1e-6
# An input that has hardly varied so far must not be blown up when it does.
LEAST_SPREAD = 0.1
# Keeps the moments of an unused input from becoming subnormal, which some CPUs are slow at.
_TINY = 1e-15


class Moments(NamedTuple):
    """Adam's two, and the mean and mean square of each fact: the position's, then a row's."""

    first: Floats
    second: Floats
    means: Floats
    squares: Floats


@rule
def _to_steps(slopes: Floats, first: Floats, second: Floats, rate: float) -> None:
    """All in float32, and with NumPy's division, or the loop would not be vectorised."""
    keep_1, keep_2, step = np.float32(BETAS[0]), np.float32(BETAS[1]), np.float32(-rate)
    take_1, take_2 = np.float32(1 - BETAS[0]), np.float32(1 - BETAS[1])
    for unit in range(len(slopes)):
        slope = slopes[unit] + np.float32(_TINY)
        first[unit] = keep_1 * first[unit] + take_1 * slope
        second[unit] = keep_2 * second[unit] + take_2 * slope * slope
        spread = np.sqrt(second[unit]) + np.float32(EPSILON)
        slopes[unit] = np.divide(step * first[unit], spread)


@rule
def _add(target: Floats, values: Floats, factor: float) -> None:
    times = np.float32(factor)
    for unit in range(len(target)):
        target[unit] += times * values[unit]


@rule
def _step_first_layer(
    weights: Floats, gradient: Floats, moments: Moments, layer: Layer, facts: int, rate: float
) -> None:
    """The statistics of its inputs start at `facts`."""
    width, at = layer.outputs, layer.start
    bias, of_bias = weights[at : at + width], gradient[at : at + width]
    for index in range(facts, facts + layer.inputs):
        mean, slopes = float(moments.means[index]), local_floats(MAX_WIDTH)[:width]
        scale = 1 / math.sqrt(max(moments.squares[index] - mean * mean, LEAST_SPREAD**2))
        at += width
        own, own_share, bias_share = gradient[at:], np.float32(scale), np.float32(scale * mean)
        for unit in range(width):
            slopes[unit] = own_share * own[unit] - bias_share * of_bias[unit]
        _to_steps(slopes, moments.first[at:], moments.second[at:], rate)
        _add(weights[at : at + width], slopes, scale)
        _add(bias, slopes, -scale * mean)
    _to_steps(of_bias, moments.first[layer.start :], moments.second[layer.start :], rate)
    _add(bias, of_bias, 1.0)


@rule
def _step_layer(
    weights: Floats, gradient: Floats, moments: Moments, layer: Layer, rate: float
) -> None:
    at, slopes = layer.start, gradient[layer.start :][: (1 + layer.inputs) * layer.outputs]
    _to_steps(slopes, moments.first[at:], moments.second[at:], rate)
    _add(weights[at : at + len(slopes)], slopes, 1.0)


@rule
def _transpose(network: Network, layer: Layer) -> None:
    source, target = network.weights[layer.rows :], network.transposed[layer.rows :]
    inputs, outputs = layer.inputs, layer.outputs
    for output in range(outputs):
        row = target[output * inputs :]
        for index in range(inputs):
            row[index] = source[index * outputs + output]


@kernel
def take_step(
    network: Network,
    gradients: FloatTable,
    moments: Moments,
    share: float,
    rates: Floats,
    first: int,
    stop: int,
) -> None:
    """Part 0 is the actor, and part 1 the critic. It clears the shards' `gradients`.

    `share` is that of one step in the minibatch, and each part's rate has Adam's corrections in it.
    """
    weights, shape = network.weights, as_record(Shape, network.weights)
    for part in range(first, stop):
        start = shape.context_1.start if part == 0 else shape.critic_1.start
        end = shape.critic_1.start if part == 0 else shape.size
        total, times, rate = gradients[0][start:end], np.float32(share), float(rates[part])
        for shard in range(1, len(gradients)):
            _add(total, gradients[shard][start:], 1.0)
        for place in range(len(total)):
            total[place] *= times
        if part == 0:
            _step_first_layer(weights, gradients[0], moments, shape.context_1, 0, rate)
            _step_first_layer(
                weights, gradients[0], moments, shape.row, shape.context_1.inputs, rate
            )
            for layer in (shape.context_2, shape.hidden, shape.logit):
                _step_layer(weights, gradients[0], moments, layer, rate)
                _transpose(network, layer)
        else:
            _step_first_layer(weights, gradients[0], moments, shape.critic_1, 0, rate)
            for layer in (shape.critic_2, shape.value):
                _step_layer(weights, gradients[0], moments, layer, rate)
                _transpose(network, layer)
        for shard in range(len(gradients)):
            used = gradients[shard][start:end]
            for place in range(len(used)):
                used[place] = 0


@rule
def _follow(moments: Moments, first: int, facts: Floats, share: float) -> None:
    means, squares, pace = moments.means[first:], moments.squares[first:], np.float32(share)
    for index in range(len(facts)):
        fact = facts[index] + np.float32(_TINY)
        means[index] += pace * (fact - means[index])
        squares[index] += pace * (fact * fact - squares[index])


@kernel
def follow_facts(
    weights: Floats, buffer: Buffer, moments: Moments, chosen: Ints, seen: int, memory: int
) -> None:
    """Move the statistics towards some steps' positions, and one row of each."""
    shape = as_record(Shape, weights)
    position, row = shape.context_1.inputs, shape.row.inputs
    for place in range(len(chosen)):
        step, share = (
            as_record(Step, buffer.steps[chosen[place]]),
            1 / min(seen + place + 1, memory),
        )
        facts = buffer.facts[step.shard][step.start :]
        _follow(moments, 0, facts[:position], share)
        _follow(moments, position, facts[position + place % step.count * row :][:row], share)
