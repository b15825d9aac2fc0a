"""The head of a balance report on two card sets: what changed, and what that did."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tablezoo.engine.support.phrases import counted, listed

from ..stats.card_changes import Change
from ..stats.comparison import Effect, Findings, disagreements
from ..stats.intervals import Estimate
from .formats import Plot, Table

_NAMED_IN_A_SENTENCE = 4


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """`second` is None where the sets are the same, and the second policy did not play."""

    this_file: str
    other_file: str
    changes: list[Change]
    first: Findings
    second: Findings | None

    @property
    def disagreements(self) -> list[Effect]:
        return list(disagreements(self.first, self.second)) if self.second else []

    def to_dict(self) -> dict[str, Any]:
        return {
            "this_file": self.this_file,
            "other_file": self.other_file,
            "changes": [change.to_dict() for change in self.changes],
            "first": self.first.to_dict(),
            "second": self.second and self.second.to_dict(),
            "disagreements": [effect.of for effect in self.disagreements],
        }


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    left = len(names) - _NAMED_IN_A_SENTENCE
    return listed(names if left < 2 else [*names[:_NAMED_IN_A_SENTENCE], f"{left} more"])


def _verdict(findings: Findings, whose: str) -> str:
    gap = findings.effects[0].difference
    assert gap
    if gap.low <= 0 <= gap.high:
        found = f"shows no clear change in {whose}"
    else:
        found = f"finds that {whose} {'rise' if gap.value > 0 else 'fall'}"
    return f"{findings.policy} {found}: {gap.points()} points."


def summary(comparison: Comparison, cooperative: bool) -> list[str]:
    this, other, changes = comparison.this_file, comparison.other_file, comparison.changes
    if not changes:
        return [f"Nothing changed: {this} has the same cards as {other}."]
    cards = _some([change.place[:2][-1] for change in changes])
    whose = "the team's wins" if cooperative else "the first seat's wins"
    both = [each for each in (comparison.first, comparison.second) if each]
    lines = [f"{this} differs from {other} in {counted(len(changes), 'place')}: {cards}."]
    lines += [_verdict(each, whose) for each in both]
    if not comparison.disagreements and any(each.policy.startswith("search") for each in both):
        lines.append("The two agree, but search builds on the script and can share its mistakes.")
    return lines


def warnings(comparison: Comparison) -> list[str]:
    if not (second := comparison.second) or not comparison.disagreements:
        return []
    first, rows = comparison.first, _some([effect.of for effect in comparison.disagreements])
    return [
        f"{first.policy} and {second.policy} disagree about what the change does ({rows}). So the "
        "difference depends on who plays: it may show that one of them uses a changed card badly, "
        "and say little about the card."
    ]


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(
            f"{key} ({_words(part)})" if isinstance(part, dict | list) else f"{key} {_words(part)}"
            for key, part in value.items()
            if key != "name" and part is not None
        )
    if isinstance(value, list):
        return ", ".join(map(_words, value)) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _effects(comparison: Comparison, roles: bool, title: str, note: str) -> Table:
    first, second = comparison.first, comparison.second
    effects = [effect for effect in first.effects if (effect.kind == "role") == roles]
    doubtful = comparison.disagreements

    def points(gap: Estimate | None) -> str:
        return gap.points() if gap else ""

    rows = [
        [
            effect.of + " (they disagree)" * (effect in doubtful),
            *(f"{won.value:.1%}" if won else "absent" for won in (effect.other, effect.this)),
            points(effect.difference),
            *([points(second.difference_for(effect))] if second else []),
        ]
        for effect in effects
    ]
    policies = [f"Difference, {each.policy}" for each in (first, second) if each]
    plot = Plot([effect.difference for effect in effects], 0, unit="")
    return Table(title, ["", "Other set", "This set", *policies], rows, note, plot)


def tables(comparison: Comparison, cooperative: bool) -> list[Table]:
    if not comparison.changes:
        return []
    changes = [
        [": ".join(change.place), _words(change.other), _words(change.this)]
        for change in comparison.changes
    ]
    whose = "The team's wins" if cooperative else "The first seat's wins"
    note = f"{whose} under {comparison.first.policy}. Differences are in percentage points"
    if second := comparison.second:
        note += f", and {second.policy} played the first {second.games:,} deals of each"
    return [
        Table("What changed", ["", "Other set", "This set"], changes, prose=True),
        _effects(comparison, False, "What it did to the wins", f"{note}."),
        _effects(comparison, True, "What it did to each role", "Over all the player counts."),
    ]
