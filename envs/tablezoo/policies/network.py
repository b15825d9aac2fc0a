"""The shipped kind of network, run without torch. It scores each shortlisted action:

context = context_2(relu(context_1(summary)))
score = skip(features) + out(relu(action_2(relu(action_1(features) + context))))
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ..engine.compiler.machine_code import Bytes, Floats
from ..engine.compiler.primitives import as_record, enter, local_floats
from ..engine.compiler.records import Int32, Record
from ..engine.compiler.rules import rule
from ..engine.rules.core import MAX_SUMMARY, Core
from ..engine.runtime.program import Entry, Program
from .shortlist import FEATURE_SPACE, Shortlist, make_shortlist

MAX_WIDTH = 512

Weights = Mapping[str, NDArray[np.float32]]


class NetworkShape(Record):
    shortlist: Int32
    context: Int32
    hidden: Int32
    last: Int32


def layer_shapes(
    summary: int, features: int, context: int, hidden: int, last: int
) -> dict[str, tuple[int, int]]:
    """Each layer's (outputs, inputs), in the order that `score_actions` reads them."""
    return {
        "context_1": (context, summary),
        "context_2": (hidden, context),
        "action_1": (hidden, features),
        "action_2": (last, hidden),
        "out": (1, last),
        "skip": (1, features),
    }


def flatten(weights: Weights) -> NDArray[np.float32]:
    """Each layer as its bias and then a row per input, which suits vector instructions."""
    parts = []
    for layer in layer_shapes(0, 0, 0, 0, 0):
        parts += [weights[f"{layer}.bias"], weights[f"{layer}.weight"].T.ravel()]
    return np.concatenate(parts, dtype=np.float32)


@rule
def _layer(weights: Floats, inputs: Floats, rectify_inputs: bool, outputs: Floats) -> int:
    """Apply the first layer in `weights`, and return how many numbers it took."""
    width = len(outputs)
    for unit in range(width):
        outputs[unit] = weights[unit]
    for index in range(len(inputs)):
        value = inputs[index]
        if value > 0 or (value < 0 and not rectify_inputs):
            row = weights[(index + 1) * width :]
            for unit in range(width):
                outputs[unit] += value * row[unit]
    return (len(inputs) + 1) * width


@rule
def score_actions(
    program: Bytes,
    state: Bytes,
    shape: NetworkShape,
    weights: Floats,
    shortlist: Shortlist,
    scores: Floats,
) -> None:
    header = as_record(Program, program)
    features, summary = local_floats(FEATURE_SPACE), local_floats(MAX_SUMMARY)
    make_shortlist(program, state, shape.shortlist, features, shortlist)
    enter(program, Entry.SUMMARISE, state, summary, as_record(Core, state).player)

    inner = local_floats(MAX_WIDTH)[: shape.context]
    context = local_floats(MAX_WIDTH)[: shape.hidden]
    hidden = local_floats(MAX_WIDTH)[: shape.hidden]
    last = local_floats(MAX_WIDTH)[: shape.last]
    result = local_floats(2)
    shared = _layer(weights, summary[: header.summary_size], False, inner)
    shared += _layer(weights[shared:], inner, True, context)
    for rank in range(shortlist.count):
        row = features[shortlist.indices[rank] * header.feature_size :][: header.feature_size]
        used = shared + _layer(weights[shared:], row, False, hidden)
        for unit in range(len(hidden)):
            hidden[unit] += context[unit]
        used += _layer(weights[used:], hidden, True, last)
        used += _layer(weights[used:], last, True, result[:1])
        _layer(weights[used:], row, False, result[1:])
        scores[rank] = result[0] + result[1]
