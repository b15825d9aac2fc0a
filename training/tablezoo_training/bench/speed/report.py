"""A speed run as tables, with a column for each game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .loops import BATCH_SIZE, SB3_SIZE
from .peers import NAMES

Result = dict[str, Any]

_ABSENT = "-"
_LEARNER_PATHS = {
    "gymnasium": "Gymnasium",
    "vector": f"Gymnasium vector of {BATCH_SIZE:,}",
    "sb3": f"SB3 VecEnv of {SB3_SIZE}",
}
_PATHS = {
    "aec": "PettingZoo AEC",
    "batch": f"Batch of {BATCH_SIZE:,}",
    "actions": "The same, observing actions",
    "entities": "The same, observing entities",
    **_LEARNER_PATHS,
}


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]


def _rate(value: float | None) -> str:
    return _ABSENT if value is None else f"{float(f'{value:.3g}'):,.0f}"


def _judged(value: float | None, target: float | None, unit: str, digits: int, floor: bool) -> str:
    if value is None:
        return _ABSENT
    shown = f"{value:,.{digits}f}{unit}"
    if target is None:
        return shown
    met = value >= target if floor else value <= target
    return f"{shown} ({'min' if floor else 'max'} {target:,g}{'' if met else ', MISSED'})"


def _table(title: str, games: list[Result], rows: dict[str, Callable[[Result], str]]) -> Table:
    cells = [[label, *map(cell, games)] for label, cell in rows.items()]
    measured = [row for row in cells if set(row[1:]) != {_ABSENT}]
    return Table([title, *(game["game"] for game in games)], measured)


def _lookup(*keys: str) -> Callable[[Result], Any]:
    def find(game: Any) -> Any:
        for key in keys:
            game = (game or {}).get(key)
        return game

    return find


def _rate_at(*keys: str) -> Callable[[Result], str]:
    return lambda game: _rate(_lookup(*keys)(game))


def _target_at(
    *keys: str, unit: str, digits: int = 1, scale: float = 1, floor: bool = False
) -> Callable[[Result], str]:
    def cell(game: Result) -> str:
        pair = _lookup(*keys)(game), game["targets"].get(keys[-1])
        value, target = (None if number is None else number * scale for number in pair)
        return _judged(value, target, unit, digits, floor)

    return cell


def _swept(size: int, threads: int) -> Callable[[Result], str]:
    return lambda game: next(
        _rate(point["steps_per_second"])
        for point in game["sweep"]
        if (point["size"], point["threads"]) == (size, threads)
    )


def tables(run: Result, with_targets: bool = True) -> list[Table]:
    games = [game if with_targets else {**game, "targets": {}} for game in run["games"]]
    rates = {label: _rate_at("steps_per_second", path) for path, label in _PATHS.items()}
    rates["MaskablePPO, learning"] = _rate_at("ppo", "steps_per_second")
    rates["The recipe zero, on two threads"] = _rate_at("training", "steps_per_second")
    targets = {
        f"AEC over {NAMES['pettingzoo']}": _target_at("aec_ratio", unit="x", floor=True),
        f"Batch over {NAMES['open_spiel']}": _target_at("batch_ratio", unit="x", floor=True),
        "The same, observing actions": _target_at("actions_ratio", unit="x", floor=True),
        "Two threads over one": _target_at("two_threads_ratio", unit="x", digits=2, floor=True),
        "State": _target_at("state_bytes", unit=" B", digits=0),
        "First compile": _target_at("first_compile_seconds", unit=" s"),
        "Later start": _target_at("later_start_seconds", unit=" s", digits=2),
        f"Memory gained in {games[0].get('memory_steps', 0):,} steps": _target_at(
            "memory_growth_bytes", unit=" MB", digits=2, scale=1e-6
        ),
        "Share of PPO's time": _target_at("ppo", "environment_share", unit="%", scale=100),
        "zero over MaskablePPO": _target_at("training", "training_ratio", unit="x", floor=True),
        "zero on two threads over one": _target_at(
            "training", "second_core_ratio", unit="x", digits=2, floor=True
        ),
        "Peak memory of zero": _target_at(
            "training", "training_bytes", unit=" GB", digits=2, scale=1e-9
        ),
    }
    opponents = {
        f"{label}, {others}": _rate_at("opponents", others, path)
        for others in ("scripted", "trained")
        for path, label in _LEARNER_PATHS.items()
    }
    sweep = {
        f"{point['size']:,} on {point['threads']}": _swept(point["size"], point["threads"])
        for point in games[0].get("sweep", [])
    }
    peers = [
        [NAMES[name], "not installed" if value is None else _rate(value)]
        for name, value in run["peers"].items()
    ]
    every = [
        _table("Steps per second", games, rates),
        Table(["Peer", "Steps per second"], peers),
        _table("Target" if with_targets else "Ratios and costs", games, targets),
        _table("Steps per second, by other seats", games, opponents),
        _table("Steps per second, by games on threads", games, sweep),
    ]
    return [table for table in every if table.rows]


def machine_line(run: Result) -> str:
    machine = run["machine"]
    versions = ", ".join(f"{name} {number}" for name, number in machine["versions"].items())
    return f"Measured on {machine['processor']}, {machine['cores']} cores, with {versions}."


def markdown(run: Result) -> str:
    blocks = []
    for table in tables(run, with_targets=False):
        rule = ["---", *["---:"] * (len(table.header) - 1)]
        lines = [f"| {' | '.join(row)} |" for row in [table.header, rule, *table.rows]]
        blocks.append("\n".join(lines))
    return "\n\n".join([*blocks, machine_line(run)])
