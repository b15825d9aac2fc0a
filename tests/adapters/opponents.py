"""Policies in Python that keep notes of how they are used."""

import numpy as np


class Lowest:
    """Always takes the lowest legal action."""

    def __init__(self):
        self.seats = []

    def act(self, view):
        self.seats.append(view.seat)
        return view.legal_actions[0]


class LowestInBatches:
    def __init__(self):
        self.batch_sizes = []

    def act(self, view):
        raise AssertionError("act_batch should be preferred")

    def act_batch(self, observations, masks):
        assert len(observations) == len(masks)
        self.batch_sizes.append(len(masks))
        return np.argmax(masks, axis=1)


class Listener(Lowest):
    def __init__(self):
        super().__init__()
        self.heard = []

    def hear(self, lines):
        self.heard += lines


def highest(masks):
    return masks.shape[-1] - 1 - np.argmax(masks[..., ::-1], axis=-1)
