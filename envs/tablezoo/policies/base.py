"""What a policy is."""

from __future__ import annotations

import inspect
from typing import Any, Protocol, SupportsIndex

from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals, known_state
from ..engine.runtime.running import observing
from ..engine.runtime.state import State, View

OBSERVATIONS = ("flat", "actions", "entities")
_MEMORY_ARGUMENTS = ("games", "seats", "starts")


class Policy(Protocol):
    """Any object with `act`, one instance per seat. It may also have:

    - `reset(seat, seed)`, called before each game, with a seed that says nothing of the deal;
    - `act_batch(observations, masks)`, which then decides for many games in one call, and is
      reset only when such a run of games begins. If it also takes `games`, `seats` or `starts`,
      it is told each row's game and seat, and whether that seat now has its first decision;
    - `hear(lines)`, called before `act` with what its seat has seen happen since the last call;
    - `probabilities(view)`, one for each of `view.legal_actions`, which replays show;
    - `observation`, the name of the observation that it reads, if not the game's own.
    """

    def act(self, view: View) -> SupportsIndex:
        """The action to take, out of `view.legal_actions`."""


def memory_arguments(policy: Any) -> tuple[str, ...]:
    """Which of the keywords for a policy with memory its `act_batch` takes."""
    try:
        # The first two take the observations and the masks, whatever they are called.
        names = list(inspect.signature(policy.act_batch).parameters)[2:]
    except (AttributeError, TypeError, ValueError):
        return ()
    return tuple(name for name in _MEMORY_ARGUMENTS if name in names)


def remembers(policy: Any) -> bool:
    """Whether a policy shows that it keeps something from one decision to the next."""
    return hasattr(policy, "reset") or hasattr(policy, "hear") or bool(memory_arguments(policy))


def observation_of(policy: Any, game: Game) -> str:
    # A policy may use the attribute for something else, such as the last vector that it saw.
    wanted = getattr(policy, "observation", None)
    return wanted if isinstance(wanted, str) and wanted in OBSERVATIONS else game.observation


def view_for(policy: Any, view: View) -> View:
    """The same view, with the observation that the policy reads."""
    game = observing(view.game, observation_of(policy, view.game))
    if game is view.game:
        return view
    return View(State(game, internals(known_state(view)).data), view.seat)


def as_batch(policy: Any, view: View) -> tuple[Any, Any]:
    """A view's observation and mask as a batch of one, for a policy's own `act_batch`."""
    seen = view_for(policy, view).observation
    rows = {key: part[None] for key, part in seen.items()} if isinstance(seen, dict) else seen[None]
    return rows, view.mask[None]


def same_game(one: Game, other: Game) -> bool:
    """The editions of a game share its spaces, so a policy for one can play them all."""
    return internals(one).spec.base_name == internals(other).spec.base_name
