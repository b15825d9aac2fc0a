"""What the environments for one learner share, whichever library they serve."""

from __future__ import annotations

from typing import Any

from ..engine.runtime.game import Game
from ..engine.runtime.sealing import Sealed
from ..engine.runtime.threads import Lock
from ..play.learner_batch import LearnerBatch

_CONSTRUCTOR_ONLY = ("game", "name", "cards", "seat", "threads", "render_mode", "autoreset_mode")


class LearnerEnv(Sealed):
    """`others` and `mix` may change while it runs. All else is fixed when it is made."""

    game: Game
    _batch: LearnerBatch

    def set_others(self, others: Any) -> None:
        """Change the policies in the other seats, at once and in running games too."""
        self._batch.set_others(others)

    def set_mix(self, mix: Any) -> None:
        """Change what new games are drawn from. Running games go on as they are."""
        self._batch.set_mix(mix)

    @property
    def others(self) -> Any:
        return self._batch.others

    @others.setter
    def others(self, others: Any) -> None:
        self.set_others(others)

    @property
    def mix(self) -> Any:
        return self._batch.mix

    @mix.setter
    def mix(self, mix: Any) -> None:
        self.set_mix(mix)

    def _check_settable(self, name: str) -> None:
        """For the libraries' `set_attr`, which would store the value where nothing reads it."""
        if name in _CONSTRUCTOR_ONLY or name in self.game.options:
            raise ValueError(
                f"{name} is fixed when an environment is made, so make a new one. Only others and "
                "mix can be set, and a mix can change the options of new games."
            )

    def _at_rest(self) -> Lock:
        return self._batch.running.lock


def seed_of_generator(env: Any, seeded: bool) -> int | None:
    """The seed for a Gymnasium `reset` without one. None carries on from the last seed.

    A generator that was assigned to `np_random` has no seed, and deals every game from then on.
    """
    if env.np_random_seed < 0:
        return int(env.np_random.integers(2**63))
    return None if seeded else int(env.np_random_seed)
