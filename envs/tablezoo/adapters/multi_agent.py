"""What PettingZoo's two interfaces share: one game, with an agent in every seat."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.compiler.machine_code import Bytes, Floats, Mask, kernel
from ..engine.compiler.primitives import as_record, enter, local_floats
from ..engine.compiler.rules import rule
from ..engine.rules.chance import episode_seed, seed_from
from ..engine.rules.core import MAX_PLAYERS, Core, is_legal
from ..engine.runtime import moves
from ..engine.runtime.game import Game
from ..engine.runtime.moves import ILLEGAL, play_or_forfeit, start, write_baseline, write_earnings
from ..engine.runtime.narration import agent_name
from ..engine.runtime.program import Entry
from ..engine.runtime.state import State, View, warn_of_forfeit
from ..play.history import Story
from .rendering import METADATA, Renderer
from .spaces import action_number, observation_box

Observation = dict[str, NDArray[Any]]

# `take_turn` returns the next seat to move, plus PAID if any reward is not zero; or OVER.
PAID = 8
OVER = -1


@rule
def _show_mover(program: Bytes, state: Bytes, observation: Floats, mask: Mask) -> None:
    core = as_record(Core, state)
    enter(program, Entry.OBSERVE, state, observation, core.player)
    for index in range(core.legal.count):
        mask[core.legal.actions[index]] = 1


@rule
def _play_for_rewards(program: Bytes, state: Bytes, action: int, rewards: Floats) -> bool:
    baseline, paid = local_floats(MAX_PLAYERS), False
    write_baseline(program, state, baseline)
    play_or_forfeit(program, state, action)
    write_earnings(program, state, rewards)
    for seat in range(len(rewards)):
        rewards[seat] -= baseline[seat]
        paid = paid or rewards[seat] != 0
    return paid


@kernel
def take_turn(
    program: Bytes, state: Bytes, action: int, rewards: Floats, observation: Floats, mask: Mask
) -> int:
    """A whole step in one call: play, pay, and write what the next seat sees. `mask` is zeroed."""
    core = as_record(Core, state)
    if not is_legal(core.legal, action):
        return ILLEGAL
    paid = _play_for_rewards(program, state, action, rewards)
    if core.done:
        return OVER
    _show_mover(program, state, observation, mask)
    return core.player + (PAID if paid else 0)


@kernel
def _forfeit(program: Bytes, state: Bytes, rewards: Floats) -> None:
    _play_for_rewards(program, state, ILLEGAL, rewards)


@kernel
def _deal(program: Bytes, state: Bytes, seed: int, episode: int) -> int:
    """Returns the deal's seed. The first episode is the game that `Game.new(seed)` gives."""
    deal = episode_seed(seed, 0, episode) if episode > 0 else seed
    start(program, state, deal)
    return deal


class SeatedAgents:
    """The part of an environment that does not depend on how agents take their turns."""

    metadata: dict[str, Any] = METADATA
    _on_illegal: str

    def __init__(self, name: str, *, render_mode: str | None = None, **options: Any) -> None:
        self._renderer = Renderer(render_mode)
        self.render_mode = render_mode
        self.game = game = Game(name, **options)
        # PettingZoo may turn an AEC game parallel only if a round of moves counts as one step.
        self.metadata = {**METADATA, "name": f"{name}_v0", "is_parallelizable": False}
        self.possible_agents = [agent_name(seat) for seat in range(game.players)]
        self.agents: list[str] = []
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=observation_box(game),
                action_mask=spaces.Box(0, 1, (game.num_actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(game.num_actions) for agent in self.possible_agents
        }
        self.state_space = observation_box(game, game.players)
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._forfeits = (game._options.on_illegal or self._on_illegal) == "forfeit"
        self._state: State | None = None
        self._step_rewards = np.zeros(game.players, np.float32)
        self._seed: int | None = None
        self._episode = 0
        self._story: Story | None = None
        self._news_from = 0
        self._last_mover = 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def position(self) -> State:
        """A copy of the whole truth: for scores, the names of actions, or a spectator's text."""
        return self._dealt().clone()

    def view(self, agent: str) -> View:
        """What an agent knows, in the form that tablezoo's policies act on."""
        return self._dealt().view(self._seat(agent))

    def state(self) -> NDArray[np.float32]:
        """Every seat's observation, end to end, for a centralised critic."""
        return np.concatenate([self._dealt().observe(seat) for seat in self._seats.values()])

    def render(self) -> Any:
        """The table as the seat to move sees it, or at the end the seat that moved last."""
        state = self._dealt()
        seat = self._last_mover if state.done else state.player
        news = [] if self._story is None else self._story.lines(state, seat, self._news_from)
        return self._renderer.render(state, seat, news)

    def close(self) -> None:
        self._renderer.close()

    def _dealt(self) -> State:
        if self._state is None:
            raise ValueError("call reset() first")
        return self._state

    def _seat(self, agent: str) -> int:
        if agent not in self._seats:
            raise ValueError(f"unknown agent {agent!r}. Choose from: {', '.join(self._seats)}.")
        return self._seats[agent]

    def _deal(self, seed: int | None) -> State:
        if seed is not None or self._seed is None:
            self._seed, self._episode = seed_from(seed), 0
        if self._state is None:
            self._state = State(self.game, np.empty(self.game._state_size, np.uint8))
        deal = _deal.compiled(self.game._program, self._state._data, self._seed, self._episode)
        self._episode += 1
        self.agents = self.possible_agents.copy()
        if self.render_mode == "ansi":
            self._story, self._news_from = Story(self.game, deal), 0
        elif self.render_mode == "human":
            self.render()
        return self._state

    def _look(self, seat: int) -> Observation:
        game = self.game
        observation = np.empty(game.observation_size, np.float32)
        mask = np.empty(game.num_actions, np.int8)
        moves.look.compiled(game._program, self._dealt()._data, seat, observation, mask)
        return {"observation": observation, "action_mask": mask}

    def _note_for_render(self, action: Any) -> None:
        state = self._dealt()
        self._last_mover = state.player
        if self._story is not None and action_number(action) in state.legal_actions():
            self._story.note(state, action_number(action))
            self._news_from = self._story.length_at(state)

    def _punish(self, action: Any) -> None:
        """Raise for an illegal action, or end the game and leave its rewards in `_step_rewards`."""
        state = self._dealt()
        if not self._forfeits:
            raise state._refusal(action)
        warn_of_forfeit()
        _forfeit(self.game._program, state._data, self._step_rewards)
        self._story = None
