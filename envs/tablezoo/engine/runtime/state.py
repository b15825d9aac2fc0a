"""One position of a game, and what one seat knows of it."""

from __future__ import annotations

import warnings
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..compiler.machine_code import Bytes
from ..declare.observations import Observation
from ..rules.chance import seed_from
from ..rules.core import win_share
from ..support.arguments import NO_NUMBER, action_number
from . import hooks, moves
from .explanations import Explanation, Trials
from .internals import StateInternals, internals
from .program import Entry
from .sealing import Sealed

if TYPE_CHECKING:
    from .game import Game


def warn_of_forfeit() -> None:
    """Python shows a warning from one place once, however many games are forfeited."""
    warnings.warn(
        "An illegal action forfeited the game. Choose only actions that the mask allows: "
        'observation["action_mask"], info["action_mask"] or env.action_masks(), as '
        'sb3-contrib\'s MaskablePPO does. Pass on_illegal="raise" to get an error instead, or '
        '"random" for a learner that has no masks.',
        stacklevel=1,
    )


class State:
    """The whole truth about one game. Hand a policy `view(seat)` instead."""

    def __init__(self, game: Game, data: Bytes) -> None:
        self._game = game
        self._internals = StateInternals(internals(game), data)

    @property
    def game(self) -> Game:
        """The game that this is a position of."""
        return self._game

    @property
    def player(self) -> int:
        """The seat that decides next, or -1 when the game is done."""
        return self._internals.core.player

    @property
    def done(self) -> bool:
        """Whether the game has ended, by its rules or at the step limit."""
        return self._internals.core.done

    @property
    def truncated(self) -> bool:
        """Whether the step limit ended the game."""
        return self._internals.core.truncated

    @property
    def steps(self) -> int:
        """How many decisions have been made, by all seats."""
        return self._internals.core.steps

    def legal_actions(self) -> list[int]:
        """The actions that `player` may take, in ascending order."""
        return self._internals.legal_actions()

    def apply(self, action: SupportsIndex) -> None:
        """Take an action for `player`. An illegal one raises `ValueError` and changes nothing."""
        game, data, number = internals(self._game), self._internals.data, action_number(action)
        if moves.try_action.compiled(game.program, data, number) == moves.ILLEGAL:
            if self.done or number == NO_NUMBER or game.options.on_illegal in (None, "raise"):
                raise self._internals.refusal(action)
            if game.options.on_illegal == "forfeit":
                warn_of_forfeit()
            moves.take_any_action(game.program, data, moves.ILLEGAL)

    def action_name(self, action: SupportsIndex) -> str:
        """An action in words, as it reads in this position."""
        count, number = self.game.num_actions, action_number(action)
        if not 0 <= number < count:
            raise ValueError(f"an action is from 0 to {count - 1}, not {action!r}")
        return self._internals.action_name(number)

    def observe(self, seat: SupportsIndex) -> Observation:
        """What a seat sees, in the observation that the game was loaded with."""
        encoding = internals(self.game).encoding
        row = encoding.blank()
        self._internals.call(Entry.OBSERVE, self._internals.checked_seat(seat), row)
        return encoding.unpack(row)

    def text(self, seat: SupportsIndex | None = None) -> str:
        """The table as one seat sees it, or with everything shown."""
        inside = self._internals
        viewer = None if seat is None else inside.checked_seat(seat)
        table = internals(self.game).spec.text(inside.scene, viewer)
        return f"{table.rstrip()}\n{inside.status()}"

    def returns(self) -> list[float]:
        """Each seat's outcome so far, without shaping."""
        return list(self._internals.core.returns)[: self.game.players]

    def scores(self) -> list[int]:
        """Each seat's score, in the game's own points."""
        return [self._internals.call(Entry.SCORE, seat) for seat in range(self.game.players)]

    def win_shares(self) -> list[float]:
        """1 for a seat that won, a part of that for a win shared with rivals, and otherwise 0."""
        return [win_share(self._internals.core, seat) for seat in range(self.game.players)]

    def roles(self) -> list[str]:
        """Each seat's saint, hero or faction. Empty if the game has none."""
        names = self.game.role_names
        return [
            names[self._internals.core.roles[seat]] for seat in range(self.game.players) if names
        ]

    def clone(self) -> State:
        """An independent copy, with the same hidden cards and the same rolls to come."""
        return State(self.game, self._internals.data.copy())

    def resample(self, seat: SupportsIndex, seed: int | None = None) -> State:
        """A new state that `seat` cannot tell from this one, with all else drawn afresh."""
        data = self._internals.data.copy()
        program = internals(self.game).program_with(Entry.RESAMPLE)
        moves.resample_state(program, data, self._internals.checked_seat(seat), seed_from(seed))
        return State(self.game, data)

    def view(self, seat: SupportsIndex) -> View:
        """What one seat knows of this position."""
        return View(self.resample(seat, 0), self._internals.checked_seat(seat))

    def to_bytes(self) -> bytes:
        """The position, for `Game.from_bytes` in another process of the same release."""
        data = self._internals.data.tobytes()
        return data + internals(self.game).seal(data)

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self, seat: int | None = None) -> str:
        """Notebooks show this picture."""
        return hooks.svg(self, seat)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.game.from_bytes, (self.to_bytes(),)

    def __deepcopy__(self, memo: Any) -> State:
        return self.clone()


class View(Sealed):
    """What one seat knows. Inside is a resampled state, so no hidden fact can be dug out of it."""

    def __init__(self, known: State, seat: int) -> None:
        self._known = known
        self.seat = seat

    @property
    def game(self) -> Game:
        """The game that this is a position of."""
        return self._known.game

    @cached_property
    def observation(self) -> Observation:
        """The seat's observation, of the kind that the game was loaded with."""
        return self._known.observe(self.seat)

    @property
    def legal_actions(self) -> list[int]:
        """A new list, in ascending order. Empty when another seat is to move."""
        return self._known.legal_actions() if self._known.player == self.seat else []

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        """For each action of the game, whether it is legal now."""
        mask = np.zeros(self.game.num_actions, np.bool_)
        mask[self.legal_actions] = True
        return mask

    @cached_property
    def action_features(self) -> NDArray[np.float32]:
        """A row for each of `legal_actions`, with the columns of `game.feature_layout`."""
        rows = np.empty((len(self.legal_actions), self.game.feature_layout.size), np.float32)
        if self.legal_actions:
            internals(self._known).call(Entry.DESCRIBE, out=rows.reshape(-1))
        return rows

    @cached_property
    def text(self) -> str:
        """The table as this seat sees it."""
        return self._known.text(self.seat)

    def action_name(self, action: SupportsIndex) -> str:
        """An action in words, as it reads in this position."""
        return self._known.action_name(action)

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self._known)

    def explain(self, action: SupportsIndex) -> Explanation:
        """What a legal action costs and does, and whether it ends the turn or the game."""
        if not self._known.done and self._known.player != self.seat:
            raise ValueError(f"seat {self.seat} is not to move, so it has no action to explain")
        if (number := action_number(action)) not in self.legal_actions:
            raise internals(self._known).refusal(action)
        return self._trials.explain(number)

    def sample(self, seed: int | None = None) -> State:
        """A full state that is consistent with this view."""
        return self._known.resample(self.seat, seed)

    def _repr_svg_(self) -> str:
        return self._known._repr_svg_(self.seat)
