"""A Gymnasium environment: one learner, with the other seats played inside."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.rules.chance import seed_from
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.state import State, View
from ..engine.support.arguments import NO_NUMBER, action_number
from ..play.learner_batch import LearnerBatch
from .learner import LearnerEnv, seed_of_generator
from .rendering import METADATA, Renderer
from .reset_options import read_reset_options
from .spaces import PLACEHOLDER, observation_space


class TableEnv(LearnerEnv, gymnasium.Env[Any, Any]):
    """Make one with `gymnasium.make`.

    `others` plays the other seats: one policy, a list, or a pool `{policy: weight}`. `seat` is a
    number, a role such as a faction, or None for a random seat in each game. `mix` lists
    options or positions, from which each game is drawn.
    """

    metadata = METADATA

    def __init__(
        self,
        name: str,
        *,
        others: Any = None,
        seat: int | str | None = None,
        mix: Any = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._renderer = Renderer(render_mode)
        self.render_mode = render_mode
        # Gymnasium's vector environments write into the metadata of the first one they hold.
        self.metadata = dict(METADATA)
        self.game = Game(name, **options)
        self.observation_space = observation_space(self.game)
        self.action_space = spaces.Discrete(self.game.num_actions)
        self._batch = LearnerBatch(
            self.game, 1, others, seat, mix=mix, restart=False, narrating=render_mode == "ansi"
        )
        self._action = np.zeros(1, np.int64)
        self._seat: int | None = None
        self._running = False
        self._news_from = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        position = read_reset_options(options).get("position")
        dealing = seed_of_generator(self, self._batch.seeded) if seed is None else seed_from(seed)
        self._batch.reset(dealing, None if position is None else {0: position})
        super().reset(seed=None if seed is None else int(seed))
        self._seat, self._score = self._batch.first_result()[:2]
        self._running, self._news_from = True, 0
        return self._show()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self._running:
            raise ValueError("no game is running. Call reset().")
        batch = self._batch
        masks = batch.masks
        is_plain = type(action) is int and 0 <= action < masks.size
        self._action[0] = number = action if is_plain else action_number(action)
        is_legal = (is_plain or 0 <= number < masks.size) and masks.item(number)
        if not is_legal and (number == NO_NUMBER or batch.on_illegal == "raise"):
            raise internals(batch.state(0)).refusal(action)
        news_from = batch.history(0).length_at(batch.state(0)) if self.render_mode == "ansi" else 0
        batch.step_checked(self._action, is_legal)
        self._seat, self._score, reward, terminated, truncated = batch.first_result()
        self._news_from = news_from
        if terminated or truncated:
            self._running = False
            # A vector environment asks for one more action before it resets.
            masks[0, PLACEHOLDER] = True
        observation, info = self._show()
        if not self._running:
            for key, field in batch.info_fields(ended=True).items():
                info[key] = batch.slots[field].item()
        return observation, reward, terminated, truncated, info

    def _show(self) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        batch = self._batch
        mask = batch.masks[0].astype(np.int8)
        info = {"action_mask": mask, "seat": self._seat, "score": self._score}
        if batch.on_illegal == "random":
            info["illegal_actions"] = batch.slots["illegal_actions"].item()
        return batch.copy_observations(0), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's MaskablePPO looks for."""
        mask: NDArray[np.bool_] = self._batch.masks[0].copy()
        return mask

    def set_wrapper_attr(self, name: str, value: Any, *, force: bool = True) -> bool:
        self._check_settable(name)
        return super().set_wrapper_attr(name, value, force=force)

    @property
    def position(self) -> State:
        """A copy of the whole truth: for scores, the names of actions, or a spectator's text."""
        self._learners_seat()
        return self._batch.state(0)

    def view(self) -> View:
        """What the learner knows, in the form that tablezoo's policies act on."""
        return self.position.view(self._learners_seat())

    def _learners_seat(self) -> int:
        if self._seat is None:
            raise ValueError("call reset() first")
        return self._seat

    def render(self) -> Any:
        """The table as the learner sees it. The text starts with what the last step led to."""
        if self._renderer.is_off():
            return None
        state, seat, news = self.position, self._learners_seat(), []
        if self.render_mode == "ansi":
            news = self._batch.history(0).lines(state, seat, self._news_from)
        return self._renderer.render(state, seat, news)

    def close(self) -> None:
        self._renderer.close()
