"""Every policy meets every other on the same deals, as a rival or as a partner."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablezoo.engine.rules.chance import seed_from
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.support.arguments import path_from, switch, whole_number
from tablezoo.policies.bots import scripted_bot
from tablezoo.policies.names import Entrant

from .record.replays import save_replays, unused_folder
from .report.formats import check_unused
from .report.standings import FILES, Standing, Tournament, save
from .run import schedule as schedules
from .run.journal import Journal
from .run.machine import core_count
from .run.outcomes import Outcomes, Rows, join, row_type
from .run.packing import fingerprint, torch_weights
from .run.referee import Keep
from .run.schedule import Schedule
from .run.workers import Progress, Runner, check_progress, cut, enter_policies, load_game
from .stats.intervals import Estimate, rate
from .stats.ratings import rate_policies

_JOURNAL = "journal.jsonl"

Pair = tuple[int, int]


def tournament(
    game: str | Game,
    policies: Sequence[Any] | Mapping[str, Any],
    *,
    games: int = 1000,
    seed: int | None = 0,
    workers: int | None = None,
    ray: str | None = None,
    move_limit: float | None = 10.0,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    force: bool = False,
    replays: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Tournament:
    """Play `games` for each pair of `policies`, a list or a mapping from names.

    A user's policy that raises, moves illegally or takes over `move_limit` seconds forfeits that
    game. The folder `out` gets the reports, and a journal from which `resume` carries on.
    """
    loaded = load_game(game, options)
    check_progress(progress)
    games, seed = whole_number(games, "games"), seed_from(seed)
    out = None if out is None else path_from(out, "out")
    resume, force = switch(resume, "resume"), switch(force, "force")
    runner = Runner(core_count() if workers is None and ray is None else workers, ray, move_limit)
    entrants = _enter(policies, loaded)
    pairings = _pairings(loaded, len(entrants), games, seed)
    chunks = [chunk for schedule in pairings.values() for chunk in cut(schedule, entrants)]
    plan = {
        "game": loaded.describe(),
        "policies": [[entrant.name, fingerprint(entrant)] for entrant in entrants],
        "weights": [torch_weights(entrant) for entrant in entrants],
        "games": games,
        "seed": seed,
        "move_limit": move_limit,
        "replays": replays is not None,
    }
    carries_on = resume and out is not None and Path(out, _JOURNAL).exists()
    folder = unused_folder(replays, reuse=carries_on or force)
    journal = _open_journal(out, plan, resume, force)
    parts = journal.resume(chunks, row_type(loaded.players)) if journal else []
    done, total = sum(len(part.rows) for part in parts), sum(map(len, chunks))
    playing = runner.play(
        loaded, entrants, chunks[len(parts) :], copy_policies=True, keep=Keep(actions=bool(folder))
    )
    for chunk, outcomes in playing:
        if folder:
            save_replays(folder, done, loaded, entrants, chunk, outcomes)
        if journal:
            journal.add(outcomes)
        parts.append(replace(outcomes, actions=[]))
        done += len(chunk)
        if progress:
            progress(done, total)
    result = _tabulate(loaded, entrants, pairings, join(parts), seed, move_limit)
    if out is not None:
        save(result, out)
    return result


def _enter(policies: Sequence[Any] | Mapping[str, Any], game: Game) -> list[Entrant]:
    if not isinstance(policies, list | tuple | Mapping) or len(policies) < 2:
        raise ValueError(
            "a tournament takes a list of two or more policies. To measure one, use evaluate."
        )
    if isinstance(policies, Mapping):
        entrants = enter_policies(list(policies.values()), game)
        names = list(map(str, policies))
    else:
        entrants = enter_policies(policies, game)
        names = [entrant.name for entrant in entrants]
    unique: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in range(2, len(names) + 2))
        unique.append(next(each for each in (name, *numbered) if each not in unique))
    return [replace(entrant, name=name) for entrant, name in zip(entrants, unique, strict=True)]


def _pairings(game: Game, count: int, games: int, seed: int) -> dict[Pair, Schedule]:
    everyone, players = range(count), game.players
    if players == 1:
        return {(one, one): schedules.fixed(seed, games, [one]) for one in everyone}
    if not game.cooperative:
        return {
            pair: schedules.head_to_head(seed, (games + 1) // 2, players, *pair)
            for pair in combinations(everyone, 2)
        }
    # With two seats, one policy with another is the same team as the other with the one.
    return {
        (one, other): (schedules.fixed if one == other else schedules.rotated)(
            seed, games, [one, *[other] * (players - 1)]
        )
        for one, other in product(everyone, repeat=2)
        if players > 2 or one <= other
    }


def _open_journal(
    out: str | os.PathLike[str] | None, plan: dict[str, Any], resume: bool, force: bool
) -> Journal | None:
    if resume and (out is None or force):
        raise ValueError("--resume needs the tournament's folder in --out, and no --force.")
    if out is None:
        return None
    journal = Journal(Path(out, _JOURNAL), plan)
    if not (resume and journal.path.exists()):
        fix = "pass --resume to carry on or --force to start again"
        check_unused(Path(out), (_JOURNAL, *FILES), force, fix)
        for name in FILES:
            Path(out, name).unlink(missing_ok=True)
        journal.start()
    return journal


@dataclass(frozen=True)
class _Side:
    """One policy's results in one pairing."""

    wins: NDArray[Any]
    deals: NDArray[np.int64]
    forfeits: int


def _side(game: Game, schedule: Schedule, rows: Rows, entrant: int) -> _Side:
    ours = schedule.seating == entrant
    we_quit = (rows["forfeited"][:, None] >> np.arange(game.players) & ours).any(axis=1)
    if game.cooperative or game.players == 1:
        return _Side(rows["wins"][:, 0], schedule.seeds, int(we_quit.sum()))
    # A seat's forfeit hands the win to all the others, but its own policy must not share in it.
    wins = np.where(rows["forfeited"] != 0, ~we_quit, (rows["wins"] * ours).sum(axis=1))
    return _Side(np.minimum(wins, 1), schedule.seeds, int(we_quit.sum()))


def _anchor(entrants: Sequence[Entrant]) -> int:
    """The game's script under any label, or else the first policy."""
    script = scripted_bot().tobytes()
    bots = [b"" if entrant.bot is None else entrant.bot.tobytes() for entrant in entrants]
    return bots.index(script) if script in bots else 0


def _tabulate(
    game: Game,
    entrants: Sequence[Entrant],
    pairings: dict[Pair, Schedule],
    outcomes: Outcomes,
    seed: int,
    move_limit: float | None,
) -> Tournament:
    names = [entrant.name for entrant in entrants]
    sides: dict[Pair, _Side] = {}
    shares = np.split(outcomes.rows, len(pairings))
    for ((one, other), schedule), rows in zip(pairings.items(), shares, strict=True):
        sides[one, other] = _side(game, schedule, rows, one)
        if (other, one) not in pairings:
            sides[other, one] = _side(game, schedule, rows, other)
    kind = "solo" if game.players == 1 else "cooperative" if game.cooperative else "competitive"
    anchor = None
    ratings: Sequence[Estimate | None] = [None] * len(names)
    if kind == "competitive":
        anchor = names[_anchor(entrants)]
        # A game that neither wins counts as a draw.
        scores = {
            (a, b): (1 + sides[a, b].wins - sides[b, a].wins).reshape(-1, 2) / 2
            for a, b in pairings
        }
        ratings = rate_policies(scores, len(names), names.index(anchor))
    standings = []
    for index, name in enumerate(names):
        # Partners include the policy itself, or each would be scored over a different company.
        own = [side for (one, _), side in sides.items() if one == index]
        won = rate(np.concatenate([s.wins for s in own]), np.concatenate([s.deals for s in own]))
        standings.append(Standing(name, ratings[index], won, sum(s.forfeits for s in own)))
    return Tournament(
        game=game.describe(),
        kind=kind,
        seed=seed,
        move_limit=move_limit,
        games=len(outcomes.rows),
        truncations=int(outcomes.rows["truncated"].sum()),
        anchor=anchor,
        standings=sorted(standings, key=lambda s: -(s.rating or s.win_rate).value),
        pairs={
            (names[a], names[b]): rate(sides[a, b].wins, sides[a, b].deals)
            for a, b in sorted(sides)
        },
        forfeited_games=outcomes.forfeits,
    )
