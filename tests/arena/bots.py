"""Users' policies, well and badly behaved. Worker processes import them from here."""

import os
import random
import signal
import time

import numpy as np


class Highest:
    def act(self, view):
        return view.legal_actions[-1]


class HighestInBatches(Highest):
    def __init__(self):
        self.batch_sizes = []

    def act_batch(self, observations, masks):
        self.batch_sizes.append(len(masks))
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


class Unseeded:
    """Draws from the global generators and from one that it never resets."""

    def __init__(self):
        self.own = random.Random(1)

    def act(self, view):
        draw = random.randrange(9) + np.random.randint(9) + self.own.randrange(9)
        return view.legal_actions[draw % len(view.legal_actions)]


class Seeded:
    def reset(self, seat, seed):
        self.random = random.Random(seed)

    def act(self, view):
        return self.random.choice(view.legal_actions)


class Misbehaving(Highest):
    """Goes wrong on its first move in seat 0, and plays properly in other seats."""

    def __init__(self, how):
        self.name = how

    def act(self, view):
        if view.seat != 0:
            return super().act(view)
        if self.name == "raises":
            raise KeyError("<b>no such plan</b>")
        if self.name == "exits":
            raise SystemExit(3)
        if self.name == "crashes":
            os._exit(3)
        if self.name == "hangs deaf":
            signal.signal(signal.SIGALRM, signal.SIG_IGN)
        while self.name.startswith("hangs"):
            time.sleep(1)
        return {"illegal": 99, "none": None, "float": 1.0}[self.name]


def highest(game, seed):
    print("a policy may print")
    return Highest()


def seeded(game, seed):
    return Seeded()


def broken(game, seed):
    raise FileNotFoundError("weights.pt")


def only_solo(game, seed):
    if game.players > 1:
        raise NotImplementedError("one player only")
    return Highest()
