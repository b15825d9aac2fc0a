"""One position of a game, and what one seat knows of it."""

from __future__ import annotations

import operator
import warnings
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..compiler.machine_code import Bytes
from ..rules.chance import seed_from
from ..rules.core import Core, current, forfeit, win_share
from . import moves
from .narration import Event, agent_name, listening, phrase
from .program import Entry

if TYPE_CHECKING:
    from .game import Game

_NO_RESULT = np.zeros(0, np.float32)


def warn_of_forfeit() -> None:
    """Python shows a warning from one place once, however many games are forfeited."""
    warnings.warn(
        "An illegal action forfeited the game. Choose only actions that the mask allows: "
        'observation["action_mask"], info["action_mask"] or env.action_masks(), as '
        'sb3-contrib\'s MaskablePPO does. Pass on_illegal="raise" to get an error instead.',
        stacklevel=1,
    )


class State:
    """The whole truth about one game. Hand a policy `view(seat)` instead."""

    def __init__(self, game: Game, data: Bytes) -> None:
        self.game = game
        self._data = data

    @cached_property
    def _core(self) -> Core:
        return Core.over(self._data)

    def _call(self, entry: Entry, number: int = 0, out: NDArray[np.float32] = _NO_RESULT) -> int:
        return moves.call_entry(self.game._program, int(entry), self._data, out, number)

    def _seat(self, seat: SupportsIndex) -> int:
        if not isinstance(seat, SupportsIndex) or not 0 <= int(seat) < self.game.players:
            raise ValueError(f"a seat is a number from 0 to {self.game.players - 1}, not {seat!r}")
        return int(seat)

    @property
    def player(self) -> int:
        """The seat that decides next, or -1 when the game is done."""
        return self._core.player

    @property
    def done(self) -> bool:
        """Whether the game has ended, by its rules or at the step limit."""
        return self._core.done

    @property
    def truncated(self) -> bool:
        return self._core.truncated

    @property
    def steps(self) -> int:
        return self._core.steps

    def legal_actions(self) -> list[int]:
        legal = self._core.legal
        actions: list[int] = legal.actions._bytes.cast("h")[: legal.count].tolist()
        return actions

    def apply(self, action: SupportsIndex) -> None:
        """Take an action for `player`. An illegal one raises `ValueError` and changes nothing."""
        try:
            outcome = moves.try_action(self.game._program, self._data, operator.index(action))
        except (TypeError, OverflowError):
            outcome = moves.ILLEGAL
        if outcome == moves.ILLEGAL:
            if self.done or self.game._options.on_illegal != "forfeit":
                raise self._refusal(action)
            warn_of_forfeit()
            self._forfeit()

    def _forfeit(self) -> None:
        forfeit(self._core)

    def _refusal(self, action: object) -> ValueError:
        if self.done:
            return ValueError("the game is over, so no action is legal. Start a new one.")
        legal = ", ".join(f"{a} ({self.action_name(a)})" for a in self.legal_actions())
        return ValueError(
            f"action {action} is illegal for {agent_name(self.player)}. Legal actions: {legal}."
        )

    def _narrate(self, action: int) -> list[Event]:
        """What a legal action would lead to. It is slow, and leaves this state as it is."""
        game, data = self.game, self._data.copy()
        with listening(game._spec, game._scene(data)) as events:
            moves.try_action.uncompiled(game._uncompiled_program, data, int(action))
        return events

    def _scripted(self, style: int = 0) -> int:
        """The action that the script would take."""
        return self._call(Entry.SCRIPTED, style)

    def action_name(self, action: SupportsIndex) -> str:
        spec = self.game._spec
        if not isinstance(action, SupportsIndex) or not 0 <= int(action) < spec.actions.count:
            raise ValueError(f"an action is from 0 to {spec.actions.count - 1}, not {action!r}")
        try:
            return phrase(spec, self.game._scene(self._data), *spec.actions.parts(int(action)))
        except IndexError:
            # The action space has room for more cards than this set has.
            return f"unused action {int(action)}"

    def _prompt(self) -> str:
        """What the seat to move is being asked."""
        spec, ask = self.game._spec, current(self._core)
        values = (ask.subject, ask.target, ask.amount, ask.extra)
        return phrase(spec, self.game._scene(self._data), spec.flow.prompts[ask.step], values)

    def observe(self, seat: SupportsIndex) -> NDArray[np.float32]:
        observation = np.empty(self.game.observation_size, np.float32)
        self._call(Entry.OBSERVE, self._seat(seat), observation)
        return observation

    def text(self, seat: SupportsIndex | None = None) -> str:
        """The table as one seat sees it, or with everything shown."""
        viewer = None if seat is None else self._seat(seat)
        table = self.game._spec.text(self.game._scene(self._data), viewer)
        return f"{table.rstrip()}\n{self._status()}"

    def _status(self) -> str:
        if not self.done:
            return f"{self._seat_name(self.player)} to decide: {self._prompt()}"
        if self.truncated:
            return "The game stopped at the step limit."
        core, seats = self._core, range(self.game.players)
        quitters = [self._seat_name(seat) for seat in seats if core.forfeited >> seat & 1]
        opening = f"{quitters[0]} forfeits. " if quitters else "Game over. "
        if self.game.cooperative:
            return opening + ("The team wins." if core.winners else "The team loses.")
        winners = [self._seat_name(seat) for seat in seats if core.winners >> seat & 1]
        if len(winners) == 1:
            return f"{opening}{winners[0]} wins."
        return opening + (f"{' and '.join(winners)} share the win." if winners else "No seat wins.")

    def _seat_name(self, seat: int) -> str:
        return phrase(self.game._spec, self.game._scene(self._data), "{seat}", [seat])

    def returns(self) -> list[float]:
        """Each seat's outcome so far, without shaping."""
        return list(self._core.returns)[: self.game.players]

    def scores(self) -> list[int]:
        """Each seat's score, in the game's own points."""
        return [self._call(Entry.SCORE, seat) for seat in range(self.game.players)]

    def win_shares(self) -> list[float]:
        """1 for a seat that won, a part of that for a win shared with rivals, and otherwise 0."""
        return [win_share(self._core, seat) for seat in range(self.game.players)]

    def roles(self) -> list[str]:
        """Each seat's saint, hero or faction. Empty if the game has none."""
        names = self.game.role_names
        return [names[self._core.roles[seat]] for seat in range(self.game.players) if names]

    def clone(self) -> State:
        return State(self.game, self._data.copy())

    def resample(self, seat: SupportsIndex, seed: int | None = None) -> State:
        """A new state that `seat` cannot tell from this one, with all else drawn afresh."""
        data = self._data.copy()
        moves.resample_state(self.game._program, data, self._seat(seat), seed_from(seed))
        return State(self.game, data)

    def view(self, seat: SupportsIndex) -> View:
        return View(self.resample(seat, 0), self._seat(seat))

    def to_bytes(self) -> bytes:
        """The position, for `Game.from_bytes` in another process of the same release."""
        data = self._data.tobytes()
        return data + self.game._seal(data)

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self, seat: int | None = None) -> str:
        """Notebooks show this picture."""
        from ...viewer.pictures import picture_of
        from ..drawing.markup import to_svg

        return to_svg(picture_of(self, seat))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.game.from_bytes, (self.to_bytes(),)

    def __deepcopy__(self, memo: Any) -> State:
        return self.clone()


class View:
    """What one seat knows. Inside is a resampled state, so no hidden fact can be dug out of it."""

    def __init__(self, stand_in: State, seat: int) -> None:
        self._stand_in = stand_in
        self.game = stand_in.game
        self.seat = seat

    @cached_property
    def observation(self) -> NDArray[np.float32]:
        return self._stand_in.observe(self.seat)

    @property
    def legal_actions(self) -> list[int]:
        """A new list, in ascending order. Empty when another seat is to move."""
        return self._stand_in.legal_actions() if self._stand_in.player == self.seat else []

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        mask = np.zeros(self.game.num_actions, np.bool_)
        mask[self.legal_actions] = True
        return mask

    @cached_property
    def action_features(self) -> NDArray[np.float32]:
        """A row for each of `legal_actions`, with the columns of `game.feature_layout`."""
        rows = np.empty((len(self.legal_actions), self.game.feature_layout.size), np.float32)
        if self.legal_actions:
            self._stand_in._call(Entry.DESCRIBE, out=rows.reshape(-1))
        return rows

    @cached_property
    def text(self) -> str:
        return self._stand_in.text(self.seat)

    def action_name(self, action: SupportsIndex) -> str:
        return self._stand_in.action_name(action)

    def sample(self, seed: int | None = None) -> State:
        """A full state that is consistent with this view."""
        return self._stand_in.resample(self.seat, seed)

    def _repr_svg_(self) -> str:
        return self._stand_in._repr_svg_(self.seat)
