"""A game with its options and cards fixed."""

from __future__ import annotations

from functools import cached_property
from importlib.metadata import version
from typing import Any

import numpy as np

from .. import registry
from ..declare.layout import Layout
from ..declare.options import LEARNER_OPTIONS
from ..rules.chance import seed_from
from . import moves
from .batch import Batch
from .internals import SEAL_BYTES, GameInternals
from .state import State


class Game:
    """Make one with `tablezoo.load`. It never changes, so states and threads share it.

    `name`, `players` and `cooperative` say what was loaded, and `num_actions` is the size of the
    action space. `layout` names the parts of the flat observation, which has `observation_size`
    numbers. For a dict `observation`, `observation_parts` has each array's shape and
    `observation_layouts` its columns.
    """

    def __init__(self, name: str, /, **options: Any) -> None:
        self._internals = inside = GameInternals(name, options)
        self.name = inside.spec.name
        self.players = inside.options.seat_count()
        self.cooperative = inside.options.is_cooperative()
        self.num_actions = inside.spec.actions.count
        self.layout = Layout(inside.spec.observation)
        self.observation_size = self.layout.size
        self.feature_layout = Layout(inside.spec.features)
        self.observation: str = inside.options.observation
        parts = inside.encoding.parts
        self.observation_parts = {key: part.shape for key, part in parts.items()}
        self.observation_layouts = {key: p.columns for key, p in parts.items() if p.columns}

    def __setattr__(self, name: str, value: Any) -> None:
        # Buffers are sized by these, and compiled code checks no bounds.
        if name in vars(self):
            raise ValueError(f"a game's {name} cannot change. Use with_options, or load another.")
        super().__setattr__(name, value)

    @property
    def options(self) -> dict[str, Any]:
        """Every option but `cards`, with defaults filled in, as JSON values."""
        return self._internals.options.model_dump(mode="json")

    @cached_property
    def role_names(self) -> tuple[str, ...]:
        """The saints, heroes or factions that a seat may play. Empty if seats are all alike."""
        return tuple(self._internals.spec.role_names(self._internals.card_set))

    def describe(self) -> dict[str, Any]:
        """What a result or a checkpoint records about the game that made it."""
        inside = self._internals
        return {
            "game": self.name,
            "release": version("tablezoo"),
            "rules_revision": inside.spec.revision,
            "options": {k: v for k, v in self.options.items() if k not in LEARNER_OPTIONS},
            "cards": inside.card_set.name,
            "cards_hash": inside.cards_digest,
            "layout_hash": inside.layout_digest,
        }

    def with_options(self, **options: Any) -> Game:
        """The same game and cards, with some options changed."""
        return Game(self.name, **{**self._internals.arguments, **options})

    def new(self, seed: int | None = None) -> State:
        """Deal a game. The same seed gives the same deal and the same later chances."""
        state = np.empty(self._internals.state_size, np.uint8)
        moves.start_state(self._internals.program, state, seed_from(seed))
        return State(self, state)

    def batch(
        self,
        size: int,
        seed: int | None = 0,
        threads: int = 1,
        autoreset: bool = True,
        *,
        skip_forced: bool = False,
    ) -> Batch:
        """Many games that step together in compiled code.

        With `skip_forced`, a seat that has a single action takes it inside the step.
        """
        return Batch(self, size, seed, threads, autoreset, skip_forced)

    def from_bytes(self, data: bytes) -> State:
        """The position that `State.to_bytes` wrote, in this release with these options."""
        content = bytes(data) if isinstance(data, bytes | bytearray | memoryview) else b""
        state, seal = content[:-SEAL_BYTES], content[-SEAL_BYTES:]
        # Compiled code checks no bounds, so it must never meet a damaged or foreign state.
        if len(state) != self._internals.state_size or seal != self._internals.seal(state):
            raise ValueError(
                f"these bytes are not a position of {self!r}. They must come from to_bytes() with "
                "the same release, options and cards; save a replay to keep a game for longer."
            )
        return State(self, np.frombuffer(state, np.uint8).copy())

    def __repr__(self) -> str:
        inside = self._internals
        given = "".join(f", {name}={value!r}" for name, value in inside.given.items())
        cards = f", cards={inside.card_file.origin!r}" if inside.own_cards else ""
        return f"tablezoo.load({self.name!r}{given}{cards})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._internals.listing, self._internals.arguments)

    def __deepcopy__(self, memo: Any) -> Game:
        return self


def _restore(listing: registry.Listing, arguments: dict[str, Any]) -> Game:
    registry.add(listing)
    return Game(listing.name, **arguments)
