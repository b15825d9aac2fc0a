"""Have workers play games that are to be kept, as replays or as episodes."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from tablezoo.engine.runtime.game import Game
from tablezoo.play.others import ANY
from tablezoo.policies.names import Entrant

from ..run.executors import executor
from ..run.referee import Job, Keep
from ..run.schedule import Schedule
from ..run.workers import Progress, Runner, cut, refuse_unloadable
from .episodes import Episode, trace
from .replays import Played, played_games, replay_of

if TYPE_CHECKING:
    from tablezoo.viewer.replay import Replay


def _play(
    game: Game, entrants: Sequence[Entrant], schedule: Schedule, runner: Runner, keep: Keep
) -> Generator[Played, None, None]:
    """The games that `evaluate` plays on this schedule."""
    for chunk, outcomes in runner.play(
        game, entrants, cut(schedule, entrants), copy_policies=True, keep=keep
    ):
        refuse_unloadable(outcomes)
        for forfeit in outcomes.forfeits:
            raise ValueError(
                f"{forfeit.policy} forfeited the game with seed {forfeit.seed} "
                f"({forfeit.cause}): {forfeit.detail}. Fix the policy, and record again."
            )
        yield from played_games(chunk, outcomes)


class _Illustrator:
    """Draws a game that has been played, which is most of the work."""

    def __init__(self, job: Job, entrants: Sequence[Entrant]) -> None:
        job.check_game()
        self._game, self._entrants = job.game, entrants

    def __call__(self, played: Played) -> Replay:
        return replay_of(self._game, self._entrants, played)


def play_replays(
    game: Game, entrants: Sequence[Entrant], schedule: Schedule, runner: Runner
) -> Generator[Replay, None, None]:
    """A replay of each game, in order. Without workers or a cluster, this process draws them."""
    workers = runner.workers or (None if runner.ray is not None else 1)
    # Playing comes first, so that the two kinds of worker never compete for a cluster's cores.
    games = list(_play(game, entrants, schedule, runner, Keep(actions=True, odds=True)))
    labels = [e if e.bot is not None else Entrant(e.name, game) for e in entrants]
    make_worker = partial(_Illustrator, Job(game, game.describe()), labels)
    with closing(executor(workers, runner.ray).map(make_worker, games)) as replays:
        yield from replays


def play_episodes(
    game: Game,
    entrants: Sequence[Entrant],
    schedule: Schedule,
    every_seat: bool,
    runner: Runner,
    progress: Progress,
) -> Generator[Episode, None, None]:
    """The first entrant's episodes, in order. With `every_seat`, all decisions count as its own.

    Workers return only the actions, and one episode at a time is built from them here.
    """
    with closing(_play(game, entrants, schedule, runner, Keep(actions=True))) as games:
        for done, played in enumerate(games, 1):
            learner = ANY if every_seat else played.seating.index(0)
            if episode := trace(game, played.seed, played.actions, learner):
                yield episode
            progress(done, len(schedule))
