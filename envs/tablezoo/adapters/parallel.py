"""PettingZoo's parallel interface: every agent acts at every step, and one of them counts."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from pettingzoo import ParallelEnv

from ..engine.runtime.moves import ILLEGAL
from .multi_agent import OVER, PAID, Observation, SeatedAgents, take_turn
from .spaces import PLACEHOLDER, action_number

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class TableParallelEnv(SeatedAgents, ParallelEnv):  # type: ignore[misc]
    """Make one with `tablezoo.parallel_env`. `infos[agent]["to_move"]` says whose action counts."""

    _on_illegal = "forfeit"

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        self._mover = self._deal(seed).player
        return self._show(self._look(self._mover))

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise ValueError("no agent is in play. Call reset().")
        game, state, agents = self.game, self._dealt(), self.possible_agents
        if not isinstance(actions, Mapping) or agents[self._mover] not in actions:
            raise ValueError(f"{agents[self._mover]} is to move: pass a dict with its action")
        action = actions[agents[self._mover]]
        if self.render_mode:
            self._note_for_render(action)
        observation = np.empty(game.observation_size, np.float32)
        mask = np.zeros(game.num_actions, np.int8)
        outcome = take_turn.compiled(
            game._program, state._data, action_number(action), self._step_rewards, observation, mask
        )
        if outcome == ILLEGAL:
            self._punish(action)
            outcome = OVER
        over = outcome == OVER
        truncated = over and state.truncated
        self._mover = OVER if over else outcome % PAID
        if over:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        observations, infos = self._show({"observation": observation, "action_mask": mask})
        return (
            observations,
            dict(zip(agents, self._step_rewards.tolist(), strict=True)),
            dict.fromkeys(agents, over and not truncated),
            dict.fromkeys(agents, truncated),
            infos,
        )

    def _show(self, movers: Observation) -> tuple[Observations, Infos]:
        observations, infos = {}, {}
        for agent, seat in self._seats.items():
            infos[agent] = {"to_move": seat == self._mover}
            if seat == self._mover:
                observations[agent] = movers
            else:
                observations[agent] = self._look(seat)
                # TorchRL, for one, fails on an empty mask.
                observations[agent]["action_mask"][PLACEHOLDER] = 1
        return observations, infos
