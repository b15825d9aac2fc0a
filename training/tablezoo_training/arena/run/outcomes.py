"""How games ended: a row of numbers for each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablezoo.engine.compiler.machine_code import Bytes, ByteTable, FloatTable, IntTable, kernel
from tablezoo.engine.compiler.primitives import as_record, enter
from tablezoo.engine.compiler.records import fields_of
from tablezoo.engine.rules.core import Core, win_share
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.program import Entry
from tablezoo.engine.support.phrases import counted
from tablezoo.play.seat import Odds

Rows = NDArray[Any]


@dataclass(frozen=True)
class Forfeit:
    """A game that a policy lost by failing to move."""

    policy: str
    seed: int
    """`game.new(seed)` deals this game again."""
    seat: int
    cause: str
    """"error", "illegal move", "timeout", "crash" or "failed to load"."""
    detail: str


@dataclass
class Outcomes:
    """`rows` has the fields of `row_type`. `actions` and `odds` are kept on request."""

    rows: Rows
    forfeits: list[Forfeit] = field(default_factory=list)
    actions: list[list[int]] = field(default_factory=list)
    odds: list[list[Odds]] = field(default_factory=list)


def row_type(players: int, cards: int = 0) -> np.dtype[Any]:
    """`forfeited` and `played_by` have a bit per seat; `plays` counts each of `cards` kinds."""
    per_seat = {"wins": "<f4", "returns": "<f4", "scores": "<i4", "roles": "i1"}
    per_game = {"steps": "<i4", "turns": "<i4", "truncated": "?", "forfeited": "i1"}
    return np.dtype(
        [(name, kind, (players,)) for name, kind in per_seat.items()]
        + list(per_game.items())
        + [(name, "i1", (cards,)) for name in ("plays", "played_by")]
    )


def core_field(states: ByteTable, name: str, kind: Any, count: int = 1) -> NDArray[Any]:
    """A field of every state's `Core`, as `count` columns."""
    start = fields_of(Core)[name].offset
    stop = start + count * np.dtype(kind).itemsize
    return np.asarray(states[:, start:stop].copy().view(kind))


@kernel
def _tally(program: Bytes, states: ByteTable, wins: FloatTable, scores: IntTable) -> None:
    for row in range(len(states)):
        state = states[row]
        core = as_record(Core, state)
        for seat in range(core.players):
            wins[row, seat] = win_share(core, seat)
            scores[row, seat] = enter(program, Entry.SCORE, state, state, seat)


def read_rows(game: Game, states: ByteTable, cards: int = 0) -> Rows:
    rows = np.zeros(len(states), row_type(game.players, cards))
    shape = (len(states), game.players)
    wins, scores = np.zeros(shape, np.float32), np.zeros(shape, np.int64)
    _tally(internals(game).program, states, wins, scores)
    rows["wins"], rows["scores"] = wins, scores
    for name in ("returns", "roles"):
        rows[name] = core_field(states, name, rows[name].dtype, game.players)
    for name in ("steps", "turns", "truncated", "forfeited"):
        rows[name] = core_field(states, name, rows[name].dtype)[:, 0]
    plays = core_field(states, "plays", np.int8, 2 * cards)
    rows["plays"], rows["played_by"] = plays[:, 0::2], plays[:, 1::2]
    return rows


def join(parts: Sequence[Outcomes]) -> Outcomes:
    forfeits = [forfeit for part in parts for forfeit in part.forfeits]
    return Outcomes(np.concatenate([part.rows for part in parts]), forfeits)


def summarise_forfeits(forfeits: Iterable[Forfeit]) -> list[dict[str, Any]]:
    """For each policy and cause: how many games, and the first of them."""
    found: dict[tuple[str, str], dict[str, Any]] = {}
    for forfeit in forfeits:
        first = {"seed": forfeit.seed, "seat": forfeit.seat, "detail": forfeit.detail}
        entry = {"policy": forfeit.policy, "cause": forfeit.cause, "games": 0, "first": first}
        found.setdefault((forfeit.policy, forfeit.cause), entry)["games"] += 1
    return list(found.values())


def forfeit_lines(forfeits: Iterable[Forfeit]) -> list[str]:
    return [
        f"{entry['policy']} forfeited {counted(entry['games'], 'game')} "
        f"({entry['cause']}), first on seed {entry['first']['seed']}: {entry['first']['detail']}"
        for entry in summarise_forfeits(forfeits)
    ]
