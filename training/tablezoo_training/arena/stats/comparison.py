"""What a change of cards does to the wins, and whether two policies agree on that."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from tablezoo.engine.support.phrases import counted

from .card_statistics import Sample, Wins
from .intervals import Estimate, Z, difference, rate

OVERALL = "All player counts"


@dataclass(frozen=True)
class Effect:
    """One win rate under both card sets. `kind` is "overall", "players" or "role".

    It is a team's, or among rivals the first seat's or a role's. A role may be in one set only.
    """

    kind: str
    of: str
    other: Estimate | None
    this: Estimate | None
    difference: Estimate | None

    def to_dict(self) -> dict[str, Any]:
        sides = {"other": self.other, "this": self.this, "difference": self.difference}
        return {"kind": self.kind, "of": self.of} | {k: v and v.to_dict() for k, v in sides.items()}


@dataclass(frozen=True)
class Findings:
    """One policy's effects, from `games` for each player count and card set."""

    policy: str
    games: int
    effects: list[Effect]

    def difference_for(self, effect: Effect) -> Estimate | None:
        alike = (e for e in self.effects if (e.kind, e.of) == (effect.kind, effect.of))
        return next((each.difference for each in alike), None)

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "effects": [effect.to_dict() for effect in self.effects]}


def _pooled(samples: Sequence[Sample], names: Mapping[str, str]) -> dict[tuple[str, str], Wins]:
    """Player counts share their seeds, so a deal keeps its number across them."""
    parts = defaultdict(list)
    for sample in samples:
        main = sample.seats().get(0) or sample.overall()
        if len(samples) > 1:
            parts["overall", OVERALL].append(main)
        parts["players", counted(sample.game.players, "player")].append(main)
    for sample in samples:
        for role, wins in sample.roles().items():
            parts["role", names.get(role, role)].append(wins)
    return {
        key: (np.concatenate([wins for wins, _ in each]), np.concatenate([d for _, d in each]))
        for key, each in parts.items()
    }


def effects_of(
    these: Sequence[Sample], others: Sequence[Sample], names: Mapping[str, str]
) -> list[Effect]:
    """`names` has this set's name for each role that the other set calls something else."""
    ours, theirs = _pooled(these, {}), _pooled(others, names)
    effects = []
    for key in {**ours, **theirs}:
        this, other = ours.get(key), theirs.get(key)
        gap = difference(*this, *other) if this and other else None
        effects.append(Effect(*key, other and rate(*other), this and rate(*this), gap))
    return effects


def disagreements(first: Findings, second: Findings) -> Iterator[Effect]:
    """The effects of `first` that `second` puts farther off than chance would, in any of them."""
    bound = NormalDist().inv_cdf(1 - 0.025 / len(first.effects))
    for effect in first.effects:
        if (ours := effect.difference) and (theirs := second.difference_for(effect)):
            error = math.hypot(ours.high - ours.low, theirs.high - theirs.low) / (2 * Z)
            if abs(ours.value - theirs.value) > bound * error:
                yield effect
