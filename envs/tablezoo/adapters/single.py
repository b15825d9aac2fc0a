"""A Gymnasium environment: one learner, with the other seats played inside."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.runtime.game import Game
from ..engine.runtime.state import State, View
from ..play.learner_batch import SoloBatch
from .rendering import METADATA, Renderer
from .spaces import PLACEHOLDER, action_number, observation_box


class TableEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """Make one with `gymnasium.make`.

    `others` plays the other seats: one policy, a list, or a pool `{policy: weight}`. `seat` is a
    number, a role such as a faction, or None for a random seat in each game.
    """

    metadata = METADATA

    def __init__(
        self,
        name: str,
        *,
        others: Any = None,
        seat: int | str | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._renderer = Renderer(render_mode)
        self.render_mode = render_mode
        # Gymnasium's vector environments write into the metadata of the first one they hold.
        self.metadata = dict(METADATA)
        self.game = Game(name, **options)
        self.observation_space = observation_box(self.game)
        self.action_space = spaces.Discrete(self.game.num_actions)
        self._solo = SoloBatch(
            self.game, 1, others, seat, restart=False, narrating=render_mode == "ansi"
        )
        self._action = np.zeros(1, np.int64)
        self._seat: int | None = None
        self._running = False
        self._news_from = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        self._solo.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        self._seat, self._running, self._news_from = self._solo.first_result()[0], True, 0
        return self._show()

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        if not self._running:
            raise ValueError("no game is running. Call reset().")
        solo = self._solo
        self._action[0] = number = action_number(action)
        if number < 0 and not solo.forfeits:
            raise solo.state(0)._refusal(action)
        news_from = solo.story(0).length_at(solo.state(0)) if self.render_mode == "ansi" else 0
        solo.step_checked(self._action)
        self._seat, reward, terminated, truncated = solo.first_result()
        self._news_from = news_from
        if terminated or truncated:
            self._running = False
            # A vector environment asks for one more action before it resets.
            solo.masks[0, PLACEHOLDER] = True
        observation, info = self._show()
        if not self._running:
            info["is_success"] = float(solo.slots["final_win"][0])
        return observation, reward, terminated, truncated, info

    def _show(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self._solo.masks[0].astype(np.int8), "seat": self._seat}
        return self._solo.observations[0].copy(), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's MaskablePPO looks for."""
        mask: NDArray[np.bool_] = self._solo.masks[0].copy()
        return mask

    def set_others(self, others: Any) -> None:
        """Change the policies in the other seats, at once and in a running game too."""
        self._solo.set_others(others)

    @property
    def position(self) -> State:
        """A copy of the whole truth: for scores, the names of actions, or a spectator's text."""
        self._learners_seat()
        return self._solo.state(0)

    def view(self) -> View:
        """What the learner knows, in the form that tablezoo's policies act on."""
        return self.position.view(self._learners_seat())

    def _learners_seat(self) -> int:
        if self._seat is None:
            raise ValueError("call reset() first")
        return self._seat

    def render(self) -> Any:
        """The table as the learner sees it. The text starts with what the last step led to."""
        state, seat, news = self.position, self._learners_seat(), []
        if self.render_mode == "ansi":
            news = self._solo.story(0).lines(state, seat, self._news_from)
        return self._renderer.render(state, seat, news)

    def close(self) -> None:
        self._renderer.close()
