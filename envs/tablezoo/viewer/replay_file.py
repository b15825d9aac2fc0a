"""What a replay holds, and its file."""

from __future__ import annotations

import os
from typing import Annotated, Any, Literal, Self

import pydantic_core
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..engine.drawing.parts import Group, Picture
from ..engine.rules.core import MAX_LEGAL, MAX_PLAYERS
from ..engine.runtime.endings import Recap, result_titles
from ..engine.support import typed_toml
from ..engine.support.files import read_limited, write_atomically
from ..engine.support.phrases import sentence
from .printing import find_seat, printable
from .storage import Index, StoredPart, Words, check_parts, unpack_drawing, unpack_text

FORMAT = 2
# Format 1 lacks only keys that have defaults.
_READABLE = (1, FORMAT)
FORFEITS = " (forfeits)"
KIND = "tablezoo replay"
MAX_BYTES = 50_000_000
_MAX_PARTS = 1_500_000

_Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
_Side = Annotated[int, Field(ge=16, le=4096)]
_Event = tuple[Words, tuple[_Seat, ...] | None]
_Chance = Annotated[float, Field(ge=0, le=1)]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Halt(_Stored):
    """A pause on the way to a step."""

    after: Index
    """The last of the step's events that comes before it."""
    recap: Recap
    drawings: tuple[Index, ...] = Field(max_length=MAX_PLAYERS + 1)


def _stands_in(event: _Event, secret: _Event) -> bool:
    """Whether an event is the secret one before it, as the other seats were told it."""
    (text, seats), (secret_text, witnesses) = event, secret
    if seats is None or witnesses is None or set(seats) & set(witnesses):
        return False
    return text.partition(" ")[0] in (secret_text.partition(" ")[0], "A", "An")


class Step(_Stored):
    """One position, what led to it, and the choice that was made there."""

    events: tuple[_Event, ...] = Field((), fail_fast=True)
    """Each with the seats that saw it, or None if all did."""
    status: Words
    player: _Seat | None = None
    legal: tuple[Index, ...] = Field((), max_length=MAX_LEGAL)
    question: Words = ""
    """The guide's words for the decision, which only its player is sure to know."""
    move: Words = ""
    """The name of the action taken."""
    explanation: Words = ""
    """What its player could know that it would do."""
    odds: tuple[tuple[Index, Words, _Chance], ...] = Field((), max_length=MAX_LEGAL)
    """The likeliest actions, their names and the policy's probabilities."""
    drawings: tuple[Index, ...] = Field(max_length=MAX_PLAYERS + 1)
    texts: tuple[Index, ...] = Field(max_length=MAX_PLAYERS + 1)
    """Indices of parts, as are `drawings`: one for each seat, and last for the whole table."""
    pauses: tuple[Halt, ...] = Field((), fail_fast=True)

    def _seen(self, seat: int | None) -> list[int]:
        events, everyone = self.events, range(len(self.events))
        if seat is None:
            return [n for n in everyone if not (n and _stands_in(events[n], events[n - 1]))]
        return [n for n, (_, seats) in enumerate(events) if seats is None or seat in seats]

    def seen_by(self, seat: int | None) -> list[str]:
        return [self.events[index][0] for index in self._seen(seat)]


class Replay(_Stored):
    """One game, with all that is needed to show it without its rules or to play it again."""

    kind: Literal["tablezoo replay"]
    format: int
    game: str = Field(pattern=r"^[a-z][a-z0-9_]{0,99}(-v[1-9][0-9]{0,5})?$")
    release: Words
    rules_revision: Index
    options: dict[str, Any]
    cards: Words
    cards_hash: Words
    layout_hash: Words
    seed: int = Field(ge=0, lt=2**63)
    seats: tuple[Words, ...] = Field(min_length=1, max_length=MAX_PLAYERS)
    roles: tuple[Words, ...] = Field(max_length=MAX_PLAYERS)
    policies: tuple[Words, ...] = Field(max_length=MAX_PLAYERS)
    returns: tuple[float, ...] = Field(max_length=MAX_PLAYERS)
    scores: tuple[int, ...] = Field(max_length=MAX_PLAYERS)
    ending: Recap | None = None
    forfeit: bool = False
    """Whether the seat to move after the last action forfeited."""
    actions: tuple[Index, ...] = Field(fail_fast=True)
    rules: Words = ""
    terms: tuple[tuple[Words, Words, tuple[Words, ...]], ...] = Field((), max_length=1000)
    """Each with its meaning and its forms."""
    card_set: str = Field(max_length=typed_toml.MAX_BYTES)
    size: tuple[_Side, _Side]
    steps: tuple[Step, ...] = Field(fail_fast=True)
    parts: tuple[StoredPart, ...] = Field(fail_fast=True, max_length=_MAX_PARTS)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        seats, steps = len(self.seats), self.steps
        if "cards" in self.options:
            raise ValueError("its options name a file of cards")
        if len(steps) != len(self.actions) + 1:
            raise ValueError(f"it has {len(self.actions)} actions for {len(steps)} positions")
        per_seat = {
            len(self.policies),
            len(self.returns),
            len(self.scores),
            len(self.roles) or seats,
        }
        if per_seat != {seats}:
            raise ValueError(f"it lacks a policy, role or result for each of {seats} seats")
        for number, step in enumerate(steps):
            undecided = step.player is None and number < len(self.actions)
            views = {len(step.drawings), len(step.texts)}
            views |= {len(pause.drawings) for pause in step.pauses}
            if undecided or (step.player or 0) >= seats or views != {seats + 1}:
                raise ValueError(f"step {number} does not fit a table of {seats}")
        for recap in (self.ending, *(pause.recap for step in steps for pause in step.pauses)):
            if recap and not recap.fits(seats):
                raise ValueError(f"an ending or a pause does not fit a table of {seats}")
        check_parts(self.parts, self._drawings(), {index for step in steps for index in step.texts})
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the replay as JSON."""
        content = self.model_dump_json(exclude_defaults=True).encode() + b"\n"
        if len(content) > MAX_BYTES:
            raise ValueError(
                f"{path}: a replay is at most {MAX_BYTES / 1e6:g} MB, and this game of "
                f"{len(self.actions)} steps needs more. Record it with a lower max_steps."
            )
        write_atomically(path, content)

    def text(self, step: int, seat: int | None = None) -> str:
        """The table after `step` actions, as one seat saw it or with everything shown."""
        shown = self._at(step)
        table = unpack_text(self.parts, shown.texts[self._view(seat)])
        return printable(f"{table}\n{shown.status}")

    def _drawings(self) -> set[int]:
        paused = (pause.drawings for step in self.steps for pause in step.pauses)
        return set().union(*(step.drawings for step in self.steps), *paused)

    def _ending(self) -> Recap | None:
        """For format 1, as much of it as the file tells."""
        last, seats = self.steps[-1], range(len(self.seats))
        if self.ending or self.format > 1:
            return self.ending
        if last.player is not None:
            if not self.policies[last.player].endswith(FORFEITS):
                return None
            quitter = f"{self.seats[last.player]} forfeits"
            titles = ["You forfeit" if seat == last.player else quitter for seat in seats]
            return Recap((*titles, quitter), "Its policy made no legal move.", self.scores, ())
        team = "The team" in last.status
        won = [s for s in seats if ("team wins" if team else self.seats[s]) in last.status]
        told = [text for text, witnesses in last.events if witnesses is None][-2:]
        reason = last.status if "step limit" in last.status else " ".join(map(sentence, told))
        return Recap(result_titles(self.seats, won, team), reason, self.scores, ())

    def _picture(self, step: int, seat: int | None) -> Picture:
        root = unpack_drawing(self.parts, self._at(step).drawings[self._view(seat)])
        assert isinstance(root, Group)
        return Picture(*self.size, root)

    def _at(self, step: int) -> Step:
        if not -len(self.steps) <= step < len(self.steps):
            raise ValueError(f"this replay has steps 0 to {len(self.actions)}, not {step}")
        return self.steps[step]

    def _view(self, seat: int | None) -> int:
        return len(self.seats) if seat is None else find_seat(seat, len(self.seats), self.roles)

    def __repr_args__(self) -> Any:
        return [("game", self.game), ("seed", self.seed), ("policies", self.policies)]


def load(path: str | os.PathLike[str]) -> Replay:
    """Read a replay. This needs neither the game's rules nor its policies, and runs no code."""
    content = read_limited(path, MAX_BYTES, "replay")
    foreign = f"{path} is not a tablezoo replay. `tablezoo record` makes one."
    if KIND.encode() not in content:
        raise ValueError(foreign)
    try:
        data = pydantic_core.from_json(content.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        if not content.lstrip().startswith(b"{"):
            raise ValueError(foreign) from None
        raise _damaged(path, f"not valid JSON: {error}") from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise ValueError(foreign)
    if data.get("format") not in _READABLE:
        raise ValueError(
            f"{path}: this release reads replays of formats 1 to {FORMAT}, not "
            f"{data.get('format')!r:.20}. Upgrade tablezoo."
        )
    try:
        return Replay.model_validate(data)
    except ValidationError as error:
        raise _damaged(path, first_problem(error)) from None


def first_problem(error: ValidationError) -> str:
    problem = error.errors(include_url=False)[0]
    place = ".".join(map(str, problem["loc"]))[:80]
    reason = problem["msg"].removeprefix("Value error, ")[:200]
    return printable(f"{place}: {reason}" if place else reason)


def _damaged(path: str | os.PathLike[str], reason: str) -> ValueError:
    return ValueError(f"{path} is a damaged replay ({reason}). Copy or record it again.")
