"""Measure one policy."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tablezoo.engine.rules.chance import seed_from
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.support.arguments import whole_number
from tablezoo.play.others import ANY, parse_seat
from tablezoo.policies.names import Entrant, default_rival

from .record.replays import save_replays, unused_folder
from .run import schedule as schedules
from .run.outcomes import Forfeit, Outcomes, forfeit_lines, join, summarise_forfeits
from .run.referee import Keep
from .run.schedule import Schedule
from .run.workers import (
    Progress,
    Runner,
    check_progress,
    cut,
    enter_policies,
    load_game,
    refuse_unloadable,
)
from .stats.intervals import Estimate, bounded_mean, rate

FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """What `evaluate` found. Intervals are 95%, over deals."""

    game: dict[str, Any]
    policy: str
    against: list[str]
    partners: list[str]
    seat: int | str | None
    seed: int
    games: int
    deals: int
    win_rate: float
    win_rate_interval: tuple[float, float]
    mean_return: float
    mean_return_interval: tuple[float, float]
    mean_score: float
    mean_steps: float
    truncations: int
    forfeits: int
    """Games that this policy forfeited."""
    forfeited_games: list[Forfeit]
    """Every policy's."""
    by_seat: dict[int, Estimate]
    by_role: dict[str, Estimate]

    def to_dict(self) -> dict[str, Any]:
        """What `tablezoo evaluate --json` prints."""
        fields = {k: list(v) if isinstance(v, tuple) else v for k, v in vars(self).items()}
        del fields["forfeited_games"]
        return {
            "format": FORMAT,
            **fields,
            "by_seat": [{"seat": seat, **won.to_dict()} for seat, won in self.by_seat.items()],
            "by_role": [{"role": role, **won.to_dict()} for role, won in self.by_role.items()],
            "forfeits_by_policy": summarise_forfeits(self.forfeited_games),
        }

    def __str__(self) -> str:
        others = ", ".join(dict.fromkeys(self.against or self.partners))
        company = f" {'against' if self.against else 'with'} {others}" if others else ""
        won = Estimate(self.win_rate, *self.win_rate_interval, self.games)
        return (
            f"{self.policy}{company} in {self.game['game']}: "
            f"wins {won.percent()} of {self.games:,} games"
        )


def evaluate(
    game: str | Game,
    policy: Any,
    against: Any = None,
    *,
    partners: Any = None,
    seat: int | str | None = None,
    games: int = 1000,
    seed: int | None = 0,
    workers: int | None = None,
    ray: str | None = None,
    move_limit: float | None = None,
    replays: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Evaluation:
    """Play `games` to the end, with the policy in each seat of the same deals in turn.

    `against` (by default `scripted`) and `partners` take one policy, or a list that runs round
    the table from the policy's seat. Without partners it fills every seat of a cooperative game.
    `seat` holds it to one seat or role. Other keywords are the game's options.
    """
    loaded = load_game(game, options)
    check_progress(progress)
    games, seed = whole_number(games, "games"), seed_from(seed)
    runner = Runner(workers, ray, move_limit)
    others = _others(loaded, against, partners)
    entrants = enter_policies([policy, *others], loaded)
    schedule = _schedule(loaded, len(others), seat, games, seed)
    parts, done = [], 0
    folder, chunks = unused_folder(replays), cut(schedule, entrants)
    for chunk, outcomes in runner.play(loaded, entrants, chunks, keep=Keep(actions=bool(folder))):
        refuse_unloadable(outcomes)
        if folder:
            save_replays(folder, done, loaded, entrants, chunk, outcomes)
        parts.append(replace(outcomes, actions=[]))
        done += len(chunk)
        if progress:
            progress(done, games)
    result = _summarise(loaded, entrants, schedule, join(parts), seat, seed)
    for line in forfeit_lines(result.forfeited_games):
        warnings.warn(line, stacklevel=2)
    return result


def _others(game: Game, against: Any, partners: Any) -> list[Any]:
    """One policy for all the other seats, one for each, or none if the policy takes them."""
    given = partners if game.cooperative else against
    if game.cooperative and against is not None:
        raise ValueError(
            f"{game.name} is cooperative here, so there is nobody to play against. "
            "Name partners instead (--with), or let the policy fill every seat."
        )
    if not game.cooperative and partners is not None:
        raise ValueError(
            f"{game.name} is competitive here, so there are no partners. "
            "Name opponents instead (--against)."
        )
    if given is None:
        return [] if game.cooperative or game.players == 1 else [default_rival(game)]
    if game.players == 1:
        raise ValueError("this game has one seat. Add players, or name no other policy.")
    others = list(given) if isinstance(given, list | tuple) else [given]
    if len(others) not in (1, game.players - 1):
        raise ValueError(
            f"{len(others)} policies are named for {game.players - 1} other seats. "
            "Give one for all of them, or one for each."
        )
    return others


def _schedule(game: Game, others: int, seat: int | str | None, games: int, seed: int) -> Schedule:
    order = [0, *(min(place, others) for place in range(1, game.players))]
    number, role = parse_seat(game, seat)
    if role != ANY:
        return schedules.in_role(game, seed, games, order, role)
    if number != ANY or not others:
        return schedules.fixed(seed, games, order, max(number, 0))
    return schedules.rotated(seed, games, order)


def _summarise(
    game: Game,
    entrants: Sequence[Entrant],
    schedule: Schedule,
    outcomes: Outcomes,
    seat: int | str | None,
    seed: int,
) -> Evaluation:
    rows, deals, ours = outcomes.rows, schedule.seeds, schedule.seating == 0
    # Where the policy fills several seats they are a team, and any one of them gives the result.
    first = np.arange(len(rows)), ours.argmax(axis=1)
    wins = rows["wins"][first]
    overall = rate(wins, deals)
    returns = bounded_mean(rows["returns"][first], deals, 0 if game.cooperative else -1, 1)
    seats = {number: ours[:, number] for number in range(game.players)}
    roles = {
        name: (ours & (rows["roles"] == role)).any(axis=1)
        for role, name in enumerate(game.role_names)
    }
    others = [entrant.name for entrant in entrants[1:]]
    return Evaluation(
        game=game.describe(),
        policy=entrants[0].name,
        against=[] if game.cooperative else others,
        partners=others if game.cooperative else [],
        seat=seat if seat is None or isinstance(seat, str) else int(seat),
        seed=seed,
        games=len(rows),
        deals=len(np.unique(deals)),
        win_rate=overall.value,
        win_rate_interval=overall.interval,
        mean_return=returns.value,
        mean_return_interval=returns.interval,
        mean_score=float(rows["scores"][ours].mean()),
        mean_steps=float(rows["steps"].mean()),
        truncations=int(rows["truncated"].sum()),
        forfeits=int((rows["forfeited"][:, None] >> np.arange(game.players) & ours).sum()),
        forfeited_games=outcomes.forfeits,
        by_seat={k: rate(wins[held], deals[held]) for k, held in seats.items() if held.any()},
        by_role={k: rate(wins[held], deals[held]) for k, held in roles.items() if held.any()},
    )
