"""A game with its options and cards fixed."""

from __future__ import annotations

import hashlib
import os
from functools import cached_property, lru_cache
from importlib.metadata import version
from typing import Any

import numpy as np

from .. import registry
from ..compiler.machine_code import Bytes
from ..compiler.records import RecordKind, describe, size_of
from ..declare.card_sets import CardFile, parse_card_set, read_card_file
from ..declare.layout import Layout
from ..declare.options import LEARNER_OPTIONS, parse_options
from ..declare.spec import Scene
from ..rules.chance import seed_from
from ..rules.core import Core
from ..support.spelling import fold
from . import moves
from .batch import Batch
from .narration import Event, listening
from .program import BLANK_OFFSET, CARDS_OFFSET, Program, blank_program, linked
from .state import State

_SEAL_BYTES = 8

# Vector environments and worker processes load the same cards many times over.
_parse_cards = lru_cache(maxsize=32)(parse_card_set)


class Game:
    """Make one with `tablezoo.load`. It never changes, so states and threads share it."""

    def __init__(self, name: str, /, **options: Any) -> None:
        self._listing = registry.find(name)
        self._spec = spec = self._listing.spec()
        cards = options.pop("cards", None)
        if not isinstance(cards, str | os.PathLike | CardFile | None):
            raise ValueError(f"the option cards takes the path of a card set, not {cards!r}")
        self._given = options
        self._options = parse_options(name, spec.options, options)
        self._own_cards = cards is not None
        self._card_file = (
            cards
            if isinstance(cards, CardFile)
            else read_card_file(spec.card_file if cards is None else cards)
        )
        self._card_set = _parse_cards(self._card_file, name, spec.card_set)
        self._state_size = size_of(spec.state)

        self.name = name
        self.players = self._options.seat_count()
        self.cooperative = self._options.is_cooperative()
        self.num_actions = spec.actions.count
        self.layout = Layout(spec.observation)
        self.observation_size = self.layout.size
        self.feature_layout = Layout(spec.features)
        self._summary_layout = Layout(spec.summary)
        self._blank = self._configured()

    def _configured(self) -> Bytes:
        program = blank_program(self._spec)
        header, state = Program.over(program), program[BLANK_OFFSET:CARDS_OFFSET]
        header.shaped = self._options.reward == "shaped"
        header.shaping_gamma = self._options.shaping_gamma
        core = Core.over(state)
        core.players = self.players
        core.cooperative = self.cooperative
        core.max_steps = self._options.max_steps
        cards = self._spec.cards.over(program[CARDS_OFFSET:])
        scene = Scene(self._spec.state.over(state), cards, self._card_set, self._options)
        self._spec.configure(scene)
        return program

    @cached_property
    def _program(self) -> Bytes:
        return linked(self._blank, self._spec, compiled=True)

    @cached_property
    def _uncompiled_program(self) -> Bytes:
        return linked(self._blank, self._spec, compiled=False, checked=True)

    @cached_property
    def _cards(self) -> Any:
        return self._spec.cards.over(self._blank[CARDS_OFFSET:])

    def _scene(self, state: Bytes) -> Scene[Any, Any, Any, Any]:
        return Scene(self._spec.state.over(state), self._cards, self._card_set, self._options)

    @property
    def options(self) -> dict[str, Any]:
        """Every option but `cards`, with defaults filled in, as JSON values."""
        return self._options.model_dump(mode="json")

    @cached_property
    def role_names(self) -> tuple[str, ...]:
        """The saints, heroes or factions that a seat may play. Empty if seats are all alike."""
        return tuple(self._spec.role_names(self._card_set))

    @cached_property
    def _cards_digest(self) -> str:
        names = [*self._spec.card_names(self._card_set), *self.role_names]
        content = self._blank[CARDS_OFFSET:].tobytes() + "\n".join(map(fold, names)).encode()
        return hashlib.sha256(content).hexdigest()[:16]

    @cached_property
    def _layout_digest(self) -> str:
        parts = [self.layout.digest, self.feature_layout.digest, self._summary_layout.digest]
        parts += [f"{block.start}{block.shape}" for block in self._spec.actions.blocks]
        return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]

    def describe(self) -> dict[str, Any]:
        """What a result or a checkpoint records about the game that made it."""
        return {
            "game": self.name,
            "release": version("tablezoo"),
            "rules_revision": self._spec.revision,
            "options": {k: v for k, v in self.options.items() if k not in LEARNER_OPTIONS},
            "cards": self._card_set.name,
            "cards_hash": self._cards_digest,
            "layout_hash": self._layout_digest,
        }

    def with_options(self, **options: Any) -> Game:
        """The same game and cards, with some options changed."""
        cards = self._card_file if self._own_cards else None
        return Game(self.name, **{"cards": cards, **self._given, **options})

    def new(self, seed: int | None = None) -> State:
        """Deal a game. The same seed gives the same deal and the same later chances."""
        state = np.empty(self._state_size, np.uint8)
        moves.start_state(self._program, state, seed_from(seed))
        return State(self, state)

    def _narrated_deal(self, seed: int) -> tuple[State, list[Event]]:
        """The deal of `new`, and what happened in it. It is slow, and needs no compilation."""
        state = np.zeros(self._state_size, np.uint8)
        with listening(self._spec, self._scene(state)) as events:
            moves.start(self._uncompiled_program, state, seed)
        return State(self, state), events

    def batch(
        self, size: int, seed: int | None = 0, threads: int = 1, autoreset: bool = True
    ) -> Batch:
        """Many games that step together in compiled code."""
        return Batch(self, size, seed, threads, autoreset)

    @cached_property
    def _seal_key(self) -> bytes:
        layout = describe(RecordKind(self._spec.state))
        setting = self._blank[BLANK_OFFSET:].tobytes()
        return hashlib.sha256(f"{self._spec.revision}{layout}".encode() + setting).digest()

    def _seal(self, state: bytes) -> bytes:
        return hashlib.blake2b(state, digest_size=_SEAL_BYTES, key=self._seal_key).digest()

    def from_bytes(self, data: bytes) -> State:
        """The position that `State.to_bytes` wrote, in this release with these options."""
        state, seal = bytes(data[:-_SEAL_BYTES]), data[-_SEAL_BYTES:]
        # Compiled code checks no bounds, so it must never meet a damaged or foreign state.
        if len(state) != self._state_size or seal != self._seal(state):
            raise ValueError(
                f"these bytes are not a position of {self!r}. They must come from to_bytes() with "
                "the same release, options and cards; save a replay to keep a game for longer."
            )
        return State(self, np.frombuffer(state, np.uint8).copy())

    def __repr__(self) -> str:
        given = "".join(f", {name}={value!r}" for name, value in self._given.items())
        cards = f", cards={self._card_file.origin!r}" if self._own_cards else ""
        return f"tablezoo.load({self.name!r}{given}{cards})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._listing, self._given, self._card_file if self._own_cards else None)

    def __deepcopy__(self, memo: Any) -> Game:
        return self


def _restore(listing: registry.Listing, options: dict[str, Any], cards: CardFile | None) -> Game:
    registry.add(listing)
    return Game(listing.name, cards=cards, **options)
