"""What a policy is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, SupportsIndex

if TYPE_CHECKING:
    from ..engine.runtime.state import View


class Policy(Protocol):
    """Any object with `act`, one instance per seat. It may also have:

    - `reset(seat, seed)`, called before each game, with a seed that says nothing of the deal;
    - `act_batch(observations, masks)`, which then decides for many games in one call, and is
      reset only when such a run of games begins;
    - `hear(lines)`, called before `act` with what its seat has seen happen since the last call;
    - `probabilities(view)`, one for each of `view.legal_actions`, which replays show.
    """

    def act(self, view: View) -> SupportsIndex: ...
