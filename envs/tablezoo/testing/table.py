"""A table for rules tests: set up a position, act by name, and look at the result."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..engine.compiler.primitives import enter, loaded_dice
from ..engine.rules.core import current, drop_pending
from ..engine.runtime import moves
from ..engine.runtime.game import Game
from ..engine.runtime.narration import Event, listening
from ..engine.runtime.program import CARRY_ON, Entry
from ..engine.runtime.state import State
from ..engine.support.spelling import index_of


class Table:
    """One game, run as plain Python: it needs no compilation, checks bounds and tells its story.

    Edit `state` or call rules on it, push the step to test after `clear_pending`, and `carry_on`.
    Numbers put in `rolls` are the next results of `roll`.
    """

    def __init__(self, game: Game, seed: int = 0) -> None:
        self.game = game
        self.position = State(game, np.zeros(game._state_size, np.uint8))
        self.scene = game._scene(self.position._data)
        self.state: Any = self.scene.state
        self.cards: Any = self.scene.cards
        self.rolls: list[int] = []
        self.events: list[Event] = []
        self.run(moves.start, game._uncompiled_program, self.position._data, seed)

    def run(self, rule: Any, *args: Any) -> Any:
        """Call a rule with the fixed rolls, and keep what it tells."""
        token = loaded_dice.set(self.rolls)
        try:
            with listening(self.game._spec, self.scene) as events:
                result = rule(*args)
        finally:
            loaded_dice.reset(token)
        self.events += events
        return result

    def _enter(self, entry: Entry, number: int = 0, out: Any = None) -> int:
        data = self.position._data
        out = data if out is None else out
        return int(self.run(enter, self.game._uncompiled_program, entry, data, out, number))

    def clear_pending(self) -> None:
        drop_pending(self.state.core)

    def carry_on(self) -> None:
        """Play on to the next real decision, or offer the current one again after an edit."""
        self._enter(Entry.PLAY, CARRY_ON)

    @property
    def player(self) -> int:
        return self.position.player

    @property
    def step(self) -> Any:
        """The decision that the game waits for."""
        return self.game._spec.flow.steps(current(self.state.core).step)

    @property
    def log(self) -> list[str]:
        return [event.text for event in self.events]

    def legal(self) -> list[str]:
        return [self.position.action_name(action) for action in self.position.legal_actions()]

    def do(self, *names: str) -> None:
        """Take these actions one after another."""
        for name in names:
            index = index_of(name, self.legal(), "legal action")
            self._enter(Entry.PLAY, self.position.legal_actions()[index])

    def scripted(self, style: int = 0) -> str:
        """The name of the action that the script would take."""
        return self.position.action_name(self._enter(Entry.SCRIPTED, style))

    def observe(self, seat: int) -> dict[str, Any]:
        observation = np.zeros(self.game.observation_size, np.float32)
        self._enter(Entry.OBSERVE, seat, observation)
        return self.game.layout.split(observation)

    def check(self) -> None:
        """Assert the game's invariants."""
        self._enter(Entry.CHECK)
