"""Have workers play games that are to be kept, as replays or as episodes."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tablezoo.engine.runtime.game import Game
from tablezoo.play.lineup import policy_seed
from tablezoo.play.others import ANY
from tablezoo.policies.names import Entrant

from ..run.executors import executor
from ..run.packing import Parcel, pack
from ..run.referee import Referee, Terms
from ..run.schedule import Schedule
from ..run.time_limits import globals_kept, seed_globals
from ..run.workers import Progress, Venue, cut, refuse_unloadable
from .episodes import Episode, trace

if TYPE_CHECKING:
    from tablezoo.viewer.replay import Replay


class _Illustrator:
    """Plays one game and draws it, which is most of the work."""

    def __init__(self, terms: Terms) -> None:
        # A referee refuses to work if this machine's game differs from the one described.
        Referee(replace(terms, entrants=[]))
        self._game = terms.game
        self._entrants = [e.open() if isinstance(e, Parcel) else e for e in terms.entrants]

    def __call__(self, schedule: Schedule) -> Replay:
        from tablezoo.viewer.match import Match

        seed = int(schedule.seeds[0])
        with globals_kept():
            seed_globals(policy_seed(seed, -1))
            match = Match(self._game, seed, [self._entrants[i] for i in schedule.seating[0]])
            match.play_out()
        return match.replay()


def play_replays(
    game: Game, entrants: Sequence[Entrant], schedule: Schedule, venue: Venue
) -> Generator[Replay, None, None]:
    """A replay of each game, in order. Without workers or a cluster, this process plays them."""
    workers = venue.workers or (None if venue.ray is not None else 1)
    travels = workers != 1 or venue.ray is not None
    sent = [pack(e) if travels and e.brain is None else e for e in entrants]
    games = (schedule[number : number + 1] for number in range(len(schedule)))
    make_worker = partial(_Illustrator, Terms(game, game.describe(), sent))
    return executor(workers, venue.ray).map(make_worker, games)


def play_episodes(
    game: Game,
    entrants: Sequence[Entrant],
    schedule: Schedule,
    every_seat: bool,
    venue: Venue,
    progress: Progress,
) -> Generator[Episode, None, None]:
    """The first entrant's episodes, in order. With `every_seat`, all decisions count as its own.

    Workers return only the actions, and one episode at a time is built from them here.
    """
    chunks, done = cut(schedule, entrants), 0
    for chunk, outcomes in venue.play(
        game, entrants, chunks, copy_policies=True, keep_actions=True
    ):
        refuse_unloadable(outcomes)
        for forfeit in outcomes.forfeits:
            raise ValueError(
                f"{forfeit.policy} forfeited the game with seed {forfeit.seed} "
                f"({forfeit.cause}): {forfeit.detail}. Fix the policy, and record again."
            )
        for seed, seating, played in zip(chunk.seeds, chunk.seating, outcomes.actions, strict=True):
            learner = ANY if every_seat else seating.tolist().index(0)
            if episode := trace(game, int(seed), played, learner):
                yield episode
        done += len(chunk)
        progress(done, len(schedule))
