"""What a game hands to the engine."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from ..compiler.records import Record, RecordKind, size_of
from ..rules.core import MAX_FEATURES, MAX_STATE_BYTES, MAX_SUMMARY, Core
from ..rules.flow import Flow
from .actions import Actions
from .card_sets import CardSetModel
from .defaults import AdviceOnly, NoSummary
from .facts import Facts
from .guide import Guide
from .observations import Encoding, actions_encoding, entities_encoding, flat_encoding
from .options import GameOptions

S = TypeVar("S", bound=Record)
C = TypeVar("C", bound=Record)
M = TypeVar("M", bound=CardSetModel)
O = TypeVar("O", bound=GameOptions)  # noqa: E741


@dataclass(frozen=True)
class Scene(Generic[S, C, M, O]):
    """A position as Python code sees it, for text, names and drawings."""

    state: S
    cards: C
    card_set: M
    options: O


@dataclass(frozen=True, kw_only=True, eq=False)
class GameSpec:
    """A game's records, rules and words. docs/adding-a-game.md explains each field."""

    name: str
    """Such as "holy_roller", or for a later edition "holy_roller-v1"."""
    revision: int
    """Goes up whenever the same seed and actions would give another game."""
    options: type[GameOptions]
    card_set: type[CardSetModel]
    card_file: Path
    card_sets: Mapping[str, Path | Callable[[int], str]] = field(default_factory=dict)
    """Other sets by name. A function makes a set's text from the seed in `cards="NAME-17"`."""
    card_splits: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Fixed lists of those sets' names, such as "train" and "test"."""

    state: type[Record]
    cards: type[Record]
    observation: type[Record]
    actions: Actions
    flow: Flow

    # Rules, each marked with @rule and starting with (state, cards).
    set_up: Callable[[Any, Any], None]
    observe: Callable[[Any, Any, int, Any], None]
    resample: Callable[[Any, Any, int], None]
    score: Callable[[Any, Any, int], int]
    check: Callable[[Any, Any], None]

    # For learners. Without them a game has only the flat observation, and no reward="score".
    facts: Facts | None = None
    progress: Callable[[Any, Any, int], float] | None = None

    # For the script and what builds on it. declare/defaults.py stands in for any that is left out.
    scripted: Callable[[Any, Any, int], int] | None = None
    potential: Callable[[Any, Any, int], float] | None = None
    features: type[Record] = AdviceOnly
    describe_actions: Callable[[Any, Any, Any], None] | None = None
    summary: type[Record] = NoSummary
    summarise: Callable[[Any, Any, int, Any], None] | None = None
    inputs_revision: int = 1
    """Goes up whenever the features or the summary take other values, which checkpoints read."""

    # Plain Python.
    configure: Callable[[Any], None]
    """Fills a zeroed scene's `cards` from its card set, and its `state` from its options."""
    text: Callable[[Any, int | None], str]
    names: Mapping[str, Callable[[Any, int], str]]
    """For each placeholder of action names, prompts and narration: the word for a value."""
    card_names: Callable[[Any], Sequence[str]]
    """From the card set: the name of each card that `note_play` counts."""
    role_names: Callable[[Any], Sequence[str]] = lambda card_set: ()
    """From the card set: the name of each value in `core.roles`, such as saints or factions."""
    rulings: Callable[[Any], Mapping[str, Any]] = lambda card_set: {}
    """From the card set: its keys that change the rules without being packed into `cards`."""
    rules_summary: str
    draw: Callable[[Any, int | None], Any] | None = None
    guide: Guide = field(default_factory=Guide)
    """What a newcomer is told of moves, terms and endings."""
    styles: Sequence[str] = ()
    """Other scripted players. `scripted` gets 0 for the yardstick, and 1 and up for these."""
    search: Mapping[str, float] = field(default_factory=dict)
    """Search settings that suit this game better than the defaults."""
    expert: Mapping[str, float] = field(default_factory=dict)
    """The same for `expert`."""
    separate_piles: Sequence[str] = ()
    """Pile fields that are never shuffled with the other cards, for the secrecy check."""
    variants: Sequence[Mapping[str, Any]] = ({},)
    """The options that the contract suite plays."""

    @property
    def base_name(self) -> str:
        """The name that all editions share, as do their card sets and checkpoints."""
        return self.name.partition("-")[0]

    @cached_property
    def encodings(self) -> dict[str, Encoding]:
        """The observations that this game offers, by name."""
        records = self.state, self.cards
        encodings = {"flat": flat_encoding(records, self.observation, self.observe)}
        if self.facts:
            encodings["actions"] = actions_encoding(records, self.facts, self.actions.count)
            encodings["entities"] = entities_encoding(records, self.facts, encodings["actions"])
        return encodings

    def encoding(self, observation: str) -> Encoding:
        if observation not in self.encodings:
            raise ValueError(f'{self.name} declares no facts, so its only observation is "flat"')
        return self.encodings[observation]

    def __post_init__(self) -> None:
        self.flow.check_complete()
        name, first = next(iter(RecordKind(self.state).fields.items()))
        if (name, first.kind) != ("core", RecordKind(Core)):
            raise TypeError(f"the first field of {self.state.__name__} must be `core: Core`")
        if next(iter(RecordKind(self.features).fields)) != "advice":
            raise TypeError(f"the first field of {self.features.__name__} must be `advice`")
        limits = (MAX_STATE_BYTES, 4 * MAX_FEATURES, 4 * MAX_SUMMARY)
        for record, limit in zip((self.state, self.features, self.summary), limits, strict=True):
            if size_of(record) > limit:
                raise TypeError(f"{record.__name__} takes {size_of(record)} bytes, over {limit}")
