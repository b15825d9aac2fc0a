"""PettingZoo's parallel interface: every agent acts at every step, and one of them counts."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pettingzoo import ParallelEnv

from .multi_agent import OVER, SEAT_BITS, TRUNCATED, Observation, SeatedAgents
from .spaces import PLACEHOLDER

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class TableParallelEnv(SeatedAgents, ParallelEnv):  # type: ignore[misc]
    """Make one with `tablezoo.parallel_env`. `infos[agent]["to_move"]` says whose action counts."""

    _on_illegal = "forfeit"

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        self._mover = self._deal(seed, options)
        return self._show(self._look(self._mover))

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise ValueError("no agent is in play. Call reset().")
        state, agents = self._dealt(), self.possible_agents
        if not isinstance(actions, Mapping) or agents[self._mover] not in actions:
            raise ValueError(f"{agents[self._mover]} is to move: pass a dict with its action")
        outcome, seen = self._play(state, actions[agents[self._mover]])
        self._mover = outcome & SEAT_BITS
        over = self._mover == OVER
        truncated = bool(outcome & TRUNCATED)
        if over:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        observations, infos = self._show(seen)
        return (
            observations,
            self._rewards(),
            dict.fromkeys(agents, over and not truncated),
            dict.fromkeys(agents, truncated),
            infos,
        )

    def _show(self, movers: Observation) -> tuple[Observations, Infos]:
        observations, infos = {}, self._infos()
        for agent, seat in self._seats.items():
            infos[agent]["to_move"] = seat == self._mover
            if seat == self._mover:
                observations[agent] = movers
            else:
                observations[agent] = self._look(seat)
                # TorchRL, for one, fails on an empty mask.
                observations[agent]["action_mask"][PLACEHOLDER] = 1
        return observations, infos
