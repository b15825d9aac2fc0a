"""PettingZoo's AEC interface: agents take turns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pettingzoo import AECEnv

from .multi_agent import OVER, PAID, SCORED, SEAT_BITS, TRUNCATED, Observation, SeatedAgents


class _Turns:
    """Like PettingZoo's own iterable, at a third of the cost per step."""

    def __init__(self, env: TableAECEnv, limit: int) -> None:
        self._env, self._limit = env, limit

    def __iter__(self) -> Iterator[str]:
        env, left = self._env, self._limit
        env._dealt()
        while env.agents and left > 0:
            left -= 1
            yield env.agent_selection


class TableAECEnv(SeatedAgents, AECEnv):  # type: ignore[misc]
    """Make one with `tablezoo.env`. It checks order and legality itself, and needs no wrapper."""

    _on_illegal = "raise"
    _running = False
    # The kernel that takes a step also writes the next seat's observation, which is given out once.
    _unread: Observation | None = None

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        mover = self._deal(seed, options)
        agents = self.agents
        self.agent_selection = agents[mover]
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos = self._infos()
        self._running, self._paid, self._unread = True, False, None

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        return _Turns(self, max_iter)

    def observe(self, agent: str) -> Observation:
        observation = self._unread
        if observation is None or agent != self.agent_selection:
            return self._look(self._seat(agent))
        self._unread = None
        return observation

    def last(
        self, observe: bool = True
    ) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        if not self.agents:
            raise ValueError("no agent is in play. Call reset().")
        agent = self.agent_selection
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def step(self, action: Any) -> None:
        state = self._state
        if state is None or not self._running:
            self._retire(action)
            return
        outcome, seen = self._play(state, action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        if self._paid or outcome & PAID:
            self.rewards, self._paid = self._rewards(), bool(outcome & PAID)
            self._accumulate_rewards()
        if outcome & SCORED:
            self.infos = self._infos()
        if (seat := outcome & SEAT_BITS) == OVER:
            ended = self.truncations if outcome & TRUNCATED else self.terminations
            ended.update(dict.fromkeys(self.agents, True))
            self.agent_selection = self.agents[0]
            self._running, self._unread = False, None
        else:
            self.agent_selection = self.possible_agents[seat]
            self._unread = seen
        if self.render_mode == "human":
            self.render()

    def _retire(self, action: Any) -> None:
        """After the end each agent takes one more turn, to see its reward."""
        if not self.agents:
            raise ValueError("no agent is in play. Call reset().")
        if action is not None:
            raise ValueError("the game is over, so step with None until no agent is left")
        agent = self.agent_selection
        self.agents.remove(agent)
        del self.terminations[agent], self.truncations[agent], self.infos[agent]
        del self._cumulative_rewards[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]
