"""A table for rules tests: set up a position, act by name, and look at the result."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ..engine.compiler.primitives import enter, loaded_dice
from ..engine.rules.core import current, drop_pending
from ..engine.runtime import moves
from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.narration import Event, listening
from ..engine.runtime.program import CARRY_ON, Entry
from ..engine.runtime.running import observing
from ..engine.runtime.state import State
from ..engine.support.spelling import index_of


class NamedFacts(NamedTuple):
    position: dict[str, Any]
    actions: dict[str, dict[str, Any]]
    """By an action's name and then a column's."""
    entities: dict[str, dict[str, Any]]
    """By a table's name and then a column's, with a value for each row."""
    targets: dict[str, list[tuple[str, int] | None]]
    """By an action's name: the table and row of each target."""


class Table:
    """One game, run as plain Python: it needs no compilation, checks bounds and tells its story.

    Edit `state` or call rules on it, push the step to test after `clear_pending`, and `carry_on`.
    Numbers put in `rolls` are the next results of `roll`.
    """

    def __init__(self, game: Game, seed: int = 0) -> None:
        self.game = game
        self.position = State(game, np.zeros(internals(game).state_size, np.uint8))
        self.scene = internals(self.position).scene
        self.state: Any = self.scene.state
        self.cards: Any = self.scene.cards
        self.rolls: list[int] = []
        self.events: list[Event] = []
        self.run(
            moves.start, internals(game).uncompiled_program, internals(self.position).data, seed
        )

    def run(self, rule: Any, *args: Any) -> Any:
        """Call a rule with the fixed rolls, and keep what it tells."""
        token = loaded_dice.set(self.rolls)
        try:
            with listening(internals(self.game).spec, self.scene) as events:
                result = rule(*args)
        finally:
            loaded_dice.reset(token)
        self.events += events
        return result

    def _enter(self, entry: Entry, number: int = 0, out: Any = None) -> int:
        data = internals(self.position).data
        out = data if out is None else out
        return int(
            self.run(enter, internals(self.game).uncompiled_program, entry, data, out, number)
        )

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
        return internals(self.game).spec.flow.steps(current(self.state.core).step)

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

    def _observe(self, seat: int, observation: str) -> Any:
        game, data = internals(observing(self.game, observation)), internals(self.position).data
        row = game.encoding.blank()
        self.run(enter, game.uncompiled_program, Entry.OBSERVE, data, row, seat)
        return game.encoding.unpack(row)

    def observe(self, seat: int) -> dict[str, Any]:
        """The flat observation's parts by name."""
        return self.game.layout.split(self._observe(seat, "flat"))

    def facts(self, seat: int | None = None) -> NamedFacts:
        """What `observation="entities"` shows a seat, by default the one to move."""
        seen = self._observe(self.player if seat is None else seat, "entities")
        layouts = observing(self.game, "entities").observation_layouts
        position, rows = (layouts[part].split(seen[part]) for part in ("position", "actions"))
        tables = [part for part in layouts if part not in ("position", "actions")]
        places = [(table, row) for table in tables for row in range(len(seen[table]))]
        names = self.legal() if seen["action_ids"][0] >= 0 else []
        targets = [
            [places[at] if at >= 0 else None for at in row] for row in seen["action_targets"]
        ]
        return NamedFacts(
            position,
            {
                name: {key: column[i] for key, column in rows.items()}
                for i, name in enumerate(names)
            },
            {table: layouts[table].split(seen[table]) for table in tables},
            dict(zip(names, targets, strict=False)),
        )

    def progress(self, seat: int) -> float:
        value = np.zeros(1, np.float32)
        self._enter(Entry.PROGRESS, seat, value)
        return float(value[0])

    def check(self) -> None:
        """Assert the game's invariants."""
        self._enter(Entry.CHECK)
