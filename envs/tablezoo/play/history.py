"""What has happened in one game, in words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..engine.runtime.game import Game
from ..engine.runtime.internals import internals
from ..engine.runtime.narration import Event
from ..engine.runtime.state import State

_GAP = Event("(Some moves were not recorded.)")


@dataclass
class _Deal:
    game: Game
    seed: int

    @cached_property
    def events(self) -> list[Event]:
        return internals(self.game).narrated_deal(self.seed)[1]


@dataclass
class _Move:
    before: State
    action: int | None
    """None stands for moves that nobody noted."""

    @cached_property
    def events(self) -> list[Event]:
        return [_GAP] if self.action is None else internals(self.before).narrate(self.action)


class History:
    """Note each choice as it is made. Narration is slow, so it waits until somebody asks.

    Moves with a single legal action need no note.
    """

    def __init__(self, now: State, seed: int) -> None:
        """`seed` dealt the game that stands at `now`. With a negative one it starts here."""
        self._entries: list[_Deal | _Move] = [_Deal(now.game, seed)] if seed >= 0 else []
        self._latest = now.game.new(seed) if seed >= 0 else now.clone()
        self._chosen: int | None = None

    def length_at(self, state: State) -> int:
        """A bookmark for `lines`: the history's length, now that the game has reached `state`."""
        self._catch_up(state)
        return len(self._entries)

    def note(self, state: State, action: int) -> None:
        """Say that `action` is about to be taken in `state`."""
        self._catch_up(state)
        self._chosen = action

    def lines(self, state: State, seat: int, since: int = 0) -> list[str]:
        """What a seat saw on the way to `state`, from a bookmark on."""
        self._catch_up(state)
        events = (event for entry in self._entries[since:] for event in entry.events)
        return [event.text for event in events if event.seen_by(seat)]

    def _catch_up(self, state: State) -> None:
        if state.steps == self._latest.steps:
            return
        replayed, action, played = self._latest.clone(), self._chosen, []
        while replayed.steps < state.steps:
            legal = replayed.legal_actions()
            if len(legal) == 1:
                action = legal[0]
            if action is None or action not in legal:
                break
            played.append(_Move(replayed.clone(), action))
            replayed.apply(action)
            action = None
        # A caller may have taken another action than the one that was noted.
        faithful = np.array_equal(internals(replayed).data, internals(state).data)
        self._entries += played if faithful else [_Move(self._latest, None)]
        self._latest, self._chosen = state.clone(), None
