"""What a game tells a newcomer. docs/guides.md explains each part, and all are optional."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

S = TypeVar("S")


@dataclass(frozen=True)
class Pause:
    """A moment at which the table stands still, because the rules are about to clear it."""

    title: str
    reason: str


@dataclass(frozen=True)
class Event:
    """Something that happened, and the seats that saw it (None: all of them)."""

    text: str
    seats: tuple[int, ...] | None = None
    wording: str = field(default="", compare=False, repr=False)
    values: tuple[int, ...] = field(default=(), compare=False, repr=False)
    """With `wording`, what the rule passed to `tell`."""
    turn: int = field(default=0, compare=False, repr=False)
    draws: int = field(default=0, compare=False, repr=False)
    """The random numbers drawn so far in that turn."""
    pause: tuple[Pause, bytes] | None = field(default=None, compare=False, repr=False)
    """If the game pauses here: why, and the state at that moment."""

    def seen_by(self, seat: int | None) -> bool:
        """A seat of None sees everything."""
        return seat is None or self.seats is None or seat in self.seats


@dataclass(frozen=True)
class Trial(Generic[S]):
    """A legal action, tried in a world that its seat cannot tell from the true one."""

    seat: int
    action: int
    before: S
    after: S
    """The scene at the next decision. What chance or hidden cards did to it is made up."""


@dataclass(frozen=True, kw_only=True)
class Meaning:
    """A game's own words for an action."""

    effect: str = ""
    """What it does at once, in sentences. If empty, the events that are sure to follow are used."""
    cost: str = ""
    """What it uses up, now or in the steps that it commits to, such as "1 Heart"."""
    warning: str = ""
    """Why it harms only its player. The table then asks before making the move."""
    ends_turn: bool | None = None
    """None leaves it to the trial: whether `count_turn` is called before the next decision."""


@dataclass(frozen=True, kw_only=True)
class Guide:
    explain: Callable[[Trial[Any]], Meaning | None] = lambda trial: None
    question: Callable[[Any], str | None] = lambda scene: None
    """What a person is asked, where the decision's prompt says too little."""
    terms: Callable[[Any], Mapping[str, str]] = lambda scene: {}
    """From an undealt scene: each term, with its other forms after commas, and its meaning."""
    why: Callable[[Any, Sequence[Event]], str] | None = None
    """From the last scene and the public events: why the rules ended the game as they did."""
    score_parts: Callable[[Any, int, Sequence[Event]], Mapping[str, int]] | None = None
    """From a scene, a seat and the public events so far: named parts that add up to its score."""
    pause: Callable[[Any, Event], Pause | None] = lambda scene, event: None
    """It is asked at every public event, with the scene as it stands in the middle of that rule."""
