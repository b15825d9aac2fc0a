"""What PettingZoo's two interfaces share: one game, with an agent in every seat."""

from __future__ import annotations

from typing import Annotated, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.compiler.machine_code import Bytes, Floats, Mask, brief_kernel
from ..engine.compiler.primitives import as_record, enter
from ..engine.compiler.records import Array, Record, size_of
from ..engine.compiler.rules import rule
from ..engine.rules.chance import episode_seed, seed_from
from ..engine.rules.core import MAX_PLAYERS, Core, is_legal
from ..engine.runtime import moves
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.moves import ILLEGAL, play_any, start
from ..engine.runtime.narration import agent_name
from ..engine.runtime.program import Entry
from ..engine.runtime.rewards import Accounts, open_accounts, settle_all
from ..engine.runtime.running import RunningGames, starting_position
from ..engine.runtime.sealing import Sealed
from ..engine.runtime.state import State, View, warn_of_forfeit
from ..engine.runtime.stepping import MAX_DEALS, NO_GAME
from ..engine.support.arguments import NO_NUMBER, action_number
from ..play.history import History
from .rendering import METADATA, Renderer
from .reset_options import read_reset_options
from .spaces import central_state_box, observation_space

Observation = dict[str, Any]

# `_take_turn` returns the seat to move, or OVER, and adds these flags.
SEAT_BITS = OVER = 7
PAID, SCORED, TRUNCATED = 8, 16, 32
_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)


class Books(Record):
    """Kernels get it as one array of floats, since each argument adds to the cost of a call."""

    rewards: Annotated[Array[float], MAX_PLAYERS]
    scores: Annotated[Array[float], MAX_PLAYERS]
    accounts: Accounts
    takes_illegal: bool


@rule
def _write_scores(program: Bytes, state: Bytes, books: Books) -> bool:
    changed = False
    for seat in range(as_record(Core, state).players):
        score = enter(program, Entry.SCORE, state, state, seat)
        changed = changed or score != books.scores[seat]
        books.scores[seat] = score
    return changed


@brief_kernel
def _take_turn(
    program: Bytes, state: Bytes, action: int, books: Floats, observation: Floats, mask: Mask
) -> int:
    """A whole step in one call: play, pay, and write what the next seat sees."""
    core, kept = as_record(Core, state), as_record(Books, books)
    if not kept.takes_illegal and not is_legal(core.legal, action):
        return ILLEGAL
    play_any(program, state, action)
    settle_all(program, state, kept.accounts, books)
    flags = SCORED if _write_scores(program, state, kept) else 0
    for seat in range(core.players):
        if kept.rewards[seat] != 0:
            flags |= PAID
    if core.done:
        return (TRUNCATED if core.truncated else 0) | OVER | flags
    enter(program, Entry.OBSERVE, state, observation, core.player)
    for index in range(core.legal.count):
        mask[core.legal.actions[index]] = 1
    return core.player | flags


@brief_kernel
def _deal(program: Bytes, state: Bytes, seed: int, episode: int) -> tuple[int, int]:
    """Returns the deal's seed and its episode. Episode 0 is the game that `Game.new(seed)` gives.

    A game that is over as it is dealt is passed over, as in a batch.
    """
    for number in range(episode, episode + MAX_DEALS):
        deal = episode_seed(seed, 0, number) if number > 0 else seed
        start(program, state, deal)
        if not as_record(Core, state).done:
            return deal, number
    raise ValueError(NO_GAME)


@brief_kernel
def _open_books(program: Bytes, state: Bytes, books: Floats) -> int:
    """Returns the seat to move."""
    open_accounts(program, state, as_record(Books, books).accounts)
    _write_scores(program, state, as_record(Books, books))
    return as_record(Core, state).player


class SeatedAgents(Sealed):
    """The part of an environment that does not depend on how agents take their turns."""

    metadata: dict[str, Any] = METADATA
    _on_illegal: str

    def __init__(self, name: str, *, render_mode: str | None = None, **options: Any) -> None:
        self._renderer = Renderer(render_mode)
        self.render_mode = render_mode
        self._game = game = Game(name, **options)
        title = game.name.replace("-", "_") if "-" in game.name else f"{game.name}_v0"
        # PettingZoo may turn an AEC game parallel only if a round of moves counts as one step.
        self.metadata = {**METADATA, "name": title, "is_parallelizable": False}
        self.possible_agents = [agent_name(seat) for seat in range(game.players)]
        self.agents: list[str] = []
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=observation_space(game),
                action_mask=spaces.Box(0, 1, (game.num_actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(game.num_actions) for agent in self.possible_agents
        }
        self.state_space = central_state_box(game)
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._on_illegal = internals(game).options.on_illegal or self._on_illegal
        self._state: State | None = None
        self._books = np.zeros(size_of(Books), np.uint8).view(np.float32)
        self._sizes = internals(game).encoding.size, game.num_actions
        self._is_flat = game.observation == "flat"
        self._illegal_actions = [0] * game.players
        self._seed: int | None = None
        self._episode = 0
        self._history: History | None = None
        self._news_from = 0
        self._last_mover = 0

    @property
    def game(self) -> Game:
        return self._game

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
        """For a centralised critic: each seat's flat observation, or its position, end to end."""
        alone = RunningGames(self._game, 1)
        alone.states[0] = internals(self._dealt()).data
        central: NDArray[np.float32] = alone.central_states()[0]
        return central

    def render(self) -> Any:
        """The table as the seat to move sees it, or at the end the seat that moved last."""
        if self._renderer.is_off():
            return None
        state, history = self._dealt(), self._history
        seat = self._last_mover if state.done else state.player
        news = [] if history is None else history.lines(state, seat, self._news_from)
        return self._renderer.render(state, seat, news)

    def close(self) -> None:
        self._renderer.close()

    def _dealt(self) -> State:
        if self._state is None:
            raise ValueError("call reset() first")
        return self._state

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self._seats:
            raise ValueError(f"unknown agent {agent!r}. Choose from: {', '.join(self._seats)}.")
        return self._seats[agent]

    def _deal(self, seed: int | None, options: dict[str, Any] | None) -> int:
        """Returns the seat to move."""
        game, position = self._game, read_reset_options(options).get("position")
        data = None if position is None else starting_position(game, position)
        if seed is not None or self._seed is None:
            self._seed, self._episode = seed_from(seed), 0
        inside, deal = internals(game), -1
        if data is None:
            data = np.empty(inside.state_size, np.uint8)
            deal, self._episode = _deal.unchecked(inside.program, data, self._seed, self._episode)
        mover = _open_books.unchecked(inside.program, data, self._books)
        self._state = State(game, data)
        self._episode += 1
        self._illegal_actions = [0] * game.players
        self.agents = self.possible_agents.copy()
        if self.render_mode == "ansi":
            self._history, self._news_from = History(self._state, deal), 0
        elif self.render_mode == "human":
            self.render()
        return mover

    def _look(self, seat: int) -> Observation:
        game, (floats, actions) = internals(self._game), self._sizes
        row, mask = np.zeros(floats, _FLOAT32), np.empty(actions, _INT8)
        moves.look.unchecked(game.program, internals(self._dealt()).data, seat, row, mask)
        seen = row if self._is_flat else game.encoding.unpack(row)
        return {"observation": seen, "action_mask": mask}

    def _play(self, state: State, action: Any) -> tuple[int, Observation]:
        """Returns what `_take_turn` does, and what the next seat sees."""
        if self.render_mode:
            self._note_for_render(action)
        # A call costs a fiftieth of a step, so this path makes as few as it can.
        game, data, (floats, actions) = self._game._internals, state._internals.data, self._sizes
        row = np.empty(floats, _FLOAT32) if self._is_flat else game.encoding.blank()
        mask = np.zeros(actions, _INT8)
        is_plain = type(action) is int and 0 <= action < actions
        number, books = action if is_plain else action_number(action), self._books
        outcome = _take_turn.unchecked(game.program, data, number, books, row, mask)
        if outcome == ILLEGAL:
            self._allow_illegal(state, action)
            outcome = SCORED | _take_turn(game.program, data, number, books, row, mask)
            Books.over(books).takes_illegal = False
        seen = row if self._is_flat else game.encoding.unpack(row)
        return outcome, {"observation": seen, "action_mask": mask}

    def _allow_illegal(self, state: State, action: Any) -> None:
        if self._on_illegal == "raise" or action_number(action) == NO_NUMBER:
            raise internals(state).refusal(action)
        if self._on_illegal == "forfeit":
            warn_of_forfeit()
            self._history = None
        self._illegal_actions[state.player] += 1
        Books.over(self._books).takes_illegal = True

    def _rewards(self) -> dict[str, float]:
        return dict(zip(self._seats, self._books.tolist(), strict=False))

    def _infos(self) -> dict[str, dict[str, Any]]:
        infos, books = {}, self._books
        for agent, seat in self._seats.items():
            infos[agent] = {"score": int(books.item(MAX_PLAYERS + seat))}
        if self._on_illegal == "random":
            for agent, seat in self._seats.items():
                infos[agent]["illegal_actions"] = self._illegal_actions[seat]
        return infos

    def _note_for_render(self, action: Any) -> None:
        state = self._dealt()
        self._last_mover = state.player
        if self._history is not None and action_number(action) in state.legal_actions():
            self._history.note(state, action_number(action))
            self._news_from = self._history.length_at(state)
